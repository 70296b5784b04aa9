"""What all retries and undos share. Each kind's own undo is tested beside the kind."""

from manifests.models import Manifest
from operations.bulk import runner
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE, RUNS
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    many,
)


def test_a_retry_repeats_the_action_on_the_failed_ids_only(api):
    blocked = DeadLetterFactory(manifest=EntryFactory(manifest=ManifestFactory()).manifest)
    DeadLetterFactory()
    first = bulk.run(api, "REQUEUE", LETTERS, askAfresh=True, canary=5)
    bulk.run(api, "WITHDRAW", QUEUE)

    plan = bulk.accepted(bulk.control(api, "retry", first, perSecond=100))

    assert (plan["kind"], plan["status"], plan["follows"]) == ("REQUEUE", "PLANNED", first["id"])
    assert (plan["askAfresh"], plan["perSecond"], plan["canary"]) == (True, 100, None)
    assert (plan["total"], plan["actionable"]) == (1, 1)
    assert bulk.counts(bulk.carry_out(api, plan)) == (1, 1, 0)
    assert QueueEntry.objects.queued().get().manifest == blocked.manifest


def test_a_retry_finds_failures_in_every_batch(api):
    manifests = many(ManifestFactory, 1_001)
    running = bulk.begin(api, "DISABLE", MANIFESTS)
    gone = [manifests[at].pk for at in (0, 499, 500, 1_000)]
    Manifest.objects.filter(pk__in=gone).delete()

    plan = bulk.accepted(bulk.control(api, "retry", bulk.advanced(api, running)))

    assert list(bulk.failures(bulk.carry_out(api, plan))) == gone


def test_a_retry_keeps_the_note(api):
    DeadLetterFactory(status="RETRIED")
    first = bulk.run(api, "ACKNOWLEDGE", LETTERS, note="Known.")
    assert bulk.accepted(bulk.control(api, "retry", first))["note"] == "Known."


def test_with_no_failure_there_is_nothing_to_retry(api):
    RunFactory()
    assert bulk.control(api, "retry", bulk.run(api, "CANCEL", RUNS))["refusal"] == "NOTHING_MATCHED"


def test_an_undo_is_a_plan_that_changes_nothing_until_confirmed(api):
    many(DeadLetterFactory, 2)
    first = bulk.run(api, "REQUEUE", LETTERS)
    before = bulk.every_row()

    plan = bulk.accepted(bulk.control(api, "undo", first))

    assert (plan["kind"], plan["status"], plan["follows"]) == ("UNDO", "PLANNED", first["id"])
    assert (plan["total"], plan["actionable"]) == (2, 2)
    assert bulk.every_row() == before


def test_the_undo_of_a_stopped_operation_covers_what_it_had_changed(api):
    many(ManifestFactory, 10)
    first = bulk.begin(api, "DISABLE", MANIFESTS, perSecond=40)
    runner.advance()
    bulk.control(api, "stop", first)

    undo = bulk.undo(api, first)

    assert (undo["total"], undo["changed"]) == (4, 4)
    assert not Manifest.objects.filter(is_enabled=False).exists()


def test_with_no_change_there_is_nothing_to_undo(api):
    ManifestFactory()
    answer = bulk.control(api, "undo", bulk.run(api, "ENABLE", MANIFESTS))
    assert answer["refusal"] == "NOTHING_MATCHED"


def test_a_cancel_has_no_undo(api):
    RunFactory()
    answer = bulk.control(api, "undo", bulk.run(api, "CANCEL", RUNS))
    assert (answer["refusal"], answer["message"]) == ("INVALID", "CANCEL has no undo.")


def test_an_undo_has_no_undo(api):
    ManifestFactory()
    undo = bulk.undo(api, bulk.run(api, "DISABLE", MANIFESTS))
    assert bulk.control(api, "undo", undo)["message"] == "UNDO has no undo."


def test_the_failures_of_an_undo_can_be_retried(api):
    withdrawn = EntryFactory(manifest=ManifestFactory())
    withdrawal = bulk.run(api, "WITHDRAW", QUEUE)
    trigger = bulk.run(api, "TRIGGER", MANIFESTS)
    undo = bulk.undo(api, withdrawal)
    bulk.undo(api, trigger)

    retry = bulk.carry_out(api, bulk.accepted(bulk.control(api, "retry", undo)))

    assert (undo["failed"], retry["kind"], retry["changed"]) == (1, "UNDO", 1)
    assert QueueEntry.objects.queued().get() == withdrawn
