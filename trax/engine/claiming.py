"""Turns queue entries into runs, and starts them."""

from collections.abc import Collection, Container, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from itertools import groupby

from django.db.models import CharField, DateTimeField, Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from manifests.models import Manifest
from operations.db import sql
from operations.db.shortcuts import Prepared, slot, unsaved
from runs.lanes import OpenLanes
from runs.models import EntryStatus, Host, Lane, QueueEntry, Run, RunState


class Unconfirmed(Exception):
    """The commit that started these runs failed in a way that may still have stored them."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs


def claim(
    trains: Container[str], slots: int, host: Host | None, *, due_by: datetime | None = None
) -> list[Run]:
    """Take up to `slots` entries. With a host, their runs start in the same commit."""
    due_by = due_by or timezone.now()
    lanes = OpenLanes(trains, due_by)
    if not lanes.lanes:
        return []
    with starting() as runs:
        lanes.lock_limits()
        entries = _choose(lanes, slots, due_by)
        if entries:
            runs += _dispatch(entries, host)
    return runs


def start(ids: Collection[int], trains: Collection[str], host: Host) -> list[Run]:
    """Start those of these runs that are still PENDING. Only one caller can win each."""
    with starting() as runs:
        rows = sql.lock(Run.objects.filter(sql.AnyOf("pk", ids))).select_related("entry")
        runs += [run for run in rows if run.state == RunState.PENDING and run.train_name in trains]
        now = timezone.now()
        for run in runs:
            _begin(run, host, now)
        sql.update(runs, ["state", "host_id", "host_name", "started_at"])
    return runs


def has_ready(trains: Container[str]) -> bool:
    now = timezone.now()
    return any(
        _ready(str(lane), now, of_manifests=bool(lane.group_id)).exists()
        for lane in OpenLanes(trains, now).lanes
    )


@contextmanager
def starting() -> Iterator[list[Run]]:
    """A transaction, or a part of the caller's, that starts the runs which are put in the list."""
    runs: list[Run] = []
    try:
        with sql.background_transaction(savepoint=False):
            yield runs
    except Exception as error:
        if runs:
            raise Unconfirmed(runs) from error
        raise


def _ready(
    lane: str | RawSQL, due_by: datetime | RawSQL, *, of_manifests: bool
) -> QuerySet[QueueEntry]:
    entries = QueueEntry.objects.queued().filter(lane=lane, run_at__lte=due_by)
    if not of_manifests:
        return entries
    enabled = Manifest.objects.filter(pk=OuterRef("manifest"), is_enabled=True)
    running = Run.objects.filter(manifest=OuterRef("manifest"), ended_at=None)
    return entries.filter(Q(by_operator=True) | Exists(enabled), ~Exists(running))


@cache
def _oldest(count: int, *, of_manifests: bool) -> Prepared[QueueEntry]:
    ready = _ready(
        slot("lane", CharField()), slot("due_by", DateTimeField()), of_manifests=of_manifests
    )
    return Prepared(lambda: sql.lock(ready, skip_locked=True).order_by("run_at", "pk")[:count])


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
                heads += entries[0].pk == lanes.heads[lane].entry_id  # unless that one is held
            if heads == wanted:  # the remaining lanes hold only younger entries than these
                break
        for entry, lane in sorted(candidates, key=lambda pair: (pair[0].run_at, pair[0].pk)):
            if len(chosen) < slots and lanes.take(lane):
                chosen.append(entry)
    return chosen


def _lock_oldest(lane: Lane, count: int, due_by: datetime) -> list[QueueEntry]:
    if count <= 0:
        return []
    entries = _oldest(count, of_manifests=bool(lane.group_id))(lane=str(lane), due_by=due_by)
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


def _dispatch(entries: Sequence[QueueEntry], host: Host | None) -> list[Run]:
    now = timezone.now()
    ids = [entry.pk for entry in entries]
    sql.update_alike(QueueEntry, ids, status=EntryStatus.DISPATCHED, left_queue_at=now)
    runs = [
        unsaved(
            Run,
            train_name=entry.train_name,
            manifest_id=entry.manifest_id,
            parent_id=entry.parent_id,
            started_at=now,
        )
        for entry in entries
    ]
    for run, entry in zip(runs, entries, strict=True):
        run.entry = entry
    if host:
        for run in runs:
            _begin(run, host, now)
    sql.insert(runs)
    return runs


def _begin(run: Run, host: Host, now: datetime) -> None:
    run.state, run.started_at = RunState.IN_PROGRESS, now
    run.host_id, run.host_name = host.pk, host.name
