"""How often a train's jobs may start."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Self

MAX_RATE_LENGTH = 20
_SECONDS = {"s": 1, "m": 60, "h": 3_600}
_FORMAT = re.compile(r"([1-9][0-9]{0,5})/([smh])")
# A dispatcher always wakes a little late. Unless the next start made up for that, the rate would
# never be reached. A start that is later than `_IDLE` had no job waiting, and earns nothing.
_MADE_UP = timedelta(milliseconds=20)
_IDLE = timedelta(milliseconds=250)
_SENT_AHEAD = timedelta(milliseconds=250)


def check_rate(text: str) -> str:
    Rate.parse(text)
    return text


@dataclass(frozen=True)
class Rate:
    """Starts take turns, one every `interval`. `turn` is the next one's time, or None at first."""

    interval: timedelta

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Self:
        if not (match := _FORMAT.fullmatch(text)):
            raise ValueError("Give 1 to 999,999 starts a second, minute or hour: 10/s, 5/m or 1/h.")
        return cls(timedelta(seconds=_SECONDS[match[2]] / int(match[1])))

    def starts_allowed(self, turn: datetime | None, now: datetime) -> int:
        return max(0, (now - _first_usable(turn, now)) // self.interval + 1)

    def turns_soon(self, turn: datetime | None, now: datetime) -> int:
        """How many turns come soon enough for a fleet's worker to wait for them."""
        return (now + _SENT_AHEAD - max(turn or now, now)) // self.interval + 1

    def turn_after(self, starts: int, turn: datetime | None, now: datetime) -> datetime:
        return _first_usable(turn, now) + starts * self.interval


def _first_usable(turn: datetime | None, now: datetime) -> datetime:
    return now if turn is None or now - turn > _IDLE else max(turn, now - _MADE_UP)
