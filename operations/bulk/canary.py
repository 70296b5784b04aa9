"""Decides, from how the first jobs went, whether an operation goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any

from operations.bulk.kinds import JobCounts, JobTracker, Kind, kinds
from operations.bulk.lifecycle import halt
from operations.models import BulkOperation, CanaryState, Source, Status
from trax.core import clock
from trax.core.db.sql import AnyOf
from trax.core.text import counted

MAX_WAIT = timedelta(minutes=30)
_POLL_INTERVAL = timedelta(seconds=0.5)


class Verdict(StrEnum):
    TRYING = "TRYING"
    PASSED = "PASSED"
    BRAKED = "BRAKED"
    OVERRIDDEN = "OVERRIDDEN"
    FAILED = "FAILED"  # after its operation ended, so there was nothing left to hold back
    UNDECIDED = "UNDECIDED"


@dataclass(frozen=True)
class Result:
    """What a canary has shown so far."""

    verdict: Verdict
    detail: str
    overridden_by: str = ""

    @property
    def label(self) -> str:
        if self.verdict == Verdict.OVERRIDDEN:
            return f"Braked, overridden by {self.overridden_by}"
        return self.verdict.capitalize()

    def __str__(self) -> str:
        return f"{self.label}: {self.detail}." if self.detail else f"{self.label}."


def start_again(operation: BulkOperation, size: int) -> None:
    """Begin another canary after a brake. It is judged without the jobs that have had their try."""
    operation.canary, operation.canary_state = size, CanaryState.TRYING
    operation.canary_queued, operation.canary_detail = 0, ""
    operation.canary_restarted_at = clock.now()


def count_jobs(operation: BulkOperation, tracker: JobTracker) -> None:
    """Note how many jobs the canary has queued. An id may queue none, or share another's."""
    found = tracker.first_attempts(operation).total
    operation.canary_queued = max(operation.canary_queued, found)


def ids_to_apply(operation: BulkOperation, kind: Kind, row_ids: Sequence[Any]) -> int:
    """How many of the next ids can be applied without queueing more jobs than the canary lacks."""
    lacking = (operation.canary or 0) - operation.canary_queued
    # A host project's `changeable` is only an estimate, and must not let more through.
    if kind.changeable is None or kind.source == Source.CUSTOM:
        return min(lacking, len(row_ids))
    # Count only changeable rows, or a long stretch that needs no change would go a few at a time.
    rows = kind.listing.model._base_manager.filter(AnyOf("pk", row_ids), kind.changeable)
    changeable = set(rows.values_list("pk", flat=True))
    ends = [end for end, row_id in enumerate(row_ids, 1) if row_id in changeable]
    return ends[lacking - 1] if len(ends) >= lacking else len(row_ids)


def evaluate(operation: BulkOperation, tracker: JobTracker) -> None:
    counts = tracker.first_attempts(operation)
    now = clock.now()
    unfinished = counts.waiting + counts.running
    if unfinished and now < operation.advanced_at + MAX_WAIT:
        operation.due_at = now + _POLL_INTERVAL
        operation.halt_reason = tracker.blocker(operation) if counts.waiting else ""
        operation.save(update_fields=["due_at", "halt_reason", "canary_queued"])
        return
    # A job that is no longer the operation's, as when another has taken it over, proved nothing.
    passed, detail = _judge(counts, max(counts.total, operation.canary_queued))
    if passed:
        again = ", after an earlier canary braked" if operation.canary_restarted_at else ""
        operation.canary_state, operation.canary_detail = CanaryState.PASSED, detail + again
        operation.halt_reason = ""
        operation.advanced_at = operation.resumed_at = now
        operation.resumed_from = operation.cursor
        operation.save(force_update=True)
    else:
        if unfinished:
            detail += f" after {MAX_WAIT.seconds // 60} minutes"
        operation.canary_state, operation.canary_detail = CanaryState.BRAKED, detail
        halt(operation, Status.PAUSED, f"The canary braked: {detail}.")


def _judge(counts: JobCounts, queued: int) -> tuple[bool, str]:
    jobs = counted(queued, "job")
    if unfinished := counts.waiting + counts.running:
        return False, f"{unfinished:,} of {jobs} had not ended"
    if _too_many(missed := queued - counts.completed - counts.suspended, queued):
        stopped = f" ({counts.cancelled:,} withdrawn or cancelled)" if counts.cancelled else ""
        return False, f"{missed:,} of {jobs} did not complete{stopped}"
    # A job may wait for days, so it is judged by its attempts so far, none of which failed.
    detail = f"{counts.completed:,} of {jobs} completed"
    if counts.suspended:
        detail += f", and {counts.suspended:,} reached a wait"
        detail += " (later steps and children were not judged)"
    return True, detail


def _too_many(missed: int, queued: int) -> bool:
    return missed * 10 > queued


def result(operation: BulkOperation) -> Result | None:
    """Return the canary's result, or None if the operation has no canary or has not started."""
    if not operation.canary_state:
        return None
    if name := operation.canary_overridden_by:
        return Result(Verdict.OVERRIDDEN, operation.canary_detail, name)
    if not operation.is_trying_canary:
        return Result(Verdict(operation.canary_state), operation.canary_detail)
    if operation.has_ended:
        return _result_after_the_end(operation)
    return Result(Verdict.TRYING, f"{counted(operation.canary_queued, 'job')} queued")


def _result_after_the_end(operation: BulkOperation) -> Result:
    """The operation ran out of rows or was stopped, so no runner will judge its canary."""
    kind = kinds.get(operation.kind)
    if kind is None or kind.tracker is None:
        return Result(Verdict.UNDECIDED, "the operation ended first")
    counts = kind.tracker.first_attempts(operation)
    if counts.total < operation.canary_queued or (operation.changed and not counts.total):
        return Result(Verdict.UNDECIDED, "its jobs can no longer all be found")
    if not counts.total:
        return Result(Verdict.UNDECIDED, "it queued no job")
    jobs = counted(counts.total, "job")
    if unfinished := counts.waiting + counts.running:
        blocker = kind.tracker.blocker(operation) if counts.waiting else ""
        detail = f"{unfinished:,} of {jobs} still to end. {blocker}"
        return Result(Verdict.UNDECIDED, detail.rstrip(". "))
    passed, detail = _judge(counts, counts.total)
    # A job that was withdrawn or cancelled shows nothing about whether the others would work.
    if not (passed or _too_many(counts.failed, counts.total)):
        return Result(Verdict.UNDECIDED, detail)
    if passed and operation.cursor < operation.total and counts.total < (operation.canary or 0):
        return Result(Verdict.UNDECIDED, f"{detail}, but it was to try {operation.canary:,}")
    return Result(Verdict.PASSED if passed else Verdict.FAILED, detail)
