"""Gives a thread clean database sessions after it has run someone else's code."""

import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

from django.db import connection, connections, reset_queries
from django.db.backends.signals import connection_created

from trax.core.db import connecting, driver
from trax.core.db.watchdog import Watch, short_wait

# DISCARD ALL, less the cached plans, in a form that can share a round trip.
_RESET = (
    "CLOSE ALL; SET SESSION AUTHORIZATION DEFAULT; RESET ALL; UNLISTEN *; DEALLOCATE ALL;"
    " SELECT pg_advisory_unlock_all(); DISCARD TEMP; DISCARD SEQUENCES"
)
_TRUSTED_SECONDS = 1  # for which a session that has just answered is taken to be alive


class _Kept(threading.local):
    """The sessions that a thread has reset and kept, and when it did."""

    databases: tuple[Any, ...] = ()
    reset_at = 0.0


_kept = _Kept()


def is_behind_pooler() -> bool:
    """Whether PostgreSQL's session may change between this connection's transactions.

    A pooler such as PgBouncer makes up the process id that it gives its client.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return bool(cursor.fetchone()[0] != connection.connection.info.backend_pid)


def used_sessions() -> list[Any]:
    """This thread's connections, but for any that is as Django made it."""
    return [
        database
        for database in connections.all(initialized_only=True)
        if database.connection is not None
        or database.in_atomic_block
        or database.execute_wrappers
        or not _is_stock(database)
    ]


def clean_sessions(databases: list[Any]) -> bool:
    """Take back whatever was set on these connections, such as a `search_path`.

    Returns whether that rolled back a transaction, be it known to Django or not.
    """
    rolled_back, _kept.databases = any(map(_is_in_transaction, databases)), ()
    with Watch(short_wait(), databases), connecting.without_waiting():
        for database in databases:
            with suppress(Exception):  # the last job may have left it in any state
                if not connecting.is_short() and _was_reset(database):
                    _kept.databases, _kept.reset_at = (*_kept.databases, database), time.monotonic()
                    continue
            with suppress(Exception):
                if database.vendor == "postgresql" and database.connection:
                    database.connection.close()  # or a pool would hand the session to someone else
            _drop(database)
    reset_queries()
    return rolled_back


def keeps_sessions() -> bool:
    return bool(_kept.databases)


def check_idle_sessions() -> None:
    """Drop each session that has died since it was cleaned.

    A server that closes a session says so on the socket, which costs no round trip to look at. A
    firewall that drops an idle one says nothing, so a session that has been idle is tested too.
    """
    for database in _kept.databases:
        database.health_check_done = True  # Django's own test could wait for ever
        is_recent = time.monotonic() - _kept.reset_at < _TRUSTED_SECONDS
        if database.connection and (not is_recent or driver.has_unread_input(database.connection)):
            with Watch(short_wait(), [database]):
                if not database.is_usable():
                    _drop(database)


def drop_connections() -> None:
    """Give this thread new database connections, whatever state the old ones are in."""
    _kept.databases = ()
    for database in connections.all(initialized_only=True):
        _drop(database)


def _drop(database: Any) -> None:
    with suppress(Exception):
        database.close()
    del connections[database.alias]


def _is_stock(database: Any) -> bool:
    return type(database).__module__.startswith("django.")


def _was_reset(database: Any) -> bool:
    """A reset takes one round trip, and a new connection to PostgreSQL takes a new process.

    Any other backend is reconnected: it may keep state of its own, as those for tenants do.
    """
    if not (_is_stock(database) and database.vendor == "postgresql" and database.connection):
        return False
    if _is_in_transaction(database) or not database.get_autocommit():
        return False
    if getattr(database.connection, "prepare_threshold", None) is not None:
        return False  # the driver would go on using the statements that it had prepared
    role = database.settings_dict["OPTIONS"].get("assume_role")
    reset = _reset_statement(database.alias, database.timezone_name, role)
    if not driver.run_for_effect(database.connection, reset):
        return False
    database.execute_wrappers.clear()
    database.close_if_unusable_or_obsolete()
    if database.connection:  # the project's receivers set a session up, so they must do it again
        connection_created.send(sender=type(database), connection=database)
    return True


@cache
def _reset_statement(alias: str, time_zone: str, role: str | None) -> str:
    settings = {"TimeZone": time_zone} | ({"role": role} if role else {})
    statements = [_RESET, *["SELECT set_config(%s, %s, false)"] * len(settings)]
    values = [part for setting in settings.items() for part in setting]
    operations: Any = connections[alias].ops
    return str(operations.compose_sql("; ".join(statements), values))


def _is_in_transaction(database: Any) -> bool:
    raw = database.connection
    if database.in_atomic_block or raw is None:
        return bool(database.in_atomic_block)
    if database.vendor == "postgresql":
        return driver.is_in_transaction(raw)
    try:
        return bool(getattr(raw, "in_transaction", False))
    except database.Database.ProgrammingError:  # it was closed behind Django's back
        return False
