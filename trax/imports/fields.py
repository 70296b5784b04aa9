"""Puts an import's changes in the words of a file's columns."""

import json
from collections.abc import Iterator
from typing import Any

from manifests.writes.merge import PLAIN_FIELDS, SCHEDULE_FIELDS
from operations.bulk.summary import Change
from operations.imports.intents import NEXT_RUN, Values
from trax.core.db.json_text import dump_json
from trax.core.inputs.serialization import MASK

# A column that is not named here is never shown.
_FIELDS = {
    "train_name": "train",
    "group": "group",
    **{name: name for name in SCHEDULE_FIELDS},
    **{column: name for name, column in PLAIN_FIELDS.items()},
    **{name: name for name in ("timeout_seconds", "queue", "delay")},
    **dict.fromkeys(("expires_at", "expires_after"), "expires"),
    NEXT_RUN: "next run",
}


def describe(old: Values, new: Values) -> Iterator[Change]:
    for column, name in _FIELDS.items():
        if column in new:
            yield Change(name, _text(old.get(column)), _text(new[column]))
    if "input" in new:
        yield from _input_changes("input", old.get("input", ""), new["input"])
    if "secrets" in old:
        yield Change("secrets in input", old["secrets"] and MASK, new["secrets"] and MASK)


def _input_changes(name: str, old: str, new: str) -> Iterator[Change]:
    """Compare as JSON text, since Python treats 1, 1.0 and true as equal."""
    if old.startswith("{") and new.startswith("{"):
        before, after = (
            {key: dump_json(value) for key, value in json.loads(text).items()}
            for text in (old, new)
        )
        for key in before | after:
            yield from _input_changes(f"{name}.{key}", before.get(key, ""), after.get(key, ""))
    elif old != new:
        yield Change(name, old, new)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
