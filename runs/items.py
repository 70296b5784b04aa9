"""A job as callers describe it, in a batch or a file."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import Any

from pydantic import Field, ValidationError, ValidationInfo, field_validator

from manifests.trains.options import PRIORITY_HELP, Priority, QueueName, Seconds, SomeSeconds
from manifests.trains.registry import Definition, definition_named
from manifests.trains.sync import record_modules
from manifests.writes.items import JobItem
from manifests.writes.refusals import refusal_of_new_input
from operations import involved_trains
from operations.actors import Actor
from operations.batches.items import Item, Result, Writer
from runs import middleware
from runs.models import NewJob
from runs.refs import queue_once
from trax.core.errors import Invalid
from trax.core.inputs.stored import Input
from trax.core.values import Moment, Name, fingerprint

EXPIRES_HELP = "The seconds after it is due, or the time, by which it must have started."
TIMEOUT_HELP = "The seconds that a run may take, if not the train's own."


class JobOptions(Item):
    """What a caller may choose for a job, in place of its train's defaults."""

    priority: Priority | None = Field(None, description=PRIORITY_HELP)
    run_at: Moment | None = Field(None, description="The earliest time to run, with an offset.")
    delay: Seconds | None = Field(None, description="The seconds to wait, in place of `run_at`.")
    queue: QueueName | None = Field(None, description="The queue, if not the train's own.")
    expires: SomeSeconds | Moment | None = Field(None, description=EXPIRES_HELP)
    timeout: SomeSeconds | None = Field(None, description=TIMEOUT_HELP)

    @field_validator("expires", mode="wrap")
    @classmethod
    def _with_one_message(cls, expires: Any, validate: Any) -> Any:
        try:
            return validate(expires)
        except ValidationError:
            raise ValueError("Give seconds, up to a year, or a time with an offset.") from None

    @field_validator("delay")
    @classmethod
    def _not_with_a_time(cls, delay: float | None, info: ValidationInfo) -> float | None:
        if delay is not None and info.data.get("run_at"):
            raise ValueError("Give `delay` or `run_at`, not both.")
        return delay

    def fingerprint(self, train_name: str, sent: Any, sender: str = "") -> str:
        """It leaves out all defaults, the input's and the train's, which may differ next time.

        For an input with secrets, give `Actor.sender`. Then nobody else's job matches this one, so
        nobody can test a guess at a secret by sending the ref again.
        """
        rest: tuple[Any, ...] = (self.delay, self.queue) if self.delay or self.queue else ()
        if self.expires or self.timeout:
            rest += ("expires", self.expires, self.timeout)
        if sender:
            rest += (sender,)
        return fingerprint(train_name, sent or None, self.priority or 0, self.run_at, *rest)

    def new_job(
        self,
        definition: Definition,
        stored: Input,
        ref: str,
        fingerprint: str,
        middleware_context: str = "",
    ) -> NewJob:
        defaults = definition.options
        expires = self.expires or defaults.expires
        return NewJob(
            ref,
            fingerprint,
            definition.name,
            stored.text,
            stored.secrets,
            stored.fields_set,
            defaults.priority if self.priority is None else self.priority,
            defaults.max_retries,
            queue=self.queue or defaults.queue,
            key=definition.key_of(stored),
            middleware_context=middleware_context,
            run_at=self.run_at,
            delay=max(self.delay or 0, defaults.debounce or 0),
            timeout_seconds=ceil(self.timeout) if self.timeout else None,
            fair_value=definition.fair_value_of(stored),
            expires_at=expires if isinstance(expires, datetime) else None,
            expires_after=None if isinstance(expires, datetime) else expires,
        )


class QueueItem(JobOptions, JobItem):
    ref: Name = Field(description="Your own id for the job, which makes sending it again safe.")
    train: Name = Field(description="The train's name.")

    def job(self, actor: Actor, middleware_context: str = "") -> NewJob:
        definition = definition_named(self.train)
        sent = self.input_over(Input(), definition.input_type.schema)
        stored = definition.input_type.accept_json(sent)
        marks = self.fingerprint(self.train, sent, actor.sender if stored.secrets else "")
        return self.new_job(definition, stored, self.ref, marks, middleware_context)


def check_items(
    items: Sequence[QueueItem], actor: Actor, middleware_context: str = ""
) -> list[NewJob | Result]:
    """A job for each valid item, and a failure for each of the others."""
    refusal = refusal_of_new_input(actor)
    checked: list[NewJob | Result] = []
    for item in items:
        try:
            job = refusal(item.train) or item.job(actor, middleware_context)
            # Ask again, since that may have imported a task whose code is stricter than its row.
            checked.append(refusal(item.train) or job)
        except Invalid as error:
            checked.append(Result.invalid(error))
    involved_trains.note(item.train for item in items)
    record_modules(job.train_name for job in checked if isinstance(job, NewJob))
    return checked


def queue_checked(checked: Sequence[NewJob | Result], *, dry_run: bool = False) -> list[Result]:
    results = iter(queue_once([job for job in checked if isinstance(job, NewJob)], dry_run=dry_run))
    return [next(results) if isinstance(each, NewJob) else each for each in checked]


QUEUE_TRAINS = Writer(
    "queueTrains",
    QueueItem,
    ("runs.add_queueentry",),
    lambda items, actor: queue_checked(check_items(items, actor, middleware.capture())),
)
