"""requeueAllDeadLetters and acknowledgeAllDeadLetters."""

import pytest

from deadletters.models import DeadLetter
from operations.models import BulkOperation
from tests.support import bulk
from tests.support.bulk import MANIFESTS
from tests.support.factories import DeadLetterFactory, ManifestFactory, many
from tests.support.faults import column_missing
from tests.support.interfaces import run_operations
from trax.api.graphql import dead_letters

JOB = "{ id status awaitingAtStart processed count started }"


def requeue_all(api):
    return api.mutate(f"deadLetters {{ requeueAllDeadLetters {JOB} }}")


def read(api, job):
    return api.query(f'deadLetters {{ requeueAllJob(id: "{job["id"]}") {JOB} }}')


def acknowledge_all(api, note="Known."):
    return api.mutate(
        f'deadLetters {{ acknowledgeAllDeadLetters(note: "{note}") {{ success count message }} }}'
    )


def test_requeue_all_is_an_operation_over_the_awaiting_dead_letters(api):
    many(DeadLetterFactory, 3)
    DeadLetterFactory(status="ACKNOWLEDGED")

    job = requeue_all(api)
    assert (job["status"], job["awaitingAtStart"], job["count"]) == ("RUNNING", 3, None)

    assert bulk.advanced(api, job)["kind"] == "REQUEUE"
    assert read(api, job) == job | {"status": "SUCCEEDED", "processed": 3, "count": 3}


@pytest.fixture
def running_job(api):
    DeadLetterFactory()
    return requeue_all(api)


def test_requeue_all_returns_the_job_that_is_already_running(api, running_job):
    assert requeue_all(api) == running_job | {"started": False}


def test_requeue_all_shows_a_paused_job_as_running(api, running_job):
    bulk.control(api, "pause", running_job)

    assert requeue_all(api) == running_job | {"started": False}


def test_requeue_all_starts_a_new_job_after_a_stop(api, running_job):
    bulk.control(api, "pause", running_job)
    bulk.control(api, "stop", running_job)

    assert read(api, running_job)["status"] == "CANCELED"
    assert requeue_all(api)["id"] != running_job["id"]


def test_requeue_all_succeeds_at_once_with_nothing_awaiting(api):
    assert requeue_all(api)["status"] == "SUCCEEDED"


def test_acknowledge_all_says_when_nothing_is_awaiting(api):
    assert acknowledge_all(api)["message"].startswith("Nothing matched")


@pytest.fixture
def other_operation(api):
    DeadLetterFactory(manifest=ManifestFactory())
    return bulk.begin(api, "DISABLE", MANIFESTS)


def test_another_running_operation_blocks_neither_mutation(api, other_operation):
    assert requeue_all(api)["started"]
    assert acknowledge_all(api)["count"] == 1


def test_another_kind_of_operation_is_not_a_requeue_all_job(api, other_operation):
    assert read(api, other_operation) is None


def test_acknowledge_all_waits_for_its_operation_to_finish(api):
    many(DeadLetterFactory, 501, run=None)

    answer = acknowledge_all(api)

    assert (answer["success"], answer["count"]) == (True, 501)
    assert DeadLetter.objects.filter(status="ACKNOWLEDGED", note="Known.").count() == 501


def test_acknowledge_all_continues_in_the_background_after_its_wait(api, monkeypatch):
    monkeypatch.setattr(dead_letters, "WAIT_SECONDS", 0)
    many(DeadLetterFactory, 2)

    answer = acknowledge_all(api)

    assert answer["success"]
    assert answer["message"] == (
        f"Running: 0 of 2 done, 0 failed. This is operation {BulkOperation.objects.get().pk}."
    )
    run_operations()
    assert not DeadLetter.objects.awaiting().exists()


def test_acknowledge_all_reports_a_failure(api):
    DeadLetterFactory()
    with column_missing("trax_dead_letter", "note"):
        assert not acknowledge_all(api)["success"]


@pytest.mark.parametrize("note", ["", "x" * 1_001], ids=["blank", "long"])
def test_acknowledge_all_needs_a_valid_note(api, note):
    DeadLetterFactory()
    assert not acknowledge_all(api, note)["success"]
    assert not BulkOperation.objects.exists()
