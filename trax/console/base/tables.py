"""Rows as a table, with the columns that a ModelAdmin's `list_display` names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.admin.utils import label_for_field, lookup_field
from django.db.models import Model
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from trax.console.base import cells


@dataclass(frozen=True)
class Column:
    header: str
    is_figure: bool = False


@dataclass(frozen=True)
class Line:
    pk: Any
    heading: str  # links to the row
    cells: list[tuple[Column, Any]]
    aside: str = ""  # under the heading


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    lines: list[Line]


def table_of(rows: Sequence[Model], owner: Any, names: Sequence[str] = ()) -> Table:
    names = names or owner.list_display
    columns = [Column(_header(name, owner), name in owner.figures) for name in names]
    lines = []
    for row in rows:
        first, *rest = (_cell(name, row, owner) for name in names)
        heading = first if names[0] in owner.own_links else cells.link(owner.model, row.pk, first)
        others = zip(columns[1:], rest, strict=True)
        lines.append(Line(row.pk, heading, list(others), owner.aside(row)))
    return Table(columns, lines)


def plain_table(rows: Sequence[Model], model: type[Model]) -> Table:
    """Build a table of ids and names for a host model, whose admin columns may need annotations."""
    named = Column(str(capfirst(model._meta.verbose_name)))
    lines = [
        Line(row.pk, cells.link(model, row.pk), [(named, cells.name(str(row)))]) for row in rows
    ]
    return Table([Column("ID"), named], lines)


def _header(name: str, owner: Any) -> str:
    # A time reads "3 min ago", which does not follow "started at".
    label = str(label_for_field(name, owner.model, owner)).removesuffix(" at")
    return label if label[1:2].isdigit() else str(capfirst(label))  # "p95" keeps its case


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
    if isinstance(value, str) and not isinstance(value, SafeString):
        return cells.name(value)
    return value
