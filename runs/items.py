"""Queues jobs that callers describe, each at most once for its ref."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from manifests.access import hidden_trains
from manifests.definitions import definition_named
from manifests.inputs import Input
from manifests.items import JobItem, Priority
from manifests.refs import forbidden, store_once
from operations.actors import Actor
from operations.items import Result, Writer
from operations.refusals import Invalid
from operations.values import Moment, Name, fingerprint
from runs import queueing
from runs.models import QueueEntry


class QueueItem(JobItem):
    ref: Name = Field(description="Your own id for the job, which makes sending it again safe.")
    train: Name = Field(description="The train's name.")
    priority: Priority | None = Field(None, description="From 0 to 31. Higher runs first.")
    run_at: Moment | None = Field(None, description="The earliest time to run, with an offset.")

    def entry(self) -> QueueEntry:
        definition = definition_named(self.train)
        sent = self.input_over(Input(), definition.input_schema)
        return self.entry_with(definition.accept_json(sent), sent)

    def entry_with(self, stored: Input, sent: Any) -> QueueEntry:
        """`sent` is the input before its check, whose defaults may differ each time."""
        priority = self.priority or 0
        return queueing.new_entry(
            definition_named(self.train),
            stored,
            external_id=self.ref,
            fingerprint=fingerprint(self.train, sent or None, priority, self.run_at),
            priority=priority,
            run_at=self.run_at,
        )


def check_items(items: Sequence[QueueItem], actor: Actor) -> list[QueueEntry | Result]:
    """An unsaved entry for each sound item, and a failure for each of the others."""
    hidden = hidden_trains(actor)
    checked: list[QueueEntry | Result] = []
    for item in items:
        if item.train in hidden:
            checked.append(forbidden())
            continue
        try:
            checked.append(item.entry())
        except Invalid as error:
            checked.append(Result.invalid(error))
    return checked


def queue_once(candidates: Sequence[QueueEntry | Result]) -> list[Result]:
    return store_once(candidates, queueing.enqueue, None)


QUEUE_TRAINS = Writer(
    "queueTrains",
    QueueItem,
    ("runs.add_queueentry",),
    lambda items, actor: queue_once(check_items(items, actor)),
)
