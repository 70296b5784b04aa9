"""Spreads an operation's ids evenly over time."""

import math
from datetime import datetime, timedelta

_STEP_SECONDS = 0.1


def step_size(per_second: float) -> int:
    return math.ceil(per_second * _STEP_SECONDS)


def next_due(was_due: datetime, began: datetime, applied: int, per_second: float) -> datetime:
    """Return when the next batch is due.

    A small delay is made up, so that the pace does not drift. A longer one is not, so that there is
    no burst after it.
    """
    interval = timedelta(seconds=applied / per_second)
    slack = min(interval / 2, timedelta(seconds=_STEP_SECONDS))
    return (was_due if began - was_due <= slack else began) + interval
