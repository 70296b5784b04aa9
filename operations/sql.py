"""All that differs between PostgreSQL and SQLite."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection, transaction
from django.db.models import F, Lookup, Model, QuerySet
from pydantic_core import to_json

M = TypeVar("M", bound=Model)

# SQLite has one writer and no queue for its lock: a waiter looks again every 100 ms.
WORK_SECONDS, REST_SECONDS = 0.25, 0.11
_SHORT_REST_SECONDS = 0.02


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


class Among(Lookup):
    """`IN` with all the values in one parameter, which costs far less to build and parse."""

    prepare_rhs = False

    def __init__(self, field: str, values: Collection[Any]) -> None:
        super().__init__(F(field), tuple(values))

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not self.rhs:
            raise EmptyResultSet
        column, params = self.process_lhs(compiler, connection)
        values = self.rhs
        integers = isinstance(values[0], int)
        if not integers:
            values = [self.lhs.output_field.get_db_prep_value(v, connection) for v in values]
        if connection.vendor != "postgresql":
            listed = to_json(values).decode()
            return f"{column} IN (SELECT value FROM json_each(%s))", (*params, listed)
        return f"{column} = ANY(%s)", (*params, _array(values) if integers else values)


def lock(rows: QuerySet[M], *, skip_locked: bool = False) -> QuerySet[M]:
    """Lock by ascending id. A plain FOR UPDATE would deadlock with foreign-key checks."""
    return rows.order_by("pk").select_for_update(no_key=True, of=("self",), skip_locked=skip_locked)


@contextmanager
def background_transaction() -> Iterator[None]:
    with transaction.atomic():
        limit_waits()
        yield


def limit_waits() -> None:
    """Keep this transaction from waiting for ever, or holding its locks if the process freezes."""
    if is_postgresql() and len(connection.atomic_blocks) == 1:  # else it is someone else's
        with connection.cursor() as cursor:
            cursor.execute(
                "SET LOCAL idle_in_transaction_session_timeout = '20s';"
                "SET LOCAL lock_timeout = '5s'"
            )


def insert(rows: Sequence[Model]) -> None:
    """`bulk_create`, without its cost for each cell on PostgreSQL. Sets the ids."""
    if not rows:
        return
    model = type(rows[0])
    if not is_postgresql():
        model._default_manager.bulk_create(rows)
        return
    table = model._meta.db_table
    names = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{name}"' for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {columns}"
            f" FROM json_populate_recordset(NULL::{table}, %s) RETURNING id",
            [to_json(_records(rows, names)).decode()],
        )
        for row, (pk,) in zip(rows, cursor.fetchall(), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, connection.alias


def update(rows: Sequence[Model], names: Sequence[str]) -> None:
    """`bulk_update` of rows that the caller has locked, without a CASE for each cell."""
    if rows:
        update_values(type(rows[0]), _records(rows, ["id", *names]))


def update_values(model: type[Model], records: Sequence[dict[str, Any]]) -> None:
    """The same from plain records, each with an `id` and the same columns."""
    if not records:
        return
    table = model._meta.db_table
    names = [name for name in records[0] if name != "id"]
    with connection.cursor() as cursor:
        if is_postgresql():
            changes = ", ".join(f'"{name}" = given."{name}"' for name in names)
            cursor.execute(
                f"UPDATE {table} SET {changes}"
                f" FROM json_populate_recordset(NULL::{table}, %s) given"
                f" WHERE {table}.id = given.id AND {table}.id = ANY(%s)",
                [to_json(records).decode(), _array([record["id"] for record in records])],
            )
            return
        changes = ", ".join(f'"{name}" = %s' for name in names)
        fields: list[Any] = [model._meta.get_field(name) for name in (*names, "id")]
        cursor.executemany(
            f"UPDATE {table} SET {changes} WHERE id = %s",
            [
                [f.get_db_prep_save(record[f.attname], cursor.db) for f in fields]
                for record in records
            ],
        )


def _records(rows: Sequence[Model], names: Sequence[str]) -> list[dict[str, Any]]:
    return [{name: row.__dict__[name] for name in names} for row in rows]


def _array(integers: Sequence[int]) -> str:
    return "{" + to_json(integers).decode()[1:-1] + "}"


def read_keys(rows: QuerySet[Any], size: int) -> Iterator[list[Any]]:
    """The primary keys as of one instant, in order, `size` at a time."""
    found = rows.order_by("pk").values_list("pk", flat=True).iterator(chunk_size=20_000)
    keys = map(itemgetter(0), groupby(found))  # a join can repeat a row
    # Outside a transaction PostgreSQL's cursor would not survive PgBouncer; inside one, SQLite
    # would hold its write lock.
    with transaction.atomic() if is_postgresql() else nullcontext():
        while chunk := list(islice(keys, size)):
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


def in_driver_transaction(database: Any) -> bool:
    """Whether the driver is inside a transaction, which Django may not know of."""
    driver = database.connection
    if database.vendor == "postgresql":
        return driver is not None and driver.info.transaction_status.name in {"INTRANS", "INERROR"}
    try:
        return bool(getattr(driver, "in_transaction", False))
    except database.Database.ProgrammingError:  # it was closed behind Django's back
        return False


def is_rest_time() -> bool:
    """Bulk writers on SQLite rest by the wall clock, so that all of them rest together."""
    return not is_postgresql() and time.time() % (WORK_SECONDS + REST_SECONDS) >= WORK_SECONDS


@contextmanager
def leaving_room() -> Iterator[None]:
    """Wraps one of many transactions in a row, so that SQLite's other writers get a turn."""
    began = time.monotonic()
    yield
    overran = not is_postgresql() and time.monotonic() - began > REST_SECONDS
    if (overran or is_rest_time()) and not connection.in_atomic_block:
        time.sleep(REST_SECONDS)


def let_others_write() -> None:
    """For a loop of short transactions, which would starve SQLite's other writers."""
    if not is_postgresql():
        time.sleep(_SHORT_REST_SECONDS)
