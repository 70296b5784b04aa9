"""A job's parent, and how far its children are. Those of a restricted train stay hidden."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING, DeadLetter, DeadLetterStatus
from operations.actors import Actor, permission
from runs.filters import RUNS
from runs.models import Checkpoint, Child, Job, WaitingEntry
from runs.states import GIVEN_UP, JobState
from trax.console.base import cells
from trax.console.base.bars import Segment, segments

_FAILED = {AWAITING: "failed", DeadLetterStatus.ACKNOWLEDGED: "failed and acknowledged"}


@dataclass(frozen=True)
class Parent:
    run_id: int
    job_id: int
    train_name: str
    gather_name: str  # empty if it only queued the child
    is_held: bool  # whether it would go on waiting for this child's dead letter


@dataclass(frozen=True)
class Children:
    total: int
    completed: int
    cancelled: int
    failures: list[tuple[str, str]]  # each a count in words, and the URL of those dead letters
    bar: list[Segment]


def parent_of(job_id: int, actor: Actor) -> Parent | None:
    parent_id = Job.objects.filter(pk=job_id).values("parent_id")
    run = RUNS.visible(actor).filter(pk__in=parent_id).values_list("pk", "job", "train_name")
    if not (found := run.first()):
        return None
    run_id, parent_job_id, train_name = found
    gathers = Checkpoint.objects.filter(gathered=job_id).defer("result", "secrets")
    if not (gather := gathers.first()):
        return Parent(run_id, parent_job_id, train_name, gather_name="", is_held=False)
    waits_here = WaitingEntry.objects.suspended().filter(job=gather.job_id, wait=gather)
    is_held = not gather.returns_errors and waits_here.exists()
    return Parent(run_id, parent_job_id, train_name, gather.masked_name, is_held)


def children_of(gather: Checkpoint, actor: Actor) -> Children:
    """It only counts, and reads no child."""
    own, total = Child.objects.filter(gather=gather), gather.children or 0
    counted = total - (gather.children_left or 0)
    others = own.exclude(outcome=None).exclude(outcome=JobState.COMPLETED)
    outcomes = Counter(dict(others.values_list("outcome").annotate(Count("pk")) if counted else ()))
    completed = counted - outcomes.total()
    letters: dict[str, int] = {}
    if completed < total and actor.can(permission("view", DeadLetter)):
        failed = DEAD_LETTERS.visible(actor).filter(run__job__as_child__gather=gather)
        letters = dict(failed.values_list("status").annotate(Count("pk")))
    failures = [
        (f"{count:,} {words}", cells.list_url(DeadLetter, status=status, gather_id=gather.pk))
        for status, words in _FAILED.items()
        if (count := letters.get(status))
    ]
    cancelled = sum(outcomes[state] for state in GIVEN_UP)
    failed_count = sum(letters.get(status, 0) for status in _FAILED)
    parts = {"completed": completed, "failed": failed_count, "cancelled": cancelled}
    return Children(total, completed, cancelled, failures, segments(parts, total))
