"""Each train's figures, as the console, the command, GraphQL and /metrics all show them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet

from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING
from manifests.access import train_scope, visible_trains
from operations.actors import Actor
from runs.filters import RUNS
from runs.models import RunState, WaitingEntry
from trax.core import clock
from trax.core.errors import Refusal, Refused
from trax.monitoring.backlog import Depth, queue_depths
from trax.monitoring.history import Ends, Period, Span, ends_by_train, no_ends
from trax.monitoring.timings import Timings, timings_by_train, timings_over_time

DEFAULT_AGE = Period.DAY.length


@dataclass(frozen=True)
class TrainStats:
    """`ended` and `timings` are of the runs that ended in some spans. The rest are of now."""

    name: str
    depth: Depth | None  # none if nothing is queued
    running: int
    dead_letters: int
    ended: Ends
    expired: int  # jobs, in the same spans
    timings: Timings | None = None  # none if no run completed or failed

    @property
    def queued(self) -> int:
        return self.depth.queued if self.depth else 0

    def count(self, state: RunState) -> int:
        return sum(states[state] for states in self.ended.values())

    @property
    def completed(self) -> int:
        return self.count(RunState.COMPLETED)

    @property
    def failed(self) -> int:
        return self.count(RunState.FAILED)

    @property
    def cancelled(self) -> int:
        return self.count(RunState.CANCELLED)

    @property
    def postponed(self) -> int:
        return self.count(RunState.POSTPONED)

    @property
    def failure_rate(self) -> float | None:
        return self.failed / decided if (decided := self.completed + self.failed) else None

    @property
    def is_sampled(self) -> bool:
        return self.sample_size < self.completed + self.failed

    @property
    def sample_size(self) -> int:
        return self.timings.sample_size if self.timings else 0


def stats_since(
    actor: Actor, since: datetime | None = None, name: str | None = None
) -> list[TrainStats]:
    """Of every train by name, or of one. `since` is a day ago by default."""
    span = Span(since or clock.now() - DEFAULT_AGE, clock.END_OF_TIME)
    stats = train_stats(actor, [span], None if name is None else [name])
    if name is not None and name not in stats:
        raise Refused(f"There is no train named {name}.", Refusal.NOT_FOUND)
    return list(stats.values())


def train_stats(
    actor: Actor, spans: Sequence[Span], names: Collection[str] | None = None
) -> dict[str, TrainStats]:
    """Of these trains or all. One whose code is gone is included while it has any figure."""
    trains = _counted(actor, spans, names)
    runs = RUNS.visible(actor).filter(Span.over(spans).condition)
    timings = timings_by_train(runs, {name: train.ended for name, train in trains.items()})
    return {name: replace(train, timings=timings.get(name)) for name, train in trains.items()}


def stats_over_time(
    actor: Actor, spans: Sequence[Span], name: str
) -> tuple[TrainStats, dict[Span, Timings]]:
    """One train's figures, and its timings in each span."""
    train = _counted(actor, spans, [name])[name]
    runs = RUNS.visible(actor).filter(Span.over(spans).condition)
    overall, by_span = timings_over_time(runs.filter(train_name=name), train.ended)
    return replace(train, timings=overall), by_span


def _counted(
    actor: Actor, spans: Sequence[Span], names: Collection[str] | None
) -> dict[str, TrainStats]:
    # Counting all the trains is quicker than checking each row against a list of names.
    the_one = next(iter(names)) if names is not None and len(names) == 1 else None
    only = Q() if the_one is None else Q(train_name=the_one)
    runs = RUNS.readable(actor).filter(only)
    depths = {depth.train_name: depth for depth in queue_depths(actor, the_one)}
    running = _by_train(runs.filter(state=RunState.IN_PROGRESS))
    letters = _by_train(DEAD_LETTERS.visible(actor).filter(only, status=AWAITING))
    ended = ends_by_train(runs, spans)
    span, entries = Span.over(spans), WaitingEntry.objects.filter(only, train_scope(actor))
    expired = _by_train(entries.expired().filter(expires_at__range=span))
    known = {
        *visible_trains(actor).values_list("name", flat=True),
        *depths,
        *running,
        *letters,
        *ended,
        *expired,
    }
    return {
        name: TrainStats(
            name,
            depths.get(name),
            running[name],
            letters[name],
            ended.get(name) or no_ends(spans),
            expired[name],
        )
        for name in sorted(known if names is None else known.intersection(names))
    }


def _by_train(rows: QuerySet[Any]) -> Counter[str]:
    return Counter(dict(rows.values_list("train_name").annotate(count=Count("*"))))
