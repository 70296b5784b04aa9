"""The kind behind a host project's action, and how its options are checked and stored."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from operations.actors import Actor
from operations.bulk.kinds import Kind, kinds
from operations.bulk.options import CustomOptions, OptionValues
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.inputs.edits import read_field
from trax.core.inputs.guessing import names_a_secret, with_guesses_masked
from trax.core.inputs.input_type import InputType
from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.stored import MAX_SMALL_VALUE_BYTES, Input, require_at_most


@dataclass(frozen=True, kw_only=True)
class CustomKind(Kind):
    """Its options are stored as a job's input is, so the action gets exactly what was validated."""

    path: str  # as the command and GraphQL call it, such as shop.order.archive
    target: object  # the function or the train that was registered
    options_model: type[BaseModel] | None
    filter_fields: tuple[str, ...]

    @property
    def options_schema(self) -> dict[str, Any] | None:
        """The JSON Schema of the options, without the default of any secret one."""
        schema = deepcopy(_input_type(self.options_model).schema) if self.options_model else None
        for name, field in (schema or {}).get("properties", {}).items():
            if self.is_secret_option(name):
                field.pop("default", None)
                field["writeOnly"] = True
        return schema

    def is_hidden_from(self, actor: Actor) -> bool:
        """Whether it queues a train that the actor is denied, which is its listing's only scope."""
        return bool(self.listing.scope(actor))

    def is_secret_option(self, name: str) -> bool:
        model = self.options_model
        return names_a_secret(name) or bool(model and _input_type(model).takes_secret_at([name]))

    def options_from_python(self, given: Mapping[str, Any]) -> OptionValues:
        return self._stored(given, lambda declared: declared.accept(dict(given)))

    def options_from_json(self, given: Mapping[str, Any]) -> OptionValues:
        return self._stored(given, lambda declared: declared.accept_json(given))

    def options_from_text(self, given: Mapping[str, str]) -> OptionValues:
        def accept(declared: InputType) -> Input:
            read = {name: read_field(name, text, declared) for name, text in given.items()}
            return declared.accept_json(read)

        return self._stored(given, accept)

    def _stored(
        self, given: Mapping[str, Any], accept: Callable[[InputType], Input]
    ) -> OptionValues:
        if self.options_model is None:
            if given:
                raise Refused(f"{self.path} takes no options.")
            return {}
        secrets = Scrubber(value for name, value in given.items() if self.is_secret_option(name))
        with _named_as_options(secrets):
            stored = accept(_input_type(self.options_model))
            require_at_most(MAX_SMALL_VALUE_BYTES, stored.size)
        stored = with_guesses_masked(stored)
        return {
            "action_options": stored.text,
            "action_options_secrets": stored.secrets,
            "action_options_set": stored.fields_set,
        }


def stored_options(options: CustomOptions) -> Input:
    return Input(options.action_options, options.action_options_secrets, options.action_options_set)


def load_options(model: type[BaseModel], stored: CustomOptions) -> Any:
    """Raises `Invalid` if the model has changed, and no longer fits what was stored."""
    given = stored_options(stored)
    with _named_as_options(given.scrubber()):
        [options] = _input_type(model).arguments(given)
    return options


def custom_kinds() -> dict[str, CustomKind]:
    """The registered actions, by path."""
    return {kind.path: kind for kind in kinds.values() if isinstance(kind, CustomKind)}


def custom_kind(path: str) -> CustomKind:
    found = custom_kinds()
    if path not in found:
        known = ", ".join(sorted(found)) or "none"
        raise Refused(f"There is no action {path}. Registered: {known}.", Refusal.NOT_FOUND)
    return found[path]


@cache
def _input_type(model: type[BaseModel]) -> InputType:
    return InputType(model)


@contextmanager
def _named_as_options(secrets: Scrubber) -> Iterator[None]:
    """Rename the fields of an error, and mask any secret that a validator quotes."""
    try:
        yield
    except Invalid as error:
        faults = error.fields.items()
        raise Invalid(
            {f"options{name.removeprefix('input')}": secrets.scrub(text) for name, text in faults}
        ) from None
