"""SQLite has one writer and no queue for its lock: a waiter just looks again, every 100 ms.

Whatever writes in a loop must therefore step aside now and then. On PostgreSQL these do nothing.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from trax.core.db.sql import is_postgresql

_WORK_SECONDS, _REST_SECONDS, _SHORT_REST_SECONDS = 0.25, 0.11, 0.02


@contextmanager
def throttled() -> Iterator[None]:
    """Wraps one of many long transactions. All rest by the wall clock, and so rest together."""
    began = time.monotonic()
    yield
    if is_postgresql() or connection.in_atomic_block:
        return
    is_rest_time = time.time() % (_WORK_SECONDS + _REST_SECONDS) >= _WORK_SECONDS
    if is_rest_time or time.monotonic() - began > _REST_SECONDS:
        time.sleep(_REST_SECONDS)


def pause_briefly() -> None:
    """Let SQLite's other writers have a turn between the short transactions of a loop."""
    if not is_postgresql():
        time.sleep(_SHORT_REST_SECONDS)
