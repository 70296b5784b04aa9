"""Writes many model instances in one statement.

On PostgreSQL, `bulk_create` escapes each cell in Python, which was a third of the time of an
import. These send all the rows as one JSON parameter instead. They are for Trax's own models, whose
fields all hold plain values: none is computed on save or by the database.
"""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from django.db import connection
from django.db.models import Model

from operations.db.sql import is_postgresql
from operations.db.statements import as_json


def insert(rows: Sequence[Model]) -> None:
    """Insert new rows, and set their ids."""
    if rows and not is_postgresql():
        type(rows[0])._base_manager.bulk_create(rows)
    elif rows:
        ids = _insert(rows, with_ids=False, ending="RETURNING id")
        # The ids rise in the order of the rows, whatever order they are returned in.
        for row, (pk,) in zip(rows, sorted(ids), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, connection.alias


def save_locked(rows: Sequence[Model], fields: Collection[str]) -> None:
    """Save some fields of whole rows that the caller has locked, so that they still exist."""
    if rows and not is_postgresql():
        type(rows[0])._base_manager.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
    elif rows:
        every = rows[0]._meta.concrete_fields
        columns = [each.column for each in every if each.name in fields or each.attname in fields]
        changes = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
        _insert(rows, with_ids=True, ending=f"ON CONFLICT (id) DO UPDATE SET {changes}")


def _insert(rows: Sequence[Model], *, with_ids: bool, ending: str) -> list[Any]:
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if with_ids or not field.primary_key]
    names = [field.column for field in fields]
    values_of = attrgetter(*(field.attname for field in fields))
    records = [dict(zip(names, values_of(row), strict=True)) for row in rows]
    table, columns = f'"{meta.db_table}"', ", ".join(f'"{name}"' for name in names)
    source = f"json_populate_recordset(NULL::{table}, %s)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source} {ending}",
            [as_json(records)],
        )
        return list(cursor.fetchall()) if cursor.description else []
