"""Calls the middleware around a job and its junctions."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any

from runs.middleware import installed, read_captured

_NOTHING = nullcontext()


def around_job(run: Any, captured: str) -> AbstractContextManager[Any]:
    if not (hooks := _hooks("around")):
        return _NOTHING
    values = read_captured(captured)
    return _nested(hook(run, values.get(path, {})) for path, hook in hooks.items())


def around_junction(run: Any, name: str) -> AbstractContextManager[Any]:
    if not (hooks := _hooks("around_junction")):
        return _NOTHING
    return _nested(hook(run, name) for hook in hooks.values())


def _hooks(name: str) -> dict[str, Any]:
    return {path: getattr(each, name) for path, each in installed().items() if hasattr(each, name)}


@contextmanager
def _nested(managers: Iterable[AbstractContextManager[Any]]) -> Iterator[None]:
    """Middleware may replace an error with another, but cannot make a failure a success."""
    with ExitStack() as stack:
        for manager in managers:
            stack.enter_context(_never_suppressing(manager))
        yield


@contextmanager
def _never_suppressing(manager: AbstractContextManager[Any]) -> Iterator[None]:
    raised = None
    with manager:
        try:
            yield
        except BaseException as error:
            raised = error
            raise
    if raised is not None:
        raise raised
