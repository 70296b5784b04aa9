"""Calls a Celery task through Celery's tracer, and turns what that returns into the run's end."""

import signal
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from itertools import count
from typing import Any, NoReturn

from billiard.compat import mem_rss
from billiard.einfo import ExceptionInfo
from celery import Task, signals, states
from celery.app import trace
from celery.app.task import Context
from celery.exceptions import Reject, SoftTimeLimitExceeded, TimeLimitExceeded

from runs.models import Job, NewJob, Run, WaitingEntry
from trax.contrib.celery.arguments import is_opaque
from trax.contrib.celery.messages import Message, request_for
from trax.contrib.celery.project import Running, celery_app, running
from trax.contrib.celery.queueing import queue_job
from trax.contrib.celery.results import is_revoked
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.inputs.stored import Input
from trax.engine.attempt import Attempt
from trax.engine.context import RunContext, attempt_of
from trax.engine.failures import PermanentError, RetryLater
from trax.engine.journal import EndWrite

HOSTNAME = f"celery@{socket.gethostname()}"

_SETTINGS = ("input", "secrets", "fields_set", "priority", "queue", "key", "timeout_seconds")
_tasks_run = count(1)


def call_task(definition: Any, run: RunContext) -> Any:
    attempt, task = attempt_of(run), definition.task
    request = request_for(attempt.run, definition.arguments, HOSTNAME)
    attempt.ignored_logger = trace.logger.name  # it would repeat the result, secrets and all
    if is_opaque(attempt.run.input):
        attempt.learn_secrets(definition.arguments.of_loaded(request["args"], request["kwargs"]))
    running.set(own := Running(attempt, task, request))
    if signals.task_received.receivers:
        signals.task_received.send(None, request=Context(request, name=task.name, headers={}))
    soft_limit = (request.get("timelimit") or (None, None))[1] or definition.soft_time_limit
    try:
        with _soft_time_limit(soft_limit) if soft_limit and attempt.is_isolated else nullcontext():
            result, info, *_ = definition.tracer(
                request["id"], request["args"], request["kwargs"], request
            )
    except Reject as rejection:  # from a hook
        _reject(own, rejection)
    finally:
        attempt.may_reuse_process = not attempt.is_isolated or _may_run_another()
    if info and info.state == states.RETRY and own.retry:
        _retry(definition, own, own.retry, info.retval)
    if own.retry:  # it went on after `retry(throw=False)`, so the retry is another job
        queue_job(own.retry.as_job(definition))
    if not info and not run.id:  # `trax.testing.run` returns it as it is
        return result
    if not info:
        return None if request.get("ignore_result", task.ignore_result) else _shown(attempt, result)
    if info.state == states.REJECTED:
        _reject(own, info.retval)
    if info.state == states.IGNORED:
        return None
    attempt.failure_details = {"is_dealt_with": True}
    raise info.retval


def _shown(attempt: Attempt, result: object) -> Input | None:
    """The job's own result. Celery's backend has stored it already, in whatever way it can."""
    with suppress(PermanentError):
        return None if isinstance(result, Iterator) else attempt.encode(result)
    return None


def _reject(own: Running, rejection: Reject) -> NoReturn:
    if rejection.requeue and own.task.acks_late:
        raise RetryLater(0)
    mark_as_failed(own.task, Context(own.request), rejection)
    own.attempt.failure_details = {"is_dealt_with": True}
    raise rejection


def stores_errors(task: Task, request: Context) -> bool:
    return bool(not request.ignore_result or task.store_errors_even_if_ignored)


def mark_as_failed(task: Task, request: Context, error: Exception) -> None:
    """For a failure that the tracer leaves to the worker."""
    stores = stores_errors(task, request)
    task.backend.mark_as_failure(request.id, error, request=request, store_result=stores)
    info = ExceptionInfo((type(error), error, error.__traceback__))
    call = request.id, request.args, request.kwargs
    if isinstance(error, TimeLimitExceeded):
        task.on_failure(error, *call, info)
        task.after_return(states.FAILURE, error, *call, None)
    signals.task_failure.send(
        task,
        task_id=request.id,
        exception=error,
        args=request.args,
        kwargs=request.kwargs,
        traceback=error.__traceback__,
        einfo=info,
    )


def _retry(definition: Any, own: Running, message: Message, retry: Any) -> NoReturn:
    """Fail this run, and have its job's next attempt be the message that the task published."""
    attempt = own.attempt
    # The job counts the retries from here, and so counts afresh after a requeue.
    message.headers["retries"] -= attempt.run.retries_used + 1
    job = message.as_job(definition)
    job = job._replace(timeout_seconds=job.timeout_seconds or attempt.run.timeout_seconds)
    size = len(job.input) + len(job.secrets) + len(job.middleware_context)
    attempt.journal.end_writes.append(EndWrite(store_retries, (attempt.run.job_id, job), size))
    attempt.failure_details = {"is_dealt_with": True, "retry_at": job.run_at or clock.now()}
    if attempt.run.id and is_revoked(message.task_id):
        Run.objects.cancel([attempt.run.id], "revoke()")
    raise retry.exc if isinstance(retry.exc, Exception) else retry


def store_retries(retries: Sequence[tuple[int, NewJob]]) -> None:
    """A retry may have other arguments or options. Its entry has just been added."""
    jobs = dict(retries)
    changed = {
        pk: values
        for pk, old in Job.objects.settings_of(jobs)
        if (values := [getattr(jobs[pk], it) for it in _SETTINGS])
        != [getattr(old, it) for it in _SETTINGS]
    }
    Job.objects.rewrite(_SETTINGS, ((pk, *values) for pk, values in changed.items()))
    contexts = {pk: [job.middleware_context] for pk, job in jobs.items()}
    many_rows.update_values(Job, ["middleware_context"], contexts)
    entries = WaitingEntry.objects.queued().filter(sql.AnyOf("job", jobs))
    of_entries = {
        pk: [jobs[job_id].priority, jobs[job_id].queue, jobs[job_id].key, jobs[job_id].expires_at]
        for pk, job_id in entries.values_list("pk", "job")
    }
    many_rows.update_values(WaitingEntry, ["priority", "queue", "key", "expires_at"], of_entries)


@contextmanager
def _soft_time_limit(seconds: float) -> Iterator[None]:
    """By the signal that Celery uses, so that it interrupts a sleep or a read too."""
    is_due = True

    def interrupt(*_: object) -> None:
        if is_due:
            raise SoftTimeLimitExceeded

    signal.signal(signal.SIGUSR1, interrupt)
    timer = threading.Timer(seconds, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        is_due = False
        timer.cancel()


def _may_run_another() -> bool:
    most, kilobytes = _child_limits()
    return not ((most and next(_tasks_run) >= most) or (kilobytes and mem_rss() > kilobytes))


@cache
def _child_limits() -> tuple[int | None, int | None]:
    settings = celery_app().conf  # which is slow to read
    return settings.worker_max_tasks_per_child, settings.worker_max_memory_per_child
