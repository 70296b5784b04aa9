"""The child's end of `trax.engine.isolation`. It runs one job at a time, on its main thread."""

import resource
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from manifests.trains.recorded import import_train
from manifests.trains.registry import definitions
from runs.models import Progress
from trax.core import clock
from trax.core.db.sessions import drop_connections
from trax.engine import lifecycle
from trax.engine.attempt import Attempt
from trax.engine.child_messages import (
    IDLE_SECONDS,
    Deadline,
    Ended,
    FlagsWanted,
    Job,
    Keep,
    keeps_children,
    waiter_for,
)
from trax.engine.execution import execute_and_clean_up
from trax.engine.journal import Journal, LineRecord, StepRecord

_KEEP_CONNECTIONS_SECONDS = 10
_CLOSE_ENOUGH_SECONDS = 0.05
_RESOURCES = [getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_")]


class _Worker:
    """The parent, to which any of a train's threads may speak."""

    def __init__(self, pipe: Connection) -> None:
        # Reentrant, since a finalizer or a signal handler may log while a message is being made.
        self._pipe, self._lock = pipe, threading.RLock()
        self._is_listening = True

    def tell(self, message: object) -> None:
        with self._lock:
            if self._is_listening:
                self._pipe.send(message)
                # A thread that outlives its train must not speak in the next job's name.
                self._is_listening = not isinstance(message, Ended)

    def ask(self, message: object) -> Any:
        with self._lock:
            if not self._is_listening:
                return None
            self._pipe.send(message)
            return self._pipe.recv()


class _SharedJournal(Journal):
    """It sends each entry at once, so that the worker knows where the train was if it crashes."""

    def __init__(self, worker: _Worker) -> None:
        super().__init__()
        self._worker = worker

    def record(self, step: StepRecord) -> None:
        super().record(step)
        self._worker.tell(step)

    def report(self, progress: Progress) -> None:
        self._worker.tell(progress)

    def log(self, line: LineRecord) -> None:
        self._worker.tell(line)


class _IsolatedAttempt(Attempt):
    is_isolated = True

    def __init__(self, job: Job, worker: _Worker) -> None:
        super().__init__(job.run, flags_read_at=job.flags_read_at)
        self.journal, self._worker = _SharedJournal(worker), worker
        self._told = job.deadline
        self.keeper = lambda _, record, seconds: worker.ask(Keep(record, seconds))

    def move_deadline(self, deadline: float) -> None:
        super().move_deadline(deadline)
        if self._told is None or abs(deadline - self._told) > _CLOSE_ENOUGH_SECONDS:
            self._told = deadline
            self._worker.tell(Deadline(deadline))

    def ask_worker_for_flags(self) -> None:
        if flags := self._worker.ask(FlagsWanted()):
            self.flags_read_at, self.stop = flags


def serve(pipe: Connection) -> None:
    lifecycle.child_started.send_robust(None)
    with suppress(EOFError, ConnectionError):  # the worker has closed the pipe
        limits, has_input = _resource_limits(), waiter_for(pipe)
        while _has_job(has_input):
            _run(pipe.recv(), _Worker(pipe), limits)
    lifecycle.child_stopping.send_robust(None)
    drop_connections()


def _has_job(has_input: Callable[[float | None], bool]) -> bool:
    if has_input(_KEEP_CONNECTIONS_SECONDS):
        return True
    drop_connections()
    # It outstays the time in which it may be given a job, so that it never exits as one arrives.
    return has_input(None if keeps_children() else IDLE_SECONDS)


def _run(job: Job, worker: _Worker, limits: list[tuple[int, int]]) -> None:
    if job.run.train_name not in definitions:  # the node may have come by it through its URLs
        import_train(job.run.train_name, job.module)
    clock.set_offset(job.clock_offset)
    attempt = _IsolatedAttempt(job, worker)
    result = execute_and_clean_up(attempt)
    # A job's own limits must not bind the next.
    is_reusable = attempt.may_reuse_process and _resource_limits() == limits
    with suppress(OSError, ValueError):  # a later kill would lose what the train printed
        sys.stdout.flush()
    unsent = attempt.journal.records, attempt.journal.end_writes
    worker.tell(Ended(result.output, result.failure, result.next_step, *unsent, is_reusable))


def _resource_limits() -> list[tuple[int, int]]:
    return [resource.getrlimit(each) for each in _RESOURCES]
