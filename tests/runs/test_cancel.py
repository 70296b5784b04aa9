from runs.models import Run
from tests.support import bulk
from tests.support.bulk import RUNS
from tests.support.factories import RunFactory, many


def test_only_a_pending_run_is_cancelled_at_once(api):
    """A run in progress is flagged, and its worker ends it."""
    RunFactory(state="PENDING")
    RunFactory(state="IN_PROGRESS")
    RunFactory(state="IN_PROGRESS", cancel_requested=True)

    operation = bulk.run(api, "CANCEL", RUNS)

    assert (operation["actionable"], bulk.counts(operation)) == (2, (3, 2, 0))
    assert list(Run.objects.order_by("pk").values_list("state", "cancel_requested")) == [
        ("CANCELLED", True),
        ("IN_PROGRESS", True),
        ("IN_PROGRESS", True),
    ]


def test_cancelling_ended_runs_reports_that_nothing_changed(api):
    RunFactory(state="CANCELLED")
    many(RunFactory, 3, state="FAILED")
    RunFactory(state="COMPLETED")
    before = bulk.every_row()

    plan = bulk.plan(api, "CANCEL", RUNS)
    operation = bulk.carry_out(api, plan)

    assert plan["message"] == "None of 5 would change."
    assert operation["message"] == "Nothing changed: 0 needed no change, 5 failed."
    assert operation["failureReasons"] == [
        {"reason": "It had already ended (failed).", "count": 3},
        {"reason": "It had already ended (cancelled).", "count": 1},
        {"reason": "It had already ended (completed).", "count": 1},
    ]
    assert bulk.every_row() == before
