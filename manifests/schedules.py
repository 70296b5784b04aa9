"""When a manifest is next due."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from cronsim.cronsim import Field
from cronsim.explain import Expression
from django.db import models

from trax.core import clock

BOTH_DAYS = "+"  # before the days of the week: the day of the month must match as well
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
_STEP = re.compile(r"/([0-9]+)")
# Each field, with its unit and the number of values after which it starts again.
_CYCLES = (
    (Field.MINUTE, "minute", 60),
    (Field.HOUR, "hour", 24),
    (Field.DAY, "day", 31),
    (Field.MONTH, "month", 12),
    (Field.DOW, "day", 7),
)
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
    """Return the expression to store: five plain fields."""
    fields = _NICKNAMES.get(expression.strip().lower(), expression).split()
    if expression.lstrip().startswith("@") and len(fields) != _CRON_FIELDS:
        raise ValueError(f"Give five fields, or one of {', '.join(_NICKNAMES)}.")
    if len(fields) != _CRON_FIELDS:
        raise ValueError("Give five fields: minute, hour, day of month, month and day of week.")
    *others, months, weekdays = fields
    both = BOTH_DAYS if weekdays.startswith(BOTH_DAYS) else ""
    weekdays = both + _unwrapped(weekdays.removeprefix(both), _WEEKDAYS)
    expression = " ".join([*others, _unwrapped(months, _MONTHS), weekdays])
    try:
        fires = next(_slots(expression, clock.now()), None)
    except CronSimError as error:
        raise ValueError(f"The expression cannot work: {str(error).lower()}.") from None
    if fires is None:
        raise ValueError("The expression names no date that exists.")
    return expression


def _slots(expression: str, after: datetime) -> CronSim:
    *others, weekdays = expression.split()
    slots = CronSim(" ".join([*others, weekdays.removeprefix(BOTH_DAYS)]), after)
    slots.day_and |= weekdays.startswith(BOTH_DAYS)
    return slots


def check_steps(expression: str) -> None:
    """Refuse a step that is longer than its field, since cron would run more often than it says."""
    for text, (field, unit, cycle) in zip(expression.split(), _CYCLES, strict=True):
        # A whole cycle, such as 60 minutes, runs as it says. Only months differ in length.
        longest = cycle - 1 if field is Field.DAY else cycle
        for step in map(int, _STEP.findall(text)):
            if step > longest:
                raise ValueError(
                    f"Cron cannot run every {step} {unit}s, since a step in this field can be at "
                    f"most {longest}. Schedule it by an interval (`interval_seconds`) instead."
                )


def _cron_in_words(expression: str) -> str:
    day_and, expression = _slots(expression, clock.now()).day_and, expression.replace(BOTH_DAYS, "")
    fields = [
        ",".join(_listed_if_uneven(term, field, cycle) for term in text.split(","))
        for text, (field, _, cycle) in zip(expression.upper().split(), _CYCLES, strict=True)
    ]
    described = Expression(fields)
    # A leading `*` decides whether both day fields must match, and listing may have removed it.
    described.day_and = day_and
    # cronsim writes "21th" and "31th".
    return re.sub(r"(?<=[2-9])([123])th", lambda it: it[1] + _SUFFIXES[it[1]], described.explain())


def _listed_if_uneven(term: str, field: Field, cycle: int) -> str:
    """List the values of a step that does not repeat evenly: `*/45` is not every 45 minutes."""
    step = int(found[1]) if (found := _STEP.search(term)) else 1
    if term.startswith("L") or (step < cycle and cycle % step == 0):
        return term
    values = {value for value in field.parse(term) if isinstance(value, int)}
    if field is Field.DOW:
        values = {value % cycle for value in values}  # Sunday is both 0 and 7
    return ",".join(map(str, sorted(values))) or term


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
            return f"{_cron_in_words(self.cron)} ({self.zone})"
        return self.cron


@lru_cache(maxsize=4_096)
def _next_cron(expression: str, zone: str, after: datetime) -> datetime | None:
    # In the hour that repeats in autumn, cronsim can answer with a time that has passed.
    slots = (slot.astimezone(UTC) for slot in _slots(expression, after.astimezone(ZoneInfo(zone))))
    return next((slot for slot in slots if slot > after), None)
