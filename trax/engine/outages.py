"""Lets a run wait for the database, where it cannot go on without it."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.db import Error, connection

from trax.core.db.async_db import is_on_event_loop, outside_event_loop
from trax.core.db.savepoints import is_transient
from trax.core.db.watchdog import Watch, short_wait
from trax.engine import shortages

T = TypeVar("T")

_PAUSE_SECONDS = 0.1


def through_outages(query: Callable[[], T], check_cancelled: Callable[[], None]) -> T:
    """Repeat the query until it is answered. A write may be committed and still be repeated."""
    holds_loop = is_on_event_loop()

    def repeat() -> T:
        seconds = short_wait()
        while True:
            try:
                with (watch := Watch(seconds)):
                    return query()
            except Error as error:
                # The train's own transaction went with the connection, which it must be told.
                if connection.in_atomic_block or not is_transient(error):
                    raise
                connection.close()
                if holds_loop:  # and so holds up the jobs whose connections it may be waiting for
                    raise shortages.note("database connections") from error
            seconds *= 2 if watch.has_given_up else 1
            time.sleep(_PAUSE_SECONDS)
            check_cancelled()

    return outside_event_loop(repeat)
