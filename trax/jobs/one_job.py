"""Queues the one job that a person describes in the command, the console or GraphQL."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from manifests.trains.registry import definition_named
from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.batches.writes import write_one
from runs import middleware
from runs.debounce import queue_or_merge
from runs.items import QUEUE_TRAINS, QueueItem, check_items, queue_checked
from runs.models import NewJob
from runs.models.entry import new_key


def queue_one(values: Mapping[str, Any], actor: Actor) -> int:
    """Return the job's id. `values` are the fields of a `QueueItem`, whose ref may be left out."""
    if values.get("ref") is None:
        return write_one(_WITHOUT_REFS, {**values, "ref": new_key()}, actor).id or 0
    return write_one(QUEUE_TRAINS, dict(values), actor).id or 0


def _write_without_refs(items: Sequence[QueueItem], actor: Actor) -> list[Result]:
    checked = check_items(items, actor, middleware.capture())
    return [_queue_without_ref(each) if isinstance(each, NewJob) else each for each in checked]


def _queue_without_ref(job: NewJob) -> Result:
    # A fingerprint marks a ref as the caller's own, and debouncing leaves such jobs alone.
    jobs = [job._replace(fingerprint="")]
    if definition_named(job.train_name).options.debounce:
        return Result.success(Effect.CREATED, queue_or_merge(jobs)[0])
    return queue_checked(jobs)[0]


_WITHOUT_REFS = replace(QUEUE_TRAINS, write=_write_without_refs)
