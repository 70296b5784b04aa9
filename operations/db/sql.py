"""All that differs between PostgreSQL and SQLite."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import F, IntegerField, Lookup, Model, QuerySet
from pydantic_core import to_json

M = TypeVar("M", bound=Model)

MAX_IDLE_SECONDS = 20  # in a transaction, time spent in Python included
_IF_FROZEN = {"idle_in_transaction_session_timeout": f"{MAX_IDLE_SECONDS}s"}


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


class AnyOf(Lookup):
    """`IN` with all the values in one parameter, which costs far less to build and parse."""

    prepare_rhs = False

    def __init__(self, field: str, values: Collection[Any]) -> None:
        super().__init__(F(field), tuple(values))

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if not self.rhs:
            raise EmptyResultSet
        values = self.rhs
        if not isinstance(values[0], int | str):
            values = _stored(self.lhs.output_field, values)
        listed = as_json(values)
        is_by_key = self.lhs.target.primary_key
        if connection.vendor == "postgresql" and isinstance(values[0], int) and not is_by_key:
            # Another index may win here, and only a constant is then checked through a hash.
            column, params = self.process_lhs(compiler, connection)
            return f"{column} = ANY(%s::bigint[])", (*params, f"{{{listed[1:-1]}}}")
        return self.in_json_array(listed, compiler, connection)

    def in_json_array(self, listed: object, compiler: Any, connection: Any) -> Any:
        column, params = self.process_lhs(compiler, connection)
        return _among(column, self.lhs.output_field, connection), (*params, listed)


def as_json(value: object) -> str:
    return to_json(value).decode()


def _among(column: str, field: Any, connection: Any) -> str:
    """Hidden in a subquery, keys are not weighed one by one, and their own index wins."""
    if connection.vendor != "postgresql":
        return f"{column} IN (SELECT value FROM json_each(%s))"
    values = f"SELECT value::{_widest_type(field)} FROM json_array_elements_text(%s)"
    return f"{column} = ANY(ARRAY({values}))"


@cache
def _widest_type(field: Any) -> str:
    """A cast to the column's own type would cut a value to fit."""
    kind = "bigint" if isinstance(field, IntegerField) else field.cast_db_type(connection)
    return kind.partition("(")[0]


def lock(rows: QuerySet[M], *, skip_locked: bool = False) -> QuerySet[M]:
    """Lock by ascending id. A plain FOR UPDATE would deadlock with foreign-key checks."""
    return rows.order_by("pk").select_for_update(no_key=True, of=("self",), skip_locked=skip_locked)


def lock_whole_rows(model: type[Model], keys: Collection[Any]) -> None:
    """Lock rows of any model, in its parents' tables too, whatever its managers add to a query."""
    tables = (*_parent_links(model), "self")  # parents first, as `save()` writes them
    rows: QuerySet[Any] = QuerySet(model).filter(AnyOf("pk", keys)).order_by("pk")
    list(rows.select_for_update(no_key=True, of=tables))


def _parent_links(model: Any, prefix: str = "") -> Iterator[str]:
    for parent, link in model._meta.concrete_model._meta.parents.items():
        yield from _parent_links(parent, f"{prefix}{link.name}__")
        yield f"{prefix}{link.name}"


@contextmanager
def background_transaction(*, savepoint: bool = True) -> Iterator[None]:
    with transaction.atomic(savepoint=savepoint):
        limit_waits()
        yield


def limit_waits() -> None:
    """Keep this transaction from waiting for ever, or holding its locks if the process freezes."""
    _set_locally(**_IF_FROZEN, lock_timeout="5s")


def limit_idle_time() -> None:
    """For a request, which may wait its turn but must not keep other nodes waiting for ever."""
    _set_locally(**_IF_FROZEN)


def commit_without_waiting() -> None:
    """For work that is simply done again if a crash of the database loses it.

    The log is written in order, so nothing that builds on this commit can outlast it.
    """
    _set_locally(synchronous_commit="off")


def _set_locally(**settings: str) -> None:
    if is_postgresql() and len(connection.atomic_blocks) == 1:  # else it is someone else's
        with connection.cursor() as cursor:
            cursor.execute(";".join(f"SET LOCAL {name} = '{to}'" for name, to in settings.items()))


