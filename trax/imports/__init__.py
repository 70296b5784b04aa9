"""Imports manifests and jobs from files, and exports manifests."""
