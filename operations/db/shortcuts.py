"""Ways round the ORM's cost for each query and each row, for the paths that run most often."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

from operations.db.sql import AnyOf, M, as_json


@dataclass(frozen=True)
class _Slot:
    name: str
    to_parameter: Callable[[Any], Any]


def slot(name: str, field: "Field[Any, Any]") -> RawSQL:
    """Stands for a value that a `Prepared` query is given each time it runs."""
    parameter = _Slot(name, lambda value: field.get_db_prep_value(value, connection))
    return RawSQL("%s", [parameter], output_field=field)


class AnyOfSlot(AnyOf):
    """`AnyOf` a list of integers that a `Prepared` query is given each time it runs."""

    def __init__(self, field: str, name: str) -> None:
        super().__init__(field, ())
        self._slot = _Slot(name, as_json)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return self.in_json_array(self._slot, compiler, connection)


class _Compiled(NamedTuple):
    compiler: Any
    converters: Any
    text: str
    params: Sequence[Any]


class Prepared(Generic[M]):
    """A queryset of one model, compiled once. For a query by key, that is most of its cost."""

    def __init__(self, build: Callable[[], QuerySet[M, Any]]) -> None:
        self._build = build

    def __call__(self, **values: Any) -> list[M]:
        compiler = self._compiled.compiler
        names = [column.target.attname for column, *_ in compiler.select]
        from_db = compiler.query.model.from_db
        return [from_db(DEFAULT_DB_ALIAS, names, row) for row in self.tuples(**values)]

    def tuples(self, **values: Any) -> list[Any]:
        compiler, converters, text, template = self._compiled
        params = [
            each.to_parameter(values[each.name]) if isinstance(each, _Slot) else each
            for each in template
        ]
        with connection.cursor() as cursor:
            cursor.execute(text, params)
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters) if converters else rows)

    @cached_property
    def _compiled(self) -> _Compiled:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        text, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return _Compiled(compiler, converters, text, params)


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
