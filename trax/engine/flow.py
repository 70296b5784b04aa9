"""A run's steps, decisions and waits. `RunContext` says what each promises.

A job that waits leaves by an exception, and later runs from the top. Each call here first looks for
its checkpoint, and if an earlier attempt has finished that, only returns what it holds.
"""

import inspect
import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.db import transaction
from pydantic import TypeAdapter, ValidationError

from runs.models import CheckpointKind
from runs.waits import untaken_signals
from trax.core import clock
from trax.core.db.async_db import is_on_event_loop, outside_event_loop
from trax.core.db.json_text import dump_json
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES
from trax.core.text import in_utc, storable
from trax.core.values import MAX_NAME
from trax.engine import gathering
from trax.engine.attempt import Attempt
from trax.engine.checkpoints import Checkpoints, open_transactions
from trax.engine.failures import PermanentError, Suspended, WaitTimedOut, encode_result
from trax.engine.records import Record

Duration = float | timedelta | datetime
Junction = Callable[[str], AbstractContextManager[None]]

_enclosing_step: ContextVar[str | None] = ContextVar("trax_step", default=None)
_adapter = lru_cache(256)(TypeAdapter)


class Flow:
    def __init__(self, attempt: Attempt, junction: Junction, check: Callable[[], None]) -> None:
        self._attempt, self._junction = attempt, junction
        self._checkpoints = Checkpoints(attempt, check)

    def step(self, name: str, work: Callable[[], Any], atomic: bool, returns: Any) -> Any:
        if is_on_event_loop():
            raise PermanentError(f"In async code, write `await run.astep({name!r}, …)`.")
        record = self._reach(CheckpointKind.STEP, name)
        if not record.id:
            with self._inside(record):
                record = (self._do_atomically if atomic else self._do)(record, work)
        return self._value_of(record, returns)

    async def astep(self, name: str, work: Callable[[], Any], atomic: bool, returns: Any) -> Any:
        if atomic:  # a transaction belongs to a thread, so the whole step goes to the job's own
            return await sync_to_async(self.step)(name, partial(_to_its_end, work), True, returns)
        record = await sync_to_async(self._reach)(CheckpointKind.STEP, name)
        if not record.id:
            with self._inside(record):
                value = await result if inspect.isawaitable(result := work()) else result
                record = await sync_to_async(self._checkpoints.store)(self._ended(record, value))
        return self._value_of(record, returns)

    def decide(self, question: str, ask: Callable[[], Any]) -> Any:
        checkpoints, attempt = self._checkpoints, self._attempt
        record = checkpoints.reach(CheckpointKind.DECISION, storable(question, MAX_NAME))
        if record.id:
            attempt.journal.records.append(record._replace(run_id=attempt.run.id, replayed=True))
            return self._value_of(record)
        try:
            record = self._ended(record, _plain_answer(question, ask()))
        except BaseException:
            checkpoints.give_back(record)
            raise
        checkpoints.store_decision(record)
        return self._value_of(record)

    def sleep(self, name: str, duration: Duration) -> None:
        record = self._reach(CheckpointKind.SLEEP, name)
        if record.id and self._attempt.skips_sleeps:
            return
        if not record.id:
            record = self._checkpoints.store(record._replace(ended_at=_end_of(duration)))
        if record.id and record.ended_at and record.ended_at > clock.now():
            with self._junction(record.name):
                raise Suspended(record.id, record.kind, record.ended_at)

    def wait_for(self, name: str, timeout: Duration | None, returns: Any) -> Any:
        record = self._reach(CheckpointKind.SIGNAL, name)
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
        record = self._reach(CheckpointKind.CHILDREN, name)
        if not record.ended_at:
            with self._junction(record.name):
                if not record.id:
                    record = record._replace(returns_errors=return_errors)
                    record = gathering.queue(self._attempt, self._checkpoints, record, calls)
                if not record.ended_at:
                    raise Suspended(record.id, record.kind, clock.END_OF_TIME)
        results = gathering.results(self._attempt, self._checkpoints, record)
        if failure := gathering.failure_to_raise(record, results, return_errors):
            with self._junction(record.name):
                raise failure
        return results

    def _reach(self, kind: CheckpointKind, name: str) -> Record:
        name = storable(self._attempt.run.input.scrub(name), MAX_NAME)
        if (step := _enclosing_step.get()) is not None:
            raise PermanentError(
                f"{name!r} is inside the step {step!r}. A step cannot hold a step or a wait."
            )
        if outside_event_loop(open_transactions) > self._attempt.outer_transactions:
            raise PermanentError(
                f"{name!r} is inside a transaction, whose rollback would not undo it. Move it out,"
                " and give a step atomic=True to commit its writes with its result."
            )
        if not self._attempt.run.id and kind in (CheckpointKind.SIGNAL, CheckpointKind.CHILDREN):
            raise RuntimeError(f"testing.run cannot wait at {name!r}. Use testing.drain.")
        return self._checkpoints.reach(kind, name)

    @contextmanager
    def _inside(self, step: Record) -> Iterator[None]:
        token = _enclosing_step.set(step.name)
        try:
            with self._junction(step.name):
                yield
        finally:
            _enclosing_step.reset(token)

    def _do(self, step: Record, work: Callable[[], Any]) -> Record:
        return self._checkpoints.store(self._ended(step, work()))

    def _do_atomically(self, step: Record, work: Callable[[], Any]) -> Record:
        with transaction.atomic():
            return self._checkpoints.store_in_transaction(self._ended(step, work()))

    def _ended(self, record: Record, value: Any) -> Record:
        stored = encode_result(value, self._attempt.secrets, f"The step {record.name!r}")
        return record._replace(ended_at=clock.now(), result=stored.text, secrets=stored.secrets)

    def _take_signal(self, wait: Record) -> Record:
        """Return the wait once it has ended, with a signal or by its timeout, or leave the run."""
        now, deadline = clock.now(), wait.times_out_at or clock.END_OF_TIME
        own = untaken_signals().filter(job=self._attempt.run.job_id, name=wait.name)
        if signal := self._checkpoints.read(own.filter(sent_at__lte=deadline).order_by("pk").first):
            wait = wait._replace(signal_id=signal.pk, result=signal.payload, secrets=signal.secrets)
            return self._checkpoints.store(wait._replace(ended_at=now))
        if deadline <= now:
            return self._checkpoints.store(wait._replace(ended_at=now))
        raise Suspended(wait.id or self._checkpoints.store(wait).id, wait.kind, deadline)

    def _value_of(self, record: Record, returns: Any = None) -> Any:
        """The first attempt gets the stored form too, so that a later one cannot differ."""
        self._attempt.learn_secrets(stored := record.stored_result)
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
    async def wait(result: Awaitable[Any]) -> Any:
        return await result

    return async_to_sync(wait)(result) if inspect.isawaitable(result := work()) else result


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
