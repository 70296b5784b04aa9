"""A node that is told to stop."""

import signal
import threading

import pytest

from runs.models import Host, Run, Step
from tests.support.factories import EntryFactory
from tests.support.jobs import ended, start_runs, states, waiting
from tests.support.processes import until
from tests.support.trains import Job, noted, succeeds, waits
from trax.engine.isolation import ChildPool
from trax.engine.started import StartedRun
from trax.engine.worker import Worker


def test_sigterm_shuts_a_node_down_gracefully(trax, tmp_path):
    """A quick run finishes. A slow one is interrupted and queued again without using a retry."""
    quick, slow = tmp_path / "quick", tmp_path / "slow"
    for folder in (quick, slow):
        folder.mkdir()
        waits.enqueue(Job(folder=str(folder)))
    node = trax.start("work", "--threads", 2, "--shutdown-timeout", 3)
    until(lambda: noted(quick, "started") and noted(slow, "started"))

    node.signal(signal.SIGTERM)
    (quick / "go").touch()

    assert node.wait() == 0
    finished, interrupted = ended(2)
    [again] = waiting()
    assert (finished.state, interrupted.failure_exception) == ("COMPLETED", "Interrupted")
    assert (again.job_id, again.retries_used) == (interrupted.job_id, 0)
    assert interrupted.ended_at <= again.run_at <= again.created_at
    assert not Host.objects.exists()


def test_a_stopping_node_claims_nothing_more(nodes, tmp_path):
    waits.enqueue(Job(folder=str(tmp_path)))
    unclaimed = succeeds.enqueue()
    node = nodes.start(threads=1)
    until(lambda: noted(tmp_path, "started"))

    node.stop_taking_work()
    (tmp_path / "go").touch()
    nodes.shut_down(node, timeout=60)

    assert states() == ["COMPLETED"]
    assert [entry.pk for entry in waiting()] == [unclaimed]


@pytest.fixture
def busy_node(nodes, tmp_path):
    """A node with eight runs waiting inside a junction. The first has a cancel request."""
    for _ in range(8):
        waits.enqueue(Job(folder=str(tmp_path)))
    node = nodes.start(threads=8)
    until(lambda: Step.objects.count() == 8)
    first = Run.objects.earliest("pk")
    Run.objects.filter(pk=first.pk).update(cancel_requested=True)
    return node


def test_interrupted_runs_are_queued_again_unless_cancelled(nodes, busy_node):
    nodes.shut_down(busy_node, timeout=0)

    assert states() == ["CANCELLED"] + ["FAILED"] * 7
    assert len(waiting()) == 7


def test_interrupted_runs_leave_no_step_in_progress(nodes, busy_node):
    nodes.shut_down(busy_node, timeout=0)

    assert not Step.objects.filter(state="IN_PROGRESS").exists()


def test_a_run_that_ended_just_before_shutdown_is_not_run_again(db):
    EntryFactory()
    has_ended = threading.Event()
    worker = Worker(1, ChildPool(1), on_result=has_ended.set)
    worker.take(lambda: list(map(StartedRun.of, start_runs())))
    assert has_ended.wait(60)

    worker.abandon_running()
    worker.store_results()
    worker.close()

    assert (states(), waiting()) == (["COMPLETED"], [])


@pytest.mark.parametrize("start", [lambda trax: trax.start("work"), lambda trax: trax.serve()])
def test_ctrl_c_says_what_it_waits_for_and_a_second_stores_the_ends(trax, tmp_path, start):
    waits.enqueue(Job(folder=str(tmp_path)))
    node = start(trax)
    until(lambda: noted(tmp_path, "started"))

    node.signal_all(signal.SIGINT)
    until(lambda: "Waiting up to 30 s for 1 running job: 1 of test.waits." in node.output)
    assert states() == ["IN_PROGRESS"]
    node.signal_all(signal.SIGINT)

    assert node.wait(timeout=25) == 0
    assert ([run.failure_exception for run in ended(1)], len(waiting())) == (["Interrupted"], 1)
