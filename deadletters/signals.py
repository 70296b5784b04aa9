from django.dispatch import Signal

# Sent with `dead_letter`, a `DeadLetter`, once that has committed. Receivers run one at a time, on
# a thread of their own. An exception in one is logged.
dead_lettered = Signal()
