"""A job's input as it is stored: masked JSON, with the secrets kept apart.

Whatever shows an input reads the masked text, so no page or API can leak a secret by forgetting.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

from pydantic import RootModel, Secret, SecretBytes, SecretStr
from pydantic_core import to_jsonable_python

from operations.refusals import Invalid

MASK = "**********"
MAX_INPUT_BYTES = 256 * 1024
_SHORTEST_SCRUBBED = 4  # blanking shorter text out of a message would only garble it
_SECRETS = (Secret, SecretStr, SecretBytes)
_PLAIN = {str, int, float, bool, type(None)}

Path = list[str | int]


@dataclass(frozen=True, slots=True)
class Input:
    text: str = ""  # empty for a train that takes none
    secrets: str = ""  # [path, value] pairs

    @classmethod
    def of(cls, jsonable: Any, value: Any) -> Self:
        try:
            jsonable, secrets = take_secrets(jsonable, value)
            stored = cls(dump_json(jsonable), dump_json(secrets) if secrets else "")
            size = len(stored.text.encode()) + len(stored.secrets.encode())
        except ValueError as error:
            raise Invalid({"input": f"JSON cannot hold it: {error}."}) from None
        if masks := [".".join(map(str, ["input", *path])) for path, it in secrets if it == MASK]:
            raise Invalid(dict.fromkeys(masks, "Give the secret itself, and not its mask."))
        if size > MAX_INPUT_BYTES:
            raise Invalid({"input": f"It is larger than {MAX_INPUT_BYTES // 1024} KiB."})
        return stored

    def masked(self) -> Any:
        return json.loads(self.text) if self.text else None

    def revealed(self) -> Any:
        value = self.masked()
        for path, secret in self._pairs():
            value = put(value, path, secret)
        return value

    def restore_secrets(self, given: Any) -> Any:
        """Put the stored secrets back wherever `given` has the mask, and it is clear which."""
        restored, stored = deepcopy(given), self.masked()
        for path, secret in self._pairs():
            with suppress(LookupError, TypeError):  # what held the secret is gone
                if _at(given, path) == MASK and not _may_have_moved(stored, given, path):
                    restored = put(restored, path, secret)
        return restored

    def with_masks(self, given: Any) -> Any:
        """The reverse of `without_secrets`: a mask for each secret that `given` leaves out."""
        given = deepcopy(given) if self.secrets else given
        for path, _ in self._pairs():
            with suppress(LookupError, TypeError):
                if path and isinstance(holder := _at(given, path[:-1]), dict):
                    holder.setdefault(path[-1], MASK)
        return given

    def without_secrets(self) -> Any:
        value = self.masked()
        for path, _ in self._pairs():
            if path and isinstance(holder := _at(value, path[:-1]), dict):
                del holder[path[-1]]
        return value

    def scrub(self, text: str) -> str:
        """Mask the secrets wherever an error's text repeats them."""
        spellings = {each for _, secret in self._pairs() for each in _spellings(secret)}
        for spelling in sorted(spellings, key=len, reverse=True):
            text = text.replace(spelling, MASK)
        return text

    def _pairs(self) -> list[tuple[Path, Any]]:
        return json.loads(self.secrets) if self.secrets else []


dump_json = json.JSONEncoder(allow_nan=False, ensure_ascii=False).encode


def put(value: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    _at(value, path[:-1])[path[-1]] = part
    return value


def _at(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step]
    return value


def _may_have_moved(stored: Any, given: Any, path: Path) -> bool:
    """In a list that was edited, an element's place no longer says whose secret it is."""
    lists = (
        (_at(stored, path[:n]), _at(given, path[:n]))
        for n, step in enumerate(path)
        if isinstance(step, int)
    )
    return any(old != new and max(len(old), len(new)) > 1 for old, new in lists)


def _spellings(secret: Any) -> Iterator[str]:
    """As it is and as it would be quoted. A traceback may indent each line of it."""
    if isinstance(secret, dict | list):
        for part in secret.values() if isinstance(secret, dict) else secret:
            yield from _spellings(part)
        return
    for text in (str(secret), *str(secret).splitlines()):
        if len(text.strip()) >= _SHORTEST_SCRUBBED:
            yield from (text, repr(text)[1:-1], json.dumps(text)[1:-1])


def take_secrets(jsonable: Any, value: Any) -> tuple[Any, list[tuple[Path, Any]]]:
    """Mask the secrets in a value's dump. They are found in the value, past any serializer."""
    secrets = list(_secrets_in(value, jsonable, []))
    for path, _ in secrets:
        jsonable = put(jsonable, path, MASK)
    return jsonable, secrets


def _secrets_in(value: Any, jsonable: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    value = value.root if isinstance(value, RootModel) else value
    if isinstance(value, _SECRETS):
        yield path, to_jsonable_python(value.get_secret_value())
        return
    for step, part in _parts(value, jsonable):
        if type(part) not in _PLAIN:
            yield from _secrets_in(part, jsonable[step], [*path, step])


def _parts(value: Any, jsonable: Any) -> Iterable[tuple[Any, Any]]:
    """What a container holds, each with its key or index in the dump."""
    if isinstance(jsonable, list):
        return zip(range(len(jsonable)), value, strict=False) if isinstance(value, Iterable) else ()
    if not isinstance(jsonable, dict):
        return ()
    if isinstance(value, Mapping):
        return zip(jsonable, value.values(), strict=False)
    return ((name, getattr(value, name, None)) for name in jsonable)
