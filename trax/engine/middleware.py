"""Calls the middleware around a job and its junctions, and tells it of failures that it missed."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import Context
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from runs.middleware import installed, read_context
from trax.core import signals
from trax.engine.failures import RunFailure
from trax.engine.started import StartedRun

logger = logging.getLogger("trax.middleware")

_NOTHING = nullcontext()


@dataclass(frozen=True)
class UnseenFailure:
    """A failed run whose error never passed through a middleware's `around`.

    Its process may have crashed, its host may be lost, or an outer middleware may have raised. The
    middleware's `unseen_failure` is given this instead. Its texts have their secrets masked.

    Attributes:
        id: The run's id.
        train_name: The name of its train.
        attempt: The number of the attempt, from 1.
        idempotency_key: The job's, which is the same for all its attempts.
        started_at: When the run started.
        exception: The failure's name, such as `Crashed`, `TimedOut` or `HostLost`.
        reason: What happened, as the console shows it.
        junction: The junction that the train was in, or an empty text.
        stack_trace: The traceback, or an empty text if nothing was raised.
    """

    id: int
    train_name: str
    attempt: int
    idempotency_key: str
    started_at: datetime
    exception: str
    reason: str
    junction: str
    stack_trace: str


def around_job(run: Any, middleware_context: str, seen_by: set[str]) -> AbstractContextManager[Any]:
    """The path of each middleware that a failure passes through is added to `seen_by`."""
    if not (hooks := _hooks("around")):
        return _NOTHING
    values = read_context(middleware_context)

    def note(path: str, error: BaseException) -> None:
        if run.is_failure(error):
            seen_by.add(path)

    return _nested(
        _never_suppressing(hook(run, values.get(path, {})), partial(note, path))
        for path, hook in hooks.items()
    )


def around_junction(run: Any, name: str) -> AbstractContextManager[Any]:
    if not (hooks := _hooks("around_junction")):
        return _NOTHING
    return _nested(_never_suppressing(hook(run, name)) for hook in hooks.values())


def report_unseen(run: StartedRun, failure: RunFailure) -> None:
    """Call it once the run's end has committed. It neither waits for the hooks nor raises."""
    if failure.postponed_seconds is not None or failure.was_cancelled:
        return
    try:
        hooks = _hooks("unseen_failure")
    except Exception:
        logger.exception("TRAX_MIDDLEWARE cannot be loaded.")
        return
    for path, hook in hooks.items():
        if path not in failure.seen_by:
            signals.call_aside(partial(Context().run, _report, path, hook, run, failure))


def _report(path: str, hook: Callable[..., None], run: StartedRun, failure: RunFailure) -> None:
    unseen = UnseenFailure(
        id=run.id,
        train_name=run.train_name,
        attempt=run.retries_used + 1,
        idempotency_key=run.idempotency_key,
        started_at=run.started_at,
        exception=failure.exception,
        reason=failure.reason,
        junction=failure.junction,
        stack_trace=failure.stack_trace,
    )
    try:
        hook(unseen, read_context(run.middleware_context).get(path, {}))
    except Exception:
        logger.exception("run=%s could not be reported to %s.", run.id, path)


def _hooks(name: str) -> dict[str, Any]:
    return {path: getattr(each, name) for path, each in installed().items() if hasattr(each, name)}


@contextmanager
def _nested(managers: Iterable[AbstractContextManager[Any]]) -> Iterator[None]:
    with ExitStack() as stack:
        for manager in managers:
            stack.enter_context(manager)
        yield


@contextmanager
def _never_suppressing(
    manager: AbstractContextManager[Any], on_error: Callable[[BaseException], None] | None = None
) -> Iterator[None]:
    """Middleware may replace an error with another, but cannot make a failure a success."""
    raised = None
    with manager:
        try:
            yield
        except BaseException as error:
            raised = error
            if on_error:
                on_error(error)
            raise
    if raised is not None:
        raise raised
