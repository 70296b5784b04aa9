import pytest

from deadletters.models import DeadLetter
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE
from tests.support.factories import DeadLetterFactory, ManifestFactory, many
from trax.testing import drain


def test_an_undo_takes_the_dead_letters_back_out_of_the_queue(api):
    many(DeadLetterFactory, 3)

    undo = bulk.undo(api, bulk.run(api, "REQUEUE", LETTERS))

    assert bulk.counts(undo) == (3, 3, 0)
    assert DeadLetter.objects.awaiting().count() == 3
    assert drain() == []


def test_dead_letters_that_share_an_entry_all_count_as_changed(api):
    many(DeadLetterFactory, 501, manifest=ManifestFactory(), run=None)

    undo = bulk.undo(api, bulk.run(api, "REQUEUE", LETTERS))

    assert (undo["actionable"], bulk.counts(undo)) == (501, (501, 501, 0))
    assert DeadLetter.objects.awaiting().count() == 501


def test_a_dead_letter_whose_run_has_started_is_reported(api):
    started = DeadLetterFactory()
    waiting = DeadLetterFactory(train_name="test.unknown_here")
    requeue = bulk.run(api, "REQUEUE", LETTERS)
    drain()

    undo = bulk.undo(api, requeue)

    assert bulk.failures(undo) == {started.pk: "Its run has already started."}
    assert list(DeadLetter.objects.awaiting()) == [waiting]


def test_a_dead_letter_whose_entry_was_withdrawn_needs_no_change(api):
    DeadLetterFactory()
    requeue = bulk.run(api, "REQUEUE", LETTERS)
    bulk.run(api, "WITHDRAW", QUEUE)

    assert bulk.counts(bulk.undo(api, requeue)) == (1, 0, 0)


@pytest.mark.parametrize(("kind", "options"), [("REQUEUE", {}), ("ACKNOWLEDGE", {"note": "x"})])
def test_a_dead_letter_resolved_again_since_is_left_alone(api, kind, options):
    letter = DeadLetterFactory()
    requeue = bulk.run(api, "REQUEUE", LETTERS)
    bulk.run(api, "WITHDRAW", QUEUE)
    bulk.run(api, kind, LETTERS, **options)
    before = bulk.every_row()

    assert bulk.failures(bulk.undo(api, requeue)) == {letter.pk: "It has been changed since."}
    assert bulk.every_row() == before


def test_an_entry_that_a_later_trigger_took_over_stays_queued(api):
    letter = DeadLetterFactory(manifest=ManifestFactory())
    requeue = bulk.run(api, "REQUEUE", LETTERS)
    assert bulk.run(api, "TRIGGER", MANIFESTS, askAfresh=True)["changed"] == 1

    assert bulk.failures(bulk.undo(api, requeue)) == {letter.pk: "It has been changed since."}
    assert QueueEntry.objects.queued().get().ask_afresh
