"""Walks a value together with its JSON, to find what pydantic's own dump leaves out.

It finds where the secrets are and which fields the caller set, and gives each set a fixed order.
"""

import dataclasses
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, RootModel, Secret, SecretBytes, SecretStr

from trax.core.inputs.fields_set import FieldsSet, record_for
from trax.core.inputs.json_data import SCALAR_TYPES, Path, as_json_data, put

MASK = "**********"
SECRET_TYPES = (Secret, SecretStr, SecretBytes)


class Dump(NamedTuple):
    masked: Any  # JSON data, with a mask in place of each secret
    secrets: list[tuple[Path, Any]]
    fields_set: FieldsSet
    guessed: Sequence[tuple[Path, Any]] = ()  # more secrets, which nobody declared

    def as_one_secret(self) -> "Dump":
        return Dump(MASK, [([], reveal(self.masked, self.secrets))], self.fields_set)


def split(value: Any, data: Any, *, sort_sets: bool = True) -> Dump:
    """Split `data`, the JSON of `value`, into masked JSON, secrets and the fields that were set.

    Secrets are found in the value itself, so a custom serializer cannot hide one. Sets are sorted,
    because their order differs from one process to the next.
    """
    value = unwrapped(value)
    if isinstance(value, SECRET_TYPES):
        inner = value.get_secret_value()
        return split(inner, as_json_data(inner), sort_sets=sort_sets).as_one_secret()
    is_set = sort_sets and isinstance(value, set | frozenset) and isinstance(data, list)
    parts = {
        step: split(part, data[step], sort_sets=sort_sets)
        for step, part in parts_of(value, data)
        if is_set or type(part) not in SCALAR_TYPES
    }
    if is_set:
        parts = dict(enumerate(sorted(parts.values(), key=_sort_key)))
    dump = Dump(data, [], record_for(value, data))
    for step, part in parts.items():
        data[step] = part.masked
        dump.secrets.extend(([step, *path], secret) for path, secret in part.secrets)
        if part.fields_set:
            dump.fields_set.setdefault("in", {})[str(step)] = part.fields_set
    # If a custom serializer changed the shape, a secret could be anywhere in it, so mask it all.
    return dump.as_one_secret() if _is_reshaped(value, data) and _holds_secret(value) else dump


def reveal(masked: Any, secrets: Iterable[tuple[Path, Any]]) -> Any:
    """A secret may hold the mask of another, so the outer ones are put back first."""
    for path, secret in sorted(secrets, key=lambda pair: len(pair[0])):
        masked = put(masked, path, secret)
    return masked


def unwrapped(value: Any) -> Any:
    while isinstance(value, RootModel):
        value = value.root
    return value


def parts_of(value: Any, data: Any) -> Iterable[tuple[Any, Any]]:
    """Return a container's children, each with its key or index in the JSON."""
    if isinstance(data, list):
        is_sequence = isinstance(value, Iterable) and not isinstance(value, Mapping | BaseModel)
        return zip(range(len(data)), value, strict=False) if is_sequence else ()
    if not isinstance(data, dict):
        return ()
    if not isinstance(value, Mapping):
        return ((name, getattr(value, name, None)) for name in data)
    if data.keys().isdisjoint(value):  # JSON has turned the keys into text
        return zip(data, value.values(), strict=False)
    if len(data) == len(value) and not all(type(key) is str for key in value):
        return zip(data, value.values(), strict=True)
    return ((key, value[key]) for key in data if key in value)


def in_stored_order(members: Iterable[Any]) -> list[Any]:
    """Return a set's members in the order in which `split` stores them."""
    return sorted(members, key=lambda member: _sort_key(split(member, as_json_data(member))))


def _sort_key(dump: Dump) -> tuple[float, str]:
    number = dump.masked if isinstance(dump.masked, int | float) else 0
    return number, json.dumps([dump.masked, dump.secrets])


def _is_reshaped(value: Any, data: Any) -> bool:
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        return not (isinstance(data, dict) and all(hasattr(value, name) for name in data))
    if isinstance(value, Mapping):
        return not (isinstance(data, dict) and len(data) <= len(value))
    return isinstance(value, list | tuple | set | frozenset) and not isinstance(data, list)


def _holds_secret(value: Any) -> bool:
    if isinstance(value, BaseModel):
        value = dict(value)
    elif dataclasses.is_dataclass(value):
        value = [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        value = value.values()
    if isinstance(value, Collection) and not isinstance(value, str | bytes):
        return any(map(_holds_secret, value))
    return isinstance(value, SECRET_TYPES)
