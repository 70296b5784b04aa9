"""Reads the JSON Schemas that pydantic makes."""

from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]


def members_of(schema: Schema, root: Schema) -> Iterator[Schema]:
    """The schema itself, or each member of its union, with references followed."""
    if reference := schema.get("$ref"):
        yield from members_of(root["$defs"][reference.rpartition("/")[2]], root)
    elif union := schema.get("anyOf") or schema.get("oneOf"):
        for member in union:
            yield from members_of(member, root)
    else:
        yield schema
