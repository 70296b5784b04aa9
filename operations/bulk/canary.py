"""Decides, from how the first jobs went, whether an operation goes on."""

from datetime import timedelta

from django.utils import timezone

from operations.bulk.kinds import Fates, Tracker
from operations.bulk.lifecycle import move
from operations.models import BulkOperation, CanaryState, Status
from operations.text import counted

PATIENCE = timedelta(minutes=30)
_LOOK_AGAIN = timedelta(seconds=0.5)


def judge(operation: BulkOperation, tracker: Tracker) -> None:
    fates = tracker.first_attempts(operation)
    now = timezone.now()
    if (fates.waiting or fates.running) and now < operation.advanced_at + PATIENCE:
        operation.due_at = now + _LOOK_AGAIN
        operation.halt_reason = tracker.obstacle(operation) if fates.waiting else ""
        operation.save(update_fields=["due_at", "halt_reason"])
    elif objection := _objection(fates):
        operation.canary_state = CanaryState.BRAKED
        move(operation, Status.PAUSED, f"The canary braked: {objection}. Resume to go on anyway.")
    else:
        operation.canary_state, operation.halt_reason = CanaryState.PASSED, ""
        operation.advanced_at = operation.resumed_at = now
        operation.resumed_from = operation.cursor
        operation.save(force_update=True)


def _objection(fates: Fates) -> str:
    jobs = counted(fates.total, "job")
    if not fates.total:
        return "its ids queued no job, so it proved nothing"
    if unfinished := fates.waiting + fates.running:
        return f"{unfinished:,} of {jobs} had not ended after {PATIENCE.seconds // 60} minutes"
    missed = fates.total - fates.completed
    return f"{missed:,} of {jobs} did not complete" if missed * 10 > fates.total else ""
