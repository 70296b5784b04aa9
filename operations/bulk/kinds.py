"""A kind is one thing that a bulk operation can do. Apps register theirs here."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q, QuerySet
from pydantic import TypeAdapter

from operations.bulk.options import CANARY, PACE, SECRETS, EngineOptions, OptionField, Options
from operations.bulk.rehearsal import Rehearser
from operations.bulk.selection import Action, Outcome, Selection
from operations.listings import Listing
from operations.models import BulkOperation, Source
from trax.core.db.paging import MAX_PAGE
from trax.core.db.sizes import groups_by_size
from trax.core.errors import Refusal, Refused
from trax.core.text import counted
from trax.core.values import parse

UndoData = TypeVar("UndoData")

_SMALL_ROW_BYTES = 1_000  # the limit on a batch's rows is enough for these


@dataclass(frozen=True)
class JobCounts:
    """Counts of the jobs that an operation queued, by their current state."""

    waiting: int = 0
    running: int = 0
    completed: int = 0
    failed: int = 0
    cancelled: int = 0
    retrying: int = 0  # of the `failed`, which programs read as every job whose last attempt failed
    suspended: int = 0  # they sleep, or wait for a signal or for children

    def by_state(self) -> dict[str, int]:
        """Counts that add up to the total, since `failed` here leaves out those that retry."""
        return {
            "waiting": self.waiting,
            "running": self.running,
            "suspended": self.suspended,
            "completed": self.completed,
            "failed": self.failed_for_good,
            "retrying": self.retrying,
            "cancelled": self.cancelled,
        }

    @property
    def failed_for_good(self) -> int:
        return self.failed - self.retrying

    @property
    def unfinished(self) -> int:
        return self.waiting + self.running + self.retrying

    @property
    def total(self) -> int:
        return sum(self.by_state().values())


JOB_LABELS = {state: state for state in JobCounts().by_state()} | {
    "waiting": "queued",
    "suspended": "waiting at a step",
}
CountJobs = Callable[[Sequence[BulkOperation]], dict[UUID, JobCounts]]


@dataclass(frozen=True)
class JobTracker:
    """Functions that report on the jobs that a kind queues. A canary needs them."""

    latest: CountJobs
    first_attempts: Callable[[BulkOperation], JobCounts]  # decides if a canary passes
    blocker: Callable[[BulkOperation], str]  # says why its jobs are held, or returns ""
    # Finds the operations with a job that failed for good. Lists use it, as counting is slower.
    with_failures: Callable[[Sequence[BulkOperation]], set[UUID]]


@dataclass(frozen=True)
class Kind:
    """An action over the rows of one list. Once registered, every interface offers it."""

    name: str  # such as CANCEL. It is stored with each operation, so it cannot change
    verb: str  # for buttons and titles
    listing: Listing
    action: Action
    permissions: tuple[str, ...]
    changeable: Q | None = None  # the rows that it would change, which a plan counts
    options: type[Options] = Options
    tracker: JobTracker | None = None
    # For a kind that only asks something of its rows' jobs: what it asks, and how they responded.
    asks: str = ""
    responses: CountJobs | None = None
    # The states of `JobCounts.by_state` that its jobs can be in, and what to call each.
    job_labels: Mapping[str, str] = dataclasses.field(default_factory=JOB_LABELS.copy, hash=False)
    source: Source = Source.FILTER
    batch_size: int = MAX_PAGE
    # The rows that the action changes with little work for each. On PostgreSQL their batches are
    # larger.
    quick_rows: Q | None = None
    # For an action that reads large values: the selected rows that it reads, each annotated with
    # its size as `row_bytes`. The action then gets only a few large rows at a time.
    sized_rows: Callable[[Selection[Any]], QuerySet[Any] | None] = lambda selection: None
    # Given the rows and options, it names the code that a process must have to run the operation.
    needs: Callable[[QuerySet[Any], Any], list[str]] | None = None
    has_code: Callable[[str], bool] = lambda name: False  # whether this process has that code
    rehearser: Rehearser | None = None
    caveat: str = ""  # a sentence that each of its plans shows
    # Conditions that an operator should know of, each with a sentence about `{rows}` that meet it.
    warnings: Sequence[tuple[Q, str]] = dataclasses.field(default=(), hash=False)
    # Sentences about a whole plan, given the rows that it would change, a chunk at a time.
    notes: Callable[[Iterable[QuerySet[Any]], Any], list[str]] = lambda chunks, options: []
    # Gives the payloads for a retry, where they may not be the stored ones.
    retry_payloads: Callable[[Selection], Mapping[Any, Any]] | None = None

    @property
    def is_import(self) -> bool:
        """Whether this is an import, whose ids are line numbers and not primary keys."""
        return self.source == Source.IMPORT

    @property
    def undo(self) -> "Kind | None":
        return kinds.get(_undo_name(self))

    @property
    def count_jobs(self) -> CountJobs | None:
        return self.tracker.latest if self.tracker else self.responses

    @property
    def done_as(self) -> str:
        """What to say of a row that the action has been applied to."""
        return f"asked to {self.asks}" if self.asks else "done"

    def parts_by_size(self, selection: Selection[Any]) -> list[Selection[Any]]:
        """Split a selection, in order, into parts that are small enough to read at once."""
        if (sized := self.sized_rows(selection)) is None:
            return [selection]
        large = dict(sized.filter(row_bytes__gt=_SMALL_ROW_BYTES).values_list("pk", "row_bytes"))
        parts = groups_by_size(selection.row_ids, lambda row_id: large.get(row_id, 0))
        return [dataclasses.replace(selection, row_ids=part) for part in parts]

    def has_code_for(self, operation: BulkOperation) -> bool:
        """Whether this process can run an operation of this kind."""
        return all(map(self.has_code, operation.needs))

    @property
    def description(self) -> str:
        return f"{self.verb} the {self.listing.model._meta.verbose_name_plural} that match."

    @property
    def command(self) -> str:
        """Its subcommand of `trax bulk`."""
        return self.name.lower().replace("_", "-")

    def counted(self, count: int) -> str:
        return counted(count, "row") if self.is_import else self.listing.counted(count)

    @property
    def option_fields(self) -> dict[str, OptionField]:
        """The kind's own options, plus the pace and, if it queues jobs, the canary."""
        engine = (CANARY, PACE) if self.tracker else (PACE,)
        own = (it for it in self.options.declared().values() if not it.name.endswith(SECRETS))
        return {option.name: option for option in (*own, *engine)}

    @property
    def planned_options(self) -> dict[str, OptionField]:
        """The options that shape a plan. The other options can be given when it is confirmed."""
        return {name: each for name, each in self.option_fields.items() if each.shapes_plan}

    @property
    def unplanned_options(self) -> dict[str, OptionField]:
        return {name: each for name, each in self.option_fields.items() if not each.shapes_plan}

    def parse_options(self, values: Mapping[str, Any]) -> tuple[Options, EngineOptions]:
        """Validate the values, and split them into the kind's options and the engine's.

        None, blank text and an empty list count as left out. So does False for an option that this
        kind does not have.
        """
        fields = self.options.declared() | self.option_fields
        given = {name: value for name, value in values.items() if not _is_blank(value)}
        for name in given.keys() - fields.keys():
            if given.pop(name) is not False:
                option = name.replace("_", " ")
                raise Refused(f"{self.name} does not take the option “{option}”. Leave it out.")
        for field in fields.values():
            if field.is_required and field.name not in given:
                raise Refused(f"{self.name} {field.why_needed}")
        engine = {name: given.pop(name) for name in EngineOptions.model_fields if name in given}
        own = parse(self.options, given)
        own.check()
        return own, parse(EngineOptions, engine)


