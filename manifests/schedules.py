"""When a manifest is next due."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from django.db import models

from operations import clock

_CRON_FIELDS = 5
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_RANGE = re.compile(r"(\w+)-(\w+)(?:/([1-9][0-9]*))?")
_SUFFIXES = {"1": "st", "2": "nd", "3": "rd"}
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


class ScheduleType(models.TextChoices):
    CRON = "CRON"
    INTERVAL = "INTERVAL"
    ONCE = "ONCE"
    DEPENDENT = "DEPENDENT"
    ON_DEMAND = "ON_DEMAND", "On demand"


@lru_cache(maxsize=4_096)
def check_cron(expression: str) -> str:
    """Return the expression to store: five plain fields, which every release can read."""
    fields = _NICKNAMES.get(expression.strip().lower(), expression).split()
    if expression.lstrip().startswith("@") and len(fields) != _CRON_FIELDS:
        raise ValueError(f"Give five fields, or one of {', '.join(_NICKNAMES)}.")
    if len(fields) != _CRON_FIELDS:
        raise ValueError("Give five fields: minute, hour, day of month, month and day of week.")
    *others, months, weekdays = fields
    expression = " ".join([*others, _unwrapped(months, _MONTHS), _unwrapped(weekdays, _WEEKDAYS)])
    try:
        fires = next(CronSim(expression, clock.now()), None)
    except CronSimError as error:
        raise ValueError(f"The expression cannot work: {str(error).lower()}.") from None
    if fires is None:
        raise ValueError("The expression names no date that exists.")
    return expression


def _unwrapped(field: str, names: tuple[str, ...]) -> str:
    """List each range that runs over the end of the week or the year, which cronsim refuses."""

    def listed(term: str) -> str:
        if not (found := _RANGE.fullmatch(term.upper())):
            return term
        first, last, step = found.groups()
        # Other numbers that run backwards, such as 5-1, are more likely a slip.
        if names is _WEEKDAYS and last in {"0", "SUN"}:
            numbered = {str(number): name for number, name in enumerate(names)}
            first, last = numbered.get(first, first), "SUN"
        if first not in names or last not in names[: names.index(first)]:
            return term
        covered = names[names.index(first) :] + names[: names.index(last) + 1]
        return ",".join(covered[:: int(step or 1)])

    return ",".join(map(listed, field.split(",")))


@dataclass(frozen=True)
class Recurrence:
    """A cron expression or an interval."""

    cron: str
    zone: str
    interval_seconds: int | None

    def following(self, now: datetime, slot: datetime | None = None) -> datetime | None:
        """Return the first slot after `now`. An interval stays aligned with an earlier `slot`."""
        if not self.interval_seconds:
            return _next_cron(self.cron, self.zone, now.replace(second=0, microsecond=0))
        interval, slot = timedelta(seconds=self.interval_seconds), slot or now
        return slot + ((now - slot) // interval + 1) * interval

    def slots_from(self, first: datetime | None) -> Iterator[datetime]:
        while first:
            yield first
            first = self.following(first)

    def in_words(self) -> str:
        if seconds := self.interval_seconds:
            unit, size = next(pair for pair in _UNITS if seconds % pair[1] == 0)
            return f"Every {unit}" if seconds == size else f"Every {seconds // size:,} {unit}s"
        with suppress(CronSimError):
            words = CronSim(self.cron, clock.now()).explain()
            # cronsim writes "21th" and "31th".
            words = re.sub(r"(?<=[2-9])([123])th", lambda it: it[1] + _SUFFIXES[it[1]], words)
            return f"{words} ({self.zone})"
        return self.cron


@lru_cache(maxsize=4_096)
def _next_cron(expression: str, zone: str, after: datetime) -> datetime | None:
    # In the hour that repeats in autumn, cronsim can answer with a time that has passed.
    slots = (slot.astimezone(UTC) for slot in CronSim(expression, after.astimezone(ZoneInfo(zone))))
    return next((slot for slot in slots if slot > after), None)
