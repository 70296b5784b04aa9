"""Reads a stored input back, perhaps with a later or an earlier version of its type."""

import dataclasses
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from trax.core.errors import Invalid
from trax.core.inputs.fields_set import (
    FieldsSet,
    fields_left_at_default,
    is_left_at_default,
    within,
)
from trax.core.inputs.json_data import Path, Step, as_json_data, at, field_name, steps_of
from trax.core.inputs.serialization import (
    SECRET_TYPES,
    in_stored_order,
    parts_of,
    reveal,
    split,
    unwrapped,
)
from trax.core.inputs.stored import Input
from trax.core.values import invalid

# Pydantic's error types for an unknown key.
_EXTRA_KEY = ("extra_forbidden", "unexpected_keyword_argument")


class UnknownFields(Invalid):
    """A stored input sets fields that this version of its train does not have."""

    def __init__(self, paths: Iterable[Path]) -> None:
        super().__init__({field_name(path): "The train has no such field." for path in paths})


class _Object(NamedTuple):
    """One object inside a validated input, with its stored JSON."""

    value: Any
    data: Any
    record: FieldsSet
    path: tuple[Step, ...]

    @property
    def unknown_keys(self) -> Collection[str]:
        """The stored keys that the type has no field for, unless it allows or ignores extras."""
        value, data = self.value, _parsed(self.data)
        if isinstance(value, Mapping):  # a TypedDict drops the keys that it does not declare
            return data.keys() - value.keys() if all(type(key) is str for key in value) else ()
        config: Mapping[str, Any]
        if isinstance(value, BaseModel):
            config, known = value.model_config, type(value).__pydantic_fields__
        elif dataclasses.is_dataclass(value):
            config, known = getattr(value, "__pydantic_config__", {}), value.__dataclass_fields__  # type: ignore[assignment]
        else:
            return ()
        return () if config.get("extra") in {"allow", "ignore"} else data.keys() - known.keys()


def load(adapter: TypeAdapter[Any], stored: Input) -> Any:
    """Return a stored input as a validated value.

    Raises `UnknownFields` if the caller set a field that the type lacks, and `Invalid` if the input
    fails validation in another way.
    """
    data, record = stored.revealed() if stored.text else {}, stored.which_were_set()
    try:
        value = _read(adapter, json.dumps(data) if stored.secrets else stored.text or "{}")
    except ValidationError as error:
        value = _read_without_failing_defaults(adapter, data, record, error)
    objects = list(_objects(value, data, record, ()))
    if any(each.unknown_keys for each in objects):
        value = _read_without_unknown_defaults(adapter, data, objects)
        objects = list(_objects(value, data, record, ()))
    for each in objects:
        if isinstance(each.value, BaseModel) and "set" in each.record:
            _restore_fields_set(each.value, each.data, each.record["set"])
    return value


def _read(adapter: TypeAdapter[Any], text: str, extra: Any = None) -> Any:
    return adapter.validate_json(text, extra=extra, by_alias=False, by_name=True)


def _read_without_failing_defaults(
    adapter: TypeAdapter[Any], data: Any, record: FieldsSet, error: ValidationError
) -> Any:
    """Validate again without the stored defaults that failed, removing them from `data`.

    Pydantic does not validate a default, so `name: str = None` is stored and then fails to load.
    Leaving such a field out is right only if its default gives the stored value again, or if the
    type no longer has the field.
    """
    dropped = {}
    for path in _error_paths(error, data):
        with suppress(LookupError):
            if _is_mere_default(record, path):
                dropped[path] = at(data, path[:-1]).pop(path[-1])
    try:
        value = _read(adapter, json.dumps(data))
    except ValidationError as again:
        extra = _extra_keys(adapter, data)
        if unknown := [path for path in extra if not _is_mere_default(record, path)]:
            raise UnknownFields(unknown) from None
        raise invalid(again, "input") from None
    holders = {each.path: each.value for each in _objects(value, data, record, ())}
    for path, was in dropped.items():
        with suppress(AttributeError):
            default = getattr(holders.get(path[:-1]), str(path[-1]))
            if reveal(*split(default, as_json_data(default))[:2]) != was:
                raise invalid(error, "input")
    return value


