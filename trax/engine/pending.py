"""Starts the runs that a node has left pending for a Celery fleet.

A pending run already counts against its limits and holds its key. Only its rate is left to check,
since a turn is used when a run really starts.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from manifests.models import Train
from manifests.rates import Rate
from runs.models import Host, Run, RunState
from trax.core import clock
from trax.core.db import sql


class Unconfirmed(Exception):
    """The commit that started these runs failed in a way that may still have stored them."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs


def start(ids: Collection[int], trains: Collection[str], host: Host) -> list[Run]:
    """Start those of these runs that are PENDING, as far as their trains' rates allow.

    Of several callers, only one gets each run. Raises `Unconfirmed` if it cannot tell whether they
    started.
    """
    runs: list[Run] = []
    try:
        with sql.background_transaction(savepoint=False):
            pending = _pending(ids, trains)
            rated = list(sql.lock(_rated_trains_of(pending)))
            runs = _in_turn(list(sql.lock(pending).select_related("job")), rated)
            started = {"state": RunState.IN_PROGRESS, "started_at": clock.now()}
            for run in runs:
                vars(run).update(started, host_id=host.pk, host_name=host.name)
            own = Run.objects.filter(sql.AnyOf("pk", [run.pk for run in runs]))
            own.update(host=host.pk, host_name=host.name, **started)
    except Exception as error:
        if runs:
            raise Unconfirmed(runs) from error
        raise
    return runs


def seconds_until_turn(run_id: int, trains: Collection[str]) -> float | None:
    """For a run that `start` left out. None unless it is still pending, and waits for a rate."""
    if not (train := _rated_trains_of(_pending([run_id], trains)).first()):
        return None
    now = clock.now()
    return max(0, ((train.next_start_at or now) - now).total_seconds())


def _pending(ids: Collection[int], trains: Collection[str]) -> QuerySet[Run]:
    return Run.objects.pending().filter(sql.AnyOf("pk", ids), train_name__in=list(trains))


def _rated_trains_of(runs: QuerySet[Run]) -> QuerySet[Train]:
    return Train.objects.filter(name__in=runs.values("train_name")).exclude(rate="")


def _in_turn(runs: list[Run], rated: Sequence[Train]) -> list[Run]:
    """Those of the runs that these locked trains' rates let start. Their turns are used up."""
    now, held, counts = clock.now(), list[Run](), Counter(run.train_name for run in runs)
    for train in rated:
        rate = Rate.parse(train.rate)
        if allowed := min(counts[train.name], rate.starts_allowed(train.next_start_at, now)):
            train.next_start_at = rate.turn_after(allowed, train.next_start_at, now)
            train.save(update_fields=["next_start_at"])
        held += [run for run in runs if run.train_name == train.name][allowed:]
    return [run for run in runs if run not in held]
