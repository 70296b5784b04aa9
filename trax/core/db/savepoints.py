"""Tells a row's fault from the database's, and keeps a bad row from failing its neighbours."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db import (
    DataError,
    IntegrityError,
    InterfaceError,
    OperationalError,
    transaction,
)

from trax.core.db.driver import is_nul_in_text, sqlstate
from trax.core.db.sql import is_postgresql

T = TypeVar("T")
R = TypeVar("R")

_RAISED_BY_TRIGGER, _VALUE_TOO_LARGE, DEADLOCK = "P0001", "54000", "40P01"
STATEMENT_TIMEOUT, READ_ONLY = "57014", "25006"
# A lost connection, a deadlock, a lock timeout, a restart, an idle timeout, and a server that is
# out of connections, memory or disk. A database is read-only for a while during a failover.
_TRANSIENT_STATES = ("08", "40", "55P03", "57P", "25P03", "53", STATEMENT_TIMEOUT, READ_ONLY)


@dataclass(frozen=True)
class Rejected:
    """The database would not store this one row."""

    reason: str


def write_or_bisect(
    items: Sequence[T], write: Callable[[Sequence[T]], R]
) -> Iterator[tuple[Sequence[T], R | Rejected]]:
    """Write all the items under one savepoint, halving until any bad ones stand alone."""
    # A lone item gets a second try, since what it ran into may be a row that was just committed.
    for _ in range(2 if len(items) == 1 else 1):
        try:
            with transaction.atomic():
                result = write(items)
        except Exception as error:
            if not is_row_error(error):
                raise
            rejected = Rejected(rejection_reason(error))
        else:
            yield items, result
            return
    if len(items) == 1:
        yield items, rejected
    else:
        middle = len(items) // 2
        yield from write_or_bisect(items[:middle], write)
        yield from write_or_bisect(items[middle:], write)


def is_row_error(error: BaseException) -> bool:
    return (
        isinstance(error, IntegrityError | DataError)
        or sqlstate(error) in {_RAISED_BY_TRIGGER, _VALUE_TOO_LARGE}
        or is_nul_in_text(error)
    )


def is_transient(error: BaseException) -> bool:
    """Whether the same work is likely to succeed a little later."""
    if state := sqlstate(error):
        return state.startswith(_TRANSIENT_STATES)
    if is_postgresql():
        return isinstance(error, OperationalError | InterfaceError)
    return getattr(error.__cause__, "sqlite_errorname", "").startswith(
        ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY")
    )


def rejection_reason(error: BaseException) -> str:
    """Names the constraint but no value, so that equal faults group."""
    if diagnosis := getattr(error.__cause__, "diag", None):
        constraint = diagnosis.constraint_name or diagnosis.column_name
    else:
        constraint = str(error).partition("constraint failed: ")[2]
    return (
        f"The database rejected it ({constraint})." if constraint else "The database rejected it."
    )
