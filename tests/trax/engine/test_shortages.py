"""A shortage on the node is not a job's fault."""

import errno
import subprocess
import threading

import pytest

from manifests.trains.options import TrainOptions
from runs.models import Run
from tests.support.jobs import ended, start_runs, states
from tests.support.trains import succeeds
from trax.core import problems
from trax.engine import shortages
from trax.engine.attempt import Attempt
from trax.engine.isolation import ChildPool
from trax.engine.started import StartedRun
from trax.testing import drain
from trax.trains import train


def no_descriptors(*_, **__):
    raise OSError(errno.EMFILE, "Too many open files")


@pytest.fixture
def needs_a_descriptor():
    calls = []

    @train(max_retries=0)
    def calls_a_service(run):
        calls.append(run.attempt)
        try:
            if len(calls) < 3:
                no_descriptors()
        except OSError as error:
            raise RuntimeError("The service cannot be reached.") from error
        return calls

    calls_a_service.enqueue()


def test_a_job_that_lacks_descriptors_is_postponed_and_the_node_eases_off(db, needs_a_descriptor):
    runs = drain()

    assert (states(runs), runs[-1].output) == (["POSTPONED"] * 2 + ["COMPLETED"], "[1, 1, 1]")
    assert shortages.is_short()
    assert "short of file descriptors" in str(problems.recent())


def test_a_job_that_may_not_be_repeated_fails_instead(db, needs_a_descriptor, monkeypatch):
    monkeypatch.setattr(TrainOptions, "is_safe_to_repeat", False)

    assert states(drain()) == ["FAILED"]


def test_a_job_whose_process_cannot_start_is_postponed(db, monkeypatch):
    succeeds.enqueue()
    monkeypatch.setattr(subprocess, "Popen", no_descriptors)

    assert ChildPool(1).execute(Attempt(StartedRun.of(start_runs()[0]))).is_postponed


def test_jobs_wait_for_the_threads_that_could_be_started(nodes, monkeypatch):
    start, started = threading.Thread.start, []

    def start_only_one(thread):
        if thread.name == "train" and (started.append(thread) or len(started) > 1):
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_only_one)
    for _ in range(4):
        succeeds.enqueue()
    nodes.start(threads=4)

    assert (states(ended(4)), Run.objects.count()) == (["COMPLETED"] * 4, 4)
    assert "short of threads" in str(problems.recent())
