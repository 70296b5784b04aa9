"""Counts and times the runs that have ended.

Nothing is kept for this, so the workers write nothing for it. Counts come from the index of ended
runs alone. Percentiles need the rows, and so come from a sample.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum
from math import ceil
from typing import Any, NamedTuple, Self

from django.db.models import Count, F, Q, QuerySet, Value
from django.db.models.lookups import LessThan
from django.utils import timezone

from operations import clock
from operations.db.sql import AnyOf
from runs.models import Run, RunState

SAMPLE, SAMPLE_OF_A_SPAN = 500, 100  # runs

# A run that was cancelled or postponed neither succeeded nor failed, nor did all of its work.
DECIDED = (RunState.COMPLETED, RunState.FAILED)
_TIMES = ("entry__created_at", "entry__run_at", "started_at", "ended_at")
# Multiplying by the golden ratio spreads ids evenly over a range, whatever pattern they follow.
_RANGE, _GOLDEN = 2**31, 1_327_217_885


class Span(NamedTuple):
    start: datetime
    end: datetime  # not included

    def of(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        return runs.filter(ended_at__gte=self.start, ended_at__lt=self.end)


class Period(Enum):
    """How far back a chart goes, and the width of its columns."""

    HOUR = timedelta(hours=1), timedelta(minutes=2)
    DAY = timedelta(days=1), timedelta(hours=1)
    WEEK = timedelta(weeks=1), timedelta(hours=6)

    def __init__(self, length: timedelta, step: timedelta) -> None:
        self.length, self.step = length, step

    @property
    def label(self) -> str:
        return self.name.lower()

    def spans(self) -> list[Span]:
        """They meet at round times, so that a live chart keeps still. Both ends are partial."""
        length, step = self.length, self.step
        # With a fixed offset, so that a daylight saving change skips no hour.
        now = datetime.fromisoformat(timezone.localtime(clock.now()).isoformat())
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        first = now - (now - midnight) % step - length
        edges = [first + step * n for n in range(1, length // step + 2)]
        return list(map(Span, [now - length, *edges], edges))


Ends = dict[Span, Counter[str]]  # how many runs ended in each span, by state


def ends_by_state(runs: QuerySet[Run], spans: Sequence[Span]) -> Ends:
    ends = no_ends(spans)
    for position, state, count in _count(runs, spans, "state"):
        ends[spans[position]][state] = count
    return ends


def ends_by_train(runs: QuerySet[Run], spans: Sequence[Span]) -> dict[str, Ends]:
    ends: dict[str, Ends] = defaultdict(lambda: no_ends(spans))
    for position, name, state, count in _count(runs, spans, "train_name", "state"):
        ends[name][spans[position]][state] = count
    return dict(ends)


def no_ends(spans: Sequence[Span]) -> Ends:
    return {span: Counter() for span in spans}


def _count(runs: QuerySet[Run], spans: Sequence[Span], *columns: str) -> Any:
    """Rows of `(the span's position, *columns, count)`."""
    # An index range for each span. Truncating the time would call Python for every row on SQLite.
    each: list[Any] = [
        span.of(runs).values_list(Value(position), *columns).annotate(count=Count("*"))
        for position, span in enumerate(spans)
    ]
    return each[0].union(*each[1:], all=True)


class Percentiles(NamedTuple):
    """In seconds. Each is a time that one of the runs really took."""

    p50: float
    p95: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> Self:
        ordered = sorted(max(0.0, each) for each in seconds)
        return cls(*(ordered[ceil(len(ordered) * share) - 1] for share in (0.5, 0.95)))


@dataclass(frozen=True)
class Timings:
    wait: Percentiles  # from when a job was both queued and due, to its start
    duration: Percentiles
    sample_size: int

    @classmethod
    def of(cls, rows: Sequence[Sequence[datetime]]) -> Self:
        waits = [(start - max(queued, due)).total_seconds() for queued, due, start, _ in rows]
        durations = [(end - start).total_seconds() for *_, start, end in rows]
        return cls(Percentiles.of(waits), Percentiles.of(durations), len(rows))


def timings_by_train(runs: QuerySet[Run], ends: Mapping[str, Ends]) -> dict[str, Timings]:
    """`ends` are those of `runs`, and tell how thinly to sample them."""
    # Trains of a like size share a condition, so that each run is checked against only a few.
    by_stride = defaultdict(list)
    for name, own in ends.items():
        by_stride[_stride(sum(map(_decided, own.values())), SAMPLE)].append(name)
    chosen = Q(pk__in=[])
    for stride, names in by_stride.items():
        chosen |= _one_in(stride) & Q(train_name__in=names)
    by_train = defaultdict(list)
    for name, *times in _rows(_ids(runs, chosen)).values_list("train_name", *_TIMES):
        by_train[name].append(times)
    return {name: Timings.of(rows) for name, rows in by_train.items()}


def timings_by_span(runs: QuerySet[Run], ends: Ends) -> dict[Span, Timings]:
    """Each span has a sample of its own, so that a burst does not crowd out the quiet ones."""
    samples = [
        _ids(span.of(runs), _one_in(_stride(count, SAMPLE_OF_A_SPAN)))
        for span, states in ends.items()
        if (count := _decided(states))
    ]
    if not samples:
        return {}
    spans, by_span = list(ends), defaultdict(list)
    for times in _rows(samples[0].union(*samples[1:], all=True)).values_list(*_TIMES):
        by_span[spans[bisect(spans, times[-1], key=lambda span: span.start) - 1]].append(times)
    return {span: Timings.of(rows) for span, rows in by_span.items()}


def _decided(states: Counter[str]) -> int:
    return sum(states[state] for state in DECIDED)


def _stride(count: int, size: int) -> int:
    """A power of two, which leaves all of `count`, or between `size` and twice as many."""
    return 1 << max(0, (count // size).bit_length() - 1)


def _one_in(stride: int) -> Q:
    return Q(LessThan(F("pk") % _RANGE * _GOLDEN % _RANGE, _RANGE // stride))


def _ids(runs: QuerySet[Run], chosen: Q) -> Any:
    return runs.filter(chosen, state__in=DECIDED).values_list("pk", flat=True)


def _rows(ids: Any) -> QuerySet[Run]:
    """The ids are read first, or the planner would choose to read every row for their sake."""
    return Run.objects.filter(AnyOf("pk", list(ids)))
