"""Gives a result the stored form of an input: masked JSON, with the secrets kept apart."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from trax.core.db.json_text import dump_json
from trax.core.inputs.guessing import with_guessed_secrets
from trax.core.inputs.json_data import Path
from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.serialization import Dump, split
from trax.core.inputs.stored import Input

_JSON_TYPES = (dict, list, str, int, float)
_SEQUENCES = (list, tuple, Iterator)


def dump_result(result: object) -> tuple[Dump, str]:
    """Return a result with its declared secrets set apart, and the JSON text of the rest."""
    if isinstance(result, _JSON_TYPES):
        try:
            text = dump_json(result)
        except TypeError:
            pass  # it holds more than JSON's own types, so it may hold a `Secret`
        else:
            return Dump(to_jsonable_python(result), [], {}), text
    result = _with_iterators_read(result)
    masked, secrets, *_ = split(result, to_jsonable_python(result, by_alias=False))
    return Dump(masked, secrets, {}), dump_json(masked)


def stored_result(dump: Dump, text: str, given: Input) -> Input:
    """Mask what looks secret, and what repeats a secret of the result or of the input `given`."""
    dump = with_guessed_secrets(dump)
    stored = Input.unchecked(dump) if dump.secrets or dump.guessed else Input(text)
    if stored.secrets or given.secrets:
        return _with_repeats_masked(stored, dump.masked, given.scrubber(also=dump))
    return stored


def with_repeats_masked(stored: Input, source: Input | Scrubber) -> Input:
    """Mask whatever in `stored` repeats a secret of `source`."""
    if isinstance(source, Input) and not source.secrets:
        return stored
    scrubber = source.scrubber() if isinstance(source, Input) else source
    return _with_repeats_masked(stored, stored.masked(), scrubber)


def _with_repeats_masked(stored: Input, masked: Any, scrubber: Scrubber) -> Input:
    if not scrubber.may_change(_texts_in(masked, [])):
        return stored
    repeats: list[tuple[Path, Any]] = []
    masked = _without_repeats(masked, (), scrubber, repeats)
    return stored.with_more_secrets(Dump(masked, repeats, {}))


def _with_iterators_read(value: Any) -> Any:
    """A generator can be read only once, and both its JSON and its secrets are needed."""
    if isinstance(value, dict):
        return {key: _with_iterators_read(part) for key, part in value.items()}
    if isinstance(value, _SEQUENCES):
        return [_with_iterators_read(part) for part in value]
    return value


def _texts_in(data: Any, found: list[str]) -> list[str]:
    if isinstance(data, dict):
        found.extend(data)
        data = list(data.values())
    for part in data if isinstance(data, list) else [data]:
        if isinstance(part, dict | list):
            _texts_in(part, found)
        else:
            found.append(str(part))
    return found


def _without_repeats(
    data: Any, path: Path, scrubber: Scrubber, repeats: list[tuple[Path, Any]]
) -> Any:
    """Return a masked copy of `data`, and add each value that it replaces to `repeats`."""

    def masked(parts: Any, found: list[tuple[Path, Any]]) -> list[Any]:
        return [_without_repeats(part, (*path, step), scrubber, found) for step, part in parts]

    if isinstance(data, list):
        return masked(enumerate(data), repeats)
    if isinstance(data, dict):
        keys = [scrubber.scrub_value(key) for key in data]
        if keys != list(data):  # a path cannot lead to a key, so the whole object is kept apart
            repeats.append((path, data))
            repeats = []
        return dict(zip(keys, masked(data.items(), repeats), strict=True))
    if data is None or isinstance(data, bool):
        return data
    if (scrubbed := scrubber.scrub_value(data)) != data:
        repeats.append((path, data))
    return scrubbed
