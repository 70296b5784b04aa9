"""Whatever a train does to its thread or its connection, its run ends and the worker goes on."""

import sys
import threading
from contextlib import suppress

import pytest
from django.contrib.auth.models import Group
from django.db import Error, connection, transaction

from runs.models import Run
from tests.support.interfaces import command
from tests.support.jobs import ended, states, steps, waiting
from tests.support.processes import until
from tests.support.trains import Job, noted, succeeds, waits
from trax.engine import worker
from trax.trains import get_job, train


def exits(run):
    sys.exit(3)


def closes_its_connection(run):
    connection.close()


def closes_the_drivers_connection(run):
    connection.ensure_connection()
    connection.connection.close()


def breaks_a_query(run):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")


def leaves_a_block_open(run):
    transaction.atomic().__enter__()
    Group.objects.create(name="lost")


def begins_behind_djangos_back(run):
    connection.cursor().execute("BEGIN")
    Group.objects.create(name="lost")


def turns_autocommit_off(run):
    transaction.set_autocommit(False)
    Group.objects.create(name="lost")


def leaves_a_broken_transaction(run):
    transaction.atomic().__enter__()
    with suppress(Error):
        Group.objects.bulk_create([Group(name="lost"), Group(name="lost")])
    with run.junction("after"):
        run.decide("still", lambda: "here")


def makes_its_session_read_only(run):
    is_sqlite = connection.vendor == "sqlite"
    connection.cursor().execute(
        "PRAGMA query_only = on" if is_sqlite else "SET default_transaction_read_only = on"
    )
    Group.objects.create(name="lost")


EXPECTED_STATES = {
    exits: "FAILED",
    closes_its_connection: "COMPLETED",
    closes_the_drivers_connection: "COMPLETED",
    breaks_a_query: "FAILED",
    leaves_a_block_open: "FAILED",
    begins_behind_djangos_back: "FAILED",
    turns_autocommit_off: "FAILED",
    leaves_a_broken_transaction: "FAILED",
    makes_its_session_read_only: "FAILED",
}


def test_a_misbehaving_train_does_not_break_the_next_job(nodes):
    @train(max_retries=0)
    def writes(run, name: str):
        assert not connection.in_atomic_block
        Group.objects.create(name=f"after {name}")

    for function in EXPECTED_STATES:
        train(max_retries=0)(function).enqueue()
        writes.enqueue(function.__name__)
    nodes.start(threads=1)

    runs = ended(2 * len(EXPECTED_STATES))

    assert dict(zip(EXPECTED_STATES, states(runs[::2]), strict=True)) == EXPECTED_STATES
    assert [run.entry.input for run in runs[1::2] if run.state != "COMPLETED"] == []
    assert not Group.objects.filter(name="lost").exists()


def test_a_train_that_leaves_a_transaction_open_is_dead_lettered(nodes):
    train(leaves_a_block_open).enqueue()
    nodes.start()

    [run] = ended(1)

    assert "left a transaction open" in run.dead_letter.reason


@pytest.fixture
def busy_node(nodes, tmp_path):
    """A node with two threads and three jobs. Two of the jobs wait inside a junction."""
    for number in range(3):
        waits.enqueue(Job(n=number, folder=str(tmp_path)))
    nodes.start(threads=2)
    until(lambda: [steps(run) for run in Run.objects.all()] == [[("wait", "IN_PROGRESS")]] * 2)
    yield
    (tmp_path / "go").touch()


def test_a_node_starts_no_more_runs_than_it_has_threads(busy_node, tmp_path):
    assert (sorted(noted(tmp_path, "started")), len(waiting())) == ([0, 1], 1)


def test_a_step_in_progress_is_completed_when_its_junction_ends(busy_node, tmp_path):
    (tmp_path / "go").touch()

    assert [steps(run) for run in ended(3)] == [[("wait", "COMPLETED")]] * 3


def test_a_timeout_is_a_transient_failure_at_the_next_junction(nodes):
    @train(timeout=0.05, max_retries=1)
    def slow(run):
        threading.Event().wait(0.06)
        with run.junction("too late"):
            pass

    slow.enqueue()
    nodes.start()

    runs = ended(2)

    assert {(run.failure_class, run.failure_reason, run.steps.count()) for run in runs} == {
        ("TRANSIENT", "It ran past its timeout of 0.05 seconds.", 0)
    }


@pytest.mark.parametrize("option", [{"key": lambda n: "same"}, {"limit": 1}])
def test_an_overdue_run_holds_its_key_or_limit_and_a_late_success_counts(
    nodes, monkeypatch, caplog, option
):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0)
    release = threading.Event()

    @train(timeout=0.05, **option)
    def hangs(run, n: int):
        assert n or release.wait(60)
        return "late"

    first, second = map(get_job, hangs.enqueue_many([0, 1]))
    other = get_job(succeeds.enqueue(priority=-1))
    nodes.start(threads=1)

    assert other.wait(60).state == "COMPLETED"  # on the thread that took the hung one's place
    assert (first.refresh().state, second.refresh().state) == ("RUNNING", "QUEUED")
    assert "1 run did not stop after the timeout" in command("status").out
    assert "did not stop after its timeout of 0.05 seconds" in caplog.text

    release.set()

    assert (first.wait(60).result, first.dead_letter) == ("late", None)
    assert second.wait(60).runs[0].started_at >= first.runs[0].ended_at


def test_a_run_that_is_still_overdue_at_shutdown_leaves_a_dead_letter(nodes, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0)
    release = threading.Event()
    train(name="hangs", timeout=0.05)(lambda run: release.wait(60)).enqueue()
    node = nodes.start(threads=1)
    until(Run.objects.filter(is_overdue=True).exists)

    nodes.shut_down(node, timeout=60)
    release.set()

    [hung] = ended(1)
    assert hung.dead_letter.reason == "TimedOut: It did not stop after its timeout of 0.05 seconds."
    assert waiting() == []


@pytest.mark.postgresql
def test_a_run_interrupted_inside_a_transaction_is_queued_again(nodes):
    decided, release = threading.Event(), threading.Event()

    @train
    def hangs(run):
        with transaction.atomic():
            run.decide("channel", lambda: "email")
            decided.set()
            release.wait(60)
            transaction.set_rollback(True)

    hangs.enqueue()
    node = nodes.start()
    assert decided.wait(60)

    nodes.shut_down(node, timeout=0)
    release.set()

    assert (states(), len(waiting())) == (["FAILED"], 1)
