import pytest

from deadletters.models import DeadLetter
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, many
from trax.testing import drain

QUEUED = {"workQueue": {"status": "QUEUED"}}


def test_only_queued_entries_are_withdrawn(api):
    EntryFactory()
    EntryFactory(status="CANCELLED")
    dispatched = EntryFactory(status="DISPATCHED")

    operation = bulk.run(api, "WITHDRAW", QUEUE)

    assert (operation["actionable"], bulk.counts(operation)) == (1, (2, 1, 1))
    assert bulk.failures(operation) == {dispatched.pk: "It had already been dispatched."}
    assert drain() == []


@pytest.fixture
def withdrawn_requeue(api):
    """The withdrawal of the one entry that two dead letters were requeued as."""
    many(DeadLetterFactory, 2, manifest=ManifestFactory())
    bulk.run(api, "REQUEUE", LETTERS)
    return bulk.run(api, "WITHDRAW", QUEUED)


def test_withdrawing_an_entry_reopens_its_dead_letters(withdrawn_requeue):
    assert DeadLetter.objects.awaiting().count() == 2


def test_an_undo_requeues_the_reopened_dead_letters(api, withdrawn_requeue):
    bulk.undo(api, withdrawn_requeue)

    assert DeadLetter.objects.filter(status="RETRIED").count() == 2
    assert len(drain()) == 1


def test_an_undo_restores_entries_as_they_were(api):
    EntryFactory(priority=9)
    EntryFactory(manifest=ManifestFactory())
    before = bulk.every_row()

    undo = bulk.undo(api, bulk.run(api, "WITHDRAW", QUEUE))

    assert bulk.counts(undo) == (2, 2, 0)
    assert bulk.every_row() == before


def test_a_restored_entry_takes_its_manifests_current_settings(api):
    manifest = EntryFactory(manifest=ManifestFactory()).manifest
    withdrawal = bulk.run(api, "WITHDRAW", QUEUE)
    api.mutate(f"updateManifest(id: {manifest.pk}, input: {{ priority: 5 }}) {{ success }}")

    bulk.undo(api, withdrawal)

    assert QueueEntry.objects.queued().get().priority == 5


def reason_not_restored(api, withdrawal):
    before = bulk.every_row()
    [reason] = bulk.failures(bulk.undo(api, withdrawal)).values()
    assert bulk.every_row() == before
    return reason


def test_an_entry_is_not_restored_if_its_manifest_has_a_newer_one(api):
    EntryFactory(manifest=ManifestFactory())
    withdrawal = bulk.run(api, "WITHDRAW", QUEUE)
    bulk.run(api, "TRIGGER", MANIFESTS)

    assert "already has an entry" in reason_not_restored(api, withdrawal)


def test_an_entry_is_not_restored_once_its_dead_letter_is_resolved(api):
    DeadLetterFactory()
    bulk.run(api, "REQUEUE", LETTERS)
    withdrawal = bulk.run(api, "WITHDRAW", QUEUED)
    bulk.run(api, "ACKNOWLEDGE", LETTERS, note="Known.")

    assert "has since been resolved" in reason_not_restored(api, withdrawal)


def test_an_entry_is_not_restored_once_its_job_is_queued_again(api):
    run = DeadLetterFactory(status="ACKNOWLEDGED").run
    requeue = f"requeueExecution(id: {run.pk}) {{ success }}"
    api.mutate(requeue)
    withdrawal = bulk.run(api, "WITHDRAW", QUEUED)
    api.mutate(requeue)

    assert reason_not_restored(api, withdrawal) == "Its job has been queued again since."


def test_an_entry_is_not_restored_once_its_manifest_is_deleted(api):
    manifest = EntryFactory(manifest=ManifestFactory()).manifest
    withdrawal = bulk.run(api, "WITHDRAW", QUEUE)
    manifest.delete()

    assert reason_not_restored(api, withdrawal) == "Its manifest has been deleted."


def test_an_entry_that_was_withdrawn_again_stays_withdrawn(api):
    EntryFactory()
    first = bulk.run(api, "WITHDRAW", QUEUE)
    bulk.undo(api, first)
    bulk.run(api, "WITHDRAW", QUEUE)

    assert reason_not_restored(api, first) == "It has been changed since."
