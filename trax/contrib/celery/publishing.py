"""What becomes of the messages that Celery publishes."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import transaction

from manifests.trains.registry import discover
from runs.actions import stop_jobs, withdraw_entries
from runs.models import Job, Run, WaitingEntry
from runs.queueing import lock_manifest_ids
from runs.states import state_of
from trax.contrib.celery import results, waiting
from trax.contrib.celery.chords import is_failing_a_chord
from trax.contrib.celery.definitions import definition_for
from trax.contrib.celery.messages import Message
from trax.contrib.celery.project import celery_app, patiently, running_as
from trax.contrib.celery.queueing import queue_job, was_queued_by_this_run
from trax.core.db.sql import AnyOf


def publish(queue: str, published: Mapping[str, Any]) -> None:
    message = Message.of(queue, published)
    name, own = message.headers["task"], running_as(message.task_id)
    if name not in celery_app().tasks:  # `send_task` may name one that is not imported yet
        discover()
    job = message.as_job(definition_for(name))
    if own and own.task.name == name and message.headers["retries"] > own.request["retries"]:
        own.retry = message  # which is stored with the end of this run
        return

    tries = count()

    def queue_it() -> None:
        if not (next(tries) and was_queued_by_this_run(job)):
            queue_job(job)
        waiting.note_published(message)

    patiently(queue_it)


def revoke(task_ids: Any, *, terminate: bool) -> None:
    """Withdraw the tasks' jobs. One that is running goes on, unless it is to be terminated."""
    # Celery revokes the body of a chord that has failed, but here a requeue can still mend it.
    if not is_failing_a_chord.get():
        ids = list(map(str, task_ids if isinstance(task_ids, list) else [task_ids]))
        patiently(lambda: _revoke(ids, terminate))


@transaction.atomic
def _revoke(task_ids: list[str], terminate: bool) -> None:
    results.note_revoked(task_ids)
    jobs = Job.objects.filter(AnyOf("external_id", task_ids))
    job_ids = dict(jobs.values_list("external_id", "pk"))
    if terminate:
        stop_jobs(job_ids.values(), "revoke()")
    else:
        lock_manifest_ids(jobs.values_list("manifest", flat=True))
        of_these = AnyOf("job", job_ids.values())
        withdraw_entries(
            WaitingEntry.objects.queued().filter(of_these).values_list("pk", flat=True)
        )
        pending = Run.objects.pending().filter(of_these).values_list("pk", flat=True)
        Run.objects.cancel(list(pending), "revoke()")
    others = jobs.alias(state=state_of()).exclude(state="CANCELLED")
    for task_id in set(task_ids) - set(others.values_list("external_id", flat=True)):
        celery_app().backend.mark_as_revoked(task_id, "revoked")
