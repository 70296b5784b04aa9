"""The queue, and the runs that it leads to."""
