"""How long runs waited and took. That needs their rows, so it comes from a sample of them.

Each run's id gives it a fixed position in a range, and a sample of one in eight is the runs in the
first eighth. A thin sample is therefore part of any thicker one, and one read serves for both.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple, Self

from django.db.models import BigIntegerField, F, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.db.models.lookups import LessThan

from runs.models import Run, RunState, of_attempt
from trax.core.db.sql import AnyOf
from trax.monitoring.history import Ends, Span

# The least runs in a sample. It has fewer than twice as many.
SAMPLE, SMALL_SAMPLE = 500, 50
_SHARED_BY_TRAINS = 4_000

# A run that was cancelled or postponed did not do all of its work.
_TIMED = (RunState.COMPLETED, RunState.FAILED)
# Multiplying by the golden ratio spreads ids evenly over the range, whatever pattern they follow.
_RANGE, _GOLDEN = 2**31, 1_327_217_885


class _Timed(NamedTuple):
    pk: int
    by: Any  # its value in the column that the sample is divided by
    wait: timedelta
    duration: timedelta


class Percentiles(NamedTuple):
    """In seconds. Each is a time that one of the runs really took."""

    p50: float
    p95: float

    @classmethod
    def of(cls, times: Iterable[timedelta]) -> Self:
        ordered = sorted(times)
        ranked = (ordered[ceil(len(ordered) * share) - 1] for share in (0.5, 0.95))
        return cls(*(max(0.0, each.total_seconds()) for each in ranked))


@dataclass(frozen=True)
class Timings:
    wait: Percentiles  # from when a job was both queued and due, to its start
    duration: Percentiles
    sample_size: int

    @classmethod
    def of(cls, runs: Sequence[_Timed]) -> Self:
        waits, durations = (run.wait for run in runs), (run.duration for run in runs)
        return cls(Percentiles.of(waits), Percentiles.of(durations), len(runs))


def timings_by_train(
    runs: QuerySet[Run], ends: Mapping[str, Ends], *, is_rough: bool = False
) -> dict[str, Timings]:
    """`ends` are those of `runs`, and tell how thinly to sample them."""
    counts = {name: _count(own.values()) for name, own in ends.items()}
    busy = sum(count >= 2 * SMALL_SAMPLE for count in counts.values())
    size = min(
        SMALL_SAMPLE if is_rough else SAMPLE, max(SMALL_SAMPLE, _SHARED_BY_TRAINS // max(busy, 1))
    )
    # Trains of a like size share a condition, so that each run is checked against only a few.
    by_stride = defaultdict(list)
    for name, count in counts.items():
        by_stride[_stride(count, size)].append(name)
    parts = [(stride, Q(train_name__in=names)) for stride, names in by_stride.items()]
    by_train = defaultdict(list)
    for run in _sample(runs, parts, by="train_name"):
        by_train[run.by].append(run)
    return {name: Timings.of(own) for name, own in by_train.items()}


def timings_over_time(
    runs: QuerySet[Run], ends: Ends
) -> tuple[Timings | None, dict[Span, Timings]]:
    """Of one train: in all, and in each span. A quiet span is sampled more thickly than a burst."""
    overall = _stride(_count(ends.values()), SAMPLE)
    strides = {span: min(overall, _stride(_count([it]), SMALL_SAMPLE)) for span, it in ends.items()}
    alike = groupby(strides, key=strides.__getitem__)
    parts = [(stride, Span.over(list(neighbours)).condition) for stride, neighbours in alike]
    sample, spans, by_span = _sample(runs, parts, by="ended_at"), list(ends), defaultdict(list)
    starts = [span.start for span in spans]
    for run in sample:
        by_span[bisect(starts, run.by) - 1].append(run)
    even = [run for run in sample if _position(run.pk) < _RANGE // overall]
    return (
        Timings.of(even) if even else None,
        {spans[index]: Timings.of(own) for index, own in by_span.items()},
    )


def _count(ends: Iterable[Counter[str]]) -> int:
    return sum(states[state] for states in ends for state in _TIMED)


def _stride(count: int, size: int) -> int:
    """A power of two, which leaves all of `count`, or between `size` and twice as many."""
    return 1 << max(0, (count // size).bit_length() - 1)


def _position(pk: Any, whole_range: Any = _RANGE) -> Any:
    """Of an id, or of an expression for one."""
    return pk % whole_range * _GOLDEN % whole_range


def _bigint(number: int) -> Value:
    """With `server_side_binding`, Django would send a plain number as 32 bits, which is too few."""
    return Value(number, BigIntegerField())


def _sample(runs: QuerySet[Run], parts: Sequence[tuple[int, Q]], *, by: str) -> list[_Timed]:
    """Each part is a stride, and the runs of which it takes one in so many."""
    chosen, position = Q(pk__in=[]), _position(F("pk"), _bigint(_RANGE))
    for stride, condition in parts:
        chosen |= Q(LessThan(position, _bigint(_RANGE // stride))) & condition
    # The ids are read first, from the index, or the planner might read every row to find them.
    ids = list(runs.filter(chosen, state__in=_TIMED).values_list("pk", flat=True))
    # The database subtracts, since Python takes far longer over a time than over a duration.
    wait = F("started_at") - Greatest(of_attempt("created_at"), of_attempt("run_at"))
    rows: Any = Run.objects.filter(AnyOf("pk", ids)).values_list(
        "pk", by, wait, F("ended_at") - F("started_at")
    )
    return list(map(_Timed._make, rows))
