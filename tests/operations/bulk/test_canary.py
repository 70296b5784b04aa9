from datetime import timedelta

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import ManifestGroup, Train
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, many
from trax.testing import drain


def letters(failing, sound):
    many(DeadLetterFactory, failing, train_name="test.fails")
    many(DeadLetterFactory, sound)


def test_a_canary_whose_jobs_all_fail_pauses_with_the_rest_untouched(api):
    last = many(DeadLetterFactory, 1_000, train_name="test.fails")[-1]
    running = bulk.begin(api, "REQUEUE", LETTERS, canary=10)

    assert len(drain()) == 10

    braked = bulk.read(api, running)
    assert braked["status"] == "PAUSED"
    assert "10 of 10 jobs did not complete" in braked["message"]
    assert "990 untouched" in braked["message"]
    assert DeadLetter.objects.awaiting().filter(pk__lte=last.pk).count() == 990


@pytest.mark.parametrize(("failing", "status", "done"), [(1, "FINISHED", 12), (2, "PAUSED", 10)])
def test_it_goes_on_if_at_most_one_in_ten_did_not_complete(api, failing, status, done):
    letters(failing, 12 - failing)
    running = bulk.begin(api, "REQUEUE", LETTERS, canary=10)

    drain()

    operation = bulk.read(api, running)
    assert (operation["status"], operation["done"]) == (status, done)


def test_a_resume_overrides_the_brake(api):
    letters(3, 0)
    operation = bulk.begin(api, "REQUEUE", LETTERS, canary=1)
    drain()

    bulk.control(api, "resume", operation)

    assert bulk.counts(bulk.advanced(api, operation)) == (3, 3, 0)


def test_a_pause_and_a_resume_do_not_skip_a_canary_that_is_still_out(api):
    letters(3, 0)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)

    bulk.control(api, "pause", operation)
    bulk.control(api, "resume", operation)

    message = bulk.advanced(api, operation)["message"]
    assert message == "Waiting for the canary's jobs to end: 1 of 3 done, 0 failed."


@pytest.mark.parametrize(
    ("model", "brake", "words"),
    [
        (Train, {"is_paused": True}, "The train test.succeeds is paused."),
        (ManifestGroup, {"is_enabled": False}, "The group default is disabled."),
    ],
)
def test_a_waiting_canary_names_what_holds_its_jobs(api, model, brake, words):
    many(ManifestFactory, 2)
    Train.objects.get_or_create(name="test.succeeds")
    model.objects.update(**brake)

    operation = bulk.run(api, "TRIGGER", MANIFESTS, canary=1)

    assert operation["message"].endswith(f"1 of 2 done, 0 failed. {words}")


def test_its_jobs_go_before_older_ones_of_the_highest_priority(api):
    urgent = EntryFactory(priority=31)
    first, second = many(ManifestFactory, 2)
    bulk.begin(api, "TRIGGER", MANIFESTS, canary=1)

    runs = drain()

    assert [run.manifest_id for run in runs] == [first.pk, None, second.pk]
    assert runs[1].entry == urgent


def test_it_is_judged_by_the_first_attempt_and_does_not_wait_for_retries(api):
    many(ManifestFactory, 2, train_name="test.fails", max_retries=3)
    operation = bulk.begin(api, "TRIGGER", MANIFESTS, canary=1)

    with pytest.raises(RuntimeError, match="not empty after 1 run"):
        drain(limit=1)

    assert "1 of 1 job did not complete" in bulk.read(api, operation)["message"]


def test_it_brakes_if_its_jobs_have_not_ended_in_half_an_hour(api, time_machine):
    letters(0, 3)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=2)

    time_machine.move_to(timezone.now() + timedelta(minutes=29))
    assert bulk.advanced(api, operation)["status"] == "RUNNING"
    time_machine.shift(timedelta(minutes=2))
    braked = bulk.advanced(api, operation)

    assert braked["status"] == "PAUSED"
    assert "2 of 2 jobs had not ended after 30 minutes" in braked["message"]


def test_it_brakes_if_its_ids_queued_no_job(api):
    DeadLetterFactory(status="ACKNOWLEDGED")
    DeadLetterFactory()

    braked = bulk.run(api, "REQUEUE", LETTERS, canary=1)

    assert (braked["status"], "proved nothing" in braked["message"]) == ("PAUSED", True)


def test_it_brakes_if_its_jobs_are_withdrawn(api):
    letters(0, 2)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)
    entry = QueueEntry.objects.queued().get()
    api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {entry.pk}) {{ success }} }}")

    drain()

    assert bulk.read(api, operation)["status"] == "PAUSED"


def test_a_canary_larger_than_the_operation_is_the_whole_operation(api):
    letters(2, 0)
    assert bulk.run(api, "REQUEUE", LETTERS, canary=5)["status"] == "FINISHED"


def test_a_paced_canary_stops_at_its_size(api):
    letters(0, 10)
    assert bulk.run(api, "REQUEUE", LETTERS, canary=3, perSecond=1_000)["done"] == 3
