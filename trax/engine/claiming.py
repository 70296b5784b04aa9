"""Turns queue entries into runs.

Several nodes claim at once, and each skips the entries that another has locked, so no entry is
taken twice and no node waits. Among the lanes with work due, a canary's come first, then by group
priority, then by the entries' own. Lanes of equal precedence are merged by age. A node claims no
more than it can start, so an entry that it leaves stays free for any other.
"""

from collections.abc import Collection, Container, Sequence
from datetime import datetime
from itertools import groupby

from django.db.models import OuterRef, Q, QuerySet, Subquery

from manifests.models import Manifest
from operations import clock
from operations.db import sql
from runs.keys import Keys
from runs.lanes import OpenLanes, lock_by_age
from runs.limits import Limits, out_of_turn, rated_trains_of, use_turns
from runs.models import Host, Lane, QueueEntry, Run
from runs.models.run import RunQuerySet


class Unconfirmed(Exception):
    """The commit that started these runs failed in a way that may still have stored them."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs


def claim(
    trains: Container[str],
    slots: int,
    host: Host | None,
    queues: Collection[str] = (),
    limits: Limits | None = None,
) -> list[Run]:
    """Take up to `slots` entries. With a host, their runs start in the same commit.

    Give new `limits` to learn from them afterwards what held the rest back.
    """
    lanes = OpenLanes(trains, clock.now(), queues)
    return claim_from(lanes, limits or Limits(for_fleet=host is None), slots, host)


def claim_from(lanes: OpenLanes, limits: Limits, slots: int, host: Host | None) -> list[Run]:
    if not lanes.lanes:
        return []
    with sql.background_transaction(savepoint=False):
        limits.lock(lanes)
        entries = _choose(lanes, limits, slots)
        runs = Run.objects.create_for(entries, host, limits.keys) if entries else []
        limits.note_starts(runs)
        return runs


def start(ids: Collection[int], trains: Collection[str], host: Host) -> list[Run]:
    """Start those of these runs that are PENDING, as far as their trains' rates allow.

    Raises `Unconfirmed` if it cannot tell whether they started.
    """
    runs: list[Run] = []
    try:
        with sql.background_transaction(savepoint=False):
            pending = _pending(ids, trains)
            rated = list(sql.lock(rated_trains_of(pending)))
            runs = pending.exclude(pk__in=out_of_turn(rated, pending)).start(host)
            use_turns(rated, runs)
    except Exception as error:
        if runs:
            raise Unconfirmed(runs) from error
        raise
    return runs


def seconds_until_turn(run_id: int, trains: Collection[str]) -> float | None:
    """For a run that `start` left out. None unless it is still pending, and waits for a rate."""
    if not (train := rated_trains_of(_pending([run_id], trains)).first()):
        return None
    now = clock.now()
    return max(0, ((train.next_start_at or now) - now).total_seconds())


def _pending(ids: Collection[int], trains: Collection[str]) -> RunQuerySet:
    return Run.objects.pending().filter(sql.AnyOf("pk", ids), train_name__in=list(trains))


def has_ready(trains: Container[str], queues: Collection[str]) -> bool:
    now = clock.now()
    return any(_ready(lane, now).exists() for lane in OpenLanes(trains, now, queues).lanes)


def _ready(lane: Lane, due_by: datetime) -> QuerySet[QueueEntry]:
    entries = QueueEntry.objects.queued().filter(lane=str(lane), run_at__lte=due_by)
    if not lane.group_id:
        return entries
    # Scalar subqueries are answered by index, entry by entry. With EXISTS, PostgreSQL would first
    # read every manifest into a hash.
    manifest = Manifest.objects.filter(pk=OuterRef("manifest"))
    running = Run.objects.filter(manifest=OuterRef("manifest"), ended_at=None)
    return entries.alias(
        is_enabled=Subquery(manifest.values("is_enabled")),
        active_run=Subquery(running.values("pk")),
    ).filter(Q(by_operator=True) | Q(is_enabled=True), active_run=None)


def _choose(lanes: OpenLanes, limits: Limits, slots: int) -> list[QueueEntry]:
    chosen: list[QueueEntry] = []
    for _, equals in groupby(lanes.lanes, lanes.precedence):
        wanted = slots - len(chosen)
        if not wanted:
            break
        candidates: list[tuple[QueueEntry, Lane]] = []
        heads = 0
        for lane in equals:
            keys = limits.keys.get(lane.train_name)
            if entries := _lock_oldest(lane, limits.room(lane, wanted), lanes.due_by, keys):
                candidates += [(entry, lane) for entry in entries]
                heads += entries[0].pk == lanes.heads[lane].entry_id  # if its oldest is ours
            if heads == wanted:  # the remaining lanes hold only younger entries than these
                break
        for entry, lane in sorted(candidates, key=lambda pair: (pair[0].run_at, pair[0].pk)):
            if len(chosen) < slots and limits.take(lane, entry.key):
                chosen.append(entry)
    return chosen


def _lock_oldest(lane: Lane, count: int, due_by: datetime, keys: Keys | None) -> list[QueueEntry]:
    if count <= 0:
        return []
    ready = _ready(lane, due_by)
    entries = (
        keys.lock_free(lane, ready, count, due_by) if keys else list(lock_by_age(ready)[:count])
    )
    if not lane.group_id:
        return entries
    # Out of the usual lock order, so a manifest that someone else holds is left for later.
    manifests = Manifest.objects.filter(sql.AnyOf("pk", [entry.manifest_id for entry in entries]))
    enabled = dict(sql.lock(manifests, skip_locked=True).values_list("pk", "is_enabled"))
    return [
        entry
        for entry in entries
        if entry.manifest_id in enabled and (entry.by_operator or enabled[entry.manifest_id])
    ]
