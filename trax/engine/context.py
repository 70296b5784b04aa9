"""What a train is handed while it runs."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar

from django.db import Error, connection

from manifests.trains.registry import Definition, DjangoTask, definition_of
from runs.models import Decision, Progress, Run, StepState
from trax.core import clock
from trax.core.db.async_db import on_new_connection, outside_event_loop
from trax.core.db.connecting import without_waiting
from trax.core.db.savepoints import is_transient
from trax.core.db.watchdog import Watch, short_wait
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES
from trax.core.text import storable
from trax.core.values import MAX_NAME
from trax.engine.attempt import Attempt
from trax.engine.cancellation import MAX_FLAG_AGE, refresh_flags
from trax.engine.failures import Cancelled, PermanentError, postponement_in
from trax.engine.journal import Question, replayable, save_decisions
from trax.engine.middleware import around_junction
from trax.engine.started import StartedRun, identities_in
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

    In an `async def` train its methods are called in the same way, with no `await`.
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
    def train_name(self) -> str:
        """The name of the train that is running."""
        return self._run.train_name

    @property
    def idempotency_key(self) -> str:
        """A text that is the same for every retry and requeue of this job, and for no other job.

        A job may run more than once, so pass it to any service that must act only once.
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
        entered. A junction is not a checkpoint: a retry starts from the top of the train.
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
        """Return the text with a mask wherever it repeats a secret of this job's input."""
        return self._run.input.scrub(text)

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

    def decide(self, question: str, ask: Callable[[], T]) -> T:
        """Call `ask` and record its answer, or return the answer that an earlier attempt recorded.

            channel = run.decide("channel", lambda: pick_channel(invoice))

        Use it for a choice that a retry must not make differently. The answer must be plain JSON
        data, or the job fails with `PermanentError`. It is replayed for 24 hours, unless the input
        has changed or an operator asks afresh.
        """
        question = storable(question, MAX_NAME)
        occurrence = self._journal.next_occurrence(question)
        earlier = self._replayable.get((question, occurrence))
        decision = Decision(
            run_id=self._run.id,
            question=question,
            occurrence=occurrence,
            answer=earlier.answer if earlier else _encode_answer(question, ask()),
            replayed=earlier is not None,
            decided_at=earlier.decided_at if earlier else clock.now(),
        )
        self._journal.add_decision(decision)
        self._query(lambda: self._save_now(decision))
        return json.loads(decision.answer)  # type: ignore[no-any-return]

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
    ) -> int:
        """Queue a job as a child of this run, and return its entry's id.

        It takes the arguments of `Train.enqueue`, and raises the same errors. Give it a `ref`, or
        each retry of this job queues the child again. A Django task's input is a dict of its
        arguments by name.
        """
        options = {"run_at": run_at, "delay": delay, "priority": priority, "queue": queue}
        return enqueue(definition_of(train), input, ref, options, parent=as_parent(self))

    @cached_property
    def _replayable(self) -> dict[Question, Decision]:
        """The train cannot go on without these, so it waits out an outage, up to its timeout."""
        while self._run.replay_of:
            if (found := outside_event_loop(self._read_replayable)) is not None:
                return found
            time.sleep(_POLL_SECONDS)
            self.check_cancelled()
        return {}

    def _read_replayable(self) -> dict[Question, Decision] | None:
        try:
            with Watch(short_wait()):
                return replayable(self._run)
        except Error as error:
            # The train's own transaction went with the connection, which it must be told.
            if connection.in_atomic_block or not is_transient(error):
                raise
            connection.close()
            return None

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
        def read() -> None:
            with Watch(short_wait()):  # of whichever thread makes the query
                refresh_flags([self._attempt])

        # The freeze that made the flags stale may also have cost the train its connection.
        if not (self._query(read) or self._query(partial(on_new_connection, read))):
            self._ask_after = time.monotonic() + _POLL_SECONDS

    def _save_now(self, decision: Decision) -> None:
        """Before the train acts on it, so that a crash cannot lose it."""
        if self._run.identity in identities_in(Run.objects.in_progress(), [self._run]):
            save_decisions([decision])

    def _query(self, query: Callable[[], None]) -> bool:
        """Returns whether it worked. Trax's own query must never be what fails a train."""

        def attempt() -> bool:
            try:
                with Watch(short_wait()), without_waiting():
                    query()
            except Error:
                if not connection.in_atomic_block:
                    connection.close()
                return False
            return True

        return bool(self._run.id) and outside_event_loop(attempt)


running: ContextVar[RunContext | None] = ContextVar("trax_run", default=None)


def current_run() -> RunContext | None:
    """Return the `RunContext` of the job that is running, or None outside a job.

    It is for code that is not handed the run, such as a Django task or a logging filter. A thread
    that the job starts sees it only if it copies the context, as `asyncio.to_thread` does.
    """
    return running.get()


def started_run(context: RunContext) -> StartedRun:
    return context._run


def is_postponed_by(error: BaseException, context: RunContext) -> bool:
    return context._attempt.postponement_for(error) is not None


def as_parent(context: RunContext | None) -> Parent | None:
    """What a job that this run queues is told of it."""
    run = context._run if context else None
    return Parent(run.id, run.started_at, run.job_id, run.input.text) if run and run.id else None


def _state_after(error: BaseException) -> StepState:
    if postponement_in(error):
        return StepState.POSTPONED
    return StepState.CANCELLED if isinstance(error, Cancelled) else StepState.FAILED


def _encode_answer(question: str, answer: Any) -> str:
    try:
        text = json.dumps(answer, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise PermanentError(
            f"The answer to {question!r} must be plain JSON data: {error}"
        ) from None
    if len(text) > MAX_SMALL_VALUE_BYTES:
        raise PermanentError(
            f"The answer to {question!r} is larger than {MAX_SMALL_VALUE_BYTES // 1024} KiB."
        )
    return text
