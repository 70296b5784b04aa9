"""Works out a job's key, or its value for `fair_by`, from its input."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from trax.core.db.json_text import dump_json
from trax.core.errors import Invalid
from trax.core.inputs.input_type import InputType
from trax.core.inputs.serialization import split
from trax.core.inputs.stand_ins import with_stand_ins
from trax.core.inputs.stored import Input
from trax.core.text import is_storable
from trax.core.values import MAX_NAME

NO_KEY = ""


def key_text(
    option: str, key: Callable[[Any], object], input_type: InputType, stored: Input
) -> str:
    """The key as it is stored and shown, so that `7` and `"7"` are one key."""
    value = _value(input_type, stored)
    try:
        text = _text(key(value))
    except Exception as error:
        # Were only secrets masked, a mask would confirm a guess.
        reason = stored.scrub(f"{type(error).__name__}: {error}", stored.masked())
        raise Invalid({option: f"It could not be worked out from the input. {reason}"}) from None
    if text is None or (stored.secrets and _is_made_from_a_secret(text, key, input_type, stored)):
        raise Invalid({option: "It cannot hold a secret or depend on one, since operators see it."})
    if len(text) > MAX_NAME or not is_storable(text):
        raise Invalid({option: f"It must be at most {MAX_NAME} characters, with no NUL."})
    return text


def _value(input_type: InputType, stored: Input) -> Any:
    return next(iter(input_type.arguments(stored)), None)


def _text(found: object) -> str | None:
    """Return a concurrency key as text, or None if it holds a value of a secret type."""
    if found is None:
        return NO_KEY
    dump = split(found, to_jsonable_python(found))
    if dump.secrets:
        return None
    # An empty text is a key like any other.
    return dump.masked if dump.masked and isinstance(dump.masked, str) else dump_json(dump.masked)


def _is_made_from_a_secret(
    text: str, key: Callable[[Any], object], input_type: InputType, stored: Input
) -> bool:
    """Whether the key changes with the secrets. Even a hash of one would let a reader test guesses.

    Looking for a secret in the key's text is the last resort, for a train that takes no stand-in.
    It misses a hash, and it refuses an edit that happens to spell the secret, which confirms it.
    """
    others = [with_stand_ins(stored, variant) for variant in (0, 1)]
    with suppress(Exception):
        if others[0] != others[1]:
            return any(_text(key(_value(input_type, other))) != text for other in others)
    return stored.is_revealed_by(text)
