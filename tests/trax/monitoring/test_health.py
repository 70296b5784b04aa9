"""The health of the jobs, and that of one process."""

import sys
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory, many
from tests.support.jobs import host
from tests.support.processes import until
from trax.core.threads import Loop
from trax.engine.node import Node

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


def health(api):
    fields = "status description queueDepth inProgress failedLastHour deadLetters"
    return api.query(f"health {{ {fields} }}")


def test_work_that_is_going_well_is_healthy(api):
    host(trains=["test.succeeds"])
    EntryFactory.create_batch(2)
    RunFactory()
    many(RunFactory, 10, state="FAILED")
    RunFactory(state="FAILED", started_at=timezone.now() - 2 * HOUR)
    DeadLetterFactory(status="ACKNOWLEDGED", run=None)

    assert health(api) == {
        "status": "Healthy",
        "description": "Nothing needs attention.",
        "queueDepth": 2,
        "inProgress": 1,
        "failedLastHour": 10,
        "deadLetters": 0,
    }


@pytest.mark.parametrize(
    ("cause_problem", "description"),
    [
        (DeadLetterFactory, "1 dead letter awaiting intervention."),
        (lambda: many(RunFactory, 11, state="FAILED"), "11 runs failed in the last hour."),
        (
            lambda: EntryFactory(train_name="removed"),
            "Work is due, but no online host knows: removed.",
        ),
        (
            lambda: RunFactory(train_name="removed", state="PENDING"),
            "Work is due, but no online host knows: removed.",
        ),
    ],
)
def test_a_problem_is_described_and_degrades_the_status(api, cause_problem, description):
    host(trains=["test.succeeds"])
    host(trains=["removed"], silent_for=HOUR)
    cause_problem()

    assert (health(api)["status"], health(api)["description"]) == ("Degraded", description)


def test_work_that_is_not_yet_due_needs_no_host(api):
    EntryFactory(run_at=timezone.now() + HOUR)

    assert health(api)["status"] == "Healthy"


def test_healthz_tells_an_anonymous_client_nothing_about_jobs(client):
    DeadLetterFactory()

    response = client.get("/healthz")

    assert (response.status_code, response.json()) == (200, {"status": "ok"})


def test_healthz_fails_while_the_database_does_not_answer(client):
    def unreachable(*_):
        raise OperationalError("The password is hush.")

    with connection.execute_wrapper(unreachable):
        response = client.get("/healthz")

    assert response.status_code == 503
    assert response.json()["problems"] == ["The database does not answer."]


@pytest.fixture
def node_with():
    node = Node()

    def start(step):
        node.loops = [loop := Loop("sweeper", step)]
        node.start()
        return loop

    yield start
    node.shut_down(0)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_healthz_fails_once_a_background_thread_has_died(client, node_with):
    node_with(sys.exit).join()

    response = client.get("/healthz")

    assert response.status_code == 503
    assert response.json()["problems"] == ["The sweeper thread has died."]


def test_a_background_thread_survives_an_unexpected_error(client, node_with, caplog):
    calls = []

    def fails_once():
        calls.append(None)
        return 60 / (len(calls) - 1)

    node_with(fails_once)
    until(lambda: len(calls) == 2)

    assert "The sweeper hit an error" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert client.get("/healthz").status_code == 200
