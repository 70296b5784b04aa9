"""How far operations have got, in figures and in words."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import TypeVar
from uuid import UUID

from django.db.models import Count

from operations.bulk.kinds import JOB_LABELS, JobCounts, Kind, kinds
from operations.bulk.rehearsal import Reason, Rehearsal
from operations.models import BulkFailure, BulkOperation, Status
from trax.core import clock
from trax.core.text import in_utc

T = TypeVar("T")

PREVIEW = ("created", "changed", "unchanged", "invalid")
_UNATTENDED_AFTER = _STALE_AFTER = timedelta(seconds=10)


def title(operation: BulkOperation) -> str:
    """Return a title such as “Requeue 20 dead letters”."""
    kind = kinds.get(operation.kind)
    return f"{kind.verb} {kind.counted(operation.total)}" if kind else str(operation)


def message(operation: BulkOperation, failed_as: str = "failed") -> str:
    """Describe the operation's progress, or how it ended."""
    done = f"{operation.done:,} of {operation.total:,} {done_as(operation)}"
    counts = f"{done}, {operation.failed:,} {failed_as}"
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
        return f"Nothing changed: {already}, {operation.failed:,} {failed_as}."
    return f"Finished: {counts}{f' ({already})' if operation.done > operation.changed else ''}."


def done_as(operation: BulkOperation) -> str:
    return kinds[operation.kind].done_as if operation.kind in kinds else "done"


def is_unattended(operation: BulkOperation) -> bool:
    """Whether it is running, but no process has taken its turn for a while."""
    is_overdue = operation.due_at < clock.now() - _UNATTENDED_AFTER
    return operation.status == Status.RUNNING and is_overdue


def _plan_summary(plan: BulkOperation) -> str:
    if plan.has_expired:
        return "The plan has expired. Nothing was changed."
    if plan.preview:
        return f"If it runs: {', '.join(f'{plan.preview[name]:,} {name}' for name in PREVIEW)}."
    caveat = kinds[plan.kind].caveat if plan.kind in kinds else ""
    return " ".join([_forecast(plan), *plan.rehearsal.get("warnings", ()), caveat]).rstrip()


def _forecast(plan: BulkOperation) -> str:
    changing = f"{plan.actionable:,}" if plan.actionable else "None"
    if not plan.rehearsal:
        guess = f"{changing} of {plan.total:,} would change"
        return (
            f"{guess}."
            if plan.is_counted_exactly
            else f"No row was tried. At a guess, {guess.lower()}."
        )
    rehearsal = Rehearsal.model_validate(plan.rehearsal)
    words = rehearsal.in_words(plan.total)
    if plan.is_counted_exactly:
        words = f"{changing} of {plan.total:,} would change."
    # A process that lacks the code to rehearse the plan shows what another found earlier.
    if rehearsal.at and rehearsal.at < clock.now() - _STALE_AFTER:
        words += f" That was at {in_utc(rehearsal.at)}."
    return words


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
    """Count each operation's failures by reason, with the commonest reason first."""
    grouped = (
        BulkFailure.objects.filter(operation__in=operations)
        .values_list("operation", "reason")
        .annotate(count=Count("*"))
        .order_by("-count", "reason")
    )
    found = defaultdict(list)
    for operation_id, reason, count in grouped:
        found[operation_id].append(Reason(reason=reason, count=count))
    return found


def job_counts(operations: Sequence[BulkOperation]) -> dict[UUID, JobCounts]:
    """Count each operation's jobs by state. Kinds that neither queue nor stop jobs are left out."""
    counters = _grouped(operations, lambda kind: kind.count_jobs).items()
    return {pk: counts for count, own in counters for pk, counts in count(own).items()}


def with_failed_jobs(operations: Sequence[BulkOperation]) -> set[UUID]:
    """The ids of those that queued a job that has failed, with no retry to come."""
    trackers = _grouped(operations, lambda kind: kind.tracker).items()
    return {pk for tracker, own in trackers for pk in tracker.with_failures(own)}


def job_labels(operation: BulkOperation) -> Mapping[str, str]:
    """The states of `JobCounts.by_state` that its jobs can be in, and what to call each."""
    return kinds[operation.kind].job_labels if operation.kind in kinds else JOB_LABELS


def _grouped(
    operations: Sequence[BulkOperation], by: Callable[[Kind], T | None]
) -> dict[T, list[BulkOperation]]:
    groups = defaultdict(list)
    for operation in operations:
        if (kind := kinds.get(operation.kind)) and (group := by(kind)):
            groups[group].append(operation)
    return groups
