from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from pydantic import Field

from operations import clock
from operations.bulk.options import Options
from operations.bulk.selection import Outcome, Selection
from operations.db import many_rows, sql
from runs import queueing
from runs.models import ACTIVE, EntryStatus, QueueEntry, Run
from runs.signals import entries_withdrawn

RUN_STARTED = "Its run has already started."
OTHER_ENTRY = "Its manifest already has an entry queued by something else."


class RunOptions(Options):
    """For the kinds that queue a job again."""

    ask_afresh: bool = Field(
        default=False, description="Make each decision again, instead of replaying the last run's."
    )


@dataclass(frozen=True)
class BeforeTrigger:
    """What a trigger changes in an entry that was already queued."""

    run_at: datetime
    by_operator: bool
    operation_id: UUID | None
    ask_afresh: bool
    replay_of: int | None
    lane: str


@dataclass(frozen=True)
class Triggered:
    """The undo data of a trigger."""

    entry: int
    left: str  # the entry's `change_token`, as the trigger left it
    before: BeforeTrigger | None = None  # none if the trigger queued the entry


class Withdrawn(NamedTuple):
    """The undo data of a withdrawal."""

    at: datetime
    dead_letters_reopened: int


TRIGGER_CHANGES = tuple(field.name for field in fields(BeforeTrigger))


def cancel(selection: Selection) -> Outcome:
    asked = Run.objects.cancel(selection.visible_keys, str(selection.actor))
    outcome = Outcome(changed=dict.fromkeys(asked))
    for pk, state in selection.rows_besides(outcome.changed).values_list("pk", "state"):
        if state in ACTIVE:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = f"It had already ended ({state.lower()})."
    return outcome


def trigger(selection: Selection[RunOptions], *, delay: timedelta = timedelta()) -> Outcome:
    """Queue each manifest, or bring its queued entry forward."""
    outcome, afresh = Outcome(), selection.options.ask_afresh
    manifests = list(sql.lock(selection.rows))
    queued = queueing.lock_queued([manifest.pk for manifest in manifests])
    now = clock.now()
    run_at = now + delay
    new, brought_forward, before = [], [], {}
    for manifest in manifests:
        entry = queued.get(manifest.pk)
        if entry is None:
            new.append(queueing.entry_from(manifest, now, run_at=run_at))
        elif entry.by_operator and entry.run_at <= run_at and not (afresh and entry.replay_of):
            outcome.unchanged.append(manifest.pk)
        else:
            before[entry.pk] = BeforeTrigger(*(getattr(entry, name) for name in TRIGGER_CHANGES))
            entry.run_at = min(entry.run_at, run_at)
            brought_forward.append(entry)
    for entry in new + brought_forward:
        queueing.mark_by_operator(selection, entry, ask_afresh=afresh)
    queueing.enqueue(new)
    many_rows.save_locked(brought_forward, TRIGGER_CHANGES)
    queueing.wake_dispatcher()
    for entry in new + brought_forward:
        undo_data = Triggered(entry.pk, change_token(entry), before.get(entry.pk))
        outcome.changed[entry.manifest_id] = undo_data
    return outcome


def change_token(entry: QueueEntry) -> str:
    """A value that changes when a later trigger, edit or retry takes over a waiting entry."""
    parts = (entry.job_key, entry.retries_used, entry.ask_afresh, entry.operation_id, entry.lane)
    edit = [entry.edited_at.timestamp()] if entry.edited_at else []
    return ":".join(map(str, (*parts, *edit)))


def withdraw(selection: Selection) -> Outcome:
    queueing.lock_manifest_ids(selection.rows.values_list("manifest", flat=True))
    outcome = Outcome(changed=withdraw_entries(selection.visible_keys))
    for pk, status in selection.rows_besides(outcome.changed).values_list("pk", "status"):
        if status == EntryStatus.DISPATCHED:
            outcome.failed[pk] = "It had already been dispatched."
        else:
            outcome.unchanged.append(pk)
    return outcome


def withdraw_entries(entry_ids: Collection[int]) -> dict[int, Withdrawn]:
    """Withdraw those that are queued, and reopen their dead letters. Lock their manifests first."""
    now = clock.now()
    if not (ids := QueueEntry.objects.filter(sql.AnyOf("pk", entry_ids)).withdraw(now)):
        return {}
    answers: list[tuple[Any, Any]] = entries_withdrawn.send(QueueEntry, entry_ids=ids)
    reopened = Counter(entry_id for _, served in answers for entry_id in served or ())
    return {pk: Withdrawn(now, reopened[pk]) for pk in ids}


def lock_entries(ids: Collection[int]) -> dict[int, QueueEntry]:
    """Lock entries, and read them without their inputs."""
    rows = sql.lock(QueueEntry.objects.filter(sql.AnyOf("pk", ids))).defer("input", "secrets")
    return {entry.pk: entry for entry in rows}
