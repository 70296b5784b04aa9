"""Tells Celery of the ends that its tracer never saw, as its own worker would.

A job may be cancelled, expire, be killed or be lost with its host. Whatever ends it also queues a
job of `report_ends`, which stores the task's state, fails its chain or chord, calls its errbacks
and sends its signals.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from celery import Task, signals
from celery.app.task import Context
from celery.exceptions import TimeLimitExceeded, WorkerLostError
from django.db import Error
from django.db.models import Q

from manifests.trains.registry import ENDS_TRAIN, definitions
from operations.bulk.plans import chunked
from runs.models import Job, Run, RunState, WaitingEntry, failure_text
from runs.states import GIVEN_UP, JobState, state_of
from trax.contrib.celery.definitions import CeleryDefinition, definition_for
from trax.contrib.celery.housekeeping import housekeeping, queue_housekeeping
from trax.contrib.celery.messages import CONTEXT_NAME, request_for, task_id_in
from trax.contrib.celery.project import celery_app
from trax.contrib.celery.running import HOSTNAME, mark_as_failed, stores_errors
from trax.core.db.sql import AnyOf
from trax.engine.context import RunContext
from trax.engine.started import StartedRun

logger = logging.getLogger("trax.runs")

_JOBS_PER_REPORT = 100
_WAS_PUBLISHED = Q(job__middleware_context__startswith=f'{{"{CONTEXT_NAME}"')


def on_runs_cut_short(run_ids: Collection[int], **_: Any) -> None:
    has_ended_its_job = Q(state=RunState.CANCELLED) | Q(dead_letter__isnull=False)
    # A manifest's job was never published, and the node that ends a run may lack its task.
    tasks = [name for name, it in definitions.copy().items() if isinstance(it, CeleryDefinition)]
    is_of_a_task = _WAS_PUBLISHED | Q(AnyOf("train_name", tasks))
    runs = Run.objects.filter(AnyOf("pk", run_ids), has_ended_its_job, is_of_a_task)
    _queue_reports(runs.values_list("job__queue", "job", "pk"))


def on_entries_withdrawn(entry_ids: Collection[int], **_: Any) -> None:
    entries = WaitingEntry.objects.filter(AnyOf("pk", entry_ids), _WAS_PUBLISHED)
    _queue_reports((*row, None) for row in entries.values_list("queue", "job"))


def _queue_reports(ends: Iterable[tuple[str, int, int | None]]) -> None:
    by_queue = defaultdict(list)
    for queue, job_id, run_id in ends:
        by_queue[queue].append((job_id, run_id))
    calls = [
        (list(chunk), queue)
        for queue, own in by_queue.items()
        for chunk in chunked(own, _JOBS_PER_REPORT)
    ]
    queue_housekeeping(ENDS_TRAIN, calls)


@housekeeping(ENDS_TRAIN)
def report_ends(run: RunContext, ends: list[tuple[int, int | None]]) -> None:
    """Tell Celery of tasks that were cancelled, expired, killed or lost."""
    for job_id, run_id in ends:
        run.step(f"job {job_id}", lambda: _report(job_id, run_id))  # noqa: B023


def _report(job_id: int, run_id: int | None) -> None:
    """A job that has been requeued or restored meanwhile is left alone."""
    job = Job.objects.annotate(state=state_of()).filter(pk=job_id).first()
    last = Run.objects.filter(job=job_id).order_by("pk").last()
    if not job or not (job.state in GIVEN_UP or (last and last.pk == run_id)):
        return
    if job.state not in (*GIVEN_UP, JobState.DEAD_LETTERED):
        return
    definition = definition_for(job.train_name)
    task = definition.task or celery_app().Task()
    started = StartedRun.of(Run(job=job, train_name=job.train_name))
    started = started._replace(retries_used=last.retries_used if last else 0)
    try:
        request = Context(request_for(started, definition.arguments, HOSTNAME))
    except Exception:  # its arguments cannot be loaded, which may be why it failed
        request = Context(id=task_id_in(job.middleware_context) or started.ref, task=job.train_name)
    try:
        if last and job.state == JobState.DEAD_LETTERED:
            _report_failure(task, request, last)
        else:
            _report_revoked(task, request, job.state == JobState.EXPIRED, bool(run_id))
    except Error:
        raise
    except Exception:  # one task's hook must not keep the others from being reported
        logger.exception("job=%s has a hook that failed when its end was reported.", job_id)


def _report_revoked(task: Task, request: Context, expired: bool, terminated: bool) -> None:
    reason = "expired" if expired else "terminated" if terminated else "revoked"
    stores = stores_errors(task, request)
    task.backend.mark_as_revoked(request.id, reason, request=request, store_result=stores)
    signals.task_revoked.send(
        task, request=request, terminated=terminated, signum=None, expired=expired
    )


def _report_failure(task: Task, request: Context, run: Run) -> None:
    try:
        if run.failure_exception == "TimedOut":
            raise TimeLimitExceeded(run.job.timeout_seconds or task.time_limit)
        raise WorkerLostError(failure_text(run.failure_exception, run.failure_reason))
    except (TimeLimitExceeded, WorkerLostError) as error:  # raised, so that it has a traceback
        mark_as_failed(task, request, error)
