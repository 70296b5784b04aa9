"""Masks known secrets in other text, such as an error, a log line or a result."""

import json
import math
import re
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus, unquote

from trax.core.inputs.serialization import MASK

_SHORTEST_PART = 4  # a shorter line or member of a secret gives nothing away
_SHORTEST_DISTINCT = 6  # shorter text also occurs by chance, as any number does
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FIELD_NAME = re.compile(r"[A-Za-z_-]+")
_PASSWORD_IN_URL = re.compile(r"://[^\s/:@]*:([^\s/@]+)@")
# A word also starts after an escape, such as \n or %3D.
_WORD_START = r"(?:(?<![^\W_])|(?<=\\[nrt])|(?<=%[0-9A-Fa-f]{2}))"
# What wrapping puts into a text: a line break, and perhaps an indent, a margin or quotes.
_WRAPPING = re.compile(r"""(?:\\[nr]|[\s'"|=]|(?<=\s)b(?=['"]))+""")
# Pydantic cuts the middle out of a long value, and what it leaves of a secret cannot be found.
_CUT_BY_PYDANTIC = re.compile(r"(?<=, input_value=).{1,60}\.\.\..{1,60}?(?=, input_type=)")


class Scrubber:
    """Finds some secrets in any of their spellings.

    A short or numeric secret would garble a message if it were masked wherever its characters
    occur. So a declared one is masked only as a whole word, and a guessed one is left in the text.
    """

    def __init__(self, declared: Iterable[Any], guessed: Iterable[Any] = ()) -> None:
        anywhere: set[str] = set()
        self._words: set[str] = set()
        self._values: set[str] = set()
        for secrets, is_declared in ((declared, True), (guessed, False)):
            for text in {text for secret in secrets for text in _texts(secret)}:
                if len(text) >= _SHORTEST_PART:
                    self._values.add(text)
                if len(text.strip()) >= _SHORTEST_DISTINCT and not _NUMBER.fullmatch(text):
                    anywhere.update(_spellings(text), _in_base64(text))
                elif is_declared:
                    self._words.update(_spellings(text))
                    anywhere.update(_in_base64(text) if len(text) >= _SHORTEST_PART else ())
        self._anywhere = sorted(anywhere, key=len, reverse=True)

    def scrub(self, text: str) -> str:
        if not (self._anywhere or self._words):
            return text
        for spelling in self._anywhere:
            text = text.replace(spelling, MASK)
        if "\n" in text or "\\n" in text:
            text = self._scrub_wrapped(text)
        for word in sorted(self._words, key=lambda word: (-len(word), word)):
            if word in text:
                text = re.sub(rf"{_WORD_START}{re.escape(word)}(?![^\W_])", MASK, text)
        return _CUT_BY_PYDANTIC.sub(MASK, text)

    def scrub_value(self, value: str | float) -> str | float:
        """Scrub a value, and mask the whole of it if it equals a secret, even a guessed secret."""
        text = str(value)
        scrubbed = MASK if text in self._values else self.scrub(text)
        return value if scrubbed == text else scrubbed

    def may_change(self, values: list[str]) -> bool:
        """Whether `scrub_value` could change any of these, found in one pass over them all."""
        joined = "\0".join(values)
        return not self._values.isdisjoint(values) or self.scrub(joined) != joined

    def spellings(self) -> list[str]:
        return [*self._anywhere, *(word for word in self._words if len(word) >= _SHORTEST_PART)]

    def _scrub_wrapped(self, text: str) -> str:
        """Look for each secret with all that wrapping may have added taken out of both."""
        joined = _WRAPPING.sub("", text)
        bare = (_WRAPPING.sub("", spelling) for spelling in self._anywhere)
        if not (found := [it for it in bare if len(it) >= _SHORTEST_DISTINCT and it in joined]):
            return text
        blanked = _WRAPPING.sub(lambda gap: " " * len(gap[0]), text)
        places = [place for place, character in enumerate(blanked) if character != " "]
        pieces, end = [], 0
        for match in re.finditer("|".join(map(re.escape, found)), joined):
            pieces += [text[end : places[match.start()]], MASK]
            end = places[match.end() - 1] + 1
        return "".join([*pieces, text[end:]])


def _texts(secret: Any, shortest: int = 1) -> Iterator[str]:
    """Yield a secret as text, and each part of it that a message may quote alone."""
    if isinstance(secret, dict):
        # A key that is a plain word names a field. Any other may be the secret itself.
        secret = [*secret.values(), *(key for key in secret if not _FIELD_NAME.fullmatch(key))]
    if isinstance(secret, list):
        for member in secret:
            yield from _texts(member, _SHORTEST_PART)
    elif secret is not None and not isinstance(secret, bool) and secret != MASK:
        text = str(secret)
        if len(text.strip()) >= shortest:
            yield text
        passwords = _PASSWORD_IN_URL.findall(text)
        parts = (*text.splitlines(), *passwords, *map(unquote, passwords))
        yield from (part for part in parts if len(part.strip()) >= _SHORTEST_PART)


def _spellings(text: str) -> Iterator[str]:
    """Yield the forms that a text may take in a message: plain, escaped or in a URL."""
    data = text.encode(errors="backslashreplace")
    yield from (text, json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1])
    yield from (quote(data), quote(data, ""), quote_plus(data))
    for escaped in (repr(text)[1:-1], ascii(text)[1:-1], repr(data)[2:-1]):
        # Whether `repr` escapes an apostrophe depends on the text around the secret.
        bare = escaped.replace("\\'", "'")
        yield from (escaped, bare, bare.replace("'", "\\'"))


def _in_base64(text: str) -> Iterator[str]:
    """Yield the characters that the secret alone decides, wherever it starts in the encoded text.

    It seldom starts at the beginning: a Basic authorization header has a username before it.
    """
    data = text.encode(errors="backslashreplace")
    for before in range(3):
        start, end = math.ceil(before * 8 / 6), (before + len(data)) * 8 // 6
        for encode in (b64encode, urlsafe_b64encode):
            yield encode(bytes(before) + data)[start:end].decode()
