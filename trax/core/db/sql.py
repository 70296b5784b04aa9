"""Locks, transactions and look-ups, as far as they differ between PostgreSQL and SQLite.

Locks are taken in one order, so that two transactions cannot each wait for the other: node,
operation, quota, train, group, manifest, entry, dead letter, run, job, cause, and by ascending id
within a table. Code that must go against that order either skips locked rows, as claiming does, or
says why it is safe.
"""

from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import OperationalError, connection, transaction
from django.db.models import Expression, F, IntegerField, Lookup, Model, QuerySet

from trax.core.db.statements import as_json

M = TypeVar("M", bound=Model)
Column = F | Expression  # a column of a query, or a value that is worked out from some

MAX_IDLE_SECONDS = 20  # in a transaction, time spent in Python included
_IF_FROZEN = {"idle_in_transaction_session_timeout": f"{MAX_IDLE_SECONDS}s"}


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


class AnyOf(Lookup):
    """`IN` with all the values in one parameter, which costs far less to build and parse.

    Give `may_scan` for a long list of primary keys where the planner may prefer another index.
    """

    prepare_rhs = False

    def __init__(self, field: str, values: Collection[Any], *, may_scan: bool = False) -> None:
        super().__init__(F(field), tuple(values))
        self._may_scan = may_scan

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not (values := self.rhs):
            raise EmptyResultSet
        field = self.lhs.output_field
        if not isinstance(values[0], int | str):
            values = [field.get_db_prep_value(value, connection) for value in values]
        (column, params), listed = self.process_lhs(compiler, connection), as_json(values)
        if connection.vendor != "postgresql":
            return f"{column} IN (SELECT value FROM json_each(%s))", (*params, listed)
        if isinstance(values[0], int) and (self._may_scan or not self.lhs.target.primary_key):
            # Another index may be chosen, and each row is then checked against the list. PostgreSQL
            # does that through a hash only if the list is a constant.
            return f"{column} = ANY(%s::bigint[])", (*params, f"{{{listed[1:-1]}}}")
        # In a subquery, the planner does not weigh the ids one by one, and chooses their index.
        elements = f"SELECT value::{_widest_type(field)} FROM json_array_elements_text(%s)"
        return f"{column} = ANY(ARRAY({elements}))", (*params, listed)


@cache
def _widest_type(field: Any) -> str:
    """A cast to the column's own type would cut a value to fit."""
    kind = "bigint" if isinstance(field, IntegerField) else field.cast_db_type(connection)
    return kind.partition("(")[0]


def lock(rows: QuerySet[M], *, skip_locked: bool = False) -> QuerySet[M]:
    """Lock by ascending id. A plain FOR UPDATE would deadlock with foreign-key checks."""
    return rows.order_by("pk").select_for_update(no_key=True, of=("self",), skip_locked=skip_locked)


def lock_free(rows: QuerySet[Any]) -> set[Any]:
    """Lock the rows that are free, with no wait, and return their ids."""
    return set(lock(rows, skip_locked=True).values_list("pk", flat=True))


def lock_or_list(rows: QuerySet[Any]) -> set[Any]:
    """Lock the rows that are free, with no wait, and return the ids of the others."""
    if not is_postgresql():
        return set()
    ids = set(rows.values_list("pk", flat=True))
    return ids - lock_free(rows.filter(AnyOf("pk", ids)))


def may_write(models: Iterable[type[Model]]) -> bool:
    """Whether nobody has locked one of these whole tables against writes."""
    tables = ", ".join(f'"{model._meta.db_table}"' for model in models)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if is_postgresql():
                cursor.execute(f"LOCK {tables} IN ROW EXCLUSIVE MODE NOWAIT")
    except OperationalError:
        return False
    return True


def lock_names(names: Collection[str]) -> None:
    """Lock things that have no row, until the transaction ends. SQLite has one writer anyway."""
    if is_postgresql():
        with connection.cursor() as cursor:
            for name in sorted(names):
                cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def kept_from_deletion(values: QuerySet[Any, Any]) -> list[Any]:
    """Read a `values_list`, with the lock that a deferred foreign key takes only as it commits."""
    if not is_postgresql():
        return list(values.all())  # and not what it has cached
    try:
        query, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(f"{query} FOR KEY SHARE", parameters)
        return list(cursor.fetchall())


