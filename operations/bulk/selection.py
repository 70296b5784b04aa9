"""The shape of an action: it takes a selection of rows, and gives an outcome for each."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from django.db.models import QuerySet
from typing_extensions import TypeVar

from operations.actors import Actor
from operations.bulk.options import Options
from operations.bulk.summary import RowValues
from operations.models import BulkOperation
from trax.core.db.sql import AnyOf

GONE = "It no longer exists."
CHANGED_SINCE = "It has been changed since."
DIFFERS_FROM_PLAN = "It no longer holds the value that the plan showed."

OptionsT = TypeVar("OptionsT", bound=Options, default=Options, covariant=True)


@dataclass(frozen=True)
class Selection(Generic[OptionsT]):
    """The rows that an action is asked to change, who asks, and with which options."""

    row_ids: Sequence[Any]
    visible: QuerySet[Any]  # every row of the list that the actor may see
    actor: Actor
    options: OptionsT
    # The operation is None when a request acts directly on a short list of ids.
    operation: BulkOperation | None = None
    # Each row's undo data, import intent, or digest of what the plan showed, as JSON by row id.
    payloads: Mapping[Any, Any] = field(default_factory=dict)

    @property
    def rows(self) -> QuerySet[Any]:
        """The selected rows that still exist, and that the actor may see. They are not locked."""
        return self.visible.filter(AnyOf("pk", self.row_ids))

    @property
    def visible_ids(self) -> Sequence[Any]:
        """The ids that the actor may act on, for a statement that cannot start from `rows`."""
        if not self.visible.query.has_filters():
            return self.row_ids
        return list(self.rows.values_list("pk", flat=True))

    def rows_besides(self, row_ids: Container[Any]) -> QuerySet[Any]:
        """The rows that a guarded statement did not change, to find out why."""
        rest = [row_id for row_id in self.row_ids if row_id not in row_ids]
        return self.visible.filter(AnyOf("pk", rest)) if rest else self.visible.none()

    def differs_from_plan(self, row_id: Any, values: RowValues) -> bool:
        """Whether a row has come to hold other values than those that its plan was shown with."""
        shown = self.payloads.get(row_id)
        return shown is not None and shown != values.digest

    @property
    def is_canary(self) -> bool:
        return self.operation is not None and self.operation.is_trying_canary


@dataclass
class Outcome:
    """The result for each id. An action leaves out the ids that it did not find."""

    changed: dict[Any, Any] = field(default_factory=dict)  # each with its undo data, or None
    unchanged: list[Any] = field(default_factory=list)  # already in the requested state
    failed: dict[Any, str] = field(default_factory=dict)  # each with the reason
    missing: set[Any] = field(default_factory=set)  # which of the failed ones were not found
    values: dict[Any, RowValues] = field(default_factory=dict)  # if the action changes values

    @property
    def done(self) -> int:
        return len(self.changed) + len(self.unchanged)

    def add(self, other: "Outcome") -> None:
        self.changed |= other.changed
        self.unchanged += other.unchanged
        self.failed |= other.failed
        self.missing |= other.missing
        self.values |= other.values


# An action may be rolled back and run again, so it must touch nothing but the database.
Action = Callable[[Selection[Any]], Outcome]
