"""An action on one row as an operation, so that it can be undone; and which one changed a row."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from pydantic_core import to_jsonable_python

from operations.actors import Actor
from operations.bulk import plans, runner
from operations.bulk.access import visible_operations
from operations.bulk.kinds import Kind
from operations.bulk.lifecycle import move
from operations.bulk.options import OptionValues
from operations.models import BulkOperation, Source, Status
from trax.core import clock
from trax.core.errors import Refused

_CLOCKS_DIFFER_BY = timedelta(minutes=1)


def run(kind: Kind, row_id: Any, actor: Actor, options: OptionValues) -> BulkOperation | None:
    """Return the finished operation, or None if the row needed no change. Refuse if it fails.

    It is one transaction, so no runner takes it, and only one that changed its row is kept. It has
    no node, because it must neither wait for a busy one nor make one busy.
    """
    listing = kind.listing
    with transaction.atomic():
        operation = plans.plan_rows(
            kind,
            actor,
            listing.visible(actor).filter(pk=row_id),
            options,
            description=f"where the id is {row_id}",
            filter={listing.name: {"ids": [row_id]}} if kind.source == Source.FILTER else {},
        )
        operation.due_at = clock.now()
        move(operation, Status.RUNNING)
        runner.apply_next(operation, kind, check_deferred=False)
        if operation.failed:
            raise Refused(operation.failures.get().reason)
        if not operation.changed:
            transaction.set_rollback(True)
    return operation if operation.changed else None


def changed_by(kind: Kind, row_id: int, at: datetime, actor: Actor) -> BulkOperation | None:
    """Find the operation that changed a row at this time, if the actor may see it.

    It is for a kind whose undo data is the time, or a list with it. Rows do not name the operation
    themselves, which keeps their tables narrow.
    """
    at_work = visible_operations(actor).filter(
        kind=kind.name,
        started_at__lte=at + _CLOCKS_DIFFER_BY,
        advanced_at__gte=at - _CLOCKS_DIFFER_BY,
        changed__gt=0,
    )
    stamp = to_jsonable_python(at)
    for operation in at_work.order_by("-started_at"):
        # The text search finds the batch, so that only one is decoded.
        batches = operation.batches.filter(changes__contains=f"[{row_id},")
        for changes in batches.values_list("changes", flat=True):
            data = dict(json.loads(changes)).get(row_id)
            if stamp in (data if isinstance(data, list) else [data]):
                return operation
    return None
