"""Finds the lanes of the queue that have work due, and how many jobs each may start."""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Q, QuerySet

from manifests.models import ManifestGroup, Train
from operations.db import sql
from operations.db.shortcuts import AnyOfSlot, Prepared
from runs.models import Lane, Run
from runs.models.entry import CANARY_RANK

# Hops from the oldest entry of one lane to that of the next: one index probe for each lane, where
# DISTINCT would read the whole queue. The first row is only a place to start from.
_DUE_LANES = """
    WITH RECURSIVE head(id, lane, run_at, train_name) AS (
        SELECT CAST(0 AS bigint), CAST('' AS varchar),
            CAST(NULL AS timestamptz), CAST('' AS varchar)
        UNION ALL
        SELECT entry.id, entry.lane, entry.run_at, entry.train_name
        FROM head, trax_queue_entry entry
        WHERE entry.id = (
            SELECT id FROM trax_queue_entry WHERE status = 'QUEUED' AND lane > head.lane
            ORDER BY lane, run_at, id LIMIT 1
        )
    )
    SELECT head.lane, head.id, train.is_paused, train.max_active_jobs
    FROM head LEFT JOIN trax_train train ON train.name = head.train_name
    WHERE head.run_at <= %s ORDER BY head.run_at, head.id
"""
_GROUPS = Prepared(lambda: ManifestGroup.objects.filter(AnyOfSlot("pk", "ids")))


class Head(NamedTuple):
    """A lane's oldest entry, and the brakes on its train."""

    entry_id: int
    is_paused: bool
    is_limited: bool


def due_lanes(due_by: datetime) -> dict[Lane, Head]:
    """The one that has waited longest is first."""
    with connection.cursor() as cursor:
        cursor.execute(_DUE_LANES, [connection.ops.adapt_datetimefield_value(due_by)])
        return {
            Lane.parse(lane): Head(entry_id, bool(paused), limit is not None)
            for lane, entry_id, paused, limit in cursor.fetchall()
        }


class OpenLanes:
    """The lanes with work due that no pause or disabled group holds."""

    def __init__(self, trains: Container[str], due_by: datetime) -> None:
        self.heads = due_lanes(due_by)
        lanes = [lane for lane in self.heads if lane.train_name in trains]
        self._groups = _groups_of(lanes)
        self.lanes = [lane for lane in lanes if self._is_open(lane)]
        self.lanes.sort(key=self.precedence)
        self._room: dict[str | int, int] = {}  # by train name or group id, where there is a limit

    def _is_open(self, lane: Lane) -> bool:
        group = self._groups.get(lane.group_id)
        return not self.heads[lane].is_paused and not (group and not group.is_enabled)

    def precedence(self, lane: Lane) -> tuple[bool, int, int]:
        group = self._groups.get(lane.group_id)
        return lane.rank != CANARY_RANK, -group.priority if group else 0, -lane.rank

    def lock_limits(self) -> None:
        """A limit holds across nodes because only the holder of its row counts and claims."""
        trains = {lane.train_name for lane in self.lanes if self.heads[lane].is_limited}
        limited = {pk for pk, group in self._groups.items() if group.max_active_jobs is not None}
        groups = {lane.group_id for lane in self.lanes} & limited
        self._measure(Train.objects.all(), "name", trains, "train_name")
        self._measure(ManifestGroup.objects.all(), "pk", groups, "manifest__group")

    def _measure(self, rows: QuerySet[Any], key: str, keys: set[Any], run_column: str) -> None:
        if not keys:
            return
        locked = sql.lock(rows.filter(sql.AnyOf(key, keys)), skip_locked=True)
        limits = dict(locked.values_list(key, "max_active_jobs"))
        runs = Run.objects.active().filter(Q((f"{run_column}__in", keys)))
        active = dict(runs.values_list(run_column).annotate(Count("pk")))
        self._room |= {each: (limits.get(each) or 0) - active.get(each, 0) for each in keys}

    def room(self, lane: Lane, wanted: int) -> int:
        return min(
            wanted, *(self._room.get(key, wanted) for key in (lane.train_name, lane.group_id))
        )

    def take(self, lane: Lane) -> bool:
        if self.room(lane, 1) < 1:
            return False
        for key in self._room.keys() & {lane.train_name, lane.group_id}:
            self._room[key] -= 1
        return True


def _groups_of(lanes: Sequence[Lane]) -> dict[int, ManifestGroup]:
    ids = [lane.group_id for lane in lanes if lane.group_id]
    return {group.pk: group for group in _GROUPS(ids=ids)} if ids else {}
