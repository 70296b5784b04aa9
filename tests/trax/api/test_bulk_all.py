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


def test_a_requeue_of_all_is_an_operation_over_those_that_await(api):
    many(DeadLetterFactory, 3)
    DeadLetterFactory(status="ACKNOWLEDGED")

    job = requeue_all(api)
    assert (job["status"], job["awaitingAtStart"], job["count"]) == ("RUNNING", 3, None)

    assert bulk.advanced(api, job)["kind"] == "REQUEUE"
    assert read(api, job) == job | {"status": "SUCCEEDED", "processed": 3, "count": 3}


def test_asking_again_meanwhile_gives_the_same_job_and_shows_a_pause_as_running(api):
    DeadLetterFactory()
    job = requeue_all(api)
    assert requeue_all(api) == job | {"started": False}

    bulk.control(api, "pause", job)
    assert requeue_all(api) == job | {"started": False}

    bulk.control(api, "stop", job)
    assert read(api, job)["status"] == "CANCELED"
    assert requeue_all(api)["id"] != job["id"]


def test_with_nothing_awaiting_both_end_at_once(api):
    assert requeue_all(api)["status"] == "SUCCEEDED"
    assert acknowledge_all(api)["message"].startswith("Nothing matched")


def test_neither_is_ever_busy(api):
    DeadLetterFactory(manifest=ManifestFactory())
    other = bulk.begin(api, "DISABLE", MANIFESTS)

    assert requeue_all(api)["started"]
    assert acknowledge_all(api)["count"] == 1
    assert read(api, other) is None


def test_an_acknowledgement_of_all_waits_for_its_end(api):
    many(DeadLetterFactory, 501, run=None)

    answer = acknowledge_all(api)

    assert (answer["success"], answer["count"]) == (True, 501)
    assert DeadLetter.objects.filter(status="ACKNOWLEDGED", note="Known.").count() == 501


def test_when_its_wait_is_over_it_says_how_far_it_is_and_goes_on(api, monkeypatch):
    monkeypatch.setattr(dead_letters, "WAIT_SECONDS", 0)
    many(DeadLetterFactory, 2)

    answer = acknowledge_all(api)

    assert answer["success"]
    assert answer["message"] == (
        f"Running: 0 of 2 done, 0 failed. This is operation {BulkOperation.objects.get().pk}."
    )
    run_operations()
    assert not DeadLetter.objects.awaiting().exists()


def test_an_acknowledgement_of_all_that_fails_does_not_claim_success(api):
    DeadLetterFactory()
    with column_missing("trax_dead_letter", "note"):
        assert not acknowledge_all(api)["success"]


@pytest.mark.parametrize("note", ["", "x" * 1_001], ids=["blank", "long"])
def test_an_acknowledgement_of_all_needs_a_proper_note(api, note):
    DeadLetterFactory()
    assert not acknowledge_all(api, note)["success"]
    assert not BulkOperation.objects.exists()
