"""Wakes a loop in other processes, with PostgreSQL's NOTIFY. It is a hint: the loop still polls.

NOTIFY holds a lock on the whole server until its transaction commits, so it is sent on its own,
after the caller's commit. A process sends at most one every `QUIET_SECONDS`. Whatever it commits in
that time goes unannounced, so a listener wakes twice: at once, and again when the time is up.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, connection

from trax.core.db.driver import wait_for_notification
from trax.core.db.sessions import is_behind_pooler
from trax.core.db.sql import is_postgresql
from trax.core.db.watchdog import short_wait

logger = logging.getLogger("trax.loops")

QUIET_SECONDS = 0.02
_LISTEN_SECONDS = 0.2  # how long it takes a listener to notice that it should stop
_NEVER = 86_400.0


class Channel:
    def __init__(self, name: str) -> None:
        self.name = name
        self._sent_at = float("-inf")

    def notify(self) -> None:
        """Call this once the work has committed."""
        now = time.monotonic()
        if now - self._sent_at < QUIET_SECONDS or not is_postgresql() or connection.in_atomic_block:
            return
        self._sent_at = now
        with suppress(Error), connection.cursor() as cursor:  # the caller's work is stored already
            cursor.execute(f"NOTIFY {self.name}")


class Listener:
    """Calls `wake` for each notification. `step` needs a thread, and a connection, of its own."""

    def __init__(self, channel: Channel, wake: Callable[[], None]) -> None:
        self._channel, self._wake = channel, wake
        self._listening_on: object = None
        self._ask_at = 0.0
        self._wake_again_at: float | None = None

    def step(self) -> float:
        # A connection that has gone silent looks like a quiet one, until it is asked something.
        if self._listening_on is not connection.connection or time.monotonic() > self._ask_at:
            if not self._listen():
                return _NEVER
            self._wake()  # for whatever came while nobody listened
        wait = _LISTEN_SECONDS
        if self._wake_again_at is not None:
            wait = max(0, self._wake_again_at - time.monotonic())
        with connection.wrap_database_errors:
            heard = wait_for_notification(connection.connection, wait)
        if heard or self._wake_again_at is not None:
            self._wake_again_at = time.monotonic() + QUIET_SECONDS if heard else None
            self._wake()
        return 0

    def _listen(self) -> bool:
        if is_behind_pooler():  # a LISTEN would stay on a session that it goes on to lend to others
            logger.info("The database is behind a pooler, so this node only polls for jobs.")
            connection.close()
            return False
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {self._channel.name}")
        self._listening_on, self._ask_at = connection.connection, time.monotonic() + short_wait()
        return True
