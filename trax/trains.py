"""Define, queue and schedule jobs. Everything that a job's author needs is imported from here.

    from trax.trains import RunContext, schedule, train

    @train(max_retries=5)
    def greet(run: RunContext, name: str) -> None:
        print(f"Hello, {name}!")

    schedule("morning", greet, "Ada", cron="0 9 * * *")

Call `greet.enqueue("Ada")` from a view or another job to run it once.
"""

import inspect
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import update_wrapper
from typing import Any, Generic, TypeVar, overload

import trax.tasks.definitions  # noqa: F401  (so that `schedule` takes a task while apps load)
from deadletters.signals import cause_opened, dead_lettered
from manifests.models import DEFAULT_GROUP
from manifests.trains.options import TrainOptions
from manifests.trains.registry import Definition, DjangoTask, define, definition_of
from operations.batches.items import Item
from operations.bulk.lifecycle import operation_halted
from runs.states import JobState
from trax.core.errors import Invalid, Refused
from trax.core.values import Name
from trax.engine.context import RunContext, current_run
from trax.engine.failures import (
    ChildFailed,
    ConflictError,
    PermanentError,
    RetryLater,
    TransientError,
    WaitTimedOut,
)
from trax.engine.middleware import UnseenFailure
from trax.jobs import enqueue, schedule_sync
from trax.jobs.lookup import Job, get_job

__all__ = [
    "ChildFailed",
    "ConflictError",
    "Invalid",
    "Job",
    "JobState",
    "PermanentError",
    "Refused",
    "RetryLater",
    "RunContext",
    "Train",
    "TransientError",
    "UnseenFailure",
    "WaitTimedOut",
    "cause_opened",
    "current_run",
    "dead_lettered",
    "get_job",
    "operation_halted",
    "schedule",
    "train",
]

InputT = TypeVar("InputT")


class Train(Generic[InputT]):
    """A function that Trax can run as a job. Create one with the `@train` decorator.

    Queue it with `enqueue`, or give it a schedule with `schedule`. It keeps the function's
    docstring.
    """

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        update_wrapper(self, definition.function)

    def __repr__(self) -> str:
        return f"<Train {self.name}>"

    def __call__(self, run: RunContext, *input: InputT) -> Any:
        """Call the function directly, as part of the caller's run, and return its result.

        Nothing is queued and the input is not validated. The train's own retries and timeout do not
        apply. For an `async def` train, await the result.
        """
        return self.definition.function(run, *input)

    @property
    def name(self) -> str:
        """The name that the train is registered under, and that its jobs refer to."""
        return self.definition.name

    def enqueue(
        self,
        input: InputT | None = None,
        *,
        ref: str | None = None,
        run_at: datetime | None = None,
        delay: float | timedelta | None = None,
        priority: int | None = None,
        queue: str | None = None,
        expires: float | timedelta | datetime | None = None,
        timeout: float | timedelta | None = None,
    ) -> int:
        """Queue a job, and return the id of its queue entry, by which `get_job` finds it.

        The entry is written in the caller's transaction, so the job never runs if that rolls back.

            send_invoice.enqueue(Invoice(customer_id=7), ref="invoice-7")

        Args:
            input: The train's input, if it takes one.
            ref: A unique name for the job. A second call with the same ref and values queues
                nothing, and returns the first entry's id.
            run_at: The earliest time to run, as an aware datetime. By default, now.
            delay: The seconds to wait, in place of `run_at`.
            priority: From -100 to 100, in place of the train's. Higher runs first.
            queue: The name of a queue, in place of the train's.
            expires: The seconds after it is due, or the time, by which a job must have started.
            timeout: The seconds that a run may take, in place of the train's.

        Raises:
            Invalid: An argument is invalid, or the input would not read back from JSON unchanged.
            Refused: The ref already exists with other values, or its job was withdrawn.
        """
        options = {"run_at": run_at, "delay": delay, "priority": priority, "queue": queue}
        limits = {"expires": expires, "timeout": timeout}
        return enqueue.enqueue(self.definition, input, ref, options | limits)

    def enqueue_many(
        self,
        inputs: Iterable[InputT],
        *,
        refs: Iterable[str] | None = None,
        run_at: datetime | None = None,
        delay: float | timedelta | None = None,
        priority: int | None = None,
        queue: str | None = None,
        expires: float | timedelta | datetime | None = None,
        timeout: float | timedelta | None = None,
    ) -> list[int]:
        """Queue a job for each input, all or none, and return their entries' ids in order.

        It is far quicker than calling `enqueue` in a loop, and like it joins the caller's
        transaction.

            send_invoice.enqueue_many(invoices, refs=[f"invoice-{each.id}" for each in invoices])

        Args:
            inputs: The input of each job.
            refs: A ref for each input. A job whose ref is already there is not queued again, and
                its earlier id is returned.
            run_at: The earliest time at which the jobs start, with a time zone.
            delay: The seconds to wait, in place of `run_at`.
            priority: From -100 to 100, in place of the train's. Higher runs first.
            queue: The name of a queue, in place of the train's.
            expires: The seconds after it is due, or the time, by which a job must have started.
            timeout: The seconds that a run may take, in place of the train's.

        Raises:
            Invalid: An input or a ref is not valid. Its field's name starts with the job's index.
            Refused: A ref belongs to a job with other values, or to one that was withdrawn.
        """
        options = {"run_at": run_at, "delay": delay, "priority": priority, "queue": queue}
        limits = {"expires": expires, "timeout": timeout}
        return enqueue.enqueue_many(self.definition, inputs, refs, options | limits)


