"""The shape of an action: it takes a selection of rows, and gives an outcome for each."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from operations.actors import Actor
from operations.db.sql import AnyOf
from operations.errors import Refused
from operations.text import is_storable

if TYPE_CHECKING:
    from operations.models import BulkOperation

GONE = "It no longer exists."
CHANGED_SINCE = "It has been changed since."
MAX_NOTE = 1_000
SLOWEST_PACE, FASTEST_PACE = 0.001, 1_000_000
MAX_CANARY = 1_000_000


@dataclass(frozen=True)
class Options:
    ask_afresh: bool = False
    note: str | None = None
    per_second: float | None = None
    canary: int | None = None

    def check_ranges(self) -> None:
        pace = self.per_second
        if pace is not None and (math.isnan(pace) or not SLOWEST_PACE <= pace <= FASTEST_PACE):
            raise Refused(f"The pace must be from {SLOWEST_PACE} to {FASTEST_PACE:,} a second.")
        if self.canary is not None and not 1 <= self.canary <= MAX_CANARY:
            raise Refused(f"The canary must be from 1 to {MAX_CANARY:,} ids.")
        if self.note and len(self.note) > MAX_NOTE:
            raise Refused(f"The note is too long. Keep it to {MAX_NOTE:,} characters.")
        if self.note and not is_storable(self.note):
            raise Refused("The note cannot hold NUL or a lone surrogate.")


@dataclass(frozen=True)
class Selection:
    keys: Sequence[Any]
    visible: QuerySet[Any]
    actor: Actor
    options: Options = field(default_factory=Options)
    operation: "BulkOperation | None" = None
    payloads: Mapping[Any, Any] = field(default_factory=dict)  # an undo's memos, an import's rows

    @property
    def rows(self) -> QuerySet[Any]:
        return self.visible.filter(AnyOf("pk", self.keys))

    @property
    def is_canary(self) -> bool:
        return self.operation is not None and self.operation.is_trying_canary


@dataclass
class Outcome:
    """An action leaves out the keys that it did not find; those fail as gone."""

    changed: dict[Any, Any] = field(default_factory=dict)  # each with what an undo needs, as JSON
    unchanged: list[Any] = field(default_factory=list)  # already in the state asked for
    failed: dict[Any, str] = field(default_factory=dict)

    @property
    def done(self) -> int:
        return len(self.changed) + len(self.unchanged)

    def add(self, other: "Outcome") -> None:
        self.changed |= other.changed
        self.unchanged += other.unchanged
        self.failed |= other.failed


# It may run again before it commits once, so it must touch nothing but the database.
Action = Callable[[Selection], Outcome]
