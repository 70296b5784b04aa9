"""Plans, applies and undoes an import of jobs into the queue."""

from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from manifests.writes.refusals import refusal_of_new_input
from operations import clock
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.db import sql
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
from operations.values import fingerprint
from runs.actions import RUN_STARTED, withdraw_entries
from runs.filters import QUEUE
from runs.items import QueueItem, check_items, queue_checked
from runs.models import EntryStatus, NewJob, QueueEntry
from runs.models.entry import QueueEntryQuerySet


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
    return to_json(columns, "run_at")


def write(intents: Mapping[int, Valid], actor: Actor) -> Outcome:
    outcome, refusal = Outcome(), refusal_of_new_input(actor)
    new = {
        line: refusal(intent.columns["train_name"])
        or NewJob(intent.ref, **from_json(intent.columns, "run_at"))
        for line, intent in intents.items()
        if isinstance(intent, Create)
    }
    results = dict(zip(new, queue_checked(list(new.values())), strict=True))
    tokens = _tokens(_entries([each.id for each in results.values()]))
    seen = [intent.id for intent in intents.values() if isinstance(intent, Nothing)]
    standing = _entries(seen).with_is_withdrawn().filter(is_withdrawn=False)
    still_there = set((standing & QUEUE.visible(actor)).values_list("pk", flat=True))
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
    statuses = dict(sql.lock(selection.rows).values_list("pk", "status"))
    for pk, token in _tokens(_entries(list(statuses))).items():
        if statuses[pk] == EntryStatus.DISPATCHED:
            outcome.failed[pk] = RUN_STARTED
        elif token != left[pk]:
            outcome.failed[pk] = CHANGED_SINCE
        else:
            outcome.changed[pk] = None
    withdraw_entries(outcome.changed)
    _entries(list(outcome.changed)).free_refs(clock.now())
    return outcome


def _entries(ids: Sequence[int | None]) -> QueueEntryQuerySet:
    wanted = [pk for pk in ids if pk]
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", wanted))
    return entries if wanted else entries.none()


def _tokens(entries: QuerySet[QueueEntry]) -> dict[Any, str]:
    """For each entry, a value that changes when it is edited or its ref is freed."""
    rows = entries.values_list("pk", "fingerprint", "input", "priority", "run_at")
    return {pk: fingerprint(*values, run_at.timestamp()) for pk, *values, run_at in rows}
