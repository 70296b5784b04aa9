"""Apps register their lists and kinds here, as models register with the admin."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, router
from django.db.models import Model, Q, QuerySet

from operations.actors import Actor, permission
from operations.bulk.selection import Action, Options
from operations.errors import Refusal, Refused
from operations.filters import Filter, FilterField
from operations.text import counted

if TYPE_CHECKING:
    from operations.models import BulkOperation

BATCH_SIZE = 500
IMPORT = "IMPORT:"


@dataclass(frozen=True)
class Listing:
    name: str
    model: type[Model]
    filter: type[Filter] = Filter
    scope: Callable[[Actor], Q] = lambda actor: Q()  # empty for an actor who sees every row

    @property
    def fields(self) -> dict[str, FilterField]:
        return self.filter.declared()

    def visible(self, actor: Actor) -> QuerySet[Any]:
        # Never a replica, whose rows may be older than the locks that were just taken on them.
        return self.model._default_manager.using(DEFAULT_DB_ALIAS).filter(self.scope(actor))

    def readable(self, actor: Actor) -> QuerySet[Any]:
        actor.require(permission("view", self.model))
        return self.visible(actor)

    def counted(self, count: int) -> str:
        meta = self.model._meta
        return counted(count, str(meta.verbose_name), str(meta.verbose_name_plural))


@dataclass(frozen=True)
class JobCounts:
    """How the jobs that an operation queued have fared so far."""

    waiting: int = 0
    running: int = 0
    completed: int = 0
    failed: int = 0
    cancelled: int = 0

    def __str__(self) -> str:
        counts = f"{self.waiting:,} waiting, {self.running:,} running, {self.completed:,} completed"
        return f"{counts}, {self.failed:,} failed again, {self.cancelled:,} cancelled"

    @property
    def total(self) -> int:
        return self.waiting + self.running + self.completed + self.failed + self.cancelled


@dataclass(frozen=True)
class JobTracker:
    """How a kind that queues jobs reports on them."""

    latest: Callable[[Sequence["BulkOperation"]], dict[UUID, JobCounts]]
    first_attempts: Callable[["BulkOperation"], JobCounts]  # judges a canary
    blocker: Callable[["BulkOperation"], str]  # what holds its waiting jobs, if anything does


@dataclass(frozen=True)
class Kind:
    name: str  # such as CANCEL, or FAMILY:detail, such as UNDO:REQUEUE
    verb: str
    listing: Listing
    action: Action
    permissions: tuple[str, ...]
    changeable: Q | None = None  # the rows that it would change; without this, a plan rehearses
    takes_ask_afresh: bool = False
    needs_note: bool = False
    tracker: JobTracker | None = None
    batch_size: int = BATCH_SIZE
    calls_host_code: bool = False  # which may take any time for each row
    has: Container[str] = ()  # what this process can offer to an operation's `needs`

    @property
    def is_import(self) -> bool:
        """An import's keys are line numbers, not rows of its list."""
        return self.name.startswith(IMPORT)

    @property
    def undo(self) -> "Kind | None":
        return kinds.get(f"UNDO:{self.name}")

    def counted(self, count: int) -> str:
        return counted(count, "row") if self.is_import else self.listing.counted(count)

    @property
    def foreign_options(self) -> list[str]:
        """The options that it does not take."""
        taken = {
            "ask_afresh": self.takes_ask_afresh,
            "note": self.needs_note,
            "canary": self.tracker,
        }
        return [name for name, is_taken in taken.items() if not is_taken]

    def check(self, options: Options) -> None:
        for name in self.foreign_options:
            if getattr(options, name) != getattr(Options(), name):
                option = name.replace("_", " ")
                raise Refused(f"{self.name} does not take the option “{option}”. Leave it out.")
        options.check_ranges()
        if self.needs_note and not (options.note or "").strip():
            raise Refused(f"{self.name} needs a note that says why.")


kinds: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    if kind.name in kinds:
        raise ImproperlyConfigured(f"Two bulk actions are named {kind.name}.")
    kinds[kind.name] = kind
    return kind


def register_undo(kind: Kind, action: Action) -> Kind:
    """`action` gets each key that `kind` changed, with the memo that it left as the payload."""
    verb = f"Undo “{kind.verb}” on"
    return register(Kind(f"UNDO:{kind.name}", verb, kind.listing, action, kind.permissions))


def routing_problem(model: type[Model]) -> str:
    """A batch's changes must commit with the operation's own row, and so in the same database."""
    if (alias := router.db_for_write(model)) == DEFAULT_DB_ALIAS:
        return ""
    return (
        f"{model._meta.label} is routed to the database “{alias}”, but a bulk action needs its"
        " model in the default one. Queue a job for each row instead."
    )


def kind_named(name: str) -> Kind:
    if name not in kinds:
        raise Refused(f"This node has no code for the action {name}.", Refusal.WRONG_STATE)
    return kinds[name]


def filter_kinds() -> list[Kind]:
    """The kinds that can be started from a filter."""
    return [kind for kind in kinds.values() if ":" not in kind.name]


def filter_listings() -> dict[str, Listing]:
    return {kind.listing.name: kind.listing for kind in filter_kinds()}


def is_restricted(actor: Actor) -> bool:
    """Whether any list hides rows from the actor."""
    return any(scope(actor) for scope in {listing.scope for listing in filter_listings().values()})
