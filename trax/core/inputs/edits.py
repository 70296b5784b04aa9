"""Corrects a stored input: renames, removes and sets parts of it, and validates the result."""

import json
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from json.encoder import encode_basestring
from typing import Any

from pydantic_core import from_json

from trax.core.db.json_text import dump_json
from trax.core.errors import Invalid
from trax.core.inputs.input_type import InputType
from trax.core.inputs.json_data import SCALAR_TYPES, field_name, steps_of
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import Input
from trax.core.json_schema import INDEX, members_at

Steps = tuple[str, ...]

HOLDS_A_SECRET = "An edit cannot touch a secret, or anything that holds one."
_ABSENT: Any = object()
_JSON_TYPES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
}


@dataclass(frozen=True)
class InputEdit:
    """Applied in this order. A path that an input lacks is neither renamed nor removed."""

    renames: Sequence[tuple[Steps, Steps]] = ()
    removals: Sequence[Steps] = ()
    assignments: Sequence[tuple[Steps, str]] = ()

    def __bool__(self) -> bool:
        return bool(self.renames or self.removals or self.assignments)

    def applied_to(self, stored: Input, input_type: InputType) -> Input:
        """Return the edited input as its train validates it, or raise `Invalid` for a field."""
        if stored.secrets:
            self._keep_off_secrets(stored)
        data = self._edited_data(stored.revealed(), stored, input_type)
        try:
            edited = input_type.accept_edited(data, stored, self.renames)
        except Invalid as error:
            # A validator may quote a value. Were only secrets masked, a mask would confirm a guess.
            faults = {name: stored.scrub(text, data) for name, text in error.fields.items()}
            raise Invalid(faults) from None
        if stored.secrets or edited.secrets:
            edited = self._with_same_secrets(edited, stored, data, input_type)
        return edited

    def unchecked(self, stored: Input, input_type: InputType) -> Any:
        """The masked input as the edit would leave it, before its train has validated it."""
        with suppress(Invalid):
            return self._edited_data(stored.masked(), stored, input_type)
        return stored.masked()

    def shown_in(self, data: Any) -> tuple[str, ...]:
        """The value at each of its `paths` as JSON, or "" where there is none."""
        return tuple([_shown(value_at(data, path)) for path in self.paths])

    @cached_property
    def paths(self) -> dict[Steps, str]:
        """Each path that the edit names, with its name in messages."""
        return {path: field_name(path) for path in (*self._taken, *self._written)}

    @property
    def typed_paths(self) -> list[Steps]:
        """Where each value that was typed would go, those inside an object or a list included."""
        return [leaf for path, text in self.assignments for leaf in _leaves(_json_or(text), path)]

    @property
    def _taken(self) -> list[Steps]:
        return [*(old for old, _ in self.renames), *self.removals]

    @property
    def _written(self) -> list[Steps]:
        return [*(new for _, new in self.renames), *(path for path, _ in self.assignments)]

    def _keep_off_secrets(self, stored: Input) -> None:
        """Refuse an edit of a secret. Only paths are compared, so a refusal reveals no value."""
        for secret in stored.secret_values():
            for path in (*self._taken, *self._written):
                if overlap(path, secret):
                    raise Invalid({field_name(path): HOLDS_A_SECRET})
            for path in self._taken:
                if _shifts(path, secret, stored):
                    raise Invalid({field_name(path): HOLDS_A_SECRET})

    def _with_same_secrets(
        self, edited: Input, stored: Input, data: Any, input_type: InputType
    ) -> Input:
        """Refuse an edit that moves or reveals a secret, as changing a tag could."""
        secrets = stored.secret_values()
        if edited.secret_values() != secrets:
            # The input may have been stored when other values counted as secrets.
            with suppress(Invalid, LookupError, TypeError):
                if edited.secret_values() == input_type.stored_again(stored).secret_values():
                    edited = edited.masked_like(stored)
        if edited.secret_values() != secrets or self._shadows_a_secret(stored, data, input_type):
            raise Invalid({"input": HOLDS_A_SECRET})
        return edited

    def _shadows_a_secret(self, stored: Input, data: Any, input_type: InputType) -> bool:
        """Whether a new field, such as an alias, is read in a secret's place.

        A right guess would otherwise pass where a wrong one fails. A mask is never accepted as a
        secret, so if the input is valid with one there, that place was not read.
        """
        if all(_has(stored.masked(), path) for path in self._written):
            return False
        for secret in stored.secret_values():
            with suppress(Invalid):
                input_type.accept_json(_put(deepcopy(data), secret, MASK, secret))
                return True
        return False

    def _edited_data(self, data: Any, stored: Input, input_type: InputType) -> Any:
        for old, new in self.renames:
            if (value := value_at(data, old)) is not _ABSENT:
                if value_at(stored.as_sent(), new) not in (_ABSENT, None, value):
                    raise Invalid({field_name(new): "It already has another value."})
                data = _put(_without(data, old), new, value, new)
        for path in self.removals:
            data = _without(data, path)
        for path, text in self.assignments:
            value = _read(text, input_type, path, _JSON_TYPES.get(type(value_at(data, path)), ""))
            data = _put(data, path, value if type(value) in SCALAR_TYPES else deepcopy(value), path)
        return data


