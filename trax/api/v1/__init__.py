"""The /v1 routes: batch writes, bulk reads and imports."""
