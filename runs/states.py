"""A job's state. This is its one definition, which Python, filters and lists all use."""

from django.db.models import (
    Case,
    Exists,
    Expression,
    OuterRef,
    Q,
    Subquery,
    TextChoices,
    Value,
    When,
)
from django.db.models.functions import Coalesce
from django.db.models.lookups import In

from runs.models import Run, RunState, WaitingEntry
from runs.models.entry import has_expired, is_suspended


class JobState(TextChoices):
    """Where a job is. Each member equals its name, so `job.state == "COMPLETED"` works."""

    QUEUED = "QUEUED"
    RUNNING = "RUNNING"
    WAITING = "WAITING"
    COMPLETED = "COMPLETED"
    DEAD_LETTERED = "DEAD_LETTERED", "Dead-lettered"
    CANCELLED = "CANCELLED"
    EXPIRED = "EXPIRED"


UNENDED = (JobState.QUEUED, JobState.RUNNING, JobState.WAITING)
GIVEN_UP = (JobState.CANCELLED, JobState.EXPIRED)  # with neither a result nor a dead letter


def state_of(job: str = "pk") -> Expression:
    """The state of the job whose id is in this column.

    A job with an entry is queued or waiting, and otherwise its last run decides. A run that failed
    or was postponed is always followed by an entry or a dead letter, so if it has neither, that
    entry was withdrawn. Withdrawing a requeue thus leaves the job as it was before the requeue.
    """
    after_run = Case(
        When(state=RunState.PENDING, then=Value(JobState.QUEUED.value)),
        When(state=RunState.IN_PROGRESS, then=Value(JobState.RUNNING.value)),
        When(state=RunState.COMPLETED, then=Value(JobState.COMPLETED.value)),
        When(dead_letter__isnull=False, then=Value(JobState.DEAD_LETTERED.value)),
    )
    last_run = Run.objects.filter(job=OuterRef(job)).order_by("-pk").values(job_state=after_run)
    with_entry = Case(
        When(has_expired(), then=Value(JobState.EXPIRED.value)),
        When(is_suspended(), then=Value(JobState.WAITING.value)),
        default=Value(JobState.QUEUED.value),
    )
    entry = WaitingEntry.objects.queued().filter(job=OuterRef(job)).values(job_state=with_entry)
    expired = WaitingEntry.objects.withdrawn().expired().filter(job=OuterRef(job))
    given_up = Case(
        When(Exists(expired), then=Value(JobState.EXPIRED.value)),
        default=Value(JobState.CANCELLED.value),
    )
    return Coalesce(Subquery(entry), Subquery(last_run[:1]), given_up)


def is_withdrawn() -> Expression:
    """Whether a job was withdrawn or expired, at any attempt, before it had an end."""
    own = WaitingEntry.objects.filter(job=OuterRef("pk"))
    had_entry = Exists(own.withdrawn()) | Exists(own.queued())
    is_given_up = Q(In(state_of(), GIVEN_UP))
    return Case(When(had_entry & is_given_up, then=Value(True)), default=Value(False))
