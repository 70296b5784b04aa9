from django.dispatch import Signal

# Sent inside the transaction, with `entry_ids`. The receiver in `deadletters` reopens the dead
# letters that were requeued as those entries, and returns the entry's id for each one.
entries_withdrawn = Signal()
