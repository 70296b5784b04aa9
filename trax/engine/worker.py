"""Runs trains on a pool of threads, and stores how they went."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from runs.models import Run
from runs.models.job import statements
from trax.core.db import connecting, sql
from trax.core.db.round_trips import RoundTrips
from trax.core.db.sessions import drop_connections, keeps_sessions
from trax.core.db.sizes import groups_by_size
from trax.engine import event_loop, shortages
from trax.engine.attempt import Attempt
from trax.engine.cancellation import refresh_flags
from trax.engine.execution import execute_and_clean_up
from trax.engine.failures import RunFailure
from trax.engine.finish import Finished, RunResult, finish_runs
from trax.engine.isolation import ChildPool
from trax.engine.journal import save_journals
from trax.engine.pending import Unconfirmed
from trax.engine.records import Handed, Record
from trax.engine.retries import NextStep
from trax.engine.rounds import Round
from trax.engine.started import Identity, StartedRun, identities_in
from trax.engine.unwritten import Unwritten

logger = logging.getLogger("trax.runs")

_HUNG = "run=%s of %s did not stop after its timeout of %g seconds, and is still running."
_UNTRACKED = "The database did not confirm its start, or a failover lost its end."
GRACE_SECONDS = 60  # for a train to notice its timeout
WATCH_SECONDS = 0.15  # a shorter run costs no query of its own, and has its steps stored at its end
_LOG_SECONDS = 1.0  # between writes of logs, so that a flood of lines cannot keep the worker busy
_IDLE_SECONDS = 10
_GATHER_SECONDS = 0.003
_SMALLEST_HALF = 24  # slots, below which a second round costs more than it gains
MAX_HUNG_THREADS = 10  # in one process. Each may hold memory, locks and a connection
TOO_MANY_HUNG = (
    f"{MAX_HUNG_THREADS} jobs hang past their timeouts, so this process is exiting to free their"
    " threads. Give their trains isolate=True."
)

Refill = Callable[[Sequence[Finished]], Round]


class Worker:
    """One thread calls these methods. The pool's threads only call trains, and hand back results.

    Results are therefore written in groups, on a connection that no train can touch. While any run
    is in progress, `store_results` must be called every `WATCH_SECONDS`.
    """

    def __init__(self, slots: int, children: ChildPool, on_result: Callable[[], None]) -> None:
        self._slots = slots
        # With many slots, half of the threads can work while the database starts jobs for the rest.
        self.most_at_once = max(_SMALLEST_HALF, (slots + 1) // 2)
        self._children = children
        self.trips = RoundTrips(statements, prepare=True)
        self._on_result = on_result
        self._running: dict[Identity, Attempt] = {}
        self._inbox: SimpleQueue[Attempt | None] = SimpleQueue()
        self._outbox: SimpleQueue[Finished] = SimpleQueue()
        self._unwritten = Unwritten(partial(finish_runs, trips=self.trips))
        self._expected, self._gather_until = 0, 0.0
        self._threads = 0
        self._hung: set[Identity] = set()  # their threads did not stop after their timeouts
        self._watched_at = self._logs_written_at = 0.0

    @property
    def free_slots(self) -> int:
        return self._slots - len(self._running) + len(self._hung)

    @property
    def seconds_to_gather(self) -> float:
        """How much longer to wait for the runs that have just begun, in case they are short.

        A round costs much the same for one result as for many, so they had better share one.
        """
        if self._outbox.qsize() + self.free_slots >= self._expected:
            return 0
        return max(0, self._gather_until - time.monotonic())

    @property
    def has_results(self) -> bool:
        return not self._outbox.empty()

    @property
    def is_idle(self) -> bool:
        return not (self._running or self._unwritten)

    @property
    def awaited(self) -> list[StartedRun]:
        """The runs that are worth waiting for, which a hung one is not."""
        runs = {
            key: each.run for key, each in self._running.copy().items() if key not in self._hung
        }
        return list((runs | {run.identity: run for run in self._unwritten.runs()}).values())

    @property
    def has_running_trains(self) -> bool:
        return len(self._running) - len(self._hung) > self._outbox.qsize()

    @property
    def hung_threads(self) -> int:
        return len(self._hung)

    @property
    def owned(self) -> set[Identity]:
        """The runs that are in progress, and those whose results are not stored yet."""
        return {*self._running, *(run.identity for run in self._unwritten.runs())}

    def take(self, start: Callable[[], Sequence[StartedRun]]) -> None:
        """Run the runs that `start` starts."""
        asked_at = time.monotonic()
        try:
            runs = start()
        except Unconfirmed as unconfirmed:
            self.hand_back(unconfirmed.runs)
            raise unconfirmed.__cause__ or unconfirmed from None
        self._begin(runs, asked_at)

    def hand_back(self, runs: Iterable[StartedRun]) -> None:
        """Have the next `store_results` queue again these jobs, which no thread is running."""
        failure = RunFailure("Interrupted", _UNTRACKED)
        self._unwritten.add_alone(
            [RunResult(run, failure=failure, next_step=NextStep.RESTART) for run in runs]
        )

    def store_results(self, refill: Refill | None = None) -> None:
        """Store the results so far. `refill` stores some, and starts runs in their place."""
        self._expected = 0
        self._collect()
        if time.monotonic() - self._watched_at >= WATCH_SECONDS / 2:
            self._watch()
        self._unwritten.store(refill and partial(self._refill, refill))

    def _refill(self, refill: Refill, results: Sequence[Finished]) -> list[Finished]:
        if not (results or self.free_slots):
            return []
        asked_at = time.monotonic()
        started, unwritten = refill(results)
        self._begin(started, asked_at)
        return unwritten

    def abandon_running(self) -> None:
        """Give up the runs in progress. The next `store_results` queues their jobs again."""
        self._collect()
        for identity, attempt in self._running.items():
            if identity in self._hung:  # which would very likely hang the next host too
                reason = (
                    f"It did not stop after its timeout of {attempt.timeout_seconds:g} seconds."
                )
                self._unwritten.add(attempt.abandon("TimedOut", reason, NextStep.DEAD_LETTER))
                continue
            may_repeat = attempt.definition.options.is_safe_to_repeat
            next_step = NextStep.RESTART if may_repeat else NextStep.RETRY
            self._unwritten.add(
                attempt.abandon("Interrupted", "Its host shut down first.", next_step)
            )
        self._running, self._hung = {}, set()

    def close(self) -> None:
        for _ in range(self._threads):
            self._inbox.put(None)
        self._threads = 0

    def _begin(self, runs: Sequence[StartedRun], asked_at: float) -> None:
        self._expected += len(runs)
        self._gather_until = time.monotonic() + _GATHER_SECONDS
        for run in runs:
            attempt = Attempt(run, flags_read_at=asked_at, keeper=self._keep)
            self._running[run.identity] = attempt
            self._inbox.put(attempt)
        while self._threads < len(self._running):
            try:
                threading.Thread(target=self._serve, name="train", daemon=True).start()
            except RuntimeError:  # the runs wait for the threads that there are
                shortages.note("threads")
                return
            self._threads += 1

    def _collect(self) -> None:
        while not self._outbox.empty():
            result = self._outbox.get()
            if isinstance(result, Handed):
                self._unwritten.add(result)
                self._expected += 1  # its train goes on after the next commit
            elif self._running.pop(identity := result.run.identity, None):
                self._unwritten.add(result)
                self._hung.discard(identity)

    def _watch(self) -> None:
        """Look after the runs that have been in progress for a while."""
        self._watched_at = now = time.monotonic()
        event_loop.report_blocker()
        for identity, attempt in self._running.items():
            if attempt.seconds_overdue > GRACE_SECONDS and identity not in self._hung:
                self._note_hung(attempt)
        if lasting := [a for a in self._running.values() if now - a.began >= WATCH_SECONDS]:
            refresh_flags(lasting)
            if with_lines := now - self._logs_written_at >= _LOG_SECONDS:
                self._logs_written_at = now
            _write_live_journals(lasting, with_lines=with_lines)

    def _note_hung(self, attempt: Attempt) -> None:
        """Give its slot to another thread, and tell the operators.

        Its thread cannot be killed, and may still be at work. So the run stays in progress, where
        it keeps its key and its place under a limit, and ends as usual if the train ever returns.
        """
        run = attempt.run
        with sql.background_transaction():
            if sql.lock_or_list(own := Run.objects.filter(pk=run.id, started_at=run.started_at)):
                return  # this thread never waits for a row, and will soon be back
            own.filter(ended_at=None).update(is_overdue=True)
        self._hung.add(run.identity)
        logger.error(_HUNG, run.id, run.train_name, attempt.timeout_seconds)

    def _serve(self) -> None:
        while attempt := self._next():
            execute = self._children.execute if attempt.needs_isolation else execute_and_clean_up
            self._hand_over(execute(attempt))
        drop_connections()

    def _keep(self, attempt: Attempt, record: Record, seconds: float | None) -> int | None:
        """The `Keeper` of this worker's attempts, which their own threads call."""
        self._hand_over(handed := Handed(attempt.run, record))
        while not attempt.is_abandoned:
            with suppress(Empty):
                return handed.answer.get(timeout=seconds or 1)
            if seconds:
                return 0
        return None

    def _hand_over(self, result: Finished) -> None:
        self._outbox.put(result)
        if not self.seconds_to_gather:
            self._on_result()

    def _next(self) -> Attempt | None:
        """A thread keeps its connections for a while, unless another needs one."""
        keep_until = time.monotonic() + _IDLE_SECONDS
        while keeps_sessions():
            with suppress(Empty):
                return self._inbox.get(timeout=WATCH_SECONDS)
            if connecting.is_short() or time.monotonic() > keep_until:
                drop_connections()
        return self._inbox.get()


def _write_live_journals(attempts: Sequence[Attempt], *, with_lines: bool) -> None:
    """Store the journals so far, so that the console can show where each run is."""
    unsaved = {each: each.journal.unsaved(with_lines=with_lines) for each in attempts}
    changed = [each for each in attempts if any(unsaved[each])]
    for group in groups_by_size(changed, lambda each: unsaved[each].size):
        with sql.background_transaction():
            free = sql.lock(Run.objects.filter(ended_at=None), skip_locked=True)
            locked = identities_in(free, [each.run for each in group])
            own = [each for each in group if each.run.identity in locked]
            save_journals({each.run.id: unsaved[each] for each in own})
        for each in own:
            each.journal.mark_saved(unsaved[each])