KindT = TypeVar("KindT", bound=Kind)

kinds: dict[str, Kind] = {}


def register(kind: KindT) -> KindT:
    """Register a kind. Call this while the apps load, before the interfaces are built."""
    if kind.name in kinds:
        raise ImproperlyConfigured(f"Two bulk actions are named {kind.name}.")
    # An option's name must not clash: one GraphQL mutation takes the options of all kinds, and a
    # kind's command takes its filter's fields beside its options.
    others = filter_options()
    for name, field in kind.options.declared().items():
        other = others.get(name, field)
        is_taken = name in EngineOptions.model_fields or name in kind.listing.fields
        if is_taken or (other.type, other.is_flag) != (field.type, field.is_flag):
            raise ImproperlyConfigured(
                f"The option `{name}` of {kind.name} has the name of a filter field, or of an"
                " option of another type. Rename it."
            )
        if name.endswith(SECRETS) and name.removesuffix(SECRETS) not in kind.options.declared():
            raise ImproperlyConfigured(
                f"The option `{name}` of {kind.name} would be hidden, as if it held the secrets of"
                " another. Rename it."
            )
    kinds[kind.name] = kind
    return kind


def register_undo(
    kind: Kind,
    undo_data: type[UndoData],
    undo: Callable[[Selection, Mapping[Any, UndoData]], Outcome],
    permissions: tuple[str, ...] | None = None,
    **more: Any,
) -> Kind:
    """Let the operations of a kind be undone.

    With each row that it changes, the kind's action leaves a value of the type `undo_data`, such as
    the row's new version. That is stored as JSON in the batch's own commit. An undo is then an
    operation like any other, planned over the changed rows. `undo` is given their values by id.
    It must compare them with the rows, and fail a row that someone has changed since, so that it
    never overwrites their work. It needs `permissions`, or else those of the kind.
    `more` sets other fields of the undo's own kind.
    """
    adapter: TypeAdapter[Any] = TypeAdapter(dict[Any, undo_data])  # type: ignore[valid-type]

    def action(selection: Selection) -> Outcome:
        stored = {row_id: selection.payloads[row_id] for row_id in selection.row_ids}
        return undo(selection, adapter.validate_python(stored))

    verb = f"Undo “{kind.verb}” on"
    return register(
        Kind(
            _undo_name(kind),
            verb,
            kind.listing,
            action,
            permissions or kind.permissions,
            source=Source.UNDO,
            **more,
        )
    )


def kind_named(name: str) -> Kind:
    if name not in kinds:
        raise Refused(f"This node has no code for the action {name}.", Refusal.WRONG_STATE)
    return kinds[name]


def filter_kinds() -> list[Kind]:
    """The kinds that can be started from a filter."""
    return [kind for kind in kinds.values() if kind.source == Source.FILTER]


def filter_listings() -> dict[str, Listing]:
    return {kind.listing.name: kind.listing for kind in filter_kinds()}


def filter_options() -> dict[str, OptionField]:
    """Return every option of the kinds that can be started from a filter."""
    return {name: field for kind in filter_kinds() for name, field in kind.option_fields.items()}


def _undo_name(kind: Kind) -> str:
    return f"{Source.UNDO}:{kind.name}"


def _is_blank(value: object) -> bool:
    return value in (None, [], ()) or (isinstance(value, str) and not value.strip())
