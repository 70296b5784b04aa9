"""What job authors test their trains with."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

from runs.models import Run
from tests.support.factories import DeadLetterFactory, EntryFactory
from tests.support.jobs import states
from tests.support.trains import Job, fails, succeeds
from trax import testing
from trax.trains import Invalid, PermanentError, train


def test_run_returns_the_result_without_a_database():
    @train
    def doubles(run, job: Job):
        with run.junction("double"):
            run.check_cancelled()
            return run.decide("factor", lambda: 2) * job.n

    assert testing.run(doubles, Job(n=4)) == 8


def test_run_awaits_an_async_train():
    @train
    async def answers(run):
        with run.junction("answer"):
            return 42

    assert testing.run(answers) == 42


@pytest.mark.parametrize(
    ("given", "error"), [(Job(), TimeoutError), ({"n": "seven"}, Invalid)], ids=["own", "input"]
)
def test_run_raises_what_went_wrong(given, error):
    with pytest.raises(error):
        testing.run(fails, given)


def test_run_refuses_a_result_that_a_worker_could_not_store():
    with pytest.raises(PermanentError, match="JSON cannot hold"):
        testing.run(train(lambda run: object()))


def test_queued_shows_the_children_that_run_left(db):
    later = timezone.now() + timedelta(days=1)
    parent = train(lambda run: run.enqueue(succeeds, Job(n=1), ref="a", priority=2, run_at=later))

    testing.run(parent)

    assert testing.queued() == [testing.QueuedJob(succeeds.name, Job(n=1), "a", 2, later)]
    assert (testing.queued(fails), Run.objects.count()) == ([], 0)


def test_queued_shows_the_plain_input_of_a_train_that_is_gone(db):
    EntryFactory(train_name="removed", input='{"n": 1}')

    assert [job.input for job in testing.queued()] == [{"n": 1}]


def test_drain_skips_start_and_retry_delays(db):
    @train
    def succeeds_third_time(run):
        assert run.attempt == 3

    succeeds_third_time.enqueue(run_at=timezone.now() + timedelta(days=365))

    assert states(testing.drain()) == ["FAILED", "FAILED", "COMPLETED"]
    assert testing.queued() == []


def test_drain_runs_in_the_tests_transaction(db):
    Group.objects.create(name="uncommitted")

    @train
    def counts(run):
        assert run.attempt == 3
        return Group.objects.filter(name="uncommitted").count()

    counts.enqueue()

    assert testing.drain()[-1].output == "1"


def test_an_async_train_queues_its_child_in_the_tests_transaction(db):
    @train
    async def parent(run):
        with run.junction("queue"):
            run.enqueue(succeeds)

    parent.enqueue()

    assert states(testing.drain()) == ["COMPLETED", "COMPLETED"]


def test_a_failed_query_in_a_train_does_not_break_the_test(db):
    train(max_retries=0)(lambda run: connection.cursor().execute("SELECT nothing")).enqueue()
    succeeds.enqueue()

    assert states(testing.drain()) == ["FAILED", "COMPLETED"]


def test_drain_finishes_a_paced_bulk_operation(api):
    DeadLetterFactory.create_batch(3)
    arguments = "kind: REQUEUE, filter: {deadLetters: {}}, expectedCount: 3, perSecond: 0.01"
    api.mutate(f"startBulkOperation({arguments}) {{ success }}")

    assert states(testing.drain()) == ["COMPLETED"] * 3


def test_drain_gives_up_on_a_train_that_queues_itself(db):
    @train
    def forever(run):
        run.enqueue(forever)

    forever.enqueue()

    with pytest.raises(RuntimeError, match="not empty after 5 runs"):
        testing.drain(limit=5)
