"""Reads a number as any country writes it, unless two countries would read it differently."""

import re
from contextlib import suppress
from decimal import Decimal

from babel import Locale
from babel.numbers import parse_decimal

from operations.imports.readers.notation import Notation

# Between them, these cover 1,250,000.5, 12,50,000.5 and 1.250.000,5. Each has its group separator.
_LOCALES = ((Locale("en"), ","), (Locale("en", "IN"), ","), (Locale("de"), "."))
# Spaces and apostrophes only ever separate thousands, so all of them become one space.
_SIGNS = str.maketrans(
    "\u2212\u2013\u00a0\u2009\u202f'\u2019０１２３４５６７８９．，－", "--     0123456789.,-"
)
_ACCOUNTING_MINUS = re.compile(r"\A(?:\((.+)\)|(.+)-)\Z")  # (5) and 5-
_NUMBER = re.compile(r"([+-]?)([0-9., ]{0,99}[0-9])([eE][+-]?[0-9]{1,3})?")
_PLAIN = re.compile(r"[+-]?[0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]{1,3})?")
# 1,5 and 1.250,5 and 1.250.000, but not 1,250.
SHOWS_DECIMAL_COMMA = re.compile(
    r"[-+\u2212]?(?:[0-9][0-9.\s]{0,30},(?:[0-9]{1,2}|[0-9]{4,})|0,[0-9]{3}"
    r"|[0-9]{1,3}(?:\.[0-9]{3})+(?:,[0-9]{3}|\.[0-9]{3}))"
)


def read_number(text: str, notation: Notation) -> str | None:
    """Return the number with a decimal point and no separators, or None if it is not a number.

    It is returned as text, so that a Decimal keeps every digit.
    """
    if _PLAIN.fullmatch(text) and not (notation.decimal_comma and text[-4:-3] == "."):
        return text
    signed = _ACCOUNTING_MINUS.sub(r"-\1\2", text.translate(_SIGNS))
    if not (found := _NUMBER.fullmatch(signed)):
        return None
    sign, digits, exponent = found.groups("")
    readings = sorted(_readings(digits))
    if not readings:
        return None
    # A number with an exponent has no thousands, so the smaller reading is the right one.
    if len(readings) > 1 and not exponent:
        fraction, whole = (f"{sign}{reading:f}" for reading in readings)
        raise ValueError(
            f"“{text}” is ambiguous, since its separator may mark thousands or a fraction. "
            f"Write {whole} or {_unmistakable(fraction)}."
        )
    return f"{sign}{readings[0]:f}{exponent}"


def _readings(digits: str) -> set[Decimal]:
    readings = set()
    for locale, separator in _LOCALES:
        if not (" " in digits and separator in digits):
            with suppress(ValueError, ArithmeticError):
                readings.add(parse_decimal(digits.replace(" ", separator), locale, strict=True))
    return readings


def _unmistakable(fraction: str) -> str:
    """Respell a number that has three decimals with fewer or more."""
    return fraction.rstrip("0").rstrip(".") if fraction.endswith("0") else f"{fraction}0"
