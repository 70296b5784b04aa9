"""A job's input as it is stored: masked JSON, with the secrets kept apart.

Whatever shows an input reads the masked text, so no page or API can leak a secret by forgetting.
A job's result and an action's options are stored in the same form.
"""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from pydantic_core import from_json

from trax.core.db.json_text import dump_json
from trax.core.db.sizes import in_units
from trax.core.errors import Invalid
from trax.core.inputs.fields_set import FieldsSet, after_edit, without_defaults
from trax.core.inputs.json_data import Path, at, field_name, put, steps_of
from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.serialization import MASK, Dump, reveal

MAX_INPUT_BYTES = 8 * 1024 * 1024  # of a job's input, and of its result
# Of a manifest's input, an action's options and a decision, which are read hundreds at a time.
MAX_SMALL_VALUE_BYTES = 256 * 1024
_GUESSED = "guessed"
_NOTHING = Dump(None, [], {})


@dataclass(frozen=True)
class Input:
    text: str = ""  # every field's value; empty for a train that takes no input
    secrets: str = ""  # a list of [path, value], with "guessed" added if nobody declared it
    fields_set: str = ""  # see `FieldsSet`; empty if every field was set

    @classmethod
    def of(cls, dump: Dump) -> Self:
        try:
            stored = cls.unchecked(dump)
            size = stored.size
        except ValueError as error:
            place = field_name(next(_non_finite(dump.masked, []), []))
            raise Invalid({place: f"JSON cannot hold it: {error}."}) from None
        pairs = (*dump.secrets, *dump.guessed)
        if masks := [field_name(path) for path, secret in pairs if secret == MASK]:
            raise Invalid(dict.fromkeys(masks, "Give the secret itself, and not its mask."))
        require_at_most(MAX_INPUT_BYTES, size)
        return stored

    @classmethod
    def unchecked(cls, dump: Dump) -> Self:
        """Build the stored form of a dump, without the limits that `of` puts on an input."""
        secrets = [*dump.secrets, *((*pair, _GUESSED) for pair in dump.guessed)]
        return cls(dump_json(dump.masked), _text(secrets), _text(dump.fields_set))

    @property
    def size(self) -> int:
        """The bytes that count towards a limit."""
        return len(self.text.encode()) + len(self.secrets.encode())

    def with_more_secrets(self, dump: Dump) -> "Input":
        """`dump` is the masked form of this input, with more of it masked."""
        more = Input.unchecked(dump)
        secrets = [*from_json(self.secrets or "[]"), *from_json(more.secrets or "[]")]
        return Input(more.text, _text(secrets), self.fields_set)

    def masked_like(self, earlier: "Input") -> "Input":
        """Return this input with the secrets of `earlier`, which it must hold, and no others."""
        data, shown = self.revealed(), earlier.masked()
        for path, _ in sorted(earlier._pairs(), key=lambda pair: -len(pair[0])):
            data = put(data, path, at(shown, path))
        return Input(dump_json(data), earlier.secrets, self.fields_set)

    def masked(self) -> Any:
        return from_json(self.text) if self.text else None

    def revealed(self) -> Any:
        return reveal(self.masked(), self._pairs()) if self.secrets else self.masked()

    def which_were_set(self) -> FieldsSet:
        return from_json(self.fields_set) if self.fields_set else {}

    def as_sent(self) -> Any:
        """Return the input without its defaults, which may differ each time a job is queued."""
        return without_defaults(self.revealed(), self.which_were_set())

    def edited_from(self, earlier: "Input") -> "Input":
        if not earlier.fields_set:
            return self
        fields_set = after_edit(
            self.revealed(), self.which_were_set(), earlier.revealed(), earlier.which_were_set()
        )
        return Input(self.text, self.secrets, _text(fields_set))

    def restore_secrets(self, given: Any) -> Any:
        """Replace each mask in `given` with its stored secret, unless it may have moved."""
        restored, stored = deepcopy(given), self.masked()
        for path, secret in self._pairs():
            # The edit removed the object that held the secret.
            with suppress(LookupError, TypeError):
                if at(given, path) == MASK and not _may_have_moved(stored, given, path):
                    restored = put(restored, path, secret)
        return restored

    def with_masks(self, given: Any) -> Any:
        """Add a mask for each secret that `given` leaves out. This reverses `without_secrets`."""
        given = deepcopy(given) if self.secrets else given
        for path, _ in self._pairs():
            with suppress(LookupError, TypeError):
                if path and isinstance(holder := at(given, path[:-1]), dict):
                    holder.setdefault(path[-1], MASK)
        return given

    def without_secrets(self) -> Any:
        value = self.masked()
        for path, _ in self._pairs():
            if path and isinstance(holder := at(value, path[:-1]), dict):
                del holder[path[-1]]
        return value

    def scrub(self, text: str, *decoys: Any) -> str:
        """Mask the secrets wherever a text repeats them.

        `decoys` are a user's own values. They are masked too, or a mask would confirm a guess.
        """
        if not self.secrets:
            return text
        also = Dump(None, [([], decoy) for decoy in decoys], {})
        return (self.scrubber(also) if decoys else self._own_scrubber).scrub(text)

    @cached_property
    def _own_scrubber(self) -> Scrubber:
        """A run scrubs each of its log lines, and spelling out large secrets is slow."""
        return self.scrubber()

    def scrubber(self, also: Dump = _NOTHING) -> Scrubber:
        """Return what masks these secrets, and those of `also`, in many texts."""
        scrubber = Scrubber((it for _, it in also.secrets), (it for _, it in also.guessed))
        self.add_secrets_to(scrubber)
        return scrubber

    def add_secrets_to(self, scrubber: Scrubber) -> None:
        declared, guessed = list[Any](), list[Any]()
        for _, secret, *is_guessed in from_json(self.secrets or "[]"):
            (guessed if is_guessed else declared).append(secret)
        scrubber.add(declared, guessed)

    def scrub_json(self, text: str) -> str:
        """Scrub JSON text and keep it valid. If a number is a secret, all the text is masked."""
        try:
            json.loads(scrubbed := self.scrub(text))
        except ValueError:
            return dump_json(MASK)
        return scrubbed

    def is_revealed_by(self, text: str) -> bool:
        """Whether the text gives away a secret that the rest of the input does not hold as well.

        Without that exception, an edit could try out guesses by what is refused.
        """
        if not self.secrets or text in self.text:
            return False
        spellings = Scrubber(secret for _, secret in self._pairs()).spellings()
        repeats = any(each in text and each not in self.text for each in spellings)
        return repeats or any(str(secret) == text for _, secret in self._pairs())

    def secret_values(self) -> dict[tuple[str, ...], Any]:
        """Return the secrets by their paths, in which each list index is text."""
        return {tuple(map(str, path)): secret for path, secret in self._pairs()}

    def secret_paths(self) -> list[Path]:
        return [path for path, _ in self._pairs()]

    def _pairs(self) -> list[tuple[Path, Any]]:
        return [(path, secret) for path, secret, *_ in from_json(self.secrets or "[]")]


def require_at_most(limit: int, size: int) -> None:
    if size > limit:
        raise Invalid({"input": f"It is larger than {in_units(limit)}: {size:,} bytes of JSON."})


def _text(data: Any) -> str:
    return dump_json(data) if data else ""


def _non_finite(data: Any, path: Path) -> Iterator[Path]:
    if isinstance(data, float) and not math.isfinite(data):
        yield path
    for step in steps_of(data):
        yield from _non_finite(data[step], [*path, step])


def _may_have_moved(stored: Any, given: Any, path: Path) -> bool:
    """Whether the path goes through an edited list, whose elements may have been reordered."""
    lists = (
        (at(stored, path[:n]), at(given, path[:n]))
        for n, step in enumerate(path)
        if isinstance(step, int)
    )
    return any(old != new and max(len(old), len(new)) > 1 for old, new in lists)
