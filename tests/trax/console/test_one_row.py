"""A button on one row's page acts at once, names who pressed it, and can be undone."""

import pytest

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.bulk import plans
from operations.models import BulkOperation
from runs.models import QueueEntry, WaitingEntry
from tests.support import bulk
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    many,
)
from tests.trax.console.support import (
    JOBS,
    LETTERS,
    MANIFESTS,
    OPERATIONS,
    QUEUE,
    links,
    row_url,
    text,
    url,
)


def withdraw(console):
    entry = EntryFactory()
    console.submit(url(QUEUE, "act", entry), action="withdraw")
    return entry, entry, "Withdrawn"


def acknowledge(console):
    letter = DeadLetterFactory()
    console.submit(url(LETTERS, "act", letter), action="acknowledge", note="Known.")
    return letter, letter.run.entry, "Acknowledged"


@pytest.mark.parametrize("act", [withdraw, acknowledge])
def test_the_rows_page_and_the_jobs_say_who_did_it_and_offer_the_undo(operator, viewer, act):
    row, entry, participle = act(operator)
    undo_url = url(OPERATIONS, "undo", BulkOperation.objects.get())

    for path in (row_url(row), url(JOBS, "change", entry)):
        seen = viewer.get(path)
        assert f"{participle} by {operator.user.username}" in text(seen)
        assert "Undo…" not in seen.text
        own = operator.get(path).text
        assert f'action="{undo_url}"' in own
        assert "Undo…" in own


@pytest.mark.parametrize(
    ("act", "status"), [(withdraw, "QUEUED"), (acknowledge, "AWAITING_INTERVENTION")]
)
def test_it_can_be_undone(operator, administrator, act, status):
    row, _, participle = act(operator)

    plan = administrator.submit(url(OPERATIONS, "undo", BulkOperation.objects.get()))
    administrator.confirm(plan)

    row.refresh_from_db()
    assert row.status == status
    assert f"{participle} by" not in text(operator.get(row_url(row)))


@pytest.mark.parametrize(
    ("pages", "factory", "action", "participle"),
    [
        (QUEUE, EntryFactory, "withdraw", "Withdrawn"),
        (LETTERS, DeadLetterFactory, "acknowledge", "Acknowledged"),
    ],
)
def test_no_message_repeats_what_the_page_says(operator, pages, factory, action, participle):
    said = text(operator.submit(url(pages, "act", factory()), action=action, note="Known."))
    assert f"{participle} by" in said
    assert ": done." not in said


def test_any_action_with_an_undo_links_to_its_operation(operator):
    page = operator.submit(url(MANIFESTS, "act", ManifestFactory()), action="disable")
    operation = BulkOperation.objects.get()
    assert (operation.status, Manifest.objects.get().is_enabled) == ("FINISHED", False)
    assert row_url(operation) in links(page)


@pytest.mark.parametrize(
    ("status", "said"),
    [("CANCELLED", "needed no change"), ("DISPATCHED", "already been dispatched")],
)
def test_an_action_that_changes_nothing_leaves_no_operation(operator, status, said):
    entry = EntryFactory(status=status)
    assert said in text(operator.submit(url(QUEUE, "act", entry), action="withdraw"))
    assert not BulkOperation.objects.exists()


def test_a_busy_node_does_not_hold_it_up(operator, api):
    RunFactory()
    bulk.begin(api, "CANCEL", bulk.RUNS)
    acknowledge(operator)
    assert DeadLetter.objects.get().status == "ACKNOWLEDGED"


def test_a_row_of_a_bulk_action_names_who_did_it_and_leaves_the_undo_to_its_operation(operator):
    _, letter = many(DeadLetterFactory, 2)
    operation = operator.confirm(operator.plan(LETTERS, "acknowledge"), note="Known.")
    page = operator.get(row_url(letter))
    assert f"Acknowledged by {operator.user.username}" in text(page)
    assert (row_url(operation) in links(page), "Undo…" in page.text) == (True, False)


def test_a_later_withdrawal_is_not_put_down_to_an_earlier_operation(operator):
    entry, _, _ = withdraw(operator)
    WaitingEntry.objects.restore()
    WaitingEntry.objects.withdraw(BulkOperation.objects.get().finished_at)
    assert "Withdrawn by" not in text(operator.get(row_url(entry)))


def test_an_entry_links_to_its_operation_until_that_is_pruned(operator):
    operator.submit(url(LETTERS, "act", DeadLetterFactory()), action="requeue")
    operation, page = BulkOperation.objects.get(), row_url(QueueEntry.objects.queued().get())
    link = row_url(operation)
    assert link in links(operator.get(page))

    plans.discard(operation)

    assert link not in links(operator.get(page))
