"""Bulk operations: a kind of action, applied in batches to a stored plan of rows."""
