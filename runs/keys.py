"""Keeps two jobs of one train and key from running at once.

An active run holds its key, and a unique index enforces that. Only the node that has locked the
train's row claims for it, so the keys that it reads as free stay free.

A key may have thousands of entries waiting at the head of its lane, and a claim must not step over
them each time. So the first claim that passes an entry parks it: moves it to a twin of its lane,
which is read by hopping from key to key. A parked entry starts from there once its key is free.
Nothing has to release it, so no end, crash, withdrawal or undo can leave a key blocked.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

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


def held_keys(train_name: str) -> dict[str | None, int]:
    """The run that holds each key."""
    active = Run.objects.filter(train_name=train_name, ended_at=None, key__isnull=False)
    return dict(active.values_list("key", "pk"))


class Keys:
    """One claim's view of a train's keys. Lock the train's row first."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._held = set(held_keys(definition.name))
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
            heads = statements.run("key_heads", lane=str(lane), due_by=db_time(due_by))
            ids = [pk for pk, key in heads if key not in self._held]
        elif lane.group_id:
            # A manifest has one entry, which may also be held on its own, so none is parked.
            ids, _ = self._sort(ready.exclude(key__in=self._held), count)
        else:
            ids, passed = self._sort(ready, count)
            parked = str(lane._replace(is_parked=True))
            QueueEntry.objects.filter(sql.AnyOf("pk", passed)).update(lane=parked)
            self.has_cleared_the_way |= len(ids) + len(passed) == _PARKED_AT_ONCE
        entries = list(lock_by_age(ready.filter(sql.AnyOf("pk", ids)))[:count])
        kept = drop_superseded(entries) if self._definition.options.debounce else entries
        self.has_cleared_the_way |= len(kept) < len(entries)
        return kept

    def _sort(self, ready: QuerySet[QueueEntry], count: int) -> tuple[list[int], list[int]]:
        """The ids of the first `count` entries with free keys, and of those passed on the way."""
        for size in (count, max(count, _PARKED_AT_ONCE)):  # the first is usually enough
            keys = dict(lock_by_age(ready).values_list("pk", "key")[:size])
            keys |= self._store_keys(pk for pk, key in keys.items() if key is None)
            free: list[int] = []
            passed: list[int] = []
            taken = set(self._held)
            for pk, key in keys.items():
                (passed if key and key in taken else free).append(pk)
                taken.add(key)
                if len(free) == count:
                    return free, passed
            if len(keys) < size:
                break
        return free, passed

    def _store_keys(self, ids: Iterable[int]) -> dict[int, str | None]:
        """For a manifest's entries, and those queued before the train had a key."""
        entries = list(QueueEntry.objects.filter(sql.AnyOf("pk", list(ids))))
        for entry in entries:
            # No error in a user's key function or validator may stop the claim. The run meets the
            # same error before its train is called, and the next attempt works the key out afresh.
            with suppress(Exception), transaction.atomic():
                entry.key = self._definition.key_of(entry.stored_input)
        many_rows.save_locked(entries, ["key"])
        return {entry.pk: entry.key for entry in entries}
