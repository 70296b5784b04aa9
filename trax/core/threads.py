"""Background threads that outlive errors and database restarts."""

import logging
import threading
import time
from collections.abc import Callable
from weakref import WeakSet

from django.db import connection, reset_queries

from trax.core.db import connecting
from trax.core.db.savepoints import is_transient
from trax.core.db.sessions import drop_connections
from trax.core.db.watchdog import Watch, short_wait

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
    """Calls a loop's step. On an error it logs, and doubles the wait before the next call.

    A query that gets no answer in time is such an error. It may only have been slow, so the next
    call gives its queries twice as long.
    """

    def __init__(self, name: str, first_wait: Callable[[], float] = short_wait) -> None:
        self.name = name
        self.delay = 0.0
        self._first_wait = self._query_wait = first_wait()
        self._due_at = time.monotonic()

    def call(self, step: Callable[[], float]) -> float:
        watch = Watch(self._query_wait)
        try:
            with watch:
                wait = step()
        except Exception as error:
            self._query_wait *= 2 if watch.has_given_up else 1
            return self._after(error)
        self.delay, self._query_wait = 0.0, self._first_wait
        self._due_at = time.monotonic() + wait
        # With DEBUG on, Django's query log would otherwise keep growing.
        reset_queries()
        return wait

    @property
    def seconds_stalled(self) -> float:
        """How long a successful step is overdue, because one hangs or each one raises."""
        return max(0, time.monotonic() - self._due_at)

    def _after(self, error: Exception) -> float:
        if not is_transient(error):
            logger.exception("The %s hit an error, and will carry on.", self.name)
        elif not self.delay:
            logger.warning("The %s will try the database again: %s", self.name, error)
        if is_transient(error) and connection.connection is None:
            connecting.put_node_first()
        drop_connections()
        self.delay = min(self.delay * 2 or _FIRST_BACKOFF, _LONGEST_BACKOFF)
        return self.delay


class Loop(threading.Thread):
    """Calls `step` until stopped. `step` returns the seconds to wait before its next call."""

    query_wait = staticmethod(short_wait)

    def __init__(self, name: str, step: Callable[[], float], *wakeups: Wakeup) -> None:
        super().__init__(name=name, daemon=True)
        self._step = step
        self._woken = threading.Event()
        self._stopping = threading.Event()
        self._backoff: Backoff | None = None
        for wakeup in wakeups:
            wakeup.listen(self._woken)

    def run(self) -> None:
        self._backoff = backoff = Backoff(self.name, self.query_wait)
        try:
            while not self._stopping.is_set():
                wait = backoff.call(self._step)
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
        return self._backoff.seconds_stalled if self._backoff and not self._stopping.is_set() else 0
