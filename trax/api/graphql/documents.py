"""Parses and validates a request's document, within limits."""

from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    InlineFragmentNode,
    OperationDefinitionNode,
    SchemaMetaFieldDef,
    SelectionSetNode,
    TypeMetaFieldDef,
    TypeNameMetaFieldDef,
    get_named_type,
    parse,
    validate,
)

from trax.api.graphql.declaring import MUTATION_ROOT, QUERY_ROOT
from trax.api.graphql.schema import schema

MAX_TOKENS = 50_000
MAX_DEPTH = 20
MAX_FIELDS = 2_000
MAX_OPERATIONS = 50
MAX_COPIES = 5
MAX_ALIAS_LENGTH = 100
_LONGEST_CACHED = 10_000
_NAMESPACES = {*QUERY_ROOT.names(), *MUTATION_ROOT.names()}
_META_FIELDS = {
    "__schema": SchemaMetaFieldDef,
    "__type": TypeMetaFieldDef,
    "__typename": TypeNameMetaFieldDef,
}

Path = tuple[str, ...]


class Checked(NamedTuple):
    document: DocumentNode
    repeats_a_field: bool


def checked(query: str) -> Checked | list[GraphQLError]:
    """Return the parsed and validated document, or its errors.

    Short queries are cached, since this is half the work of a small request.
    """
    return _check_once(query) if len(query) <= _LONGEST_CACHED else _check(query)


def _check(query: str) -> Checked | list[GraphQLError]:
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        meter = _Meter(document)
        # Check the limits first, since the standard rules take time quadratic in the fields.
        meter.measure()
        return validate(schema.graphql_schema, document) or Checked(document, meter.repeats_a_field)
    except GraphQLError as error:
        return [error]
    except RecursionError:
        return [too_large("It is nested too deeply.")]


_check_once = lru_cache(maxsize=256)(_check)


def too_large(message: str) -> GraphQLError:
    return GraphQLError(
        f"The request is too large. {message}", extensions={"code": "TRAX_TOO_LARGE"}
    )


class _Place(NamedTuple):
    """A field's position. Fields with the same `keys` are merged, and so resolved once."""

    names: Path = ()  # the path in the schema
    keys: Path = ()  # the path in the answer, with aliases
    scope: Path = ()  # the keys of the nearest field that has arguments or is in a namespace


class _Meter:
    """Walks a document as it would run, with its fragments spread, and stops at the first limit."""

    def __init__(self, document: DocumentNode) -> None:
        self._definitions = [
            d for d in document.definitions if isinstance(d, ExecutableDefinitionNode)
        ]
        self._fragments = {
            d.name.value: d for d in self._definitions if isinstance(d, FragmentDefinitionNode)
        }
        self._fields = self._operations = 0
        self._first_keys: dict[Path, Path] = {}
        self._copies: dict[tuple[Path, Path], set[Path]] = defaultdict(set)
        self.repeats_a_field = False

    def measure(self) -> None:
        for definition in self._definitions:
            root = None
            if isinstance(definition, OperationDefinitionNode):
                root = schema.graphql_schema.get_root_type(definition.operation)
            self._operations = 0
            self._first_keys.clear()
            self._copies.clear()
            self._walk(definition.selection_set, root, _Place(), ())

    def _walk(
        self, selections: SelectionSetNode, parent: Any, place: _Place, spreading: tuple[str, ...]
    ) -> None:
        if len(place.keys) >= MAX_DEPTH:
            raise too_large(f"It is more than {MAX_DEPTH} levels deep.")
        for node in selections.selections:
            self._fields += 1
            if self._fields > MAX_FIELDS:
                raise too_large(f"It has more than {MAX_FIELDS:,} fields.")
            if isinstance(node, FieldNode):
                below, inside = self._enter(node, parent, place)
                if node.selection_set:
                    self._walk(node.selection_set, below, inside, spreading)
            elif isinstance(node, InlineFragmentNode):
                self._walk(node.selection_set, parent, place, spreading)
            elif isinstance(node, FragmentSpreadNode):
                name = node.name.value
                # Validation reports unknown and cyclic fragments.
                if name in self._fragments and name not in spreading:
                    self._walk(
                        self._fragments[name].selection_set, parent, place, (*spreading, name)
                    )

    def _enter(self, node: FieldNode, parent: Any, place: _Place) -> tuple[Any, _Place]:
        name, key = node.name.value, (node.alias or node.name).value
        # An alias is repeated in the response for each row.
        if node.alias and len(key) > MAX_ALIAS_LENGTH:
            raise too_large(f"An alias is longer than {MAX_ALIAS_LENGTH} characters.")
        place = _Place((*place.names, name), (*place.keys, key), place.scope)
        field = getattr(parent, "fields", {}).get(name) or _META_FIELDS.get(name)
        if parent is None or field is None:
            return None, place
        below = get_named_type(field.type)
        # Under an alias, a field with arguments can be asked for again and again.
        is_in_namespace = parent.name in _NAMESPACES and name not in _META_FIELDS
        is_operation = is_in_namespace and below.name not in _NAMESPACES
        if is_operation or (node.alias and field.args):
            self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise too_large(f"It has more than {MAX_OPERATIONS} operations.")
        if field.args or is_in_namespace:
            place = place._replace(scope=place.keys)
        self._count_copy(place)
        return below, place

    def _count_copy(self, place: _Place) -> None:
        """Count the aliased copies of a field by full path, since nested aliases multiply."""
        if self._first_keys.setdefault(place.names, place.keys) != place.keys:
            self.repeats_a_field = True
        copies = self._copies[place.scope, place.names]
        copies.add(place.keys)
        if len(copies) > MAX_COPIES:
            raise too_large(f"It asks for {place.names[-1]} more than {MAX_COPIES} times over.")
