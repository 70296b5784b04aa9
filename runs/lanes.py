"""Finds the lanes of the queue that have work due, and how many jobs each may start."""

from collections.abc import Container, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from manifests.models import ManifestGroup, Train
from operations.db import sql
from operations.db.statements import db_time
from runs.models import Lane, Run
from runs.models.entry import CANARY_RANK, statements


class Head(NamedTuple):
    """A lane's oldest entry, and whether its train is paused or limited."""

    entry_id: int
    is_paused: bool
    is_limited: bool


def due_lanes(due_by: datetime) -> dict[Lane, Head]:
    """The lanes whose oldest entry is due. The one that has waited longest is first."""
    return {
        Lane.parse(lane): Head(entry_id, bool(paused), limit is not None)
        for lane, entry_id, paused, limit in statements.run("due_lanes", due_by=db_time(due_by))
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
        """Lock the limited trains and groups, and work out how many more runs each may have.

        A limit holds across nodes because only the node that holds its row counts its active runs
        and adds to them. If another node holds the row, this one takes nothing from it for now.
        """
        trains = {lane.train_name for lane in self.lanes if self.heads[lane].is_limited}
        limited = {pk for pk, group in self._groups.items() if group.max_active_jobs is not None}
        groups = {lane.group_id for lane in self.lanes} & limited
        self._lock_and_count(Train.objects.all(), "name", trains, "train_name")
        self._lock_and_count(ManifestGroup.objects.all(), "pk", groups, "manifest__group")

    def _lock_and_count(
        self, rows: QuerySet[Any], key: str, keys: set[Any], run_column: str
    ) -> None:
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
    return ManifestGroup.objects.in_bulk(set(ids))
