"""The legal moves between an operation's states."""

import logging

from django.db import transaction
from django.dispatch import Signal

from operations import audit
from operations.models import BulkOperation, Status
from trax.core import clock, signals
from trax.core.threads import Wakeup

logger = logging.getLogger("trax.operations")
runner_wakeup = Wakeup()

# Sent with `operation` and `reason`, after the commit, when a canary brakes or an operation fails.
operation_halted = Signal()

MOVES = {
    (Status.PLANNED, Status.RUNNING): "confirmed",
    (Status.RUNNING, Status.FINISHED): "every id has an outcome",
    (Status.RUNNING, Status.PAUSED): "paused by an operator or its canary",
    (Status.RUNNING, Status.FAILED): "a batch could not be applied",
    (Status.RUNNING, Status.CANCELED): "stopped",
    (Status.PAUSED, Status.RUNNING): "resumed",
    (Status.PAUSED, Status.CANCELED): "stopped",
    (Status.FAILED, Status.RUNNING): "resumed from its cursor",
    (Status.FAILED, Status.CANCELED): "given up",
}


def can_move(operation: BulkOperation, status: Status) -> bool:
    return (operation.status, status) in MOVES


def move(operation: BulkOperation, status: Status, halt_reason: str = "") -> None:
    """Save a locked operation in its new state."""
    reason = MOVES[Status(operation.status), status]
    now = clock.now()
    operation.status, operation.halt_reason = status, halt_reason
    operation.finished_at = now if operation.has_ended else None
    if status == Status.RUNNING:
        operation.resumed_at, operation.resumed_from = now, operation.cursor
        operation.stalls = 0
        transaction.on_commit(runner_wakeup.wake)
    operation.save(force_update=True)
    if operation.has_ended:
        audit.record_end(operation)
    line = (operation.pk, operation.kind, status, reason, operation.done, operation.failed)
    transaction.on_commit(
        lambda: logger.info("operation=%s %s is %s (%s): done=%d failed=%d", *line)
    )


def halt(operation: BulkOperation, status: Status, reason: str) -> None:
    """Stop a locked operation that nobody asked to stop, and so needs someone's attention."""
    move(operation, status, reason)
    transaction.on_commit(
        lambda: signals.send(operation_halted, BulkOperation, operation=operation, reason=reason)
    )
