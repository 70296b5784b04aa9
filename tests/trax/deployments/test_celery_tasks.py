"""A project's Celery tasks, on real nodes. tests/host/celery_tasks has the quicker tests."""

import json
import signal
import sys
from collections import Counter

import pytest

from deadletters.models import DeadLetter
from manifests.models import Manifest
from runs.models import Job, Run, WaitingEntry
from tests.support.processes import until
from tests.support.store import events
from trax.models import Chord, ChordPart
from trax.trains import get_job

APP = ("-A", "tests.support.store.app")
PRELUDE = """
import django; django.setup()
from celery import chord
from tests.support.store.tasks import *"""


class Store:
    def __init__(self, trax):
        self.trax, self.folder = trax, trax.folder / "events"
        self.folder.mkdir()
        trax.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.support.store.settings",
            "STORE_EVENTS": str(self.folder),
            "TRAX_HOST_TIMEOUT": "5",
            "C_FORCE_ROOT": "1",  # or Celery refuses to accept pickle as root
        }

    def python(self, *arguments):
        program = self.trax.start(*arguments, program=sys.executable)
        assert program.wait() == 0, program.output
        return program.output

    def publish(self, code):
        self.python("-c", f"{PRELUDE}\n{code}")

    def celery(self, *arguments, **env):
        return self.trax.start("-m", "celery", *APP, *arguments, program=sys.executable, **env)

    def note(self, topic):
        events.note(topic, 1, self.folder)

    def noted(self, topic):
        return events.noted(topic, self.folder)

    def scenarios(self):
        return json.loads(self.python("-m", "tests.support.store.scenarios").splitlines()[-1])


@pytest.fixture
def store(trax):
    return Store(trax)


def is_idle():
    unended = Run.objects.filter(ended_at=None)
    return not (unended.exists() or WaitingEntry.objects.queued().exists() or unended.exists())


@pytest.mark.sqlite  # it uses no database, so once is enough
def test_the_scenarios_on_celery_with_redis(store, redis_url):
    store.trax.env["STORE_BROKER"] = redis_url
    queues = "celery,mail:urgent,other"
    store.celery("worker", "-c", 6, "-Q", queues, "--without-mingle")

    outcomes, expected = store.scenarios()

    assert outcomes == expected


def test_the_scenarios_on_trax(store):
    store.trax.start("work", "--processes", 4, TRAX_HOST_TIMEOUT=60)

    outcomes, expected = store.scenarios()

    assert outcomes == expected


@pytest.mark.postgresql
def test_the_scenarios_on_trax_with_the_results_kept_in_redis(store, redis_url):
    store.trax.env["STORE_BACKEND"] = redis_url
    store.trax.start("work", "--processes", 4, TRAX_HOST_TIMEOUT=60)

    outcomes, expected = store.scenarios()

    assert outcomes == expected


def test_every_body_runs_once_after_a_kill_and_a_bulk_requeue(store):
    store.publish(
        "from django.db import transaction\n"
        "with transaction.atomic():\n"
        "    for n in range(500):\n"
        "        members = [member.s(n, n % 5 == 0), member.s(0, False), member.s(0, False)]\n"
        "        chord(members)(note_result.s('bodies').set(queue='bodies'))"
    )
    first = store.trax.start("work", "--queues", "celery", "--processes", 2)
    until(lambda: Chord.objects.filter(has_fired=True).count() > 50)
    first.kill()
    # The bodies have a node that is not killed, since a body that is cut off must be repeated.
    store.trax.start("work", "--processes", 2)
    until(is_idle, every=0.5)
    assert len(store.noted("bodies")) <= 400
    assert DeadLetter.objects.filter(reason__contains="warehouse").count() >= 98
    store.note("mended")

    assert store.trax.run("bulk", "requeue", "--all", "--yes").returncode == 0
    until(lambda: len(store.noted("bodies")) >= 500 and is_idle(), every=0.5)

    assert sorted(store.noted("bodies")) == [[n, 0, 0] for n in range(500)]
    assert Job.objects.filter(train_name="store.note_result").count() == 500
    assert not ChordPart.objects.exists()


@pytest.mark.postgresql
def test_an_outage_while_celery_stores_a_state_or_publishes_fails_no_task(store):
    store.publish("(loses_its_connection.s() | note_result.s('next')).delay()")

    assert store.trax.run("work", "--drain").returncode == 0

    assert not DeadLetter.objects.exists()
    assert store.noted("next") == ["done"]
    [job] = Job.objects.filter(train_name="store.loses_its_connection")
    assert get_job(job.pk).attempts == 2


def test_a_lost_task_leaves_a_dead_letter_unless_it_acks_late(store):
    store.publish(
        "waits.apply_async(['early'], task_id='early', link_error=errback.s('errbacks'))\n"
        "waits_and_acks_late.apply_async(['late'], task_id='late')"
    )
    first = store.trax.start("work")
    until(lambda: store.noted("early began") and store.noted("late began"))
    first.kill()
    store.note("early")
    store.note("late")
    store.trax.start("work")

    until(lambda: store.noted("errbacks") and is_idle())

    assert store.noted("errbacks") == [["store.waits", "WorkerLostError"]]
    assert get_job(ref="early").error.startswith("HostLost")
    assert (get_job(ref="late").result, get_job(ref="late").attempts) == ("went on", 2)


def test_the_worker_signals_are_sent_and_children_are_replaced(store):
    store.publish("[process.delay() for _ in range(4)]")

    drained = store.trax.run("work", "--drain", "--processes", 1, STORE_TASKS_PER_CHILD=2)

    assert drained.returncode == 0, drained.stderr
    pids = [run.stored_result.masked()[0] for run in Run.objects.filter(train_name="store.process")]
    assert list(Counter(pids).values()) == [2, 2]
    assert Counter(store.noted("worker")) == {
        "init": 3,
        "ready": 1,
        "shutting_down": 1,
        "shutdown": 1,
        "process_init": 2,
        "process_shutdown": 2,
    }


def test_the_pool_of_threads_runs_tasks_in_the_node(store):
    store.publish("process.apply_async(task_id='it')")

    node = store.celery("trax", "work", STORE_POOL="threads")

    assert get_job(ref="it").wait(300).result[0] == node.popen.pid


def test_the_celery_program_can_call_a_task_and_read_its_result(store):
    call = store.celery("call", "store.member", "--args", "[5, false]")
    assert call.wait() == 0, call.output
    store.trax.run("work", "--drain")

    result = store.celery("result", call.output.split()[-1])

    assert (result.wait(), result.output.split()[-1]) == (0, "5")


def test_a_node_fires_the_beat_schedule(store):
    store.trax.start("work", STORE_BEAT="trax")

    until(lambda: len(store.noted("beat")) >= 2)

    assert Manifest.objects.get(external_id="often").train_name == "store.note"


def test_celerys_own_beat_can_publish_instead(store):
    store.trax.env["STORE_BEAT"] = "celery"
    store.trax.start("work")
    beat = store.celery("beat")

    until(lambda: len(store.noted("beat")) >= 2)

    beat.signal(signal.SIGTERM)
    assert not Manifest.objects.filter(external_id="often").exists()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["worker"], "trax work"),
        (["inspect", "active"], "trax status"),
        (["purge", "--force"], "trax bulk cancel-jobs"),
    ],
)
def test_what_cannot_work_says_what_to_use(store, arguments, advice):
    command = store.celery(*arguments)

    assert command.wait() != 0
    assert advice in command.output
    assert "Traceback" not in command.output
