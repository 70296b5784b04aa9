"""For a train with `debounce`: of the jobs that share a key, the newest input wins."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef, Subquery

from operations import clock
from operations.batches.items import Effect, Result
from operations.db import sql
from runs import queueing
from runs.models import EntryStatus, NewJob, QueueEntry

logger = logging.getLogger("trax.runs")

_REPLACED = ("input", "secrets", "fields_set", "captured")


def queue_or_merge(jobs: Sequence[NewJob], window: float) -> list[Result]:
    """Queue jobs that have no refs, or give their inputs to the waiting entries of their keys.

    The jobs share their time, priority and queue. `window` is their train's `debounce`.
    """
    newest = {job.key or index: job for index, job in enumerate(jobs)}
    with transaction.atomic(savepoint=False):
        ids = {key: pk for key, job in newest.items() if job.key and (pk := _merge(job, window))}
        new = {key: job for key, job in newest.items() if key not in ids}
        added = queueing.add_jobs(list(new.values())) if new else {}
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
    of_key = QueueEntry.objects.queued().filter(train_name=job.train_name, key=job.key)
    due_then = of_key.filter(run_at__range=(earliest, due_at)).order_by("-pk")
    newest = QueueEntry.objects.filter(pk=Subquery(due_then.values("pk")[:1]))
    waiting = newest.queued().first_attempts()
    waiting = waiting.filter(fingerprint="", priority=job.priority, queue=job.queue)
    pk = sql.lock(waiting, skip_locked=True).values_list("pk", flat=True).first()
    if pk:
        QueueEntry.objects.filter(pk=pk).update(**{name: getattr(job, name) for name in _REPLACED})
    return pk


def drop_superseded(entries: Sequence[QueueEntry], window: float) -> list[QueueEntry]:
    """Of these locked entries, withdraw each retry whose key has a newer job. Return the rest."""
    newer_jobs = _newer_jobs(entries, window)
    for pk, newer in newer_jobs.items():
        retry = QueueEntry.objects.filter(pk=pk)
        retry.update(superseded_by=newer)
        retry.withdraw(clock.now())
        logger.info("entry=%s is a retry that job %s has superseded.", pk, newer)
    return [entry for entry in entries if entry.pk not in newer_jobs]


def _newer_jobs(entries: Sequence[QueueEntry], window: float) -> dict[int, int]:
    """For each retry, the next job of its key that it could have been merged with, if any.

    What an operator asked for still runs.
    """
    retries = [
        entry.pk
        for entry in entries
        if entry.key and entry.replay_of and not (entry.by_operator or entry.manifest_id)
    ]
    if not retries:
        return {}
    attempts = QueueEntry.objects.filter(job_key=OuterRef("job_key"))
    newer = QueueEntry.objects.first_attempts().filter(
        **{name: OuterRef(name) for name in ("train_name", "key", "priority", "queue")},
        pk__gt=OuterRef("first_id"),
        run_at__lte=max(clock.now(), *(it.run_at for it in entries)) + timedelta(seconds=window),
    )
    found = QueueEntry.objects.filter(sql.AnyOf("pk", retries))
    found = found.annotate(first_id=Subquery(attempts.order_by("pk").values("pk")[:1]))
    newer = newer.exclude(status=EntryStatus.CANCELLED).order_by("pk")
    rows = found.values_list("pk", Subquery(newer.values("pk")[:1]))
    return {pk: newer_id for pk, newer_id in rows if newer_id}
