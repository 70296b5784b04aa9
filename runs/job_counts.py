"""How the jobs that an operation queued have fared. Requeued is not yet fixed."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from manifests.models import ManifestGroup, Train
from operations import touched
from operations.bulk.kinds import JobCounts, JobTracker
from operations.models import BulkOperation
from runs.models import EntryStatus, QueueEntry, Run, RunState


def latest(operations: Sequence[BulkOperation]) -> dict[UUID, JobCounts]:
    found = _count_jobs(QueueEntry.objects.filter(operation__in=operations))
    return {operation.pk: found.get(operation.pk, JobCounts()) for operation in operations}


def first_attempts(operation: BulkOperation) -> JobCounts:
    """Count the jobs of the current canary. The attempt after a postponement is still a first."""
    entries = QueueEntry.objects.filter(operation=operation, by_operator=True)
    if operation.canary_restarted_at:
        entries = entries.exclude(left_queue_at__lt=operation.canary_restarted_at)
    return _count_jobs(entries).get(operation.pk, JobCounts())


def blocker(operation: BulkOperation) -> str:
    waiting = QueueEntry.objects.queued().filter(operation=operation)
    if train := Train.objects.filter(is_paused=True, name__in=waiting.values("train_name")).first():
        # A job follows its manifest to another train, which the operation's readers may not see.
        known = touched.read(operation.trains)
        is_known = known is None or train.name in known
        return f"The train {train} is paused." if is_known else "A job's train is paused."
    disabled = ManifestGroup.objects.filter(is_enabled=False)
    if group := disabled.filter(pk__in=waiting.values("manifest__group")).first():
        return f"The group {group} is disabled."
    if waiting.filter(by_operator=True, postponements__gt=0).exists():
        return "A job has asked to run later."
    return ""


def with_failures(operations: Sequence[BulkOperation]) -> set[UUID]:
    failed = QueueEntry.objects.filter(in_state("failed"), operation=OuterRef("pk"))
    own = BulkOperation.objects.filter(pk__in=[each.pk for each in operations])
    return set(own.filter(Exists(failed)).values_list("pk", flat=True))


def in_state(state: str) -> Q:
    """Of an operation's entries, match one for each job in a state of `JobCounts.by_state`."""
    not_a_retry = Q(by_operator=True) | _follows_a_postponement()
    later = QueueEntry.objects.filter(
        job_key=OuterRef("job_key"), operation=OuterRef("operation"), pk__gt=OuterRef("pk")
    )
    return {
        "waiting": Q(not_a_retry, status=EntryStatus.QUEUED) | Q(run__state=RunState.PENDING),
        "running": Q(run__state=RunState.IN_PROGRESS),
        "completed": Q(run__state=RunState.COMPLETED),
        "failed": Q(~Exists(later), run__state__in=(RunState.FAILED, RunState.POSTPONED)),
        "retrying": Q(~not_a_retry, status=EntryStatus.QUEUED),
        "cancelled": Q(status=EntryStatus.CANCELLED) | Q(run__state=RunState.CANCELLED),
    }[state]


def _count_jobs(entries: QuerySet[QueueEntry]) -> dict[UUID, JobCounts]:
    # A job has at most one entry in any of these states. If it has none, its last attempt failed,
    # whether or not a retry is waiting.
    states = ("waiting", "running", "completed", "cancelled")
    rows: Any = entries.values("operation").annotate(
        jobs=Count("job_key", distinct=True),
        **{name: Count("pk", filter=in_state(name)) for name in (*states, "retrying")},
    )
    found = {}
    for row in rows:
        counts = {name: row[name] for name in states}
        failed = max(0, row["jobs"] - sum(counts.values()))
        found[row["operation"]] = JobCounts(
            failed=failed, retrying=min(failed, row["retrying"]), **counts
        )
    return found


def _follows_a_postponement() -> Q:
    runs = Run.objects.filter(entry__job_key=OuterRef("job_key")).order_by("-pk")
    last_state = Subquery(runs.values("state")[:1])
    return Q(postponements__gt=0) & Q(Exact(last_state, RunState.POSTPONED.value))


JOB_TRACKER = JobTracker(latest, first_attempts, blocker, with_failures)
