"""Plans, applies and undoes an import of jobs into the queue."""

from collections.abc import Collection, Container, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models import F

from manifests.access import train_scope
from manifests.writes.refusals import refusal_of_new_input
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.imports.intents import (
    AT_ONCE,
    CHANGED_SINCE_PLAN,
    NEXT_RUN,
    Create,
    Nothing,
    Valid,
    from_json,
    to_json,
)
from runs.actions import RUN_STARTED, withdraw_entries
from runs.items import QueueItem, check_items, queue_checked
from runs.models import Job, NewJob, QueueEntry, WaitingEntry
from runs.queueing import lock_entries
from runs.states import is_withdrawn
from trax.core import clock
from trax.core.db import sql
from trax.core.values import fingerprint


class Planner:
    def __init__(self, actor: Actor, earlier: Container[str]) -> None:
        self._actor = actor

    def __call__(self, items: Sequence[QueueItem]) -> list[Result]:
        jobs, now = check_items(items, self._actor), clock.now()
        results = queue_checked(jobs, dry_run=True)
        for job, result in zip(jobs, results, strict=True):
            if isinstance(job, NewJob) and result.effect == Effect.CREATED:
                result.intent = Create(job.ref, _columns(job, now))
            elif isinstance(job, NewJob) and result.succeeded:
                result.intent = Nothing(job.ref, result.id)
        return results


def _columns(job: NewJob, now: datetime) -> dict[str, Any]:
    values, defaults = zip(job._fields[1:], job[1:], strict=True), NewJob._field_defaults
    columns = {name: value for name, value in values if value != defaults.get(name)}
    if job.run_at and job.run_at <= now and not job.delay:
        columns[NEXT_RUN] = AT_ONCE
    return to_json(columns)


def write(intents: Mapping[int, Valid], actor: Actor) -> Outcome:
    outcome, refusal = Outcome(), refusal_of_new_input(actor)
    new = {
        line: refusal(intent.columns["train_name"])
        or NewJob(intent.ref, **from_json(intent.columns))
        for line, intent in intents.items()
        if isinstance(intent, Create)
    }
    results = dict(zip(new, queue_checked(list(new.values())), strict=True))
    tokens = _tokens([each.id for each in results.values() if each.id])
    seen = [intent.id for intent in intents.values() if isinstance(intent, Nothing)]
    standing = Job.objects.filter(sql.AnyOf("pk", seen), train_scope(actor)).exclude(is_withdrawn())
    still_there = set(standing.values_list("pk", flat=True))
    for line, intent in intents.items():
        result = results.get(line)
        if isinstance(intent, Nothing) and intent.id not in still_there:
            outcome.failed[line] = CHANGED_SINCE_PLAN
        elif result and not result.succeeded:
            outcome.failed[line] = result.reason
        elif result and result.effect == Effect.CREATED:
            outcome.changed[line] = (result.id, tokens[result.id])
        else:
            outcome.unchanged.append(line)
    return outcome


def undo(selection: Selection, left: Mapping[Any, str]) -> Outcome:
    """Withdraw each job that is as the import left it and never started, and free its ref."""
    outcome = Outcome()
    waiting = lock_entries(row_ids := selection.visible_ids)
    for pk, token in _tokens(row_ids).items():
        if pk not in waiting:
            outcome.failed[pk] = RUN_STARTED
        elif token != left[pk]:
            outcome.failed[pk] = CHANGED_SINCE
        else:
            outcome.changed[pk] = None
    withdraw_entries(outcome.changed)
    freed = sql.AnyOf("pk", outcome.changed)
    Job.objects.filter(freed).update(external_id=F("idempotency_key"), fingerprint="")
    # The new time keeps the undo of an earlier withdrawal from bringing the job back.
    WaitingEntry.objects.filter(freed).update(withdrawn_at=clock.now())
    return outcome


def _tokens(entry_ids: Collection[int]) -> dict[Any, str]:
    """For each entry, a value that changes when it is edited or its ref is freed."""
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", entry_ids))
    rows = entries.values_list("pk", "fingerprint", "input", "priority", "run_at")
    return {pk: fingerprint(*values, run_at.timestamp()) for pk, *values, run_at in rows}
