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

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from trax.core.db.sizes import bytes_in
from trax.core.errors import Invalid
from trax.core.inputs.comparison import Difference, differences
from trax.core.inputs.fields_set import record_for
from trax.core.inputs.json_data import SCALAR_TYPES, Path, field_name
from trax.core.inputs.loading import UnknownFields, load
from trax.core.inputs.serialization import Dump, reveal, split
from trax.core.inputs.stored import MAX_INPUT_BYTES, Input, require_at_most
from trax.core.json_schema import members_at
from trax.core.values import invalid

NO_DEFAULT = inspect.Parameter.empty
_to_text = json.JSONEncoder(ensure_ascii=False).encode  # a NaN is refused later, by its path


class _AnyTypeSchema(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}

    def json_or_python_schema(self, schema: Any) -> dict[str, Any]:
        """Mark `Secret[int]` and the like as write-only, as pydantic marks only `SecretStr`."""
        serializer = schema.get("serialization", {}).get("function")
        is_secret = getattr(serializer, "__name__", "") == "_serialize_secret"
        return super().json_or_python_schema(schema) | ({"writeOnly": True} if is_secret else {})


class InputType:
    """Validates, stores and loads the input of one train.

    It is built from the annotation of the train's second parameter. Its methods raise `Invalid` for
    a bad input.
    """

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

    def accept_edited(self, given: Any, earlier: Input, renames: Sequence[Any]) -> Input:
        """The same, for JSON data that is `earlier` with some parts changed, or moved."""
        return self.accept_json(given)

    def validate(self, given: Any) -> Any:
        if given is None:
            return self._validate_json(None)
        try:
            return self._adapter.validate_python(given, extra=self._extra, by_name=True)
        except ValidationError as error:
            raise self._without_secret_keys(invalid(error, "input")) from None

    def store(self, value: Any) -> Input:
        """Return the stored form of a validated value, after checking that it reads back equal."""
        with _errors_as_invalid():
            try:
                data = self._dump(value)
                is_flat = _is_flat(value) and data == vars(value)
                if not is_flat:  # walking the value takes far longer than measuring it
                    require_at_most(MAX_INPUT_BYTES, bytes_in([_to_text(data)]))
                dump = Dump(data, [], record_for(value, data)) if is_flat else split(value, data)
            except Invalid:
                raise
            except ValueError as error:
                raise Invalid({"input": f"JSON cannot hold it: {error}."}) from None
            stored = Input.of(dump)
            if is_flat and self._reads_back(value, stored):
                return stored
            if found := self._difference(value, stored):
                raise Invalid({field_name(found.path): found.advice})
        return stored

    def as_sent_by_0_1(self, given: Any) -> Any:
        """Return what `Input.as_sent` gave in 0.1.0, to match that version's fingerprints."""
        value = self.validate(given)
        dump = split(value, self._dump(value, exclude_unset=True), sort_sets=False)
        return reveal(dump.masked, dump.secrets)

    def arguments(self, stored: Input) -> tuple[Any, ...]:
        """Return the arguments to pass to the train's function after the run."""
        try:
            return (load(self._adapter, stored),)
        except UnknownFields:
            raise
        except Invalid as error:
            raise self._without_secret_keys(error) from None

    def holds_same_value(self, earlier: Input, later: Input) -> bool:
        """Whether two inputs are equal, ignoring the order of sets and which fields were set."""
        with suppress(Invalid), _errors_as_invalid():
            earlier = self.stored_again(earlier)
        return (earlier.text, earlier.secrets) == (later.text, later.secrets)

    def takes_secret_at(self, path: Sequence[str]) -> bool:
        """Whether the type declares a secret at that path or above it, by name or by alias."""
        return any(
            member.get("writeOnly")
            for schema in (self.schema or {}, self._schema_by_alias)
            for length in range(len(path) + 1)
            for member in members_at(schema, path[:length], schema)
        )

    @cached_property
    def _schema_by_alias(self) -> dict[str, Any]:
        return self._adapter.json_schema(schema_generator=_AnyTypeSchema)

    def stored_again(self, stored: Input) -> Input:
        return self.store(load(self._adapter, stored))

    @cached_property
    def _extra(self) -> Any:
        """Pydantic's `extra` mode: forbid unknown fields, unless one of the models allows them."""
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
        try:
            with _errors_as_invalid():
                return self._adapter.validate_json(
                    json.dumps(given), extra=self._extra, by_name=True
                )
        except Invalid as error:
            raise self._without_secret_keys(error) from None

    def _without_secret_keys(self, error: Invalid) -> Invalid:
        """An error is named by its path, which inside a `Secret[dict]` is part of the secret."""
        schema, fields = self.schema or {}, {}
        for name, text in error.fields.items():
            path = name.split(".")[1:]
            for length, step in enumerate(path):
                holders = members_at(schema, path[:length], schema)
                is_declared = any(step in each.get("properties", ()) for each in holders)
                if not is_declared and self.takes_secret_at(path[:length]):
                    name = field_name(path[:length])
                    break
            fields[name] = text
        return Invalid(fields)

    def _dump(self, value: Any, *, exclude_unset: bool = False) -> Any:
        # Silence pydantic's warnings and errors. The comparison that follows finds the same
        # problems, and can name the field.
        return self._adapter.dump_python(
            value,
            mode="json",
            by_alias=False,
            round_trip=True,
            exclude_unset=exclude_unset,
            warnings=False,
            fallback=lambda _: None,
        )

    def _reads_back(self, flat: BaseModel, stored: Input) -> bool:
        """A quick yes for the commonest input. After a no, `_difference` decides."""
        try:
            received = self._adapter.validate_json(stored.text, by_alias=False, by_name=True)
        except Exception:
            return False
        if type(received) is not type(flat) or not _is_flat(received):
            return False
        sent, got = vars(flat), vars(received)
        return sent == got and all(type(sent[name]) is type(got[name]) for name in sent)

    def _difference(self, value: Any, stored: Input) -> Difference | None:
        try:
            with _errors_as_invalid():
                received = load(self._adapter, stored)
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
            # A private attribute that differs between two loads, such as a lock, was not set by the
            # caller, so it is ignored.
            unstable = set(differences(received, load(self._adapter, stored), self._annotation))
            found = [each for each in found if not (each.is_private and each in unstable)]
        return found[0] if found else None


class NoInput(InputType):
    """The input type of a train that takes only the run."""

    def __init__(self) -> None:
        self.schema = None

    def validate(self, given: Any) -> None:
        if given is not None and given != {}:
            raise Invalid({"input": "This train takes no input."})

    _validate_json = validate

    def store(self, value: Any) -> Input:
        return Input()

    def takes_secret_at(self, path: Sequence[str]) -> bool:
        return False

    def stored_again(self, stored: Input) -> Input:
        return stored

    def as_sent_by_0_1(self, given: Any) -> None:
        return None

    def arguments(self, stored: Input) -> tuple[()]:
        data = stored.as_sent()
        unknown: list[Path] = [[key] for key in data] if isinstance(data, dict) else [[]]
        if data is not None and unknown:
            raise UnknownFields(unknown)
        return ()


def _is_flat(value: Any) -> bool:
    """Whether it is a model that holds nothing but its fields, each of them a JSON scalar."""
    return (
        isinstance(value, BaseModel)
        and not (
            value.__pydantic_private__ or value.__pydantic_extra__ or value.__pydantic_root_model__
        )
        and vars(value).keys() == type(value).__pydantic_fields__.keys()
        and SCALAR_TYPES.issuperset(map(type, vars(value).values()))
    )


@contextmanager
def _errors_as_invalid() -> Iterator[None]:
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
