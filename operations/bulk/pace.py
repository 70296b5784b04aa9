"""Spreads an operation's ids evenly over time."""

import math
from datetime import datetime, timedelta

from operations.bulk.options import EngineOptions
from trax.core.errors import Refused
from trax.core.values import parse

_STEP_SECONDS = 0.1


def chosen(current: float | None, per_second: float | None, *, full_speed: bool) -> float | None:
    """Return the pace to go on at, which is the current one unless another is asked for."""
    if per_second is None:
        return None if full_speed else current
    if full_speed:
        raise Refused("Give a pace or ask for full speed, not both.")
    return parse(EngineOptions, {"per_second": per_second}).per_second


def in_words(per_second: float | None) -> str:
    return f"{per_second:,.10g} a second" if per_second else "Full speed"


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
