"""Runs operations a batch at a time.

A batch commits with its failures, its counts and the cursor. A killed process therefore loses only
what it had not committed, and any runner carries on: there is no recovery code.
"""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import F, QuerySet

from operations.batches import quota
from operations.bulk import canary, pace, plans, progress
from operations.bulk.apply import apply
from operations.bulk.kinds import Kind, kinds
from operations.bulk.lifecycle import halt, move
from operations.bulk.selection import Outcome, Selection
from operations.bulk.summary import Summary, Tally
from operations.models import Batch, BulkFailure, BulkOperation, Status
from trax.core import clock
from trax.core.db import sql, sqlite_throttle
from trax.core.db.savepoints import is_transient
from trax.core.db.statements import as_json
from trax.core.errors import Refused
from trax.core.logs import log_context, log_server_error
from trax.core.text import printable, storable
from trax.core.threads import Backoff

logger = logging.getLogger("trax.operations")

IDLE_SECONDS = 1.0
MAX_REASON = 500
MAX_STALLS = 8
BATCH_SECONDS = 1.0  # for the host project's code, after which the batch commits what it has
# While one of Trax's own operations runs, which may be an incident's repair, a host project's takes
# shorter turns, and goes first only once it has waited this much longer.
_SHARED_BATCH_SECONDS, _GIVES_WAY_FOR = 0.05, timedelta(seconds=3)
_SHRINK_BY = 8  # after each stall, since a smaller batch may get through
_TAKEN_SECONDS = 0.05
_WATCH_SECONDS = 0.2
_RETRY_DELAY = timedelta(seconds=1)


def can_run(operation: BulkOperation) -> bool:
    """Whether this process has the code for it."""
    kind = kinds.get(operation.kind)
    return kind is not None and kind.has_code_for(operation)


def why_stranded(operation: BulkOperation) -> str:
    """Name the missing code, if this process cannot run it and no other does. Otherwise ""."""
    if can_run(operation) or not progress.is_unattended(operation):
        return ""
    code = ", ".join(operation.needs) or "its action"
    return printable(f"It needs the code of {code}, which is not all loaded here.")


def runnable() -> QuerySet[BulkOperation]:
    """The running operations that this process has the code for."""
    return BulkOperation.objects.running().filter(pk__in=[each.pk for each in _runnable_now()])


def _runnable_now() -> Iterator[BulkOperation]:
    found = BulkOperation.objects.running().only("kind", "needs", "due_at").order_by("due_at")
    return filter(can_run, found)


def advance(operation_id: UUID | None = None) -> float:
    """Apply one batch, of this operation or the next in line. Return the seconds to wait."""
    # Look with a read, since on SQLite every transaction takes the write lock.
    running = [each for each in _runnable_now() if operation_id in {None, each.pk}]
    for operation in sorted(running, key=_place_in_line):
        if (wait := (operation.due_at - clock.now()).total_seconds()) > 0:
            return min(wait, IDLE_SECONDS)
        with log_context(operation=operation.pk), sqlite_throttle.throttled():
            if _attempt(operation.pk):
                return 0
    return _TAKEN_SECONDS if running else IDLE_SECONDS


def _place_in_line(operation: BulkOperation) -> tuple[bool, datetime]:
    is_due = operation.due_at <= clock.now()
    gives_way = _GIVES_WAY_FOR if is_due and operation.is_custom else timedelta()
    return not is_due, operation.due_at + gives_way


def drive(operation: BulkOperation) -> Iterator[BulkOperation]:
    """Run an operation on this thread, beside any other runner, yielding it between batches."""
    backoff = Backoff("bulk runner")

    def step() -> float:
        wait = advance(operation.pk)
        operation.refresh_from_db()
        return min(wait, _WATCH_SECONDS)

    while operation.status == Status.RUNNING:
        yield operation
        wait = backoff.call(step)
        if operation.status == Status.RUNNING:
            time.sleep(wait)


def _attempt(pk: UUID) -> bool:
    try:
        try:
            return _step(pk, check_deferred=False)
        except IntegrityError:  # a deferred constraint escapes its savepoint and fails the commit
            return _step(pk, check_deferred=True)
    except PermissionDenied as error:
        is_taken_over = BulkOperation.objects.filter(pk=pk, successor__isnull=False).exists()
        who = "took it over" if is_taken_over else "started it"
        _fail(pk, f"The user who {who} no longer has permission. {error}")
    except Refused as refused:
        _fail(pk, str(refused))
    except Exception as error:
        if is_transient(error):
            _note_stall(pk, error)
            raise
        _fail(pk, log_server_error(logger, error))
    return True


def _note_stall(pk: UUID, error: Exception) -> None:
    # Put the operation off, so that its wait for a lock does not hold up other operations.
    own = BulkOperation.objects.running().filter(pk=pk)
    own.update(due_at=clock.now() + _RETRY_DELAY, stalls=F("stalls") + 1)
    if own.filter(stalls__gte=MAX_STALLS).exists():
        last_error = storable(str(error).partition("\n")[0], MAX_REASON).rstrip(".")
        _fail(
            pk,
            f"It made no progress in {MAX_STALLS} tries. Its next row may be locked, or take too"
            f" long. The database said: {last_error}.",
        )


