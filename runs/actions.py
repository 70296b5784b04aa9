from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone
from pydantic import Field

from operations.bulk.options import Options
from operations.bulk.selection import Outcome, Selection
from operations.db import sql
from runs import queueing
from runs.models import ACTIVE, EntryStatus, QueueEntry, Run, RunState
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
    outcome = Outcome()
    pending, in_progress = [], []
    for pk, state, flagged in sql.lock(selection.rows).values_list(
        "pk", "state", "cancel_requested"
    ):
        if state not in ACTIVE:
            outcome.failed[pk] = f"It had already ended ({state.lower()})."
        elif state == RunState.PENDING:
            pending.append(pk)
        elif flagged:
            outcome.unchanged.append(pk)
        else:
            in_progress.append(pk)
    now = timezone.now()
    sql.update_alike(Run, pending, cancel_requested=True, state=RunState.CANCELLED, ended_at=now)
    sql.update_alike(Run, in_progress, cancel_requested=True)
    outcome.changed = dict.fromkeys(pending + in_progress)
    return outcome


def trigger(selection: Selection[RunOptions], *, delay: timedelta = timedelta()) -> Outcome:
    """Queue each manifest, or bring its queued entry forward."""
    outcome, afresh = Outcome(), selection.options.ask_afresh
    manifests = list(sql.lock(selection.rows))
    queued = queueing.lock_queued([manifest.pk for manifest in manifests])
    now = timezone.now()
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
    sql.update(brought_forward, TRIGGER_CHANGES)
    queueing.wake_dispatcher()
    for entry in new + brought_forward:
        undo_data = Triggered(entry.pk, change_token(entry), before.get(entry.pk))
        outcome.changed[entry.manifest_id] = undo_data
    return outcome


def change_token(entry: QueueEntry) -> str:
    """Differs once a later trigger, edit or retry has made use of a waiting entry."""
    parts = (entry.job_key, entry.retries_used, entry.ask_afresh, entry.operation_id, entry.lane)
    return ":".join(map(str, parts))


def withdraw(selection: Selection) -> Outcome:
    outcome = Outcome()
    queueing.lock_manifest_ids(selection.rows.values_list("manifest", flat=True))
    queued = []
    for pk, status in sql.lock(selection.rows).values_list("pk", "status"):
        if status == EntryStatus.QUEUED:
            queued.append(pk)
        elif status == EntryStatus.CANCELLED:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = "It had already been dispatched."
    now = timezone.now()
    served = withdraw_locked(queued, now)
    outcome.changed = {pk: Withdrawn(now, served[pk]) for pk in queued}
    return outcome


def withdraw_locked(entry_ids: Sequence[int], now: datetime) -> Counter[int]:
    """Take entries out of the queue. Returns, for each, how many dead letters were reopened."""
    if not entry_ids:
        return Counter()
    sql.update_alike(QueueEntry, entry_ids, status=EntryStatus.CANCELLED, left_queue_at=now)
    answers: list[tuple[Any, Any]] = entries_withdrawn.send(QueueEntry, entry_ids=entry_ids)
    return Counter(entry_id for _, served in answers for entry_id in served or ())


def lock_entries(ids: Collection[int]) -> dict[int, QueueEntry]:
    rows = sql.lock(QueueEntry.objects.filter(sql.AnyOf("pk", ids))).defer("input", "secrets")
    return {entry.pk: entry for entry in rows}
