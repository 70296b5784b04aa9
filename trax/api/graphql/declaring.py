"""Helpers for declaring the schema. Each requires a description."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from operator import attrgetter
from typing import Any

import graphene
from graphene.utils.str_converters import to_camel_case
from graphql import GraphQLResolveInfo, Undefined

from operations.audit import Record, audited, target_in
from operations.models import BulkOperation
from trax.core.errors import Invalid, Refused
from trax.core.values import check_text

Resolver = Callable[..., Any]


class _Unstorable(Invalid):
    """Text that the database cannot store. It is a GraphQL error, like any malformed value."""


def list_of(item: Any) -> Any:
    return graphene.List(graphene.NonNull(item))


def non_null(kind: Any, description: str, source: str | Resolver | None = None, **more: Any) -> Any:
    """A field that is never null. `source` is an attribute path, or a function of the row."""
    if source:
        read = attrgetter(source) if isinstance(source, str) else source
        more["resolver"] = lambda row, _info, **arguments: read(row, **arguments)
    return graphene.Field(graphene.NonNull(kind), description=description, **more)


def nullable(kind: Any, description: str, source: str | Resolver | None = None) -> Any:
    """A nullable field. With a `source`, an empty string is returned as null."""
    if source is None:
        return graphene.Field(kind, description=description)
    read = attrgetter(source) if isinstance(source, str) else source

    def resolve(row: Any, _info: GraphQLResolveInfo) -> Any:
        return None if (value := read(row)) == "" else value

    return graphene.Field(kind, description=description, resolver=resolve)


def required(kind: Any, description: str, default: Any = Undefined) -> Any:
    return graphene.Argument(graphene.NonNull(kind), description=description, default_value=default)


def optional(kind: Any, description: str) -> Any:
    return graphene.Argument(kind, description=description)


def input_type(name: str, description: str, /, **arguments: Any) -> Any:
    """Build an input type. Its value arrives as a dict of only the fields that were given."""
    fields = {
        key: graphene.InputField(
            each.type, description=each.description, default_value=each.default_value
        )
        for key, each in arguments.items()
    }
    meta = type("Meta", (), {"description": description, "container": dict})
    return type(name, (graphene.InputObjectType,), {**fields, "Meta": meta})


def object_type(name: str, description: str, /, **fields: Any) -> Any:
    return type(name, (graphene.ObjectType,), {**fields, "__doc__": description})


class Namespace:
    """A type that groups operations. Modules add to it, and `schema` builds it."""

    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description
        self._fields: dict[str, Any] = {}
        self._nested: dict[str, Namespace] = {}

    def nest(self, field: str, name: str, description: str) -> "Namespace":
        return self._nested.setdefault(field, Namespace(name, description))

    def names(self) -> Iterator[str]:
        yield self.name
        for nested in self._nested.values():
            yield from nested.names()

    def build(self, *, are_nested_nullable: bool = False) -> Any:
        field_of = nullable if are_nested_nullable else non_null
        nested = {
            field: field_of(each.build(), each.description, lambda _: True)
            for field, each in self._nested.items()
        }
        return object_type(self.name, self.description, **self._fields, **nested)

    def query(self, kind: Any, /, **arguments: Any) -> Callable[[Resolver], Resolver]:
        """Register the decorated function as a query, described by its docstring.

        The function is called with the actor and the field's arguments.
        """

        def add(function: Resolver) -> Resolver:
            def resolve(_: Any, info: GraphQLResolveInfo, **given: Any) -> Any:
                _check_text(given)
                return function(info.context, **given)

            self._add(function, kind, arguments, resolve)
            return function

        return add

    def mutation(
        self, kind: Any, /, *, atomic: bool = True, is_batch: bool = False, **arguments: Any
    ) -> Callable[[Resolver], Resolver]:
        """Register the decorated function as a mutation, described by its docstring.

        The call is audited, and a refusal is returned as data if the response type has `success`.
        Pass `is_batch` for a batch write, which audits itself and validates each item's text
        separately.
        """

        def add(function: Resolver) -> Resolver:
            name = to_camel_case(function.__name__)

            def resolve(_: Any, info: GraphQLResolveInfo, **given: Any) -> Any:
                target, asked = target_in(given | given.get("input", {})), given.get("kind", "")
                audit = (
                    nullcontext(Record())
                    if is_batch
                    else audited(info.context, name, atomic=atomic, target=target, kind=asked)
                )
                try:
                    with audit as record:
                        _check_text({} if is_batch else given)
                        return _audit_answer(record, function(info.context, **given))
                except Refused as refused:
                    if isinstance(refused, _Unstorable) or "success" not in kind._meta.fields:
                        raise
                    return _refusal(refused)

            self._add(function, graphene.NonNull(kind), arguments, resolve)
            return function

        return add

    def _add(
        self, function: Resolver, kind: Any, arguments: dict[str, Any], resolve: Resolver
    ) -> None:
        description = " ".join((inspect.getdoc(function) or "").split())
        self._fields[function.__name__] = graphene.Field(
            kind, args=arguments, resolver=resolve, description=description
        )


def _audit_answer(record: Record, answer: dict[str, Any]) -> dict[str, Any]:
    record.details = {
        key: answer[key] for key in ("id", "count") if isinstance(answer.get(key), int)
    }
    if isinstance(operation := answer.get("operation"), BulkOperation):
        record.about(operation)
    return answer


def _refusal(refused: Refused) -> dict[str, Any]:
    answer = {"success": False, "message": explain(refused), "count": 0, "refusal": refused.refusal}
    answer["operation"] = refused.operation
    return answer if refused.matched is None else answer | {"matched": refused.matched}


def explain(refused: Refused) -> str:
    """Return a refusal's message with GraphQL field names. A train's input keeps its own names."""
    if not isinstance(refused, Invalid):
        return str(refused)
    fields = {
        name if "." in name else to_camel_case(name): text for name, text in refused.fields.items()
    }
    return str(Invalid(fields))


def _check_text(arguments: dict[str, Any]) -> None:
    for name, value in arguments.items():
        if isinstance(value, dict):
            _check_text(value)
        try:
            check_text(value)
        except ValueError as error:
            raise _Unstorable({name: str(error)}) from None


QUERY_ROOT = Namespace("RootQuery", "The queries.")
MUTATION_ROOT = Namespace("RootMutation", "The mutations.")
queries = QUERY_ROOT.nest("operations", "OperationsQueries", "Reads of jobs and operations.")
mutations = MUTATION_ROOT.nest(
    "operations", "OperationsMutations", "Actions on jobs and operations."
)
