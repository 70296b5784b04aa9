"""Reads a cell's text as the type that a JSON Schema gives its field. Nothing is guessed."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from operations.imports.readers.columns import simplified
from operations.values import JsonText, parse_moment

Schema = dict[str, Any]

# 3.0 is 3, but 3.000 may be three thousand.
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(?:[.,](?:0{1,2}|0{4,}))?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[.,\s'’][0-9]{3})+")
_MANGLED = re.compile(r"[1-9][.,][0-9]+E\+[1-9][0-9]")
_BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
}


def _whole_number(text: str) -> int:
    if found := _WHOLE.fullmatch(text):
        return int(found[1])
    if _THOUSANDS.fullmatch(text):
        raise ValueError("Give a whole number, with no thousands separator.")
    raise ValueError("Give a whole number.")


def _number(text: str) -> str:
    if "," in text:
        raise ValueError("Give a number with a decimal point, and no thousands separator.")
    # Leave the parsing to pydantic, so that a Decimal keeps every digit.
    return text


def _boolean(text: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise ValueError("Give true or false.")
    return _BOOLEANS[text.lower()]


def _text(text: str) -> str:
    if _MANGLED.fullmatch(text):
        raise ValueError("A spreadsheet has rounded this long number. Enter it as text.")
    return text


def _moment(text: str) -> str:
    # Pydantic would read a spreadsheet's date serial, such as 46115, as seconds since 1970.
    parse_moment(text)
    return text


def _day(text: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(text.removesuffix("T00:00:00")).isoformat()
    raise ValueError("Give an ISO 8601 date, such as 2026-04-03.")


def json_value(text: str) -> Any:
    return JsonText.parsed(JsonText(text))


_READERS: dict[str, Callable[[str], Any]] = {
    "date-time": _moment,
    "date": _day,
    "number": _number,
    "string": _text,
    "integer": _whole_number,
    "boolean": _boolean,
    "array": json_value,
    "object": json_value,
}


def reader_for(schema: Schema, root: Schema) -> Callable[[str], Any]:
    """Return a field's cell parser. Text wins over integers in a union, so 007 keeps its zeros."""
    types = {option.get(key) for option in _options(schema, root) for key in ("type", "format")}
    return next((read for name, read in _READERS.items() if name in types), str)


def field_in(schema: Schema, root: Schema, heading: str) -> tuple[str, Schema]:
    """Return the name and schema of the property that a heading names, in any letter case.

    An unknown heading is returned as it is, with an empty schema.
    """
    properties = {
        k: v for option in _options(schema, root) for k, v in option.get("properties", {}).items()
    }
    if heading in properties:
        return heading, properties[heading]
    alike = (pair for pair in properties.items() if simplified(pair[0]) == simplified(heading))
    return next(alike, (heading, {}))


def _options(schema: Schema, root: Schema) -> list[Schema]:
    if reference := schema.get("$ref"):
        return _options(root["$defs"][reference.rpartition("/")[2]], root)
    if union := schema.get("anyOf") or schema.get("oneOf"):
        return [option for member in union for option in _options(member, root)]
    return [schema]
