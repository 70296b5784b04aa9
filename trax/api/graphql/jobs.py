"""A job as one thing, across its attempts."""

from typing import Any

from graphene import Int, ObjectType, String

from operations.actors import Actor
from runs import states
from runs.models import Run
from trax.api.graphql import enums
from trax.api.graphql.declaring import list_of, non_null, nullable, optional, queries
from trax.api.graphql.executions import ExecutionSummary, Progress, summaries
from trax.api.graphql.scalars import DateTime, Long
from trax.core.db.sql import AnyOf
from trax.core.errors import Refused
from trax.jobs import lookup


class JobWait(ObjectType):
    """Why a queued job has not started."""

    reason = non_null(String, "A code, such as PAUSED, RETRY_TIME or NO_HOST_FOR_QUEUE.")
    message = non_null(String, "The same, in words.")
    until = nullable(DateTime, "The time that it waits for, if any.")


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
    superseded_by = nullable(Long, "The job for which debounce dropped its retry.")
    cancel_requested_by = nullable(String, "Who asked its latest run to stop, if anyone did.")
    attempts = non_null(Int, "How many runs have started.")
    progress = nullable(Progress, "How far its latest run got.")
    waiting = nullable(JobWait, "Why it has not started, while it is QUEUED.")
    runs = non_null(list_of(ExecutionSummary), "Its runs, oldest first.", _runs)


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
