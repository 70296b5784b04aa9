"""Checks a train's input, stores it, and reads it back.

Every way of queueing a job ends in `InputType.store`, which keeps one rule: the train gets a value
equal to the validated one, of the same types, or the input is refused.
"""

import inspect
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from manifests.inputs.comparison import Difference, differences
from manifests.inputs.serialization import (
    Dump,
    FieldsSet,
    Path,
    at,
    restore,
    reveal,
    split,
    was_set,
    within,
)
from manifests.inputs.stored import Input, field_name, steps_of
from operations.errors import Invalid
from operations.values import invalid

NO_DEFAULT = inspect.Parameter.empty


class UnknownFields(Invalid):
    """A stored input sets fields that this version of its train does not have."""

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__({field_name(path): "The train has no such field." for path in paths})


class _AnyTypeSchema(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}


class InputType:
    """The annotation of a train's second parameter. Every method raises `Invalid`."""

    def __init__(self, annotation: Any, default: Any = NO_DEFAULT) -> None:
        self._annotation, self._default = annotation, default
        self._adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        self.schema: dict[str, Any] | None = self._adapter.json_schema(
            by_alias=False, schema_generator=_AnyTypeSchema
        )

    def accept(self, given: Any) -> Input:
        """Check and store an input that came from Python."""
        return self.store(self.validate(given))

    def accept_json(self, given: Any) -> Input:
        """Check and store an input that came as JSON data."""
        return self.store(self._validate_json(given))

    def validate(self, given: Any) -> Any:
        if given is None:
            return self._validate_json(None)
        try:
            return self._adapter.validate_python(given, extra=self._extra, by_name=True)
        except ValidationError as error:
            raise invalid(error, "input") from None

    def store(self, value: Any) -> Input:
        """The stored form of a validated value, once it is proved to read back the same."""
        with _faults_as_invalid():
            stored = Input.of(self._dump(value))
            if found := self._difference(value, stored):
                raise Invalid({field_name(found.path): found.advice})
        return stored

    def as_sent(self, value: Any, *, sort_sets: bool = True) -> Any:
        """A validated value as JSON data without its defaults, which may differ each time."""
        dump = self._dump(value, exclude_unset=True, sort_sets=sort_sets)
        return reveal(dump.masked, dump.secrets)

    def arguments(self, stored: Input) -> tuple[Any, ...]:
        """What the function takes after the run."""
        return (self._load(stored),)

    def holds_same_value(self, earlier: Input, later: Input) -> bool:
        """Whether they differ only in the order of a set, or in which fields were set."""
        with suppress(Invalid), _faults_as_invalid():
            earlier = self.store(*self.arguments(earlier) or [None])
        return (earlier.text, earlier.secrets) == (later.text, later.secrets)

    @cached_property
    def _extra(self) -> Any:
        """A misspelt field is an error, unless one of the input's models asks for extra fields."""
        schema = self.schema or {}
        models = [m for m in (schema, *schema.get("$defs", {}).values()) if "properties" in m]
        return None if any(model.get("additionalProperties") for model in models) else "forbid"

    @cached_property
    def _takes_none(self) -> bool:
        return not self.schema or {"type": "null"} in self.schema.get("anyOf", ())

    def _validate_json(self, given: Any) -> Any:
        if given is None and not self._takes_none:
            if self._default is not NO_DEFAULT and self._default is not None:
                return self.validate(self._default)
            given = {}
        with _faults_as_invalid():
            return self._adapter.validate_json(json.dumps(given), extra=self._extra, by_name=True)

    def _dump(self, value: Any, *, exclude_unset: bool = False, sort_sets: bool = True) -> Dump:
        try:
            # Whatever pydantic would warn of or refuse here, the comparison names by its field.
            data = self._adapter.dump_python(
                value,
                mode="json",
                by_alias=False,
                round_trip=True,
                exclude_unset=exclude_unset,
                warnings=False,
                fallback=lambda _: None,
            )
            return split(value, data, sort_sets=sort_sets)
        except ValueError as error:
            raise Invalid({"input": f"JSON cannot hold it: {error}."}) from None

    def _difference(self, value: Any, stored: Input) -> Difference | None:
        try:
            received = self._load(stored)
        except Invalid as error:
            advice = "A validator must accept its own result, and a field must not be excluded."
            faults = error.fields.items()
            raise Invalid(
                {
                    name: f"It cannot be read back as stored: {text} {advice}"
                    for name, text in faults
                }
            ) from None
        found = list(differences(value, received, self._annotation))
        if any(each.is_private for each in found):
            # One that differs between two readings, such as a lock, was not set by the caller.
            unstable = set(differences(received, self._load(stored), self._annotation))
            found = [each for each in found if not (each.is_private and each in unstable)]
        return found[0] if found else None

    def _load(self, stored: Input) -> Any:
        data, fields_set = stored.revealed() if stored.text else {}, stored.which_were_set()
        try:
            value = self._read(json.dumps(data) if stored.secrets else stored.text or "{}")
        except ValidationError as error:
            value = self._read_without_unset(data, fields_set, error)
        unknown = list(restore(value, data, fields_set, []))
        # A validator may have made use of such a field, as one that renames it would.
        if unknown and (unknown := [path for path in self._extra_keys(data) if path in unknown]):
            raise UnknownFields(unknown)
        return value

    def _read(self, text: str, extra: Any = None) -> Any:
        return self._adapter.validate_json(text, extra=extra, by_alias=False, by_name=True)

    def _read_without_unset(self, data: Any, fields_set: FieldsSet, error: ValidationError) -> Any:
        """A field that the caller never set is no reason to fail: its default is used again."""
        for path in _blamed(error, data):
            if not _is_set(fields_set, path):
                at(data, path[:-1]).pop(path[-1], None)
        try:
            return self._read(json.dumps(data))
        except ValidationError as again:
            if unknown := [path for path in self._extra_keys(data) if _is_set(fields_set, path)]:
                raise UnknownFields(unknown) from None
            raise invalid(again, "input") from None

    def _extra_keys(self, data: Any) -> list[Path]:
        try:
            self._read(json.dumps(data), extra="forbid")
        except ValidationError as error:
            return _blamed(error, data, "extra_forbidden", "unexpected_keyword_argument")
        return []


