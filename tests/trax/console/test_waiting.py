"""Whatever waits says why, in its list and on its page, with a link to what holds it."""

import re
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from manifests.models import Manifest, ManifestGroup, Train
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory
from tests.support.jobs import finish, host, manifest, start_runs, stored_train, waiting
from tests.trax.console.support import (
    HOSTS,
    JOBS,
    MANIFESTS,
    OVERVIEW,
    QUEUE,
    TRAINS,
    row_url,
    text,
    url,
)
from trax.core.text import in_utc
from trax.trains import RetryLater

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_host_is_online(db):
    host(trains=["it"])


def reasons(console, path):
    found = re.findall(
        r'<span class="wait"[^>]*>(?:<a href="(.*?)">)?([^<]*)', console.get(path).text
    )
    return [(unescape(words), link) for link, words in found]


def the_train():
    return Train.objects.get(name="it")


def at_its_limit():
    stored_train(limit=4).enqueue_many(range(5))
    start_runs()
    return "Its train is at its limit, 4 of 4.", row_url(the_train())


def behind_its_key():
    stored_train(key=lambda _: "<b>").enqueue_many([1, 2])
    [run] = start_runs()
    return f"Run {run.pk} holds its key, <b>.", row_url(run)


def in_a_full_group():
    stored_train()
    for ref in ("first", "second"):
        EntryFactory(manifest=manifest(ref, "it"))
    ManifestGroup.objects.update(max_active_jobs=1)
    start_runs()
    return "Its group default is at its limit, 1 of 1.", row_url(ManifestGroup.objects.get())


def in_a_disabled_group():
    stored_train()
    EntryFactory(manifest=manifest("own", "it"))
    ManifestGroup.objects.update(is_enabled=False)
    return "The group default is disabled.", row_url(ManifestGroup.objects.get())


def with_no_free_worker():
    stored_train().enqueue()
    return "It is due, and waits for a free worker.", url(HOSTS)


@pytest.mark.parametrize(
    "hold",
    [at_its_limit, behind_its_key, in_a_full_group, in_a_disabled_group, with_no_free_worker],
)
def test_every_page_of_a_held_job_gives_the_same_reason(viewer, hold):
    reason = hold()
    [entry] = waiting()
    paths = [url(QUEUE), row_url(entry), url(JOBS, "change", entry), url(OVERVIEW)]
    paths += [url(TRAINS), row_url(the_train())]
    paths += [url(MANIFESTS), row_url(entry.manifest)] if entry.manifest else []

    assert [path for path in paths if reason not in reasons(viewer, path)] == []


def test_a_trains_due_work_speaks_for_it_before_what_is_delayed(viewer):
    declared = stored_train(rate="1/h")
    declared.enqueue(delay=60, priority=9)
    declared.enqueue_many([1, 2])
    start_runs()

    [(words, _)] = reasons(viewer, row_url(the_train()))

    assert words == "It waits its turn under the rate of 1/h."


@pytest.mark.parametrize("group", ["default", "another"])
def test_a_disabled_manifests_job_does_not_speak_for_a_busy_train(viewer, group):
    stored_train(limit=1)
    EntryFactory(manifest=manifest("disabled", "it", group=group))
    Manifest.objects.update(is_enabled=False)
    assert reasons(viewer, url(TRAINS))[0][0] == "The manifest disabled is disabled."

    for ref in ("first", "second"):
        EntryFactory(manifest=manifest(ref, "it"))
    start_runs()

    assert reasons(viewer, url(TRAINS))[0][0] == "Its train is at its limit, 1 of 1."


def test_a_held_manifest_is_promised_no_next_run(viewer):
    stored_train()
    hourly = manifest("hourly", "it", cron="@hourly")
    assert "Next runs" in text(viewer.get(row_url(hourly)))

    DeadLetterFactory(manifest=hourly)

    assert "Next runs" not in text(viewer.get(row_url(hourly)))


def test_a_rate_whose_turn_is_free_is_not_blamed(viewer):
    stored_train(rate="1000/s").enqueue()

    assert reasons(viewer, url(QUEUE)) == [("It is due, and waits for a free worker.", url(HOSTS))]


def test_a_manifests_run_of_its_former_train_is_not_named(viewer):
    stored_train()
    RunFactory(manifest=(moved := manifest("moved", "it")), train_name="payroll")

    assert reasons(viewer, row_url(moved)) == [("A run of the manifest is still active.", "")]


def test_a_delay_is_brief_in_lists_and_exact_on_the_jobs_page(viewer):
    stored_train().enqueue(delay=130 * 60)
    [entry] = waiting()

    assert reasons(viewer, url(QUEUE)) == [("Due later.", "")]
    assert "Due in 2 h." in text(viewer.get(url(TRAINS)))
    assert reasons(viewer, url(OVERVIEW)) == []  # its "First due" says so
    assert f"It is not due until {in_utc(entry.run_at)}." in text(viewer.get(row_url(entry)))


def test_a_list_of_postponed_jobs_takes_no_query_for_each(viewer):
    def later(run, job):
        raise RetryLater(60)

    declared, queries = stored_train(later), []
    for count in (1, 10):
        declared.enqueue_many(range(count))
        finish(*start_runs())
        with CaptureQueriesContext(connection) as made:
            found = reasons(viewer, url(QUEUE))
        queries.append(len(made))

    assert sum(words == "Postponed, and due later." for words, _ in found) == 11
    assert queries[0] == queries[1]


@pytest.fixture
def chain():
    stored_train(name="first")
    stored_train()
    first = manifest("extract", "first", group="sources")
    return (
        first,
        manifest("clean", "it", depends_on="extract"),
        manifest("load", "it", depends_on="clean"),
    )


def test_a_dependent_manifest_waits_for_its_parent(viewer, chain):
    _, parent, child = chain

    assert reasons(viewer, row_url(child)) == [("It waits for clean to succeed.", row_url(parent))]


STOPS = {
    "which is disabled": lambda it: Manifest.objects.filter(pk=it.pk).update(is_enabled=False),
    "whose group is disabled": lambda it: ManifestGroup.objects.filter(name="sources").update(
        is_enabled=False
    ),
    "which a dead letter holds": lambda it: DeadLetterFactory(manifest=it),
    "whose train is paused": lambda it: Train.objects.filter(name="first").update(is_paused=True),
    "whose train no online host knows": lambda it: EntryFactory(manifest=it),
    "whose queue no online host serves": lambda it: (
        host(trains=["first"], queues=["another"]),
        EntryFactory(manifest=it),
    ),
}


@pytest.mark.parametrize("how", STOPS)
def test_a_manifest_names_the_ancestor_that_is_stopped(viewer, chain, how):
    first, _, child = chain
    STOPS[how](first)
    reason = (f"It depends on extract, {how}.", row_url(first))

    assert reasons(viewer, row_url(child)) == [reason]
    assert reasons(viewer, url(MANIFESTS)).count(reason) == 2


def test_a_restricted_parent_is_not_named(viewer, chain):
    first, child, _ = chain
    STOPS["which is disabled"](first)
    Train.objects.get(name="first").restricted_to.add(Group.objects.create(name="Payroll"))

    assert reasons(viewer, row_url(child))[0] == ("It waits for its parent to succeed.", "")
    assert "extract" not in viewer.get(url(MANIFESTS)).text
