"""Who withdrew an entry or acknowledged a dead letter, and whether that can be undone here."""

from typing import Any

from deadletters.kinds import ACKNOWLEDGE
from deadletters.models import DeadLetter, DeadLetterStatus
from operations.actors import Actor
from operations.bulk.one_row import changed_by
from runs.kinds import WITHDRAW
from runs.models import EntryStatus, QueueEntry


def resolution_context(row: QueueEntry | DeadLetter | None, actor: Actor) -> dict[str, Any]:
    """The context of `operations/resolution.html`."""
    match row:
        case QueueEntry(status=EntryStatus.CANCELLED):
            kind, at = WITHDRAW, row.left_queue_at
        case DeadLetter(status=DeadLetterStatus.ACKNOWLEDGED):
            kind, at = ACKNOWLEDGE, row.resolved_at
        case _:
            return {}
    operation = changed_by(kind, row.pk, at, actor) if at else None
    if operation is None:
        return {}
    return {
        "operation": operation,
        "participle": row.get_status_display(),
        "at": at,
        # An undo takes back the whole operation, so that of many rows is left to its own page.
        "may_undo": operation.total == 1 and actor.can(*kind.permissions),
    }
