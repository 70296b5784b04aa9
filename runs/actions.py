from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef
from pydantic import Field

from manifests.models import JobSpec
from operations.bulk.options import Options
from operations.bulk.selection import Outcome, Selection
from runs import queueing
from runs.models import ACTIVE, EntryStatus, Job, QueueEntry, Run, WaitingEntry
from runs.queueing import OperatorRequest
from runs.signals import entries_withdrawn
from runs.states import UNENDED, JobState, state_of
from trax.core import clock
from trax.core.db import many_rows, sql

RUN_STARTED = "Its run has already started."
OTHER_ENTRY = "Its manifest already has an entry queued by something else."
JOB_WAITS = "Its job sleeps, or waits for a signal or for children. Let it end, or cancel it."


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
    is_canary: bool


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
    asked = Run.objects.cancel(selection.visible_ids, str(selection.actor))
    outcome = Outcome(changed=dict.fromkeys(asked))
    for pk, state in selection.rows_besides(outcome.changed).values_list("pk", "state"):
        if state in ACTIVE:
            outcome.unchanged.append(pk)
        else:
            outcome.failed[pk] = f"It had already ended ({state.lower()})."
    return outcome


def cancel_jobs(selection: Selection) -> Outcome:
    return stop_jobs(selection.visible_ids, str(selection.actor))


def stop_jobs(job_ids: Collection[int], asked_by: str) -> Outcome:
    """Withdraw each job, or ask its run to stop. A changed job has the id of that attempt's entry.

    A run can fail and leave a retry between the two, so this goes on until no job is left unasked.
    """
    outcome, jobs = Outcome(), Job.objects.filter(sql.AnyOf("pk", job_ids))
    queueing.lock_manifest_ids(jobs.exclude(manifest=None).values_list("manifest", flat=True))
    asked = Run.objects.filter(job=OuterRef("pk"), ended_at=None, cancel_requested=True)
    left = set(job_ids)
    while left:
        queued = WaitingEntry.objects.queued().filter(sql.AnyOf("job", left))
        job_of = dict(queued.values_list("pk", "job"))
        outcome.changed |= {job_of[pk]: pk for pk in withdraw_entries(job_of)}
        active = Run.objects.filter(sql.AnyOf("job", left), ended_at=None)
        runs = {run.pk: run for run in active.only("job", "later_entry_id")}
        for pk in Run.objects.cancel(list(runs), asked_by):
            outcome.changed[runs[pk].job_id] = runs[pk].entry_id
        rest, left = Job.objects.filter(sql.AnyOf("pk", left - outcome.changed.keys())), set()
        for pk, state, was_asked in rest.values_list("pk", state_of(), Exists(asked)):
            if state not in UNENDED:
                outcome.failed[pk] = f"It had already ended ({JobState(state).label.lower()})."
            elif was_asked:
                outcome.unchanged.append(pk)
            else:
                left.add(pk)
    return outcome


def trigger(selection: Selection[RunOptions], *, delay: timedelta = timedelta()) -> Outcome:
    """Queue each manifest, or bring its queued entry forward."""
    outcome, run_at = Outcome(), clock.now() + delay
    request = OperatorRequest.of(selection, ask_afresh=selection.options.ask_afresh)
    manifests = list(sql.lock(selection.rows).defer(*JobSpec.INPUT))
    queued = queueing.lock_queued([manifest.pk for manifest in manifests])
    brought_forward = []
    for pk, entry in queued.items():
        if entry.wait_id and entry.run_at > clock.now():
            outcome.failed[pk] = JOB_WAITS
            continue
        would_replay = request.ask_afresh and entry.replay_of
        if entry.by_operator and entry.run_at <= run_at and not would_replay:
            outcome.unchanged.append(pk)
            continue
        before = BeforeTrigger(*(getattr(entry, name) for name in TRIGGER_CHANGES))
        _bring_forward(entry, run_at, request)
        brought_forward.append(entry)
        outcome.changed[pk] = Triggered(entry.pk, change_token(entry), before)
    many_rows.save_locked(brought_forward, TRIGGER_CHANGES)
    queueing.wake_dispatcher()
    without_entry = [manifest for manifest in manifests if manifest.pk not in queued]
    new = queueing.queue_manifests(without_entry, request, run_at if delay else None)
    outcome.changed |= as_triggered(new)
    return outcome


def _bring_forward(entry: WaitingEntry, run_at: datetime, request: OperatorRequest) -> None:
    # A retry that is brought forward outside any operation keeps its original one.
    if request.operation_id or entry.by_operator:
        entry.operation_id = request.operation_id
    entry.run_at, entry.by_operator = min(entry.run_at, run_at), True
    entry.is_canary |= request.is_canary
    if request.ask_afresh:
        entry.ask_afresh, entry.replay_of = True, None


def as_triggered(entry_ids: Mapping[Any, int]) -> dict[Any, Triggered]:
    """The undo data for each row, given the entry that has just been queued for it."""
    entries = queueing.lock_entries(entry_ids.values())
    return {row_id: Triggered(pk, change_token(entries[pk])) for row_id, pk in entry_ids.items()}


def change_token(entry: WaitingEntry) -> str:
    """A value that changes when a later trigger, edit or retry takes over a waiting entry."""
    place = (entry.train_name, entry.queue, entry.group_id, entry.priority, entry.is_canary)
    attempt = (entry.job_id, entry.retries_used, entry.ask_afresh, entry.operation_id)
    return ":".join(map(str, (*attempt, *place, entry.edited_at and entry.edited_at.timestamp())))


def withdraw(selection: Selection) -> Outcome:
    queueing.lock_manifest_ids(selection.rows.values_list("manifest", flat=True))
    outcome = Outcome(changed=withdraw_entries(selection.visible_ids))
    for pk, status in selection.rows_besides(outcome.changed).values_list("pk", "status"):
        if status == EntryStatus.DISPATCHED:
            outcome.failed[pk] = "It had already been dispatched."
        else:
            outcome.unchanged.append(pk)
    return outcome


def withdraw_entries(entry_ids: Collection[int]) -> dict[int, Withdrawn]:
    """Withdraw those that are queued, and reopen their dead letters. Lock their manifests first."""
    now = clock.now()
    if not (ids := WaitingEntry.objects.filter(sql.AnyOf("pk", entry_ids)).withdraw(now)):
        return {}
    answers: list[tuple[Any, Any]] = entries_withdrawn.send(QueueEntry, entry_ids=ids)
    reopened = Counter(entry_id for _, served in answers for entry_id in served or ())
    return {pk: Withdrawn(now, reopened[pk]) for pk in ids}
