"""An operation counts the jobs that it queued by state, since a requeued job may fail again."""

import pytest
from django.utils import timezone

from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    many,
)
from tests.support.jobs import finish, start_runs
from trax.testing import drain
from trax.trains import RetryLater, train

NO_JOBS = {"waiting": 0, "running": 0, "completed": 0, "failed": 0, "cancelled": 0}


@train(name="job_counts.fails_once")
def fails_once(run):
    if not Run.objects.filter(pk=run.id, retries_used=1).exists():
        raise TimeoutError


@pytest.fixture
def requeue(api):
    """An operation that has queued two jobs that will succeed, and one that will fail."""
    many(DeadLetterFactory, 2)
    DeadLetterFactory(train_name="test.fails")
    EntryFactory()  # not the operation's own
    return bulk.run(api, "REQUEUE", LETTERS)


def test_queued_jobs_count_as_waiting(requeue):
    assert requeue["jobs"] == NO_JOBS | {"waiting": 3}


def test_ended_jobs_count_as_completed_or_failed(api, requeue):
    drain()

    assert bulk.read(api, requeue)["jobs"] == NO_JOBS | {"completed": 2, "failed": 1}


def test_jobs_that_left_the_queue_are_counted_by_state(api):
    many(DeadLetterFactory, 4)
    operation = bulk.run(api, "REQUEUE", LETTERS)
    withdrawn = QueueEntry.objects.queued().first()
    api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {withdrawn.pk}) {{ success }} }}")
    pending, _, cancelled = start_runs()
    Run.objects.filter(pk=pending.pk).update(state="PENDING")
    Run.objects.filter(pk=cancelled.pk).update(state="CANCELLED", ended_at=timezone.now())

    assert bulk.read(api, operation)["jobs"] == NO_JOBS | {
        "waiting": 1,
        "running": 1,
        "cancelled": 2,
    }


def test_a_retried_job_counts_only_by_its_last_attempt(api):
    ManifestFactory(train_name="test.fails", max_retries=2)
    ManifestFactory(train_name=fails_once.name, input="", max_retries=2)
    operation = bulk.run(api, "TRIGGER", MANIFESTS)

    assert len(drain()) == 5
    assert bulk.read(api, operation)["jobs"] == NO_JOBS | {"completed": 1, "failed": 1}


def test_a_kind_that_queues_nothing_has_no_jobs(api):
    ManifestFactory()
    assert bulk.run(api, "DISABLE", MANIFESTS)["jobs"] is None


def test_a_retry_that_is_postponed_counts_as_waiting_and_not_as_failed(api):
    raised = iter([TimeoutError(), RetryLater(seconds=60), TimeoutError()])

    @train(name="job_counts.postpones_its_retry")
    def postpones_its_retry(run):
        raise next(raised)

    ManifestFactory(train_name=postpones_its_retry.name, input="", max_retries=5)
    operation = bulk.run(api, "TRIGGER", MANIFESTS)

    for state in ("failed", "waiting", "failed"):
        finish(*start_runs(skip_delays=True))
        assert bulk.read(api, operation)["jobs"] == NO_JOBS | {state: 1}
