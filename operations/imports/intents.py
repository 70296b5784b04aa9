"""What an import will do with each row. Planning stores it, and applying does exactly that.

An intent is stored as a JSON list: its tag, then its fields in order.
"""

from datetime import datetime
from typing import Any, NamedTuple

CHANGED_SINCE_PLAN = "It has been changed or deleted since the plan. Import the file again."

_TIMES = ("run_at", "expires_at")
# A pseudo-column of an intent, which is only shown: when the row will next run, in words.
NEXT_RUN = "next_run"
AT_ONCE = "at once"

Values = dict[str, Any]  # by column, as JSON. They may hold secrets


class Create(NamedTuple):
    ref: str
    columns: Values  # only those that differ from their defaults, which keeps a large plan small


class Change(NamedTuple):
    ref: str
    id: int  # since a row that was deleted and made again may have the same version
    version: int
    old: Values  # only to be shown
    new: Values


class Nothing(NamedTuple):
    ref: str
    id: int | None = None  # None if it repeats an earlier row, which has the guard
    version: int | None = None


class Reject(NamedTuple):
    ref: str
    reason: str


Valid = Create | Change | Nothing
Intent = Valid | Reject

# Each tag is also the name of a count in the plan.
TAGS = {Create: "created", Change: "changed", Nothing: "unchanged", Reject: "invalid"}
_TYPES = {tag: kind for kind, tag in TAGS.items()}


def new_values(intent: Intent) -> Values:
    if isinstance(intent, Create):
        return intent.columns
    return intent.new if isinstance(intent, Change) else {}


def stored(intent: Intent) -> list[Any]:
    return [TAGS[type(intent)], *intent]


def read(payload: Any) -> Intent | None:
    """Return a payload's intent, or None for a row that Trax 0.1.0 stored without planning it."""
    if isinstance(payload, dict):
        return None
    if isinstance(payload, str):  # an unreadable row, from 0.1.0
        return Reject("", payload)
    if isinstance(payload[0], dict):  # a new row, from 0.1.0
        columns = dict(payload[0])
        return Create(columns.pop("external_id"), columns)
    intent: Intent = _TYPES[payload[0]](*payload[1:])
    return intent


def to_json(columns: Values) -> Values:
    """Return the columns with their times as text."""
    return columns | {name: at.isoformat() for name in _TIMES if (at := columns.get(name))}


def from_json(columns: Values) -> Values:
    """Return a copy of the columns to write, with their times as datetimes."""
    values = {name: value for name, value in columns.items() if name != NEXT_RUN}
    times = {name: datetime.fromisoformat(at) for name in _TIMES if (at := values.get(name))}
    return values | times
