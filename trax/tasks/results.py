"""Describes a job as a `TaskResult`."""

import builtins
from contextlib import suppress
from datetime import datetime
from typing import Any

from runs.lanes import time_from
from runs.middleware import read_context
from runs.models import Run, RunState
from runs.states import JobState
from trax.engine import failures
from trax.engine.started import StartedRun
from trax.jobs.lookup import Job
from trax.tasks.arguments import Arguments
from trax.tasks.declared import Declaration
from trax.tasks.frameworks import Framework, Task, TaskResult

CONTEXT_NAME = "trax.tasks"  # where a job's `middleware_context` says how the task was called

_STATUSES = {
    JobState.QUEUED: "READY",
    JobState.RUNNING: "RUNNING",
    JobState.WAITING: "RUNNING",
    JobState.COMPLETED: "SUCCESSFUL",
    JobState.DEAD_LETTERED: "FAILED",
    JobState.CANCELLED: "FAILED",
    JobState.EXPIRED: "FAILED",
}


def new_result(framework: Framework, task: Task, id: str, status: str, **known: Any) -> TaskResult:
    times = dict.fromkeys(("enqueued_at", "started_at", "last_attempted_at", "finished_at"))
    return framework.base.TaskResult(
        task=task,
        id=id,
        status=framework.base.TaskResultStatus(status),
        backend=task.backend,
        **{**times, "errors": [], "worker_ids": [], **known},
    )


def result_of(job: Job, declared: Declaration, arguments: Arguments) -> TaskResult:
    framework, first, last = declared.framework, job.entries[0], job.entries[-1]
    call = read_context(last.middleware_context).get(CONTEXT_NAME, {})
    given = last.stored_input.revealed() or {}
    args, kwargs = arguments.as_call(given, call.get("positional", 0))
    started = [run for run in job.runs if run.host_id]
    ended_at = last.run.ended_at if last.run else last.left_queue_at
    deferred_to = None if first.run_at == first.created_at else first.run_at
    result = new_result(
        framework,
        _as_queued(declared, call, last.priority, last.queue, deferred_to),
        job.ref,
        _STATUSES[job.state],
        args=args,
        kwargs=kwargs,
        enqueued_at=_time(call, "enqueued_at", first.created_at),
        started_at=started[0].started_at if started else None,
        last_attempted_at=started[-1].started_at if started else None,
        finished_at=ended_at if job.has_ended else None,
        errors=[framework.base.TaskError(**error) for error in _errors(job)],
        worker_ids=[str(run.host_id) for run in started],
    )
    update(result, _return_value=job.result)
    return result


def first_result(run: StartedRun, declared: Declaration, arguments: Arguments) -> TaskResult:
    """During a job's first attempt, which has no history to read."""
    call = read_context(run.middleware_context).get(CONTEXT_NAME, {})
    args, kwargs = arguments.as_call(run.input.revealed() or {}, call.get("positional", 0))
    queued_at = None if call else time_from(run.queued_at)
    deferred_to = None if call or run.due_at == run.queued_at else time_from(run.due_at)
    return new_result(
        declared.framework,
        _as_queued(declared, call, run.lane.priority, run.lane.queue, deferred_to),
        run.ref,
        "RUNNING",
        args=args,
        kwargs=kwargs,
        enqueued_at=_time(call, "enqueued_at", queued_at),
        started_at=run.started_at,
        last_attempted_at=run.started_at,
        worker_ids=[str(run.host_id)],
    )


def update(result: TaskResult, **values: Any) -> None:
    """A result is frozen, so Django's own backends set its fields in this way too."""
    for name, value in values.items():
        object.__setattr__(result, name, value)


def error_fields(kind: type[BaseException], traceback: str) -> dict[str, str]:
    return {"exception_class_path": failures.class_path(kind), "traceback": traceback}


def _as_queued(
    declared: Declaration, call: dict[str, Any], priority: int, queue: str, due: datetime | None
) -> Task:
    task, run_after = declared.task, _time(call, "run_after", due)
    alias = call.get("backend", task.backend)
    if (priority, queue, run_after, alias) == (task.priority, task.queue_name, None, task.backend):
        return task
    # An operator may have chosen a queue that the backend's QUEUES lacks.
    with suppress(declared.framework.invalid_task):
        backend = alias if alias in declared.framework.backends else None
        return task.using(priority=priority, queue_name=queue, run_after=run_after, backend=backend)
    return task


def _time(call: dict[str, Any], name: str, otherwise: datetime | None) -> datetime | None:
    """The time as `enqueue()` gave it. A job that was queued in another way has no such record."""
    if name not in call:
        return otherwise
    return datetime.fromisoformat(call[name]) if call[name] else None


def _errors(job: Job) -> list[dict[str, str]]:
    errors = [_error_of(run) for run in job.runs if run.state == RunState.FAILED]
    if job.state == JobState.CANCELLED:
        why = "superseded by a newer one with its key" if job.superseded_by else "cancelled"
        errors.append(error_fields(failures.Cancelled, f"The job was {why}."))
    elif job.state == JobState.EXPIRED:
        errors.append(error_fields(failures.Cancelled, "The job expired before it could start."))
    return errors


def _error_of(run: Run) -> dict[str, str]:
    name = run.failure_exception
    text = run.stack_trace or f"{name}: {run.failure_reason}"
    if run.failure_exception_path:
        return {"exception_class_path": run.failure_exception_path, "traceback": text}
    # A failure that no exception caused, such as a lost host, has no class of its own.
    kind = getattr(builtins, name, None) or getattr(failures, name, RuntimeError)
    return error_fields(kind, text)
