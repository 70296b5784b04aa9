"""Writes many rows in one statement, or in several if they hold much text.

On PostgreSQL, `bulk_create` escapes each cell in Python, and `bulk_update` builds a CASE for each.
These send all the rows as one JSON parameter instead. They are for Trax's own models, whose fields
all hold plain values: none is computed on save or by the database.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model, TextField

from trax.core.db.sizes import bytes_in, groups_by_size
from trax.core.db.sql import is_postgresql
from trax.core.db.statements import as_json

Row = Sequence[Any]  # a value for each of some fields, in their order
T = TypeVar("T")


@contextmanager
def in_statements(
    rows: Iterable[T], texts_of: Callable[[T], Iterable[str | None]]
) -> Iterator[list[list[T]]]:
    """Give the rows in groups that each fit a statement. The block writes all of them or none."""
    groups = list(groups_by_size(rows, lambda row: bytes_in(texts_of(row))))
    with transaction.atomic(savepoint=False) if len(groups) > 1 else nullcontext():
        yield groups


def insert(rows: Sequence[Model]) -> None:
    """Insert new instances, and set their ids."""
    if rows:
        names = [it.attname for it in rows[0]._meta.concrete_fields if not it.primary_key]
        ids = insert_values(type(rows[0]), names, map(attrgetter(*names), rows))
        for row, pk in zip(rows, ids, strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def insert_values(model: type[Model], names: Sequence[str], rows: Iterable[Row]) -> list[int]:
    """Insert rows without making instances, and return their ids. Ids that are not given rise."""
    fields = _fields(model, tuple(names))
    columns = ", ".join(f'"{field.column}"' for field in fields)
    source = "jsonb_array_elements(%s::jsonb)" if is_postgresql() else "json_each(%s)"
    values = _read_from(connection.vendor, "value", fields)
    statement = (
        f'INSERT INTO "{model._meta.db_table}" ({columns})'
        f" SELECT {values} FROM {source} RETURNING id"
    )
    ids: list[int] = []
    with in_statements(rows, _texts_among(fields)) as groups, connection.cursor() as cursor:
        for group in groups:
            cursor.execute(statement, [as_json(_storable(fields, group))])
            ids += (pk for (pk,) in cursor.fetchall())
    return sorted(ids)


def save_locked(rows: Sequence[Model], names: Collection[str]) -> None:
    """Save some fields of instances whose rows the caller has locked."""
    if rows:
        attnames = [field.attname for field in _fields(type(rows[0]), tuple(names))]
        values = {row.pk: [getattr(row, name) for name in attnames] for row in rows}
        update_values(type(rows[0]), attnames, values)


def update_values(
    model: type[Model], names: Sequence[str], rows: Mapping[int, Row], **shared: Any
) -> None:
    """Give locked rows, by id, their own values for these fields, and the `shared` ones."""
    if not rows:
        return
    fields = _fields(model, tuple(names))
    table, columns = f'"{model._meta.db_table}"', ", ".join(f'"{it.column}"' for it in fields)
    for_all = dict(zip(_fields(model, tuple(shared)), shared.values(), strict=True))
    alike = "".join(f'"{field.column}" = %s, ' for field in for_all)
    own = _read_from(connection.vendor, "it", fields)
    # PostgreSQL is given no join, which it would do by scanning if its statistics were stale.
    statement = (
        f"UPDATE {table} SET {alike}({columns}) ="
        f" (SELECT {own} FROM (SELECT changes -> id::text) own(it))"
        " FROM (SELECT %s::jsonb OFFSET 0) given(changes)"
        " WHERE id = ANY(ARRAY(SELECT jsonb_object_keys(changes)::bigint))"
        if is_postgresql()
        else f"UPDATE {table} SET {alike}({columns}) = ({own})"
        " FROM (SELECT CAST(key AS integer) row_id, value it FROM json_each(%s)) WHERE id = row_id"
    )
    texts_of = _texts_among(fields)
    with (
        in_statements(rows, lambda pk: texts_of(rows[pk])) as groups,
        connection.cursor() as cursor,
    ):
        given = [field.get_db_prep_save(value, cursor.db) for field, value in for_all.items()]
        for ids in groups:
            values = _storable(fields, (rows[pk] for pk in ids))
            cursor.execute(statement, [*given, as_json(dict(zip(ids, values, strict=True)))])


def _texts_among(fields: Sequence[Any]) -> Callable[[Row], Iterable[str | None]]:
    positions = [n for n, field in enumerate(fields) if isinstance(field, TextField)]
    return lambda row: map(row.__getitem__, positions)


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(map(model._meta.get_field, names))


@cache
def _read_from(vendor: str, array: str, fields: tuple[Any, ...]) -> str:
    if vendor != "postgresql":
        return ", ".join(f"json_extract({array}, '$[{n}]')" for n in range(len(fields)))
    # Text is not cast to its column's own type, since that would cut it to fit.
    types = (field.cast_db_type(connection).partition("(")[0] for field in fields)
    return ", ".join(f"({array} ->> {n})::{kind}" for n, kind in enumerate(types))


def _storable(fields: Sequence[Any], rows: Iterable[Row]) -> list[Row]:
    """PostgreSQL reads a time or a UUID as JSON spells it, but SQLite stores Django's own text."""
    special = [
        (position, field)
        for position, field in enumerate(fields if not is_postgresql() else ())
        if getattr(field, "target_field", field).get_internal_type()
        in {"DateTimeField", "UUIDField"}
    ]
    if not special:
        return list(rows)
    database, converted = connections[DEFAULT_DB_ALIAS], list(map(list, rows))
    for row in converted:
        for position, field in special:
            row[position] = field.get_db_prep_value(row[position], database)
    return list(converted)
