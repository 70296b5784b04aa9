"""Charts over time, laid out for an SVG that the server draws. Lengths are percentages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from runs.models import Run, RunState
from trax.console.base import cells
from trax.console.base.bars import percent
from trax.core.errors import Invalid
from trax.core.text import time_taken
from trax.monitoring.history import Ends, Period, Span
from trax.monitoring.timings import Percentiles

THROUGHPUT = (RunState.FAILED, RunState.COMPLETED)
# The least height of a bar, so that one failure among thousands can be seen.
_THINNEST, _THINNEST_IN_A_CELL = 0.015, 0.08
_GAP = 0.1  # of a column, on each side of its bar
_TICKS = {
    Period.HOUR: ("%H:%M", 600),
    Period.DAY: ("%H:%M", 6 * 3_600),
    Period.WEEK: ("%a", 86_400),
}
# Tops for an axis of time, in seconds. The half of each is round too.
_ROUND_TIMES = (
    0.01,
    0.02,
    0.05,
    0.1,
    0.2,
    0.5,
    1,
    2,
    4,
    10,
    20,
    40,
    60,
    120,
    240,
    600,
    1_200,
    3_600,
)


@dataclass(frozen=True)
class Mark:
    """A bar, or a point on a line."""

    series: str
    title: str
    x: str
    y: str
    height: str = ""
    url: str = ""


@dataclass(frozen=True)
class Chart:
    scale: tuple[str, str]  # at the top and halfway
    ticks: list[tuple[str, str]]  # each one's place and label
    bar_width: str = ""
    bars: list[Mark] = field(default_factory=list)
    points: list[Mark] = field(default_factory=list)
    lines: list[tuple[Mark, Mark]] = field(default_factory=list)


def period_of(request: HttpRequest) -> Period:
    name = request.GET.get("period") or Period.DAY.label
    if name.upper() not in Period.__members__:
        raise Invalid({"period": "Give hour, day or week."})
    return Period[name.upper()]


def bar_chart(
    period: Period,
    ended: Ends,
    states: Sequence[RunState],
    **conditions: Any,
) -> Chart:
    """`states` are stacked from the bottom up. Each bar links to its runs, under `conditions`."""
    top = _round_count(max(sum(counts[state] for state in states) for counts in ended.values()))
    bars, runs_url = [], cells.list_url(Run)
    for position, (span, counts) in enumerate(ended.items()):
        x = percent(position + _GAP, len(ended))
        last_moment = span.end - timedelta(microseconds=1)  # a filter's bounds are inclusive
        ended_in = {"ended_after": span.start, "ended_before": last_moment}
        for state, y, height in _stacked(counts, states, top, _THINNEST):
            title = f"{counts[state]:,} {state.lower()} {_when(span)}"
            url = runs_url + cells.query_string({"train_state": state} | ended_in | conditions)
            bars.append(Mark(state.lower(), title, x, percent(y, 1), percent(height, 1), url))
    scale = cells.number(top), cells.number(top // 2)
    return Chart(scale, _ticks(period, list(ended)), percent(1 - 2 * _GAP, len(ended)), bars)


def line_chart(period: Period, spans: Sequence[Span], times: Mapping[Span, Percentiles]) -> Chart:
    """A line for each percentile. It breaks where a span has no run."""
    top = _round_time(max((each.p95 for each in times.values()), default=0))
    points, lines = [], []
    for series in reversed(Percentiles._fields):
        marks: list[Mark | None] = [None] * len(spans)
        for position, span in enumerate(spans):
            if span in times:
                seconds = getattr(times[span], series)
                title = f"{series} {time_taken(seconds)} {_when(span)}"
                x, y = percent(position + 0.5, len(spans)), percent(top - seconds, top)
                marks[position] = Mark(series, title, x, y)
        points += [mark for mark in marks if mark]
        lines += [(start, end) for start, end in pairwise(marks) if start and end]
    scale = time_taken(top), time_taken(top / 2)
    return Chart(scale, _ticks(period, spans), points=points, lines=lines)


def sparkline(ended: Ends, label: str) -> str:
    """Throughput in a table's cell. A list has many, so it is two paths with no links."""
    top = max(1, *(sum(counts[state] for state in THROUGHPUT) for counts in ended.values()))
    paths = dict.fromkeys(THROUGHPUT, "")
    for x, counts in enumerate(ended.values()):
        for state, y, height in _stacked(counts, THROUGHPUT, top, _THINNEST_IN_A_CELL):
            paths[state] += f"M{x} {y + height:.2f}v-{height:.2f}h.8v{height:.2f}z"
    shapes = ((state.lower(), path) for state, path in paths.items())
    return format_html(
        '<svg class="sparkline" role="img" viewBox="0 0 {} 1" preserveAspectRatio="none">'
        "<title>{}</title>{}</svg>",
        len(ended),
        label,
        format_html_join("", '<path data-state="{}" d="{}"/>', shapes),
    )


def _stacked(
    counts: Mapping[str, int], states: Sequence[RunState], top: int, thinnest: float
) -> Iterator[tuple[RunState, float, float]]:
    """One column's bars, from the bottom up: each one's state, upper edge and height, of 1."""
    y = 1.0
    for state in states:
        if counts[state]:
            height = max(counts[state] / top, thinnest)
            y -= height
            yield state, y, height


def _when(span: Span) -> str:
    return f"from {span.start:%a %H:%M} to {span.end:%H:%M}"


def _ticks(period: Period, spans: Sequence[Span]) -> list[tuple[str, str]]:
    pattern, every = _TICKS[period]
    return [
        (percent(position, len(spans)), start.strftime(pattern))
        for position, (start, _) in enumerate(spans)
        if position and (start.hour * 3_600 + start.minute * 60) % every == 0
    ]


def _round_count(count: int) -> int:
    """Round up to a number for the top of the axis, whose half is round too."""
    scale: int = 10 ** max(len(str(count)) - 2, 0)
    return next(step * scale for step in (4, 10, 20, 30, 40, 60, 80, 100) if step * scale >= count)


def _round_time(seconds: float) -> float:
    in_hours = 3_600 * _round_count(int(seconds // 3_600) + 1)
    return next((top for top in _ROUND_TIMES if top >= seconds), in_hours)
