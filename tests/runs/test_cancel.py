from runs.models import Run
from tests.support import bulk
from tests.support.bulk import RUNS
from tests.support.factories import RunFactory, UserFactory, many
from tests.support.interfaces import command
from tests.support.jobs import finish, start_runs, stored_train
from tests.trax.console.support import JOBS, OPERATIONS, Console, text, url
from trax.trains import get_job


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

    assert plan["message"].startswith("None of 5 would change.")
    assert operation["message"] == "Nothing changed: 0 needed no change, 5 failed."
    assert operation["failureReasons"] == [
        {"reason": "It had already ended (failed).", "count": 3},
        {"reason": "It had already ended (cancelled).", "count": 1},
        {"reason": "It had already ended (completed).", "count": 1},
    ]
    assert bulk.every_row() == before


def never_checks(run):
    pass


def reports_progress(run):
    run.progress(1, of=2)


def test_a_cancel_says_that_it_asked_and_then_what_each_run_did(api):
    stored_train(never_checks, "never checks").enqueue_many([None] * 3)
    stored_train(reports_progress, "reports progress").enqueue()
    still_running, *others = start_runs()
    console = Console(UserFactory(role="Viewers"))

    operation = bulk.run(api, "CANCEL", RUNS)
    finish(*others)

    assert operation["message"] == "Finished: 4 of 4 asked to stop, 0 failed."
    jobs = bulk.read(api, operation)["jobs"]
    assert (jobs["cancelled"], jobs["completed"], jobs["running"]) == (1, 2, 1)
    shown = command("bulk", "show", operation["id"]).out
    assert "1 stopped, 2 completed anyway, 1 still running." in shown
    page = text(console.get(url(OPERATIONS, "change", operation["id"])))
    assert "2 completed anyway 1 stopped 1 still running" in page
    assert "Changed" not in page
    running = console.get(f"{url(OPERATIONS)}{operation['id']}/jobs/running/")
    assert [job["run"] for job in running.context["jobs"]] == [still_running.pk]


def test_a_job_shows_who_asked_it_to_stop(db):
    job_id = stored_train(never_checks).enqueue()
    [run] = start_runs()
    console = Console(UserFactory(username="ada", role="Operators"))

    assert "Cancel: asked to stop." in text(
        console.submit(url("runs_run", "act", run), action="cancel")
    )
    finish(run)

    who = f"ada (user:{console.user.pk})"
    page = text(console.get(url(JOBS, "change", job_id)))
    assert f"Asked to stop by {who}. It completed anyway." in page
    assert f"Asked to stop by {who}." in command("job", job_id).out
    assert get_job(job_id).cancel_requested_by == who
