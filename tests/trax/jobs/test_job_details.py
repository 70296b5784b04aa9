"""Queues, keys, progress and postponements show wherever entries, runs and hosts do."""

import pytest

from manifests.trains.sync import store_trains
from runs.models import QueueEntry
from tests.support.interfaces import command
from tests.support.jobs import finish, start_runs
from tests.support.trains import Job
from tests.trax.console.support import (
    OVERVIEW,
    RUNS,
    Console,
    add_host,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.trains import RetryLater, train


@train(name="details.postpones", queue="crm", key=lambda job: job.folder)
def postpones(run, job: Job):
    run.progress(40, of=200)
    raise RetryLater(seconds=600)


@pytest.fixture
def postponed(db):
    store_trains()
    postpones.enqueue(Job(folder="<b>acme"))
    [run] = start_runs()
    finish(run)
    return run


@pytest.fixture
def console(api):
    return Console(api.user)


def test_a_runs_page_shows_its_queue_key_and_progress(console, postponed):
    page = text(console.get(row_url(postponed)))

    assert "Queue crm Key <b>acme Progress 40 of 200" in page
    assert "That is not a failure" in page


def test_an_entry_shows_its_queue_key_and_postponements(api, console, postponed):
    page = text(console.get(row_url(QueueEntry.objects.queued().get())))
    entries = api.query("workQueue { workQueues { items { queue subjectKey postponements } } }")

    assert "Queue crm Key <b>acme" in page
    assert "Postponements 1" in page
    assert entries["items"][0] == {"queue": "crm", "subjectKey": "<b>acme", "postponements": 1}


def test_a_host_shows_its_queues(api, console):
    host = add_host(queues=["crm", "slow"])

    assert "Queues crm, slow" in text(console.get(row_url(host)))
    assert api.query("hosts { queues }") == [{"queues": ["crm", "slow"]}]
    assert "crm, slow" in command("status").out


def test_postponed_runs_have_a_tab(console, postponed):
    tab = url(RUNS, train_state="postponed")

    assert tab in links(console.get(url(RUNS)))
    assert listed(console.get(tab)) == [postponed.pk]


def test_a_postponed_run_is_counted_as_no_failure(api, console, postponed):
    metrics = api.http.get("/metrics").text

    assert api.query("health { failedLastHour }") == {"failedLastHour": 0}
    assert console.get(url(OVERVIEW)).context["ended"]["FAILED"] == 0
    assert 'trax_runs{state="FAILED"} 0.0' in metrics
    assert 'trax_runs{state="POSTPONED"} 1.0' in metrics
