"""Queues the job of a Celery message. Its ref is the task's id."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat, Left

from manifests.trains.sync import record_modules
from operations.batches.items import Effect, Result
from runs.actions import stop_jobs
from runs.models import Job, NewJob, Run, RunState
from runs.queueing import add_jobs
from trax.contrib.celery.project import running
from trax.contrib.celery.results import is_revoked
from trax.core.values import MAX_NAME
from trax.engine.context import as_parent, current_run
from trax.jobs.enqueue import Parent
from trax.jobs.other_databases import other_transactions, queue_after_commit


def queue_job(job: NewJob) -> None:
    """In the caller's transaction, or after those on the project's other databases."""
    if parent := as_parent(current_run()):
        job = job._replace(parent_id=parent.run_id, parent_start=parent.started_at)
        if _is_next_in_canvas(job.ref) and not _is_in_progress(parent):
            return  # a later attempt publishes it, if the job has one
    record_modules([job.train_name])

    def insert(jobs: Sequence[NewJob]) -> list[int]:
        # A frozen signature, as a chain's later task is, can be revoked before it is published.
        if not is_revoked(job.ref):
            return [_insert(jobs[0], parent)]
        with transaction.atomic():
            stop_jobs(ids := [_insert(jobs[0], parent)], "revoke()")
        return ids

    if other_transactions():
        queue_after_commit([job], [Result.success(Effect.CREATED, None)], insert)
    else:
        insert([job])


def was_queued_by_this_run(job: NewJob) -> bool:
    """A connection may be lost after the commit, and before its answer."""
    parent = as_parent(current_run())
    holder = Job.objects.filter(external_id=job.ref)
    return bool(parent and holder.filter(parent_id=parent.run_id).exists())


def _insert(job: NewJob, parent: Parent | None) -> int:
    """Celery may publish an id again, as `replace` does, and the newer job then takes the ref.

    But a run publishes its chain's next task before its own end is stored. If it is lost or fails
    in between, its next attempt publishes the same id, and that must not run twice.
    """
    while not (added := add_jobs([job])):
        holder = Job.objects.filter(external_id=job.ref)
        if parent:
            attempts = _attempts_being_repeated(parent, job.ref).values("pk")
            if earlier := holder.filter(parent_id__in=attempts).values("pk").first():
                return int(earlier["pk"])
        with_id = Left("external_id", MAX_NAME - 20), Value("#"), Cast("pk", CharField())
        holder.update(external_id=Concat(*with_id), fingerprint="")
    return added[job.ref]


def _attempts_being_repeated(parent: Parent, task_id: str) -> QuerySet[Run]:
    """A replay publishes anew, and so does a task's own code once it has raised, as for a retry."""
    others = Run.objects.filter(job=parent.job_id).exclude(pk=parent.run_id)
    repeated = others.exclude(state=RunState.COMPLETED, pk__lt=parent.run_id)
    return repeated if _is_next_in_canvas(task_id) else repeated.filter(failure_exception_path=None)


def _is_next_in_canvas(task_id: str) -> bool:
    return bool((own := running.get()) and own.is_followed_by(task_id))


def _is_in_progress(run: Parent) -> bool:
    """Its code may outlive it: its host was taken for dead, or a failover lost its start."""
    return Run.objects.in_progress().filter(pk=run.run_id, started_at=run.started_at).exists()
