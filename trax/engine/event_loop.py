"""The one event loop on which a process runs its async trains.

It lasts, so that jobs can share a client or a pool that belongs to a loop. A job still has a thread
of its own, which waits for the train and meanwhile makes its ORM calls.
"""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from asgiref.sync import SyncToAsync, async_to_sync

from trax.core import problems
from trax.core.db.sessions import drop_connections
from trax.core.processes import once_per_process
from trax.engine.context import RunContext, running

T = TypeVar("T")

BLOCKED_SECONDS = 1.0
_MOST_THREADS = 10_000  # started only as they are needed. The default would be a few for all jobs
_NOT_THE_JOBS = {*sys.stdlib_module_names, "trax"}
_BLOCKED = (
    "run={run.id} of {run.train_name} blocked the event loop, which all async jobs of its host"
    " share, for {seconds:.0f} s or more at {place}. Move that call into asyncio.to_thread."
)


class _Threads(ThreadPoolExecutor):
    """For `asyncio.to_thread`. They outlast a job, whose database session must not."""

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        def call() -> T:
            try:
                return function(*args, **kwargs)
            finally:
                drop_connections()

        return super().submit(call)


class _SharedLoop:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.loop.set_default_executor(_Threads(_MOST_THREADS, "asyncio"))
        self.loop.set_task_factory(self._new_task)
        self._run_of: WeakKeyDictionary[asyncio.Task[Any], RunContext | None] = WeakKeyDictionary()
        # The task that was running at each look since the loop was last asked to clear this.
        self._suspect: tuple[object, float] | None = None
        self._thread = threading.Thread(target=self._run, name="event loop", daemon=True)
        self.loop.call_soon((is_running := threading.Event()).set)
        self._thread.start()
        is_running.wait()

    def _run(self) -> None:
        while True:
            with suppress(BaseException):  # a task's `sys.exit()` must not end other jobs
                self.loop.run_forever()

    def _new_task(self, loop: Any, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
        task = asyncio.Task(coroutine, loop=loop, **options)
        self._run_of[task] = running.get()
        return task

    def look_for_blocker(self) -> None:
        task, suspect, now = asyncio.current_task(self.loop), self._suspect, time.monotonic()
        if not (task and (run := self._run_of.get(task))):
            return
        if not suspect or suspect[0] is not task:
            self._suspect = task, now
            self.loop.call_soon_threadsafe(setattr, self, "_suspect", None)
        elif (seconds := now - suspect[1]) >= BLOCKED_SECONDS:
            frame = sys._current_frames()[self._thread.ident or 0]
            while frame.f_back and _package_of(frame) in _NOT_THE_JOBS:
                frame = frame.f_back
            place = f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
            text = _BLOCKED.format(run=run, seconds=seconds, place=place)
            problems.report("blocked loop", text, run.train_name)


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


_shared = once_per_process(_SharedLoop)
_is_used = False


def run_on_loop(function: Callable[..., Coroutine[Any, Any, T]], *arguments: Any) -> T:
    """Await the function on the shared loop. Its `sync_to_async` calls come back to this thread."""
    global _is_used
    # This is how asgiref tells a thread which loop its `async_to_sync` calls belong on.
    told = SyncToAsync.threadlocal
    told.main_event_loop, told.main_event_loop_pid, _is_used = _shared().loop, os.getpid(), True
    try:
        return async_to_sync(function)(*arguments)
    finally:
        # asgiref also leaves on the thread its last `sync_to_async` call, and takes the thread's
        # next coroutine for a part of it. That call may be of a task that has outlived its job,
        # and if the task were then cancelled, so would the next job be.
        told.main_event_loop = told.main_event_loop_pid = told.task_context = None


def report_blocker() -> None:
    """Name a job that keeps the loop to itself. Call this often, from another thread."""
    if _is_used:
        _shared().look_for_blocker()