def overlap(one: Steps, other: Steps) -> bool:
    """Whether the paths are the same, or one is within the other."""
    return one[: len(other)] == other[: len(one)]


def _json_or(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _leaves(data: Any, path: Steps) -> Iterator[Steps]:
    pending = [(data, path)]
    while pending:
        data, path = pending.pop()
        if isinstance(data, dict | list):
            pending += [(data[step], (*path, str(step))) for step in steps_of(data)]
        elif data is not None and not isinstance(data, bool):  # those hide nothing
            yield path


def _shifts(removed: Steps, secret: Steps, stored: Input) -> bool:
    """Whether it is an earlier item of a list that holds the secret, which would then move."""
    holder, depth = removed[:-1], len(removed) - 1
    if secret[:depth] != holder or not isinstance(items := value_at(stored.masked(), holder), list):
        return False
    return isinstance(index := _step_in(items, removed[-1]), int) and index < int(secret[depth])


def _has(data: Any, path: Steps) -> bool:
    return value_at(data, path) is not _ABSENT


def read_field(name: str, text: str, input_type: InputType) -> Any:
    """Read text as the JSON type that one of an input's fields declares."""
    return deepcopy(_read(text, input_type, (name,), ""))


def _step_in(data: Any, step: str) -> str | int:
    """An index has one spelling, so that no other can get past the check for secrets."""
    return int(step) if isinstance(data, list) and INDEX.fullmatch(step) else step


def value_at(data: Any, path: Steps) -> Any:
    for name in path:
        if isinstance(data, dict):
            data = data.get(name, _ABSENT)
        elif (step := _step_in(data, name)) in steps_of(data):
            data = data[step]
        else:
            return _ABSENT
    return data


def _without(data: Any, path: Steps) -> Any:
    if _has(data, path):
        holder = value_at(data, path[:-1])
        del holder[_step_in(holder, path[-1])]
    return data


def _put(data: Any, path: Steps, value: Any, whole_path: Steps) -> Any:
    if not path:
        return value
    data = {} if data is None else data
    step: str | int = path[0]
    if not isinstance(data, dict) and (step := _step_in(data, path[0])) not in steps_of(data):
        raise Invalid({field_name(whole_path): "The input has no such place."})
    if len(path) > 1:
        value = _put(data[step] if step in steps_of(data) else None, path[1:], value, whole_path)
    data[step] = value
    return data


@lru_cache(maxsize=256)
def _read(text: str, input_type: InputType, path: Steps, old_type: str) -> Any:
    """Read text as the train's declared type, or given a choice, as the old value's type."""
    declared = _declared_types(input_type, path)
    types = {old_type} if old_type and (old_type in declared or not declared) else declared
    if text == "null" and ("null" in declared or (not declared and old_type != "string")):
        return None
    if "string" in types:
        return text
    with suppress(ValueError):
        value = from_json(text.lower() if "boolean" in types else text)
        both = {old_type, _JSON_TYPES.get(type(value))}
        if declared or not old_type or len(both) == 1 or both == {"integer", "number"}:
            return value
    if old_type and not declared:
        raise Invalid({field_name(path): f"It holds a JSON {old_type}, so give one."})
    return text  # which the train's own validation reads, or refuses


def _declared_types(input_type: InputType, path: Steps) -> set[str]:
    """The JSON types that its schema allows there. None means that it does not say."""
    schema = input_type.schema or {}
    return {member["type"] for member in members_at(schema, path, schema) if "type" in member}


def changed_parts(
    old: Any, new: Any, path: Steps = (), *, besides: Container[Steps] = ()
) -> Iterator[tuple[str, str, str]]:
    """Yield each changed part's name and its old and new JSON, which is empty if it is absent."""
    if path in besides:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for step in old | new:
            was, now = old.get(step, _ABSENT), new.get(step, _ABSENT)
            # Python takes 1, 1.0 and true as equal, inside a container too.
            may_differ = was != now or type(was) is not type(now) or type(was) not in SCALAR_TYPES
            if may_differ and (inner := (*path, str(step))) not in besides:
                yield from changed_parts(was, now, inner, besides=besides)
    elif (before := _shown(old)) != (after := _shown(new)):
        yield field_name(path), before, after


def _shown(value: Any) -> str:
    # The encoder is slow to get to the two commonest types.
    if type(value) is str:
        return encode_basestring(value)
    if type(value) is int:
        return str(value)
    return "" if value is _ABSENT else dump_json(value)
