"""Queues jobs that callers describe, each at most once for its ref."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from pydantic import Field

from manifests.access import hidden_trains
from manifests.inputs.stored import Input
from manifests.trains.registry import definition_named
from manifests.writes.idempotency import forbidden, store_once
from manifests.writes.items import JobItem, Priority
from operations.actors import Actor
from operations.batches.items import Effect, Result, Writer
from operations.db.sql import AnyOf
from operations.errors import Invalid
from operations.values import Moment, Name, fingerprint
from runs import queueing
from runs.models import QueueEntry

REF_WITHDRAWN = "The job with this ref was withdrawn. Use a new ref to queue it again."


class QueueItem(JobItem):
    ref: Name = Field(description="Your own id for the job, which makes sending it again safe.")
    train: Name = Field(description="The train's name.")
    priority: Priority | None = Field(None, description="From 0 to 31. Higher runs first.")
    run_at: Moment | None = Field(None, description="The earliest time to run, with an offset.")

    def entry(self) -> QueueEntry:
        input_type = definition_named(self.train).input_type
        sent = self.input_over(Input(), input_type.schema)
        return self.entry_with(input_type.accept_json(sent), sent)

    def entry_with(self, stored: Input, sent: Any) -> QueueEntry:
        return queueing.new_entry(
            definition_named(self.train),
            stored,
            external_id=self.ref,
            fingerprint=self.fingerprint_with(sent),
            priority=self.priority or 0,
            run_at=self.run_at,
        )

    def fingerprint_with(self, sent: Any) -> str:
        """`sent` is the input without its defaults, which may differ each time."""
        return fingerprint(self.train, sent or None, self.priority or 0, self.run_at)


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


def queue_once(
    candidates: Sequence[QueueEntry | Result],
    actor: Actor | None = None,
    store: Callable[[list[QueueEntry]], None] = queueing.enqueue,
) -> list[Result]:
    """Queue each entry whose ref is new. With an actor, refuse the trains hidden from them."""
    results = store_once(candidates, store, actor)
    repeats = [result.id for result in results if result.effect == Effect.EXISTING]
    if not repeats:
        return results
    # A plain success would tell the caller that a job is on its way.
    repeated = QueueEntry.objects.filter(AnyOf("pk", repeats))
    withdrawn = set(repeated.of_withdrawn_jobs().values_list("pk", flat=True))
    conflict = Result.failure(HTTPStatus.CONFLICT, REF_WITHDRAWN)
    return [conflict if result.id in withdrawn else result for result in results]


QUEUE_TRAINS = Writer(
    "queueTrains",
    QueueItem,
    ("runs.add_queueentry",),
    lambda items, actor: queue_once(check_items(items, actor)),
)
