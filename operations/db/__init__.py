"""Kept for a released migration, which cannot be edited."""
