"""Real constraints, and real trouble with the connection."""

import pytest
from django.db import Error, connection

from operations.bulk import runner
from runs.models import Run
from tests.support import bulk
from tests.support.bulk import RUNS
from tests.support.factories import RunFactory, many
from tests.support.faults import alter_schema, at_once, just_before
from tests.support.processes import until


def forbid_cancelling(*runs):
    """Only one run of the host `guarded` may be flagged, and one already is."""
    RunFactory(host_name="guarded", cancel_requested=True, state="CANCELLED")
    Run.objects.filter(pk__in=[run.pk for run in runs]).update(host_name="guarded")
    alter_schema(
        "CREATE UNIQUE INDEX one_flag ON trax_run (host_name)"
        " WHERE cancel_requested AND host_name = 'guarded'"
    )


@pytest.fixture
def _committing(transactional_db):
    yield
    alter_schema("DROP TABLE IF EXISTS pinned", "DROP INDEX IF EXISTS one_flag")


def unflagged():
    return list(Run.objects.filter(cancel_requested=False).order_by("pk"))


@pytest.mark.usefixtures("_committing")
def test_a_row_that_breaks_a_constraint_fails_alone(api):
    bad = many(RunFactory, 500)[137]
    forbid_cancelling(bad)

    operation = bulk.run(api, "CANCEL", {"executions": {"trainState": "IN_PROGRESS"}})

    assert (operation["status"], bulk.counts(operation)) == ("FINISHED", (499, 499, 1))
    assert bulk.failures(operation)[bad.pk].startswith("The database rejected it (")
    assert at_once(unflagged) == [[bad]]


def test_several_rejected_rows_share_one_reason(api):
    runs = many(RunFactory, 9)
    bad = [runs[0], runs[4], runs[5], runs[8]]
    forbid_cancelling(*bad)

    operation = bulk.run(api, "CANCEL", {"executions": {"trainState": "IN_PROGRESS"}})

    assert [reason["count"] for reason in operation["failureReasons"]] == [4]
    assert unflagged() == bad


def test_an_id_list_isolates_a_rejected_row_too(api):
    runs = many(RunFactory, 3)
    forbid_cancelling(runs[1])

    answer = api.mutate(f"cancelExecutions(ids: {[run.pk for run in runs]}) {{ count message }}")

    assert answer["count"] == 2
    assert "1 skipped: The database rejected it" in answer["message"]


@pytest.mark.usefixtures("_committing")
def test_a_row_that_breaks_a_deferred_constraint_fails_alone(api):
    bad = many(RunFactory, 8)[5]
    alter_schema(
        "CREATE UNIQUE INDEX one_flag ON trax_run (id, cancel_requested)",
        "CREATE TABLE pinned (id bigint PRIMARY KEY, flag boolean, FOREIGN KEY (id, flag)"
        " REFERENCES trax_run (id, cancel_requested) DEFERRABLE INITIALLY DEFERRED)",
        f"INSERT INTO pinned VALUES ({bad.pk}, false)",
    )

    operation = bulk.run(api, "CANCEL", RUNS)

    assert (operation["status"], list(bulk.failures(operation))) == ("FINISHED", [bad.pk])
    assert unflagged() == [bad]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_batch_is_retried_after_a_lost_connection(api):
    many(RunFactory, 3)
    running = bulk.begin(api, "CANCEL", RUNS)
    own_backend = connection.connection.info.backend_pid

    def disconnect():
        connection.cursor().execute("SELECT pg_terminate_backend(%s, 60000)", [own_backend])

    with just_before("UPDATE trax_run", lambda: at_once(disconnect)), pytest.raises(Error):
        runner.advance()
    connection.close()

    assert bulk.read(api, running)["message"] == "Running: 0 of 3 asked to stop, 0 failed."
    until(lambda: bulk.advanced(api, running)["status"] == "FINISHED")
    assert bulk.counts(bulk.read(api, running)) == (3, 3, 0)
