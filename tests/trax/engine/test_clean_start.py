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


def switch():
    translation.activate("fr")
    timezone.activate("Asia/Tokyo")
    tenant.set("acme")


def look():
    return [translation.get_language(), timezone.get_current_timezone_name(), tenant.get()]


def switches(run):
    switch()


async def switches_async(run):
    switch()
    await sync_to_async(switch)()


def looks(run):
    return look()


async def looks_async(run):
    return look()


@pytest.mark.parametrize("first", [switches, switches_async])
@pytest.mark.parametrize("second", [looks, looks_async])
def test_language_time_zone_and_context_variables_are_the_defaults(nodes, first, second):
    train(first).enqueue()
    train(second).enqueue()
    nodes.start(threads=1)

    assert json.loads(ended(2)[1].output) == ["en-us", "UTC", "nobody"]


def test_a_drained_job_leaves_the_tests_own_context_alone(db):
    train(switches).enqueue()

    drain()

    assert look() == ["en-us", "UTC", "nobody"]


def query(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.fixture
def in_turn(nodes):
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
def test_the_database_session_is_clean(in_turn, change, probe):
    before, _, after = in_turn(probe, change, probe)

    assert after == before


@pytest.mark.postgresql
def test_the_session_is_cleaned_without_a_new_connection(in_turn):
    first, _, second = in_turn(
        "SELECT pg_backend_pid()", "SET work_mem = 99", "SELECT pg_backend_pid()"
    )

    assert first == second


@pytest.mark.postgresql
def test_what_the_project_sets_on_each_connection_stays(in_turn):
    def set_up(connection, **_):
        connection.cursor().execute("SET app.region = 'north'")

    connection_created.connect(set_up)
    try:
        *_, region = in_turn("SET app.region = 'south'", "SHOW app.region")
    finally:
        connection_created.disconnect(set_up)

    assert region == "north"
