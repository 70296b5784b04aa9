"""Completed and failed runs by hour, laid out for an SVG that the server draws."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, QuerySet, Value
from django.utils import timezone

from runs.models import Run, RunState
from trax.console.base.bars import percent
from trax.console.base.cells import list_url

_HOURS, _HOUR = 24, timedelta(hours=1)
_STATES = (RunState.FAILED, RunState.COMPLETED)  # stacked from the bottom up
_THINNEST = 0.015  # the least height of a bar, so that one failure among thousands can be seen


@dataclass(frozen=True)
class Bar:
    state: str
    count: int
    url: str
    y: str
    height: str


@dataclass(frozen=True)
class Column:
    start: datetime
    x: str
    bars: list[Bar]


@dataclass(frozen=True)
class Chart:
    columns: list[Column]
    top: int
    completed: int
    failed: int

    @property
    def middle(self) -> int:
        return self.top // 2


def last_day(runs: QuerySet[Run]) -> Chart:
    now = timezone.localtime().replace(minute=0, second=0, microsecond=0)
    # Use a fixed offset, so that a daylight saving change skips no hour.
    fixed = datetime.fromisoformat(now.isoformat())
    starts = [fixed - _HOUR * back for back in reversed(range(_HOURS))]
    counts = _counts(runs, starts)
    top = _round_up(max(sum(counts[hour, state] for state in _STATES) for hour in range(_HOURS)))
    columns = [
        Column(start, percent(hour + 0.1, _HOURS), _bars(start, counts, hour, top))
        for hour, start in enumerate(starts)
    ]
    failed, completed = (sum(counts[hour, state] for hour in range(_HOURS)) for state in _STATES)
    return Chart(columns, top, completed, failed)


def _counts(runs: QuerySet[Run], starts: list[datetime]) -> Counter[tuple[int, str]]:
    # Query an index range for each hour. Truncating to the hour would call Python for every row on
    # SQLite.
    hours: list[Any] = [
        runs.filter(ended_at__gte=start, ended_at__lt=start + _HOUR)
        .values_list("state")
        .annotate(hour=Value(hour), count=Count("*"))
        for hour, start in enumerate(starts)
    ]
    rows = hours[0].union(*hours[1:], all=True)
    return Counter({(hour, state): count for state, hour, count in rows})


def _bars(start: datetime, counts: Counter[tuple[int, str]], hour: int, top: int) -> list[Bar]:
    end = start + _HOUR - timedelta(microseconds=1)  # a filter's bounds are inclusive
    bars, y = [], 1.0
    for state in _STATES:
        if count := counts[hour, state]:
            height = max(count / top, _THINNEST)
            y -= height
            url = list_url(Run, train_state=state, ended_after=start, ended_before=end)
            bars.append(Bar(state.lower(), count, url, percent(y, 1), percent(height, 1)))
    return bars


def _round_up(count: int) -> int:
    """Round up to a number for the top of the axis, whose half is round too."""
    scale: int = 10 ** max(len(str(count)) - 2, 0)
    return next(step * scale for step in (4, 10, 20, 30, 40, 60, 80, 100) if step * scale >= count)
