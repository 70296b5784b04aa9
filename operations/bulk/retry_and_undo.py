"""Plans that follow an ended operation: a retry of what failed, and an undo of what changed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from pydantic_core import to_json

from operations.actors import Actor
from operations.bulk import pace, plans
from operations.bulk.controls import find, wrong_state
from operations.bulk.kinds import Kind, kind_named
from operations.bulk.options import OptionValues
from operations.bulk.plans import Chunk, batches_of, chunked
from operations.models import BulkFailure, BulkOperation
from trax.core.db.sizes import groups_by_size
from trax.core.errors import Refusal, Refused

_ROW_BYTES = 200  # about what a row takes in memory, besides its payload


def plan_retry(
    operation_id: UUID, actor: Actor, per_second: float | None = None, *, full_speed: bool = False
) -> BulkOperation:
    """Plan the same action over the failed ids, at the same pace unless another is given."""
    earlier = _ended(operation_id, actor, "retried")
    if not earlier.failed:
        raise Refused(
            "No id failed, so there is nothing to retry.", Refusal.NOTHING_MATCHED, matched=0
        )
    per_second = pace.chosen(earlier.per_second, per_second, full_speed=full_speed)
    return _plan(
        kind_named(earlier.kind),
        actor,
        {**earlier.options, "per_second": per_second},
        _failed(earlier, actor),
        follows=earlier,
        trains=earlier.trains,
        filter=earlier.filter,
        needs=earlier.needs,
        description=f"that failed in operation {earlier.pk}",
    )


def plan_undo(operation_id: UUID, actor: Actor, per_second: float | None = None) -> BulkOperation:
    earlier = _ended(operation_id, actor, "undone")
    undo = kind_named(earlier.kind).undo
    if undo is None:
        raise Refused(f"{earlier.api_kind} has no undo.")
    if not earlier.changed:
        raise Refused(
            "It changed nothing, so there is nothing to undo.", Refusal.NOTHING_MATCHED, matched=0
        )
    return _plan(
        undo,
        actor,
        {"per_second": per_second},
        _changes(earlier),
        follows=earlier,
        trains=earlier.trains,
        description=f"that operation {earlier.pk} changed",
    )


def is_theirs_to_follow(operation: BulkOperation, kind: Kind, actor: Actor) -> bool:
    """Whether the actor may retry or undo it, if they have its kind's permissions."""
    if actor.is_administrator or not kind.listing.is_host_model:
        return True
    return actor.user.pk in {operation.user_id, operation.successor_user_id}


def _ended(operation_id: UUID, actor: Actor, participle: str) -> BulkOperation:
    operation = find(operation_id, actor)
    kind = kind_named(operation.kind)
    actor.require(*kind.permissions)
    if not is_theirs_to_follow(operation, kind, actor):
        raise PermissionDenied(
            f"It can be {participle} only by whoever started it, or a superuser."
        )
    if not operation.has_ended:
        raise wrong_state(operation, f"Only one that has ended can be {participle}.")
    return operation


def _changes(operation: BulkOperation) -> Iterator[tuple[Any, Any]]:
    """Yield the id and the undo data of each row that the operation changed."""
    if not operation.is_import:
        yield from plans.changes_of(operation)
        return
    # An import goes by line, so it leaves the id with the data. A row may depend on those above
    # it, so they are undone from the last to the first.
    for pk in list(operation.batches.order_by("-start").values_list("pk", flat=True)):
        changes = operation.batches.values_list("changes", flat=True).get(pk=pk)
        yield from (change for _, change in reversed(json.loads(changes)))


def _failed(operation: BulkOperation, actor: Actor) -> Iterator[tuple[Any, Any]]:
    kind = kind_named(operation.kind)
    for batch in batches_of(operation):
        row_ids, payloads = batch.read()
        if kind.rehearser:
            payloads = []  # the retry's own plan will show what its rows hold now
        numbers = [
            BulkFailure.number_of(row_id, at) for at, row_id in enumerate(row_ids, batch.start)
        ]
        nearby = operation.failures.filter(number__range=(min(numbers), max(numbers)))
        failed = set(nearby.values_list("number", flat=True))
        found = {
            row_id: payloads[index] if payloads else None
            for index, row_id in enumerate(row_ids)
            if numbers[index] in failed
        }
        if found and kind.retry_payloads:
            selection = plans.select(operation, actor, list(found), list(found.values()))
            found.update(kind.retry_payloads(selection))
        yield from found.items()


def _plan(
    kind: Kind, actor: Actor, options: OptionValues, pairs: Iterable[tuple[Any, Any]], **fields: Any
) -> BulkOperation:
    plans.check_request(kind, actor, options)
    with plans.drafting(kind, actor, options, **fields) as operation:
        plans.store(
            operation,
            (
                Chunk.of([row_id for row_id, _ in chunk], [payload for _, payload in chunk])
                for group in groups_by_size(pairs, lambda pair: _ROW_BYTES + len(to_json(pair[1])))
                for chunk in chunked(group, kind.batch_size)
            ),
        )
        operation.actionable = operation.total  # at most, until the plan is shown
    return operation
