from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from runs.lanes import call_for_lanes, lanes_from
from runs.models import Run
from runs.models.job import statements
from tests.support.factories import RunFactory
from tests.support.trains import succeeds
from trax.core.db import round_trips
from trax.core.db.round_trips import RoundTrips
from trax.core.db.statements import as_json, db_time

pytestmark = pytest.mark.django_db(transaction=True)

PAST, FUTURE = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
HELD_KEYS = ("held_keys", {"names": as_json([succeeds.name])})


@pytest.fixture
def trips():
    connection.close()  # so that the session has nothing prepared
    return RoundTrips(statements, prepare=True)


def due_ids(trips, due_by=FUTURE):
    [rows] = trips.run([call_for_lanes(due_by)], writes=False)
    return [pk for _, pk, _ in lanes_from(rows).values()]


def cancel(run, asked_by="ada", now=PAST):
    now = db_time(now) if isinstance(now, datetime) else now
    return "cancel_runs", {"ids": as_json([run.pk]), "asked_by": asked_by, "now": now}


def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture
def pending():
    return RunFactory(state="PENDING", key="a")


def test_each_call_gets_its_own_rows_and_sees_the_writes_before_it(trips, pending):
    rows = trips.run([HELD_KEYS, cancel(pending), HELD_KEYS, cancel(pending)])

    assert rows == [[(succeeds.name, "a", pending.pk)], [(pending.pk,)], [], []]


def test_rows_are_returned_by_group(trips, pending):
    groups = trips.run_groups([[], [cancel(pending), HELD_KEYS], [HELD_KEYS]])

    assert groups == [[], [[(pending.pk,)], []], [[]]]


def test_no_calls_make_no_query(trips, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert trips.run([]) == []


def test_a_call_that_fails_takes_back_those_before_it(trips, pending):
    name, values = cancel(pending)

    with pytest.raises(DatabaseError):
        trips.run([(name, values), (name, values | {"ids": "not JSON"})])

    assert Run.objects.get().state == "PENDING"


@pytest.mark.parametrize("prepare", [True, False])
def test_a_value_stays_text(pending, prepare):
    text = "'); SELECT 1; -- 100% %s %(now)s $1 \\ é"

    RoundTrips(statements, prepare=prepare).run([cancel(pending, text), HELD_KEYS])

    assert Run.objects.get().cancel_requested_by == text


@pytest.mark.postgresql
@pytest.mark.psycopg3
def test_several_calls_are_one_round_trip(trips, pending, django_assert_num_queries):
    trips.run(calls := [cancel(pending), HELD_KEYS])

    with django_assert_num_queries(1):
        trips.run(calls)


@pytest.mark.postgresql
def test_one_plan_serves_every_value(trips):
    entry_id = succeeds.enqueue()

    assert [due_ids(trips), due_ids(trips, PAST), due_ids(trips)] == [[entry_id], [], [entry_id]]
    plans = "SELECT generic_plans, custom_plans FROM pg_prepared_statements"
    assert ask(f"{plans} WHERE name = 'trax_due_lanes'") == [(3, 0)]


@pytest.mark.postgresql
def test_its_settings_do_not_outlast_the_statement(trips):
    due_ids(trips)

    assert ask("SHOW plan_cache_mode") + ask("SHOW enable_seqscan") == [("auto",), ("on",)]


@pytest.mark.postgresql
def test_a_new_connection_is_prepared_again(trips):
    entry_id = succeeds.enqueue()
    due_ids(trips)

    connection.close()

    assert due_ids(trips) == [entry_id]


@pytest.mark.postgresql
def test_a_session_that_was_reset_costs_one_error(trips):
    entry_id = succeeds.enqueue()
    due_ids(trips)
    ask("DEALLOCATE ALL")

    with pytest.raises(DatabaseError, match="does not exist"):
        due_ids(trips)
    assert due_ids(trips) == [entry_id]


@pytest.mark.postgresql
def test_it_goes_on_after_an_error_of_the_statement_itself(trips, pending):
    with suppress(DatabaseError):
        trips.run([cancel(pending, now="no time")])

    assert trips.run([cancel(pending)]) == [[(pending.pk,)]]


@pytest.mark.postgresql
def test_nothing_is_prepared_behind_a_pooler(trips, monkeypatch):
    monkeypatch.setattr(round_trips, "is_behind_pooler", lambda: True)
    entry_id = succeeds.enqueue()

    with CaptureQueriesContext(connection) as queries:
        assert due_ids(trips) == [entry_id]

    assert ["DISCARD" in query["sql"] for query in queries] == [False]
    assert ask("SELECT name FROM pg_prepared_statements") == []
