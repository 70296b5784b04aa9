"""Command-line arguments, derived from a list's filter or a kind's options."""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from enum import Enum
from typing import Any

from operations.bulk.options import OptionField
from operations.filters import Filter, FilterField
from operations.listings import Listing
from trax.core.errors import renamed

_METAVARS: dict[type, str] = {int: "ID", str: "TEXT", datetime: "TIME"}
_REPEATED = {"unset": "PATH", "rename": "OLD=NEW"}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def add_field(
    parser: ArgumentParser, field: FilterField | OptionField, help_text: str = ""
) -> None:
    shape: dict[str, Any] = {"metavar": _METAVARS.get(field.type)}
    if isinstance(field, OptionField) and field.is_flag:
        shape = {"action": "store_true"}
    elif isinstance(field, OptionField) and field.type in {int, float}:
        shape = {"metavar": "N", "type": field.type}
    elif field.type is bool:
        shape = {"metavar": "true|false", "nargs": "?", "const": "true"}
    elif field.type is tuple:
        shape = {"metavar": _REPEATED.get(field.name, "PATH=VALUE"), "action": "append"}
    elif field.type is list:
        shape = {"metavar": "ID,ID", "nargs": "+"}
    elif issubclass(field.type, Enum):
        shape = {"metavar": "|".join(member.name.lower() for member in field.type)}
    help_text = help_text or field.description
    parser.add_argument(flag(field.name), help=help_text.replace("%", "%%"), **shape)


def add_filter(parser: ArgumentParser, listing: Listing) -> None:
    for field in listing.fields.values():
        add_field(parser, field)


def has_filter(given: Namespace, listing: Listing) -> bool:
    return any(getattr(given, name) is not None for name in listing.fields)


def filter_of(given: Namespace, listing: Listing) -> Filter:
    """A blank value is refused, since an unset variable must not select every row."""
    values = {name: getattr(given, name) for name in listing.fields}
    if values["ids"] is not None:
        values["ids"] = " ".join(values["ids"]).replace(",", " ").split()
    with renamed({name: flag(name) for name in values}):
        return listing.filter.for_action(values)
