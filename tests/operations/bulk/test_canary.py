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


def make_dead_letters(failing, succeeding):
    many(DeadLetterFactory, failing, train_name="test.fails")
    many(DeadLetterFactory, succeeding)


def test_a_canary_whose_jobs_all_fail_pauses_with_the_rest_untouched(api):
    last = many(DeadLetterFactory, 1_000, train_name="test.fails")[-1]
    running = bulk.begin(api, "REQUEUE", LETTERS, canary=10)

    assert len(drain()) == 10

    paused = bulk.read(api, running)
    assert paused["status"] == "PAUSED"
    assert "10 of 10 jobs did not complete" in paused["message"]
    assert "990 untouched" in paused["message"]
    assert DeadLetter.objects.awaiting().filter(pk__lte=last.pk).count() == 990


@pytest.mark.parametrize(("failing", "status", "done"), [(1, "FINISHED", 12), (2, "PAUSED", 10)])
def test_a_canary_passes_if_at_most_one_job_in_ten_fails(api, failing, status, done):
    make_dead_letters(failing=failing, succeeding=12 - failing)
    running = bulk.begin(api, "REQUEUE", LETTERS, canary=10)

    drain()

    operation = bulk.read(api, running)
    assert (operation["status"], operation["done"]) == (status, done)


def test_a_resume_overrides_a_failed_canary(api):
    make_dead_letters(failing=3, succeeding=0)
    operation = bulk.begin(api, "REQUEUE", LETTERS, canary=1)
    drain()

    bulk.control(api, "resume", operation)

    assert bulk.counts(bulk.advanced(api, operation)) == (3, 3, 0)


def test_pausing_and_resuming_does_not_skip_an_unfinished_canary(api):
    make_dead_letters(failing=3, succeeding=0)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)

    bulk.control(api, "pause", operation)
    bulk.control(api, "resume", operation)

    message = bulk.advanced(api, operation)["message"]
    assert message.startswith("Waiting for the canary's jobs to end: 1 of 3 done, 0 failed.")


@pytest.mark.parametrize(
    ("model", "fields", "reason"),
    [
        (Train, {"is_paused": True}, "The train test.succeeds is paused."),
        (ManifestGroup, {"is_enabled": False}, "The group default is disabled."),
    ],
)
def test_a_waiting_canary_says_what_blocks_its_jobs(api, model, fields, reason):
    many(ManifestFactory, 2)
    Train.objects.get_or_create(name="test.succeeds")
    model.objects.update(**fields)

    operation = bulk.run(api, "TRIGGER", MANIFESTS, canary=1)

    assert operation["message"].endswith(f"1 of 2 done, 0 failed. {reason}")


def test_canary_jobs_run_before_older_jobs_of_the_highest_priority(api):
    urgent = EntryFactory(priority=31)
    first, second = many(ManifestFactory, 2)
    bulk.begin(api, "TRIGGER", MANIFESTS, canary=1)

    runs = drain()

    assert [run.manifest_id for run in runs] == [first.pk, None, second.pk]
    assert runs[1].entry == urgent


def test_a_canary_does_not_wait_for_retries(api):
    many(ManifestFactory, 2, train_name="test.fails", max_retries=3)
    operation = bulk.begin(api, "TRIGGER", MANIFESTS, canary=1)

    with pytest.raises(RuntimeError, match="not empty after 1 run"):
        drain(limit=1)

    assert "1 of 1 job did not complete" in bulk.read(api, operation)["message"]


def test_a_canary_times_out_after_half_an_hour(api, time_machine):
    make_dead_letters(failing=0, succeeding=3)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=2)

    time_machine.move_to(timezone.now() + timedelta(minutes=29))
    assert bulk.advanced(api, operation)["status"] == "RUNNING"
    time_machine.shift(timedelta(minutes=2))
    paused = bulk.advanced(api, operation)

    assert paused["status"] == "PAUSED"
    assert "2 of 2 jobs had not ended after 30 minutes" in paused["message"]


def test_withdrawing_the_canarys_jobs_pauses_the_operation(api):
    make_dead_letters(failing=0, succeeding=2)
    operation = bulk.run(api, "REQUEUE", LETTERS, canary=1)
    entry = QueueEntry.objects.queued().get()
    api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {entry.pk}) {{ success }} }}")

    drain()

    assert bulk.read(api, operation)["status"] == "PAUSED"


def test_a_canary_larger_than_the_operation_is_the_whole_operation(api):
    make_dead_letters(failing=2, succeeding=0)
    assert bulk.run(api, "REQUEUE", LETTERS, canary=5)["status"] == "FINISHED"


def test_a_paced_canary_stops_at_its_size(api):
    make_dead_letters(failing=0, succeeding=10)
    assert bulk.run(api, "REQUEUE", LETTERS, canary=3, perSecond=1_000)["done"] == 3
