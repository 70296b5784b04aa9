"""Finds the lanes of the queue that have work due, and that nothing holds."""

from collections.abc import Collection, Container, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from manifests.models import ManifestGroup
from operations.db import sql
from operations.db.statements import db_time
from runs.models import Lane, QueueEntry
from runs.models.entry import CANARY_RANK, statements


class Head(NamedTuple):
    """A lane's oldest entry, and whether its train is paused, or has a limit or a rate."""

    entry_id: int
    is_paused: bool
    is_limited: bool


def due_lanes(due_by: datetime) -> dict[Lane, Head]:
    """The lanes whose oldest entry is due. The one that has waited longest is first."""
    return {
        Lane.parse(lane): Head(entry_id, bool(paused), bool(limited))
        for lane, entry_id, paused, limited in statements.run("due_lanes", due_by=db_time(due_by))
    }


def lock_by_age(entries: QuerySet[QueueEntry]) -> QuerySet[QueueEntry]:
    """Oldest first, without those that someone else has locked."""
    return sql.lock(entries, skip_locked=True).order_by("run_at", "pk")


class OpenLanes:
    """The lanes with work due that no pause or disabled group holds. No `queues` means all."""

    def __init__(
        self, trains: Container[str], due_by: datetime, queues: Collection[str] = ()
    ) -> None:
        self.due_by = due_by
        self.heads = due_lanes(due_by)
        lanes = [lane for lane in self.heads if lane.train_name in trains]
        lanes = [lane for lane in lanes if not queues or lane.queue in queues]
        self.groups = _groups_of(lanes)
        self.lanes = [lane for lane in lanes if self._is_open(lane)]
        self.lanes.sort(key=self.precedence)

    def _is_open(self, lane: Lane) -> bool:
        group = self.groups.get(lane.group_id)
        return not self.heads[lane].is_paused and not (group and not group.is_enabled)

    def precedence(self, lane: Lane) -> tuple[bool, int, int]:
        group = self.groups.get(lane.group_id)
        return lane.rank != CANARY_RANK, -group.priority if group else 0, -lane.rank


def _groups_of(lanes: Sequence[Lane]) -> dict[int, ManifestGroup]:
    ids = [lane.group_id for lane in lanes if lane.group_id]
    return ManifestGroup.objects.in_bulk(set(ids)) if ids else {}
