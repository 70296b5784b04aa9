from django.dispatch import Signal

# Sent with `dead_letter`, a `DeadLetter`, once that has committed. Receivers run one at a time, on
# a thread of their own. An exception in one is logged.
dead_lettered = Signal()

# Sent in the same way, with `cause` and `dead_letter`, when a failure leaves a dead letter for a
# cause that had none awaiting. Only one node sends it.
cause_opened = Signal()
