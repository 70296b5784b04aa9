"""A Celery task's input: its arguments by name, as plain JSON.

Celery's JSON tags a UUID, a date or a decimal with its type. The input holds only its text, which
is what an operator searches for and types, and `Input.fields_set` records the types by path.
"""

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from kombu.utils import json as celery_json

from trax.core.db.json_text import dump_json
from trax.core.errors import Invalid
from trax.core.inputs.edits import Steps, value_at
from trax.core.inputs.json_data import Path, at, field_name, put, steps_of
from trax.core.inputs.stored import Input
from trax.tasks.arguments import BY_POSITION, Arguments

_TAG = {"__type__", "__value__"}
_OWN_TYPES = {"uuid": UUID, "float": float}
_OPAQUE = "Its arguments are not JSON, so Trax never reads them, and cannot change them."


class CeleryArguments(Arguments):
    def of_call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Input:
        """Store arguments that are JSON with Celery's tags."""
        return self._store_tagged(self.by_name(args, kwargs))

    def of_loaded(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Input:
        """The secrets among arguments that are not JSON, so that a run can mask them."""
        with suppress(ValueError, RecursionError, Invalid):
            text = json.dumps(self.by_name(args, kwargs), default=str, skipkeys=True)
            return super().store(json.loads(text, parse_constant=str))
        return Input()

    def by_name(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """A call that does not fit is stored all the same, and fails as it runs, as in Celery."""
        try:
            given = self._checked(self._named(args, kwargs))
        except (TypeError, Invalid):
            given = {BY_POSITION: args}
        # A decorator may take more than the function's own parameters, whose names are then unsure.
        return {BY_POSITION: list(args), **kwargs} if BY_POSITION in given else given

    def as_call(
        self, given: Mapping[str, Any], positional: int
    ) -> tuple[list[Any], dict[str, Any]]:
        if BY_POSITION not in given:
            return super().as_call(given, positional)
        kwargs = dict(given)
        return kwargs.pop(BY_POSITION), kwargs

    def store(self, value: Any) -> Input:
        try:
            return self._store_tagged(json.loads(celery_json.dumps(value)))
        except (TypeError, ValueError, RecursionError) as error:
            raise Invalid({"input": f"Celery's JSON cannot hold it: {error}."}) from None

    def accept_edited(
        self, given: Any, earlier: Input, renames: Sequence[tuple[Steps, Steps]]
    ) -> Input:
        """A text keeps the type of the value that it replaces."""
        if is_opaque(earlier):
            raise Invalid({"input": _OPAQUE})
        given = json.loads(json.dumps(given))
        for old_path, kind in earlier.which_were_set().get("types", ()):
            path = _renamed(tuple(map(str, old_path)), renames)
            if isinstance(text := value_at(given, path), str):
                holder = value_at(given, path[:-1])
                step = int(path[-1]) if isinstance(holder, list) else path[-1]
                holder[step] = _revived(kind, text, path)
        return self.accept(given)

    def arguments(self, stored: Input) -> tuple[dict[str, Any]]:
        given = stored.revealed() or {}
        if "__type__" in stored.text or "__type__" in stored.secrets:  # the project's own types
            given = celery_json.loads(json.dumps(given))
        for path, kind in stored.which_were_set().get("types", ()):
            put(given, path, _revived(kind, at(given, path), path))
        return (given,)

    def _as_json(self, given: Any) -> Any:
        return given  # `store` does it, with Celery's types

    def _checked(self, given: Any) -> dict[str, Any]:
        if isinstance(given, dict) and isinstance(given.get(BY_POSITION), list):
            return given
        return super()._checked(given)

    def _store_tagged(self, given: dict[str, Any]) -> Input:
        types: list[tuple[Path, str]] = []
        _untag(given, (), types)
        stored = super().store(given)
        return replace(stored, fields_set=dump_json({"types": types})) if types else stored


def opaque_input(content_type: str) -> Input:
    """What is shown in place of arguments that only the task's own run may load, as pickle's."""
    return Input(dump_json({"(serialized as)": content_type}), "", dump_json({"is_opaque": True}))


def is_opaque(stored: Input) -> bool:
    return "is_opaque" in stored.which_were_set()


def _untag(data: Any, path: Path, types: list[tuple[Path, str]]) -> None:
    for step in steps_of(data):
        part = data[step]
        if isinstance(part, float) and not math.isfinite(part):
            part = {"__type__": "float", "__value__": str(part)}
        if isinstance(part, dict) and part.keys() == _TAG:
            kind, value = part["__type__"], part["__value__"]
            if kind == "uuid":
                value = str(celery_json.object_hook(part))
            if isinstance(value, str):
                data[step] = value
                types.append(((*path, step), kind))
        elif isinstance(part, dict | list):
            _untag(part, (*path, step), types)


def _revived(kind: str, text: str, path: Path) -> Any:
    with suppress(ValueError, ArithmeticError):
        if kind in _OWN_TYPES:
            return _OWN_TYPES[kind](text)
        return celery_json.object_hook({"__type__": kind, "__value__": text})
    raise Invalid({field_name(path): f"It holds a {kind}, so give one."})


def _renamed(path: Steps, renames: Sequence[tuple[Steps, Steps]]) -> Steps:
    for old, new in renames:
        if path[: len(old)] == old:
            path = (*new, *path[len(old) :])
    return path
