"""The list `jobs` finds each job by what `runs.states` and `runs.job_search` say of it."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from runs import job_search
from runs.filters import JobFilter
from runs.models import Job, Step
from runs.states import JobState
from tests.support import bulk
from tests.support.factories import EntryFactory, JobFactory, RunFactory
from tests.support.interfaces import command
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db


def found(**conditions):
    matching = JobFilter.for_list(conditions).matching()
    return set(Job.objects.filter(matching).values_list("pk", flat=True))


@pytest.fixture
def jobs(api):
    """The ids of jobs with every kind of history, by a name for each."""
    fails = train(name="fails", max_retries=0)(lambda run: run.step("ship", lambda: 1 / 0))
    waits = train(name="waits")(lambda run: run.wait_for("approval"))
    works = train(name="works")(lambda run: run.step("ship", lambda: 1))
    gathers = train(name="gathers")(lambda run: run.gather("all", [(waits, None)]))
    ids = {name: fails.enqueue() for name in ("dead", "requeued", "undone")}
    ids |= {name: waits.enqueue() for name in ("waiting", "woken", "cancelled_waiting")}
    ids |= {"completed": works.enqueue(), "parent": gathers.enqueue()}
    drain()
    ids["child"] = Job.objects.exclude(parent_id=None).get().pk
    letters = {
        name: {"ids": [get_job(ids[name]).dead_letter.pk]} for name in ("requeued", "undone")
    }
    bulk.run(api, "REQUEUE", {"deadLetters": letters["requeued"]})
    bulk.undo(api, bulk.run(api, "REQUEUE", {"deadLetters": letters["undone"]}))
    get_job(ids["woken"]).signal("approval")
    ids |= {"queued": works.enqueue(), "withdrawn": works.enqueue()}
    ids["expired"] = works.enqueue(expires=timezone.now() - timedelta(seconds=1))
    for name in ("cancelled_waiting", "withdrawn"):
        get_job(ids[name]).cancel()
    running = RunFactory(state="IN_PROGRESS")
    for position, name in enumerate(("outer", "ship")):
        Step.objects.create(run=running, position=position, name=name, started_at=timezone.now())
    ids |= {"running": running.job_id, "pending": RunFactory(state="PENDING").job_id}
    return ids | {"stopped": RunFactory(state="CANCELLED", job=JobFactory()).job_id}


@pytest.mark.parametrize("many", [0, 1_000])
def test_each_filter_agrees_with_what_the_list_shows(jobs, many, monkeypatch):
    monkeypatch.setattr(job_search, "_MANY", many)
    rows = list(job_search.with_facts(Job.objects.filter(pk__in=jobs.values())))
    own = set(jobs.values())

    assert {row.state for row in rows} == set(JobState)
    for name in ("state", "step", "waiting_reason"):
        for value in {getattr(row, name) for row in rows} - {None}:
            expected = {row.pk for row in rows if getattr(row, name) == value}
            assert found(**{name: value}) & own == expected, (name, value)
    ended = [row for row in rows if get_job(row.pk).has_ended]
    assert ended == [row for row in rows if row.ended_at]
    for at in (row.ended_at for row in ended):
        assert found(ended_after=at) & own == {row.pk for row in ended if row.ended_at >= at}
        assert found(ended_before=at) & own == {row.pk for row in ended if row.ended_at <= at}


def test_jobs_are_found_by_their_step_their_reason_and_their_parent(jobs):
    def named(**conditions):
        ids = found(**conditions)
        return {name for name, pk in jobs.items() if pk in ids}

    assert named(step="approval") == named(waiting_reason="signal") == {"waiting", "child"}
    assert named(step="ship") == {"dead", "requeued", "undone", "running"}
    assert named(parent_id=jobs["parent"]) == {"child"}
    assert named(created_after=timezone.now() + timedelta(days=1)) == set()


def test_graphql_and_the_export_list_a_waiting_job_with_no_due_time(jobs, api):
    page = api.query("jobs(waitingReason: CHILDREN) { totalCount items { id state step endedAt } }")
    [row] = csv.DictReader(
        command("export", "jobs", "--parent-id", jobs["parent"]).out.splitlines()
    )
    entries = api.query("workQueue { workQueues(status: QUEUED) { items { scheduledAt } } }")

    parent = {"id": jobs["parent"], "state": "WAITING", "step": "all", "endedAt": None}
    assert page == {"totalCount": 1, "items": [parent]}
    assert (row["id"], row["state"], row["step"]) == (str(jobs["child"]), "WAITING", "approval")
    assert "9999-" not in f"{entries} {command('export', 'queue').out}"


def test_a_job_is_one_row_whatever_its_attempts(api):
    first = RunFactory(state="FAILED")
    EntryFactory(job=first.job)

    assert api.query("jobs { items { id state } }")["items"] == [
        {"id": first.job_id, "state": "QUEUED"}
    ]
