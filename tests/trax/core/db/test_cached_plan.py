from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext
from trax.core.db.cached_plan import CachedPlans

from runs.models.entry import statements
from tests.support.trains import succeeds
from trax.core.db import cached_plan

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

PAST, FUTURE = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)


@pytest.fixture
def due_lanes():
    """A call that returns the ids at the heads of the lanes that are due."""
    connection.close()  # so that the session has nothing prepared
    plans = CachedPlans(statements)
    return lambda due_by=FUTURE: [row[1] for row in plans.run("due_lanes", due_by=due_by)]


def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall() if cursor.description else None


def test_one_plan_serves_every_value(due_lanes):
    entry_id = succeeds.enqueue()

    assert [due_lanes(), due_lanes(PAST), due_lanes()] == [[entry_id], [], [entry_id]]
    assert ask("SELECT generic_plans, custom_plans FROM pg_prepared_statements") == [(3, 0)]


def test_its_settings_do_not_outlast_the_statement(due_lanes):
    due_lanes()

    assert ask("SHOW plan_cache_mode") == [("auto",)]


def test_a_new_connection_is_prepared_again(due_lanes):
    entry_id = succeeds.enqueue()
    due_lanes()

    connection.close()

    assert due_lanes() == [entry_id]


def test_a_session_that_was_reset_costs_one_error(due_lanes):
    entry_id = succeeds.enqueue()
    due_lanes()
    ask("DEALLOCATE ALL")

    with pytest.raises(DatabaseError, match="does not exist"):
        due_lanes()
    assert due_lanes() == [entry_id]


def test_it_goes_on_after_an_error_of_the_statement_itself(due_lanes):
    entry_id = succeeds.enqueue()

    with suppress(DatabaseError):
        due_lanes("no time")

    assert due_lanes() == [entry_id]


def test_nothing_is_prepared_behind_a_pooler(due_lanes, monkeypatch):
    monkeypatch.setattr(cached_plan, "is_behind_pooler", lambda: True)
    entry_id = succeeds.enqueue()

    with CaptureQueriesContext(connection) as queries:
        assert due_lanes() == [entry_id]

    assert ["DISCARD" in query["sql"] for query in queries] == [False]
    assert ask("SELECT name FROM pg_prepared_statements") == []
