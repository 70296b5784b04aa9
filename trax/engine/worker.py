"""Runs trains on a pool of threads, and records how they went."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from queue import Empty, SimpleQueue

from operations.db import sql
from operations.db.sessions import clean_sessions, drop_connections, left_in_transaction
from runs.models import Run, RunState
from trax.engine.attempt import Attempt
from trax.engine.claiming import Unconfirmed, starting
from trax.engine.execution import execute
from trax.engine.failures import PermanentError
from trax.engine.finish import RunResult, finish_runs, write_results
from trax.engine.journal import save_steps
from trax.engine.retries import NextStep

GRACE_SECONDS = 60  # for a train to notice its timeout
_LIVE_STEPS_SECONDS = 0.2  # a shorter run has its steps written once, with its end
_IDLE_SECONDS = 10
_LEFT_OPEN = "The train left a transaction open, so its last writes were rolled back."

Start = Callable[[], Sequence[Run]]


class Worker:
    """One thread calls these methods. The pool's threads only call trains, and hand back results.

    The ends are therefore written in groups, on a connection that no train can touch.
    """

    def __init__(self, slots: int, on_result: Callable[[], None]) -> None:
        self._slots = slots
        self._on_result = on_result
        self._running: dict[int, Attempt] = {}
        self._inbox: SimpleQueue[Attempt | None] = SimpleQueue()
        self._outbox: SimpleQueue[RunResult] = SimpleQueue()
        self._unwritten: list[RunResult] = []
        self._threads = 0
        self._watched_at = 0.0

    @property
    def free_slots(self) -> int:
        return self._slots - len(self._running)

    @property
    def is_idle(self) -> bool:
        return not (self._running or self._unwritten)

    @property
    def has_running_trains(self) -> bool:
        return len(self._running) > self._outbox.qsize()

    def take(self, start: Start) -> None:
        """Run what `start` starts."""
        try:
            runs = start()
        except Unconfirmed as unconfirmed:
            reason = "The database did not confirm its start."
            self._unwritten += [
                Attempt(run).abandon("Interrupted", reason, NextStep.RESTART)
                for run in unconfirmed.runs
            ]
            raise unconfirmed.__cause__ or unconfirmed from None
        for run in runs:
            self._running[run.pk] = attempt = Attempt(run)
            self._inbox.put(attempt)
        while self._threads < len(self._running):
            threading.Thread(target=self._serve, name="train", daemon=True).start()
            self._threads += 1

    def settle(self, refill: Start | None = None) -> None:
        """Write what has happened since the last call, and run what `refill` starts in the free
        slots. What an error leaves unwritten, the next call writes."""
        is_behind = bool(self._unwritten)
        self._collect()
        if time.monotonic() - self._watched_at >= _LIVE_STEPS_SECONDS:
            self._watched_at = time.monotonic()
            self._abandon_hung()
            self._write_live_steps()
        # Failures and second tries go alone, so that `finish_runs` can isolate a bad one.
        ended = tuple(self._unwritten)
        if refill and ended and not is_behind and not any(result.failure for result in ended):
            self.take(partial(_end_and_start, ended, refill))
            self._unwritten = []
            return
        self._unwritten = finish_runs(ended) if ended else []
        if refill and self.free_slots:
            self.take(refill)

    def cut_off(self) -> None:
        """Give up the runs in progress. The next `settle` queues their jobs again."""
        self._collect()
        for attempt in list(self._running.values()):
            self._abandon(attempt, "Interrupted", "Its host shut down first.", NextStep.RESTART)

    def close(self) -> None:
        for _ in range(self._threads):
            self._inbox.put(None)

    def _collect(self) -> None:
        while not self._outbox.empty():
            result = self._outbox.get()
            if result.run.pk in self._running:
                self._unwritten.append(result)
                del self._running[result.run.pk]

    def _abandon_hung(self) -> None:
        for attempt in [a for a in self._running.values() if a.seconds_overdue > GRACE_SECONDS]:
            # Its thread cannot be killed and may still be at work, so a retry would not be safe.
            reason = f"It did not stop after its timeout of {attempt.timeout_seconds:g} seconds."
            self._abandon(attempt, "TimedOut", reason, NextStep.DEAD_LETTER)

    def _abandon(self, attempt: Attempt, exception: str, reason: str, next_step: NextStep) -> None:
        self._unwritten.append(attempt.abandon(exception, reason, next_step))
        del self._running[attempt.run.pk]
        self._threads -= 1  # it retires if it ever returns, and another takes its slot

    def _write_live_steps(self) -> None:
        long_ago = time.monotonic() - _LIVE_STEPS_SECONDS
        journals = {pk: a.journal for pk, a in self._running.items() if a.began < long_ago}
        unsaved = {
            pk: steps for pk, journal in journals.items() if (steps := journal.unsaved_steps())
        }
        if not unsaved:
            return
        with sql.background_transaction():
            states = sql.lock(Run.objects.filter(sql.AnyOf("pk", unsaved))).values_list(
                "pk", "state"
            )
            save_steps(
                [
                    step
                    for pk, state in states
                    if state == RunState.IN_PROGRESS
                    for step in unsaved[pk]
                ]
            )
        for pk, steps in unsaved.items():
            journals[pk].mark_saved(steps)

    def _serve(self) -> None:
        while attempt := self._next():
            result = execute(attempt)
            if left_in_transaction() and not result.failure:
                result = attempt.failed_with(PermanentError(_LEFT_OPEN))
            clean_sessions()  # first, so that a run that has ended holds no lock
            self._outbox.put(result)
            self._on_result()
            if attempt.is_abandoned:
                break
        drop_connections()

    def _next(self) -> Attempt | None:
        try:
            return self._inbox.get(timeout=_IDLE_SECONDS)
        except Empty:
            drop_connections()
            return self._inbox.get()


def _end_and_start(results: Sequence[RunResult], start: Start) -> list[Run]:
    with starting() as runs:
        write_results(results)
        runs += start()
    return runs
