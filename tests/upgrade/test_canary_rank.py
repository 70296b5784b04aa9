"""A trigger's undo data holds lanes, in which 0.1.0 gave a canary the rank 32.

The dump has no such trigger, so `CHANGES` makes a canary of every job of a manifest.
"""

import pytest

from runs.models import WaitingEntry
from tests.support import bulk

pytestmark = [pytest.mark.usefixtures("upgrade", "db"), pytest.mark.slow]

FORMAT = 1
CHANGES = [
    f"UPDATE {table} SET {column} = replace({column}, '1:0:upgrade.', '1:32:upgrade.')"
    for table, column in [
        ("trax_queue_entry", "lane"),
        ("trax_bulk_batch", "changes"),
        ("trax_bulk_batch", "payloads"),
    ]
]


def entry_of(manifest_ref):
    return WaitingEntry.objects.get(manifest__external_id=manifest_ref)


def test_a_canarys_trigger_can_be_undone(api, upgrade):
    assert entry_of("triggered").is_canary

    assert bulk.counts(bulk.undo(api, upgrade.operations["trigger"])) == (1, 1, 0)
    assert entry_of("triggered").withdrawn_at


def test_an_undo_that_was_already_planned_carries_on(api, upgrade):
    resumed = bulk.accepted(bulk.control(api, "resume", upgrade.operations["undo"]))

    assert bulk.counts(bulk.advanced(api, resumed)) == (4, 4, 0)
    assert entry_of("half-undone-4").is_canary
    assert entry_of("half-undone-4").withdrawn_at


def test_an_undo_puts_an_entry_back_in_the_canarys_lane(api, upgrade):
    assert bulk.counts(bulk.undo(api, upgrade.operations["bring-forward"])) == (1, 1, 0)

    entry = entry_of("brought-forward")
    assert (entry.is_canary, entry.by_operator, entry.withdrawn_at) == (True, False, None)
