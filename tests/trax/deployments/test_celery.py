import signal

import pytest
from celery import Celery
from redis import Redis

from deadletters.models import DeadLetter
from runs.models import Host, Run
from tests.support.factories import EntryFactory
from tests.support.interfaces import command
from tests.support.processes import until
from tests.support.trains import Job, noted, succeeds, waits
from tests.support.unruly import ENVIRONMENT, ended_runs, queue


@pytest.fixture
def environment():
    return {}


@pytest.fixture
def start_celery(trax, script, redis_url, environment):
    trax.env |= {name: value.format(redis_url) for name, value in environment.items()}
    trax.env |= {
        "TRAX_EXECUTOR": "celery",
        "TRAX_BROKER_URL": redis_url,
        "TRAX_HOST_TIMEOUT": "4",
        "TRAX_RETRY_DELAY": "0",
    }
    trax.start("work")
    options = ["--without-mingle", "--without-gossip", "--concurrency", 3]
    return lambda *more: trax.start(
        "-A", "trax.celery", "worker", *options, *more, program=script("celery")
    )


def states(train):
    return list(Run.objects.filter(train_name=train).order_by("pk").values_list("state", flat=True))


def test_an_unreliable_broker_is_tolerated(start_celery, redis_url, tmp_path):
    """A lost message is sent again. A duplicate, or one for a cancelled run, does nothing."""
    for n in range(3):
        succeeds.enqueue(Job(n=n, folder=str(tmp_path)))
    broker = Redis.from_url(redis_url)
    until(lambda: broker.llen("trax") >= 3)
    lost, doubled, cancelled = Run.objects.pending().filter(train_name=succeeds.name).order_by("pk")
    broker.flushall()
    command("bulk", "cancel", "--ids", cancelled.pk, "--yes")
    with Celery(broker=redis_url, set_as_current=False, fixups=[]) as sender:
        for run in (doubled, doubled, cancelled):
            sender.send_task("trax.run", [run.pk], queue="trax")

    worker = start_celery("--pool", "threads")

    until(lambda: states(succeeds.name) == ["COMPLETED", "COMPLETED", "CANCELLED"])
    assert sorted(noted(tmp_path, "completed")) == [0, 1]
    assert Host.objects.get(pk=Run.objects.get(pk=lost.pk).host_id).slots is None
    worker.signal(signal.SIGTERM)
    worker.wait()
    assert not Host.objects.filter(slots=None).exists()


def test_jobs_behave_on_celery_as_on_local_threads(start_celery, tmp_path):
    """Covers retries, a train's limit, a cancel, and recovery from a killed worker."""
    worker = start_celery()
    EntryFactory(train_name="test.fails", max_retries=2)
    command("train", "limit", waits.name, 1)
    for n in range(2):
        waits.enqueue(Job(n=n, folder=str(tmp_path)))

    until(lambda: DeadLetter.objects.exists() and noted(tmp_path, "started"))
    assert (states("test.fails"), states(waits.name)) == (["FAILED"] * 3, ["IN_PROGRESS"])

    command("bulk", "cancel", "--train-state", "in_progress", "--yes")
    until(lambda: states(waits.name) == ["CANCELLED", "IN_PROGRESS"])

    worker.kill()
    (tmp_path / "go").touch()
    start_celery("--pool", "solo")
    until(lambda: states(waits.name) == ["CANCELLED", "FAILED", "COMPLETED"])
    assert noted(tmp_path, "completed") == [1]


@pytest.mark.parametrize("environment", [ENVIRONMENT])
def test_an_isolated_job_is_killed_or_crashes_alone_on_celery_too(start_celery, tmp_path):
    names = ["isolated.holds_the_gil_briefly", "isolated.exits"]
    for name in names:
        queue(name, tmp_path)

    start_celery()

    assert [ended_runs(name)[0].failure_exception for name in names] == ["TimedOut", "Crashed"]


@pytest.mark.parametrize("environment", [ENVIRONMENT])
def test_a_celery_worker_stores_a_runs_log(start_celery, tmp_path):
    queue("test.logs", tmp_path)

    start_celery()

    assert [line.message for line in ended_runs("test.logs")[0].log_lines.all()] == ["At work."]


PROJECT = {"TRAX_TRAINS": "tests.trax.deployments.celery_project", "SHOP_BROKER_URL": "{}/1"}


@pytest.mark.parametrize("pool", ["prefork", "threads"])
@pytest.mark.parametrize("environment", [PROJECT | {"CELERY_BROKER_URL": "{}/1"}])
def test_trax_and_a_projects_own_tasks_keep_to_their_brokers(start_celery, redis_url, pool):
    queue("shop.delegates", "")

    start_celery("--pool", pool)

    assert ended_runs("shop.delegates")[0].state == "COMPLETED"
    own, projects = (Redis.from_url(f"{redis_url}/{number}") for number in (0, 1))
    assert (projects.llen("celery"), own.llen("celery")) == (1, 0)
    assert not projects.exists("_kombu.binding.trax")


def test_a_node_exits_in_time_though_its_broker_is_frozen(trax, start_celery):
    broker, node = trax.started
    succeeds.enqueue()
    until(lambda: states(succeeds.name))
    broker.signal(signal.SIGSTOP)
    succeeds.enqueue()
    until(lambda: "The dispatcher hit an error" in node.output)

    node.signal(signal.SIGTERM)

    assert node.wait() == 0


@pytest.mark.parametrize("environment", [{"DJANGO_SETTINGS_MODULE": "tests.support.task_settings"}])
def test_a_fleet_runs_djangos_tasks(trax, start_celery):
    start_celery()

    trax.run("shell", "-c", "from tests.support.tasks import add; add.enqueue(2, b=3)")

    until(lambda: states("tests.support.tasks.add") == ["COMPLETED"])
    assert Run.objects.get(train_name="tests.support.tasks.add").output == "5"
