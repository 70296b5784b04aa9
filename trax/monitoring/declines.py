"""Finds the trains whose last hour was worse than the day before it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from operations.actors import Actor
from runs.filters import RUNS
from runs.models import Run, RunState
from trax.core import clock
from trax.core.text import percentage, time_taken
from trax.monitoring.history import Ends, Period, Span, ends_by_train
from trax.monitoring.timings import timings_by_train

# A figure must double, and by enough that chance or a busy moment does not explain it.
_FEWEST_RUNS, _FEWEST_FAILURES = 5, 3
_LEAST_RISE_IN_RATE, _LEAST_RISE_IN_SECONDS = 0.1, 0.25


@dataclass(frozen=True)
class _Figures:
    failed: int
    failure_rate: float
    # The median, since a slow spell of over an hour would already be the day's p95.
    duration: float


def declines(actor: Actor, names: Collection[str]) -> dict[str, str]:
    """Say in a sentence how each of these trains has got worse. The others are left out."""
    now = clock.now()
    hour = Span(now - Period.HOUR.length, clock.END_OF_TIME)
    runs = RUNS.readable(actor)
    # Counting all the trains is quicker than checking each row against a list of names.
    runs = runs.filter(train_name__in=names) if len(names) == 1 else runs
    recent = _figures(runs, hour, names)
    usual = _figures(runs, Span(hour.start - Period.DAY.length, hour.start), recent)
    found = {name: " and ".join(_changes(recent[name], usual[name])) for name in usual}
    return {name: f"In the last hour, {words}." for name, words in found.items() if words}


def _changes(recent: _Figures, usual: _Figures) -> list[str]:
    changes = []
    # A rate of over a half cannot double, but that of the successes can halve.
    fails_more = _has_doubled(
        recent.failure_rate, usual.failure_rate, _LEAST_RISE_IN_RATE
    ) or _has_doubled(1 - usual.failure_rate, 1 - recent.failure_rate, _LEAST_RISE_IN_RATE)
    if fails_more and recent.failed >= _FEWEST_FAILURES:
        rates = percentage(recent.failure_rate), percentage(usual.failure_rate)
        changes.append("{} failed (usually {})".format(*rates))
    if _has_doubled(recent.duration, usual.duration, _LEAST_RISE_IN_SECONDS):
        times = time_taken(recent.duration), time_taken(usual.duration)
        changes.append("the median run took {} (usually {})".format(*times))
    return changes


def _has_doubled(recent: float, usual: float, least_rise: float) -> bool:
    return recent - usual >= max(usual, least_rise)


def _figures(runs: QuerySet[Run], span: Span, names: Collection[str]) -> dict[str, _Figures]:
    """Of those of these trains that had enough runs in the span."""
    ends: dict[str, Ends] = ends_by_train(runs, [span]) if names else {}
    ends = {
        name: own
        for name, own in ends.items()
        if name in names and _decided(own[span]) >= _FEWEST_RUNS
    }
    figures = {}
    for name, timings in timings_by_train(runs.filter(span.condition), ends, is_rough=True).items():
        failed, decided = ends[name][span][RunState.FAILED], _decided(ends[name][span])
        figures[name] = _Figures(failed, failed / decided, timings.duration.p50)
    return figures


def _decided(states: Counter[str]) -> int:
    return states[RunState.COMPLETED] + states[RunState.FAILED]
