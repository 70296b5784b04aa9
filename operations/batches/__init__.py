"""Batch writes: many items in one request, with a result for each."""
