"""Lets a job wait for a connection that the database cannot give it yet.

A job connects at its first query, when it may already have done things that must not be repeated.
So it is not failed or started again. It waits at that query, the node takes no more jobs meanwhile,
and the node's other threads close the connections that they keep between jobs.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from trax.core import problems

_PAUSE_SECONDS = 0.05
_NODE_FIRST_SECONDS = 2.5  # longer than a loop rests between its tries
_WAITING = (
    "Jobs are waiting for a database connection, so this host runs fewer than it has threads: %s"
)

# It is told how long the wait has gone on since its last call, and returns whether to go on.
Patience = Callable[[float], bool]


class _Own(threading.local):
    patience: Patience | None = None


_own = _Own()
_waiting: set[int] = set()  # threads
_turn = threading.Lock()  # one at a time tries, since each refusal costs the server a process
_node_first_until = 0.0


def is_short() -> bool:
    """Whether any of this process's threads lacks a connection."""
    return bool(_waiting) or time.monotonic() < _node_first_until


def put_node_first() -> None:
    """Say that one of the node's own threads could not connect. No job can do without those."""
    global _node_first_until
    _node_first_until = time.monotonic() + _NODE_FIRST_SECONDS


def wait_to_connect(patience: Patience) -> None:
    """From now on, have this thread wait when it cannot connect to the default database."""
    _own.patience, database = patience, connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql" and "get_new_connection" not in vars(database):
        # Django has no signal or setting for the moment before it connects.
        vars(database)["get_new_connection"] = partial(_connect, database)


@contextmanager
def without_waiting() -> Iterator[None]:
    patience, _own.patience = _own.patience, None
    try:
        yield
    finally:
        _own.patience = patience


def was_refused(error: BaseException) -> bool:
    """Whether this is the driver's error for a connection that a job did not get."""
    return hasattr(error, "trax_could_not_connect")


def _connect(database: Any, parameters: dict[str, Any]) -> Any:
    connect = partial(type(database).get_new_connection, database, parameters)
    since = time.monotonic()
    try:
        return connect()
    except database.Database.OperationalError as error:
        refusal, error.trax_could_not_connect = error, True
    _waiting.add(thread := threading.get_ident())
    try:
        while _own.patience and _own.patience(time.monotonic() - since):
            since = time.monotonic()
            problems.report("connections", _WAITING % _reason(refusal))
            if not _turn.acquire(timeout=_PAUSE_SECONDS * 5):
                continue
            try:
                if time.monotonic() >= _node_first_until:
                    return connect()
                time.sleep(_PAUSE_SECONDS)
            except database.Database.OperationalError:
                time.sleep(_PAUSE_SECONDS)
            finally:
                _turn.release()
    finally:
        _waiting.discard(thread)
    raise refusal


def _reason(error: BaseException) -> str:
    """The driver's message without the server's address, which comes first."""
    return str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
