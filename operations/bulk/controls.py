"""Start, confirm, pause, resume and stop. Each waits for the current batch, on any node."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from operations.actors import Actor
from operations.bulk import pace, plans
from operations.bulk.access import readable_operations, visible_operations
from operations.bulk.canary import start_again
from operations.bulk.kinds import Kind, kind_named
from operations.bulk.lifecycle import can_move, move
from operations.bulk.options import EngineOptions, OptionValues
from operations.conf import node_name
from operations.filters import Filter
from operations.models import BulkOperation, CanaryState, NodeLock, Status
from trax.core import clock
from trax.core.db.sql import lock
from trax.core.errors import Refusal, Refused
from trax.core.values import parse


def find(operation_id: UUID, actor: Actor) -> BulkOperation:
    operation = visible_operations(actor).filter(pk=operation_id).first()
    if operation is None:
        raise Refused(
            f"There is no operation {operation_id}, nor a plan of your own.", Refusal.NOT_FOUND
        )
    return operation


def start(
    kind: Kind, actor: Actor, conditions: Filter, options: OptionValues, expected: int
) -> BulkOperation:
    """Plan and confirm in one step, if the filter matches exactly `expected` rows."""
    if expected < 0:
        raise Refused("The expected count cannot be negative.")
    plans.check_request(kind, actor, options)
    asked_at = clock.now()
    _refuse_if_busy(actor)
    plan = plans.plan(kind, actor, conditions, options, expected=expected, may_be_empty=True)
    try:
        with _node_locked():
            _refuse_if_busy(actor, or_ended_since=asked_at)
            return confirm(plan.pk, actor, even_if_busy=True)
    except Refused:
        plans.discard(plan)
        raise


def start_now(kind: Kind, actor: Actor, conditions: Filter, options: OptionValues) -> BulkOperation:
    """Plan and confirm in one step, whatever the count, and even if the node is busy."""
    plan = plans.plan(kind, actor, conditions, options, may_be_empty=True)
    return confirm(plan.pk, actor, even_if_busy=True)


def start_unless_running(
    kind: Kind, actor: Actor, conditions: Filter, options: OptionValues
) -> tuple[BulkOperation, bool]:
    """Start an operation as `start_now` does, unless an identical one has not yet ended.

    Returns the operation, and whether this call started it.
    """
    actor.require(*kind.permissions)
    own, engine = kind.parse_options(options)
    alike = (
        readable_operations(actor)
        .listed()
        .filter(
            kind=kind.name,
            filter={kind.listing.name: conditions.as_json()},
            options=own.model_dump(mode="json"),
            follows=None,
            finished_at=None,
            **engine.model_dump(),
        )
    )
    if under_way := alike.first():
        return under_way, False
    return start_now(kind, actor, conditions, options), True


def confirm(
    plan_id: UUID, actor: Actor, options: OptionValues | None = None, *, even_if_busy: bool = False
) -> BulkOperation:
    """Start a plan over exactly the rows that it stored. Confirming again changes nothing."""
    with _node_locked(), _controlling(plan_id, actor) as operation:
        if operation.status != Status.PLANNED:
            return operation
        if operation.has_expired:
            raise Refused("The plan has expired. Make a new one.", Refusal.EXPIRED)
        kind = kind_named(operation.kind)
        fixed = (it.name for it in kind.options.declared().values() if it.shapes_plan)
        planned = {name: operation.options.get(name) for name in fixed}
        values = operation.all_options if options is None else {**options, **planned}
        plans.check_request(kind, actor, values)
        plans.set_options(operation, kind, values)
        if not (even_if_busy or kind.is_import or operation.is_custom):
            _refuse_if_busy(actor)
        operation.canary_state = CanaryState.TRYING if operation.canary else ""
        operation.actor, operation.node = actor.label, node_name()
        operation.started_at = operation.advanced_at = operation.due_at = clock.now()
        move(operation, Status.RUNNING)
        if not operation.total:
            move(operation, Status.FINISHED)
        return operation


def pause(operation_id: UUID, actor: Actor) -> BulkOperation:
    with _controlling(operation_id, actor) as operation:
        if not can_move(operation, Status.PAUSED):
            raise wrong_state(operation, "Only a running one can be paused.")
        move(operation, Status.PAUSED, f"Paused by {actor}.")
        return operation


def resume(
    operation_id: UUID,
    actor: Actor,
    per_second: float | None = None,
    *,
    full_speed: bool = False,
    canary: int | None = None,
    override_brake: bool = True,
) -> BulkOperation:
    """Go on, at the same pace unless another is given.

    After a brake, try another `canary`, or else override the brake if that is allowed.
    """
    with _controlling(operation_id, actor) as operation:
        if operation.status not in {Status.PAUSED, Status.FAILED}:
            raise wrong_state(operation, "Only a paused or failed one can be resumed.")
        if per_second is not None or full_speed:
            rate = pace.chosen(operation.per_second, per_second, full_speed=full_speed)
            # The next batch was scheduled at the old pace, which may be far slower.
            soon = clock.now() + timedelta(seconds=1 / rate if rate else 0)
            operation.per_second, operation.due_at = rate, min(operation.due_at, soon)
        operation.resumed_by = list(dict.fromkeys([*(operation.resumed_by or ()), str(actor)]))
        # If its actor has lost access, the one who resumes it takes it over. Otherwise it could
        # never finish.
        if not _actor_can_continue(operation):
            operation.successor, operation.successor_user = actor.label, actor.user
        if canary is not None:
            parse(EngineOptions, {"canary": canary})
            if not operation.is_braked:
                raise wrong_state(operation, "Only one whose canary braked can try another.")
            start_again(operation, canary)
        elif operation.is_braked:
            if not override_brake:
                raise wrong_state(operation, "Its canary braked. Try another, or override it.")
            operation.canary_overridden_by = str(actor)
        # The canary's deadline counts from `advanced_at`, and a resume must not extend it.
        if not operation.awaits_canary:
            operation.advanced_at = clock.now()
        move(operation, Status.RUNNING)
        return operation


def _actor_can_continue(operation: BulkOperation) -> bool:
    try:
        return operation.current_actor().can(*kind_named(operation.kind).permissions)
    except PermissionDenied:
        return False


def stop(operation_id: UUID, actor: Actor) -> BulkOperation:
    with _controlling(operation_id, actor) as operation:
        if not can_move(operation, Status.CANCELED):
            raise wrong_state(operation, "Only a running, paused or failed one can be stopped.")
        move(operation, Status.CANCELED, f"Stopped by {actor}.")
        return operation


def wrong_state(operation: BulkOperation, rule: str) -> Refused:
    message = f"The operation is {operation.get_status_display().lower()}. {rule}"
    return Refused(message, Refusal.WRONG_STATE, operation=operation)


@contextmanager
def _controlling(operation_id: UUID, actor: Actor) -> Iterator[BulkOperation]:
    with transaction.atomic():
        operation = find(operation_id, actor)
        # An administrator can stop even an operation whose kind is no longer registered.
        if not actor.is_administrator:
            actor.require(*kind_named(operation.kind).permissions)
        yield lock(BulkOperation.objects.all()).get(pk=operation.pk)


@contextmanager
def _node_locked() -> Iterator[None]:
    with transaction.atomic():
        lock(NodeLock.objects.all()).get_or_create(name=node_name())
        yield


def _refuse_if_busy(actor: Actor, or_ended_since: datetime | None = None) -> None:
    here = BulkOperation.objects.built_in().filter(node=node_name())
    other = here.at_full_speed().first()
    if other is None and or_ended_since:
        # A short operation may have run from start to finish while this one was counting the same
        # rows. Look for it by its end time. Its start time is no guide, because that is taken
        # before its confirmation commits and becomes visible.
        finished = here.unpaced().filter(status=Status.FINISHED, total__gt=0)
        other = finished.filter(finished_at__gt=or_ended_since).first()
    if other is None:
        return
    shown = visible_operations(actor).filter(pk=other.pk).first()
    which = f"Operation {shown.pk}" if shown else "Another operation"
    if other.has_ended:
        message = f"{which} ran on this node at the same moment. Check the count, then ask again."
    else:
        message = f"{which} is running on this node. Wait for it to end, or pause it."
    raise Refused(message, Refusal.BUSY, operation=shown)
