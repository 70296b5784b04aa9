"""Imports: the rows of a file, planned and applied as a bulk operation."""
