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
from tests.support.jobs import ended, finish, fresh, host, start_runs, states, steps, waiting
from tests.support.processes import until
from tests.support.trains import Job, noted, succeeds, waits
from trax.engine.claiming import claim, start
from trax.engine.heartbeat import Heartbeat
from trax.engine.recovery import recover

AN_HOUR = timedelta(hours=1)


def test_a_killed_workers_runs_are_retried_elsewhere_or_cancelled_if_flagged(
    trax, nodes, api, settings, tmp_path
):
    settings.TRAX_HOST_TIMEOUT = 1
    for number in range(2):
        waits.enqueue(Job(n=number, folder=str(tmp_path)))
    doomed = trax.start("work", TRAX_NODE="doomed")
    until(lambda: Step.objects.filter(name="wait").count() == 2)
    doomed.signal(signal.SIGKILL)
    doomed.wait()
    flagged, other = Run.objects.order_by("pk")
    api.mutate(f"cancelExecution(id: {flagged.pk}) {{ success }}")
    (tmp_path / "go").touch()

    nodes.start()

    assert states(ended(3)) == ["CANCELLED", "FAILED", "COMPLETED"]
    lost = fresh(other)
    assert (lost.failure_class, lost.failure_exception) == ("TRANSIENT", "HostLost")
    assert (lost.failure_junction, steps(lost)) == ("wait", [("wait", "FAILED")])
    assert noted(tmp_path, "completed") == [1]


def recover_once_steady(settings):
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
    recover_once_steady(settings)
    finish(*start_runs(skip_delays=True))
    before = list(Run.objects.order_by("pk").values())

    finish(first)

    assert states() == ["FAILED", "COMPLETED"]
    assert list(Run.objects.order_by("pk").values()) == before


def test_only_a_silent_hosts_runs_are_recovered_and_the_last_retry_is_dead_lettered(db, settings):
    alive = RunFactory(host=host(silent_for=-AN_HOUR))
    lost = RunFactory(host=host(silent_for=AN_HOUR))

    recover_once_steady(settings)

    assert fresh(alive).state == "IN_PROGRESS"
    assert fresh(lost).dead_letter.reason == "HostLost: Its host stopped sending heartbeats."


def test_a_host_that_has_only_just_begun_to_beat_recovers_nothing(db):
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


def test_a_pending_run_is_started_once_and_not_at_all_if_cancelled(api):
    EntryFactory.create_batch(2)
    ids = [run.pk for run in claim(definitions, 2, None)]
    assert states() == ["PENDING", "PENDING"]
    api.mutate(f"cancelExecution(id: {ids[0]}) {{ success }}")

    assert [run.pk for run in start(ids, definitions, host("first"))] == ids[1:]
    assert start(ids, definitions, host("second")) == []
    assert states() == ["CANCELLED", "IN_PROGRESS"]


@contextmanager
def refusing(statement, table, condition, *, passing):
    """A trigger that fails the write, as the row's own fault or as the database's."""
    if connection.vendor == "sqlite":
        fault = "abs(-9223372036854775807 - 1)" if passing else "RAISE(ABORT, 'No.')"
        action, undo = f"BEGIN SELECT {fault}; END", "DROP TRIGGER refuse"
    else:
        connection.cursor().execute(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
            f" $$ BEGIN RAISE 'No.' USING ERRCODE = '{'40001' if passing else '23514'}'; END $$"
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


def test_an_end_whose_write_fails_is_written_again_together_with_its_retry(nodes, caplog, settings):
    settings.TRAX_RETRY_DELAY = 300
    EntryFactory(train_name="test.fails", max_retries=1)

    with refusing("INSERT", "trax_queue_entry", "true", passing=True):
        nodes.start()
        until(lambda: "The dispatcher" in caplog.text)
        assert states() == ["IN_PROGRESS"]

    assert [run.failure_exception for run in ended(1)] == ["TimeoutError"]
    assert [entry.retries_used for entry in waiting()] == [1]


@pytest.mark.django_db(transaction=True)
def test_an_end_that_the_database_rejects_is_dead_lettered_and_its_neighbours_are_stored():
    for number in (1, 13, 2):
        succeeds.enqueue(Job(n=number))

    with refusing("UPDATE", "trax_run", """NEW.output = '{"n": 13}'""", passing=False):
        finish(*start_runs())

    assert states() == ["COMPLETED", "FAILED", "COMPLETED"]
    assert Run.objects.get(state="FAILED").dead_letter.reason.startswith("EndNotStored")
