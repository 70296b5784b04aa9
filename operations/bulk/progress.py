"""How far operations have got, in figures and in words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Count

from operations import clock
from operations.bulk.kinds import JobCounts, JobTracker, kinds
from operations.models import BulkFailure, BulkOperation, Status

PREVIEW = ("created", "changed", "unchanged", "invalid")
_UNATTENDED_AFTER = timedelta(seconds=10)


@dataclass(frozen=True)
class Reason:
    reason: str
    count: int


def title(operation: BulkOperation) -> str:
    """Return a title such as “Requeue 20 dead letters”."""
    kind = kinds.get(operation.kind)
    return f"{kind.verb} {kind.counted(operation.total)}" if kind else str(operation)


def message(operation: BulkOperation) -> str:
    """Describe the operation's progress, or how it ended."""
    counts = f"{operation.done:,} of {operation.total:,} done, {operation.failed:,} failed"
    if operation.status == Status.PLANNED:
        return _plan_summary(operation)
    if operation.status == Status.RUNNING:
        state = "Waiting for the canary's jobs to end" if operation.awaits_canary else "Running"
        if is_unattended(operation):
            state = "Waiting for a node to run it, such as `trax work`"
        return f"{state}: {counts}. {operation.halt_reason}".rstrip()
    if operation.status != Status.FINISHED:
        untouched = operation.total - operation.cursor
        return f"{operation.halt_reason} {counts}, {untouched:,} untouched."
    if not operation.total:
        return "Nothing matched, so nothing changed."
    already = f"{operation.done - operation.changed:,} needed no change"
    if not operation.changed:
        return f"Nothing changed: {already}, {operation.failed:,} failed."
    return f"Finished: {counts}{f' ({already})' if operation.done > operation.changed else ''}."


def is_unattended(operation: BulkOperation) -> bool:
    """Whether it is running, but no process has taken its turn for a while."""
    is_overdue = operation.due_at < clock.now() - _UNATTENDED_AFTER
    return operation.status == Status.RUNNING and is_overdue


def _plan_summary(plan: BulkOperation) -> str:
    if plan.has_expired:
        return "The plan has expired. Nothing was changed."
    if plan.preview:
        return f"If it runs: {', '.join(f'{plan.preview[name]:,} {name}' for name in PREVIEW)}."
    changing = f"{plan.actionable:,}" if plan.actionable else "None"
    caveat = kinds[plan.kind].caveat if plan.kind in kinds else ""
    return f"{changing} of {plan.total:,} would change. {caveat}".rstrip()


def rate(operation: BulkOperation) -> float | None:
    """Return the ids applied per second since the operation last started or resumed."""
    until = clock.now() if operation.status == Status.RUNNING else operation.advanced_at
    seconds = (until - operation.resumed_at).total_seconds()
    applied = operation.cursor - operation.resumed_from
    if applied <= 0 or seconds <= 0:
        return None
    return min(applied / seconds, operation.per_second or float("inf"))


def seconds_left(operation: BulkOperation) -> float | None:
    speed = rate(operation)
    if operation.status != Status.RUNNING or operation.awaits_canary or not speed:
        return None
    return (operation.total - operation.cursor) / speed


def reasons(operations: Sequence[BulkOperation]) -> defaultdict[UUID, list[Reason]]:
    """Each operation's failures by reason, the commonest first."""
    grouped = (
        BulkFailure.objects.filter(operation__in=operations)
        .values_list("operation", "reason")
        .annotate(count=Count("*"))
        .order_by("-count", "reason")
    )
    found = defaultdict(list)
    for operation_id, reason, count in grouped:
        found[operation_id].append(Reason(reason, count))
    return found


def job_counts(operations: Sequence[BulkOperation]) -> dict[UUID, JobCounts]:
    """Count each operation's jobs by state. Kinds that queue no jobs are left out."""
    return {
        pk: found
        for tracker, own in _by_tracker(operations).items()
        for pk, found in tracker.latest(own).items()
    }


def with_failed_jobs(operations: Sequence[BulkOperation]) -> set[UUID]:
    """The ids of those that queued a job that has failed, with no retry to come."""
    tracked = _by_tracker(operations).items()
    return {pk for tracker, own in tracked for pk in tracker.with_failures(own)}


def job_labels(operation: BulkOperation) -> dict[str, str]:
    """What to call each state of `JobCounts.by_state`."""
    labels = {state: state for state in JobCounts().by_state()}
    if (kind := kinds.get(operation.kind)) and kind.repeats_failed_jobs:
        labels["failed"] = "failed again"
    return labels


def _by_tracker(operations: Sequence[BulkOperation]) -> dict[JobTracker, list[BulkOperation]]:
    tracked = defaultdict(list)
    for operation in operations:
        if (kind := kinds.get(operation.kind)) and kind.tracker:
            tracked[kind.tracker].append(operation)
    return tracked