def _read_without_unknown_defaults(
    adapter: TypeAdapter[Any], data: Any, objects: list[_Object]
) -> Any:
    """Validate again without the unknown keys that the caller never set.

    Those keys are removed from `data`. Any other unknown key raises `UnknownFields`.
    """
    suspects = []
    for each in objects:
        for key in fields_left_at_default(each.record, each.data) & set(each.unknown_keys):
            del each.data[key]
        suspects += [(each, key) for key in sorted(each.unknown_keys)]
    # A validator may make use of a key, as one that translates an old name does. Pydantic can tell
    # which are really left over, except behind a model's own __init__ or inside JSON text.
    left_over = set(_extra_keys(adapter, data))
    if unknown := [
        (*each.path, key)
        for each, key in suspects
        if (*each.path, key) in left_over
        or getattr(each.value, "__pydantic_custom_init__", False)
        or isinstance(each.data, str)
    ]:
        raise UnknownFields(unknown)
    try:
        return _read(adapter, json.dumps(data))
    except ValidationError as error:
        raise invalid(error, "input") from None


def _extra_keys(adapter: TypeAdapter[Any], data: Any) -> list[tuple[Step, ...]]:
    try:
        _read(adapter, json.dumps(data), extra="forbid")
    except ValidationError as error:
        return _error_paths(error, data, _EXTRA_KEY)
    return []


def _error_paths(
    error: ValidationError, data: Any, types: Collection[str] = ()
) -> list[tuple[Step, ...]]:
    """Return the paths in `data` that failed validation, without pydantic's union labels."""
    paths: dict[tuple[Step, ...], None] = {}
    for finding in error.errors(include_input=False, include_url=False):
        if types and finding["type"] not in types:
            continue
        path, part = [], data
        for step in finding["loc"]:
            if step in steps_of(part):
                path.append(step)
                part = part[step]
        paths[tuple(path)] = None
    return list(paths)


def _is_mere_default(record: FieldsSet, path: Path) -> bool:
    for step in path[:-1]:
        record = within(record, step)
    return bool(path) and is_left_at_default(record, path[-1])


def _objects(value: Any, data: Any, record: FieldsSet, path: tuple[Step, ...]) -> Iterator[_Object]:
    value = unwrapped(value)
    if isinstance(value, SECRET_TYPES):
        value = value.get_secret_value()
    if isinstance(data, dict) or isinstance(value, BaseModel):
        yield _Object(value, data, record, path)
    if isinstance(value, set | frozenset):
        has_objects = isinstance(data, list) and any(isinstance(it, dict | list) for it in data)
        value = in_stored_order(value) if has_objects else ()
    for step, part in parts_of(value, data):
        if isinstance(data[step], dict | list) or isinstance(part, BaseModel):
            yield from _objects(part, data[step], within(record, step), (*path, step))


def _parsed(data: Any) -> dict[str, Any]:
    """Return `data` as a dict, parsing it first if it is text, as a `Json[Model]` field is."""
    if isinstance(data, str):
        with suppress(ValueError):
            data = json.loads(data)
    return data if isinstance(data, dict) else {}


def _restore_fields_set(model: BaseModel, data: Any, names_set: list[str]) -> None:
    fields, config = type(model).__pydantic_fields__, model.model_config
    stored = data if isinstance(data, dict) else dict.fromkeys(fields, ...)
    model.model_fields_set.update(fields.keys() & names_set)
    for name in stored.keys() - names_set:
        model.model_fields_set.discard(name)
        field = fields.get(name)
        if field is None or field.default_factory or field.is_required():
            continue
        # The default was never validated, so `price: float = 0` held 0 and not 0.0.
        is_validated = field.validate_default or config.get("validate_default")
        if vars(model).get(name) is not field.default and not is_validated:
            # If JSON cannot hold the default, the stored value is something else.
            with suppress(ValueError):
                if as_json_data(field.default) == stored[name]:
                    vars(model)[name] = field.get_default()
