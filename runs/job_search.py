"""Finds jobs by what their rows do not hold: their state, their step, and when they ended.

Working one of those out for every job would take seconds. So each condition starts from the rows
that a match must have, such as a dead letter, and applies the definition only to those rows' jobs.
"""

from datetime import datetime
from typing import Any

from django.db.models import (
    Case,
    Exists,
    Expression,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextChoices,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Greatest, NullIf
from django.db.models.lookups import Exact, GreaterThanOrEqual, LessThanOrEqual

from runs.models import Job, Run, RunState, Step, StepState, WaitingEntry
from runs.states import JobState, state_of
from trax.core.db import sql

_MANY = 200_000


class WaitingReason(TextChoices):
    """What a WAITING job waits for."""

    SLEEP = "SLEEP"
    SIGNAL = "SIGNAL"
    CHILDREN = "CHILDREN"


def with_facts(jobs: QuerySet[Job]) -> QuerySet[Any]:
    """Add what a list of jobs shows. Each but the state is null where it does not apply."""
    parent = Run.objects.filter(pk=OuterRef("parent_id")).values("job")
    return jobs.defer(*Job.INPUT, "middleware_context").annotate(
        state=state_of(),
        step=step_of(),
        waiting_reason=Subquery(_own_wait().values("wait__kind")),
        ended_at=end_of(),
        parent_job_id=Subquery(parent),
    )


def step_of() -> Expression:
    """What a job waits at, or else the junction that it is in, or that its last run failed in."""
    open_junctions = Step.objects.filter(run=OuterRef("pk"), state=StepState.IN_PROGRESS)
    junction = Coalesce(
        Subquery(
            open_junctions.filter(run__ended_at=None).order_by("-position").values("name")[:1]
        ),
        NullIf("failure_junction", Value("")),
    )
    of_run = _own_runs().values(junction=junction)[:1]
    return Coalesce(Subquery(_own_wait().values("wait__name")), Subquery(of_run))


def end_of() -> Expression:
    """When a job's last run ended, or it was withdrawn or expired. Until then it is null."""
    ran = Subquery(_own_runs().values("ended_at")[:1])
    withdrawn = WaitingEntry.objects.withdrawn().filter(job=OuterRef("pk"))
    left = Subquery(withdrawn.order_by("-withdrawn_at").values("withdrawn_at")[:1])
    expired = _expired().filter(job=OuterRef("pk"))
    return Case(
        When(Exists(expired), then=Subquery(expired.values("expired_at")[:1])),
        When(Exists(WaitingEntry.objects.queued().filter(job=OuterRef("pk"))), then=None),
        When(
            Exact(state_of(), JobState.CANCELLED.value),
            then=Greatest(Coalesce(ran, left), Coalesce(left, ran)),
        ),
        default=ran,
    )


def in_state(state: JobState) -> Q:
    return Q(may_be_in_state(state), Exact(state_of(), state.value))


def may_be_in_state(state: JobState) -> Q:
    entries, runs = WaitingEntry.objects, Run.objects
    sources: dict[JobState, list[QuerySet[Any]]] = {
        JobState.QUEUED: [entries.backlog(), runs.pending()],
        JobState.RUNNING: [runs.in_progress()],
        JobState.WAITING: [entries.suspended()],
        JobState.COMPLETED: [runs.filter(state=RunState.COMPLETED)],
        JobState.DEAD_LETTERED: [runs.filter(dead_letter__isnull=False)],
        JobState.CANCELLED: [entries.withdrawn(), runs.filter(state=RunState.CANCELLED)],
        JobState.EXPIRED: [entries.expired()],
    }
    return _jobs_of(*sources[state])


def waiting_for(reason: WaitingReason) -> Q:
    return Q(pk__in=WaitingEntry.objects.suspended().filter(wait__kind=reason).values("job"))


def at_step(name: str) -> Q:
    candidates = _jobs_of(
        WaitingEntry.objects.suspended().filter(wait__name=name),
        Run.objects.in_progress(),
        Run.objects.filter(state__in=(RunState.FAILED, RunState.CANCELLED), failure_junction=name),
    )
    return Q(candidates, Exact(step_of(), name))


def ended(lookup: str, at: datetime) -> Q:
    """`lookup` is `gte` or `lte`."""
    candidates = _jobs_of(
        Run.objects.filter(Q((f"ended_at__{lookup}", at))),
        WaitingEntry.objects.withdrawn().filter(Q((f"withdrawn_at__{lookup}", at))),
        _expired().filter(Q((f"expired_at__{lookup}", at))),
    )
    if lookup == "gte":
        return Q(candidates, GreaterThanOrEqual(end_of(), at))
    return Q(candidates or Q(created_at__lte=at), LessThanOrEqual(end_of(), at))


def queued_by(job_id: int) -> Q:
    """Matches the jobs that any run of this job queued, with `gather` or `enqueue`."""
    # Only from the ids themselves can PostgreSQL tell that one of the runs queued very many.
    run_ids = list(Run.objects.filter(job=job_id).values_list("pk", flat=True))
    return Q(sql.AnyOf("parent_id", run_ids))


def _jobs_of(*sources: QuerySet[Any]) -> Q:
    first, *others = (each.values("job") for each in sources)
    job_ids = first.union(*others, all=True) if others else first
    # SQLite reads a whole subquery before the first job, and PostgreSQL a whole union. With so
    # many candidates, it is quicker to test one job after another.
    if (others or not sql.is_postgresql()) and any(each[_MANY:].exists() for each in sources):
        return Q()
    return Q(pk__in=job_ids)


def _expired() -> QuerySet[Any]:
    """A job that was queued after its deadline expired as it was queued."""
    return WaitingEntry.objects.expired().annotate(expired_at=Greatest("expires_at", "created_at"))


def _own_wait() -> QuerySet[WaitingEntry]:
    return WaitingEntry.objects.suspended().filter(job=OuterRef("pk"))


def _own_runs() -> QuerySet[Run]:
    return Run.objects.filter(job=OuterRef("pk")).order_by("-pk")
