from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from graphene import Boolean, Float, Int, NonNull, ObjectType, String

from operations.actors import Actor
from runs.filters import RUNS
from runs.kinds import CANCEL
from runs.models import Checkpoint, LogLine, Run, Step, StepState, of_attempt
from runs.redoing import kept_steps
from trax.api.graphql import enums, lists
from trax.api.graphql.answers import ASK_AFRESH, IDS, OperationResponse, act_on_list, act_on_one
from trax.api.graphql.declaring import (
    list_of,
    mutations,
    non_null,
    nullable,
    optional,
    queries,
    required,
)
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import Page, clamp, in_order
from trax.core.db.sizes import StoredBytes, require_answer_fits
from trax.jobs.requeue import requeue_run

RUN_ID = required(Long, "The execution's id.")


class Progress(ObjectType):
    """What a train last gave to `run.progress`."""

    done = non_null(Long, "How much is done.")
    total = nullable(Long, "Of how much, if the train said.")


class ExecutionSummary(ObjectType):
    """A run: one attempt at a job."""

    id = non_null(Long, "Its id.")
    external_id = non_null(
        String, "Its queue entry's ref, which is generated if none was given.", "ref"
    )
    name = non_null(String, "The train's name.", "train_name")
    train_state = non_null(enums.TrainState, "Where it is.", "state")
    start_time = non_null(DateTime, "When it started.", "started_at")
    end_time = nullable(DateTime, "When it ended.", "ended_at")
    manifest_id = nullable(Long, "The manifest that it ran for.")
    parent_id = nullable(Long, "The run that queued it.")
    host_name = nullable(String, "The node that ran it.", "host_name")
    queue = non_null(String, "The name of the queue that it came from.", "queue_name")
    subject_key = nullable(String, "The key that it holds while it is active.", "key")
    progress = nullable(Progress, "How far it got, if its train reports that.")
    cancellation_requested = non_null(Boolean, "Whether it was asked to stop.", "cancel_requested")
    cancel_requested_by = nullable(String, "Who asked it to stop.")
    currently_running_junction = nullable(String, "The junction that it is in.", "junction")
    failure_class = non_null(enums.FailureClass, "What kind of failure it had.")
    failure_junction = nullable(String, "The junction in which it failed.", "failure_junction")
    failure_reason = nullable(String, "The error's message.", "failure_reason")


class ExecutionDetail(ExecutionSummary):
    """A run, with its payloads."""

    failure_exception = nullable(String, "The error's type.", "failure_exception")
    stack_trace = nullable(String, "The error's traceback.", "stack_trace")
    input = nullable(String, "Its input as JSON, with secrets masked.", "entry.input")
    output = nullable(String, "Its result as JSON, with secrets masked.", "output")
    child_count = non_null(Int, "How many runs it has as children.")
    replay_decisions_of = nullable(Long, "The run whose decisions it replays.", "replay_of")
    work_queue_entry_id = nullable(Long, "The entry that asked for it.", "entry_id")
    dead_letter_id = nullable(Long, "The dead letter that it left.")


class JunctionStep(ObjectType):
    """A run's passage through one junction."""

    position = non_null(Int, "Its place in the run, from 0.")
    name = non_null(String, "The junction's name.")
    state = non_null(enums.JunctionRunState, "Where it is.")
    started_at = non_null(DateTime, "When the run entered it.")
    ended_at = nullable(DateTime, "When the run left it.")
    duration_ms = nullable(Float, "The milliseconds in between.")


class LogRecord(ObjectType):
    """A line that a run's train logged."""

    number = non_null(Long, "Its place in the log, from 1. It jumps where lines were left out.")
    logged_at = non_null(DateTime, "When it was logged.")
    level = non_null(String, "The name of its level, such as INFO.")
    logger = non_null(String, "The name of its logger.")
    message = non_null(String, "Its text and any traceback, with secrets masked.")


class DecisionRecord(ObjectType):
    """An answer that a run recorded."""

    id = non_null(Long, "Its id.")
    metadata_id = non_null(Long, "The run's id.", "run_id")
    question_key = nullable(String, "The question's name.", "masked_name")
    occurrence = non_null(Int, "How often the run had asked the same question before.")
    answer = nullable(String, "The answer as JSON, with secrets masked.", "masked_result")
    replayed = non_null(Boolean, "Whether it came from an earlier attempt.")
    decided_at = non_null(DateTime, "When the answer was first given.", "ended_at")


