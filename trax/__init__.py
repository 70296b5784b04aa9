"""Trax runs background jobs, and lets an operator act on any number of them at once."""
