"""For a train with `debounce`: of the jobs that share a key, the newest input wins."""

import logging
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Subquery

from operations.batches.items import Effect, Result
from runs import queueing
from runs.models import Checkpoint, Child, EntryStatus, Job, NewJob, QueueEntry, WaitingEntry
from trax.core import clock
from trax.core.db import sql

logger = logging.getLogger("trax.runs")

_STEPS = Checkpoint.objects.of_flows().filter(job=OuterRef("job"))
_NEWER_JOBS_TRIED = 100  # if none of these supersedes a retry, it runs
_REPLACED = ("input", "secrets", "fields_set", "middleware_context", "timeout_seconds")


def queue_or_merge(jobs: Sequence[NewJob], window: float) -> list[Result]:
    """Queue jobs that have no refs, or give their inputs to the waiting entries of their keys.

    The jobs share their time, priority and queue. `window` is their train's `debounce`.
    """
    newest = {job.key or index: job for index, job in enumerate(jobs)}
    with transaction.atomic(savepoint=False):
        ids = {key: pk for key, job in newest.items() if job.key and (pk := _merge(job, window))}
        new = {key: job for key, job in newest.items() if key not in ids}
        added = queueing.add_jobs(list(new.values()))
    results = {key: Result.success(Effect.UPDATED, pk) for key, pk in ids.items()}
    results |= {key: Result.success(Effect.CREATED, added[job.ref]) for key, job in new.items()}
    return [results[job.key or index] for index, job in enumerate(jobs)]


def _merge(job: NewJob, window: float) -> int | None:
    """Returns the entry that took the job's input, if one could.

    That entry must have the job's priority and queue, and be due within the window before the job
    would be. Of the key's entries that are due then, only the newest may take it, or an older input
    could run after this one. If that entry is locked, it is being started, withdrawn, or merged
    into by a transaction that may stay open for long. The job is then queued behind it, which makes
    two runs but neither waits nor loses input.
    """
    now = clock.now()
    due_at = job.due_at(now) or now
    earliest = max(due_at - timedelta(seconds=window), job.run_at or now, now)
    of_key = Job.objects.filter(train_name=job.train_name, key=job.key)
    queued = WaitingEntry.objects.queued()
    due_then = queued.filter(job__in=of_key, run_at__range=(earliest, due_at)).order_by("-pk")
    newest = queued.filter(pk=Subquery(due_then.values("pk")[:1]))
    first_attempt = newest.filter(job=F("pk"), manifest=None, by_operator=False)
    waiting = first_attempt.filter(job__fingerprint="", priority=job.priority, queue=job.queue)
    pk = sql.lock(waiting, skip_locked=True).values_list("pk", flat=True).first()
    if pk:
        Job.objects.filter(pk=pk).update(**{name: getattr(job, name) for name in _REPLACED})
        # The statement `start_picked` relies on this write too.
        queued.filter(pk=pk).update(expires_at=job.expiry(now))
    return pk


def drop_superseded(entry_ids: Collection[int], window: float) -> int:
    """Of these entries, withdraw each retry whose key has a newer job, and return how many.

    What an operator asked for still runs. So does a flow that is under way, and a flow's child.
    """
    entries = WaitingEntry.objects.queued().filter(sql.AnyOf("pk", entry_ids), key__gt="")
    retries = entries.filter(replay_of__isnull=False, by_operator=False, manifest=None)
    retries = retries.exclude(Exists(_STEPS) | Exists(Child.objects.filter(pk=OuterRef("job"))))
    if not (newer_jobs := {it.pk: newer for it in retries if (newer := _newer_job(it, window))}):
        return 0
    with sql.background_transaction():
        free = list(sql.lock(retries.filter(pk__in=newer_jobs), skip_locked=True))
        for retry in free:
            newer = newer_jobs[retry.pk]
            retries.filter(pk=retry.pk).withdraw(clock.now(), superseded_by=newer)
            logger.info("entry=%s is a retry that job %s has superseded.", retry.pk, newer)
    return len(free)


def _newer_job(retry: WaitingEntry, window: float) -> int | None:
    """The next job of the retry's key that it could have been merged with, if there is one."""
    later = Job.objects.filter(train_name=retry.train_name, key=retry.key, pk__gt=retry.job_id)
    nearest = later.filter(manifest=None).order_by("pk")[:_NEWER_JOBS_TRIED]
    first_entries = QueueEntry.objects.filter(
        sql.AnyOf("pk", nearest.values_list("pk", flat=True)),
        priority=retry.priority,
        queue=retry.queue,
        by_operator=False,
        run_at__lte=max(clock.now(), retry.run_at) + timedelta(seconds=window),
    )
    standing = first_entries.exclude(status=EntryStatus.CANCELLED).order_by("pk")
    return standing.values_list("pk", flat=True).first()
