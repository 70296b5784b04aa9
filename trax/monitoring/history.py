"""Counts the runs that have ended, over time.

The workers write nothing for this. The counts come from the index of ended runs alone.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum
from typing import Any, NamedTuple, Self

from django.db.models import Count, Q, QuerySet, Value
from django.utils import timezone

from runs.models import Run
from trax.core import clock


class Span(NamedTuple):
    start: datetime
    end: datetime  # not included

    @classmethod
    def over(cls, spans: Sequence["Span"]) -> Self:
        return cls(spans[0].start, spans[-1].end)

    @property
    def condition(self) -> Q:
        """For the runs that ended in it."""
        return Q(ended_at__gte=self.start, ended_at__lt=self.end)


class Period(Enum):
    """How far back a chart goes, and the width of its columns."""

    HOUR = timedelta(hours=1), timedelta(minutes=2)
    DAY = timedelta(days=1), timedelta(hours=1)
    WEEK = timedelta(weeks=1), timedelta(hours=6)

    @property
    def length(self) -> timedelta:
        return self.value[0]

    @property
    def step(self) -> timedelta:
        return self.value[1]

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
        runs.filter(span.condition)
        .values_list(Value(position), *columns)
        .annotate(count=Count("*"))
        for position, span in enumerate(spans)
    ]
    return each[0].union(*each[1:], all=True)
