"""An operation's page shows how its jobs fared, and each count leads to them."""

import pytest
from django.contrib.auth.models import Group

from manifests.models import Train
from runs.models import QueueEntry, WaitingEntry
from tests.support.factories import DeadLetterFactory, ManifestFactory, UserFactory, many
from tests.support.interfaces import command
from tests.support.jobs import start_runs
from tests.trax.console.support import (
    JOBS,
    LETTERS,
    MANIFESTS,
    OPERATIONS,
    Console,
    links,
    row_url,
    text,
    url,
)
from trax.console.pages import operation_jobs
from trax.testing import drain


def jobs_url(operation, state):
    return row_url(operation).replace("change/", f"jobs/{state}/")


def requeue(console):
    return console.confirm(console.plan(LETTERS, "requeue"))


@pytest.fixture
def all_failed(operator):
    """Each of its two jobs used a retry, and failed again."""
    many(DeadLetterFactory, 2, train_name="test.fails", run__job__max_retries=1)
    operation = requeue(operator)
    drain()
    assert QueueEntry.objects.filter(operation=operation).count() == 4
    return operation


def test_an_operation_whose_jobs_failed_is_not_green(operator, all_failed):
    page = operator.get(row_url(all_failed))
    assert "2 of 2 jobs failed again." in text(page)
    for shown in (page, operator.get(url(OPERATIONS))):
        assert "Finished, but jobs failed" in text(shown)
        assert 'data-state="finished"' not in shown.text
        assert 'data-state="done"' not in shown.text


def test_an_operation_whose_jobs_completed_is_green(operator):
    DeadLetterFactory()
    operation = requeue(operator)
    drain()
    for path in (row_url(operation), url(OPERATIONS)):
        assert 'data-state="finished"' in operator.get(path).text


def test_the_failed_jobs_are_listed_once_each_by_their_own_id(operator, all_failed, monkeypatch):
    monkeypatch.setattr(operation_jobs, "_JOBS_A_PAGE", 1)
    path = jobs_url(all_failed, "failed")
    first = operator.get(path)
    second = operator.get(path + first.context["next_url"])

    jobs = [url(JOBS, "change", entry) for entry in QueueEntry.objects.filter(operation=None)]
    assert sorted(it for it in links(first) + links(second) if it in jobs) == sorted(jobs)
    assert first.context["jobs"][0]["failure"]
    assert not second.context["next_url"]


def test_each_count_links_to_as_many_jobs(operator, all_failed):
    many(DeadLetterFactory, 4)
    operation = requeue(operator)
    own = WaitingEntry.objects.filter(operation=operation).order_by("pk")
    own.filter(pk=own.last().pk).withdraw(operation.started_at)

    def check():
        page = operator.get(row_url(operation))
        counts = {state: count for state, _, count in page.context["job_counts"] if count}
        assert {it for it in links(page) if "/jobs/" in it} == {
            jobs_url(operation, state) for state in counts
        }
        for state, count in counts.items():
            assert len(operator.get(jobs_url(operation, state)).context["jobs"]) == count
        return counts

    assert check() == {"waiting": 5, "cancelled": 1}
    drain()
    assert check() == {"completed": 3, "failed": 2, "cancelled": 1}


def test_jobs_that_have_started_are_listed_as_running(operator):
    DeadLetterFactory()
    operation = requeue(operator)
    start_runs()
    assert len(operator.get(jobs_url(operation, "running")).context["jobs"]) == 1


def test_the_list_leaves_out_a_train_that_has_since_been_restricted(operator, all_failed):
    train, _ = Train.objects.get_or_create(name="test.fails")
    train.restricted_to.add(Group.objects.create(name="Finance"))
    assert operator.get(jobs_url(all_failed, "failed")).context["jobs"] == []


def test_the_list_needs_the_permissions_to_read_jobs(db):
    DeadLetterFactory()
    permissions = ["deadletters.view_deadletter", "deadletters.change_deadletter"]
    console = Console(UserFactory(permissions=permissions))
    operation = requeue(console)
    assert jobs_url(operation, "waiting") not in links(console.get(row_url(operation)))
    assert console.get(jobs_url(operation, "waiting")).status_code == 403


def test_an_unknown_state_is_not_found(operator, all_failed):
    assert operator.get(jobs_url(all_failed, "lost")).status_code == 404


def test_a_triggers_jobs_have_not_failed_again(operator):
    ManifestFactory()
    operation = operator.confirm(operator.plan(MANIFESTS, "trigger"))
    assert "0 failed 0 retrying" in text(operator.get(row_url(operation)))
    assert "0 failed, 0 retrying" in command("bulk", "show", str(operation.pk)).out
