"""Jobs with steps, waits and children, on real nodes."""

import os
import random
import signal
import sys
import time
from collections import Counter, defaultdict
from importlib import import_module
from itertools import count

import pytest
from django.contrib.auth.models import Group
from django.db import transaction

from deadletters.models import DeadLetter
from runs.models import Checkpoint, Child, Job, Run, WaitingEntry
from tests.support import trains as support
from tests.support.processes import until
from tests.support.task_frameworks import tasks_setting
from tests.trax.deployments.conftest import pooled_url  # noqa: F401
from trax.trains import get_job

pytestmark = pytest.mark.slow

TRAINS = "tests.faults.flow_trains"
FLOWS = int(os.environ.get("SOAK_FLOWS", "60"))
HOST_TIMEOUT = 3


class Orders:
    """Queues flows, and compares what Trax stored with what their steps noted in files."""

    def __init__(self, trains, trax):
        self.trains, self.trax, self.folder = trains, trax, trax.folder
        self.nodes = []  # those that `until` keeps running
        self.numbers = {}  # by the job's id

    def until(self, condition, every=0.3):
        """Meanwhile it replaces a node that has stalled and exited, as a supervisor would.

        A node does so on SQLite if another is frozen with the write lock for too long.
        """

        def supervised():
            for index, node in enumerate(self.nodes):
                if node.popen.poll() is not None:
                    assert "This host is stalled" in node.output, node.output
                    self.nodes[index] = self.trax.start("work")
            return condition()

        until(supervised, every=every)

    def queue(self, how_many, train=None):
        numbers = range(len(self.numbers), len(self.numbers) + how_many)
        inputs = [support.Job(n=n, folder=str(self.folder)) for n in numbers]
        ids = list((train or self.trains.fulfil).enqueue_many(inputs))
        self.numbers |= zip(ids, numbers, strict=True)
        return ids

    def queue_task(self):
        number = len(self.numbers)
        result = self.trains.fulfil_as_a_task.enqueue(n=number, folder=str(self.folder))
        self.numbers[Job.objects.latest("pk").pk] = number
        return result

    def approve(self, ids):
        for pk in ids:
            assert get_job(pk).signal("approval", {"of": pk})

    def waiting_for(self, kind):
        waits = WaitingEntry.objects.suspended().values("wait")
        return set(Checkpoint.objects.filter(pk__in=waits, kind=kind).values_list("job", flat=True))

    def completed(self):
        runs = Run.objects.filter(state="COMPLETED").exclude(job__in=Child.objects.values("job"))
        return {run.job_id: run for run in runs if run.job_id in self.numbers}

    def results(self):
        """Waits for every flow. That may take any time, as long as they keep completing."""
        done = Run.objects.filter(job__in=list(self.numbers), state="COMPLETED")
        while (so_far := done.count()) < len(self.numbers):
            self.until(lambda: done.count() > so_far or DeadLetter.objects.awaiting())
            assert [get_job(it.run.job_id).error for it in DeadLetter.objects.awaiting()] == []
        return {pk: run.stored_result.revealed() for pk, run in self.completed().items()}

    def labels_of(self, pk):
        return [self.numbers[pk] * 3 + index for index in range(3)]

    def calls(self):
        """The runs that called each step of each job, in order."""
        runs = defaultdict(list)
        for path in self.folder.glob("calls-*"):
            for job_id, step, run_id in map(str.split, path.read_text().splitlines()):
                runs[int(job_id), step].append(int(run_id))
        return {step: sorted(ids) for step, ids in runs.items()}

    def check_steps(self):
        """Returns the run that stored each step. Only a lost run may have called it before."""
        rows = list(Checkpoint.objects.filter(kind="STEP").values_list("job", "name", "run"))
        stored, calls = {(pk, name): run_id for pk, name, run_id in rows}, self.calls()
        lost = set(lost_runs().values_list("pk", flat=True))
        assert len(rows) == len(stored)
        assert {step: runs[-1] for step, runs in calls.items()} == stored
        assert [step for step, runs in calls.items() if len(set(runs)) < len(runs)] == []
        assert [step for step, runs in calls.items() if not lost.issuperset(runs[:-1])] == []
        return stored

    def check(self):
        results, stored = self.results(), self.check_steps()
        assert results == {
            pk: {
                "charge": stored[pk, "charge"],
                "record": stored[pk, "record"],
                "labels": self.labels_of(pk),
                "approval": {"of": pk},
            }
            for pk in self.numbers
        }
        assert receipts() == sorted(f"receipt {pk} {stored[pk, 'record']}" for pk in self.numbers)
        assert Job.objects.filter(train_name__contains="label").count() == 3 * len(self.numbers)
        slept_until = dict(Checkpoint.objects.filter(kind="SLEEP").values_list("job", "ended_at"))
        assert [pk for pk, run in self.completed().items() if run.ended_at < slept_until[pk]] == []


