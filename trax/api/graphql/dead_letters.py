import time
from typing import Any
from uuid import UUID

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from graphene import Boolean, Int, NonNull, ObjectType, String

from deadletters import causes as grouping
from deadletters.filters import DEAD_LETTERS, DeadLetterFilter
from deadletters.kinds import ACKNOWLEDGE, REQUEUE
from deadletters.models import AWAITING, DeadLetter
from operations.actors import Actor
from operations.bulk import controls, progress, runner
from operations.bulk.access import readable_operations
from operations.models import BulkOperation, Status
from runs.models import Run
from trax.api.graphql import enums, lists, scalars
from trax.api.graphql.answers import ASK_AFRESH, IDS, MESSAGE, SUCCESS, act_on_list, act_on_one
from trax.api.graphql.declaring import list_of, non_null, nullable, required
from trax.api.graphql.declaring import mutations as all_mutations
from trax.api.graphql.declaring import queries as all_queries
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import Page, clamp

queries = all_queries.nest("dead_letters", "DeadLetterQueries", "Reads of dead letters.")
mutations = all_mutations.nest("dead_letters", "DeadLetterMutations", "Actions on dead letters.")

WAIT_SECONDS = 20
LETTER_ID = required(Long, "The dead letter's id.")
NOTE = required(String, ACKNOWLEDGE.option_fields["note"].description)
_ALL_AWAITING = DeadLetterFilter(status=AWAITING)
_JOB_STATUS = {Status.PAUSED: "RUNNING", Status.FINISHED: "SUCCEEDED"}


class DeadLetterSummary(ObjectType):
    """A job that used up its retries."""

    id = non_null(Long, "Its id.")
    manifest_name = non_null(String, "The train's name.", "train_name")
    manifest_id = nullable(Long, "Its manifest's id, if the job has one.")
    manifest_external_id = nullable(String, "Its manifest's ref.")
    execution_id = nullable(Long, "The job's last run.", "run_id")
    status = non_null(enums.DeadLetterStatus, "What has been done about it.")
    dead_lettered_at = non_null(DateTime, "When the job gave up.", "created_at")
    reason = non_null(String, "The last error.")
    cause = non_null(String, "A hash that is the same for failures that are alike.")
    retry_count_at_dead_letter = non_null(Int, "How many retries the job had.", "retries_used")
    resolved_at = nullable(DateTime, "When it was requeued or acknowledged.")
    resolution_note = nullable(String, "The note of its acknowledgement.", "note")
    retry_metadata_id = nullable(Long, "The run that its requeue led to.")


class DeadLetterCause(ObjectType):
    """Awaiting dead letters that failed alike."""

    cause = non_null(String, "The hash to filter by.")
    train_name = non_null(String, "The train's name.")
    sample_reason = non_null(String, "The newest one's error.")
    count = non_null(Int, "How many await.")
    first_at = non_null(DateTime, "When the first was dead-lettered.")
    last_at = non_null(DateTime, "When the last was.")


class DeadLetterMessage(ObjectType):
    """Awaiting dead letters with exactly the same error."""

    reason = non_null(String, "The error.")
    count = non_null(Int, "How many await.")


class DeadLetterRequeueJob(ObjectType):
    """A view of a REQUEUE operation."""

    id = non_null(scalars.UUID, "The operation's id.")
    status = non_null(enums.DeadLetterRequeueJobStatus, "Where it is.")
    awaiting_at_start = non_null(Int, "How many dead letters it covers.")
    started_at = non_null(DateTime, "When it started.")
    finished_at = nullable(DateTime, "When it ended.")
    count = nullable(Int, "How many it requeued, once it has ended.")
    processed = non_null(Int, "How many have an outcome.")
    message = non_null(String, "Where it is, or how it ended.")
    started = non_null(Boolean, "False if the request found it already running.")


class DeadLetterOperationResult(ObjectType):
    """The answer to an action on one dead letter."""

    success = SUCCESS
    work_queue_id = nullable(Long, "The entry that a requeue made.")
    message = MESSAGE


class BatchDeadLetterResult(ObjectType):
    """The answer to an action on several dead letters."""

    success = SUCCESS
    count = non_null(Int, "How many changed.")
    message = MESSAGE


def _summaries(letters: QuerySet[DeadLetter]) -> QuerySet[Any]:
    # The entry may be a job's first, if the dead letter had no run and so no job to continue.
    later = Run.objects.filter(later_entry_id=OuterRef("requeued_as")).values("pk")
    first = Run.objects.filter(job=OuterRef("requeued_as"), later_entry_id=None).values("pk")
    return letters.annotate(
        manifest_external_id=F("manifest__external_id"),
        retry_metadata_id=Coalesce(Subquery(later), Subquery(first)),
    )


