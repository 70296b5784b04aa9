from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Train
from manifests.trains.registry import definitions
from operations.actors import Actor
from runs.expiry import expire_jobs
from runs.filters import JOBS
from runs.job_search import in_state
from runs.models import Job, WaitingEntry
from runs.states import JobState
from tests.support.jobs import (
    act_on_dead_letters,
    claim,
    finish,
    host,
    inputs,
    manifest,
    start_runs,
    states,
    stored_train,
)
from tests.support.processes import until
from trax import testing
from trax.core import clock
from trax.engine import pending, scheduler
from trax.jobs.one_job import queue_one
from trax.monitoring.stats import stats_since
from trax.trains import ChildFailed, ConflictError, Invalid, Refused, TransientError, get_job

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller.shift


def fail(run, job):
    raise ValueError("no")


@pytest.mark.parametrize(
    "options", [{}, {"limit": 1}, {"key": lambda _: "one"}, {"fair_by": lambda _: "one"}]
)
def test_an_expired_job_never_starts_and_holds_up_no_other(wait, options):
    it = stored_train(expires=60, **options)
    late = it.enqueue_many(["late"] * 60)
    it.enqueue("in time", expires=600)
    wait(61)

    assert inputs(start_runs(1)) == ["in time"]
    assert (job := get_job(late[0])).state == "EXPIRED"
    assert expire_jobs() == 60
    assert (job.refresh().state, job.has_ended, job.attempts) == ("EXPIRED", True, 0)
    assert not WaitingEntry.objects.queued().exists()
    assert not DeadLetter.objects.exists()


def test_seconds_count_from_when_the_job_is_due(wait):
    job = get_job(stored_train(expires=60).enqueue(delay=100))

    assert job.expires_at - job.entries[0].run_at == timedelta(seconds=60)
    wait(159)
    assert len(start_runs()) == 1


def test_a_time_may_be_given(wait):
    deadline = timezone.now() + timedelta(hours=1)

    assert get_job(stored_train().enqueue(expires=deadline)).expires_at == deadline


@pytest.mark.parametrize("expires", [0, -1, "soon", timezone.now().replace(tzinfo=None)])
def test_a_bad_expiry_is_refused(expires):
    with pytest.raises(Invalid, match="expires: Give seconds, up to a year, or a time with an"):
        stored_train().enqueue(expires=expires)


def test_a_running_job_goes_on_past_its_expiry(wait):
    job = get_job(stored_train(expires=60).enqueue())
    runs = start_runs()
    wait(61)

    finish(*runs)

    assert job.refresh().state == "COMPLETED"


def test_no_retry_starts_after_it(wait):
    job = get_job(stored_train(fail, expires=60, retry_delay=40).enqueue())
    for _ in range(2):
        finish(*start_runs())
        wait(41)
    wait(60)

    assert start_runs() == []
    assert (job.refresh().state, job.attempts, job.dead_letter) == ("EXPIRED", 2, None)
    assert job.error == "ValueError: no"


def test_a_requeue_and_its_retries_ignore_it(wait, api):
    stored_train(fail, expires=60, max_retries=1).enqueue()
    testing.drain()
    wait(61)
    act_on_dead_letters(api, "REQUEUE")

    assert states(testing.drain()) == ["FAILED", "FAILED"]


def test_a_flow_that_waits_no_longer_expires(wait):
    job = get_job(stored_train(lambda run, job: run.sleep("nap", 100), expires=60).enqueue())
    finish(*start_runs())
    wait(101)

    finish(*start_runs())

    assert job.refresh().state == "COMPLETED"


def test_a_job_that_was_cancelled_in_time_stays_cancelled(wait):
    job = get_job(stored_train(expires=60).enqueue())
    job.cancel()
    wait(61)

    assert job.refresh().state == "CANCELLED"


def test_a_child_that_expires_fails_its_gather(wait):
    child = stored_train(name="child", expires=60)

    def parent(run, job):
        [result] = run.gather("all", [(child, 1)], return_errors=True)
        return isinstance(result, ChildFailed)

    job = get_job(stored_train(parent).enqueue())
    finish(*start_runs())
    wait(61)
    testing.drain()

    assert job.refresh().result is True


def test_a_manifests_job_expires_even_if_the_node_lacks_its_code(wait):
    stored_train(expires=60)
    manifest(train="it", run_at=timezone.now())
    del definitions["it"]
    scheduler.tick()
    wait(61)

    assert expire_jobs() == 1


def test_a_run_that_waits_at_a_fleet_expires(wait):
    job = get_job(stored_train(expires=60).enqueue())
    [run] = claim(definitions, 1, None)
    wait(61)

    assert pending.start([run.pk], ["it"], host()) == []
    expire_jobs()
    assert (job.refresh().state, job.attempts) == ("EXPIRED", 0)


def test_its_ref_is_not_queued_again_in_silence(wait):
    it = stored_train(expires=60)
    it.enqueue(ref="once")
    wait(61)

    with pytest.raises(Refused, match="expired"):
        it.enqueue(ref="once")


def test_figures_and_filters_count_expired_jobs(wait, api):
    it = stored_train(expires=60)
    ids = it.enqueue_many([1, 2])
    it.enqueue(expires=600)
    wait(61)
    expire_jobs()

    assert stats_since(Actor.command_line(), name="it")[0].expired == 2
    expired = JOBS.visible(Actor.command_line()).filter(in_state(JobState.EXPIRED))
    assert sorted(expired.values_list("pk", flat=True)) == ids
    assert not Job.objects.filter(in_state(JobState.CANCELLED)).exists()


def test_other_interfaces_take_an_expiry_and_a_timeout(api):
    stored_train()
    at = (clock.now() + timedelta(hours=1)).replace(microsecond=0)
    queued = queue_one(
        {"train": "it", "expires": at.isoformat(), "timeout": 2.5}, Actor.command_line()
    )

    job = get_job(queued.id)
    assert (job.expires_at, job.entries[0].timeout_seconds) == (at, 3)


@pytest.mark.slow
def test_a_node_withdraws_the_expired_jobs_of_a_paused_train(nodes):
    it = stored_train(expires=0.2)
    Train.objects.update(is_paused=True)
    job = get_job(it.enqueue())
    nodes.start()

    until(lambda: not WaitingEntry.objects.queued().exists())

    assert job.wait().state == "EXPIRED"


@pytest.mark.parametrize(
    ("error", "attempts"),
    [
        (ConnectionResetError(), 3),
        (TransientError(), 3),
        (ConflictError(), 3),
        (ExceptionGroup("", [ConnectionError()]), 3),
        (ValueError(), 1),
    ],
)
def test_retry_on_names_the_only_errors_that_are_retried(error, attempts):
    def raises(run, job):
        raise error

    job = get_job(stored_train(raises, retry_on=(ConnectionError,), max_retries=2).enqueue())
    testing.drain()

    assert (job.refresh().state, job.attempts) == ("DEAD_LETTERED", attempts)


def test_queued_at_is_the_jobs_own_time_in_every_attempt():
    seen = []

    def note(run, job):
        seen.append(run.queued_at)
        raise ValueError

    job = get_job(stored_train(note, max_retries=1).enqueue())
    testing.drain()

    assert seen == [job.entries[0].created_at] * 2
