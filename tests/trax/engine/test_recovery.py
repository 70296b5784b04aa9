"""Hosts that die, and writes that fail."""

import signal
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from manifests.trains.registry import definitions
from runs.models import Host, Run, Step
from tests.support.factories import EntryFactory, RunFactory
from tests.support.jobs import claim, ended, finish, fresh, host, start_runs, states, steps, waiting
from tests.support.processes import until
from tests.support.trains import Job, noted, succeeds, waits
from trax.engine.heartbeat import Heartbeat
from trax.engine.pending import start
from trax.engine.recovery import recover

AN_HOUR = timedelta(hours=1)


def test_a_killed_workers_runs_are_recovered(trax, nodes, api, settings, tmp_path):
    """Another node retries them, except for the one with a cancel request, which it cancels."""
    settings.TRAX_HOST_TIMEOUT = 1
    for number in range(2):
        waits.enqueue(Job(n=number, folder=str(tmp_path)))
    killed = trax.start("work", TRAX_NODE="killed")
    until(lambda: Step.objects.filter(name="wait").count() == 2)
    killed.signal(signal.SIGKILL)
    killed.wait()
    cancelled, other = Run.objects.order_by("pk")
    api.mutate(f"cancelExecution(id: {cancelled.pk}) {{ success }}")
    (tmp_path / "go").touch()

    nodes.start()

    assert states(ended(3)) == ["CANCELLED", "FAILED", "COMPLETED"]
    lost = fresh(other)
    assert (lost.failure_class, lost.failure_exception) == ("TRANSIENT", "HostLost")
    assert (lost.failure_junction, steps(lost)) == ("wait", [("wait", "FAILED")])
    assert noted(tmp_path, "completed") == [1]


def recover_lost_runs(settings):
    """Sends heartbeats until this host may recover others' runs, and has recovered one."""
    settings.TRAX_HOST_TIMEOUT = 0.3
    heartbeat = Heartbeat((), 1)

    def has_recovered():
        heartbeat.beat()
        recover(heartbeat)
        return Run.objects.filter(failure_exception="HostLost").exists()

    until(has_recovered, every=0.01)


def test_a_late_result_from_a_recovered_run_is_rejected(db, settings):
    succeeds.enqueue()
    [first] = start_runs(on=host(silent_for=AN_HOUR))
    recover_lost_runs(settings)
    finish(*start_runs(skip_delays=True))
    before = list(Run.objects.order_by("pk").values())

    finish(first)

    assert states() == ["FAILED", "COMPLETED"]
    assert list(Run.objects.order_by("pk").values()) == before


def test_only_a_silent_hosts_runs_are_recovered(db, settings):
    alive = RunFactory(host=host(silent_for=-AN_HOUR))
    lost = RunFactory(host=host(silent_for=AN_HOUR))

    recover_lost_runs(settings)

    assert (fresh(alive).state, fresh(lost).state) == ("IN_PROGRESS", "FAILED")


def test_a_recovered_run_with_no_retries_left_is_dead_lettered(db, settings):
    lost = RunFactory(host=host(silent_for=AN_HOUR))

    recover_lost_runs(settings)

    assert fresh(lost).dead_letter.reason == "HostLost: Its host stopped sending heartbeats."


def test_a_host_that_has_just_started_recovers_nothing(db):
    RunFactory(host=host(silent_for=AN_HOUR))
    heartbeat = Heartbeat((), 1)
    heartbeat.beat()

    recover(heartbeat)

    assert states() == ["IN_PROGRESS"]


def test_a_host_whose_row_was_deleted_stores_it_again(db):
    heartbeat = Heartbeat(["a"], 1)
    heartbeat.beat()
    Host.objects.all().delete()

    heartbeat.beat()

    assert Host.objects.online().get().trains == ["a"]


def test_a_pending_run_that_nobody_started_is_adopted(nodes):
    RunFactory(state="PENDING", started_at=timezone.now() - AN_HOUR)

    nodes.start()

    assert states(ended(1)) == ["COMPLETED"]


@pytest.fixture
def pending_ids(db):
    EntryFactory.create_batch(2)
    ids = [run.pk for run in claim(definitions, 2, None)]
    assert states() == ["PENDING", "PENDING"]
    return ids


def test_a_pending_run_is_started_only_once(pending_ids):
    start(pending_ids, definitions, host("first"))

    assert start(pending_ids, definitions, host("second")) == []
    assert states() == ["IN_PROGRESS", "IN_PROGRESS"]


def test_a_cancelled_pending_run_is_not_started(api, pending_ids):
    api.mutate(f"cancelExecution(id: {pending_ids[0]}) {{ success }}")

    assert [run.id for run in start(pending_ids, definitions, host("first"))] == pending_ids[1:]
    assert start(pending_ids, definitions, host("second")) == []
    assert states() == ["CANCELLED", "IN_PROGRESS"]


@contextmanager
def failing_writes(statement, table, condition, *, transient):
    """A trigger that fails the write, with a transient error or with a constraint violation."""
    if connection.vendor == "sqlite":
        fault = "abs(-9223372036854775807 - 1)" if transient else "RAISE(ABORT, 'No.')"
        action, undo = f"BEGIN SELECT {fault}; END", "DROP TRIGGER refuse"
    else:
        connection.cursor().execute(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
            f" $$ BEGIN RAISE 'No.' USING ERRCODE = '{'40001' if transient else '23514'}'; END $$"
        )
        action, undo = "EXECUTE FUNCTION refuse()", "DROP FUNCTION refuse CASCADE"
    connection.cursor().execute(
        f"CREATE TRIGGER refuse BEFORE {statement} ON {table} FOR EACH ROW"
        f" WHEN ({condition}) {action}"
    )
    try:
        yield
    finally:
        connection.cursor().execute(undo)


def test_an_outcome_is_stored_after_a_transient_write_error(nodes, caplog, settings):
    settings.TRAX_RETRY_DELAY = 300
    EntryFactory(train_name="test.fails", max_retries=1)

    with failing_writes("INSERT", "trax_waiting_entry", "true", transient=True):
        nodes.start()
        until(lambda: "The dispatcher" in caplog.text)
        assert states() == ["IN_PROGRESS"]

    assert [run.failure_exception for run in ended(1)] == ["TimeoutError"]
    assert [entry.retries_used for entry in waiting()] == [1]


@pytest.mark.django_db(transaction=True)
def test_a_rejected_outcome_dead_letters_only_its_own_run():
    for number in (1, 13, 2):
        succeeds.enqueue(Job(n=number))

    with failing_writes("UPDATE", "trax_run", """NEW.output = '{"n": 13}'""", transient=False):
        finish(*start_runs())

    assert states() == ["COMPLETED", "FAILED", "COMPLETED"]
    assert Run.objects.get(state="FAILED").dead_letter.reason.startswith("EndNotStored")
