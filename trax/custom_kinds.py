"""The kind behind a host project's action, and how its options are checked and stored."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from manifests.inputs.edits import read_field
from manifests.inputs.input_type import InputType
from manifests.inputs.stored import Input
from operations.bulk.kinds import Kind, kinds
from operations.bulk.options import CustomOptions, OptionValues
from operations.errors import Invalid, Refusal, Refused

_NO_SECRETS = "An option cannot be a secret, since it is shown. Read it from your settings."


@dataclass(frozen=True, kw_only=True)
class CustomKind(Kind):
    """Its options are stored as a job's input is, so the action gets exactly what was validated."""

    path: str  # as the command and GraphQL call it, such as shop.order.archive
    target: object  # the function or the train that was registered
    options_model: type[BaseModel] | None
    filter_fields: tuple[str, ...]

    @property
    def options_schema(self) -> dict[str, Any] | None:
        return _input_type(self.options_model).schema if self.options_model else None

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
        with _named_as_options():
            stored = accept(_input_type(self.options_model))
        if stored.secrets:
            raise Invalid({"options": _NO_SECRETS})
        return {"action_options": stored.text, "action_options_set": stored.fields_set}


def load_options(model: type[BaseModel], stored: CustomOptions) -> Any:
    """Raises `Invalid` if the model has changed, and no longer fits what was stored."""
    with _named_as_options():
        given = Input(stored.action_options, fields_set=stored.action_options_set)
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
def _named_as_options() -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        faults = error.fields.items()
        raise Invalid(
            {f"options{name.removeprefix('input')}": text for name, text in faults}
        ) from None
