"""What a plan would do to its rows, value by value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from operations.bulk.selection import Selection
from operations.text import counted, storable

_SHOWN = 10  # of the rows that would change, and as many of those that would fail
_CHANGES_SHOWN = 20
_MAX_TEXT = 300


class Change(NamedTuple):
    field: str
    before: str
    after: str


class RowPreview(NamedTuple):
    """With neither changes nor a problem, the row needs no change."""

    key: Any
    changes: Iterable[Change] = ()  # read only if the row is shown, so it may be a generator
    problem: str = ""
    is_changed: bool = False


@dataclass(frozen=True)
class Rehearser:
    """How a kind tries its action without changing anything."""

    preview: Callable[[Selection[Any]], Iterable[RowPreview]]
    most_rows: int  # so that a plan of any size answers in a few seconds
    applies_to: Callable[[Any], bool] = lambda options: True


class ShownRow(BaseModel):
    key: str
    changes: list[Change]
    problem: str


class Rehearsal(BaseModel):
    """The counts are of the rows that were `tried`, which are the plan's first."""

    tried: int = 0
    changing: int = 0
    failing: int = 0
    rows: list[ShownRow] = []

    def add(self, row: RowPreview) -> None:
        if row.problem:
            self.failing += 1
        elif row.is_changed:
            self.changing += 1
        else:
            return
        if (self.failing if row.problem else self.changing) <= _SHOWN:
            changes = [Change(*map(_cut, change)) for change in row.changes][:_CHANGES_SHOWN]
            self.rows.append(ShownRow(key=str(row.key), changes=changes, problem=_cut(row.problem)))

    def in_words(self, total: int) -> str:
        which = "" if self.tried == total else f"Of the first {counted(self.tried, 'row')}, "
        return f"{which}{self.changing:,} would change and {self.failing:,} would fail."


def _cut(text: str) -> str:
    return storable(text, _MAX_TEXT)
