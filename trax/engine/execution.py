"""Calls a train, and says how that ended, whatever it did."""

import asyncio
import inspect
import time
from collections.abc import Awaitable
from contextvars import Context
from typing import Any

from trax.core.db.connecting import wait_to_connect
from trax.core.db.sessions import check_idle_sessions, clean_sessions, used_sessions
from trax.core.db.watchdog import short_wait
from trax.core.errors import Invalid
from trax.core.inputs.loading import UnknownFields
from trax.core.inputs.stored import Input
from trax.core.logs import log_context
from trax.engine.attempt import Attempt
from trax.engine.context import RunContext, attempt_of, flow_of, running
from trax.engine.event_loop import run_on_loop
from trax.engine.failures import PermanentError, TransientError
from trax.engine.finish import RunResult
from trax.engine.log_capture import capture_logs
from trax.engine.middleware import around_job

_UNFIT = "The stored input no longer fits the train."
_LEFT_OPEN = "The train left a transaction open, so its last writes were rolled back."


def execute_and_clean_up(attempt: Attempt) -> RunResult:
    """For a thread that runs one job after another. Once this returns, it holds no lock."""
    check_idle_sessions()
    wait_to_connect(attempt.keep_waiting)
    attempt.move_deadline(time.monotonic() + attempt.timeout_seconds)
    result = execute(attempt)
    if not (sessions := used_sessions()):
        return result
    # The train has ended, so a silent connection must not make it late.
    if attempt.deadline < (cleaned_by := time.monotonic() + 2 * short_wait()):
        attempt.move_deadline(cleaned_by)
    if clean_sessions(sessions) and not result.failure:
        return attempt.failed_with(PermanentError(_LEFT_OPEN))
    return result


def execute(attempt: Attempt) -> RunResult:
    """Run the train in an empty context, so that it inherits nothing from the job before.

    Django keeps the active language and time zone in context variables too.
    """
    return Context().run(_execute, attempt)


def call_train(attempt: Attempt) -> tuple[Any, Input]:
    """Returns the train's result, and the same as it is stored. Call it in a context of its own."""
    run = RunContext(attempt)
    running.set(run)
    with around_job(run, attempt.run.middleware_context, attempt.failure_seen_by):
        try:
            result = attempt.definition.function(run, *_arguments(attempt))
            if result is not None and inspect.isawaitable(result):
                result = run_on_loop(_within_timeout, result, run)
        except BaseException as error:
            if flow := flow_of(run):
                flow.note_failure(error)
            raise
        if attempt.suspension:  # the train caught it
            raise attempt.suspension
        return result, attempt.encode(result)


def _arguments(attempt: Attempt) -> tuple[Any, ...]:
    definition, stored = attempt.definition, attempt.run.input
    try:
        definition.key_of(stored)  # a job whose key cannot be worked out was claimed without one
        return definition.input_type.arguments(stored)
    except UnknownFields as error:  # during a deploy, a node with newer code may take the retry
        raise TransientError(f"{_UNFIT} {error}") from None
    except Invalid as error:
        raise PermanentError(f"{_UNFIT} {error}") from None


async def _within_timeout(train: Awaitable[Any], run: RunContext) -> Any:
    loop, attempt = asyncio.get_running_loop(), attempt_of(run)
    timer: asyncio.TimerHandle

    def check() -> None:
        nonlocal timer
        if attempt.seconds_overdue < 0:  # its deadline has moved
            timer = loop.call_later(-attempt.seconds_overdue, check)
        else:
            timeout.reschedule(loop.time())

    timer = loop.call_later(-attempt.seconds_overdue, check)
    try:
        async with asyncio.timeout(None) as timeout:
            try:
                return await train
            finally:
                if (flow := flow_of(run)) and not timeout.expired():
                    await flow.wait_for_steps()
    except TimeoutError as error:
        if not timeout.expired():  # the train's own
            raise
        # The cause is the cancellation, whose traceback shows where the train was waiting.
        raise attempt.timed_out() from error.__cause__
    finally:
        timer.cancel()


def _execute(attempt: Attempt) -> RunResult:
    run = attempt.run
    with capture_logs(attempt), log_context(run=run.id, operation=run.operation_uuid):
        try:
            _, output = call_train(attempt)
            return RunResult(run, attempt.journal, output=output)
        except BaseException as error:  # even SystemExit ends the run, not the worker
            return attempt.failed_with(error)
