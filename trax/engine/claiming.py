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
from runs.lanes import OpenLanes
from runs.models import Host, Lane, QueueEntry, Run


class Unconfirmed(Exception):
    """The commit that started these runs failed in a way that may still have stored them."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs


def claim(
    trains: Container[str], slots: int, host: Host | None, *, due_by: datetime | None = None
) -> list[Run]:
    """Take up to `slots` entries. With a host, their runs start in the same commit."""
    due_by = due_by or clock.now()
    lanes = OpenLanes(trains, due_by)
    if not lanes.lanes:
        return []
    with sql.background_transaction(savepoint=False):
        lanes.lock_limits()
        entries = _choose(lanes, slots, due_by)
        return Run.objects.create_for(entries, host) if entries else []


def start(ids: Collection[int], trains: Collection[str], host: Host) -> list[Run]:
    """Start those of these runs that are still PENDING. Raises `Unconfirmed` if it cannot tell."""
    runs: list[Run] = []
    try:
        with sql.background_transaction(savepoint=False):
            runs = Run.objects.filter(sql.AnyOf("pk", ids), train_name__in=trains).start(host)
    except Exception as error:
        if runs:
            raise Unconfirmed(runs) from error
        raise
    return runs


def has_ready(trains: Container[str]) -> bool:
    now = clock.now()
    return any(_ready(lane, now).exists() for lane in OpenLanes(trains, now).lanes)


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


def _choose(lanes: OpenLanes, slots: int, due_by: datetime) -> list[QueueEntry]:
    chosen: list[QueueEntry] = []
    for _, equals in groupby(lanes.lanes, lanes.precedence):
        wanted = slots - len(chosen)
        if not wanted:
            break
        candidates: list[tuple[QueueEntry, Lane]] = []
        heads = 0
        for lane in equals:
            if entries := _lock_oldest(lane, lanes.room(lane, wanted), due_by):
                candidates += [(entry, lane) for entry in entries]
                heads += entries[0].pk == lanes.heads[lane].entry_id  # if its oldest is ours
            if heads == wanted:  # the remaining lanes hold only younger entries than these
                break
        for entry, lane in sorted(candidates, key=lambda pair: (pair[0].run_at, pair[0].pk)):
            if len(chosen) < slots and lanes.take(lane):
                chosen.append(entry)
    return chosen


def _lock_oldest(lane: Lane, count: int, due_by: datetime) -> list[QueueEntry]:
    if count <= 0:
        return []
    unlocked = sql.lock(_ready(lane, due_by), skip_locked=True)
    entries = list(unlocked.order_by("run_at", "pk")[:count])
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
