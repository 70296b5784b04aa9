"""A junction learns of a cancel from its worker, and asks for itself only if that news is old."""

import json
import threading
import time

import pytest
from django.db import connection, connections
from django.utils import timezone

from runs.models import Run
from tests.support.factories import EntryFactory
from tests.support.jobs import ended, start_runs
from tests.support.processes import until
from trax.engine import context
from trax.engine.attempt import Attempt
from trax.engine.cancellation import MAX_FLAG_AGE
from trax.engine.context import RunContext
from trax.engine.failures import Cancelled
from trax.engine.started import StartedRun
from trax.trains import train

STOPS = {
    "cancelled": lambda: {"cancel_requested": True},
    "recovered": lambda: {"state": "FAILED", "ended_at": timezone.now()},
}


@pytest.fixture
def _flags_never_age(monkeypatch):
    """So that a busy machine cannot make a junction ask for itself."""
    monkeypatch.setattr(context, "MAX_FLAG_AGE", 3_600)


@pytest.mark.usefixtures("_flags_never_age")
def test_a_junction_opens_no_connection(nodes):
    @train
    def steps(run):
        for name in ("one", "two", "three"):
            with run.junction(name):
                run.check_cancelled()
        return [database.alias for database in connections.all() if database.connection]

    steps.enqueue()
    nodes.start()

    assert json.loads(ended(1)[0].output) == []


@pytest.mark.usefixtures("_flags_never_age")
@pytest.mark.parametrize("stop", STOPS)
def test_the_worker_tells_a_running_train_to_stop(nodes, stop):
    has_stopped = threading.Event()

    @train
    def loops(run):
        try:
            while True:
                run.check_cancelled()
                time.sleep(0.01)
        finally:
            has_stopped.set()

    loops.enqueue()
    nodes.start()

    until(lambda: Run.objects.update(**STOPS[stop]()))

    assert has_stopped.wait(60)


def context_with_flags_of_age(seconds):
    EntryFactory()
    [run] = start_runs()
    return RunContext(Attempt(StartedRun.of(run), flags_read_at=time.monotonic() - seconds))


@pytest.mark.parametrize("stop", STOPS)
def test_after_a_freeze_a_junction_checks_before_it_is_entered(db, stop):
    run = context_with_flags_of_age(MAX_FLAG_AGE)
    Run.objects.update(**STOPS[stop]())

    with pytest.raises(Cancelled), run.junction("charge"):
        pytest.fail("The junction was entered.")


@pytest.mark.postgresql
def test_a_junction_checks_even_if_the_freeze_cost_it_its_connection(transactional_db):
    run = context_with_flags_of_age(MAX_FLAG_AGE)
    Run.objects.update(cancel_requested=True)
    connection.connection.close()

    with pytest.raises(Cancelled), run.junction("charge"):
        pytest.fail("The junction was entered.")


def test_a_junctions_own_check_serves_the_next_ones(db, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(context, "MAX_FLAG_AGE", 60)
    run = context_with_flags_of_age(60)

    with django_assert_num_queries(1), run.junction("one"), run.junction("two"):
        pass
