"""Reads the JSON Schemas that pydantic makes."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

Schema = dict[str, Any]

INDEX = re.compile(r"0|[1-9][0-9]{0,8}")


def members_of(schema: Schema, root: Schema) -> Iterator[Schema]:
    """The schema itself, or each member of its union, with references followed."""
    if reference := schema.get("$ref"):
        yield from members_of(root["$defs"][reference.rpartition("/")[2]], root)
    elif union := schema.get("anyOf") or schema.get("oneOf"):
        for member in union:
            yield from members_of(member, root)
    else:
        yield schema


def members_at(schema: Schema, path: Sequence[str], root: Schema) -> Iterator[Schema]:
    """Yield each schema that the value at a path may have."""
    for member in members_of(schema, root):
        if not path:
            yield member
        elif isinstance(part := _part_of(member, path[0]), dict):
            yield from members_at(part, path[1:], root)


def _part_of(schema: Schema, step: str) -> object:
    if INDEX.fullmatch(step) and int(step) < len(fixed := schema.get("prefixItems", ())):
        return fixed[int(step)]
    named = schema.get("properties", {})
    return named.get(step, schema.get("items", schema.get("additionalProperties")))
