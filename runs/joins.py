"""Counts the children of each `gather` as they end, and cancels those of a cancelled parent.

Whatever ends a job leaves an `EndedJob`, and this works through those notes in batches. It skips
every row that is locked, and leaves that job's note for the next time.
"""

from collections import Counter
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, Subquery

from runs import waits
from runs.actions import withdraw_entries
from runs.models import Checkpoint, Child, EndedJob, Job, Run, WaitingEntry
from runs.models.checkpoint import OPEN_GATHER
from runs.states import GIVEN_UP, JobState, state_of
from trax.core import clock
from trax.core.db import many_rows, sql, sqlite_throttle

BATCH = 2_000


def settle() -> int:
    """Work through one batch of notes, and return about how many it settled: 0 if none was left."""
    if not EndedJob.objects.exists():
        return 0
    with sqlite_throttle.throttled(), sql.background_transaction():
        free = sql.lock(EndedJob.objects.all(), skip_locked=True)
        notes = dict(free.values_list("pk", "job_id")[:BATCH])
        job_ids = set(notes.values())
        cancelling, locked = _cancel_children(job_ids), _count_children(job_ids)
        EndedJob.objects.filter(sql.AnyOf("pk", notes)).delete()
        # At the back, so that they hold up no other join.
        many_rows.insert_values(EndedJob, ["job_id"], [(pk,) for pk in cancelling | locked])
    return max(1, len(notes) - len(locked))


def with_cancelled_children(wait_ids: Collection[int]) -> set[int]:
    """Those of these waits that have a child that was cancelled, or has been asked to stop."""
    children = Child.objects.filter(sql.AnyOf("gather", wait_ids)).alias(state=state_of())
    asked = Run.objects.filter(job=OuterRef("pk"), ended_at=None, cancel_requested=True)
    is_cancelled = Q(outcome=JobState.CANCELLED) | Q(
        Q(state=JobState.CANCELLED) | Exists(asked), outcome=None
    )
    return set(children.filter(is_cancelled).values_list("gather", flat=True).distinct())


def _cancel_children(job_ids: Collection[int]) -> set[int]:
    """Returns the cancelled parents that had children to stop, and so must be looked at again."""
    # Not only open gathers, since the first child to be cancelled ends one.
    gathers = Checkpoint.objects.filter(sql.AnyOf("job", job_ids), children_left__gt=0)
    if not gathers.exists():  # the usual case, and the next query takes long to build
        return set()
    of_cancelled = gathers.alias(state=state_of("job")).filter(state=JobState.CANCELLED)
    entries = WaitingEntry.objects.queued()
    runs = Run.objects.filter(ended_at=None, cancel_requested=False)
    # In one query, since a child may be on its way from the one to the other.
    goes_on = Exists(entries.filter(job=OuterRef("pk"))) | Exists(runs.filter(job=OuterRef("pk")))
    parents = set()
    for gather_id, parent_id in of_cancelled.values_list("pk", "job"):
        children = Child.objects.filter(Q(goes_on), gather=gather_id, outcome=None)
        if ids := list(children.values_list("pk", flat=True)[:BATCH]):
            parents.add(parent_id)
            withdraw_entries(sql.lock_free(entries.filter(sql.AnyOf("job", ids))))
            own_runs = sql.lock_free(runs.filter(sql.AnyOf("job", ids)))
            Run.objects.cancel(list(own_runs), f"the cancel of its parent, job {parent_id}")
    return parents


def _count_children(job_ids: Collection[int]) -> set[int]:
    """Returns the children that could not be counted, since their parents are locked."""
    children = Child.objects.filter(sql.AnyOf("pk", job_ids), outcome=None)
    if not (gather_of := dict(children.values_list("pk", "gather"))):
        return set()
    gathers = Checkpoint.objects.filter(OPEN_GATHER, sql.AnyOf("pk", set(gather_of.values())))
    parent_of = dict(gathers.values_list("pk", "job"))
    held = _lock_parents(set(parent_of.values()))
    left = {pk for pk, gather_id in gather_of.items() if parent_of.get(gather_id) in held}
    # Read again under the locks, since another node may have counted some meanwhile.
    free = {it.pk: it for it in gathers.defer("result", "secrets") if it.job_id not in held}
    last_run = Run.objects.filter(job=OuterRef("pk")).order_by("-pk")
    rows = children.values_list(
        "pk",
        state_of(),
        Subquery(last_run.values("pk")[:1]),
        Subquery(last_run.values("dead_letter__status")[:1]),
    )
    outcomes = {
        pk: (state, run_id)
        for pk, state, run_id, letter_status in (rows if free else ())
        if (gather := free.get(gather_of[pk])) and _is_final(state, letter_status, gather)
    }
    many_rows.update_values(Child, ["outcome", "run"], outcomes)

    counted = Counter(gather_of[pk] for pk in outcomes)
    failed = {gather_of[pk] for pk, (state, _) in outcomes.items() if state != JobState.COMPLETED}
    for pk, gather in free.items():
        gather.children_left = (gather.children_left or 0) - counted[pk]
        if not gather.children_left or (pk in failed and not gather.returns_errors):
            gather.ended_at = clock.now()
    many_rows.save_locked(list(free.values()), ["children_left", "ended_at"])
    ended = {pk: gather.job_id for pk, gather in free.items() if gather.ended_at}
    waits.wake(set(ended.values()), Checkpoint.objects.filter(sql.AnyOf("pk", ended)))
    return left


def _lock_parents(job_ids: Collection[int]) -> set[int]:
    """Lock these jobs with their entries, and return those for which either is held."""
    held = sql.lock_or_list(Job.objects.filter(sql.AnyOf("pk", job_ids)))
    entries = WaitingEntry.objects.queued().filter(sql.AnyOf("job", job_ids))
    locked = entries.filter(sql.AnyOf("pk", sql.lock_or_list(entries)))
    return held.union(locked.values_list("job", flat=True))


def _is_final(state: str, letter_status: str | None, gather: Checkpoint) -> bool:
    """A dead letter that awaits may yet be requeued, so its parent goes on waiting for it."""
    if state == JobState.DEAD_LETTERED:
        return gather.returns_errors or letter_status == "ACKNOWLEDGED"
    return state in (JobState.COMPLETED, *GIVEN_UP)
