"""Background threads that outlive errors and database restarts."""

import logging
import threading
import time
from collections.abc import Callable
from weakref import WeakSet

from django.db import reset_queries

from trax.core.db.savepoints import is_transient
from trax.core.db.sessions import drop_connections

logger = logging.getLogger("trax.loops")

_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.1, 2.0


class Wakeup:
    """Wakes loops early, in this process only."""

    def __init__(self) -> None:
        self._listeners: WeakSet[threading.Event] = WeakSet()
        self._lock = threading.Lock()
        self.count = 0  # of calls to `wake`, so that a loop can tell what woke it

    def listen(self, event: threading.Event) -> None:
        with self._lock:
            self._listeners.add(event)

    def wake(self) -> None:
        with self._lock:
            self.count += 1
            for event in self._listeners:
                if not event.is_set():
                    event.set()


class Backoff:
    """Calls a loop's step. On an error it logs, and doubles the wait before the next call."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.delay = 0.0

    def call(self, step: Callable[[], float]) -> float:
        try:
            wait = step()
        except Exception as error:
            if not is_transient(error):
                logger.exception("The %s hit an error, and will carry on.", self.name)
            elif not self.delay:
                logger.warning("The %s will try the database again: %s", self.name, error)
            drop_connections()
            self.delay = min(self.delay * 2 or _FIRST_BACKOFF, _LONGEST_BACKOFF)
            return self.delay
        self.delay = 0.0
        # With DEBUG on, Django's query log would otherwise keep growing.
        reset_queries()
        return wait


class Loop(threading.Thread):
    """Calls `step` until stopped. `step` returns the seconds to wait before its next call."""

    def __init__(self, name: str, step: Callable[[], float], *wakeups: Wakeup) -> None:
        super().__init__(name=name, daemon=True)
        self._step = step
        self._woken = threading.Event()
        self._stopping = threading.Event()
        self._next_step_at = float("inf")
        for wakeup in wakeups:
            wakeup.listen(self._woken)

    def run(self) -> None:
        backoff = Backoff(self.name)
        self._next_step_at = time.monotonic()
        try:
            while not self._stopping.is_set():
                wait = backoff.call(self._step)
                if not backoff.delay:
                    self._next_step_at = time.monotonic() + wait
                (self._stopping if backoff.delay else self._woken).wait(wait)
                self._woken.clear()
        finally:
            drop_connections()

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()

    @property
    def has_died(self) -> bool:
        return self.ident is not None and not self.is_alive() and not self._stopping.is_set()

    @property
    def seconds_stalled(self) -> float:
        """How long a successful step is overdue, because one hangs or each one raises."""
        return 0 if self._stopping.is_set() else max(0, time.monotonic() - self._next_step_at)
