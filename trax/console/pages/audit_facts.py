"""An audit entry's details, in words."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from manifests.access import hidden_trains
from operations import involved_trains
from operations.actors import Actor
from operations.bulk.kinds import kinds
from operations.models import AuditEntry, Source, Status

_TRAINS_NAMED = 5
_IDS = {"id": "ID", "row": "Row"}  # which are not counts
# For an entry that does not say which one, or whose code this process lacks.
_SOURCES = {Source.CUSTOM.value: "Your project's own action"}


def with_facts(entries: list[Any], actor: Actor) -> list[Any]:
    """Gives each entry `facts`: a label and a text for each of its details."""
    hidden = hidden_trains(actor)
    for entry in entries:
        entry.facts = list(_facts(entry, hidden))
    return entries


def operation_of(entry: AuditEntry) -> str | None:
    """The id of the operation that it is about."""
    pk = entry.details.get("id")
    return pk if "kind" in entry.details and isinstance(pk, str) else None


def _facts(entry: AuditEntry, hidden: Collection[str]) -> Iterator[tuple[str, str]]:
    details = dict(entry.details)
    if operation_of(entry):
        del details["id"]
    if kind := details.pop("kind", None):
        yield "Action", _action(details.pop("action", kind), kind)
    # Even the actor's own entry may touch a train that they cannot see, such as a parent's.
    if trains := [name for name in involved_trains.read(entry.trains) or () if name not in hidden]:
        more = f" and {len(trains) - _TRAINS_NAMED:,} more" if trains[_TRAINS_NAMED:] else ""
        yield "Trains" if trains[1:] else "Train", ", ".join(trains[:_TRAINS_NAMED]) + more
    if "status" in details:
        details["status"] = Status(details["status"]).label
    for name, value in details.items():
        label = re.sub(r"_|(?=[A-Z])", " ", name).capitalize()
        yield (_IDS[name], str(value)) if name in _IDS else (label, _in_words(value))


def _action(name: str, api_kind: str) -> str:
    if kind := kinds.get(name):
        return f"{kind.verb} {kind.listing.model._meta.verbose_name_plural}"
    return _SOURCES.get(api_kind, api_kind.capitalize())


def _in_words(value: Any) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int():
            return f"{value:,}"
        case list():
            return ", ".join(map(str, value)) or "None"
    return str(value)
