"""A run's steps, decisions and waits. `RunContext` says what each promises.

A job that waits leaves by an exception, and later runs from the top. Each call here first looks for
its checkpoint, and if an earlier attempt has finished that, only returns what it holds.
"""

import asyncio
import inspect
import json
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any, NoReturn

from asgiref.sync import async_to_sync, sync_to_async
from django.db import transaction
from pydantic import TypeAdapter, ValidationError

from runs.models import CheckpointKind
from runs.waits import next_signal
from trax.core import clock
from trax.core.db.async_db import is_on_event_loop, outside_event_loop
from trax.core.db.json_text import dump_json
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES
from trax.core.text import in_utc, storable
from trax.core.values import MAX_NAME
from trax.engine import caught_errors, gathering
from trax.engine.attempt import Attempt
from trax.engine.checkpoints import Checkpoints, Key, open_transactions
from trax.engine.failures import PermanentError, Suspended, WaitTimedOut
from trax.engine.records import Record

Duration = float | timedelta | datetime
Junction = Callable[[str], AbstractContextManager[None]]

_enclosing_step: ContextVar[str | None] = ContextVar("trax_step", default=None)
_adapter = lru_cache(256)(TypeAdapter)
_CANCEL_GRACE_SECONDS = 1


class Flow:
    def __init__(self, attempt: Attempt, junction: Junction, check: Callable[[], None]) -> None:
        self._attempt, self._junction = attempt, junction
        self._checkpoints = Checkpoints(attempt, check)
        self._callers: dict[str, object] = {}  # by step name, the task or thread that uses it
        self._at_work: set[asyncio.Future[None]] = set()  # one for each async step
        self._has_left = False
        self._just_raised: list[tuple[Record, BaseException]] = []
        self._stored_errors: list[tuple[Record, BaseException]] = []
        # A train sees a step's cancellation as another error: a timeout, or a task group's.
        self._just_cancelled: list[BaseException] = []
        self._seen_as: dict[int, BaseException] = {}  # by the cancellation's id

    def step(self, name: str, work: Callable[[], Any], atomic: bool, returns: Any) -> Any:
        if is_on_event_loop():
            raise PermanentError(f"In async code, write `await run.astep({name!r}, …)`.")
        return self._step(self._key(CheckpointKind.STEP, name), work, atomic, returns)

    def astep(
        self, name: str, work: Callable[[], Any], atomic: bool, returns: Any
    ) -> Coroutine[Any, Any, Any]:
        """It takes its occurrence when it is called, since coroutines may start in any order."""
        return self._astep(self._key(CheckpointKind.STEP, name), work, atomic, returns)

    async def wait_for_steps(self) -> None:
        """Let the steps that are under way store their results, once an async train has left."""
        self._has_left = True
        if self._at_work:
            await asyncio.wait(self._at_work.copy())

    def note_failure(self, failure: BaseException) -> None:
        """A step whose error fails the run after all is called again by the next attempt."""
        self._attempt.journal.records += [
            record._replace(forgotten_by=self._attempt.run.entry_id)
            for record, error in self._stored_errors
            if caught_errors.is_behind(failure, self._seen_as.get(id(error), error))
            and not self._attempt.suspension
        ]

    def decide(self, question: str, ask: Callable[[], Any]) -> Any:
        checkpoints, attempt = self._checkpoints, self._attempt
        key = checkpoints.next_key(CheckpointKind.DECISION, storable(question, MAX_NAME))
        record = checkpoints.find(key)
        if record.id:
            if not checkpoints.has_waited:  # or a loop of waits would copy each answer many times
                copy = record._replace(run_id=attempt.run.id, replayed=True)
                attempt.journal.records.append(copy)
            return self._value_of(record)
        try:
            record = self._ended(record, _plain_answer(question, ask()))
        except BaseException:
            checkpoints.give_back(record)
            raise
        checkpoints.store_decision(record)
        return self._value_of(record)

    def sleep(self, name: str, duration: Duration) -> None:
        record = self._reach(self._key(CheckpointKind.SLEEP, name))
        if record.id and self._attempt.skips_sleeps:
            return
        if not record.id:
            record = self._checkpoints.store(record._replace(ended_at=_end_of(duration)))
        if record.id and record.ended_at and record.ended_at > clock.now():
            with self._junction(record.name):
                self._suspend(record.id, record.kind, record.ended_at)

    def wait_for(self, name: str, timeout: Duration | None, returns: Any) -> Any:
        record = self._reach(self._key(CheckpointKind.SIGNAL, name))
        if not record.ended_at:
            with self._junction(record.name):
                if not record.id and timeout is not None:
                    record = record._replace(times_out_at=_end_of(timeout))
                record = self._take_signal(record)
        if not record.signal_id:
            with self._junction(record.name):
                until = in_utc(record.times_out_at or record.started_at)
                raise WaitTimedOut(f"No signal {record.name!r} had come by {until}.")
        return self._value_of(record, returns)

    def gather(self, name: str, calls: Iterable[Any], return_errors: bool) -> list[Any]:
        record = self._reach(self._key(CheckpointKind.CHILDREN, name))
        if not record.ended_at:
            with self._junction(record.name):
                if not record.id:
                    record = record._replace(returns_errors=return_errors)
                    record = gathering.queue(self._attempt, self._checkpoints, record, calls)
                if not record.ended_at:
                    self._suspend(record.id, record.kind, clock.END_OF_TIME)
        results = gathering.results(self._attempt, self._checkpoints, record)
        if failure := gathering.failure_to_raise(record, results, return_errors):
            with self._junction(record.name):
                raise failure
        return results

    def _key(self, kind: CheckpointKind, given: str) -> Key:
        name = storable(self._attempt.scrub(given), MAX_NAME)
        if kind == CheckpointKind.SIGNAL and name != given:
            raise PermanentError(
                f"No signal can be named {name!r}: it is too long or has a secret."
            )
        if (step := _enclosing_step.get()) is not None:
            raise PermanentError(
                f"{name!r} is inside the step {step!r}. A step cannot hold a step or a wait."
            )
        caller = asyncio.current_task() if is_on_event_loop() else threading.current_thread()
        if self._callers.setdefault(name, caller) is not caller:
            raise PermanentError(
                f"Several tasks or threads use the name {name!r}, so a later attempt could not tell"
                " their results apart. Give each a name of its own."
            )
        if not self._attempt.run.id and kind in (CheckpointKind.SIGNAL, CheckpointKind.CHILDREN):
            raise RuntimeError(f"testing.run cannot wait at {name!r}. Use testing.drain.")
        while self._just_cancelled:
            cancellation = self._just_cancelled.pop()
            self._seen_as[id(cancellation)] = sys.exception() or cancellation
        return self._checkpoints.next_key(kind, name)

    def _reach(self, key: Key) -> Record:
        """The train has gone on to this checkpoint, and so has caught any errors of its steps."""
        if self._attempt.suspension:  # it is in a `finally`, or has swallowed the exception
            raise self._attempt.suspension
        if self._has_left:  # this task has outlived its train
            raise asyncio.CancelledError
        if outside_event_loop(open_transactions) > self._attempt.outer_transactions:
            raise PermanentError(
                f"{key[1]!r} is inside a transaction, whose rollback would not undo it. Move it"
                " out, and give a step atomic=True to commit its writes with its result."
            )
        while self._just_raised:
            step, error = self._just_raised.pop(0)
            step = self._ended(step._replace(has_raised=True), caught_errors.describe(error))
            self._stored_errors.append((self._checkpoints.store(step), error))
        return self._checkpoints.find(key)

    def _suspend(self, checkpoint_id: int, kind: str, until: datetime) -> NoReturn:
        self._attempt.suspension = Suspended(checkpoint_id, kind, until)
        raise self._attempt.suspension

    def _step(self, key: Key, work: Callable[[], Any], atomic: bool, returns: Any) -> Any:
        if not (record := self._reach(key)).id:
            with self._inside(record):
                record = (self._do_atomically if atomic else self._do)(record, work)
        return self._value_of(record, returns)

    async def _astep(self, key: Key, work: Callable[[], Any], atomic: bool, returns: Any) -> Any:
        self._at_work.add(done := asyncio.get_running_loop().create_future())
        try:
            if (record := await sync_to_async(self._reach)(key)).id:
                return await self._replay(record, returns)
            if atomic:  # a transaction belongs to a thread, so the whole step goes to the job's own
                on_thread = sync_to_async(self._step)
                return await on_thread(key, partial(_to_its_end, work), True, returns)
            with self._inside(record):
                value = await result if inspect.isawaitable(result := work()) else result
                record = self._ended(record, value)
            # Outside, since a step that is cancelled only now is stored all the same.
            return self._value_of(await sync_to_async(self._checkpoints.store)(record), returns)
        finally:
            self._at_work.remove(done)
            done.set_result(None)

    async def _replay(self, step: Record, returns: Any) -> Any:
        """A step that was cancelled waits to be cancelled again.

        Only what cancelled it, be that a timeout, a race or a task group, can lead the train down
        the same branch. None of them would take a CancelledError raised here for its own.
        """
        try:
            return self._value_of(step, returns)
        except asyncio.CancelledError:
            self._stored_errors.pop()
        lasted = ((step.ended_at or step.started_at) - step.started_at).total_seconds()
        self._attempt.extend_deadline(lasted)
        try:
            await asyncio.sleep(lasted + _CANCEL_GRACE_SECONDS)
            # Its timeout also covered earlier steps, which now took no time, or has been removed.
            raise TimeoutError(f"An earlier attempt cancelled the step {step.name!r}.")
        except (asyncio.CancelledError, TimeoutError) as error:
            self._attempt.blame(error, step.name)
            if self._is_trains_own(error):
                self._stored_errors.append((step, error))
            raise

    def _is_trains_own(self, error: BaseException) -> bool:
        """Whether the step raised it or the train cancelled it. The run's end is neither."""
        if not isinstance(error, asyncio.CancelledError):
            return True
        if self._attempt.stop or self._attempt.seconds_overdue >= 0:
            return False
        self._just_cancelled.append(error)
        return True

    @contextmanager
    def _inside(self, step: Record) -> Iterator[None]:
        token = _enclosing_step.set(step.name)
        try:
            with self._junction(step.name):
                yield
        except (Exception, asyncio.CancelledError) as error:
            if self._is_trains_own(error):
                self._just_raised.append((step, error))
            raise
        finally:
            _enclosing_step.reset(token)

    def _do(self, step: Record, work: Callable[[], Any]) -> Record:
        return self._checkpoints.store(self._ended(step, work()))

    def _do_atomically(self, step: Record, work: Callable[[], Any]) -> Record:
        with transaction.atomic():
            return self._checkpoints.store_in_transaction(self._ended(step, work()))

    def _ended(self, record: Record, value: Any) -> Record:
        stored = self._attempt.encode(value, f"The step {record.name!r}")
        return record._replace(ended_at=clock.now(), result=stored.text, secrets=stored.secrets)

    def _take_signal(self, wait: Record) -> Record:
        """Return the wait once it has ended, with a signal or by its timeout, or leave the run."""
        now, deadline = clock.now(), wait.times_out_at or clock.END_OF_TIME
        job_id = self._attempt.run.job_id
        if signal := self._checkpoints.read(partial(next_signal, job_id, wait.name, deadline)):
            signal_id, payload = signal
            wait = wait._replace(signal_id=signal_id, result=payload.text, secrets=payload.secrets)
            return self._checkpoints.store(wait._replace(ended_at=now))
        if deadline <= now:
            return self._checkpoints.store(wait._replace(ended_at=now))
        return self._suspend(wait.id or self._checkpoints.store(wait).id, wait.kind, deadline)

    def _value_of(self, record: Record, returns: Any = None) -> Any:
        """The first attempt gets the stored form too, so that a later one cannot differ."""
        self._attempt.learn_secrets(stored := record.stored_result)
        if record.has_raised:
            self._stored_errors.append((record, error := caught_errors.rebuild(stored.revealed())))
            self._attempt.blame(error, record.name)
            raise error
        if returns is None:
            return stored.revealed()
        try:
            return _adapter(returns).validate_json(dump_json(stored.revealed()), by_name=True)
        except ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, each['loc'])) or 'it'}: {each['msg']}"
                for each in error.errors()
            )
            raise PermanentError(
                f"The stored result of {record.name!r} does not fit `returns`. {faults}."
            ) from None


def _to_its_end(work: Callable[[], Any]) -> Any:
    """The shared loop may be blocked by a call that waits for this very thread or transaction."""

    async def wait(result: Awaitable[Any]) -> Any:
        return await result

    if inspect.isawaitable(result := work()):
        return async_to_sync(wait, force_new_loop=True)(result)
    return result


def _end_of(duration: Duration) -> datetime:
    """When a wait of this length ends, if it begins now."""
    now = clock.now()
    try:
        if isinstance(duration, int | float):
            duration = timedelta(seconds=duration)
        end = duration if isinstance(duration, datetime) else now + duration
        if end < clock.LATEST:
            return max(end, now)
    except (OverflowError, TypeError, ValueError):
        pass
    raise PermanentError(
        f"Give seconds, a timedelta or a datetime with a time zone to wait for, not {duration!r}."
    )


def _plain_answer(question: str, answer: Any) -> Any:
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
    return json.loads(text)
