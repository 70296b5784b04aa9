"""Builds queue entries and puts them in the queue."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction

from manifests.inputs.stored import Input
from manifests.models import JobSpec, Manifest
from manifests.trains.registry import Definition
from manifests.trains.sync import default_queues
from operations import clock
from operations.bulk.selection import Selection
from operations.db import many_rows, sql
from operations.db.notifications import Channel
from operations.threads import Wakeup
from runs.models import Lane, NewJob, QueueEntry

dispatcher_wakeup = Wakeup()  # for this process
jobs_channel = Channel("trax_jobs")  # and for the others


def new_entry(definition: Definition, stored: Input) -> QueueEntry:
    """An unsaved entry for a job with no manifest. Raises `Invalid` for a bad key."""
    now, options = clock.now(), definition.options
    entry = QueueEntry(
        train_name=definition.name,
        input=stored.text,
        secrets=stored.secrets,
        fields_set=stored.fields_set,
        key=definition.key_of(stored),
        queue=options.queue,
        priority=options.priority,
        max_retries=options.max_retries,
        created_at=now,
        run_at=now,
    )
    entry.set_lane()
    return entry


def entry_from(spec: JobSpec, now: datetime, **fields: Any) -> QueueEntry:
    """An unsaved entry with the settings of a manifest, or of an earlier entry that had none."""
    values = {name: getattr(spec, name) for name in JobSpec.SPEC_FIELDS}
    values |= {"created_at": now, "run_at": now} | fields
    if isinstance(spec, Manifest):
        values |= _from_manifest(spec)
    entry = QueueEntry(**values)
    entry.set_lane(spec.group_id if isinstance(spec, Manifest) else 0)
    return entry


def _from_manifest(manifest: Manifest) -> dict[str, Any]:
    # The key is left for the node that claims it, which is sure to have the train's code.
    return {"manifest_id": manifest.pk, "key": None}


def next_attempt(
    earlier: QueueEntry, run_id: int, manifest: Manifest | None, now: datetime, **fields: Any
) -> QueueEntry:
    """A retry or requeue of the job that `earlier` asked for and that `run_id` attempted."""
    carried = {name: getattr(earlier, name) for name in QueueEntry.JOB_FIELDS}
    entry = entry_from(manifest or earlier, now, **carried, **fields)
    if not entry.ask_afresh and _may_replay(earlier, manifest):
        entry.replay_of = run_id
    return entry


def _may_replay(earlier: QueueEntry, manifest: Manifest | None) -> bool:
    return manifest is None or (
        manifest.replay_decisions_on_retry
        and manifest.train_name == earlier.train_name
        and (manifest.input, manifest.secrets) == (earlier.input, earlier.secrets)
    )


def mark_by_operator(
    selection: Selection, entry: QueueEntry, *, ask_afresh: bool = False
) -> QueueEntry:
    """Mark an entry as asked for by the selection's operator."""
    # A retry that is only brought forward keeps its original operation.
    if selection.operation or entry.by_operator:
        entry.operation_id = selection.operation.pk if selection.operation else None
    entry.by_operator = True
    if ask_afresh:
        entry.ask_afresh, entry.replay_of = True, None
    if selection.is_canary:
        entry.set_lane(Lane.parse(entry.lane).group_id, first=True)
    return entry


def enqueue(entries: Sequence[QueueEntry]) -> None:
    if entries:
        _set_queues([entry for entry in entries if entry.manifest_id])
        many_rows.insert(entries)
        wake_dispatcher()


def _set_queues(entries: Sequence[QueueEntry]) -> None:
    """A manifest has no queue of its own, so its entry goes to its train's."""
    queues = default_queues({entry.train_name for entry in entries})
    for entry in entries:
        entry.queue = queues[entry.train_name]
        entry.lane = str(Lane.parse(entry.lane)._replace(queue=entry.queue))


def add_jobs(jobs: Sequence[NewJob]) -> dict[str, int]:
    """Queue those whose refs are new, and return their ids by ref."""
    if added := QueueEntry.objects.add(jobs):
        wake_dispatcher()
    return added


def wake_dispatcher() -> None:
    transaction.on_commit(_announce_jobs)


def _announce_jobs() -> None:
    dispatcher_wakeup.wake()
    jobs_channel.notify()


def lock_manifests(ids: Collection[int | None]) -> dict[int, Manifest]:
    """Whoever adds, changes or removes a manifest's entry holds the manifest's lock."""
    if not (wanted := set(ids) - {None}):
        return {}
    return {row.pk: row for row in sql.lock(Manifest.objects.filter(sql.AnyOf("pk", wanted)))}


def lock_manifest_ids(ids: Iterable[int | None]) -> set[int]:
    """Lock manifests without reading them, and return the ids of those that exist."""
    if not (wanted := set(ids) - {None}):
        return set()
    return set(
        sql.lock(Manifest.objects.filter(sql.AnyOf("pk", wanted))).values_list("pk", flat=True)
    )


def lock_queued(manifest_ids: Collection[int]) -> dict[int | None, QueueEntry]:
    """Each manifest's one queued entry, where it has one."""
    rows = sql.lock(QueueEntry.objects.queued_for(manifest_ids)) if manifest_ids else ()
    return {entry.manifest_id: entry for entry in rows}


def update_from_manifests(entries: Sequence[QueueEntry], manifests: dict[int, Manifest]) -> None:
    """Give locked, waiting entries their manifests' current input and settings."""
    for entry in entries:
        manifest = manifests[entry.manifest_id or 0]
        if not _may_replay(entry, manifest):
            entry.replay_of = None
        for name in JobSpec.SPEC_FIELDS:
            setattr(entry, name, getattr(manifest, name))
        for name, value in _from_manifest(manifest).items():
            setattr(entry, name, value)
        entry.set_lane(manifest.group_id, first=entry.is_canary)
    _set_queues(entries)
    many_rows.save_locked(entries, [*JobSpec.SPEC_FIELDS, "queue", "key", "lane", "replay_of"])
