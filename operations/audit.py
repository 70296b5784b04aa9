"""Writes the audit trail."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from operations import involved_trains
from operations.actors import Actor
from operations.models import AuditEntry, BulkOperation
from trax.core import clock
from trax.core.db import sql
from trax.core.db.savepoints import is_transient
from trax.core.errors import Refused
from trax.core.text import storable

_DENIED = "DENIED"
# The arguments that say what a request is about. No filter, note or input is among them.
_TARGET_ARGUMENTS = ("action", "id", "ids", "external_id", "train", "train_name", "name", "refs")
_MOST_NAMED, _LONGEST_TARGET = 10, 300
_QUIET_PERIOD = timedelta(minutes=5)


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
def audited(
    actor: Actor, name: str, *, atomic: bool = True, target: str = "", kind: str = ""
) -> Iterator[Record]:
    """Write an audit entry for the block, whether it succeeds or raises.

    On success the entry commits with the block's changes. On failure it is written after the
    rollback. Planning stores its batches in many short transactions, so it passes `atomic=False`.

    A block that fails has seldom set its details yet, so its entry gets what was asked for: the
    `target` in words, and the name of the `kind` of action.
    """
    record = Record()
    asked = {"kind": kind, "target": storable(target, _LONGEST_TARGET)}

    def write(result: str) -> None:
        unmet = {} if result == "OK" else {key: text for key, text in asked.items() if text}
        AuditEntry.objects.create(
            actor=actor.label,
            user=actor.user,
            username=actor.username,
            name=name,
            result=result,
            details=unmet | record.details,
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
        write(_DENIED)
        raise
    except Exception as error:
        # After a transient database error, writing the entry would fail too.
        if not is_transient(error):
            write("ERROR")
        raise


def target_in(arguments: Mapping[str, Any]) -> str:
    """Say what a request's arguments are about, such as `ids 4, 7`."""
    return ", ".join(
        f"{name.replace('_', ' ')} {_first_few(value) if isinstance(value, list) else value}"
        for name in _TARGET_ARGUMENTS
        if (value := arguments.get(name))
    )


def _first_few(values: list[Any]) -> str:
    more = f" and {len(values) - _MOST_NAMED:,} more" if values[_MOST_NAMED:] else ""
    return ", ".join(map(str, values[:_MOST_NAMED])) + more


def record_turned_away(actor: str, name: str, target: str, user: Any = None, **more: Any) -> None:
    """Record a request that had no valid credentials, unless one like it was recorded lately.

    Its sender must not be able to fill the table. So `actor`, `name` and `target`, which tell one
    such request from another, must come from Trax's own routes and rows, never from the sender.
    """
    now = timezone.now()
    same = {"actor": actor, "name": name, "result": _DENIED}
    lately = AuditEntry.objects.filter(at__gt=now - _QUIET_PERIOD, details__target=target, **same)
    if not lately.exists():
        AuditEntry.objects.create(
            at=now,
            user=user,
            username=user and user.get_username(),
            details={"target": target, **more},
            trains=involved_trains.store([]),
            **same,
        )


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
