"""What differs between psycopg 3 and psycopg2, the two drivers that Django has for PostgreSQL.

The project chooses the driver, and on SQLite it may have none, so this module loads neither.
A `raw` connection is the driver's own, which Django keeps as `connection.connection`.
"""

import selectors
from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

_BUSY = 1  # libpq's PQTRANS_ACTIVE
_IN_TRANSACTION = (2, 3)  # its PQTRANS_INTRANS and PQTRANS_INERROR
_SUCCEEDED = (1, 2)  # its PGRES_COMMAND_OK and PGRES_TUPLES_OK


def require_driver(engine: str) -> None:
    """Raise if this database ENGINE needs a PostgreSQL driver and none is installed."""
    is_postgresql = "postgres" in engine or "postgis" in engine
    if is_postgresql and not (find_spec("psycopg") or find_spec("psycopg2")):
        raise ImproperlyConfigured(
            "PostgreSQL needs a driver, and neither psycopg nor psycopg2 is installed."
            " Install trax[postgres], which brings psycopg."
        )


def sqlstate(error: BaseException) -> str:
    """Return PostgreSQL's code for one of Django's database errors, or "" if it has none."""
    cause = error.__cause__
    return getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", None) or ""


def is_nul_in_text(error: BaseException) -> bool:
    """Whether psycopg2 refused a text that holds a NUL. psycopg 3 raises a `DataError` for that."""
    return type(error) is ValueError and "cannot contain NUL (0x00)" in str(error)


def read_committed() -> int:
    """Return the driver's number for READ COMMITTED, as `isolation_level` in OPTIONS takes it."""
    from django.db.backends.postgresql.psycopg_any import IsolationLevel

    return int(IsolationLevel.READ_COMMITTED)


def is_in_transaction(raw: Any) -> bool:
    return raw.info.transaction_status in _IN_TRANSACTION


def is_busy(raw: Any) -> bool:
    """Whether it is waiting for an answer. Another thread may ask this."""
    status = raw.pgconn.transaction_status if _is_psycopg3(raw) else raw.get_transaction_status()
    return bool(status == _BUSY)


def returns_every_result(raw: Any) -> bool:
    """Whether several statements in one `execute` each give their rows, or only the last does."""
    return _is_psycopg3(raw)


def rows_of(cursor: Any) -> list[Any]:
    """The rows of a raw cursor's current statement, which may be of a kind that returns none."""
    # psycopg 3 builds its `description` afresh each time, which is slow.
    has_rows = cursor.pgresult.ntuples if _is_psycopg3(cursor.connection) else cursor.description
    return list(cursor.fetchall()) if has_rows else []


def run_for_effect(raw: Any, statements: str) -> bool:
    """Run statements whose rows nobody reads, and return whether they succeeded.

    psycopg 3's cursor would handle each statement's result in Python, which takes longer than they
    do.
    """
    if _is_psycopg3(raw):
        return raw.pgconn.exec_(statements.encode(raw.info.encoding)).status in _SUCCEEDED
    with raw.cursor() as cursor:
        cursor.execute(statements)
    return True


def wait_for_notification(raw: Any, seconds: float) -> bool:
    """Return whether a NOTIFY arrived within that time. All that have arrived are consumed."""
    _wait_for_input(raw, seconds)
    if _is_psycopg3(raw):  # whose own `notifies()` has no timeout before version 3.2
        raw.pgconn.consume_input()
        return bool(list(iter(raw.pgconn.notifies, None)))
    raw.poll()
    has_arrived = bool(raw.notifies)
    raw.notifies.clear()
    return has_arrived


def has_unread_input(raw: Any) -> bool:
    """Whether an idle connection has been closed, or the server has sent it something unasked."""
    return bool(raw.closed) or _wait_for_input(raw, 0)


def _wait_for_input(raw: Any, seconds: float) -> bool:
    with selectors.PollSelector() as selector:
        selector.register(raw.fileno(), selectors.EVENT_READ)
        return bool(selector.select(seconds))


def _is_psycopg3(raw: Any) -> bool:
    return hasattr(raw, "pgconn")
