"""Reads a cell's text as the type that a JSON Schema gives its field. Nothing is guessed."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from operations.imports.readers.columns import simplified
from operations.imports.readers.notation import Notation
from operations.json_schema import Schema, members_of
from operations.values import JsonText, parse_moment

Reader = Callable[[str, Notation], Any]

# 3.0 is 3, but 3.000 may be three thousand.
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(?:[.,](?:0{1,2}|0{4,}))?")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+(?:[eE][+-]?[0-9]+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[.,\s'’][0-9]{3})+")
_MANGLED = re.compile(r"[1-9][.,][0-9]+E\+[1-9][0-9]")
_BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
}


def _whole_number(text: str, _: Notation) -> int:
    if found := _WHOLE.fullmatch(text):
        return int(found[1])
    if _THOUSANDS.fullmatch(text):
        raise ValueError("Give a whole number, with no thousands separator.")
    raise ValueError("Give a whole number.")


def _decimal(text: str, notation: Notation) -> str:
    """Return text, so that a Decimal keeps every digit."""
    if "," not in text:
        return text
    if not (notation.decimal_comma and _DECIMAL_COMMA.fullmatch(text)):
        raise ValueError("Give a number with a decimal point, and no thousands separator.")
    if _THOUSANDS.fullmatch(text):
        raise ValueError("Its comma may separate thousands. Drop it or, for a fraction, add a 0.")
    return text.replace(",", ".")


def _float(text: str, notation: Notation) -> float:
    """Return a number, since a strict model refuses text. A whole one suits `int | float` too."""
    text = _decimal(text, notation)
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise ValueError("Give a number.")


def _boolean(text: str, _: Notation) -> bool:
    if text.lower() not in _BOOLEANS:
        raise ValueError("Give true or false.")
    return _BOOLEANS[text.lower()]


def _text(text: str, _: Notation) -> str:
    if _MANGLED.fullmatch(text):
        raise ValueError("A spreadsheet has rounded this long number. Enter it as text.")
    return text


def _moment(text: str, notation: Notation) -> str:
    # Pydantic would read a spreadsheet's date serial, such as 46115, as seconds since 1970.
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("Give an ISO 8601 time, such as 2026-04-03T09:00:00Z.") from None
    if moment.tzinfo is None:
        moment = _in_zone(moment, notation.timezone)
    parse_moment(moment)
    return moment.isoformat()


def _in_zone(moment: datetime, zone: str | None) -> datetime:
    if zone is None:
        raise ValueError(
            "The time has no offset. Add one, as in 2026-04-03T09:00Z, "
            "or give the import a time zone (--timezone)."
        )
    moment = moment.replace(tzinfo=ZoneInfo(zone))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise ValueError(f"A clock change in {zone} skips or repeats this time. Add its offset.")
    return moment


def _day(text: str, _: Notation) -> str:
    with suppress(ValueError):
        return date.fromisoformat(re.sub("[T ]00:00(:00)?$", "", text)).isoformat()
    raise ValueError("Give an ISO 8601 date, such as 2026-04-03.")


def _day_or_moment(text: str, notation: Notation) -> str:
    return (_day if len(text) <= len("2026-04-03") else _moment)(text, notation)


def json_value(text: str, _: Notation) -> Any:
    return JsonText.parsed(JsonText(text))


# The first whose types the field has reads it. Pydantic calls a Decimal a number or a string.
_READERS: list[tuple[set[str], Reader]] = [
    ({"date-time", "date"}, _day_or_moment),
    ({"date-time"}, _moment),
    ({"date"}, _day),
    ({"number", "string"}, _decimal),
    ({"number"}, _float),
    ({"string"}, _text),
    ({"integer"}, _whole_number),
    ({"boolean"}, _boolean),
    ({"array"}, json_value),
    ({"object"}, json_value),
    (set(), lambda text, _: text),
]


def reader_for(schema: Schema, root: Schema) -> Reader:
    """Return a field's cell parser. Text wins over integers in a union, so 007 keeps its zeros."""
    types = {option.get(key) for option in members_of(schema, root) for key in ("type", "format")}
    return next(read for needed, read in _READERS if needed <= types)


def field_in(schema: Schema, root: Schema, heading: str) -> tuple[str, Schema]:
    """Return the name and schema of the property that a heading names, in any letter case.

    An unknown heading is returned as it is, with an empty schema.
    """
    properties = {
        k: v for option in members_of(schema, root) for k, v in option.get("properties", {}).items()
    }
    if heading in properties:
        return heading, properties[heading]
    alike = (pair for pair in properties.items() if simplified(pair[0]) == simplified(heading))
    return next(alike, (heading, {}))
