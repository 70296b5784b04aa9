"""Keeps two jobs of one train and key from running at once.

An active run holds its key, and a unique index enforces that. Only the node that has locked the
train's row claims for it, so the keys that it reads as free stay free.

A key may have thousands of entries waiting at the head of its lane, and a claim must not step over
them each time. In a lane with few keys, it hops from key to key by index instead. With many keys
that would be slow too, so the first claim that passes an entry parks it: moves it to a twin of its
lane. The twin has only the few keys that were held, and is read by hopping. A parked entry starts
from there once its key is free. Nothing has to release it, so no end, crash, withdrawal or undo can
leave a key blocked.
"""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from manifests.trains.registry import Definition
from operations.db import many_rows, sql
from operations.db.statements import db_time
from runs.debounce import drop_superseded
from runs.lanes import lock_by_age
from runs.models import Lane, QueueEntry, Run
from runs.models.entry import statements

_PARKED_AT_ONCE = 500
_FEW_KEYS, _ALL_KEYS = 50, 2**31


class _Head(NamedTuple):
    id: int
    key: str
    is_due: bool


class Keys:
    """One claim's view of a train's keys. Lock the train's row first."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        active = Run.objects.filter(train_name=definition.name, ended_at=None, key__isnull=False)
        self._held = set(active.values_list("key", flat=True))
        self._due_keys: dict[Lane, set[str | None]] = {}  # for the lanes whose keys were all read
        self.has_cleared_the_way = False  # whether another look may find more to start

    def take(self, key: str | None) -> bool:
        if key in self._held:
            return False
        if key:
            self._held.add(key)
        return True

    def lock_free(
        self, lane: Lane, ready: QuerySet[QueueEntry], count: int, due_by: datetime
    ) -> list[QueueEntry]:
        """Lock the oldest of a lane's `ready` entries whose keys are free, one for each key."""
        if lane.is_parked:
            entries = self._lock_heads(lane, _heads(lane, count, due_by, _ALL_KEYS), count, due_by)
        elif lane.group_id:
            # A manifest has one entry, which may also be held on its own, so none is parked.
            entries = self._lock_first_free(ready.exclude(key__in=self._held), count)
        else:
            entries = self._lock_past_backlogs(lane, ready, count, due_by)
        window = self._definition.options.debounce
        kept = drop_superseded(entries, window) if window else entries
        self.has_cleared_the_way |= len(kept) < len(entries)
        return kept

    def is_exhausted(self, lane: Lane) -> bool:
        """Whether it is known that every key with an entry due in the lane is now held."""
        return lane in self._due_keys and self._due_keys[lane] <= self._held

    def _lock_first_free(self, ready: QuerySet[QueueEntry], count: int) -> list[QueueEntry]:
        free, _ = self._sort(ready, count, max(count, _PARKED_AT_ONCE))
        return _read(free, count)

    def _lock_past_backlogs(
        self, lane: Lane, ready: QuerySet[QueueEntry], count: int, due_by: datetime
    ) -> list[QueueEntry]:
        free, passed = self._sort(ready, count, count)
        if not passed:
            return _read(free, count)
        if len(heads := _heads(lane, count, due_by, _FEW_KEYS)) < _FEW_KEYS:
            return self._lock_heads(lane, heads, count, due_by)
        free, passed = self._sort(ready, count, size := max(count, _PARKED_AT_ONCE))
        parked = str(lane._replace(is_parked=True))
        QueueEntry.objects.filter(sql.AnyOf("pk", passed)).update(lane=parked)
        self.has_cleared_the_way |= len(free) + len(passed) == size
        return _read(free, count)

    def _lock_heads(
        self, lane: Lane, heads: list[_Head], count: int, due_by: datetime
    ) -> list[QueueEntry]:
        self._due_keys[lane] = {head.key for head in heads if head.is_due}
        free = [head.id for head in heads if head.is_due and head.key not in self._held]
        # An edit may have moved one since it was read, without a lock.
        return [
            entry
            for entry in _read(free, count)
            if entry.lane == str(lane) and entry.run_at <= due_by
        ]

    def _sort(
        self, ready: QuerySet[QueueEntry], count: int, size: int
    ) -> tuple[list[int], list[int]]:
        """Of the first `size`, up to `count` ids with free keys, and the ids passed on the way."""
        keys = dict(lock_by_age(ready).values_list("pk", "key")[:size])
        if unknown := [pk for pk, key in keys.items() if key is None]:
            keys |= self._store_keys(unknown)
        free: list[int] = []
        passed: list[int] = []
        taken = set(self._held)
        for pk, key in keys.items():
            if len(free) < count:
                (passed if key and key in taken else free).append(pk)
                taken.add(key)
        return free, passed

    def _store_keys(self, ids: list[int]) -> dict[int, str | None]:
        """For a manifest's entries, and those queued before the train had a key."""
        entries = list(QueueEntry.objects.filter(sql.AnyOf("pk", ids)))
        for entry in entries:
            # No error in a user's key function or validator may stop the claim. The run meets the
            # same error before its train is called, and the next attempt works the key out afresh.
            with suppress(Exception), transaction.atomic():
                entry.key = self._definition.key_of(entry.stored_input)
        many_rows.save_locked(entries, ["key"])
        return {entry.pk: entry.key for entry in entries}


def _read(ids: list[int], count: int) -> list[QueueEntry]:
    """The oldest that are still queued. A filter on `status` would tempt the lanes' index."""
    if not ids:
        return []
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", ids), left_queue_at=None)
    return list(lock_by_age(entries)[:count])


def _heads(lane: Lane, count: int, due_by: datetime, most: int) -> list[_Head]:
    parameters = {"lane": str(lane), "due_by": db_time(due_by), "most": most, "count": count}
    return [_Head(*row) for row in statements.run("key_heads", **parameters)]
