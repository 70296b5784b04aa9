"""Calls a host project's function for each row of a batch."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import Error, transaction
from django.db.models import Model
from pydantic import ValidationError

from operations.bulk.selection import Outcome, Selection
from operations.db import sql
from operations.db.savepoints import is_row_error, rejection_reason
from operations.errors import Invalid
from operations.values import invalid
from runs import queueing
from runs.actions import Triggered, change_token
from trax.trains import Train

M = TypeVar("M", bound=Model)
RowFunction = Callable[[M], object]


class ItemFailed(Exception):
    """Raise this from a bulk action's function to fail one row and carry on with the rest.

    The message is shown as the reason. Keep ids out of it, since failures are grouped by reason.
    """


def change_each(function: RowFunction[Any], selection: Selection) -> Outcome:
    outcome = Outcome()
    sql.lock_whole_rows(selection.visible.model, selection.keys)
    for pk, row in _rows_by_key(selection).items():
        try:
            with transaction.atomic():
                function(row)
        except ItemFailed as failed:
            outcome.failed[pk] = _reason(failed)
        except Error as error:
            if not is_row_error(error):
                raise
            outcome.failed[pk] = rejection_reason(error)
        else:
            outcome.changed[pk] = None
    return outcome


def queue_each(train: Train[Any], input_for: RowFunction[Any], selection: Selection) -> Outcome:
    outcome = Outcome()
    entries = {}
    for pk, row in _rows_by_key(selection).items():
        try:
            stored = train.definition.input_type.accept(input_for(row))
            entry = queueing.new_entry(train.definition, stored)
        except (ItemFailed, Invalid, ValidationError) as error:
            outcome.failed[pk] = _reason(error)
        else:
            entries[pk] = queueing.mark_by_operator(selection, entry)
    queueing.enqueue(list(entries.values()))
    outcome.changed = {
        pk: Triggered(entry.pk, change_token(entry)) for pk, entry in entries.items()
    }
    return outcome


def _rows_by_key(selection: Selection) -> dict[Any, Any]:
    """Each row once, even if the model's manager has a join that repeats it."""
    return {row.pk: row for row in selection.rows.order_by("pk")}


def _reason(error: Exception) -> str:
    return (
        str(invalid(error, "input") if isinstance(error, ValidationError) else error)
        or "It failed."
    )
