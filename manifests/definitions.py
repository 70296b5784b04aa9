"""The trains whose code this process has."""

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from manifests.inputs import Input
from operations.refusals import Invalid
from operations.values import invalid

PRUNE_TRAIN = "trax.prune"
ADMIN_TRAINS = (PRUNE_TRAIN,)
DEFAULT_MAX_RETRIES = 3
DEFAULT_TIMEOUT_SECONDS = 20 * 60


class _AnyTypeSchema(GenerateJsonSchema):
    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Definition:
    name: str
    function: Callable[..., Any]
    max_retries: int
    timeout_seconds: float

    @cached_property
    def _adapter(self) -> TypeAdapter[Any] | None:
        # Resolved late, so that the annotation may name a class defined further down.
        parameters = list(inspect.signature(self.function).parameters.values())
        if len(parameters) == 1:
            return None
        annotation = parameters[1].annotation
        if isinstance(annotation, str):  # the others may name what only type checkers import
            annotation = eval(annotation, inspect.unwrap(self.function).__globals__)
        return TypeAdapter(Any if annotation is inspect.Parameter.empty else annotation)

    @cached_property
    def input_schema(self) -> dict[str, Any] | None:
        if self._adapter is None:
            return None
        return self._adapter.json_schema(by_alias=False, schema_generator=_AnyTypeSchema)

    @cached_property
    def _extra(self) -> Any:
        """A misspelt field is an error, unless one of the input's models asks for extra fields."""
        schema = self.input_schema or {}
        models = [m for m in (schema, *schema.get("$defs", {}).values()) if "properties" in m]
        return None if any(model.get("additionalProperties") for model in models) else "forbid"

    @cached_property
    def _takes_none(self) -> bool:
        schema = self.input_schema or {}
        return not schema or {"type": "null"} in schema.get("anyOf", ())

    def accept_json(self, given: Any) -> Input:
        """Check an input that came as JSON data."""
        if self._adapter is None:
            return self._no_input(given)
        try:
            text = json.dumps({} if given is None and not self._takes_none else given)
            value = self._adapter.validate_json(text, extra=self._extra, by_name=True)
        except ValidationError as error:
            raise invalid(error, "input") from None
        except RecursionError:
            raise Invalid({"input": "It is nested too deeply."}) from None
        except Exception as error:  # a validator's own bug must fail one item, not its batch
            raise Invalid({"input": f"Its validator raised {type(error).__name__}."}) from error
        return self._store(self._adapter, value)

    def accept(self, given: Any) -> Input:
        """Check an input that came from Python, and that the train will be able to read it back."""
        stored = self._from_python(given)
        self.arguments(stored)
        return stored

    def as_sent(self, given: Any) -> Any:
        """As JSON data without the defaults, which may differ each time."""
        return None if given is None else self._from_python(given, exclude_unset=True).revealed()

    def _from_python(self, given: Any, *, exclude_unset: bool = False) -> Input:
        if self._adapter is None or given is None:
            return self.accept_json(given)
        try:
            value = self._adapter.validate_python(given, extra=self._extra, by_name=True)
        except ValidationError as error:
            raise invalid(error, "input") from None
        return self._store(self._adapter, value, exclude_unset=exclude_unset)

    def arguments(self, stored: Input) -> tuple[Any, ...]:
        """What the function takes after the run."""
        if self._adapter is None:
            return ()
        text = json.dumps(stored.revealed()) if stored.secrets else stored.text or "{}"
        try:
            return (self._adapter.validate_json(text, by_alias=False, by_name=True),)
        except ValidationError as error:
            raise invalid(error, "input") from None

    def _no_input(self, given: Any) -> Input:
        if given is not None and given != {}:
            raise Invalid({"input": "This train takes no input."})
        return Input()

    def _store(
        self, adapter: TypeAdapter[Any], value: Any, *, exclude_unset: bool = False
    ) -> Input:
        try:
            jsonable = adapter.dump_python(
                value, mode="json", by_alias=False, round_trip=True, exclude_unset=exclude_unset
            )
        except ValueError as error:
            raise Invalid({"input": f"JSON cannot hold it: {error}."}) from None
        return Input.of(jsonable, value)


definitions: dict[str, Definition] = {}


def define(definition: Definition) -> None:
    known = definitions.get(definition.name)
    if known and _origin(known) != _origin(definition):
        raise ImproperlyConfigured(
            f"Two trains are named {definition.name}: {_origin(known)} and {_origin(definition)}."
        )
    definitions[definition.name] = definition


def has_users_trains() -> bool:
    return any(name not in ADMIN_TRAINS for name in definitions)


def definition_named(name: str | None) -> Definition:
    if name is None:
        raise Invalid({"train": "It is required."})
    if name not in definitions:
        advice = "" if has_users_trains() else " Nor is any other of yours: set TRAX_TRAINS."
        raise Invalid({"train": f"No such train is loaded.{advice}"})
    return definitions[name]


def _origin(definition: Definition) -> str:
    return f"{definition.function.__module__}.{definition.function.__qualname__}"
