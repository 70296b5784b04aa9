"""A job inherits nothing from the one that ran before it on the same thread."""

import json
from contextvars import ContextVar

import pytest
from asgiref.sync import sync_to_async
from django.db import connection
from django.db.backends.signals import connection_created
from django.utils import timezone, translation

from tests.support.jobs import ended
from trax.testing import drain
from trax.trains import train

tenant = ContextVar("tenant", default="nobody")


def change_context():
    translation.activate("fr")
    timezone.activate("Asia/Tokyo")
    tenant.set("acme")


def current_context():
    return [translation.get_language(), timezone.get_current_timezone_name(), tenant.get()]


def changes_context(run):
    change_context()


async def changes_context_async(run):
    change_context()
    await sync_to_async(change_context)()


def reads_context(run):
    return current_context()


async def reads_context_async(run):
    return current_context()


@pytest.mark.parametrize("first", [changes_context, changes_context_async])
@pytest.mark.parametrize("second", [reads_context, reads_context_async])
def test_a_job_starts_with_the_default_context(nodes, first, second):
    train(first).enqueue()
    train(second).enqueue()
    nodes.start(threads=1)

    assert json.loads(ended(2)[1].output) == ["en-us", "UTC", "nobody"]


def test_a_drained_job_leaves_the_tests_own_context_alone(db):
    train(changes_context).enqueue()

    drain()

    assert current_context() == ["en-us", "UTC", "nobody"]


def query(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.fixture
def run_as_jobs(nodes):
    """Runs each statement as a job of its own, on one thread, and returns their results."""

    def run_all(*statements):
        queries = train(name="queries", max_retries=0)(lambda run, text: query(text))
        for statement in statements:
            queries.enqueue(statement)
        nodes.start(threads=1)
        runs = ended(len(statements))
        assert [run.failure_reason for run in runs if run.failure_reason] == []
        return [json.loads(run.output or "null") for run in runs]

    return run_all


ON_POSTGRESQL = {
    "SET search_path = acme": "SHOW search_path",
    "SET TIME ZONE 'Asia/Tokyo'": "SHOW TimeZone",
    "SET ROLE pg_monitor": "SELECT current_user",
    "SELECT set_config('app.tenant', 'acme', false)": (
        "SELECT coalesce(current_setting('app.tenant', true), '')"
    ),
    "PREPARE mine AS SELECT 1": "SELECT count(*) FROM pg_prepared_statements",
    "CREATE TEMP TABLE scratch ()": "SELECT to_regclass('scratch')::text",
    "SELECT pg_advisory_lock(7)::text": (
        "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
    ),
}
ON_SQLITE = {
    "PRAGMA foreign_keys = off": "PRAGMA foreign_keys",
    "CREATE TEMP TABLE scratch (n)": "SELECT count(*) FROM sqlite_temp_master",
}


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        *(pytest.param(*pair, marks=pytest.mark.postgresql) for pair in ON_POSTGRESQL.items()),
        *(pytest.param(*pair, marks=pytest.mark.sqlite) for pair in ON_SQLITE.items()),
    ],
)
def test_the_database_session_is_clean(run_as_jobs, change, probe):
    before, _, after = run_as_jobs(probe, change, probe)

    assert after == before


@pytest.mark.postgresql
def test_the_session_is_cleaned_without_a_new_connection(run_as_jobs):
    first, _, second = run_as_jobs(
        "SELECT pg_backend_pid()", "SET work_mem = 99", "SELECT pg_backend_pid()"
    )

    assert first == second


@pytest.mark.postgresql
def test_settings_from_connection_created_are_restored(run_as_jobs):
    def set_up(connection, **_):
        connection.cursor().execute("SET app.region = 'north'")

    connection_created.connect(set_up)
    try:
        *_, region = run_as_jobs("SET app.region = 'south'", "SHOW app.region")
    finally:
        connection_created.disconnect(set_up)

    assert region == "north"