def receipts():
    return sorted(Group.objects.filter(name__startswith="receipt").values_list("name", flat=True))


def lost_runs():
    return Run.objects.filter(failure_exception__in=["HostLost", "Interrupted"])


@pytest.fixture
def orders(trax, settings):
    """The trains are imported here, so that no other test finds them registered."""
    import_module("django_tasks.signals")  # whose receiver follows the setting
    settings.TASKS = tasks_setting()
    trax.env["TRAX_TRAINS"] = TRAINS
    yield Orders(import_module(TRAINS), trax)
    del sys.modules[TRAINS]
    logs = "".join(process.output for process in trax.started)
    assert "hit an error, and will carry on" not in logs


def wait_until_working(*nodes):
    until(lambda: all("Working with" in node.output for node in nodes))


def test_flows_complete_under_kills_and_freezes(trax, orders, tmp_path):
    trax.env["TRAX_HOST_TIMEOUT"] = str(HOST_TIMEOUT)
    nodes = orders.nodes = [trax.start("work") for _ in range(3)]
    faults, unapproved, draw = max(3, FLOWS // 200), [], random.Random(26)

    def catch_in_a_step(index):
        orders.until(lambda: "Working with" in nodes[index].output)
        before, tries = set(), count(1)

        def calls():
            paths = tmp_path.glob(f"calls-{nodes[index].popen.pid}")
            return {(path, path.stat().st_size) for path in paths}

        def has_called():
            if next(tries) % 100 == 0:  # since the other nodes may have taken the whole wave
                unapproved.extend(orders.queue(3))
            return calls() - before

        before |= calls()
        unapproved.extend(orders.queue(-(-FLOWS // faults)))
        orders.until(has_called, every=0.01)
        return nodes[index]

    for number in count():
        if number >= faults and lost_runs().exists():
            break
        node = catch_in_a_step(number % 3)
        if number % 2:
            node.signal_all(signal.SIGSTOP)
            time.sleep(draw.uniform(1.3, 1.8) * HOST_TIMEOUT)
            node.signal_all(signal.SIGCONT)
        else:
            node.kill()
            nodes[number % 3] = trax.start("work")
        draw.shuffle(unapproved)  # so that some signals come before their waits, and some after
        orders.approve([unapproved.pop() for _ in range(len(unapproved) // 2)])
    orders.approve(unapproved)

    orders.check()
    repeats = Counter(step for (_, step), runs in orders.calls().items() for _ in runs[1:])
    print(f"{len(orders.numbers)} flows, {number} faults, {lost_runs().count()} lost runs.")
    print(f"Steps that were called again, since they had not been stored: {dict(repeats)}")


# On SQLite an atomic step holds the one write lock, so nothing can recover its job meanwhile.
@pytest.mark.parametrize("step", ["charge", pytest.param("record", marks=pytest.mark.postgresql)])
def test_a_host_that_thaws_in_a_step_of_a_recovered_job_applies_nothing(
    trax, orders, tmp_path, step
):
    trax.env["TRAX_HOST_TIMEOUT"] = str(HOST_TIMEOUT)
    [pk] = orders.queue(1)
    frozen = trax.start("work", HOLD_IN_STEP=step)
    until((tmp_path / "held").exists)
    with transaction.atomic():  # so that it is not frozen with SQLite's write lock
        frozen.signal_all(signal.SIGSTOP)
        os.waitpid(frozen.popen.pid, os.WUNTRACED)
    orders.nodes.append(trax.start("work"))
    orders.until(lambda: orders.waiting_for("SIGNAL"))

    (tmp_path / "go").touch()
    frozen.signal_all(signal.SIGCONT)
    until(lambda: (tmp_path / f"left-{frozen.popen.pid}").exists() or frozen.popen.poll())
    orders.approve([pk])

    orders.check()
    assert len(orders.calls()[pk, step]) > 1


def test_no_wake_up_is_lost_when_it_races_the_storing_of_its_wait(trax, orders):
    """There are more threads than flows, so a signal or a child never queues behind them."""
    wait_until_working(*[trax.start("work", "--threads", 12) for _ in range(2)])

    ids = orders.queue(8, orders.trains.races)

    assert orders.results() == {pk: list(range(orders.trains.RACES)) for pk in ids}
    assert not Run.objects.filter(job__in=ids, state="FAILED").exists()


def test_one_bulk_requeue_completes_the_flows_whose_children_failed(trax, orders, tmp_path):
    (tmp_path / "broken").touch()
    orders.approve(ids := orders.queue(10))
    held_up = {pk for pk in ids if any(n % 10 == 0 for n in orders.labels_of(pk))}
    trax.start("work")
    until(lambda: set(orders.completed()) == set(ids) - held_up, every=0.3)
    until(lambda: DeadLetter.objects.count() == 3 and orders.waiting_for("CHILDREN") == held_up)

    (tmp_path / "broken").unlink()
    requeue = trax.run("bulk", "requeue", "--all", "--expect", 3, "--yes")

    assert requeue.returncode == 0, requeue.stderr
    orders.check()


def test_many_flows_with_children_complete_on_one_thread(trax, orders):
    ids = orders.queue(min(FLOWS, 1_000), orders.trains.only_gathers)

    drained = trax.run("work", "--threads", 1, "--drain")

    assert drained.returncode == 0, drained.stderr
    assert len(orders.completed()) == len(ids)
    assert orders.results() == {pk: orders.labels_of(pk) for pk in ids}


def test_a_deploy_adds_drops_and_reorders_steps_while_flows_wait(trax, orders):
    ids = orders.queue(10, orders.trains.changes)
    assert trax.run("work", "--drain", RELEASE=1).returncode == 0
    assert orders.waiting_for("SIGNAL") == set(ids)
    before = orders.check_steps()

    orders.approve(ids)
    assert trax.run("work", "--drain", RELEASE=2).returncode == 0

    after = orders.check_steps()
    assert after == before | {(pk, "screen"): run.pk for pk, run in orders.completed().items()}
    assert orders.results() == {
        pk: {name: after[pk, name] for name in ("screen", "invoice", "charge")}
        | {"approval": {"of": pk}}
        for pk in ids
    }


@pytest.mark.parametrize(
    "deployment", ["a node", "Celery", pytest.param("PgBouncer", marks=pytest.mark.postgresql)]
)
def test_plain_isolated_and_async_trains_and_tasks_all_resume(trax, orders, request, deployment):
    if deployment == "Celery":
        request.getfixturevalue("start_celery")()
    if deployment == "PgBouncer":
        trax.env["DATABASE_URL"] = request.getfixturevalue("pooled_url")
    for train in (orders.trains.fulfil, orders.trains.isolated, orders.trains.asynchronous):
        orders.queue(1, train)
    task = orders.queue_task()

    trax.start("work", "--processes", 1)
    until(lambda: orders.waiting_for("SIGNAL") == set(orders.numbers) or DeadLetter.objects.all())
    orders.approve(orders.numbers)

    orders.check()
    task.refresh()
    assert task.return_value["labels"] == [9, 10, 11]
