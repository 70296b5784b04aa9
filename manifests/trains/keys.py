"""Works out a job's key from its input."""

from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python

from manifests.inputs.serialization import split
from manifests.inputs.stored import Input
from operations.db.json_text import dump_json
from operations.errors import Invalid
from operations.text import is_storable
from operations.values import MAX_NAME

NO_KEY = ""


def key_text(key: Callable[[Any], object], value: Any, stored: Input) -> str:
    """The key as it is stored and shown, so that `7` and `"7"` are one key."""
    try:
        if (found := key(value)) is None:
            return NO_KEY
        dump = split(found, to_jsonable_python(found))
        text = dump.masked if isinstance(dump.masked, str) else dump_json(dump.masked)
    except Exception as error:
        reason = stored.scrub(f"{type(error).__name__}: {error}")
        raise Invalid({"key": f"It could not be worked out from the input. {reason}"}) from None
    if dump.secrets or stored.is_revealed_by(text):
        raise Invalid({"key": "It cannot hold a secret, since operators see it."})
    if len(text) > MAX_NAME or not is_storable(text):
        raise Invalid({"key": f"It must be at most {MAX_NAME} characters, with no NUL."})
    return text or dump_json(text)  # an empty text is a key like any other
