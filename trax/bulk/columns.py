"""Reads a row's columns, compares them, and writes them back exactly.

A field's Python value may not survive JSON, and may even lose what was stored, as a JSON null does.
So an undo keeps each value as the database itself gives it, which works for any field.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Field, Func, JSONField, Model, QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from operations.bulk.summary import Change
from trax.core.db.sql import is_postgresql
from trax.core.values import fingerprint

Stored = str | None  # a value's type and text, or None for NULL

_READERS: dict[str, Any] = {"str": str, "int": int, "float": float, "bytes": bytes.fromhex}


@dataclass(frozen=True)
class Snapshot:
    """One row at one moment, by field name."""

    values: dict[str, Any]
    stored: dict[str, Stored]

    @classmethod
    def of(
        cls, model: type[Model], row_ids: Sequence[Any], changes: tuple[str, ...]
    ) -> dict[Any, Self]:
        """Those of the rows that exist, by id."""
        fields, query = _reading(model, changes)
        names = [field.name for field in fields]
        found = query.filter(pk__in=row_ids)
        return {
            pk: cls(
                dict(zip(names, map(_comparable, fields, row[: len(names)]), strict=True)),
                dict(zip(names, map(_encode, row[len(names) :]), strict=True)),
            )
            for pk, *row in found
        }

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.stored)

    def changes_since(self, earlier: Self) -> list[Change]:
        return [
            Change(name, earlier._shown(name), self._shown(name))
            for name in self.values
            if self._differs(earlier, name)
        ]

    def _differs(self, other: Self, name: str) -> bool:
        # `save()` may store an equal value in another way, as an encrypted field does.
        own, others = self.stored[name], other.stored[name]
        return own != others and (None in (own, others) or self.values[name] != other.values[name])

    def _shown(self, name: str) -> str:
        return "NULL" if self.stored[name] is None else str(self.values[name])


def restore(model: type[Model], pk: Any, stored: Mapping[str, Stored]) -> None:
    """Write values back without `save()`, which could alter them again."""
    values = {name: RawSQL("%s", [_decode(each)]) for name, each in stored.items()}
    _table(model).filter(pk=pk).update(**values)


def _table(model: type[Model]) -> QuerySet[Any]:
    # Not through a manager, which may hide a row once it has changed.
    return QuerySet(model, using=DEFAULT_DB_ALIAS).order_by()


@cache  # building the query costs more than running it, and it runs twice for each row
def _reading(model: type[Model], changes: tuple[str, ...]) -> "tuple[list[Field[Any, Any]], Any]":
    """Every column but those that change by themselves, and a query for both forms of each."""
    fields = [
        field
        for field in model._meta.concrete_fields
        if field.name in changes or not (field.generated or getattr(field, "auto_now", False))
    ]
    names = [field.name for field in fields]
    return fields, _table(model).values_list("pk", *names, *map(_as_stored, names))


def _as_stored(name: str) -> Func:
    if is_postgresql():
        return Cast(name, TextField())  # every type reads its own text back
    # The plus changes no value, but hides the column's type from the driver's converters.
    return Func(name, template="+%(expressions)s", output_field=TextField())


def _comparable(field: "Field[Any, Any]", value: Any) -> Any:
    if isinstance(field, JSONField):  # Python takes 1 and true as equal
        return json.dumps(value, sort_keys=True, ensure_ascii=False, default=str)
    return value.hex() if isinstance(value, bytes | memoryview) else value


def _encode(value: str | float | bytes | None) -> Stored:
    if value is None:
        return None
    return f"{type(value).__name__}:{value.hex() if isinstance(value, bytes) else value}"


def _decode(stored: Stored) -> Any:
    if stored is None:
        return None
    kind, _, text = stored.partition(":")
    return _READERS[kind](text)
