"""Rows as a table, with the columns that a ModelAdmin's `list_display` names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.admin.utils import label_for_field, lookup_field
from django.db.models import Model
from django.utils.text import capfirst

from trax.console.base import cells


@dataclass(frozen=True)
class Line:
    pk: Any
    heading: str  # links to the row
    cells: list[Any]


@dataclass(frozen=True)
class Table:
    headers: list[str]
    lines: list[Line]


def table_of(rows: Sequence[Model], owner: Any) -> Table:
    names = owner.list_display
    headers = [capfirst(str(label_for_field(name, owner.model, owner))) for name in names]
    lines = []
    for row in rows:
        first, *rest = (_cell(name, row, owner) for name in names)
        lines.append(Line(row.pk, cells.link(owner.model, row.pk, first), rest))
    return Table(headers, lines)


def plain_table(rows: Sequence[Model], model: type[Model]) -> Table:
    """Build a table of ids and names for a host model, whose admin columns may need annotations."""
    lines = [Line(row.pk, cells.link(model, row.pk), [str(row)]) for row in rows]
    return Table(["ID", str(capfirst(model._meta.verbose_name))], lines)


def _cell(name: str, row: Model, owner: Any) -> Any:
    field, _, value = lookup_field(name, row, owner)
    if value is None or value == "":
        return cells.NOTHING
    if field and field.choices:
        return cells.badge(str(value), getattr(row, f"get_{name}_display")())
    if isinstance(value, datetime):
        return cells.ago(value)
    if isinstance(value, int) and not (field and field.primary_key):
        return cells.number(value)
    return value
