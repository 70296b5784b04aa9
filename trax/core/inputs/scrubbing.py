"""Masks known secrets in other text, such as an error, a log line or a result."""

import json
import math
import re
from array import array
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any
from urllib.parse import quote, quote_plus, unquote

from trax.core.inputs.serialization import MASK

_SHORTEST_PART = 4  # a shorter line or member of a secret gives nothing away
_SHORTEST_DISTINCT = 6  # shorter text also occurs by chance, as any number does
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FIELD_NAME = re.compile(r"[A-Za-z_-]+")
_PASSWORD_IN_URL = re.compile(r"://[^\s/:@]*:([^\s/@]+)@")
# A word also starts after an escape, such as \n or %3D.
_WORD_START = re.compile(r"(?<![^\W_])|(?<=\\[nrt])|(?<=%[0-9A-Fa-f]{2})")
_SOUGHT_ONE_BY_ONE = 100
# What wrapping puts into a text: a line break, and perhaps an indent, a margin or quotes.
_WRAPPING = re.compile(r"""(?:\\[nr]|[\s'"|=]|(?<=\s)b(?=['"]))+""")
# Pydantic cuts the middle out of a long value, and what it leaves of a secret cannot be found.
_CUT_BY_PYDANTIC = re.compile(r"(?<=, input_value=).{1,60}\.\.\..{1,60}?(?=, input_type=)")


class _Spellings:
    """Finds any number of strings in a text, in a time that does not grow with that number.

    A search for one string is fast, so the longest few get one each. The rest, of which a list of
    secrets can have a million, are looked up by their first characters in one pass over the text.
    """

    def __init__(self, *, as_words: bool = False) -> None:
        self.all, self._as_words = set[str](), as_words
        self._longest: list[str] = []
        self._width = 0
        self._lengths_by_start: dict[str, tuple[int, ...]] = {}

    def add(self, spellings: Iterable[str]) -> None:
        new = sorted(set(spellings) - self.all, key=len, reverse=True)
        self.all.update(new)
        room = _SOUGHT_ONE_BY_ONE - len(self._longest)
        self._longest += new[:room]
        if (rest := new[room:]) and not 0 < self._width <= len(rest[-1]):
            self._width, self._lengths_by_start = len(rest[-1]), {}
            rest = list(self.all.difference(self._longest))
        for spelling in rest:
            lengths = self._lengths_by_start.get(start := spelling[: self._width], ())
            if len(spelling) not in lengths:
                self._lengths_by_start[start] = (*lengths, len(spelling))

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return where each starts and ends. Some may overlap."""
        found = []
        for spelling in self._longest:
            start = text.find(spelling)
            while start >= 0:
                found.append((start, end := start + len(spelling)))
                start = text.find(spelling, start + 1 if self._as_words else end)
        for start in range(len(text) if self._width else 0):
            for length in self._lengths_by_start.get(text[start : start + self._width], ()):
                if start + length <= len(text) and text[start : start + length] in self.all:
                    found.append((start, start + length))
        return [span for span in found if not self._as_words or _is_word(text, *span)]


def _is_word(text: str, start: int, end: int) -> bool:
    return bool(_WORD_START.match(text, start)) and not text[end : end + 1].isalnum()


def _masked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Spans that overlap share one mask."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


class Scrubber:
    """Finds some secrets in any of their spellings.

    A short or numeric secret would garble a message if it were masked wherever its characters
    occur. So a declared one is masked only as a whole word, and a guessed one is left in the text.
    """

    def __init__(self, declared: Iterable[Any] = (), guessed: Iterable[Any] = ()) -> None:
        self._anywhere, self._words = _Spellings(), _Spellings(as_words=True)
        self._values: set[str] = set()
        self.add(declared, guessed)

    def add(self, declared: Iterable[Any], guessed: Iterable[Any]) -> None:
        anywhere, words = set[str](), set[str]()
        for secrets, is_declared in ((declared, True), (guessed, False)):
            for text in {text for secret in secrets for text in _texts(secret)}:
                if len(text) >= _SHORTEST_PART:
                    self._values.add(text)
                if len(text.strip()) >= _SHORTEST_DISTINCT and not _NUMBER.fullmatch(text):
                    anywhere.update(_spellings(text), _in_base64(text))
                elif is_declared:
                    words.update(_spellings(text))
                    anywhere.update(_in_base64(text) if len(text) >= _SHORTEST_PART else ())
        self._anywhere.add(anywhere)
        self._words.add(words)
        if "_unwrapped" in vars(self):
            self._unwrapped.add(_without_wrapping(anywhere))

    def scrub(self, text: str) -> str:
        if not (self._anywhere.all or self._words.all):
            return text
        text = _masked(text, self._anywhere.spans(text))
        if "\n" in text or "\\n" in text:
            text = self._scrub_wrapped(text)
        text = _masked(text, self._words.spans(text))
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
        words = (word for word in self._words.all if len(word) >= _SHORTEST_PART)
        return [*self._anywhere.all, *words]

    @cached_property
    def _unwrapped(self) -> _Spellings:
        (spellings := _Spellings()).add(_without_wrapping(self._anywhere.all.copy()))
        return spellings

    def _scrub_wrapped(self, text: str) -> str:
        """Look for each secret with all that wrapping may have added taken out of both."""
        if not (found := self._unwrapped.spans(_WRAPPING.sub("", text))):
            return text
        blanked = _WRAPPING.sub(lambda gap: " " * len(gap[0]), text)
        places = array("L", (place for place, character in enumerate(blanked) if character != " "))
        return _masked(text, ((places[start], places[end - 1] + 1) for start, end in found))


def _without_wrapping(spellings: Iterable[str]) -> Iterator[str]:
    bare = (_WRAPPING.sub("", spelling) for spelling in spellings)
    return (each for each in bare if len(each) >= _SHORTEST_DISTINCT)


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