def _job(operation: BulkOperation, *, started: bool = True) -> dict[str, Any]:
    return {
        "operation": operation,
        "id": operation.pk,
        "status": _JOB_STATUS.get(Status(operation.status), operation.status),
        "awaiting_at_start": operation.total,
        "started_at": operation.started_at,
        "finished_at": operation.finished_at,
        "count": operation.changed if operation.has_ended else None,
        "processed": operation.cursor,
        "message": progress.message(operation),
        "started": started,
    }


def _requeues(actor: Actor) -> QuerySet[BulkOperation]:
    return readable_operations(actor).listed().filter(kind=REQUEUE.name)


@queries.query(lists.paged(DeadLetterSummary), **lists.list_arguments(DEAD_LETTERS))
def dead_letters(actor: Actor, **arguments: Any) -> Page:
    """Lists dead letters."""
    return lists.filtered_page(DEAD_LETTERS, actor, _summaries, arguments)


@queries.query(DeadLetterSummary, id=LETTER_ID)
def dead_letter(actor: Actor, id: int) -> Any:
    """Reads one dead letter, or null."""
    return _summaries(DEAD_LETTERS.readable(actor)).filter(pk=id).first()


@queries.query(NonNull(list_of(DeadLetterCause)), take=lists.take(25))
def causes(actor: Actor, take: int) -> list[grouping.Cause]:
    """Groups the dead letters that await by cause, the commonest first."""
    return grouping.commonest(DEAD_LETTERS.readable(actor), clamp(take))


@queries.query(
    NonNull(list_of(DeadLetterMessage)),
    cause=required(String, "The cause's hash."),
    take=lists.take(20),
)
def cause_messages(actor: Actor, cause: str, take: int) -> list[grouping.Message]:
    """Lists the distinct errors of a cause's awaiting dead letters, the commonest first."""
    conditions = DeadLetterFilter.for_action({"cause": cause})
    letters = DEAD_LETTERS.readable(actor).filter(conditions.matching())
    return grouping.commonest_messages(letters, clamp(take))


@queries.query(DeadLetterRequeueJob, id=required(scalars.UUID, "The operation's id."))
def requeue_all_job(actor: Actor, id: UUID) -> dict[str, Any] | None:
    """Reads a requeue that `requeueAllDeadLetters` started, or null."""
    operation = _requeues(actor).filter(pk=id).first()
    return _job(operation) if operation else None


@mutations.mutation(DeadLetterOperationResult, id=LETTER_ID, ask_afresh=ASK_AFRESH)
def requeue_dead_letter(actor: Actor, id: int, ask_afresh: bool) -> dict[str, Any]:
    """Queues a dead letter's job again."""
    requeued = act_on_one(REQUEUE, actor, id, ask_afresh=ask_afresh)
    return requeued | {"work_queue_id": DeadLetter.objects.get(pk=id).requeued_as_id}


@mutations.mutation(BatchDeadLetterResult, ids=IDS, ask_afresh=ASK_AFRESH)
def requeue_dead_letters(actor: Actor, ids: list[int], ask_afresh: bool) -> dict[str, Any]:
    """Queues these dead letters' jobs again. Those of one manifest fold into one run."""
    return act_on_list(REQUEUE, actor, ids, ask_afresh=ask_afresh)


@mutations.mutation(DeadLetterRequeueJob, atomic=False, ask_afresh=ASK_AFRESH)
def requeue_all_dead_letters(actor: Actor, ask_afresh: bool) -> dict[str, Any]:
    """Starts a bulk requeue of all awaiting dead letters, or returns the one in progress."""
    operation, started = controls.start_unless_running(
        REQUEUE, actor, _ALL_AWAITING, {"ask_afresh": ask_afresh}
    )
    return _job(operation, started=started)


@mutations.mutation(DeadLetterOperationResult, id=LETTER_ID, note=NOTE)
def acknowledge_dead_letter(actor: Actor, id: int, note: str) -> dict[str, Any]:
    """Sets a dead letter aside."""
    return act_on_one(ACKNOWLEDGE, actor, id, note=note)


@mutations.mutation(BatchDeadLetterResult, ids=IDS, note=NOTE)
def acknowledge_dead_letters(actor: Actor, ids: list[int], note: str) -> dict[str, Any]:
    """Sets these dead letters aside."""
    return act_on_list(ACKNOWLEDGE, actor, ids, note=note)


@mutations.mutation(BatchDeadLetterResult, atomic=False, note=NOTE)
def acknowledge_all_dead_letters(actor: Actor, note: str) -> dict[str, Any]:
    """Starts a bulk acknowledgement of all that await, and waits up to 20 seconds for its end."""
    deadline = time.monotonic() + WAIT_SECONDS
    operation = controls.start_now(ACKNOWLEDGE, actor, _ALL_AWAITING, {"note": note})
    for _ in runner.drive(operation):
        if time.monotonic() > deadline:
            break
    return {
        "success": operation.status in {Status.RUNNING, Status.FINISHED},
        "count": operation.changed,
        "message": f"{progress.message(operation)} This is operation {operation.pk}.",
        "operation": operation,
    }
