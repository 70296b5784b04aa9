"""Reads a date or a time as people write it, unless it could mean two things.

dateutil makes something of nearly any text: it fills in what is missing, picks a century, and reads
`GMT+2` as two hours behind. So it is given the day and the time of day apart, never the zone, and
its answer counts only if it accounts for every number and word of the day.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil import parser

from trax.core.values import check_zone

_LONGEST = 100
# `fromisoformat` takes more than this, and reads 09.30 as 0.3 seconds past nine.
_ISO = re.compile(
    r"[0-9]{4}-?(?:[0-9]{2}-?[0-9]{2}|W[0-9]{2}-?[0-9])"
    r"([T ][0-9]{2}(?::?[0-9]{2}(?::?[0-9]{2}(?:[.,][0-9]+)?)?)?(?:Z|[+-][0-9:]{2,8})?)?"
)
_MINUTES = r":[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?"
_CLOCK = re.compile(rf"[0-9]{{1,2}}(?:(?:{_MINUTES})? ?[ap]\.?m\b\.?|{_MINUTES})", re.IGNORECASE)
_WITH_CLOCK = re.compile(rf"(.+?)(?:,? (?:at )?|T)({_CLOCK.pattern}) ?(.*)", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(2[0-3]|[01]?[0-9])(?::?([0-5][0-9]))?(?: \(.*\))?")
# Only after a year, since ISO 8601 reads the 09.30 of 2027-05-25 09.30 as 18 minutes past nine.
_DOTTED_CLOCK = re.compile(r"(?<=[0-9]{4})(,? (?:at )?)([0-9]{1,2}(?:\.[0-9]{2}){1,2})(?![0-9.])")
# Programs put a T before a time with an offset, or give its seconds. People write ranges this way.
_RANGE = re.compile(r"(?:^| )([0-9]{1,2}):([0-9]{2})-([0-9]{1,2})(?::?([0-9]{2}))?$")
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)
_NAMES = parser.parserinfo()
_FILLERS = {"st", "nd", "rd", "th", "of"}
_NOT_A_DATE = (
    "Give a date that exists, with its day, month and year, such as 2026-04-03 or 3 Apr 2026 09:00."
)


def read_date(text: str) -> date | datetime:
    """Return a date, or a datetime if the text has a time. That is naive if it names no zone."""
    if len(text) > _LONGEST:
        raise ValueError(_NOT_A_DATE)
    plain = " ".join(text.replace("\u2212", "-").split())
    plain = _DOTTED_CLOCK.sub(lambda found: found[1] + found[2].replace(".", ":"), plain)
    if found := _RANGE.search(plain):
        hour, minute, end_hour, end_minute = map(int, found.groups("0"))
        if (end_hour, end_minute) > (hour, minute):
            raise _may_be_a_range(text)
    moment = _date(plain)
    if isinstance(moment, datetime):
        _check_offset(moment, text)
    return moment


def _date(text: str) -> date | datetime:
    if found := _ISO.fullmatch(text):
        with suppress(ValueError):
            return (datetime if found[1] else date).fromisoformat(text)
    if not (found := _WITH_CLOCK.fullmatch(text)):
        return _day(text)
    day, clock, zone = found.groups()
    return _with_zone(datetime.combine(_day(day), _time_of_day(clock)), zone)


def read_time(text: str) -> time | None:
    """Return a time of day such as 9:00 or 6:15 PM, or None if the text has another form."""
    plain = " ".join(text.split())
    if _CLOCK.fullmatch(plain):
        return _time_of_day(plain)
    if _RANGE.fullmatch(plain):  # even one that ends earlier, as a night shift does
        raise _may_be_a_range(text)
    try:
        in_iso_form = time.fromisoformat(plain)
    except ValueError:
        return None
    _check_offset(in_iso_form, text)
    return None


def _may_be_a_range(text: str) -> ValueError:
    return ValueError(
        f"“{text}” may be a range of times. Give one time, and before an offset give its seconds "
        "too, as in 09:00:00-05:00."
    )


def _check_offset(moment: datetime | time, text: str) -> None:
    if (offset := moment.utcoffset()) and not _WESTMOST <= offset <= _EASTMOST:
        raise ValueError(
            f"“{text}” ends in an offset that no time zone has. Give one time, with an offset from "
            "-12:00 to +14:00."
        )


def in_zone(moment: datetime, zone: str) -> datetime:
    moment = moment.replace(tzinfo=ZoneInfo(zone))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise ValueError(
            f"A clock change in {zone} skips or repeats {moment:%Y-%m-%d %H:%M}. Add its offset."
        )
    return moment


@lru_cache(maxsize=4_096)
def _day(text: str) -> date:
    numbers, words = re.findall(r"\d+", text), set(re.findall(r"[^\W\d]+", text.lower()))
    has_month_name = any(map(_NAMES.month, words))
    weekdays = {_NAMES.weekday(word) for word in words} - {None}
    unknown = (w for w in words - _FILLERS if not _NAMES.month(w) and _NAMES.weekday(w) is None)
    if any(unknown) or len(numbers) + has_month_name != 3:
        raise ValueError(_NOT_A_DATE)
    if max(map(len, numbers)) < len("2026"):
        raise ValueError(f"“{text}” is ambiguous. Write its year with four digits.")
    readings = set()
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            day = parser.parse(text.lower(), dayfirst=day_first).date()
            if list(map(int, numbers)) in _orders(day, text, has_month_name=has_month_name):
                readings.add(day)
    fitting = sorted(day for day in readings if weekdays <= {day.weekday()})
    if len(fitting) > 1:
        raise ValueError(
            f"“{text}” is ambiguous, since its day or its month may come first. "
            f"Write {fitting[0]} or {fitting[1]}."
        )
    if not fitting:
        raise ValueError(f"“{text}” has the wrong day of the week." if readings else _NOT_A_DATE)
    return fitting[0]


def _orders(day: date, text: str, *, has_month_name: bool) -> list[list[int]]:
    """The orders in which the text may list the numbers of `day`."""
    if has_month_name:
        return [[day.day, day.year], [day.year, day.day]]
    orders = [[day.year, day.month, day.day], [day.day, day.month, day.year]]
    has_dots = re.search(r"\d\. ?\d", text)  # which no country writes with the month first
    return orders if has_dots else [*orders, [day.month, day.day, day.year]]


@lru_cache(maxsize=4_096)
def _time_of_day(text: str) -> time:
    try:
        return parser.parse(text.lower()).time()
    except ValueError:
        raise ValueError(f"“{text}” is not a time of day. Give one such as 18:15.") from None


def _with_zone(moment: datetime, zone: str) -> datetime:
    if not zone:
        return moment
    if zone.upper() in {"Z", "UTC", "GMT"}:
        return moment.replace(tzinfo=UTC)
    if found := _OFFSET.fullmatch(zone):
        sign, hours, minutes = found.groups("0")
        offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
        return moment.replace(tzinfo=timezone(offset))
    # An abbreviation may name several zones, as IST does, or be used all year, as EST is.
    if "/" in zone:
        return in_zone(moment, check_zone(zone))
    raise ValueError(
        f"“{zone}” does not name one time zone. Write an offset such as +02:00, or a name such as "
        "Europe/Paris."
    )
