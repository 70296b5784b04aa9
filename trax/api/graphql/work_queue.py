from datetime import datetime
from typing import Any

from django.db.models import F, Max, OuterRef, QuerySet, Subquery
from graphene import Int, ObjectType, String

from deadletters.models import DeadLetter
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor
from runs.filters import QUEUE
from runs.kinds import WITHDRAW
from runs.models import EntryStatus, QueueEntry
from trax.api.graphql import enums, lists
from trax.api.graphql.answers import IDS, OperationResponse, act_on_list, act_on_one
from trax.api.graphql.declaring import input_type, non_null, nullable, optional, required
from trax.api.graphql.declaring import mutations as all_mutations
from trax.api.graphql.declaring import queries as all_queries
from trax.api.graphql.scalars import DateTime, Duration, Long
from trax.core.clock import END_OF_TIME
from trax.core.db.paging import Page
from trax.core.errors import renamed
from trax.core.values import JsonText
from trax.jobs.one_job import queue_one

queries = all_queries.nest("work_queue", "WorkQueueQueries", "Reads of the queue.")
mutations = all_mutations.nest("work_queue", "WorkQueueMutations", "Actions on the queue.")

_OWN_NAMES = {
    "train": "train_name",
    "input": "input_json",
    "run_at": "scheduled_at",
    "expires": "expires_at",
}


def _scheduled_at(entry: QueueEntry) -> datetime | None:
    return None if entry.run_at in (entry.created_at, END_OF_TIME) else entry.run_at


def _dispatched_at(entry: QueueEntry) -> datetime | None:
    return entry.left_queue_at if entry.status == EntryStatus.DISPATCHED else None


class WorkQueueSummary(ObjectType):
    """A queue entry: a request for one run."""

    id = non_null(Long, "Its id.")
    external_id = non_null(String, "Its ref, which is generated if none was given.")
    train_name = non_null(String, "The train's name.")
    status = non_null(enums.WorkQueueStatus, "Where it is.")
    priority = non_null(Int, PRIORITY_HELP)
    queue = non_null(String, "The name of its queue.")
    subject_key = nullable(
        String, "The key that keeps it apart from other jobs of its train.", "key"
    )
    postponements = non_null(Int, "How often its job has been postponed.")
    created_at = non_null(DateTime, "When it was queued.")
    scheduled_at = nullable(
        DateTime,
        "When it is due, unless that was at once, or its job waits with no timeout.",
        _scheduled_at,
    )
    dispatched_at = nullable(DateTime, "When it got its run.", _dispatched_at)
    manifest_id = nullable(Long, "The manifest that it is for.")
    metadata_id = nullable(Long, "Its run's id.")
    dead_letter_id = nullable(Long, "The newest dead letter that it was queued for.")
    replay_decisions_of = nullable(Long, "The run whose decisions it replays.", "replay_of")


QueueTrainInput = input_type(
    "QueueTrainInput",
    "A job to queue.",
    train_name=required(String, "The train's name."),
    input_json=optional(String, "Its input, as JSON."),
    priority=optional(Int, f"{PRIORITY_HELP} The default is the train's."),
    scheduled_at=optional(DateTime, "The earliest time to run."),
    delay=optional(Duration, "How long to wait, in place of `scheduledAt`."),
    queue=optional(String, "The queue, if not the train's own."),
    expires_at=optional(DateTime, "The time by which it must have started."),
    timeout=optional(Duration, "How long a run may take, if not the train's own."),
)


def _summaries(entries: QuerySet[QueueEntry]) -> QuerySet[Any]:
    requeued = DeadLetter.objects.filter(requeued_as=OuterRef("pk")).values("requeued_as")
    return entries.defer(*QueueEntry.INPUT, "middleware_context").annotate(
        metadata_id=F("run"),
        dead_letter_id=Subquery(requeued.annotate(newest=Max("pk")).values("newest")),
    )


@queries.query(lists.paged(WorkQueueSummary), **lists.list_arguments(QUEUE))
def work_queues(actor: Actor, **arguments: Any) -> Page:
    """Lists queue entries."""
    return lists.filtered_page(QUEUE, actor, _summaries, arguments)


@mutations.mutation(OperationResponse, input=required(QueueTrainInput, "The job."))
def queue_train(actor: Actor, input: dict[str, Any]) -> dict[str, Any]:
    """Queues one job, and returns its entry's id, by which `job` finds it."""
    item = {name: input.get(own) for name, own in _OWN_NAMES.items()}
    item |= {name: input.get(name) for name in ("priority", "delay", "queue", "timeout")}
    with renamed(_OWN_NAMES):
        entry_id, note = queue_one(item | {"input": JsonText.of(item["input"])}, actor)
    message = note or f"Queued as entry {entry_id}."
    return {"success": True, "count": 1, "id": entry_id, "message": message}


@mutations.mutation(OperationResponse, id=required(Long, "The entry's id."))
def cancel_work_queue_entry(actor: Actor, id: int) -> dict[str, Any]:
    """Withdraws a queued entry. Dead letters that were requeued as it are reopened."""
    return act_on_one(WITHDRAW, actor, id)


@mutations.mutation(OperationResponse, ids=IDS)
def cancel_work_queue_entries(actor: Actor, ids: list[int]) -> dict[str, Any]:
    """Withdraws those of these entries that are still queued."""
    return act_on_list(WITHDRAW, actor, ids)
