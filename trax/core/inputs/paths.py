"""How an operator names a part of an input: `customer.id`, `items.0.price`, `currency=EUR`."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import Q
from pydantic import AfterValidator, Field

from trax.core.db.json_text import holding, lacking
from trax.core.db.sql import Column
from trax.core.inputs.serialization import MASK
from trax.core.values import Text

ANYWHERE = "*"  # in a filter, in place of a path
MAX_PATHS = 20


def parse_path(text: str) -> tuple[str, ...]:
    """Split a dotted path into steps. An empty path means the whole input, such as a number."""
    steps = tuple(step.strip() for step in text.split(".")) if text.strip() else ()
    if "" in steps:
        raise ValueError(f"“{text}” is not a path. Give one such as customer.id or items.0.sku.")
    return steps


def parse_assignment(text: str) -> tuple[tuple[str, ...], str]:
    path, equals, value = text.partition("=")
    if not equals:
        raise ValueError("Give PATH=VALUE, such as customer.id=4711.")
    return parse_path(path), value


def check_field_path(text: str) -> str:
    if not parse_path(text):
        raise ValueError("Give the path of a field, such as customer.id.")
    return text


def _check_assignment(text: str) -> str:
    parse_assignment(text)
    return text


Assignments = Annotated[
    tuple[Annotated[Text, AfterValidator(_check_assignment)], ...], Field(max_length=MAX_PATHS)
]
Paths = Annotated[
    tuple[Annotated[Text, AfterValidator(check_field_path)], ...], Field(max_length=MAX_PATHS)
]


def input_lacks(column: Column, paths: Sequence[str]) -> Q:
    return Q(*(lacking(column, parse_path(path)) for path in paths))


def input_matches(column: Column, conditions: Sequence[str]) -> Q:
    """Secrets are stored apart, so none can match. Nor may the mask that stands in for one."""
    return Q(
        *(
            Q(pk__in=[])
            if value.strip('"') == MASK
            else holding(column, None if path == (ANYWHERE,) else path, value)
            for path, value in map(parse_assignment, conditions)
        )
    )
