from typing import Any
from uuid import UUID

from graphene import Boolean, Int, NonNull

from operations import models
from operations.actors import Actor
from operations.bulk import controls, forecast, plans, progress, retry_and_undo
from operations.bulk.access import readable_operations
from operations.bulk.kinds import Kind, filter_options, kinds
from operations.bulk.options import FULL_SPEED, PACE
from operations.filters import Filter
from trax.api.graphql import enums, lists, scalars
from trax.api.graphql.bulk_types import (
    BulkOperation,
    BulkOperationFilterInput,
    StartBulkOperationResponse,
    together,
)
from trax.api.graphql.declaring import list_of, mutations, optional, queries, required
from trax.core.db.paging import clamp, in_order
from trax.core.errors import Refused

OPERATION_ID = required(scalars.UUID, "The operation's id.")
PER_SECOND = lists.option_argument(PACE)
EXPECTED_COUNT = required(Int, "How many rows you were shown. Any other count starts nothing.")
NEW_PACE = {"per_second": PER_SECOND, "full_speed": lists.option_argument(FULL_SPEED)}
REQUEST = {
    "kind": required(enums.BulkOperationKind, "What to do to each id."),
    "filter": required(
        BulkOperationFilterInput, "The rows, from the one list that the kind acts on."
    ),
    **{name: lists.option_argument(field) for name, field in filter_options().items()},
}


@queries.query(
    NonNull(list_of(BulkOperation)),
    take=lists.take(100),
    after=optional(scalars.UUID, "Continues after this operation."),
)
def bulk_operations(
    actor: Actor, take: int, after: UUID | None = None
) -> list[models.BulkOperation]:
    """Lists the operations that were confirmed, the newest first."""
    listed = readable_operations(actor).listed()
    return together(in_order(listed, "-pk", after=after, sort_by="started_at")[: clamp(take)])


@queries.query(BulkOperation, id=OPERATION_ID)
def bulk_operation(actor: Actor, id: UUID) -> models.BulkOperation | None:
    """Reads one operation, or a plan of your own, or null."""
    operation = readable_operations(actor).filter(pk=id).first()
    return forecast.refreshed(operation, actor) if operation else None


def _read(name: str, filters: dict[str, Any], actor: Actor) -> tuple[Kind, Filter]:
    if name not in kinds:
        raise Refused(f"{name} cannot be started from a filter.")
    actor.require(*kinds[name].permissions)
    return kinds[name], plans.read_filter(kinds[name], filters)


def operation_answer(operation: models.BulkOperation) -> dict[str, Any]:
    message = progress.message(operation)
    return {"success": True, "message": message, "matched": operation.total, "operation": operation}


def plan_answer(plan: models.BulkOperation, actor: Actor) -> dict[str, Any]:
    return operation_answer(forecast.refreshed(plan, actor))


@mutations.mutation(
    StartBulkOperationResponse, atomic=False, expected_count=EXPECTED_COUNT, **REQUEST
)
def start_bulk_operation(
    actor: Actor, kind: str, filter: dict[str, Any], expected_count: int, **options: Any
) -> dict[str, Any]:
    """Applies an action, in the background, to every row that a filter matches now."""
    registered, conditions = _read(kind, filter, actor)
    return operation_answer(controls.start(registered, actor, conditions, options, expected_count))


@mutations.mutation(StartBulkOperationResponse, atomic=False, **REQUEST)
def plan_bulk_operation(
    actor: Actor, kind: str, filter: dict[str, Any], **options: Any
) -> dict[str, Any]:
    """Freezes the rows that a filter matches. Confirm the plan within 15 minutes."""
    registered, conditions = _read(kind, filter, actor)
    return plan_answer(plans.plan(registered, actor, conditions, options), actor)


@mutations.mutation(StartBulkOperationResponse, atomic=False, id=OPERATION_ID, **NEW_PACE)
def plan_bulk_retry(actor: Actor, id: UUID, **pace: Any) -> dict[str, Any]:
    """Plans the same action, at the same pace, over the ids that an ended operation failed."""
    return plan_answer(retry_and_undo.plan_retry(id, actor, **pace), actor)


@mutations.mutation(
    StartBulkOperationResponse, atomic=False, id=OPERATION_ID, per_second=PER_SECOND
)
def plan_bulk_undo(actor: Actor, id: UUID, per_second: float | None = None) -> dict[str, Any]:
    """Plans the reverse over the ids that an ended operation changed."""
    return plan_answer(retry_and_undo.plan_undo(id, actor, per_second), actor)


@mutations.mutation(StartBulkOperationResponse, id=OPERATION_ID)
def confirm_bulk_operation(actor: Actor, id: UUID) -> dict[str, Any]:
    """Runs a plan. Confirming twice starts it once."""
    return operation_answer(controls.confirm(id, actor))


@mutations.mutation(StartBulkOperationResponse, id=OPERATION_ID)
def pause_bulk_operation(actor: Actor, id: UUID) -> dict[str, Any]:
    """Pauses a running operation after the current batch."""
    return operation_answer(controls.pause(id, actor))


@mutations.mutation(
    StartBulkOperationResponse,
    id=OPERATION_ID,
    **NEW_PACE,
    canary=optional(Int, "After a brake, tries another canary of this many jobs."),
    override_brake=required(
        Boolean, "If false, a resume that would override a brake is refused.", True
    ),
)
def resume_bulk_operation(actor: Actor, id: UUID, **options: Any) -> dict[str, Any]:
    """Resumes a paused or failed operation. Overriding a brake records who did."""
    return operation_answer(controls.resume(id, actor, **options))


@mutations.mutation(StartBulkOperationResponse, id=OPERATION_ID)
def stop_bulk_operation(actor: Actor, id: UUID) -> dict[str, Any]:
    """Ends an operation for good. What it has applied stays."""
    return operation_answer(controls.stop(id, actor))
