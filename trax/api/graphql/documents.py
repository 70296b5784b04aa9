"""Parses and validates a request's document, within limits."""

from functools import lru_cache
from typing import Any

from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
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
_LONGEST_CACHED = 10_000
_NAMESPACES = {*QUERY_ROOT.names(), *MUTATION_ROOT.names()}


def checked(query: str) -> DocumentNode | list[GraphQLError]:
    """The document, or what is wrong with it. This is half the work of a small request."""
    return _check_once(query) if len(query) <= _LONGEST_CACHED else _check(query)


def _check(query: str) -> DocumentNode | list[GraphQLError]:
    try:
        document = parse(query, max_tokens=MAX_TOKENS)
        _Meter(document).measure()  # first, since the standard rules are quadratic in the fields
        return validate(schema.graphql_schema, document) or document
    except GraphQLError as error:
        return [error]
    except RecursionError:
        return [_too_large("It is nested too deeply.")]


_check_once = lru_cache(maxsize=256)(_check)


def _too_large(message: str) -> GraphQLError:
    return GraphQLError(
        f"The request is too large. {message}", extensions={"code": "TRAX_TOO_LARGE"}
    )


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

    def measure(self) -> None:
        for definition in self._definitions:
            root = None
            if isinstance(definition, OperationDefinitionNode):
                root = schema.graphql_schema.get_root_type(definition.operation)
            self._operations = 0
            self._walk(definition.selection_set, root, 1, ())

    def _walk(
        self, selections: SelectionSetNode, parent: Any, depth: int, spreading: tuple[str, ...]
    ) -> None:
        if depth > MAX_DEPTH:
            raise _too_large(f"It is more than {MAX_DEPTH} levels deep.")
        for node in selections.selections:
            self._fields += 1
            if self._fields > MAX_FIELDS:
                raise _too_large(f"It has more than {MAX_FIELDS:,} fields.")
            if isinstance(node, FieldNode):
                below = self._enter(node, parent)
                if node.selection_set:
                    self._walk(node.selection_set, below, depth + 1, spreading)
            elif isinstance(node, InlineFragmentNode):
                self._walk(node.selection_set, parent, depth, spreading)
            elif isinstance(node, FragmentSpreadNode):
                name = node.name.value
                if name in self._fragments and name not in spreading:  # validation reports the rest
                    self._walk(
                        self._fragments[name].selection_set, parent, depth, (*spreading, name)
                    )

    def _enter(self, node: FieldNode, parent: Any) -> Any:
        field = getattr(parent, "fields", {}).get(node.name.value)
        if field is None:
            return None
        below = get_named_type(field.type)
        # Under an alias, a field with arguments can be asked for again and again.
        is_operation = parent.name in _NAMESPACES and below.name not in _NAMESPACES
        if is_operation or (node.alias and field.args):
            self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise _too_large(f"It has more than {MAX_OPERATIONS} operations.")
        return below
