"""Decides, from how the first jobs went, whether an operation goes on."""

from datetime import timedelta

from operations import clock
from operations.bulk.kinds import JobCounts, JobTracker
from operations.bulk.lifecycle import move
from operations.models import BulkOperation, CanaryState, Status
from operations.text import counted

MAX_WAIT = timedelta(minutes=30)
_POLL_INTERVAL = timedelta(seconds=0.5)


def evaluate(operation: BulkOperation, tracker: JobTracker) -> None:
    counts = tracker.first_attempts(operation)
    now = clock.now()
    if (counts.waiting or counts.running) and now < operation.advanced_at + MAX_WAIT:
        operation.due_at = now + _POLL_INTERVAL
        operation.halt_reason = tracker.blocker(operation) if counts.waiting else ""
        operation.save(update_fields=["due_at", "halt_reason"])
    elif problem := _reason_to_brake(counts):
        operation.canary_state = CanaryState.BRAKED
        move(operation, Status.PAUSED, f"The canary braked: {problem}. Resume to go on anyway.")
    else:
        operation.canary_state, operation.halt_reason = CanaryState.PASSED, ""
        operation.advanced_at = operation.resumed_at = now
        operation.resumed_from = operation.cursor
        operation.save(force_update=True)


def _reason_to_brake(counts: JobCounts) -> str:
    jobs = counted(counts.total, "job")
    if not counts.total:
        return "its ids queued no job, so it proved nothing"
    if unfinished := counts.waiting + counts.running:
        return f"{unfinished:,} of {jobs} had not ended after {MAX_WAIT.seconds // 60} minutes"
    missed = counts.total - counts.completed
    return f"{missed:,} of {jobs} did not complete" if missed * 10 > counts.total else ""
