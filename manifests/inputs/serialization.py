"""Walks a value beside its JSON, for what pydantic's own dump and validation leave out.

That is where the secrets are, which fields the caller set, and one order for each set.
"""

import dataclasses
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel, RootModel, Secret, SecretBytes, SecretStr
from pydantic_core import to_jsonable_python

MASK = "**********"
SECRET_TYPES = (Secret, SecretStr, SecretBytes)
SCALAR_TYPES = frozenset({str, int, float, bool, type(None)})

Step = str | int
Path = list[Step]
# Which fields the caller set: {"set": [name, …], "in": {key or index: the same for that part}}.
# Either key is left out when it has nothing to say, so {} means that every field was set.
FieldsSet = dict[str, Any]


class Dump(NamedTuple):
    masked: Any  # JSON data, with a mask in place of each secret
    secrets: list[tuple[Path, Any]]
    fields_set: FieldsSet


def split(value: Any, data: Any, *, sort_sets: bool = True) -> Dump:
    """Take `data`, the JSON of `value`, apart. Secrets are found in the value, past any serializer.

    A set's order differs from one process to the next, so it is sorted.
    """
    value = _unwrapped(value)
    if isinstance(value, SECRET_TYPES):
        inner = value.get_secret_value()
        dump = split(inner, _as_json(inner), sort_sets=sort_sets)
        return Dump(MASK, [([], reveal(dump.masked, dump.secrets))], dump.fields_set)
    is_set = sort_sets and isinstance(value, set | frozenset) and isinstance(data, list)
    parts = {
        step: split(part, data[step], sort_sets=sort_sets)
        for step, part in _parts(value, data)
        if is_set or type(part) not in SCALAR_TYPES
    }
    if is_set:
        parts = dict(enumerate(sorted(parts.values(), key=_sort_key)))
    secrets: list[tuple[Path, Any]] = []
    fields_set: FieldsSet = {}
    if isinstance(data, dict) and (names := _names_set(value, data)) != data.keys():
        fields_set["set"] = sorted(names)
    for step, dump in parts.items():
        data[step] = dump.masked
        secrets += (([step, *path], secret) for path, secret in dump.secrets)
        if dump.fields_set:
            fields_set.setdefault("in", {})[str(step)] = dump.fields_set
    return Dump(data, secrets, fields_set)


def reveal(masked: Any, secrets: Iterable[tuple[Path, Any]]) -> Any:
    for path, secret in secrets:
        masked = put(masked, path, secret)
    return masked


def restore(value: Any, data: Any, fields_set: FieldsSet, path: Path) -> Iterator[Path]:
    """Tell each model in a value, freshly validated from `data`, which of its fields were set.

    Yields the path of each key of `data` that was set, but that the value has no field for.
    """
    value = _unwrapped(value)
    if isinstance(value, SECRET_TYPES):
        value = value.get_secret_value()
    if isinstance(data, dict):
        if isinstance(value, BaseModel) and "set" in fields_set:
            _restore_unset(value, data, fields_set["set"])
        yield from ([*path, key] for key in _unknown_keys(value, data) if was_set(fields_set, key))
    if isinstance(value, set | frozenset):
        value = sorted(value, key=_sort_key_of_element) if _holds_objects(data) else ()
    for step, part in _parts(value, data):
        if isinstance(data[step], dict | list):
            yield from restore(part, data[step], within(fields_set, step), [*path, step])


def was_set(fields_set: FieldsSet, step: Step) -> bool:
    return "set" not in fields_set or step in fields_set["set"]


def within(fields_set: FieldsSet, step: Step) -> FieldsSet:
    return fields_set.get("in", {}).get(str(step), {})  # type: ignore[no-any-return]


def at(data: Any, path: Path) -> Any:
    for step in path:
        data = data[step]
    return data


def put(data: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    at(data, path[:-1])[path[-1]] = part
    return data


def _unwrapped(value: Any) -> Any:
    while isinstance(value, RootModel):
        value = value.root
    return value


def _as_json(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=False, round_trip=True, fallback=lambda _: None)


def _parts(value: Any, data: Any) -> Iterable[tuple[Any, Any]]:
    """What a container holds, each with its key or index in the JSON."""
    if isinstance(data, list):
        return zip(range(len(data)), value, strict=False) if isinstance(value, Iterable) else ()
    if not isinstance(data, dict):
        return ()
    if not isinstance(value, Mapping):
        return ((name, getattr(value, name, None)) for name in data)
    if data.keys() >= value.keys():
        return ((key, value[key]) for key in data if key in value)
    return zip(data, value.values(), strict=False)  # JSON has turned the keys into text


def _sort_key(dump: Dump) -> tuple[float, str]:
    number = dump.masked if isinstance(dump.masked, int | float) else 0
    return number, json.dumps([dump.masked, dump.secrets])


def _sort_key_of_element(element: Any) -> tuple[float, str]:
    return _sort_key(split(element, _as_json(element)))


def _holds_objects(data: Any) -> bool:
    return isinstance(data, list) and any(isinstance(each, dict | list) for each in data)


def _names_set(value: Any, data: dict[str, Any]) -> Any:
    if isinstance(value, BaseModel):
        return value.model_fields_set
    if not dataclasses.is_dataclass(value):
        return data.keys()
    # A dataclass does not remember what it was given, so a field at its default counts as unset.
    defaults = {field.name: field.default for field in dataclasses.fields(value)}
    return {name for name in data if not _is_default(value, name, defaults.get(name))}


def _is_default(value: Any, name: str, default: Any) -> bool:
    found = getattr(value, name, dataclasses.MISSING)
    return type(found) in SCALAR_TYPES and type(found) is type(default) and found == default


def _restore_unset(model: BaseModel, data: dict[str, Any], names_set: list[str]) -> None:
    fields, config = type(model).__pydantic_fields__, model.model_config
    for name in model.model_fields_set.difference(names_set):
        model.model_fields_set.discard(name)
        # Pydantic does not validate a default, so `price: float = 0` held 0 and not 0.0.
        field = fields.get(name)
        if field is None or field.default_factory or field.is_required() or name not in data:
            continue
        if not (field.validate_default or config.get("validate_default")):
            with suppress(ValueError):  # JSON cannot hold the default, so the data is not it
                if _as_json(field.default) == data[name]:
                    vars(model)[name] = field.get_default()
    model.model_fields_set.update(fields.keys() & names_set)


def _unknown_keys(value: Any, data: dict[str, Any]) -> Iterable[str]:
    if isinstance(value, Mapping):  # a TypedDict drops the keys that it does not declare
        return data.keys() - value.keys() if data.keys() > value.keys() else ()
    config: Mapping[str, Any]
    if isinstance(value, BaseModel):
        config, known = value.model_config, type(value).__pydantic_fields__.keys()
    elif dataclasses.is_dataclass(value):
        config = getattr(value, "__pydantic_config__", {})
        known = value.__dataclass_fields__.keys()  # type: ignore[assignment]
    else:
        return ()
    return () if config.get("extra") in {"allow", "ignore"} else data.keys() - known