class _Named(Item):
    name: Name


Function = Callable[[RunContext, InputT], Any] | Callable[[RunContext], Any]


@overload
def train(function: Function[InputT], /) -> Train[InputT]: ...
@overload
def train(
    *,
    name: str | None = None,
    queue: str = ...,
    priority: int = ...,
    max_retries: int = ...,
    retry_delay: float | timedelta | None = ...,
    max_retry_delay: float | timedelta | None = ...,
    timeout: float = ...,
    limit: int | None = ...,
    rate: str | None = ...,
    key: Callable[[Any], object] | None = ...,
    debounce: float | timedelta | None = ...,
    fair_by: Callable[[Any], object] | None = ...,
    expires: float | timedelta | None = ...,
    retry_on: tuple[type[Exception], ...] | None = ...,
    isolate: bool = ...,
) -> Callable[[Function[InputT]], Train[InputT]]: ...
def train(
    function: Callable[..., Any] | None = None, /, *, name: str | None = None, **options: Any
) -> Any:
    """Register a function as a train. Use it as `@train` or `@train(...)`.

    The function, which may be `async`, takes a `RunContext` and at most one input. The input's
    annotation can be any type that pydantic validates, and the result must be serializable as JSON.
    A job may run more than once, so use `run.idempotency_key` for effects that must not repeat.

        @train(name="billing.send_invoice", max_retries=5, timeout=600)
        def send_invoice(run: RunContext, invoice: Invoice) -> None:
            with run.junction("send"):
                send(invoice, key=run.idempotency_key)

    Args:
        name: The name that jobs refer to it by. The default is `module.function`, so give one if
            the function may move.
        queue: The queue of its jobs, which `trax work --queues` chooses by. By default, `default`.
        priority: That of its jobs, from -100 to 100. Higher runs first, and the default is 0.
        max_retries: How many times a failed job is retried before it leaves a dead letter. The
            default is 3.
        retry_delay: The seconds before the first retry, which double for each after it. The
            default is `TRAX_RETRY_DELAY`.
        max_retry_delay: The seconds at which that stops doubling. The default is an hour, or
            `retry_delay` if that is longer.
        timeout: The seconds that a run may take. The default is 20 minutes. It takes effect at
            the next junction or `run.check_cancelled()`, or in an `async` train at an `await`.
        limit: How many of its jobs may run at once, across all nodes.
        rate: How often its jobs may start, across all nodes, as `10/s`, `5/m` or `100/h`. Starts
            are spaced evenly.
        key: A function of the input. Two jobs with the same key never run at once. If it returns
            None, the job has no key.
        debounce: The seconds that a job waits before it starts. Until then, queueing the same key
            again only replaces its input. It needs `key`.
        fair_by: A function of the input, such as its tenant. Among the due jobs of one priority
            and queue, its values take turns, and each value's jobs start in order.
        expires: The seconds after a job is first due by which it must have started. Otherwise it
            ends EXPIRED, with no dead letter. No retry starts after that either.
        retry_on: The only exceptions that are retried, besides Trax's own transient ones. Any
            other leaves a dead letter at once.
        isolate: Run it in a child process, which is killed if it outlasts its timeout or a cancel.
            If it crashes, runs out of memory or holds the GIL there, no other job is harmed.

    Returns:
        A `Train`, in place of the function.

    Raises:
        TypeError: The function has other parameters, or is a generator.
        Invalid: An option is invalid.
        ImproperlyConfigured: Another function is registered under this name.
    """

    def register(function: Callable[..., Any]) -> Train[Any]:
        _check_shape(function)
        full_name = name or f"{function.__module__}.{function.__name__}"
        _Named.parse({"name": full_name})
        definition = Definition(full_name, function, TrainOptions.parse(options))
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
    train: Train[InputT] | DjangoTask,
    input: InputT | None = None,
    *,
    cron: str | None = None,
    timezone: str = "UTC",
    interval_seconds: int | None = None,
    run_at: datetime | None = None,
    depends_on: str | None = None,
    group: str = DEFAULT_GROUP,
    priority: int | None = None,
    max_retries: int | None = None,
    timeout_seconds: int | None = None,
    replay_decisions_on_retry: bool = True,
    hold_on_dead_letter: bool | None = None,
) -> None:
    """Declare a manifest: a train, an input and a schedule.

    Call it at module level, beside the train. It writes nothing itself: the manifest is stored when
    a node starts or `trax sync` runs. From then on only the call can change the manifest, except
    that operators may enable and disable it.

    Give at most one of `cron`, `interval_seconds`, `run_at` and `depends_on`. With none, the
    manifest runs only when it is triggered.

        schedule("nightly", export, Report(name="sales"), cron="0 2 * * *", timezone="Europe/Paris")

    Args:
        ref: The manifest's unique name, which is its external id.
        train: The train or Django task to run.
        input: The train's input, if it takes one. For a task, a dict of its arguments by name.
        cron: A cron expression of five fields, or a nickname such as `@daily`.
        timezone: The time zone in which `cron` is read.
        interval_seconds: The seconds between runs.
        run_at: The time of a single run, as an aware datetime.
        depends_on: The ref of another manifest. This one runs after each of its successes.
        group: The name of the manifest's group, which is created if it is new.
        priority: Overrides the train's `priority`.
        max_retries: Overrides the train's `max_retries`.
        timeout_seconds: Overrides the train's `timeout`.
        replay_decisions_on_retry: Whether a retry reuses the earlier answers to `run.decide`.
        hold_on_dead_letter: Whether scheduling stops while it has an awaiting dead letter. By
            default it does for a train, and not for a Django task.

    Raises:
        Invalid: The input does not fit the train.
        ImproperlyConfigured: Another argument is invalid, or the ref is already declared with
            other values. Two schedules, or an unknown parent, are refused only when it is stored.
    """
    definition = definition_of(train)
    defaults = definition.options
    if hold_on_dead_letter is None:
        hold_on_dead_letter = defaults.holds_its_schedule
    schedule_sync.declare(
        {
            "ref": ref,
            "train": definition.name,
            "input": definition.input_type.accept(input),
            "cron": cron,
            "timezone": timezone,
            "interval_seconds": interval_seconds,
            "run_at": run_at,
            "depends_on": depends_on,
            "group": group,
            "priority": defaults.priority if priority is None else priority,
            "max_retries": defaults.max_retries if max_retries is None else max_retries,
            "timeout_seconds": timeout_seconds,
            "replay_decisions_on_retry": replay_decisions_on_retry,
            "hold_on_dead_letter": hold_on_dead_letter,
        }
    )