def insert(rows: Sequence[Model]) -> None:
    """`bulk_create`, without its cost for each cell. Sets the ids."""
    if not rows:
        return
    meta = rows[0]._meta
    table = f'"{meta.db_table}"'
    names = [field.attname for field in meta.concrete_fields if not field.primary_key]
    columns, records = ", ".join(f'"{name}"' for name in names), list(map(vars, rows))
    with connection.cursor() as cursor:
        source, params = _table_of(type(rows[0]), names, records)
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source} RETURNING id",
            params,
        )
        alias = cursor.db.alias
        # Ids rise in the order of the rows, whatever order they are returned in.
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, alias


def update(rows: Sequence[Model], names: Sequence[str]) -> None:
    """`bulk_update` of rows that the caller has locked, without a CASE for each cell."""
    if rows:
        _update(type(rows[0]), names, list(map(vars, rows)))


def update_values(model: type[Model], records: Sequence[dict[str, Any]]) -> None:
    """The same from plain records, each with an `id` and the same columns."""
    if records:
        _update(model, [name for name in records[0] if name != "id"], records)


def update_alike(model: type[Model], ids: Collection[int], **values: Any) -> None:
    """`update` of rows that the caller has locked, with no query to compile."""
    if not ids:
        return
    database = connections[DEFAULT_DB_ALIAS]
    changes = ", ".join(f'"{name}" = %s' for name in values)
    chosen = _among("id", model._meta.pk, database)
    params = [_stored(model._meta.get_field(name), [value])[0] for name, value in values.items()]
    with database.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {chosen}',
            [*params, as_json(list(ids))],
        )


def _update(model: type[Model], names: Sequence[str], records: Sequence[dict[str, Any]]) -> None:
    table = f'"{model._meta.db_table}"'
    changes = ", ".join(f'"{name}" = given."{name}"' for name in names)
    source, params = _table_of(model, ["id", *names], records)
    statement = f"UPDATE {table} SET {changes} FROM {source} WHERE {table}.id = given.id"
    if is_postgresql():  # whose planner cannot tell how few rows the JSON holds
        statement += " AND " + _among(f"{table}.id", model._meta.pk, connection)
        params.append(as_json([record["id"] for record in records]))
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def _table_of(
    model: type[Model], names: Sequence[str], records: Sequence[dict[str, Any]]
) -> tuple[str, list[Any]]:
    """The records as a table named `given`. A value that all of them share is sent once.

    Values that vary travel as JSON scalars, so they cannot be those of a `JSONField`.
    """
    selected, shared = [], []
    varying: list[list[Any]] = []
    on_postgresql = is_postgresql()
    for name in names:
        field: Any = model._meta.get_field(name)
        values = list(map(itemgetter(name), records))
        if values.count(values[0]) == len(values):
            value = "%s"
            shared += _stored(field, values[:1])
        else:
            value = f"c{len(varying)}"
            varying.append(values if on_postgresql else _stored(field, values))
        cast = f"::{_widest_type(field)}" if on_postgresql else ""
        selected.append(f'{value}{cast} AS "{name}"')
    source, params = _side_by_side(varying or [[0] * len(records)])  # a row for each, regardless
    return f"(SELECT {', '.join(selected)} FROM {source}) given", shared + params


def _side_by_side(lists: Sequence[list[Any]]) -> tuple[str, list[str]]:
    """A table whose columns `c0`, `c1` and so on are the lists."""
    numbers = range(len(lists))
    if is_postgresql():
        sets = ", ".join("json_array_elements_text(%s)" for _ in numbers)
        names = ", ".join(f"c{n}" for n in numbers)
        return f"ROWS FROM ({sets}) AS lists({names})", list(map(as_json, lists))
    columns = ", ".join(f"json_extract(value, '$[{n}]') AS c{n}" for n in numbers)
    return f"(SELECT {columns} FROM json_each(%s))", [as_json(list(zip(*lists, strict=True)))]


def _stored(field: Any, values: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for value in values]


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
