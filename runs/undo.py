"""The undos of a trigger and a replay. A withdrawal's is in `deadletters`, as it reads them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from runs.actions import (
    RUN_STARTED,
    TRIGGER_CHANGES,
    Triggered,
    change_token,
    withdraw_entries,
)
from runs.queueing import lock_entries, lock_manifest_ids
from trax.core.db import many_rows, sql


def undo_trigger(selection: Selection, triggered: Mapping[Any, Triggered]) -> Outcome:
    """Withdraw each entry that was queued, and put back each that was brought forward."""
    return _take_back(list(sql.lock(selection.rows).values_list("pk", flat=True)), triggered)


def undo_replay(selection: Selection, replayed: Mapping[Any, Triggered]) -> Outcome:
    """Withdraw each entry, which gives its job back its steps and its idempotency key."""
    manifest_of = dict(selection.rows.values_list("pk", "manifest"))
    lock_manifest_ids(manifest_of.values())
    return _take_back(list(manifest_of), replayed)


def _take_back(found: Sequence[Any], triggered: Mapping[Any, Triggered]) -> Outcome:
    outcome = Outcome()
    entries = lock_entries([triggered[pk].entry for pk in found])
    to_withdraw, to_put_back = [], []
    for pk in found:
        entry, before = entries.get(triggered[pk].entry), triggered[pk].before
        if entry is None:
            outcome.failed[pk] = RUN_STARTED
        elif entry.withdrawn_at:
            outcome.unchanged.append(pk)
        elif change_token(entry) != triggered[pk].left:
            outcome.failed[pk] = CHANGED_SINCE
        elif before:
            for name, value in asdict(before).items():
                setattr(entry, name, value)
            to_put_back.append(entry)
            outcome.changed[pk] = None
        else:
            to_withdraw.append(entry.pk)
            outcome.changed[pk] = None
    many_rows.save_locked(to_put_back, TRIGGER_CHANGES)
    withdraw_entries(to_withdraw)
    return outcome