def lock_whole_rows(model: type[Model], ids: Collection[Any]) -> None:
    """Lock rows of any model, in its parents' tables too, whatever its managers add to a query."""
    tables = (*_parent_links(model), "self")  # parents first, as `save()` writes them
    rows: QuerySet[Any] = QuerySet(model).filter(AnyOf("pk", ids)).order_by("pk")
    list(rows.select_for_update(no_key=True, of=tables))


def _parent_links(model: Any, prefix: str = "") -> Iterator[str]:
    for parent, link in model._meta.concrete_model._meta.parents.items():
        yield from _parent_links(parent, f"{prefix}{link.name}__")
        yield f"{prefix}{link.name}"


@contextmanager
def background_transaction(*, savepoint: bool = True) -> Iterator[None]:
    """A transaction that gives up on a lock after a while, since a loop will try it again."""
    with transaction.atomic(savepoint=savepoint):
        limit_waits()
        yield


@contextmanager
def without_jit() -> Iterator[None]:
    """For a short read whose subqueries look costly enough for PostgreSQL to compile it first."""
    with transaction.atomic(savepoint=False) if is_postgresql() else nullcontext():
        _set_locally(jit="off")
        yield


def limit_waits() -> None:
    """Keep this transaction from waiting for ever, or holding its locks if the process freezes."""
    _set_locally(**_IF_FROZEN, lock_timeout="5s")


def limit_idle_time() -> None:
    """End this transaction if it goes idle, so that a frozen request cannot block other nodes."""
    _set_locally(**_IF_FROZEN)


def commit_without_waiting() -> None:
    """Do not wait for the disk at this commit. Use it for work that is done again if lost.

    The log is written in order, so nothing that builds on this commit can outlast it.
    """
    _set_locally(synchronous_commit="off")


def _set_locally(**settings: str) -> None:
    if is_postgresql() and len(connection.atomic_blocks) == 1:  # else the caller owns its settings
        with connection.cursor() as cursor:
            cursor.execute(";".join(f"SET LOCAL {name} = '{to}'" for name, to in settings.items()))


def update_and_list(rows: QuerySet[Any], **values: Any) -> list[Any]:
    """Update rows in the order of locks, and return their ids, which `update()` cannot.

    The filter of `rows` is the guard: a row that stops matching while this waits for its lock is
    left out.
    """
    ids = list(lock(rows).values_list("pk", flat=True))
    rows.model._base_manager.filter(AnyOf("pk", ids)).update(**values)
    return ids


def read_ids(rows: QuerySet[Any], size: int) -> Iterator[list[Any]]:
    """The primary keys as of one instant, in order, `size` at a time."""
    return ([pk for (pk,) in chunk] for chunk in read_columns(rows, size))


def read_columns(
    rows: QuerySet[Any], size: int, *columns: str
) -> Generator[list[tuple[Any, ...]], None, None]:
    """Yield each row's id and `columns` as of one instant, in order, `size` rows at a time."""
    found = rows.order_by("pk").values_list("pk", *columns).iterator(chunk_size=size)
    once_each = map(itemgetter(0), groupby(found))  # a join can repeat a row
    # Outside a transaction PostgreSQL's cursor would not survive PgBouncer; inside one, SQLite
    # would hold its write lock.
    with transaction.atomic() if is_postgresql() else nullcontext():
        # Django leaves an error in closing that cursor as the driver's, which no caller expects.
        while chunk := connection.wrap_database_errors(list)(islice(once_each, size)):
            yield chunk


def estimated_count(model: type[Model]) -> int | None:
    """The planner's idea of a table's size, where it has one."""
    if not is_postgresql():
        return None
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT reltuples FROM pg_class WHERE oid = %s::regclass", [model._meta.db_table]
        )
        return max(0, int(cursor.fetchone()[0]))
