"""Workers find a task that only the process that queued it had imported."""

import subprocess
import sys

import pytest

from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support.processes import ROOT, until
from trax.trains import get_job


@pytest.fixture
def trax(trax):
    trax.env["DJANGO_SETTINGS_MODULE"] = "tests.support.task_settings"
    return trax


def queue(trax, call):
    finished = trax.run("shell", "-c", f"from tests.support.tasks import *; {call}")
    assert finished.returncode == 0, finished.stderr
    return get_job(QueueEntry.objects.filter(train_name__contains=".tasks.").latest("pk").pk)


def test_a_running_worker_imports_a_task_once_it_is_queued(trax):
    worker = trax.start("work")
    until(lambda: "Working" in worker.output)

    assert queue(trax, "add.enqueue(2, b=3)").wait(60).result == 5


def test_an_isolated_task_runs_in_a_child(trax):
    job, worker = queue(trax, "isolated_pid.enqueue()"), trax.start("work")

    pid, attempt = job.wait(60).result

    assert (pid != worker.popen.pid, attempt) == (True, 1)


def test_a_task_of_another_backend_can_be_sent_to_trax(trax):
    job = queue(trax, "usually_inline.using(backend='default').enqueue()")

    trax.run("work", "--drain")

    assert job.refresh().result == "ran"


def test_the_command_imports_a_recorded_task_to_queue_it(trax):
    queue(trax, "add.enqueue(1)")

    trax.run("enqueue", "tests.support.tasks.add", '{"a": 4}', "--ref", "r")
    trax.run("work", "--drain")

    assert get_job(ref="r").result == 5


def test_the_command_imports_a_recorded_task_to_run_a_plan_that_edits_it(trax):
    queue(trax, "add.enqueue(1)")
    trax.run("bulk", "edit", "--all", "--set", "a=4", "--dry-run")
    plan = BulkOperation.objects.get()

    trax.run("bulk", "confirm", str(plan.pk))

    plan.refresh_from_db()
    assert (plan.needs, plan.changed) == (["tests.support.tasks.add"], 1)


@pytest.mark.slow
def test_the_backend_imports_with_no_framework_and_no_settings():
    hide = "import sys; sys.modules['django_tasks'] = sys.modules['django.tasks'] = None"
    code = f"{hide}; import trax.tasks"

    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, env={}).returncode == 0
