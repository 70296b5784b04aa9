from django.dispatch import Signal

# Sent inside the transaction, with `entry_ids`. A receiver returns the id of an entry once for
# each thing of its own that the entry was to serve.
entries_withdrawn = Signal()
