"""A job as one thing, across its attempts."""

from typing import Any

from graphene import Boolean, Int, ObjectType, String

from operations.actors import Actor
from runs import signalling, states
from runs.filters import JOBS
from runs.job_search import WaitingReason, with_facts
from runs.models import Run
from trax.api.graphql import enums, lists
from trax.api.graphql.answers import OperationResponse
from trax.api.graphql.declaring import (
    list_of,
    mutations,
    non_null,
    nullable,
    optional,
    queries,
    required,
)
from trax.api.graphql.executions import ExecutionSummary, Progress, summaries
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.paging import Page
from trax.core.db.sql import AnyOf
from trax.core.errors import Refused
from trax.jobs import lookup
from trax.jobs.checkpoints import MAX_SHOWN_BYTES


class JobWait(ObjectType):
    """Why a job that is QUEUED or WAITING is not running."""

    reason = non_null(String, "A code, such as PAUSED, RETRY_TIME, SLEEP, SIGNAL or CHILDREN.")
    message = non_null(String, "The same, in words.")
    until = nullable(DateTime, "The time that it waits for, if any.")


class JobCheckpoint(ObjectType):
    """A step, a decision or a wait that a job has stored."""

    kind = non_null(String, "STEP, DECISION, SLEEP, SIGNAL or CHILDREN.")
    name = non_null(String, "Its name.")
    run_id = non_null(Long, "The run that first reached it.")
    started_at = non_null(DateTime, "When that was.")
    ended_at = nullable(DateTime, "When it ended, or when a sleep will.")
    result = nullable(String, "Its result or payload as JSON, with secrets masked.", "result_json")
    is_result_left_out = non_null(Boolean, f"Whether that is over {MAX_SHOWN_BYTES:,} bytes.")
    children = nullable(Int, "How many children a gather queued.")
    children_left = nullable(Int, "How many of those have not been counted as ended.")


def _result(job: lookup.Job) -> str | None:
    return job.runs[-1].output if job.state == states.JobState.COMPLETED else None


def _runs(job: lookup.Job) -> Any:
    return summaries(Run.objects.filter(AnyOf("pk", [run.pk for run in job.runs]))).order_by("pk")


class Job(ObjectType):
    """A job, across its retries, postponements and requeues."""

    id = non_null(Long, "The id that queueing returned.")
    ref = non_null(String, "Its ref, which is generated if none was given.")
    train = non_null(String, "The train's name.")
    state = non_null(enums.JobState, "Where it is.")
    queue = non_null(String, "The name of its queue.")
    subject_key = nullable(
        String, "The key that keeps it apart from other jobs of its train.", "key"
    )
    input = nullable(
        String, "Its input as JSON, with secrets masked.", lambda it: it.current_entry.input
    )
    result = nullable(String, "What the train returned, as JSON, once it is COMPLETED.", _result)
    error = nullable(String, "The latest failure, unless it is COMPLETED.")
    expires_at = nullable(DateTime, "By when its next attempt must start, or had to.")
    superseded_by = nullable(Long, "The job for which debounce dropped its retry.")
    cancel_requested_by = nullable(String, "Who asked its latest run to stop, if anyone did.")
    attempts = non_null(Int, "How many runs have started.")
    progress = nullable(Progress, "How far its latest run got.")
    waiting = nullable(JobWait, "Why it is not running, while it is QUEUED or WAITING.")
    runs = non_null(list_of(ExecutionSummary), "Its runs, oldest first.", _runs)
    checkpoints = non_null(list_of(JobCheckpoint), "Those that it keeps, oldest first.")


class JobSummary(ObjectType):
    """A job in a list. `job` has its input, its result and its runs."""

    id = non_null(Long, "The id that queueing returned.")
    ref = non_null(String, "Its ref, which is generated if none was given.", "external_id")
    train = non_null(String, "The train's name.", "train_name")
    state = non_null(enums.JobState, "Where it is.")
    queue = non_null(String, "The name of its queue.")
    step = nullable(String, "The step that it waits at, is in, or last failed in.")
    waiting_reason = nullable(enums.of(WaitingReason), "What it waits for, while it is WAITING.")
    parent_id = nullable(Long, "The id of the job that queued it.", "parent_job_id")
    manifest_id = nullable(Long, "The manifest that it is for.")
    created_at = non_null(DateTime, "When it was queued.")
    ended_at = nullable(DateTime, "When it ended, if it has.")


@queries.query(lists.paged(JobSummary), **lists.list_arguments(JOBS))
def jobs(actor: Actor, **arguments: Any) -> Page:
    """Lists jobs, the newest first."""
    return lists.filtered_page(JOBS, actor, with_facts, arguments)


@mutations.mutation(
    OperationResponse,
    id=required(Long, "The id that queueing returned."),
    name=required(String, "The name that the job gives to run.wait_for."),
    payload=optional(String, "What the wait returns, as JSON."),
    ref=optional(String, "Your own name for this signal. A repeat is dropped."),
)
def signal_job(actor: Actor, id: int, payload: str | None = None, **given: Any) -> dict[str, Any]:
    """Sends a job a signal, which may come before its wait."""
    signal = signalling.Signal.parse(given | {"payload": signalling.read_payload(payload)})
    is_new = signalling.signal_job(id, signal, actor)
    return {"success": True, "count": int(is_new), "id": id, "message": signalling.ANSWERS[is_new]}


@queries.query(
    Job,
    id=optional(Long, "The id that queueing returned."),
    ref=optional(String, "The job's ref, in place of its id."),
)
def job(actor: Actor, id: int | None = None, ref: str | None = None) -> lookup.Job | None:
    """Reads one job, or null."""
    if id is not None and ref is None:
        return lookup.jobs_by_id([id], actor).get(id)
    if ref is not None and id is None:
        return lookup.jobs_by_ref([ref], actor).get(ref)
    raise Refused("Give either id or ref.")
