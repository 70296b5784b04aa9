"""What job authors import."""

import inspect
from collections.abc import Callable
from datetime import datetime
from functools import update_wrapper
from typing import Any, Generic, TypeVar, overload

from pydantic import Field

from manifests.models import DEFAULT_GROUP
from manifests.trains.registry import (
    DEFAULT_MAX_RETRIES,
    DEFAULT_TIMEOUT_SECONDS,
    Definition,
    define,
)
from manifests.writes.items import MaxRetries
from operations.batches.items import Item
from operations.errors import Invalid, Refused
from operations.values import Name
from trax.engine.context import RunContext
from trax.engine.failures import ConflictError, PermanentError, TransientError
from trax.engine.retries import dead_lettered
from trax.jobs import enqueue, schedule_sync

__all__ = [
    "ConflictError",
    "Invalid",
    "PermanentError",
    "Refused",
    "RunContext",
    "Train",
    "TransientError",
    "dead_lettered",
    "schedule",
    "train",
]

InputT = TypeVar("InputT")


class Train(Generic[InputT]):
    """A function that Trax can run as a job."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        update_wrapper(self, definition.function)

    def __repr__(self) -> str:
        return f"<Train {self.name}>"

    def __call__(self, run: RunContext, *input: InputT) -> Any:
        """Call the function here and now, as part of another run."""
        return self.definition.function(run, *input)

    @property
    def name(self) -> str:
        return self.definition.name

    def enqueue(
        self,
        input: InputT | None = None,
        *,
        ref: str | None = None,
        run_at: datetime | None = None,
        priority: int = 0,
    ) -> int:
        """Queue a job in the caller's transaction, once for each `ref`. Returns the entry's id."""
        return enqueue.enqueue(self.definition, input, ref=ref, run_at=run_at, priority=priority)


class _TrainOptions(Item):
    name: Name
    max_retries: MaxRetries
    timeout: float = Field(gt=0, allow_inf_nan=False)


Function = Callable[[RunContext, InputT], Any] | Callable[[RunContext], Any]


@overload
def train(function: Function[InputT], /) -> Train[InputT]: ...
@overload
def train(
    *, name: str | None = None, max_retries: int = ..., timeout: float = ...
) -> Callable[[Function[InputT]], Train[InputT]]: ...
def train(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    max_retries: int = DEFAULT_MAX_RETRIES,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
) -> Any:
    """Register a function that takes the run and, if it has one, an annotated input."""

    def register(function: Callable[..., Any]) -> Train[Any]:
        _check_shape(function)
        full_name = name or f"{function.__module__}.{function.__name__}"
        _TrainOptions.parse({"name": full_name, "max_retries": max_retries, "timeout": timeout})
        definition = Definition(full_name, function, max_retries, timeout)
        define(definition)
        return Train(definition)

    return register if function is None else register(function)


def _check_shape(function: Callable[..., Any]) -> None:
    if not callable(function):
        raise TypeError('Give a train its name by keyword: @train(name="…").')
    parameters = inspect.signature(function).parameters.values()
    positional = all(each.kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for each in parameters)
    if not (positional and 1 <= len(parameters) <= 2):
        raise TypeError(f"The train {function.__name__} must take (run) or (run, input).")
    if not _is_the_run(first := next(iter(parameters))):
        raise TypeError(
            f"The train {function.__name__} must take a RunContext first, not `{first.name}`, and"
            f" then at most one input. Write `def {function.__name__}(run: RunContext, input:"
            " YourModel)`, with a field in that pydantic model for each argument."
        )
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"The train {function.__name__} must return its result, not yield it.")


def _is_the_run(parameter: inspect.Parameter) -> bool:
    if parameter.annotation not in (inspect.Parameter.empty, Any, "Any", object):
        return "RunContext" in str(parameter.annotation)
    # With no annotation, only its name tells it from the first argument of an ordinary function.
    return parameter.name.strip("_") in {"", "r", "run", "ctx", "context", "run_context"}


def schedule(
    ref: str,
    train: Train[InputT],
    input: InputT | None = None,
    *,
    cron: str | None = None,
    timezone: str = "UTC",
    interval_seconds: int | None = None,
    run_at: datetime | None = None,
    depends_on: str | None = None,
    group: str = DEFAULT_GROUP,
    priority: int = 0,
    max_retries: int | None = None,
    timeout_seconds: int | None = None,
    replay_decisions_on_retry: bool = True,
    hold_on_dead_letter: bool = True,
) -> None:
    """Declare a manifest, which a node applies when it starts. No schedule means on demand."""
    schedule_sync.declare(
        {
            "ref": ref,
            "train": train.name,
            "input": train.definition.input_type.accept(input),
            "cron": cron,
            "timezone": timezone,
            "interval_seconds": interval_seconds,
            "run_at": run_at,
            "depends_on": depends_on,
            "group": group,
            "priority": priority,
            "max_retries": train.definition.max_retries if max_retries is None else max_retries,
            "timeout_seconds": timeout_seconds,
            "replay_decisions_on_retry": replay_decisions_on_retry,
            "hold_on_dead_letter": hold_on_dead_letter,
        }
    )
