"""Spells a workbook's number as the sheet shows it, where that loses nothing."""

import re
from functools import lru_cache

BUILT_IN = {"2": "0.00"}  # of the formats that a workbook need not define, the only one that pads

_LOCALE = re.compile(r"\[\$-\w+\]")
_TOKEN = re.compile(r'"[^"]*"|\\.|.')
_LITERAL = re.compile(r'"[^"]*"|\\.|[-()/ ]')
_DECIMALS = re.compile(r"(0+)\.(0+)")


def pads(code: str) -> bool:
    """Whether a format adds zeros that matter in text, as in the postcode 00501."""
    tokens = _tokens(code)
    is_code = all(token == "0" or _LITERAL.fullmatch(token) for token in tokens)
    return (is_code and tokens.count("0") > 1) or bool(_DECIMALS.fullmatch("".join(tokens)))


def shown(number: float, code: str = "") -> str:
    """Spell a number. `code` is blank, or a format that `pads`."""
    # A sheet shows 15 digits, which hides the binary error in a formula's result.
    text = f"{number + 0:.15g}"
    whole, _, fraction = text.partition(".")
    if not code or number < 0 or "e" in text:
        return text
    tokens = _tokens(code)
    if found := _DECIMALS.fullmatch("".join(tokens)):
        # 3.000 would be refused as a whole number, since it may mean three thousand.
        places = 0 if not fraction and found[2] == "000" else len(found[2])
        return f"{whole.zfill(len(found[1]))}.{fraction.ljust(places, '0')}".removesuffix(".")
    return text if fraction else _filled(tokens, whole)


def _filled(tokens: list[str], whole: str) -> str:
    places = tokens.count("0")
    digits = whole.zfill(places)
    first = len(digits) - places + 1  # the first place takes any digits that are left over
    pieces = iter([digits[:first], *digits[first:]])
    return "".join(
        next(pieces) if token == "0" else token.removeprefix("\\").strip('"') for token in tokens
    )


@lru_cache(maxsize=256)
def _tokens(code: str) -> list[str]:
    return _TOKEN.findall(_LOCALE.sub("", code[:255].partition(";")[0]))
