"""A job as callers describe it, in a batch or a file."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import Field

from manifests.access import hidden_trains
from manifests.inputs.stored import Input
from manifests.trains.registry import Definition, definition_named
from manifests.writes.idempotency import forbidden
from manifests.writes.items import JobItem, Priority
from operations.actors import Actor
from operations.batches.items import Result, Writer
from operations.errors import Invalid
from operations.values import Moment, Name, fingerprint
from runs.models import NewJob
from runs.refs import queue_once


class QueueItem(JobItem):
    ref: Name = Field(description="Your own id for the job, which makes sending it again safe.")
    train: Name = Field(description="The train's name.")
    priority: Priority | None = Field(None, description="From 0 to 31. Higher runs first.")
    run_at: Moment | None = Field(None, description="The earliest time to run, with an offset.")

    def job(self) -> NewJob:
        definition, priority = definition_named(self.train), self.priority or 0
        sent = self.input_over(Input(), definition.input_type.schema)
        stored = definition.input_type.accept_json(sent)
        marks = job_fingerprint(self.train, sent, priority, self.run_at)
        return new_job(definition, stored, self.ref, marks, priority, self.run_at)


def new_job(
    definition: Definition,
    stored: Input,
    ref: str,
    fingerprint: str,
    priority: int,
    run_at: datetime | None,
    parent_id: int | None = None,
) -> NewJob:
    return NewJob(
        ref,
        fingerprint,
        definition.name,
        stored.text,
        stored.secrets,
        stored.fields_set,
        priority,
        definition.max_retries,
        parent_id,
        run_at,
    )


def job_fingerprint(train_name: str, sent: Any, priority: int, run_at: datetime | None) -> str:
    """`sent` is the input without its defaults, which may differ each time."""
    return fingerprint(train_name, sent or None, priority, run_at)


def check_items(items: Sequence[QueueItem], actor: Actor) -> list[NewJob | Result]:
    """A job for each valid item, and a failure for each of the others."""
    hidden = hidden_trains(actor)
    checked: list[NewJob | Result] = []
    for item in items:
        try:
            checked.append(forbidden() if item.train in hidden else item.job())
        except Invalid as error:
            checked.append(Result.invalid(error))
    return checked


def queue_checked(checked: Sequence[NewJob | Result], *, dry_run: bool = False) -> list[Result]:
    results = iter(queue_once([job for job in checked if isinstance(job, NewJob)], dry_run=dry_run))
    return [next(results) if isinstance(each, NewJob) else each for each in checked]


QUEUE_TRAINS = Writer(
    "queueTrains",
    QueueItem,
    ("runs.add_queueentry",),
    lambda items, actor: queue_checked(check_items(items, actor)),
)
