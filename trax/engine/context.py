"""What a train is handed while it runs."""

import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Protocol, TypeVar, overload

from django.db import Error, connection

from manifests.trains.registry import Definition, DjangoTask, definition_of
from runs.lanes import time_from
from runs.models import Progress, StepState
from trax.core.db.async_db import on_new_connection, outside_event_loop
from trax.core.db.connecting import without_waiting
from trax.core.db.watchdog import Watch, short_wait
from trax.core.text import storable
from trax.core.values import MAX_NAME
from trax.engine.attempt import Attempt
from trax.engine.cancellation import MAX_FLAG_AGE, refresh_flags
from trax.engine.failures import Cancelled, postponement_in
from trax.engine.flow import Duration, Flow
from trax.engine.middleware import around_junction
from trax.jobs.enqueue import Parent, enqueue

T = TypeVar("T")
InputT = TypeVar("InputT", contravariant=True)

_POLL_SECONDS = 0.1  # a tight loop must not become a flood of queries


class Queueable(Protocol[InputT]):
    """What `@train` returns."""

    definition: Definition

    def __call__(self, run: "RunContext", *input: InputT) -> Any: ...


class RunContext:
    """The first argument of every train, usually named `run`. Trax makes one for each attempt.

    In an `async def` train its methods are called in the same way. Only `astep` is awaited.
    """

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._run = attempt.run
        self._journal = attempt.journal
        self._ask_after = 0.0  # while the database is away

    @property
    def id(self) -> int:
        """This run's id, as the console shows it. It is 0 under `trax.testing.run`."""
        return self._run.id

    @property
    def job_id(self) -> int:
        """Its job's id, by which `get_job` finds the job, for instance to send it a signal."""
        return self._run.job_id

    @property
    def queued_at(self) -> datetime:
        """When its job was first queued. No retry or requeue changes it."""
        return time_from(self._run.queued_at)

    @property
    def train_name(self) -> str:
        """The name of the train that is running."""
        return self._run.train_name

    @property
    def idempotency_key(self) -> str:
        """A text that is the same for every retry and requeue of this job, and for no other job.

        A job may run more than once, so pass it to any service that must act only once. It changes
        only if an operator has steps redone.
        """
        return self._run.idempotency_key

    @property
    def attempt(self) -> int:
        """The number of this attempt, from 1. A requeue starts from 1 again."""
        return self._run.retries_used + 1

    @property
    def is_isolated(self) -> bool:
        """Whether it runs in a child process, which may be killed as soon as the run has ended."""
        return self._attempt.is_isolated

    @contextmanager
    def junction(self, name: str) -> Iterator[None]:
        """Record a block as a named step, which the console shows with its time and outcome.

            with run.junction("charge"):
                gateway.charge(order)

        If the run was cancelled or has timed out, the train stops here and the block is not
        entered. A retry enters the block again: use `step` for work that must not be repeated.
        """
        self._stop_if_asked(unwatched_age=0)
        step = self._journal.open_step(storable(self.mask_secrets(name), MAX_NAME))
        try:
            with around_junction(self, step.name):
                yield
        except BaseException as error:
            self._attempt.blame(error, step.name)
            self._journal.close_step(step, _state_after(error))
            raise
        self._journal.close_step(step, StepState.COMPLETED)

    def progress(self, done: int, *, of: int | None = None) -> None:
        """Say how far the job has got, for the console and `get_job`.

            run.progress(40, of=200)

        Call it as often as you like: the latest is stored several times a second, and at the end.
        Like `check_cancelled`, it stops the train if the run was cancelled or has timed out.
        """
        progress = Progress(int(done), None if of is None else int(of))
        if not all(0 <= number < 2**63 for number in progress if number is not None):
            raise ValueError(f"Progress is counted from 0, and cannot be {progress}.")
        self._journal.report(progress)
        self.check_cancelled()

    def mask_secrets(self, text: str) -> str:
        """Return the text with a mask wherever it repeats a secret of this job."""
        return self._attempt.scrub(text)

    def is_failure(self, error: BaseException) -> bool:
        """Return whether this exception fails the run, if nothing catches it. It is for middleware.

        `RetryLater` does not. Nor does anything once the run was cancelled or Trax gave up on it.
        """
        return self._attempt.is_failure(error)

    def check_cancelled(self) -> None:
        """Stop here if the run was cancelled or has timed out. It is cheap enough for any loop.

        It stops the train with an exception that `except Exception` does not catch.
        """
        self._stop_if_asked(unwatched_age=_POLL_SECONDS)

    @overload
    def step(
        self, name: str, work: Callable[[], object], *, atomic: bool = ..., returns: type[T]
    ) -> T: ...
    @overload
    def step(self, name: str, work: Callable[[], object], *, atomic: bool = ...) -> Any: ...
    def step(
        self, name: str, work: Callable[[], object], *, atomic: bool = False, returns: Any = None
    ) -> Any:
        """Call `work` and store its result, or return the result that an earlier attempt stored.

            charge = run.step("charge", lambda: gateway.charge(order, key=run.idempotency_key))

        Once it is stored, no retry or requeue calls `work` again. A crash just before that can.
        If `work` raises and the train goes on to another step, later attempts get that error again.

        Args:
            name: What later attempts find it by, with how often the run has used that name.
            work: A function with no arguments. Its result is stored as a train's is.
            atomic: Commit its writes to the default database together with its result, so that
                they happen exactly once.
            returns: The type to return the result as. By default, it comes as JSON data.

        Raises:
            PermanentError: It is inside a step or a transaction, or its result cannot be stored.
        """
        return self._flow.step(name, work, atomic, returns)

    def astep(
        self, name: str, work: Callable[[], object], *, atomic: bool = False, returns: Any = None
    ) -> Coroutine[Any, Any, Any]:
        """`step` for an `async def` train, which awaits it.

        `work` is called on the event loop, and what it returns is awaited. With `atomic`, it is
        called on the job's own thread, and anything that it awaits has a loop of its own.
        """
        return self._flow.astep(name, work, atomic, returns)

    def decide(self, question: str, ask: Callable[[], T]) -> T:
        """Call `ask` and record its answer, or return the answer that an earlier attempt recorded.

            channel = run.decide("channel", lambda: pick_channel(invoice))

        Use it for a choice that a retry must not make differently. The answer must be plain JSON
        data, or the job fails with `PermanentError`. Unlike a step's result, it is forgotten if the
        input changes or an operator asks afresh.
        """
        return self._flow.decide(question, ask)  # type: ignore[no-any-return]

    def sleep(self, name: str, duration: Duration) -> None:
        """Free this thread, and go on after some seconds or a `timedelta`, or at a `datetime`.

        Like the other waits, it leaves by an exception that `except Exception` does not catch. The
        train later runs from the top, so whatever must not be repeated belongs in a step.
        """
        self._flow.sleep(name, duration)

    def wait_for(self, name: str, *, timeout: Duration | None = None, returns: Any = None) -> Any:
        """Return the payload of the job's next signal of this name, waiting if none has come.

            approval = run.wait_for("approval", timeout=timedelta(days=3))

        Args:
            name: The name that `Job.signal` is given.
            timeout: Seconds, a `timedelta` or a `datetime`. By default, it waits for ever.
            returns: The type to return the payload as. By default, it comes as JSON data.

        Raises:
            WaitTimedOut: No signal came in time.
        """
        return self._flow.wait_for(name, timeout, returns)

    def gather(self, name: str, calls: Iterable[Any], *, return_errors: bool = False) -> list[Any]:
        """Queue jobs as children, wait for them all, and return their results in order.

            labels = run.gather("labels", [(print_label, parcel) for parcel in order.parcels])

        The children are queued once. If one leaves a dead letter, this goes on waiting, so that a
        requeue of the child repairs the whole flow.

        Args:
            name: What later attempts find it by.
            calls: Up to 100,000 pairs of a train or a Django task and its input. A task's input is
                a dict of its arguments by name.
            return_errors: Wait for no operator, and put a `ChildFailed` in a failed child's place.

        Raises:
            ChildFailed: A child was cancelled, or its dead letter was acknowledged.
            Invalid: An input does not fit its train. No child was queued.
        """
        return self._flow.gather(name, calls, bool(return_errors))

    def enqueue(
        self,
        train: Queueable[T] | DjangoTask,
        input: T | None = None,
        *,
        ref: str | None = None,
        run_at: datetime | None = None,
        delay: float | timedelta | None = None,
        priority: int | None = None,
        queue: str | None = None,
        expires: Duration | None = None,
        timeout: float | timedelta | None = None,
    ) -> int:
        """Queue a job as a child of this run, and return its entry's id.

        It takes the arguments of `Train.enqueue`, and raises the same errors. Give it a `ref`, or
        each retry of this job queues the child again. A Django task's input is a dict of its
        arguments by name.
        """
        options: dict[str, object]
        options = {"run_at": run_at, "delay": delay, "priority": priority, "queue": queue}
        options |= {"expires": expires, "timeout": timeout}
        return enqueue(definition_of(train), input, ref, options, parent=as_parent(self))

    @cached_property
    def _flow(self) -> Flow:
        return Flow(self._attempt, self.junction, self.check_cancelled)

    def _stop_if_asked(self, *, unwatched_age: float) -> None:
        """`unwatched_age` is how old the flags may be where no worker reads them, as in a test."""
        attempt = self._attempt
        max_age = MAX_FLAG_AGE if attempt.is_watched else unwatched_age
        if self._needs_flags(max_age):
            attempt.ask_worker_for_flags()
        if self._needs_flags(max_age):
            self._read_flags()
        if not attempt.stop and attempt.seconds_overdue > 0:
            attempt.stop = attempt.timed_out()
        if attempt.stop:
            raise attempt.stop

    def _needs_flags(self, max_age: float) -> bool:
        attempt, now = self._attempt, time.monotonic()
        return (
            now - attempt.flags_read_at >= max_age and now >= self._ask_after and not attempt.stop
        )

    def _read_flags(self) -> None:
        """Trax's own query must never be what fails a train, or holds it up for long."""

        def read() -> bool:
            try:
                with Watch(short_wait()), without_waiting():
                    refresh_flags([self._attempt])
            except Error:
                if not connection.in_atomic_block:
                    connection.close()
                return False
            return True

        # The freeze that made the flags stale may also have cost the train its connection.
        if not (self._run.id and (outside_event_loop(read) or on_new_connection(read))):
            self._ask_after = time.monotonic() + _POLL_SECONDS


running: ContextVar[RunContext | None] = ContextVar("trax_run", default=None)


def current_run() -> RunContext | None:
    """Return the `RunContext` of the job that is running, or None outside a job.

    It is for code that is not handed the run, such as a Django task or a logging filter. A thread
    that the job starts sees it only if it copies the context, as `asyncio.to_thread` does.
    """
    return running.get()


def attempt_of(context: RunContext) -> Attempt:
    return context._attempt


def flow_of(context: RunContext) -> Flow | None:
    """None unless the train has used a step, a decision or a wait."""
    return vars(context).get("_flow")


def as_parent(context: RunContext | None) -> Parent | None:
    """What a job that this run queues is told of it."""
    run = context._run if context else None
    return Parent.of(run) if run and run.id else None


def _state_after(error: BaseException) -> StepState:
    if postponement_in(error):
        return StepState.POSTPONED
    return StepState.CANCELLED if isinstance(error, Cancelled) else StepState.FAILED
