"""Queues the one job that a person describes in the command, the console or GraphQL."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from manifests.trains.registry import definition_named
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.batches.writes import write_one
from runs import middleware
from runs.debounce import queue_or_merge
from runs.items import QUEUE_TRAINS, QueueItem, check_items, queue_checked
from runs.models import NewJob
from runs.models.job import new_key
from runs.states import JobState
from trax.jobs.lookup import READ_JOB_PERMISSIONS, jobs_by_id

_STATES = {
    JobState.QUEUED: "is queued",
    JobState.RUNNING: "is running",
    JobState.WAITING: "is waiting",
    JobState.COMPLETED: "has completed",
    JobState.DEAD_LETTERED: "has failed for good",
    JobState.CANCELLED: "was cancelled",
    JobState.EXPIRED: "has expired",
}


class Queued(NamedTuple):
    id: int
    note: str  # if no job was added, what happened instead


def queue_one(values: Mapping[str, Any], actor: Actor) -> Queued:
    """`values` are the fields of a `QueueItem`, whose ref may be left out."""
    if values.get("ref") is None:
        result = write_one(_WITHOUT_REFS, {**values, "ref": new_key()}, actor)
    else:
        result = write_one(QUEUE_TRAINS, dict(values), actor)
    job_id = result.id or 0
    if result.effect is Effect.UPDATED:
        return Queued(job_id, f"Job {job_id} was waiting with the same key, and took this input.")
    if result.effect is Effect.EXISTING:
        job = jobs_by_id([job_id], actor).get(job_id) if actor.can(*READ_JOB_PERMISSIONS) else None
        state = f", and {_STATES[job.state]}" if job else ""
        return Queued(job_id, f"Job {job_id} has this ref already{state}. Nothing was queued.")
    return Queued(job_id, "")


def _write_without_refs(items: Sequence[QueueItem], actor: Actor) -> list[Result]:
    checked = check_items(items, actor, middleware.capture())
    return [_queue_without_ref(each) if isinstance(each, NewJob) else each for each in checked]


def _queue_without_ref(job: NewJob) -> Result:
    # A fingerprint marks a ref as the caller's own, and debouncing leaves such jobs alone.
    jobs = [job._replace(fingerprint="")]
    if window := definition_named(job.train_name).options.debounce:
        return queue_or_merge(jobs, window)[0]
    return queue_checked(jobs)[0]


_WITHOUT_REFS = replace(QUEUE_TRAINS, write=_write_without_refs)
