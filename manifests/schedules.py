"""When a manifest is next due."""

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
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


class ScheduleType(models.TextChoices):
    CRON = "CRON"
    INTERVAL = "INTERVAL"
    ONCE = "ONCE"
    DEPENDENT = "DEPENDENT"
    ON_DEMAND = "ON_DEMAND", "On demand"


@lru_cache(maxsize=4_096)
def check_cron(expression: str) -> str:
    fields = expression.split()
    if len(fields) != _CRON_FIELDS:
        raise ValueError("Give five fields: minute, hour, day of month, month and day of week.")
    try:
        fires = next(CronSim(expression, clock.now()), None)
    except CronSimError as error:
        raise ValueError(f"The expression cannot work: {str(error).lower()}.") from None
    if fires is None:
        raise ValueError("The expression names no date that exists.")
    return " ".join(fields)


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
            return f"{CronSim(self.cron, clock.now()).explain()} ({self.zone})"
        return self.cron


@lru_cache(maxsize=4_096)
def _next_cron(expression: str, zone: str, after: datetime) -> datetime | None:
    # In the hour that repeats in autumn, cronsim can answer with a time that has passed.
    slots = (slot.astimezone(UTC) for slot in CronSim(expression, after.astimezone(ZoneInfo(zone))))
    return next((slot for slot in slots if slot > after), None)
