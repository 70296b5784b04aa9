"""A list of rows: its model, its filter, and who may see which of them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS, router
from django.db.models import Model, Q, QuerySet

from operations.actors import Actor, permission
from operations.filters import Filter, FilterField
from trax.core.text import counted


@dataclass(frozen=True)
class RowTrains:
    """Where a list's rows name their trains, which `operations.involved_trains` records."""

    hidden_from: Callable[[Actor], Collection[str]]
    columns: tuple[str, ...] = ("train_name",)
    can_change: bool = True  # whether a row can move to another train

    def of(self, rows: QuerySet[Any]) -> set[str | None]:
        return {
            name for row in rows.order_by().values_list(*self.columns).distinct() for name in row
        }


@dataclass(frozen=True)
class Listing:
    """A list of rows that every interface shows: its model, its filter, and who sees which."""

    name: str  # as GraphQL and stored filters call it
    model: type[Model]
    filter: type[Filter] = Filter
    scope: Callable[[Actor], Q] = lambda actor: Q()  # empty for an actor who sees every row
    # True for a host project's model, whose admin may hide rows in ways that Trax cannot see.
    is_host_model: bool = False
    # What it takes to see the inputs of its rows, where those belong to another model.
    input_permissions: tuple[str, ...] = ()
    trains: RowTrains | None = None  # without it, its operations' trains are unknown
    viewed_with: tuple[str, ...] = ()  # for a model that has no view permission of its own

    @property
    def view_permissions(self) -> tuple[str, ...]:
        return self.viewed_with or (permission("view", self.model),)

    @property
    def fields(self) -> dict[str, FilterField]:
        return self.filter.declared()

    def visible(self, actor: Actor) -> QuerySet[Any]:
        # Never a replica, whose rows may be older than the locks that were just taken on them.
        return self.model._default_manager.using(DEFAULT_DB_ALIAS).filter(self.scope(actor))

    def touching_hidden(self, actor: Actor) -> Q:
        """Matches the rows that name, in any of their columns, a train that the actor is denied."""
        if not (self.trains and (hidden := sorted(self.trains.hidden_from(actor)))):
            return Q()
        return Q(*((f"{name}__in", hidden) for name in self.trains.columns), _connector=Q.OR)

    def among(self, chosen: QuerySet[Any], actor: Actor) -> QuerySet[Any]:
        """The visible rows of someone else's query, once each, whatever it joins or slices."""
        return self.visible(actor).filter(pk__in=chosen.values("pk"))

    def readable(self, actor: Actor) -> QuerySet[Any]:
        actor.require(*self.view_permissions)
        return self.visible(actor)

    def shows_inputs_to(self, actor: Actor) -> bool:
        return actor.can(*self.input_permissions)

    def counted(self, count: int) -> str:
        meta = self.model._meta
        return counted(count, str(meta.verbose_name), str(meta.verbose_name_plural))

    def routing_problem(self) -> str:
        """Return an error message if the model is not in the default database, or else "".

        A batch's changes commit with its operation's row, so both need the same database.
        """
        if (alias := router.db_for_write(self.model)) == DEFAULT_DB_ALIAS:
            return ""
        return (
            f"{self.model._meta.label} is routed to the database “{alias}”, but a bulk action needs"
            " its model in the default one. Queue a job for each row instead."
        )
