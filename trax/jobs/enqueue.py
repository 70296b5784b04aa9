"""Queues a job from Python."""

from datetime import datetime
from http import HTTPStatus

from django.db import IntegrityError, transaction

from manifests.trains.registry import Definition
from operations.db.async_db import outside_event_loop
from runs import queueing
from runs.items import QueueItem, queue_once
from runs.models import QueueEntry, Run
from runs.models.entry import new_key


def enqueue(
    definition: Definition,
    given: object,
    *,
    ref: str | None,
    run_at: datetime | None,
    priority: int,
    parent: Run | None = None,
) -> int:
    fields = {"train": definition.name, "run_at": run_at, "priority": priority}
    item = QueueItem.parse({"ref": new_key() if ref is None else ref, **fields})
    input_type = definition.input_type
    value = input_type.validate(given)
    stored = input_type.store(value)
    entry = item.entry_with(stored, None if ref is None or given is None else stored.as_sent())
    entry.parent_id = parent.pk if parent else None

    def store() -> int:
        if ref is None:
            queueing.enqueue([entry])
            return entry.pk
        try:
            with transaction.atomic():
                [result] = queue_once([entry])
        except IntegrityError:  # another caller has just committed the same ref
            [result] = queue_once([entry])
        if result.status == HTTPStatus.CONFLICT and given is not None:
            entry.fingerprint = item.fingerprint_with(input_type.as_sent_by_0_1(value))
            [result] = queue_once([entry])
        if parent and not result.succeeded and (earlier := _queued_by_earlier_attempt(ref, parent)):
            return earlier
        return result.raise_if_failed().id or 0

    return outside_event_loop(store)


def _queued_by_earlier_attempt(ref: str, parent: Run) -> int | None:
    """A retry may work out other values for its child, such as a later time. The first stands."""
    attempts = Run.objects.filter(entry__job_key=parent.entry.job_key).exclude(pk=parent.pk)
    children = QueueEntry.objects.filter(external_id=ref, parent_id__in=attempts.values("pk"))
    return children.values_list("pk", flat=True).first()
