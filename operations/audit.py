"""Writes the audit trail."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from operations import involved_trains
from operations.actors import Actor
from operations.models import AuditEntry, BulkOperation
from trax.core import clock
from trax.core.db import sql
from trax.core.db.savepoints import is_transient
from trax.core.errors import Refused


@dataclass
class Record:
    """The result and details that the audited code sets on its entry: ids, names and counts."""

    result: str = "OK"
    details: dict[str, Any] = field(default_factory=dict)
    trains: involved_trains.Collector = field(default_factory=involved_trains.Collector)

    def about(self, operation: BulkOperation) -> BulkOperation:
        self.details |= {"id": str(operation.pk), "kind": operation.api_kind}
        if operation.kind != operation.api_kind:
            self.details["action"] = operation.kind  # which import, undo or custom action
        self.trains.add(involved_trains.read(operation.trains))
        return operation


@contextmanager
def audited(actor: Actor, name: str, *, atomic: bool = True) -> Iterator[Record]:
    """Write an audit entry for the block, whether it succeeds or raises.

    On success the entry commits with the block's changes. On failure it is written after the
    rollback. Planning stores its batches in many short transactions, so it passes `atomic=False`.
    """
    record = Record()

    def write(result: str) -> None:
        AuditEntry.objects.create(
            actor=actor.label,
            user=actor.user,
            username=actor.username,
            name=name,
            result=result,
            details=record.details,
            trains=record.trains.stored,
        )

    clock.refresh()  # an action may set a time at which something is due
    try:
        with (
            transaction.atomic() if atomic else nullcontext(),
            involved_trains.collecting(record.trains),
        ):
            if atomic:
                sql.limit_idle_time()
            yield record
            write(record.result)
    except Refused as refused:
        write(refused.refusal)
        raise
    except KeyboardInterrupt:
        write("INTERRUPTED")
        raise
    except PermissionDenied:
        write("DENIED")
        raise
    except Exception as error:
        # After a transient database error, writing the entry would fail too.
        if not is_transient(error):
            write("ERROR")
        raise


def record_end(operation: BulkOperation) -> None:
    record = Record()
    record.about(operation)
    for name in ("status", "total", "done", "changed", "failed"):
        record.details[name] = getattr(operation, name)
    AuditEntry.objects.create(
        actor=operation.actor,
        user_id=operation.user_id,
        username=operation.username,
        name="bulkOperation",
        result=record.result,
        details=record.details,
        trains=operation.trains,
    )
