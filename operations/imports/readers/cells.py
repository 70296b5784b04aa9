"""Reads a cell's text as the type that a JSON Schema gives its field. Nothing is guessed."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from operations.imports.readers import dates
from operations.imports.readers.headings import simplified
from operations.imports.readers.notation import Notation
from operations.imports.readers.numbers import read_number
from operations.imports.readers.options import option_named
from trax.core.json_schema import Schema, members_of
from trax.core.values import JsonText, parse_moment

Reader = Callable[[str, Notation], Any]

_DIGITS = re.compile(r"[+-]?[0-9]{1,30}")
_MANGLED = re.compile(r"[1-9][.,][0-9]+E\+[1-9][0-9]")
_BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
}


def _whole_number(text: str, _: Notation) -> int:
    if _DIGITS.fullmatch(text):
        return int(text)
    try:
        # Nobody gives a whole number three decimals, so in any file 3.000 may be three thousand.
        plain = read_number(text, Notation(decimal_comma=True))
    except ValueError:
        raise ValueError(
            f"“{text}” is ambiguous, since its separator may mark thousands or a fraction. "
            "Write the whole number with no separator."
        ) from None
    # A long number with an exponent is what a spreadsheet leaves of one that it has rounded.
    most_digits = 10 if "e" in text.lower() else 30
    if plain and (number := Decimal(plain)).adjusted() < most_digits and number == int(number):
        return int(number)
    raise ValueError("Give a whole number.")


def _decimal(text: str, notation: Notation) -> str:
    """Leave other text for the train's model, since the field may be `float | str`."""
    return read_number(text, notation) or text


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
    moment = dates.read_date(text)
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    if moment.tzinfo is None:
        if notation.timezone is None:
            raise ValueError(
                "The time has no offset. Add one, as in 2026-04-03T09:00Z, or import the file "
                f"again with {option_named('timezone')}."
            )
        moment = dates.in_zone(moment, notation.timezone)
    parse_moment(moment)
    return moment.isoformat()


def _day(text: str, _: Notation) -> str:
    day = dates.read_date(text)
    if not isinstance(day, datetime):
        return day.isoformat()
    if day.time() != time():
        raise ValueError("Give a date with no time of day, such as 2026-04-03.")
    return day.date().isoformat()


def _day_or_moment(text: str, notation: Notation) -> str:
    return (_moment if isinstance(dates.read_date(text), datetime) else _day)(text, notation)


def _number_or_moment(text: str, notation: Notation) -> float | str:
    return _float(text, notation) if read_number(text, notation) else _moment(text, notation)


def _time_of_day(text: str, _: Notation) -> str:
    return text if (found := dates.read_time(text)) is None else found.isoformat()


def json_value(text: str, _: Notation) -> Any:
    return JsonText.parsed(JsonText(text))


# The first whose types the field has reads it. Pydantic calls a Decimal a number or a string.
_READERS: list[tuple[set[str], Reader]] = [
    ({"date-time", "date"}, _day_or_moment),
    ({"date-time", "number"}, _number_or_moment),
    ({"date-time"}, _moment),
    ({"date"}, _day),
    ({"time"}, _time_of_day),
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


def properties_of(schema: Schema, root: Schema) -> dict[str, Schema]:
    members = members_of(schema, root)
    return {name: field for each in members for name, field in each.get("properties", {}).items()}


def field_in(schema: Schema, root: Schema, heading: str) -> tuple[str, Schema]:
    """Return the name and schema of the property that a heading names, in any letter case.

    An unknown heading is returned as it is, with an empty schema.
    """
    properties = properties_of(schema, root)
    if heading in properties:
        return heading, properties[heading]
    alike = (pair for pair in properties.items() if simplified(pair[0]) == simplified(heading))
    return next(alike, (heading, {}))
