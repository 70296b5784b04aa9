import asyncio
from contextlib import suppress
from datetime import timedelta

import pytest

from operations.actors import Actor
from runs.models import Run
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, many
from tests.support.jobs import (
    change_waiting,
    finish,
    fresh,
    manifest,
    start_runs,
    states,
    steps,
    stored_train,
    waiting,
)
from trax.monitoring.health import health
from trax.testing import drain
from trax.trains import RetryLater, get_job

pytestmark = pytest.mark.django_db


def postpones(run, job):
    with run.junction("call"), suppress(Exception):
        raise RetryLater(seconds=600)


@pytest.fixture
def postponing():
    return stored_train(postpones, max_retries=0)


def seconds_after(run, entry):
    return round((entry.run_at - fresh(run).ended_at).total_seconds())


def test_it_runs_again_later_and_uses_no_retry(postponing):
    postponing.enqueue()

    finish(run := start_runs()[0])

    [entry] = waiting()
    assert (states(), entry.retries_used, seconds_after(run, entry)) == (["POSTPONED"], 0, 600)


def test_it_is_not_a_failure(postponing):
    job_id = postponing.enqueue()

    finish(run := start_runs()[0])

    assert (steps(run), fresh(run).failure_exception) == ([("call", "POSTPONED")], "")
    assert (health(Actor.command_line()).failed_last_hour, get_job(job_id).error) == (0, None)


def test_a_cancel_wins():
    def is_cancelled_meanwhile(run, job):
        Run.objects.cancel([run.id], "ada")
        raise RetryLater(1)

    stored_train(is_cancelled_meanwhile).enqueue()

    drain()

    assert (states(), waiting()) == (["CANCELLED"], [])


def test_a_manifests_waiting_entry_starts_no_earlier_than_asked(postponing, api):
    manifest(train=postponing.name)
    bulk.run(api, "TRIGGER", bulk.MANIFESTS)
    [run] = start_runs()
    bulk.run(api, "TRIGGER", bulk.MANIFESTS)

    finish(run)

    assert [seconds_after(run, entry) for entry in waiting()] == [600]


def test_a_canary_waits_for_the_next_attempt(postponing, api):
    many(DeadLetterFactory, 3, train_name=postponing.name)
    operation = bulk.run(api, "REQUEUE", bulk.LETTERS, canary=1)

    finish(*start_runs())

    operation = bulk.advanced(api, operation)
    assert (operation["status"], operation["jobs"]["waiting"]) == ("RUNNING", 1)


def test_the_thousandth_postponement_leaves_a_dead_letter(postponing):
    job_id = postponing.enqueue()
    change_waiting(postponements=998)

    assert states(drain()) == ["POSTPONED", "FAILED"]
    assert get_job(job_id).dead_letter.reason == "RetryLater: The job was postponed 1,000 times."


def test_a_task_group_postpones_by_its_longest():
    async def later(seconds):
        raise RetryLater(timedelta(seconds=seconds))

    async def fans_out(run, job):
        async with asyncio.TaskGroup() as group:
            group.create_task(later(10)), group.create_task(later(70))

    stored_train(fans_out).enqueue()
    finish(run := start_runs()[0])

    assert [seconds_after(run, entry) for entry in waiting()] == [70]


@pytest.mark.parametrize("seconds", ["20", None, float("nan"), float("inf")])
def test_a_time_that_is_no_number_is_refused(seconds):
    with pytest.raises(ValueError, match="a number of seconds"):
        RetryLater(seconds)


@pytest.mark.parametrize(
    ("options", "delays"),
    [
        ({"retry_delay": 10, "max_retry_delay": 25}, [10, 20, 25]),
        ({"retry_delay": timedelta(hours=2)}, [7_200] * 3),
        ({"max_retry_delay": 400}, [300, 400, 400]),
    ],
)
def test_a_train_sets_its_own_retry_delays(options, delays):
    stored_train(lambda run, job: 1 / 0, **options).enqueue()

    retries = [run.entry for run in drain()[1:]]

    for entry, delay in zip(retries, delays, strict=True):
        assert delay * 0.8 <= (entry.run_at - entry.created_at).total_seconds() <= delay
