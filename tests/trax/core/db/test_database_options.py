"""Trax under the PostgreSQL settings that a project may have chosen."""

import io

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import connection, connections, transaction

from tests.support.factories import DeadLetterFactory, UserFactory
from tests.support.interfaces import Api
from tests.trax.console.support import TRAINS, Console, url
from trax.core.db import sessions
from trax.core.db.async_db import on_new_connection
from trax.trains import get_job, train

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def reconnect_with(monkeypatch):
    def reconnect(**config):
        connection.close()
        for name, value in config.items():
            monkeypatch.setitem(connection.settings_dict, name, value)

    yield reconnect
    connection.close()


def session_id():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return cursor.fetchone()[0]


def terminate(pid):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 60000)", [pid])


def test_the_figures_of_trains_work_with_server_side_binding(reconnect_with):
    reconnect_with(OPTIONS={"server_side_binding": True})
    DeadLetterFactory()
    user = UserFactory(role="Viewers")

    assert Api(user).http.get("/metrics").status_code == 200
    assert Console(user).get(url(TRAINS)).status_code == 200


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
@pytest.mark.parametrize(
    "command", [("check", "--database", "default"), ("migrate",), ("trax", "work", "--drain")]
)
def test_a_stricter_default_isolation_level_is_refused(level, command, reconnect_with):
    escaped = level.replace(" ", r"\ ")
    reconnect_with(OPTIONS={"options": f"-c default_transaction_isolation={escaped}"})
    checked = {"skip_checks": False} if command == ("migrate",) else {}

    with pytest.raises(SystemCheckError, match=f"trax.E015.* is {level}"):
        call_command(*command, stdout=io.StringIO(), **checked)


def test_a_job_gets_a_new_connection_after_the_server_closed_the_last(nodes, reconnect_with):
    reconnect_with(CONN_MAX_AGE=600)

    @train(name="asks", max_retries=0)
    def asks(run):
        with transaction.atomic():
            return session_id()

    nodes.start(threads=1)
    first, second = (asks.enqueue() for _ in range(2))
    kept = get_job(second).wait(timeout=30).result
    assert get_job(first).result == kept
    terminate(kept)

    assert get_job(asks.enqueue()).wait(timeout=30).result not in (None, kept)


@pytest.mark.parametrize(("idle_seconds", "queries", "expected"), [(0, 2, 0), (120, 2, 1)])
def test_only_an_idle_session_is_tested(
    idle_seconds, queries, expected, reconnect_with, monkeypatch
):
    reconnect_with(CONN_MAX_AGE=600)
    monkeypatch.setattr(sessions, "_TRUSTED_SECONDS", 60)
    tests = []

    def two_jobs():
        database = connections["default"]
        session_id()
        sessions.clean_sessions(sessions.used_sessions())
        sessions._kept.reset_at -= idle_seconds
        database.is_usable = lambda: tests.append(1) or True
        sessions.check_idle_sessions()
        for _ in range(queries):
            session_id()

    on_new_connection(two_jobs)

    assert len(tests) == expected
