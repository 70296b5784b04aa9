"""Ways round the ORM's cost for each query and each row, for the paths that run most often."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Generic

from django.db import connection
from django.db.models import Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

from operations.sql import M


class _Slot:
    def __init__(self, name: str, field: "Field[Any, Any]") -> None:
        self.name, self.field = name, field


def slot(name: str, field: "Field[Any, Any]") -> RawSQL:
    """Stands for a value that a `Prepared` query is given each time it runs."""
    return RawSQL("%s", [_Slot(name, field)], output_field=field)


class Prepared(Generic[M]):
    """A queryset that is compiled once. For a query by key, that is most of its cost."""

    def __init__(self, build: Callable[[], QuerySet[M, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = self._build()
        return rows.model, *rows.query.sql_with_params()

    def __call__(self, **values: Any) -> list[M]:
        return list(self._compiled[0]._default_manager.raw(*self._bound(values)))

    def tuples(self, **values: Any) -> list[tuple[Any, ...]]:
        """As the driver gives them, so only for text and numbers."""
        with connection.cursor() as cursor:
            cursor.execute(*self._bound(values))
            return list(cursor.fetchall())

    def _bound(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        _, text, template = self._compiled
        return text, [
            each.field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, _Slot)
            else each
            for each in template
        ]


def unsaved(model: type[M], **values: Any) -> M:
    """`model(**values)` by column name, made as unpickling makes it, in a tenth of the time."""
    constants, factories = _defaults(model)
    row = model.__new__(model)
    row.__dict__ = columns = constants | values
    if len(columns) > len(constants):
        raise TypeError(f"{model.__name__} has no column {min(values.keys() - constants)}.")
    for name, factory in factories:
        if name not in values:
            columns[name] = factory()
    row._state = ModelState()
    return row


def non_defaults(row: Model, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named columns that `unsaved` would have to be given."""
    constants, columns = _defaults(type(row))[0], vars(row)
    return {name: columns[name] for name in names if columns[name] != constants[name]}


@cache
def _defaults(model: type[Model]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    fields = model._meta.concrete_fields
    constants = {field.attname: field.get_default() for field in fields}
    return constants, [
        (field.attname, field.default)
        for field in fields
        if field.has_default() and callable(field.default)
    ]
