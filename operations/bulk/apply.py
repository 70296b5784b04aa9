"""Applies a kind's action to some ids. Background batches and id lists both come through here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import connection, transaction

from operations import involved_trains
from operations.actors import Actor
from operations.bulk.kinds import Kind
from operations.bulk.selection import GONE, Outcome, Selection
from trax.core.db.savepoints import Rejected, write_or_bisect
from trax.core.errors import Refused
from trax.core.values import MAX_IDS


def apply(kind: Kind, selection: Selection, *, check_deferred: bool = False) -> Outcome:
    """Run the kind's action on the selection, and return an outcome for every id.

    With `check_deferred`, deferred constraints are checked too, so that a row that would fail the
    commit fails alone.
    """

    def act(row_ids: Sequence[Any]) -> Outcome:
        outcome = kind.action(replace(selection, row_ids=row_ids))
        if check_deferred:
            connection.check_constraints()
        return outcome

    outcome = Outcome()
    for row_ids, result in write_or_bisect(selection.row_ids, act):
        if isinstance(result, Rejected):
            outcome.failed[row_ids[0]] = result.reason
        else:
            outcome.add(result)
    return fail_missing(outcome, selection.row_ids)


def fail_missing(outcome: Outcome, row_ids: Sequence[Any]) -> Outcome:
    """Fail each id that an action did not find."""
    if outcome.done + len(outcome.failed) < len(row_ids):
        found = {*outcome.changed, *outcome.unchanged, *outcome.failed, *outcome.values}
        outcome.missing = set(row_ids) - found
        outcome.failed |= {row_id: GONE for row_id in row_ids if row_id in outcome.missing}
    return outcome


def apply_now(kind: Kind, ids: Sequence[Any], actor: Actor, **options: Any) -> Outcome:
    """Act on a short list of ids, in one transaction."""
    with transaction.atomic():
        actor.require(*kind.permissions)
        row_ids = distinct_ids(ids)
        parsed, _ = kind.parse_options(options)
        actor.require(*parsed.permissions)
        selection = Selection(row_ids, kind.listing.visible(actor), actor, parsed)
        outcome, trains = apply(kind, selection), kind.listing.trains
        involved_trains.note(trains.of(selection.rows) if trains and not outcome.missing else None)
        return outcome


def distinct_ids(ids: Sequence[Any]) -> list[Any]:
    if not 1 <= len(ids) <= MAX_IDS:
        raise Refused(f"Give from 1 to {MAX_IDS:,} ids, not {len(ids):,}.")
    return sorted(set(ids))
