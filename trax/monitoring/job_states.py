"""Counts jobs by state, as far as a list's count goes.

A job's state is worked out, not stored, and doing that for 10,000 jobs of each state takes a
second. So many jobs are counted by the one entry or run that puts each in its state.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from runs.job_search import in_state
from runs.models import Job, Run, RunState, WaitingEntry
from runs.models.entry import has_expired
from runs.states import JobState, state_of
from trax.core.db import sql
from trax.core.db.paging import COUNT_CAP, Total, total_of


def count_by_state(jobs: QuerySet[Job]) -> tuple[Total, dict[JobState, Total]]:
    """Return how many jobs there are in all, and in each state. A capped total is a lower bound."""
    ids = _first(jobs, "pk")
    if len(ids) <= COUNT_CAP:
        counts = _states_of(ids)
        return Total(len(ids)), {state: Total(counts.get(state, 0)) for state in JobState}
    if jobs.query.has_filters():
        return _at_least(len(ids)), _count_many(jobs, Q(job__in=jobs.values("pk")))
    return total_of(jobs, cap=True), _count_many(jobs, Q())


def _count_many(jobs: QuerySet[Job], of_jobs: Q) -> dict[JobState, Total]:
    entries = WaitingEntry.objects.filter(of_jobs).exclude(has_expired())
    # In order of job, PostgreSQL can stop at the cap without first reading every job that matches.
    runs = Run.objects.filter(of_jobs).order_by(*(["job"] if of_jobs else []))
    last_runs = runs.filter(
        ~Exists(Run.objects.filter(job=OuterRef("job"), pk__gt=OuterRef("pk"))),
        ~Exists(WaitingEntry.objects.queued().filter(job=OuterRef("job"))),
    )
    return {
        JobState.QUEUED: _sum(entries.backlog(), runs.pending()),
        JobState.RUNNING: _sum(runs.in_progress()),
        JobState.WAITING: _sum(entries.suspended()),
        JobState.COMPLETED: _sum(last_runs.filter(state=RunState.COMPLETED)),
        JobState.DEAD_LETTERED: _sum(last_runs.filter(dead_letter__isnull=False)),
        JobState.CANCELLED: _cancelled(entries, runs),
        JobState.EXPIRED: _sum(jobs.filter(in_state(JobState.EXPIRED))),
    }


def _cancelled(entries: QuerySet[Any], runs: QuerySet[Run]) -> Total:
    """No one row shows that a job is cancelled, so this checks the jobs that may be."""
    sources = entries.filter(withdrawn_at__isnull=False), runs.filter(state=RunState.CANCELLED)
    found = [_first(rows, "job") for rows in sources]
    count = _states_of(set().union(*found)).get(JobState.CANCELLED, 0)
    if max(count, *map(len, found)) > COUNT_CAP:
        return _at_least(count)
    return Total(count)


def _first(rows: QuerySet[Any], column: str) -> list[int]:
    with sql.without_jit():
        return list(rows.values_list(column, flat=True)[: COUNT_CAP + 1])


def _states_of(job_ids: Collection[int]) -> dict[str, int]:
    jobs = Job.objects.filter(sql.AnyOf("pk", job_ids))
    with sql.without_jit():
        return dict(jobs.values_list(state_of()).annotate(Count("pk")))


def _sum(*sources: QuerySet[Any]) -> Total:
    with sql.without_jit():
        count = sum(rows.values("pk")[: COUNT_CAP + 1].count() for rows in sources)
    return _at_least(count) if count > COUNT_CAP else Total(count)


def _at_least(count: int) -> Total:
    return Total(min(count, COUNT_CAP), is_capped=True)
