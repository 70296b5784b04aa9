"""How an operation's jobs have fared. Requeued is not yet fixed, and asked is not yet stopped."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from operations import involved_trains
from operations.bulk.kinds import JobCounts, JobTracker
from operations.bulk.plans import changes_of, chunked
from operations.models import BulkOperation
from runs.claims import WaitReason
from runs.models import EntryStatus, QueueEntry, Run, RunState, WaitingEntry
from runs.waiting import why_waiting
from trax.core.db.sql import AnyOf

CANCEL_LABELS = {
    "cancelled": "stopped",
    "completed": "completed anyway",
    "running": "still running",
}
_JOBS_ASKED_WHY = 100
_RUNS_PER_COUNT = 20_000
_UNFINISHED = (RunState.FAILED, RunState.POSTPONED)
# These messages name a job's own data, which an operation's readers may have no right to see.
_IN_GENERAL = {
    WaitReason.KEY: "Another run holds a job's key.",
    WaitReason.POSTPONED: "A job has asked to run later.",
}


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
    """Why the canary's jobs have not started, or "" if they wait only for a free worker."""
    queued = WaitingEntry.objects.backlog().filter(operation=operation, by_operator=True)
    entries = list(queued.order_by("pk")[:_JOBS_ASKED_WHY])
    waits = why_waiting(entries)
    first = min(entries, key=lambda it: list(WaitReason).index(waits[it.pk].reason), default=None)
    if first is None or (wait := waits[first.pk]).reason is WaitReason.SLOT:
        return ""
    # A job follows its manifest to another train, which the operation's readers may not see.
    known = involved_trains.read(operation.trains)
    if known is not None and first.train_name not in known:
        return "A job's train is paused." if wait.reason is WaitReason.PAUSED else "A job is held."
    return _IN_GENERAL.get(wait.reason, wait.message)


def responses_to_cancel(operations: Sequence[BulkOperation]) -> dict[UUID, JobCounts]:
    """Count the attempts that each operation stopped, or asked to. One that fails is cancelled.

    An operation is left out if none of its attempts can be found, as after pruning. Zeros would say
    that none stopped.
    """
    counts = {name: Count("pk", filter=in_state(name)) for name in CANCEL_LABELS}
    found = {}
    for operation in operations:
        states = Counter[str]()
        for changes in chunked(changes_of(operation), _RUNS_PER_COUNT):
            entries = QueueEntry.objects.filter(_asked_to_stop(operation, changes))
            states.update(entries.aggregate(**counts))
        if states.total() or not operation.changed:
            found[operation.pk] = JobCounts(**states)
    return found


def entries_of(operation: BulkOperation) -> Q:
    """Matches the entries that an operation queued, or whose attempts it stopped or asked to."""
    if operation.kind in ("CANCEL", "CANCEL_JOBS"):
        return _asked_to_stop(operation, changes_of(operation))
    return Q(operation=operation)


def _asked_to_stop(operation: BulkOperation, changes: Iterable[tuple[int, int]]) -> Q:
    if operation.kind == "CANCEL":
        return Q(AnyOf("run", [run_id for run_id, _ in changes]))
    # Until the next ANALYZE, the index of withdrawn entries looks empty, and so cheap to scan.
    return Q(AnyOf("pk", [entry_id for _, entry_id in changes], may_scan=True))


def with_failures(operations: Sequence[BulkOperation]) -> set[UUID]:
    failed = Run.objects.filter(_is_last("pk"), state__in=_UNFINISHED, operation=OuterRef("pk"))
    own = BulkOperation.objects.filter(pk__in=[each.pk for each in operations])
    return set(own.filter(Exists(failed)).values_list("pk", flat=True))


def in_state(state: str) -> Q:
    """Of an operation's entries, match one for each job in a state of `JobCounts.by_state`."""
    after_a_wait = Q(Exists(WaitingEntry.objects.filter(pk=OuterRef("pk"), wait__isnull=False)))
    not_a_retry = Q(by_operator=True) | after_a_wait | _follows_a_postponement()
    suspended = Q(Exists(WaitingEntry.objects.suspended().filter(pk=OuterRef("pk"))))
    is_queued = Q(status=EntryStatus.QUEUED)
    return {
        "waiting": Q(is_queued, not_a_retry, ~suspended) | Q(run_state=RunState.PENDING),
        "suspended": Q(is_queued, suspended),
        "running": Q(run_state=RunState.IN_PROGRESS),
        "completed": Q(run_state=RunState.COMPLETED),
        "failed": Q(_is_last("run"), run_state__in=_UNFINISHED),
        "retrying": Q(is_queued, ~not_a_retry),
        "cancelled": Q(status=EntryStatus.CANCELLED) | Q(run_state=RunState.CANCELLED),
    }[state]


def _count_jobs(entries: QuerySet[QueueEntry]) -> dict[UUID, JobCounts]:
    # A job has at most one entry in any of these states. If it has none, its last attempt failed,
    # whether or not a retry is waiting.
    states = ("waiting", "running", "suspended", "completed", "cancelled")
    rows: Any = entries.values("operation").annotate(
        jobs=Count("job", distinct=True),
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


def _is_last(run_id: str) -> Q:
    """Whether the same operation led to no entry of the job after the run in this column."""
    own = {"job": OuterRef("job"), "operation": OuterRef("operation")}
    waiting = WaitingEntry.objects.filter(**own)
    return Q(
        ~Exists(Run.objects.filter(pk__gt=OuterRef(run_id), **own)),
        ~Exists(waiting.queued()),
        ~Exists(waiting.withdrawn().filter(created_at__gt=OuterRef("created_at"))),
    )


def _follows_a_postponement() -> Q:
    runs = Run.objects.filter(job=OuterRef("job")).order_by("-pk")
    last_state = Subquery(runs.values("state")[:1])
    return Q(postponements__gt=0) & Q(Exact(last_state, RunState.POSTPONED.value))


JOB_TRACKER = JobTracker(latest, first_attempts, blocker, with_failures)
