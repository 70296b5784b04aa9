"""Registers a host project's actions."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, overload

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model, Q
from pydantic import BaseModel

from manifests.access import hidden_trains
from operations.actors import Actor
from operations.bulk.kinds import register, register_undo
from operations.bulk.options import CustomOptions, Options
from operations.bulk.rehearsal import Rehearser
from operations.listings import Listing
from operations.models import Source
from runs.actions import Triggered
from runs.job_counts import JOB_TRACKER
from runs.undo import undo_trigger
from trax.bulk.rows import HostFunction, Replaced, RowChanger, queue_each
from trax.custom_kinds import CustomKind
from trax.trains import Train

M = TypeVar("M", bound=Model)
InputT = TypeVar("InputT")
OptionsT = TypeVar("OptionsT", bound=BaseModel)

ROWS_PER_BATCH = 50  # PostgreSQL slows down past 64 savepoints in one transaction
ROWS_REHEARSED = 20
_ONLY_ITS_COLUMNS = "An undo restores only {}. Other tables are not restored."


@overload
def bulk_action(
    model: type[M],
    *,
    permission: str,
    label: str = ...,
    changeable: Q = ...,
    changes: Sequence[str] = ...,
    filter_fields: Sequence[str] = ...,
) -> Callable[[Callable[[M], object]], Callable[[M], object]]: ...
@overload
def bulk_action(
    model: type[M],
    *,
    permission: str,
    options: type[OptionsT],
    label: str = ...,
    changeable: Q = ...,
    changes: Sequence[str] = ...,
    filter_fields: Sequence[str] = ...,
) -> Callable[[Callable[[M, OptionsT], object]], Callable[[M, OptionsT], object]]: ...
@overload
def bulk_action(
    model: type[M],
    *,
    permission: str,
    train: Train[InputT],
    input: Callable[[M], InputT],
    label: str = ...,
    changeable: Q = ...,
    filter_fields: Sequence[str] = ...,
) -> None: ...
@overload
def bulk_action(
    model: type[M],
    *,
    permission: str,
    train: Train[InputT],
    input: Callable[[M, OptionsT], InputT],
    options: type[OptionsT],
    label: str = ...,
    changeable: Q = ...,
    filter_fields: Sequence[str] = ...,
) -> None: ...
def bulk_action(
    model: type[M],
    *,
    permission: str,
    train: Train[Any] | None = None,
    input: Callable[..., Any] | None = None,
    label: str = "",
    changeable: Q | None = None,
    options: type[BaseModel] | None = None,
    changes: Sequence[str] | None = None,
    filter_fields: Sequence[str] = (),
) -> Any:
    """Register a bulk action for one of your models.

    Start it with `plan`, with `trax bulk run`, or in the admin through `BulkActionsMixin`.

    As a decorator, it registers a function that changes one row. The row is locked, and the call
    has its own savepoint. It may be rolled back and called again, so it must touch only the
    database:

        @bulk_action(Order, permission="shop.change_order")
        def archive(order: Order) -> None:
            order.is_archived = True
            order.save()

    Name the columns that it writes, and it gets a before-and-after preview and an undo:

        @bulk_action(Order, permission="shop.change_order", options=Move, changes=["email"])
        def move_email(order: Order, options: Move) -> None: ...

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
        changeable: Matches the rows that would change, for the plan's estimate. By default a
            plan expects all to. It does not keep the action from being applied to the others.
        options: A pydantic model. The function, or `input`, gets an instance after the row. It is
            shown with the operation, with a mask for each field that is or looks secret.
        changes: The only fields that the function writes in its row. A row in which another
            changes (`auto_now` aside), or that is deleted, fails and is rolled back.
        filter_fields: Lets GraphQL start the action, and filter by these fields only.

    Returns:
        A decorator that returns the function unchanged, or None if `train` is given.

    Raises:
        ImproperlyConfigured: Only one of `train` and `input` is given, `changes` is given with
            them or names no column that can be written, the function does not take the options, or
            the model already has an action for a function or train of this name.
    """
    if (train is None) != (input is None):
        raise ImproperlyConfigured("bulk_action() takes `train` and `input` together.")
    if train is not None and changes is not None:
        raise ImproperlyConfigured("bulk_action() takes `changes` only for a function.")
    if isinstance(changes, str) or isinstance(filter_fields, str):
        raise ImproperlyConfigured("`changes` and `filter_fields` are lists of field names.")
    columns = () if changes is None else _columns(model, changes)

    def kind(
        name: str, action: Any, scope: Callable[[Actor], Q] = lambda _: Q(), **more: Any
    ) -> CustomKind:
        verb = label or name.rpartition(".")[2].replace("_", " ").capitalize()
        listing = Listing(model._meta.label_lower, model, scope=scope, is_host_model=True)
        return register(
            CustomKind(
                f"{Source.CUSTOM}:{listing.name}:{name}",
                verb,
                listing,
                action,
                (permission,),
                changeable or Q(),
                CustomOptions if options else Options,
                source=Source.CUSTOM,
                path=f"{listing.name}.{name}",
                options_model=options,
                filter_fields=tuple(filter_fields),
                **more,
            )
        )

    def decorate(function: Callable[..., object]) -> Callable[..., object]:
        changer = RowChanger(model, _checked(function, options), columns)
        caveat = _ONLY_ITS_COLUMNS.format(", ".join(columns)) if columns else ""
        registered = kind(
            function.__name__,
            changer.apply,
            target=function,
            batch_size=ROWS_PER_BATCH,
            rehearser=Rehearser(changer.try_out, ROWS_REHEARSED) if columns else None,
            caveat=caveat,
        )
        if columns:
            register_undo(
                registered, Replaced, changer.undo, batch_size=ROWS_PER_BATCH, caveat=caveat
            )
        return function

    if train is None or input is None:
        return decorate
    queues = kind(
        train.name,
        partial(queue_each, train, _checked(input, options)),
        lambda actor: Q(pk__in=[]) if train.name in hidden_trains(actor) else Q(),
        target=train,
        tracker=JOB_TRACKER,
    )
    register_undo(queues, Triggered, undo_trigger)
    return None


def _columns(model: type[Model], changes: Sequence[str]) -> tuple[str, ...]:
    writable = {
        name: field.name
        for field in model._meta.concrete_fields
        if not (field.primary_key or field.generated)
        for name in (field.name, field.attname)
    }
    if not changes:
        raise ImproperlyConfigured("`changes` must name at least one field.")
    if unknown := [name for name in changes if name not in writable]:
        raise ImproperlyConfigured(
            f"`changes` names {unknown[0]}, which is no column of {model._meta.label} that an"
            " action can write."
        )
    return tuple(dict.fromkeys(writable[name] for name in changes))


def _checked(function: Callable[..., object], options: Any) -> HostFunction:
    if options is not None:
        if not (isinstance(options, type) and issubclass(options, BaseModel)):
            raise ImproperlyConfigured("`options` must be a subclass of pydantic's BaseModel.")
        try:
            inspect.signature(function, follow_wrapped=False).bind("row", "options")
        except TypeError:
            raise ImproperlyConfigured(
                "With `options`, an action's function takes a row and then the options."
            ) from None
    return HostFunction(function, options)
