"""The fields that some inputs have, as a person who corrects them needs to see them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from trax.core.db.json_text import dump_json
from trax.core.inputs.edits import Steps
from trax.core.inputs.serialization import MASK
from trax.core.json_schema import Schema, members_of

_DEEPEST = 3  # anything deeper is one field, which is given as JSON


@dataclass
class Part:
    """One field. Its lists are in order of discovery, and may repeat."""

    types: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    is_open: bool = False  # it takes values besides its choices
    values: Counter[str] = field(default_factory=Counter)  # as JSON, or "" where it is absent
    is_secret: bool = False  # or it holds one


def outline(schemas: Iterable[Schema], masked_inputs: Iterable[Any]) -> dict[Steps, Part]:
    """The fields that the schemas declare, and any others that the inputs have, by path."""
    parts: dict[Steps, Part] = {}
    for schema in schemas:
        for path, member in _declared(schema, (), schema):
            _describe(parts.setdefault(path, Part()), member)
    found, total = Counter[tuple[Steps, str]](), 0
    for data in masked_inputs:
        found.update(_present(data, ()))
        total += 1
    for (path, value), count in found.items():
        part = parts.setdefault(path, Part())
        part.values[value] = count
        part.is_secret |= MASK in value
    for part in parts.values():
        part.values += Counter({"": total - part.values.total()})
    holders = {path[:length] for path in parts for length in range(len(path))}
    return {path: part for path, part in parts.items() if part.is_secret or path not in holders}


def _declared(schema: Schema, path: Steps, root: Schema) -> Iterator[tuple[Steps, Schema]]:
    for member in members_of(schema, root):
        if (properties := member.get("properties")) and len(path) < _DEEPEST:
            for name in filter(_can_be_named, properties):
                yield from _declared(properties[name], (*path, name), root)
        else:
            yield path, member


def _describe(part: Part, member: Schema) -> None:
    part.is_secret |= bool(member.get("writeOnly"))
    if isinstance(name := member.get("format") or member.get("type"), str):
        part.types.append(name)
    by_type: dict[str, list[Any]] = {"boolean": [True, False], "null": [None]}
    choices = member.get("enum") or by_type.get(str(name), [])
    part.choices += [each if isinstance(each, str) else json.dumps(each) for each in choices]
    part.is_open |= not choices


def _present(data: Any, path: Steps) -> Iterator[tuple[Steps, str]]:
    if isinstance(data, dict) and data and len(path) < _DEEPEST:
        for name in filter(_can_be_named, data):
            yield from _present(data[name], (*path, name))
    elif path or data is not None:
        yield path, dump_json(data)


@lru_cache(maxsize=1_024)
def _can_be_named(key: str) -> bool:
    """Whether `PATH=VALUE` can address it."""
    return bool(key) and key == key.strip() and key.isprintable() and not {".", "="} & set(key)
