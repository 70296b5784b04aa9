"""Keeps Trax's own queries from waiting for ever.

A proxy or a firewall can swallow a connection's bytes and keep it open. Neither driver has a
timeout for that, `statement_timeout` is the server's, and TCP's keepalives are still answered. So
one thread looks at the connections that are being watched, and shuts the socket of any that has
waited too long. Its query then fails, as on any lost connection.
"""

import logging
import math
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, connections

from trax.core.conf import host_timeout
from trax.core.db import driver
from trax.core.processes import once_per_process

logger = logging.getLogger("trax.loops")

_TICK_SECONDS = 0.2
_LONG_WAITS = 20

_watches: set["Watch"] = set()


def short_wait() -> float:
    """Seconds for a quick query. It leaves a host the time to reconnect before it seems dead."""
    return max(1, host_timeout().total_seconds() / 3)


def long_wait() -> float:
    """Seconds for a query that may be slow with good reason, and that nothing would try again."""
    return _LONG_WAITS * short_wait()


class Watch:
    """A context manager, inside which none of this thread's queries waits longer than `seconds`.

    It watches the default connection, or the given ones. SQLite needs no watching.
    """

    def __init__(self, seconds: float, databases: Sequence[Any] | None = None) -> None:
        given = [connections[DEFAULT_DB_ALIAS]] if databases is None else databases
        self._databases = [each for each in given if each.vendor == "postgresql"]
        self._seconds, self._thread = seconds, threading.current_thread()
        self._waited, self._is_executing = 0.0, False
        self.has_given_up = False

    def __enter__(self) -> Self:
        for database in self._databases:
            _start()
            database.execute_wrappers.append(self._execute)
            _watches.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _watches.discard(self)
        for database in self._databases:
            if self._execute in database.execute_wrappers:  # a session's reset clears them
                database.execute_wrappers.remove(self._execute)

    def _execute(self, execute: Callable[..., Any], *query: Any) -> Any:
        self._waited, self._is_executing = 0, True
        try:
            return execute(*query)
        finally:
            self._is_executing = False

    def tick(self) -> None:
        """Time is counted in ticks, so that a process which was frozen loses no connection."""
        opened = [raw for each in self._databases if (raw := each.connection)]
        # No wrapper sees a commit, and the driver is not yet busy while it is sending a query.
        waiting = [raw for raw in opened if self._is_executing or driver.is_busy(raw)]
        self._waited = self._waited + _TICK_SECONDS if waiting else 0
        if self._waited > self._seconds:
            message = "The database gave the %s no answer in %g s, so its connection was closed."
            logger.warning(message, self._thread.name, self._seconds)
            self._waited, self.has_given_up = 0, True
            for raw in waiting:
                _shut(raw.fileno())


def _shut(descriptor: int) -> None:
    borrowed = socket.socket(fileno=descriptor)
    try:
        borrowed.shutdown(socket.SHUT_RDWR)
    finally:
        borrowed.detach()  # the driver closes it


@once_per_process
def _start() -> None:
    _watches.clear()  # a fork's are those of its parent, whose sockets it shares
    # The driver has no socket to shut until it has connected, but it does have a timeout for that.
    options = connections.settings[DEFAULT_DB_ALIAS]["OPTIONS"]
    options.setdefault("connect_timeout", max(2, math.ceil(short_wait())))
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(_TICK_SECONDS)
        for watch in _watches.copy():
            with suppress(Exception):  # its thread has just closed the connection
                watch.tick()
