"""How a kind tries its action without changing anything, and what such a trial finds."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from operations.bulk.selection import Action
from operations.bulk.summary import Summary
from trax.core.text import counted


@dataclass(frozen=True)
class Rehearser:
    """For a kind whose outcome depends on each row's values. Neither function changes a row."""

    try_out: Action  # returns the outcome that the action would have, with its `values`
    most_rows: int  # to try out, so that a plan of any size answers in a few seconds
    # A cheaper look at the rows past `most_rows`. It gives only their `values`, and the failures
    # that are plain to see. The action must then refuse a row that `differs_from_plan`.
    skim: Action | None = None
    applies_to: Callable[[Any], bool] = lambda options: True


class Reason(BaseModel):
    reason: str
    count: int


class Rehearsal(Summary):
    """What a plan would do. `changing` and `failing` count only the rows that were `tried`."""

    at: datetime | None = None
    tried: int = 0
    changing: int = 0
    failing: int = 0
    reasons: list[Reason] = Field(default=[])  # the commonest reasons for failing
    warnings: list[str] = Field(default=[])
    # Rows that are known not to change, but were not tried to see whether they would fail.
    left_alone: int = 0

    @property
    def unchanged(self) -> int:
        return self.tried - self.changing - self.failing

    @property
    def failing_for_other_reasons(self) -> int:
        return self.failing - sum(each.count for each in self.reasons)

    def unknown(self, total: int) -> int:
        """How many of the plan's rows may or may not change."""
        return total - self.tried - self.left_alone

    def in_words(self, total: int) -> str:
        counts = f"{self.changing:,} would change and {self.failing:,} would fail."
        if self.tried == total:
            return counts
        tried = f"Of the {counted(self.tried, 'row')} tried, {counts}"
        rest = "would not change" if self.left_alone else "may change or fail"
        return f"{tried} The other {total - self.tried:,} {rest}."
