"""The time by the database's clock, which is the only one that all machines share.

Reading it makes no query: a process keeps the offset between the two clocks. Only a process that
has called `follow_database` measures that offset, so a test that freezes time sees its own.
"""

import time
from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone

from trax.core.db.sql import is_postgresql

END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)
LATEST = END_OF_TIME - timedelta(days=1)  # of the times at which anything is really due
_MEASURE_SECONDS = 10

_offset = timedelta()
_measure_at = float("inf")


def now() -> datetime:
    return timezone.now() + _offset


def offset() -> float:
    return _offset.total_seconds()


def set_offset(seconds: float) -> None:
    global _offset
    _offset = timedelta(seconds=seconds)


def follow_database() -> None:
    global _measure_at
    if _measure_at == float("inf"):
        _measure_at = 0


def refresh() -> None:
    """Measure the offset, if this process follows the database and has not done so lately."""
    global _offset, _measure_at
    if time.monotonic() < _measure_at or not is_postgresql():  # SQLite is on this machine
        return
    with connection.cursor() as cursor:
        before = timezone.now()
        cursor.execute("SELECT clock_timestamp()")
        [(theirs,)], after = cursor.fetchall(), timezone.now()
    # The true offset lies between these two. It moves no further than it must, so that a slow
    # answer does no harm, and clocks that agree keep an offset of zero.
    _offset = min(max(_offset, theirs - after), theirs - before)
    _measure_at = time.monotonic() + _MEASURE_SECONDS
