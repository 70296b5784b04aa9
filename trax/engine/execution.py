"""Calls a train, and says how that ended, whatever it did."""

import inspect
from contextvars import Context
from typing import Any

from manifests.inputs.loading import UnknownFields
from operations.db.async_db import awaited
from operations.errors import Invalid
from operations.logs import log_context
from trax.engine.attempt import Attempt
from trax.engine.context import RunContext
from trax.engine.failures import PermanentError, TransientError, encode_result
from trax.engine.finish import RunResult

_UNFIT = "The stored input no longer fits the train."


def execute(attempt: Attempt) -> RunResult:
    """Run the train in an empty context, so that it inherits nothing from the job before.

    Django keeps the active language and time zone in context variables too.
    """
    return Context().run(_execute, attempt)


def call_train(attempt: Attempt) -> Any:
    definition = attempt.definition
    try:
        arguments = definition.input_type.arguments(attempt.run.input)
    except UnknownFields as error:  # during a deploy, a node with newer code may take the retry
        raise TransientError(f"{_UNFIT} {error}") from None
    except Invalid as error:
        raise PermanentError(f"{_UNFIT} {error}") from None
    result = definition.function(RunContext(attempt), *arguments)
    return awaited(result) if inspect.isawaitable(result) else result


def _execute(attempt: Attempt) -> RunResult:
    run = attempt.run
    with log_context(run=run.id, operation=run.operation_id):
        try:
            return RunResult(run, attempt.journal, output=encode_result(call_train(attempt)))
        except BaseException as error:  # even SystemExit ends the run, not the worker
            return attempt.failed_with(error)