class DecisionPage(ObjectType):
    """One page of a run's decisions, oldest first."""

    items = non_null(list_of(DecisionRecord), "The decisions of this page.")
    take = non_null(Int, "The page's size, after clamping.")
    next_cursor = nullable(Long, "The last id of this page, or null if it is empty.")


ExecutionPage = lists.paged(ExecutionSummary)


def summaries(runs: QuerySet[Run]) -> QuerySet[Any]:
    """A large column is read only if a query asks for its field."""
    open_steps = Step.objects.filter(run=OuterRef("pk"), state=StepState.IN_PROGRESS)
    return runs.defer(*Run.LARGE).annotate(
        ref=of_attempt("external_id"),
        queue_name=of_attempt("queue"),
        junction=Subquery(open_steps.order_by("-position").values("name")[:1]),
    )


@queries.query(
    ExecutionPage,
    order=required(enums.SortOrder, "The order, by id.", "NEWEST"),
    **lists.list_arguments(RUNS),
)
def executions(actor: Actor, order: str, **arguments: Any) -> Page:
    """Lists runs."""
    return lists.filtered_page(RUNS, actor, summaries, arguments, oldest_first=order == "OLDEST")


@queries.query(ExecutionDetail, id=RUN_ID)
def execution_detail(actor: Actor, id: int) -> Any:
    """Reads one run, or null."""
    runs = RUNS.readable(actor)
    detailed = summaries(runs).annotate(dead_letter_id=F("dead_letter"))
    if run := detailed.filter(pk=id).first():
        run.child_count = runs.filter(parent_id=id).count()
    return run


@queries.query(ExecutionPage, parent_id=RUN_ID, take=lists.take(25), after_id=lists.AFTER_ID)
def execution_children(actor: Actor, **arguments: Any) -> Page:
    """Lists the runs that a run queued."""
    return lists.filtered_page(RUNS, actor, summaries, arguments)


@queries.query(
    NonNull(list_of(JunctionStep)),
    metadata_id=RUN_ID,
    after_position=optional(Int, "Continues after this position."),
    take=lists.take(500),
)
def junction_runs(
    actor: Actor, metadata_id: int, take: int, after_position: int | None = None
) -> Any:
    """Lists a run's steps, in order."""
    steps = Step.objects.filter(run__in=RUNS.readable(actor).filter(pk=metadata_id))
    return in_order(steps, "position", after=after_position)[: clamp(take)]


@queries.query(
    NonNull(list_of(LogRecord)),
    execution_id=RUN_ID,
    after_number=optional(Long, "Continues after this line."),
)
def execution_log(actor: Actor, execution_id: int, after_number: int | None = None) -> Any:
    """Lists the lines that are kept of a run's log, in order."""
    lines = LogLine.objects.filter(run__in=RUNS.readable(actor).filter(pk=execution_id))
    return in_order(lines, "number", after=after_number)


@queries.query(
    NonNull(DecisionPage), metadata_id=RUN_ID, after_id=lists.AFTER_ID, take=lists.take(50)
)
def decisions(actor: Actor, metadata_id: int, **paging: Any) -> Page:
    """Lists a run's decisions."""
    run = RUNS.readable(actor).filter(pk=metadata_id)
    rows = Checkpoint.objects.decisions().filter(job__in=run.values("job"), run=metadata_id)
    ids = in_order(rows, "pk", after=paging.get("after_id")).values_list("pk", flat=True)
    require_answer_fits(ids[: clamp(paging["take"])], (rows, "pk", StoredBytes("result")))
    return Page(rows, rows.prefetch_related("run__job"), oldest_first=True, **paging)


@mutations.mutation(OperationResponse, id=RUN_ID)
def cancel_execution(actor: Actor, id: int) -> dict[str, Any]:
    """Cancels a pending run, or asks one in progress to stop at its next junction."""
    return act_on_one(CANCEL, actor, id)


@mutations.mutation(OperationResponse, ids=IDS)
def cancel_executions(actor: Actor, ids: list[int]) -> dict[str, Any]:
    """Cancels those of these runs that are active."""
    return act_on_list(CANCEL, actor, ids)


@mutations.mutation(OperationResponse, id=RUN_ID, ask_afresh=ASK_AFRESH)
def requeue_execution(actor: Actor, id: int, ask_afresh: bool) -> dict[str, Any]:
    """Queues an ended run's job again, and returns the new entry's id."""
    entry_id = requeue_run(id, actor, ask_afresh=ask_afresh)
    message = f"Queued as entry {entry_id}. {kept_steps(id)}".rstrip()
    return {"success": True, "count": 1, "id": entry_id, "message": message}
