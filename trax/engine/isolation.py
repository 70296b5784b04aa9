"""Runs trains in child processes, which can be killed, and whose crashes harm nothing else.

A worker's thread lends itself to one child for the length of a job. It passes messages, and kills
the child if the train does not stop when it should. `trax.engine.child` is the other end.

The process pools of the standard library, billiard and loky can carry only a call and its result.
A run also needs its steps and its cancel flags to cross while it lasts.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import Pipe

from django.db import connections

from runs.models import FailureClass, Progress
from trax.core import clock
from trax.engine import shortages
from trax.engine.attempt import Attempt
from trax.engine.child_messages import (
    IDLE_SECONDS,
    Deadline,
    Ended,
    Flags,
    FlagsWanted,
    Job,
    Keep,
    keeps_children,
    waiter_for,
)
from trax.engine.finish import RunResult
from trax.engine.journal import Journal, LineRecord, StepRecord

KILL_AFTER_SECONDS = 3  # for a train to stop by itself, after its timeout or a cancel
_START_SECONDS = 120  # for a child to load the project
_POLL_SECONDS = 0.1
_EXIT_SECONDS = 2
_MOST_LATE_MESSAGES = 10_000  # more than a pipe holds. A train may never stop sending
# It is given this process's import path, so that it finds the project in the same way.
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[3:]; from trax.engine.child_main import main;"
    " main(int(sys.argv[1]), int(sys.argv[2]))"
)


class ChildPool:
    """At most `size` children, which are reused."""

    def __init__(self, size: int) -> None:
        self._places = threading.Semaphore(size)
        self._unstarted = size if keeps_children() else 0
        self._idle: list[_Child] = []
        self._lock = threading.Lock()

    def start_children(self) -> None:
        """Call it before the first job. Unless children are kept, each starts when it is needed."""
        count, self._unstarted = self._unstarted, 0
        with self._lock, suppress(OSError):
            self._idle.extend(_Child() for _ in range(count))

    def execute(self, attempt: Attempt) -> RunResult:
        attempt.deadline = float("inf")  # the wait for a child is not the train's fault
        while not self._places.acquire(timeout=_POLL_SECONDS):
            if attempt.stop:
                return attempt.failed_with(attempt.stop)
        try:
            child = self._take()
        except OSError as error:  # the machine has no memory, descriptors or process ids left
            return attempt.failed_with(shortages.note(shortages.lacking_in(error) or "processes"))
        else:
            result = child.execute(attempt)
            with self._lock:
                self._idle.append(child)
            return result
        finally:
            self._places.release()

    def close(self) -> None:
        """End the idle children. Abandoning a run has killed each of the others."""
        with self._lock:
            children, self._idle = self._idle, []
        deadline = time.monotonic() + _EXIT_SECONDS
        for child in children:
            child.ask_to_exit()
        for child in children:
            child.close(wait_until=deadline)

    def _take(self) -> "_Child":
        with self._lock:
            while self._idle:
                if (child := self._idle.pop()).is_usable:  # the latest, so that the others retire
                    return child
                child.ask_to_exit()
                child.close(wait_until=time.monotonic() + _EXIT_SECONDS)
        return _Child()


class _Child:
    def __init__(self) -> None:
        self._pipe, its_pipe = Pipe()
        # Nothing is sent on this. The child is killed when it closes, however this process ends.
        its_lifeline, self._lifeline = Pipe(duplex=False)
        with its_pipe, its_lifeline:
            descriptors = its_pipe.fileno(), its_lifeline.fileno()
            # A new interpreter, since a fork of a process with threads may deadlock. It leads a
            # process group, so that Ctrl-C misses it, and a kill reaches whatever it has started.
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, descriptors), *sys.path],
                stdin=subprocess.DEVNULL,
                pass_fds=descriptors,
                start_new_session=True,
            )
        self._idle_since, self._is_reusable = time.monotonic(), True
        self._has_input, self._loaded = waiter_for(self._pipe), set[str]()
        self._pipe.send({each: connections.settings[each]["NAME"] for each in connections})

    @property
    def is_usable(self) -> bool:
        is_fresh = keeps_children() or time.monotonic() - self._idle_since < IDLE_SECONDS
        return self._is_reusable and is_fresh and self._process.poll() is None

    def execute(self, attempt: Attempt) -> RunResult:
        attempt.kill = self._kill
        try:
            result = self._follow(attempt)
        except (EOFError, OSError):
            self.close(wait_until=time.monotonic() + _EXIT_SECONDS)
            reason = _how_it_ended(self._process.returncode)
            result = attempt.cut_short("Crashed", reason, failure_class=FailureClass.UNCLASSIFIED)
        except Exception as error:  # a message that cannot be read, after which none is trusted
            self.close()
            result = attempt.failed_with(error)
        attempt.kill, self._idle_since = None, time.monotonic()
        return result

    def ask_to_exit(self) -> None:
        self._pipe.close()

    def close(self, wait_until: float = 0) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, wait_until - time.monotonic()))
        self._kill()
        self._process.wait()
        self._pipe.close()
        self._lifeline.close()

    def _kill(self) -> None:
        if not self._lifeline.closed:  # or else it is long gone, and its id may be another's
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _follow(self, attempt: Attempt) -> RunResult:
        """Raises `EOFError` if the child ends first."""
        if attempt.stop:
            return attempt.failed_with(attempt.stop)
        module = attempt.definition.module or attempt.definition.function.__module__
        kill_at, stop_by, assumed = time.monotonic() + _START_SECONDS, float("inf"), None
        grace = KILL_AFTER_SECONDS if attempt.definition.options.stops_when_asked else 0
        if attempt.run.train_name in self._loaded:
            attempt.deadline = assumed = time.monotonic() + attempt.timeout_seconds
            kill_at = assumed + grace
        self._loaded.add(attempt.run.train_name)
        self._pipe.send(Job(attempt.run, module, attempt.flags_read_at, clock.offset(), assumed))
        late_reads = iter(range(_MOST_LATE_MESSAGES, 0, -1))
        # What has arrived is read first: this process may have been frozen while the job ended.
        while time.monotonic() < min(kill_at, stop_by) or (
            self._pipe.poll() and next(late_reads, 0)
        ):
            match self._receive():
                case Deadline(deadline):
                    attempt.deadline, kill_at = deadline, deadline + grace
                case FlagsWanted():
                    self._pipe.send(Flags(attempt.flags_read_at, attempt.stop))
                case Keep(record, seconds) if attempt.keeper:
                    began = time.monotonic()
                    self._pipe.send(attempt.keeper(attempt, record, seconds))
                    kill_at += time.monotonic() - began
                case Ended(output, failure, next_step, records, end_writes, is_reusable):
                    self._is_reusable = is_reusable
                    attempt.journal.records, attempt.journal.end_writes = records, end_writes
                    return RunResult(attempt.run, attempt.journal, output, failure, next_step)
                case entry:
                    _add_to(attempt.journal, entry)
            if attempt.stop:
                stop_by = min(stop_by, time.monotonic() + grace)
        self.close()
        return _killed(attempt)

    def _receive(self) -> object:
        if self._has_input(_POLL_SECONDS):
            return self._pipe.recv()
        # A process that the train forked may keep the pipe open after the child has gone.
        if self._process.poll() is not None and not self._pipe.poll():
            raise EOFError
        return None


def _add_to(journal: Journal, entry: object) -> None:
    match entry:
        case StepRecord():
            journal.record(entry)
        case Progress():
            journal.report(entry)
        case LineRecord():
            journal.log(entry)


def _killed(attempt: Attempt) -> RunResult:
    if attempt.stop:
        return attempt.cut_short("Cancelled", "Its process was killed.", was_cancelled=True)
    if attempt.seconds_overdue > 0:
        return attempt.cut_short("TimedOut", f"{attempt.timed_out()} Its process was killed.")
    return attempt.cut_short("TimedOut", f"Its process did not start in {_START_SECONDS} seconds.")


def _how_it_ended(code: int) -> str:
    if code >= 0:
        return f"Its process exited with code {code}."
    name = {each.value: each.name for each in signal.Signals}.get(-code, f"signal {-code}")
    hint = ", as happens when memory runs out" if -code == signal.SIGKILL else ""
    return f"Its process was killed by {name}{hint}."
