"""A failover can lose a run's start, and then give its id to another job's run."""

import threading
from datetime import timedelta

import pytest

from runs.models import Checkpoint, Job, Run, Step, WaitingEntry
from tests.support.jobs import fresh, start_runs
from tests.support.processes import until
from tests.support.trains import succeeds
from trax.engine.attempt import Attempt
from trax.engine.cancellation import refresh_flags
from trax.engine.execution import execute
from trax.engine.finish import finish_runs
from trax.engine.isolation import ChildPool
from trax.engine.started import StartedRun
from trax.engine.worker import Worker
from trax.trains import train

pytestmark = pytest.mark.django_db


def lose_start(run):
    """Returns the run as its host knows it. Its row is now that of a later run of another job."""
    lost = StartedRun.of(run)
    later = run.started_at + timedelta(microseconds=1)
    Run.objects.filter(pk=run.pk).update(started_at=later, job=succeeds.enqueue(delay=60))
    return lost


def test_a_lost_run_writes_nothing_to_the_run_that_has_its_id():
    @train
    def writes_it_all(run):
        run.decide("answer", lambda: 42)
        raise ValueError("Not the other job's fault.")

    writes_it_all.enqueue()
    [run] = start_runs()
    attempt = Attempt(lose_start(run))
    attempt.journal.open_step("work")

    assert finish_runs([execute(attempt)]) == []

    assert (fresh(run).state, fresh(run).failure_reason) == ("IN_PROGRESS", "")
    assert (Step.objects.count(), Checkpoint.objects.count()) == (0, 0)


@pytest.mark.postgresql
def test_a_child_of_a_lost_run_has_no_parent():
    @train
    def has_a_child(run):
        return run.enqueue(succeeds)

    has_a_child.enqueue()
    [run] = start_runs()

    result = execute(Attempt(lose_start(run)))

    assert Job.objects.get(pk=result.output.masked()).parent_id is None


def test_two_runs_with_one_id_can_end_together():
    succeeds.enqueue()
    [run] = start_runs()
    lost = Attempt(lose_start(run)).cut_short("Crashed", "Not the other job's fault.")

    left = finish_runs([execute(Attempt(StartedRun.of(fresh(run)))), lost])

    assert (finish_runs(left), fresh(run).state) == ([], "COMPLETED")


@pytest.mark.parametrize("is_given_again", [True, False])
def test_a_lost_run_is_told_to_stop(is_given_again):
    succeeds.enqueue()
    [run] = start_runs()
    attempt = Attempt(lose_start(run), flags_read_at=0)
    if not is_given_again:
        Run.objects.all().delete()

    refresh_flags([attempt])

    assert attempt.stop


def test_a_worker_keeps_two_runs_with_one_id_apart():
    may_end = threading.Event()

    @train
    def lasts(run):
        may_end.wait(60)

    lasts.enqueue()
    [run] = start_runs()
    lost, worker = lose_start(run), Worker(2, ChildPool(1), lambda: None)
    worker.take(lambda: [lost, lost._replace(started_at=fresh(run).started_at)])

    assert (worker.free_slots, len(worker.owned)) == (0, 2)

    may_end.set()
    until(lambda: worker.store_results() or worker.is_idle, every=0.01)
    worker.close()
    assert fresh(run).state == "COMPLETED"


def test_a_run_that_stopped_for_a_lost_cancel_says_so_and_is_retried():
    train(name="stops")(lambda run: run.check_cancelled()).enqueue()
    [run] = start_runs()
    Run.objects.update(cancel_requested=True)
    refresh_flags([attempt := Attempt(StartedRun.of(run))])
    Run.objects.update(cancel_requested=False)

    finish_runs([execute(attempt)])

    assert (fresh(run).state, fresh(run).failure_exception) == ("FAILED", "Interrupted")
    assert WaitingEntry.objects.queued().count() == 1
