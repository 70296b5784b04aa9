"""Starts the runs that a node has left pending for a Celery fleet.

A pending run already counts against its limits and holds its key. Only its rate is left to check,
since a turn is used when a run really starts.
"""

from collections.abc import Collection, Sequence
from functools import partial

from django.db.models import QuerySet

from manifests.models import Train
from manifests.rates import Rate
from runs.models import Host, Lane, Run
from runs.models.job import statements
from trax.core import clock
from trax.core.db import sql
from trax.core.db.round_trips import RoundTrips
from trax.core.db.statements import as_json, db_time
from trax.engine.started import StartedRun, largest_input, with_inputs


class Unconfirmed(Exception):
    """The commit that started these runs failed in a way that may still have stored them."""

    def __init__(self, runs: Sequence[StartedRun]) -> None:
        self.runs = runs


def start(
    ids: Collection[int], trains: Collection[str], host: Host, trips: RoundTrips | None = None
) -> list[StartedRun]:
    """Start those of these runs that are PENDING, as far as their trains' rates allow.

    Of several callers, only one gets each run. Raises `Unconfirmed` if it cannot tell whether they
    started.
    """
    runs, starting = (
        list[StartedRun](),
        partial(_start, trains, host, trips or RoundTrips(statements)),
    )
    try:
        with sql.background_transaction(savepoint=False):
            runs = starting(ids, have_turns=False)
            if rest := set(ids).difference(run.id for run in runs):
                runs += starting(_take_turns(_pending(rest, trains)), have_turns=True)
        return with_inputs(runs)
    except Exception as error:
        if runs:
            raise Unconfirmed(runs) from error
        raise


def _start(
    trains: Collection[str],
    host: Host,
    trips: RoundTrips,
    ids: Collection[int],
    *,
    have_turns: bool,
) -> list[StartedRun]:
    if not ids:
        return []
    now = clock.now()
    values = {"ids": as_json(list(ids)), "names": as_json(list(trains)), "have_turns": have_turns}
    values |= {"host_id": host.pk.hex, "host_name": host.name, "now": db_time(now)}
    values["largest_input"] = largest_input(len(ids))
    _, rows = trips.run([("start_pending", values), ("started_pending", values)])
    return [
        run
        for queue, priority, is_canary, *row in rows
        for run in StartedRun.from_rows(
            [row], Lane(row[3], queue, 0, priority, is_canary), host.pk, now
        )
    ]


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


def _take_turns(pending: QuerySet[Run]) -> list[int]:
    """Lock those of the pending runs whose trains' rates let them start, and use up their turns."""
    in_turn: list[int] = []
    for train in sql.lock(_rated_trains_of(pending)):
        rate, now = Rate.parse(train.rate), clock.now()
        own = sql.lock(pending.filter(train_name=train.name)).values_list("pk", flat=True)
        if ids := list(own[: rate.starts_allowed(train.next_start_at, now)]):
            train.next_start_at = rate.turn_after(len(ids), train.next_start_at, now)
            train.save(update_fields=["next_start_at"])
            in_turn += ids
    return in_turn
