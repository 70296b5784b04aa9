"""Clears the way to the entries of a keyed train that can start.

An active run holds its key, and a unique index enforces that. A key may have thousands of entries
waiting at the head of its lane, and a claim must not step over them each time. In a lane with few
keys, it hops from key to key by index instead. With many keys that would be slow too, so the
entries in the way are parked: moved to a twin of their lane. The twin has only the few keys that
were held, and is read by hopping. A parked entry starts from there once its key is free. Nothing
has to release it, so no end, crash, withdrawal or undo can leave a key blocked.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime

from django.db import transaction

from manifests.trains.registry import Definition
from runs.models import Job, Lane, WaitingEntry
from trax.core.db import many_rows, sql
from trax.core.inputs.stored import Input

FEW_KEYS = 50
PARKED_AT_ONCE = 500


def park_blocked(lane: Lane, held_keys: Collection[str], due_by: datetime) -> int:
    """Park the lane's first entries whose key is held, or is that of an older one among them."""
    with sql.background_transaction():
        due = sql.lock(
            WaitingEntry.objects.in_lane(lane).filter(run_at__lte=due_by), skip_locked=True
        )
        in_use, blocked = set(held_keys), []
        for pk, key in due.order_by("run_at", "pk").values_list("pk", "key")[:PARKED_AT_ONCE]:
            if key in in_use:
                blocked.append(pk)
            elif key:
                in_use.add(key)
        in_the_way = WaitingEntry.objects.filter(sql.AnyOf("pk", blocked))
        return in_the_way.update(is_parked=True, fair_value="")  # a deploy may add `fair_by`


def work_out_keys(definition: Definition, entry_ids: Collection[int]) -> int:
    """Store the keys of a manifest's entries, and of those queued before their train had a key."""
    with sql.background_transaction():
        entries = WaitingEntry.objects.filter(sql.AnyOf("pk", entry_ids), key=None)
        jobs = dict(sql.lock(entries, skip_locked=True).values_list("job", "pk"))
        keys = from_inputs(definition.key_of, jobs)
        many_rows.update_values(Job, ["key"], {job_id: [key] for job_id, key in keys.items()})
        of_entries = {pk: [keys.get(job_id, "")] for job_id, pk in jobs.items()}
        many_rows.update_values(WaitingEntry, ["key"], of_entries)
    return len(jobs)


def from_inputs(
    work_out: Callable[[Input], str | None], job_ids: Collection[int]
) -> dict[int, str | None]:
    """Call a train's `key` or `fair_by` for each job, and leave out those for which it raises.

    No error in a user's function or validator may stop the claim. A run whose key is missing meets
    the same error before its train is called, and the next attempt tries afresh.
    """
    found = {}
    for job_id, settings in Job.objects.settings_of(job_ids):
        with suppress(Exception), transaction.atomic():
            found[job_id] = work_out(settings.stored_input)
    return found