def _fail(pk: UUID, reason: str) -> None:
    with sql.background_transaction():
        if operation := sql.lock(BulkOperation.objects.running().filter(pk=pk)).first():
            halt(operation, Status.FAILED, reason)


def _step(pk: UUID, *, check_deferred: bool) -> bool:
    """Take the operation's next step. Return False if it is not due or another runner has it."""
    with sql.background_transaction():
        operation = sql.lock(BulkOperation.objects.filter(pk=pk), skip_locked=True).first()
        if not operation or operation.status != Status.RUNNING or operation.due_at > clock.now():
            return False
        kind = kinds[operation.kind]
        if kind.tracker and operation.is_trying_canary and not operation.canary_queued:
            # The operation may have jobs already, from 0.1.0 or from an earlier canary.
            canary.count_jobs(operation, kind.tracker)
        if kind.tracker and operation.awaits_canary:
            canary.evaluate(operation, kind.tracker)
            return True
        try:
            apply_next(operation, kind, check_deferred=check_deferred)
        except quota.OverQuota as over:
            BulkOperation.objects.running().filter(pk=pk).update(due_at=over.until)
    return True


def apply_next(operation: BulkOperation, kind: Kind, *, check_deferred: bool) -> None:
    """Apply the next batch of a running operation, in a transaction that has locked it."""
    began = clock.now()
    actor = operation.current_actor()
    plans.check_request(kind, actor, None)
    batch = plans.batch_at_cursor(operation, kind, actor)
    row_ids, payloads = batch.read()
    offset = operation.cursor - batch.start
    size = min(len(row_ids) - offset, _max_batch_size(operation, len(row_ids)))
    if kind.is_import:
        size = quota.charge(actor, size, or_fewer=True)
    if operation.is_trying_canary:
        size = canary.ids_to_apply(operation, kind, row_ids[offset : offset + size])
    window = slice(offset, offset + size)
    selection = plans.select(operation, actor, row_ids[window], payloads[window])
    actor.require(*selection.options.permissions)

    outcome = Outcome()
    for part in (
        _parts_within_time_budget(selection.row_ids) if operation.is_custom else [selection.row_ids]
    ):
        outcome.add(apply(kind, replace(selection, row_ids=part), check_deferred=check_deferred))
    size = outcome.done + len(outcome.failed)

    plans.add_moved_trains(operation, kind, selection)
    _record_failures(operation, selection, outcome)
    if kind.undo or kind.responses:
        _record_changes(batch, selection, outcome)
    _record_values(operation, outcome)
    operation.done += outcome.done
    operation.changed += len(outcome.changed)
    operation.failed += len(outcome.failed)
    if kind.tracker and operation.is_trying_canary:
        canary.count_jobs(operation, kind.tracker)
    operation.advanced_at, operation.stalls = clock.now(), 0
    if operation.per_second:
        operation.due_at = pace.next_due(operation.due_at, began, size, operation.per_second)
    else:
        operation.due_at = operation.advanced_at  # to the back of the line
    if operation.cursor == operation.total:
        move(operation, Status.FINISHED)
    else:
        counts = ("done", "changed", "failed", "canary_queued", "stalls")
        operation.save(update_fields=[*counts, "advanced_at", "due_at", "trains", "effects"])
        sql.commit_without_waiting()


def _parts_within_time_budget(row_ids: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """The first of the ids, in parts that grow, for as long as the next part should fit."""
    is_shared = BulkOperation.objects.running().built_in().exists()
    budget = _SHARED_BATCH_SECONDS if is_shared else BATCH_SECONDS
    began, done, size = time.monotonic(), 0, 1
    while size and (part := row_ids[done : done + size]):
        yield part
        done += len(part)
        spent = max(time.monotonic() - began, 1e-6)
        size = max(0, min(4 * size, int((budget - spent) * done / spent)))


def _max_batch_size(operation: BulkOperation, batch_size: int) -> int:
    allowance: int = max(1, batch_size // _SHRINK_BY**operation.stalls)
    if operation.per_second:
        allowance = min(allowance, pace.step_size(operation.per_second))
    return allowance


def _record_failures(operation: BulkOperation, selection: Selection, outcome: Outcome) -> None:
    BulkFailure.objects.bulk_create(
        BulkFailure(
            operation_id=operation.pk,
            number=BulkFailure.number_of(row_id, position),
            key=str(row_id),
            reason=storable(outcome.failed[row_id], MAX_REASON),
        )
        for position, row_id in enumerate(selection.row_ids, operation.cursor)
        if row_id in outcome.failed
    )


def _record_changes(batch: Batch, selection: Selection, outcome: Outcome) -> None:
    if changes := [
        (row_id, outcome.changed[row_id])
        for row_id in selection.row_ids
        if row_id in outcome.changed
    ]:
        batch.changes = as_json(json.loads(batch.changes) + changes)
        batch.save(update_fields=["changes"])


def _record_values(operation: BulkOperation, outcome: Outcome) -> None:
    """Add the old and new values of the changed rows to `effects`. The caller saves it."""
    if changed := {
        row_id: each for row_id, each in outcome.values.items() if row_id in outcome.changed
    }:
        tally = Tally(Summary.model_validate(operation.effects or {}))
        for row_id, values in changed.items():
            tally.count(values)
            tally.offer_for_sample(row_id, values)
        operation.effects = tally.summary().model_dump(mode="json")
