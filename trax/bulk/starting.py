"""Plans and runs a host project's action from Python."""

import time
from collections.abc import Callable
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet

from operations.actors import Actor
from operations.audit import audited
from operations.bulk import access, controls, forecast, plans, progress, retry_and_undo, runner
from operations.bulk.rehearsal import Rehearsal
from operations.models import BulkOperation, Status
from trax.core.errors import Refusal, Refused
from trax.custom_kinds import CustomKind, custom_kind, custom_kinds
from trax.trains import Train


class Operation:
    """A plan, and once it is confirmed, its progress. `plan` returns one.

    Its figures are as of the last `confirm`, `wait` or `refresh`.
    """

    def __init__(self, stored: BulkOperation) -> None:
        self._stored = stored

    def __repr__(self) -> str:
        return f"<Operation {self.id} {self.status}>"

    @property
    def id(self) -> UUID:
        """Its id, for `trax bulk` and GraphQL."""
        return self._stored.pk

    @property
    def status(self) -> str:
        """PLANNED, RUNNING, PAUSED, FINISHED, FAILED or CANCELED."""
        return self._stored.status

    @property
    def total(self) -> int:
        """How many rows it covers."""
        return self._stored.total

    @property
    def done(self) -> int:
        """How many rows it has been applied to without failing."""
        return self._stored.done

    @property
    def changed(self) -> int:
        """How many of those it changed."""
        return self._stored.changed

    @property
    def failed(self) -> int:
        """How many rows failed."""
        return self._stored.failed

    @property
    def message(self) -> str:
        """Where it is, or how it ended, in words."""
        return progress.message(self._stored)

    @property
    def preview(self) -> Rehearsal | None:
        """What the plan found when it tried its first rows, if the action has `changes`.

        Each of its `rows` has a `key`, and a `problem` or `changes` of (field, before, after).
        """
        return access.rehearsal_of(self._stored, Actor.command_line())

    def failures(self) -> dict[str, str]:
        """Return the reason for each row that failed, by its primary key as text."""
        return dict(self._stored.failures.values_list("key", "reason"))

    def refresh(self) -> Self:
        """Read its progress again, and return it."""
        self._stored.refresh_from_db()
        forecast.refreshed(self._stored, Actor.command_line())
        return self

    def confirm(
        self, *, per_second: float | None = None, canary: int | None = None, note: str | None = None
    ) -> Self:
        """Start it, and return at once. Confirming again changes nothing.

        Args:
            per_second: The most rows a second. By default it runs at full speed, or if it is a
                retry, at the pace that `plan_retry` gave it.
            canary: For an action that queues jobs, how many to try before the rest.
            note: Why. It is kept with the operation.

        Raises:
            Refused: The plan is over 15 minutes old, or a value is invalid.
        """
        actor, given = (
            Actor.command_line(),
            {"per_second": per_second, "canary": canary, "note": note},
        )
        options = self._stored.all_options | {
            name: value for name, value in given.items() if value is not None
        }
        with audited(actor, "python confirm") as record:
            self._stored = record.about(controls.confirm(self.id, actor, options))
        return self

    def wait(self, timeout: float | None = None) -> Self:
        """Block until it has ended or is paused, and return it. Check `status` and `failed`.

        It runs the batches itself, beside any node. Jobs that it queues still need a node.

        Args:
            timeout: The most seconds to wait, checked between batches, or None for no limit.

        Raises:
            Refused: It has not been confirmed. Or this process lacks code that it needs, and no
                node has run it for ten seconds. It carries on once one with that code does.
            TimeoutError: It was still running. Any node carries on with it.
        """
        self._stored.refresh_from_db()
        if self.status == Status.PLANNED:
            raise controls.wrong_state(self._stored, "Call confirm() first.")
        began = time.monotonic()
        for _ in runner.drive(self._stored):
            if why := runner.why_stranded(self._stored):
                raise controls.wrong_state(self._stored, f"{why} No node is running it.")
            if timeout is not None and time.monotonic() - began >= timeout:
                raise TimeoutError(f"Operation {self.id} has not ended. {self.message}")
        return self

    def plan_retry(self, *, full_speed: bool = False) -> "Operation":
        """Plan the same action, with the same options and pace, over the rows that failed.

        Args:
            full_speed: Drop the pace.

        Raises:
            Refused: It has not ended, or no row failed.
        """
        return _planned(
            "retry", lambda actor: retry_and_undo.plan_retry(self.id, actor, full_speed=full_speed)
        )

    def plan_undo(self) -> "Operation":
        """Plan the reverse over the rows that it changed.

        Raises:
            Refused: It has not ended, it changed nothing, or its action has no undo.
        """
        return _planned("undo", lambda actor: retry_and_undo.plan_undo(self.id, actor))


def plan(
    action: Callable[..., object] | Train[Any] | str, rows: QuerySet[Any], /, **options: Any
) -> Operation:
    """Store the rows that a query matches now as a plan. Nothing changes until it is confirmed.

        operation = plan(move_email, Order.objects.filter(is_open=True), domain="example.org")
        operation.confirm(per_second=500)
        operation.wait()

    Like the command, it checks no permission. A query that matches nothing gives an empty plan, so
    that a script can be run twice.

    Args:
        action: The function or the train that `bulk_action` registered, or the action's name, such
            as "shop.order.move_email".
        rows: A query of the action's model.
        **options: Values for the action's `options`.

    Raises:
        Refused: There is no such action for this model, or an option is invalid.
    """

    def store(actor: Actor) -> BulkOperation:
        kind = _kind_of(action, rows)
        return plans.plan_rows(
            kind,
            actor,
            kind.listing.among(rows, actor),
            kind.options_from_python(options),
            may_be_empty=True,
            description="that were chosen in Python",
        )

    return _planned("plan", store)


def _kind_of(action: object, rows: QuerySet[Any]) -> CustomKind:
    if not isinstance(rows, QuerySet):
        raise TypeError("plan() takes a QuerySet, such as Order.objects.all().")
    if isinstance(action, str):
        found = [custom_kind(action)]
    else:
        found = [kind for kind in custom_kinds().values() if kind.target is action]
    table = rows.model._meta.concrete_model
    fitting = [kind for kind in found if kind.listing.model._meta.concrete_model is table]
    if not fitting:
        message = f"That is not a bulk action of {rows.model._meta.label}. Use `bulk_action` first."
        raise Refused(message, Refusal.NOT_FOUND)
    return max(fitting, key=lambda kind: kind.listing.model is rows.model)


def _planned(name: str, store: Callable[[Actor], BulkOperation]) -> Operation:
    actor = Actor.command_line()
    with audited(actor, f"python {name}", atomic=False) as record:
        return Operation(forecast.refreshed(record.about(store(actor)), actor))
