"""Finds rows by a value inside a column of JSON text.

The column has no index, since a GIN index would be rewritten each time that a job is claimed. A
plain text search first rules out most rows, and only the rest are parsed.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Lookup, Q
from django.db.models.lookups import Contains

from trax.core.db.sql import Column
from trax.core.text import is_storable

# How such a column must be written, for the text search to find a value in it.
dump_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def holding(column: Column, path: Sequence[str] | None, text: str) -> Q:
    """Rows whose value at `path`, or anywhere if that is None, is this text or is spelled so."""
    wanted, found = [text], Q(Contains(column, dump_json(text)[1:-1]))
    with suppress(ValueError, RecursionError):
        spelled = dump_json(value := json.loads(text))
        if is_storable(spelled) and r"\u0000" not in spelled:  # which PostgreSQL cannot compare
            wanted.append(value)
            if isinstance(value, str):
                found |= Q(Contains(column, spelled))
            elif isinstance(value, list | dict):  # whose keys may be stored in any order
                found = Q()
    return Q(found, _Holds(column, path, wanted))


def lacking(column: Column, path: Sequence[str]) -> Q:
    """Rows that have no value at `path`, not even null."""
    return Q(_Holds(column, path, []))


class _Holds(Lookup):
    """With nothing `wanted`, it matches where the path leads to no value."""

    prepare_rhs = False

    def __init__(self, column: Column, path: Sequence[str] | None, wanted: list[Any]) -> None:
        super().__init__(column, (path and tuple(path), dump_json(wanted)))

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        (column, params), (path, wanted) = self.process_lhs(compiler, connection), self.rhs
        # jsonb refuses an escaped NUL. Backslashes are respelled first, so that none is mistaken
        # for the start of one.
        text = rf"replace(replace({column}, '\\', '\u005c'), '\u0000', '\ufffd')"
        document = f"nullif({text}, '')::jsonb"
        if path is None:
            found = "'strict $.** ? (@ == $wanted[0] || @ == $wanted[last])'"
            variables = "jsonb_build_object('wanted', %s::jsonb)"
            return f"jsonb_path_exists({document}, {found}, {variables})", (*params, wanted)
        if wanted == "[]":
            return f"({document} #> %s::text[]) IS NULL", (*params, list(path))
        values = "ARRAY(SELECT jsonb_array_elements(%s::jsonb))"
        return f"({document} #> %s::text[]) = ANY({values})", (*params, list(path), wanted)

    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        # SQLite's own paths must know whether a step is a key or an index, and it reads true as 1.
        connection.ensure_connection()
        with suppress(connection.Database.OperationalError):  # it exists, and a query is using it
            connection.connection.create_function("trax_holds", 3, _holds, deterministic=True)
        (column, params), (path, wanted) = self.process_lhs(compiler, connection), self.rhs
        return f"trax_holds({column}, %s, %s)", (*params, dump_json(path), wanted)


def _holds(text: str | None, path: str, wanted: str) -> bool:
    found = _values_at(json.loads(text), json.loads(path)) if text else ()
    if wanted == "[]":
        return not list(found)
    return any(
        value == each and isinstance(value, bool) == isinstance(each, bool)
        for value in found
        for each in json.loads(wanted)
    )


def _values_at(data: Any, path: list[str] | None) -> Iterator[Any]:
    if path is None and isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _values_at(part, None)
    elif not path:
        yield data
    elif isinstance(data, dict) and path[0] in data:
        yield from _values_at(data[path[0]], path[1:])
    elif isinstance(data, list):
        with suppress(IndexError, ValueError):
            yield from _values_at(data[int(path[0])], path[1:])
