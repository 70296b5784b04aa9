from django.dispatch import Signal

# Sent inside the transaction, with `entry_ids`. The receiver in `deadletters` reopens the dead
# letters that were requeued as those entries, and returns the entry's id for each one.
entries_withdrawn = Signal()

# Sent inside the transaction, with `run_ids`, for runs that may have ended in a way that their own
# trains have not dealt with: they were cancelled, killed or lost, or failed before the call.
runs_cut_short = Signal()