class NoInput(InputType):
    """For a train that takes only the run."""

    def __init__(self) -> None:
        self.schema = None

    def validate(self, given: Any) -> None:
        if given is not None and given != {}:
            raise Invalid({"input": "This train takes no input."})

    _validate_json = validate

    def store(self, value: Any) -> Input:
        return Input()

    def as_sent(self, value: Any, *, sort_sets: bool = True) -> None:
        return None

    def arguments(self, stored: Input) -> tuple[()]:
        data, fields_set = stored.masked(), stored.which_were_set()
        if isinstance(data, dict):
            unknown: list[Path] = [[key] for key in data if was_set(fields_set, key)]
        else:
            unknown = [] if data is None else [[]]
        if unknown:
            raise UnknownFields(unknown)
        return ()


@contextmanager
def _faults_as_invalid() -> Iterator[None]:
    try:
        yield
    except Invalid:
        raise
    except ValidationError as error:
        raise invalid(error, "input") from None
    except RecursionError:
        raise Invalid({"input": "It is nested too deeply."}) from None
    except Exception as error:  # a validator's own bug must fail one item, not its batch
        raise Invalid({"input": f"Its validator raised {type(error).__name__}."}) from error


def _blamed(error: ValidationError, data: Any, *types: str) -> list[Path]:
    """The places in `data` that pydantic found at fault, without its labels for union members."""
    paths: dict[tuple[str | int, ...], None] = {}
    for finding in error.errors(include_input=False, include_url=False):
        if types and finding["type"] not in types:
            continue
        path, part = [], data
        for step in finding["loc"]:
            if step in steps_of(part):
                path.append(step)
                part = part[step]
        paths[tuple(path)] = None
    return [list(path) for path in sorted(paths, key=len, reverse=True)]


def _is_set(fields_set: FieldsSet, path: Path) -> bool:
    for step in path[:-1]:
        fields_set = within(fields_set, step)
    return not path or was_set(fields_set, path[-1])
