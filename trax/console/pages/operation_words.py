"""What the console says about an operation, where that differs from the other interfaces."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models.functions import Left
from django.utils.text import Truncator

from deadletters.filters import DEAD_LETTERS
from operations.actors import Actor
from operations.bulk import progress
from operations.bulk.kinds import kinds
from operations.models import Batch, BulkOperation
from trax.console.base import cells


def chosen_in_words(operations: Sequence[BulkOperation], actor: Actor) -> dict[UUID, str]:
    """How each one's rows were chosen, with a cause named by a message instead of its hash."""
    words = {each.pk: cells.with_local_times(each.description) for each in operations}
    causes = {
        each.pk: cause
        for each in operations
        if (cause := each.filter.get(DEAD_LETTERS.name, {}).get("cause"))
    }
    for pk, reason in _first_reasons(causes, actor).items():
        by_hash = DEAD_LETTERS.fields["cause"].in_words(causes[pk])
        words[pk] = words[pk].replace(by_hash, f"it failed like “{reason}”")
    return words


def _first_reasons(operation_ids: Collection[UUID], actor: Actor) -> dict[UUID, str]:
    """Those of their own first rows, since only awaiting dead letters are indexed by cause."""
    if not (operation_ids and actor.can(*DEAD_LETTERS.view_permissions)):
        return {}
    batches = Batch.objects.filter(operation__in=operation_ids, start=0).only("operation", "keys")
    firsts = {batch.operation_id: pk for batch in batches for pk in batch.row_ids[:1]}
    letters = DEAD_LETTERS.visible(actor).filter(pk__in=firsts.values())
    reasons = dict(letters.values_list("pk", Left("reason", cells.EXCERPT_LENGTH + 1)))
    return {
        operation_id: Truncator(reasons[pk]).chars(cells.EXCERPT_LENGTH)
        for operation_id, pk in firsts.items()
        if pk in reasons
    }


def failed_as(operation: BulkOperation) -> str:
    """A page also tells of the jobs that failed, so a row that failed is "not queued"."""
    kind = kinds.get(operation.kind)
    return "not queued" if kind and kind.tracker else "failed"


def message(operation: BulkOperation) -> str:
    return cells.with_local_times(progress.message(operation, failed_as(operation)))
