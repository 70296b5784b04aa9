"""Registers a host project's actions."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, overload

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model, Q

from manifests.access import hidden_trains
from operations.actors import Actor
from operations.bulk.kinds import Kind, register, register_undo
from operations.listings import Listing
from operations.models import Source
from runs.actions import Triggered
from runs.job_counts import JOB_TRACKER
from runs.undo import undo_trigger
from trax.bulk.rows import RowFunction, change_each, queue_each
from trax.trains import Train

M = TypeVar("M", bound=Model)
InputT = TypeVar("InputT")

ROWS_PER_BATCH = 50  # PostgreSQL slows down past 64 savepoints in one transaction


@overload
def bulk_action(
    model: type[M], *, permission: str, label: str = ..., changeable: Q = ...
) -> Callable[[RowFunction[M]], RowFunction[M]]: ...
@overload
def bulk_action(
    model: type[M],
    *,
    permission: str,
    train: Train[InputT],
    input: Callable[[M], InputT],
    label: str = ...,
    changeable: Q = ...,
) -> None: ...
def bulk_action(
    model: type[M],
    *,
    permission: str,
    train: Train[Any] | None = None,
    input: Callable[[M], Any] | None = None,
    label: str = "",
    changeable: Q | None = None,
) -> Any:
    """Register a bulk action for one of your models. `BulkActionsMixin` offers it in the admin.

    As a decorator, it registers a function that changes one row. The row is locked, and the call
    has its own savepoint. It may be rolled back and called again, so it must touch only the
    database:

        @bulk_action(Order, permission="shop.change_order")
        def archive(order: Order) -> None:
            order.is_archived = True
            order.save()

    For work with outside effects, pass `train` and `input` to queue a job for each row. This form
    also has a canary and an undo:

        bulk_action(Order, permission="shop.refund_order", train=refund, input=lambda o: o.pk)

    Either function may raise `ItemFailed` to fail its row. An invalid input, or a row that the
    database rejects, also fails alone. Any other exception stops the operation as FAILED, and it
    can be resumed. Register actions in `admin.py` or `trains.py`, so that every process has them.

    Args:
        model: The model to act on. It must be in the default database.
        permission: The permission that a user needs, as "app_label.codename".
        train: The train to queue for each row.
        input: Takes a row and returns the input of its job.
        label: The action's name in the admin. By default it is made from the name of the
            function or the train.
        changeable: Matches the rows that would change, for the plan's count. By default a plan
            expects all to. It does not keep the action from being applied to the others.

    Returns:
        A decorator that returns the function unchanged, or None if `train` is given.

    Raises:
        ImproperlyConfigured: Only one of `train` and `input` is given, or the model already has
            an action for a function or train of this name.
    """
    if (train is None) != (input is None):
        raise ImproperlyConfigured("bulk_action() takes `train` and `input` together.")

    def kind(
        name: str, action: Any, scope: Callable[[Actor], Q] = lambda _: Q(), **more: Any
    ) -> Kind:
        verb = label or name.rpartition(".")[2].replace("_", " ").capitalize()
        listing = Listing(model._meta.label_lower, model, scope=scope, is_host_model=True)
        return register(
            Kind(
                f"{Source.CUSTOM}:{listing.name}:{name}",
                verb,
                listing,
                action,
                (permission,),
                changeable or Q(),
                source=Source.CUSTOM,
                **more,
            )
        )

    def decorate(function: RowFunction[M]) -> RowFunction[M]:
        kind(function.__name__, partial(change_each, function), batch_size=ROWS_PER_BATCH)
        return function

    if train is None or input is None:
        return decorate
    queues = kind(
        train.name,
        partial(queue_each, train, input),
        lambda actor: Q(pk__in=[]) if train.name in hidden_trains(actor) else Q(),
        tracker=JOB_TRACKER,
    )
    register_undo(queues, Triggered, undo_trigger)
    return None
