"""Other processes are woken after a commit, and not once for each job."""

import threading

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from runs import queueing
from tests.support.jobs import ended, states
from tests.support.trains import succeeds
from trax.core.db import notifications
from trax.core.db.notifications import Channel, Listener
from trax.core.threads import Loop

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    """One that has sent nothing yet."""
    monkeypatch.setattr(queueing, "jobs_channel", made := Channel("trax_jobs"))
    return made


@pytest.fixture
def wakes(channel):
    """A semaphore that is released each time that a listener wakes its loop."""
    semaphore = threading.Semaphore(0)
    (loop := Loop("listener", Listener(channel, semaphore.release).step)).start()
    assert semaphore.acquire(timeout=60)  # it wakes once as it starts to listen
    yield semaphore
    loop.stop()
    loop.join()


def verbs(queries):
    return [query["sql"].split()[0] for query in queries]


def test_a_notification_is_sent_after_the_callers_commit():
    with CaptureQueriesContext(connection) as queries, transaction.atomic():
        succeeds.enqueue()

    assert verbs(queries) == ["BEGIN", "SELECT", "COMMIT", "NOTIFY"]  # one call adds job and entry


def test_a_rollback_sends_none():
    with CaptureQueriesContext(connection) as queries, transaction.atomic():
        succeeds.enqueue()
        transaction.set_rollback(True)

    assert "NOTIFY" not in verbs(queries)


def test_a_burst_sends_one(monkeypatch):
    monkeypatch.setattr(notifications, "QUIET_SECONDS", 3_600)

    with CaptureQueriesContext(connection) as queries:
        for _ in range(20):
            succeeds.enqueue()

    assert verbs(queries).count("NOTIFY") == 1


def test_a_listener_wakes_at_once_and_again_for_the_rest_of_a_burst(wakes):
    succeeds.enqueue()

    assert (wakes.acquire(timeout=60), wakes.acquire(timeout=60)) == (True, True)


def test_a_listener_that_loses_its_connection_listens_again(wakes, channel):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND query = 'LISTEN trax_jobs'"
        )
        assert cursor.fetchall() == [(True,)]
    assert wakes.acquire(timeout=60)

    channel.notify()

    assert wakes.acquire(timeout=60)


def test_a_node_in_another_process_is_woken_with_no_polling(trax, tmp_path):
    (tmp_path / "never_polls.py").write_text(
        "from trax.engine import dispatcher\ndispatcher.POLL_SECONDS = 3_600\n"
    )
    trax.start("work", TRAX_TRAINS="tests.support.trains,never_polls")
    succeeds.enqueue()
    ended(1)

    succeeds.enqueue()

    assert states(ended(2)) == ["COMPLETED"] * 2
