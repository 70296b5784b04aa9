import json

import pytest
from django.db import transaction

from deadletters.models import DeadLetter
from operations.bulk import runner
from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.bulk import LETTERS
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, many
from tests.support.processes import until
from tests.support.trains import Job, fails, fails_until_fixed, noted
from trax.engine.node import JobNode
from trax.testing import drain, queued


@pytest.fixture
def _workers(transactional_db):
    node = JobNode(8)
    node.start()
    yield
    node.shut_down(timeout=5)


@pytest.mark.slow
@pytest.mark.usefixtures("_workers")
def test_600_failed_jobs_each_run_once_after_a_requeue(api, tmp_path):
    """With real workers: a wrong expected count is refused, and the right one requeues all."""
    with transaction.atomic():
        for n in range(600):
            fails_until_fixed.enqueue(Job(n=n, folder=str(tmp_path)))
    until(lambda: DeadLetter.objects.count() == 600)
    (tmp_path / "fixed").touch()

    refused = bulk.start(api, "REQUEUE", LETTERS, 599)
    assert (refused["refusal"], refused["matched"]) == ("COUNT_MISMATCH", 600)
    assert QueueEntry.objects.count() == DeadLetter.objects.awaiting().count() == 600

    operation = bulk.accepted(bulk.start(api, "REQUEUE", LETTERS, 600))
    until(lambda: bulk.read(api, operation)["jobs"]["completed"] == 600, every=0.2)

    assert bulk.counts(bulk.read(api, operation)) == (600, 600, 0)
    assert sorted(noted(tmp_path, "completed")) == list(range(600))
    assert QueueEntry.objects.count() == Run.objects.count() == 1_200


@pytest.mark.usefixtures("_workers")
def test_jobs_that_fail_again_during_the_requeue_are_not_requeued_again(api):
    for n in range(50):
        fails.enqueue(Job(n=n))
    until(lambda: DeadLetter.objects.count() == 50)
    first = set(DeadLetter.objects.all())
    awaiting = {"deadLetters": {"status": "AWAITING_INTERVENTION"}}

    operation = bulk.begin(api, "REQUEUE", awaiting, perSecond=100)
    until(lambda: DeadLetter.objects.count() == 100)

    ended = bulk.read(api, operation)
    assert (ended["status"], ended["changed"], ended["jobs"]["failed"]) == ("FINISHED", 50, 50)
    assert set(DeadLetter.objects.filter(status="RETRIED")) == first
    assert DeadLetter.objects.awaiting().count() == 50


def test_dead_letters_of_one_manifest_share_one_queue_entry(api):
    many(DeadLetterFactory, 1_200, manifest=ManifestFactory(), run=None)

    operation = bulk.run(api, "REQUEUE", LETTERS)

    assert bulk.counts(operation) == (1_200, 1_200, 0)
    assert QueueEntry.objects.get().dead_letters.filter(status="RETRIED").count() == 1_200


def test_a_manifest_runs_once_even_if_its_run_ends_between_batches(api):
    many(DeadLetterFactory, 4, manifest=ManifestFactory())
    operation = bulk.begin(api, "REQUEUE", LETTERS, perSecond=20)
    runner.advance()
    bulk.control(api, "pause", operation)
    assert len(drain()) == 1

    bulk.control(api, "resume", operation)

    assert drain() == []
    assert bulk.counts(bulk.read(api, operation)) == (4, 4, 0)


def test_a_dead_letter_that_cannot_be_requeued_fails_with_its_reason(api):
    busy = EntryFactory(manifest=ManifestFactory()).manifest
    blocked, acknowledged = (
        DeadLetterFactory(manifest=busy),
        DeadLetterFactory(status="ACKNOWLEDGED"),
    )
    orphan = DeadLetterFactory(run=None)
    DeadLetterFactory(status="RETRIED")
    DeadLetterFactory()

    operation = bulk.run(api, "REQUEUE", LETTERS)

    assert (operation["actionable"], bulk.counts(operation)) == (1, (2, 1, 3))
    assert bulk.failures(operation) == {
        blocked.pk: "Its manifest already has an entry queued by something else.",
        acknowledged.pk: "It had already been acknowledged.",
        orphan.pk: "Its job is no longer stored.",
    }
    assert set(DeadLetter.objects.awaiting()) == {blocked, orphan}


def test_a_requeue_prefers_the_manifests_current_input_to_the_jobs(api):
    old, current = json.dumps({"n": 1}), json.dumps({"n": 2})
    DeadLetterFactory(manifest=ManifestFactory(input=current), run__job__input=old)
    DeadLetterFactory(run__job__input=old)

    bulk.run(api, "REQUEUE", LETTERS)

    assert [job.input.n for job in queued()] == [2, 1]


@pytest.fixture
def runs_before_and_after(api):
    """The runs of a job that always fails, before and after it is requeued."""
    EntryFactory(train_name="test.fails", max_retries=2)
    before = drain()
    bulk.run(api, "REQUEUE", LETTERS)
    return before, drain()


def test_a_requeue_resets_the_retry_count(runs_before_and_after):
    before, after = runs_before_and_after

    assert len(before) == len(after) == 3


def test_a_requeue_keeps_the_idempotency_key(runs_before_and_after):
    before, after = runs_before_and_after

    assert after
    assert len({run.job.idempotency_key for run in before + after}) == 1


def test_a_requeue_runs_a_disabled_manifest(api):
    DeadLetterFactory(manifest=ManifestFactory(is_enabled=False))
    bulk.run(api, "REQUEUE", LETTERS)
    assert [run.state for run in drain()] == ["COMPLETED"]
