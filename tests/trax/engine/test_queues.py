"""Named queues, priorities and delays."""

import pytest

from operations.actors import Actor
from tests.support import bulk
from tests.support.jobs import (
    finish,
    host,
    inputs,
    manifest,
    start_runs,
    stored_train,
    waiting,
)
from tests.support.trains import Job, succeeds
from trax.monitoring.health import health
from trax.trains import Invalid, Refused

pytestmark = pytest.mark.django_db


def test_a_host_runs_only_its_queues():
    declared = stored_train(queue="crm")
    declared.enqueue("own"), declared.enqueue("slow", queue="slow")
    declared.enqueue("plain", queue="default")

    assert inputs(start_runs(on=host(queues=["crm", "default"]))) == ["own", "plain"]
    assert inputs(start_runs()) == ["slow"]


def test_a_retry_stays_in_its_queue():
    stored_train(lambda run, job: 1 / 0).enqueue(queue="slow")

    finish(*start_runs())

    assert [(it.queue, it.job.queue) for it in waiting()] == [("slow", "slow")]


def test_a_manifest_takes_its_trains_queue_and_priority(api):
    manifest(train=stored_train(queue="crm", priority=-7).name)

    bulk.run(api, "TRIGGER", bulk.MANIFESTS)

    assert [(entry.queue, entry.priority) for entry in waiting()] == [("crm", -7)]


def test_priorities_order_jobs_across_queues():
    declared = stored_train(priority=50)
    for priority, queue in ((-100, "a"), (0, "b"), (None, "c"), (100, "d"), (32, "default")):
        declared.enqueue(priority, priority=priority, queue=queue)

    assert [start_runs(1)[0].entry.priority for _ in range(5)] == [100, 50, 32, 0, -100]


def test_a_queue_that_no_host_serves_degrades_health():
    stored_train().enqueue(queue="slow")
    host(trains=["it"], queues=["default"]), host(trains=["other"])

    assert health(Actor.command_line()).problems == [
        "Work is due, but no online host serves its queue: slow."
    ]


@pytest.mark.parametrize("name", ["a;b", "parked"])
def test_a_lane_is_found_whatever_its_train_is_called(name):
    stored_train(name=name).enqueue(priority=-5)

    assert [run.train_name for run in start_runs()] == [name]


def test_a_ref_is_compared_with_its_delay_as_given():
    declared = stored_train()

    assert declared.enqueue(ref="a", delay=60) == declared.enqueue(ref="a", delay=60)
    with pytest.raises(Refused):
        declared.enqueue(ref="a", delay=61)


def test_a_ref_is_compared_without_the_trains_defaults():
    first = stored_train().enqueue(ref="a")

    assert stored_train(queue="crm", priority=5).enqueue(ref="a") == first


@pytest.mark.parametrize(
    "options",
    [{"queue": ""}, {"queue": "a;b"}, {"delay": -1}, {"run_at": "2100-01-01T00:00Z", "delay": 1}],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(Invalid) as refusal:
        stored_train().enqueue(**options)

    assert list(refusal.value.fields) == [list(options)[-1]]


def test_trax_work_takes_queues(trax):
    succeeds.enqueue(Job(n=1), queue="crm"), succeeds.enqueue(Job(n=2))

    assert trax.run("work", "--drain", "--queues", "crm,other").returncode == 0
    assert [entry.queue for entry in waiting() if entry.train_name == succeeds.name] == ["default"]
