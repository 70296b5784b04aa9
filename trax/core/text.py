"""Makes users' text safe for databases, terminals and logs, and puts figures into words."""

import re
from datetime import UTC, datetime

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Control characters, line separators, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNITS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def storable(text: str, limit: int) -> str:
    """Replace what a database rejects, and cut to `limit` characters."""
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    return _UNSTORABLE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Return the text as one line, with control characters spelt out as escapes."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def rounded(figure: float) -> str:
    """A count or a measurement, with a fraction only while that matters."""
    if figure >= 100 or figure == int(figure):
        return f"{figure:,.0f}"
    return f"{figure:.3g}"


def in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def percentage(share: float) -> str:
    """Never rounded to none or to all, since one failure in a million is not "0%"."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{round(share * 100, 1):g}%"


def time_taken(seconds: float, units: int = 2) -> str:
    if seconds < 0.9995:
        return f"{max(seconds, 0) * 1_000:.0f} ms"
    if seconds < 10 and units > 1:
        return f"{round(seconds, 1):g} s"
    left, parts = round(seconds), list[str]()
    for name, size in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count:,} {name}" if count else "")
    return " ".join(parts[:units]).strip()
