"""The pages of a job that resumes, of its runs and children, and of its train."""

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pydantic import SecretStr

from deadletters.models import DeadLetter
from manifests.models import Train
from runs.models import Checkpoint, Run, Step, WaitingEntry
from tests.support.factories import EntryFactory, RunFactory
from tests.support.jobs import finish, start_runs
from tests.trax.console.support import (
    JOBS,
    LETTERS,
    OVERVIEW,
    QUEUE,
    add_host,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.console.pages import job_flow
from trax.core.inputs.stored import MASK
from trax.testing import drain
from trax.trains import RetryLater, get_job, train

pytestmark = pytest.mark.django_db


def page_of(console, job, **query):
    return console.get(url(JOBS, "change", job.id, **query))


def flow(page):
    return [(line.name, line.label, line.attempt, line.is_kept) for line in page.context["flow"]]


def approved(order):
    job = get_job(order.enqueue(0))
    drain()
    job.signal("approval", {"by": "ada"})
    drain()
    return job


def restrict(name):
    restricted, _ = Train.objects.get_or_create(name=name)
    restricted.restricted_to.add(Group.objects.create(name="Finance"))


def test_a_flow_is_one_timeline_across_attempts(operator, order, broken):
    broken.add("receipt")
    job = approved(order)
    broken.clear()
    operator.confirm(operator.plan(LETTERS, "requeue"))
    drain()

    page = page_of(operator, job)

    assert flow(page) == [
        ("charge", "Done", 1, True),
        ("labels", "Done", 1, False),
        ("approval", "Done", 2, False),
        ("approval", "Taken", None, False),
        ("receipt", "Failed", 3, False),
        ("receipt", "Done", 4, False),
    ]
    for shown in ("ch-1", MASK, "3 of 3 completed", "ada", "ValueError: No receipt."):
        assert shown in text(page)
    assert "hidden-token" not in page.text


def test_a_job_with_no_step_has_no_flow(viewer):
    run = RunFactory(state="FAILED")
    assert 'id="flow"' not in viewer.get(url(JOBS, "change", run.job_id)).text


def test_a_running_job_shows_the_step_that_it_is_in(viewer, order):
    job = get_job(order.enqueue(0))
    job.signal("approval")
    [run] = start_runs()
    Step.objects.create(run_id=run.pk, position=0, name="charge", started_at=run.started_at)

    assert [line[:2] for line in flow(page_of(viewer, job))] == [
        ("approval", "Sent"),
        ("charge", "Running"),
    ]


@pytest.mark.parametrize("has_timeout", [0, 1])
def test_a_wait_shows_its_timeout_and_never_the_end_of_time(viewer, order, has_timeout):
    job = get_job(order.enqueue(has_timeout))
    drain()

    page = page_of(viewer, job)

    assert flow(page)[-1][:2] == ("approval", "Waiting")
    assert ("It times out in" in text(page)) == bool(has_timeout)
    entry = job.refresh().entries[-1]
    for each in (page, viewer.get(row_url(entry)), viewer.get(url(QUEUE, status="all"))):
        assert (f"{entry.run_at:%Y-%m-%d}T" in each.text) == bool(has_timeout)


def test_a_cancelled_job_no_longer_waits(viewer, order):
    job = get_job(order.enqueue(1))
    drain()
    job.cancel()

    assert flow(page_of(viewer, job))[-1][:2] == ("approval", "Not finished")


def test_a_parent_and_its_failed_children_link_to_each_other(viewer, order, broken):
    broken.update({0, 2})
    job, _ = get_job(order.enqueue(0)), order.enqueue(0)
    drain()

    page = page_of(viewer, job)
    assert "1 of 3 completed · 2 failed" in text(page)
    [failed] = [link for link in links(page) if "gather_id" in link]
    letters = listed(viewer.get(failed))
    assert len(letters) == 2

    letter = viewer.get(url(LETTERS, "change", letters[0]))
    assert f"It holds up job {job.id} of order, which waits for it at “labels”" in text(letter)
    assert url(JOBS, "change", job.id) in links(letter)

    job.cancel()
    assert "It holds up" not in text(viewer.get(url(LETTERS, "change", letters[0])))


def test_a_restricted_parent_is_hidden(viewer, order, broken):
    broken.add(0)
    job = get_job(order.enqueue(0))
    drain()
    restrict("order")
    run = (letter := DeadLetter.objects.get()).run

    for path in (*map(row_url, (letter, run, run.entry)), url(JOBS, "change", run.job_id)):
        page = viewer.get(path)
        assert "Parent" not in text(page)
        assert "labels" not in text(page)
        assert not any(link.startswith(url(JOBS, "change", job.id)) for link in links(page))


def test_restricted_children_are_hidden(viewer, order, broken):
    broken.add(0)
    job = get_job(order.enqueue(0))
    drain()
    restrict("label")

    page = page_of(viewer, job)

    assert "1 failed" not in text(page)
    assert not any("gather_id" in link for link in links(page))


def test_a_long_flow_is_paged_and_costs_no_query_for_each_line(viewer, monkeypatch):
    @train(name="long")
    def long(run, count: int):
        for number in range(count):
            run.step("row", lambda number=number: number)

    short, job = get_job(long.enqueue(1)), get_job(long.enqueue(25))
    drain()
    monkeypatch.setattr(job_flow, "_LINES_A_PAGE", 20)

    def queries(job, **query):
        with CaptureQueriesContext(connection) as made:
            page_of(viewer, job, **query)
        return len(made)

    assert [line[0] for line in flow(page_of(viewer, job))] == [f"row ({n})" for n in range(21, 26)]
    assert len(flow(page_of(viewer, job, flow=1))) == 20
    assert queries(job, flow=1) == queries(short)


def test_a_large_result_is_read_only_when_it_is_opened(viewer):
    @train(name="large")
    def large(run):
        run.step("fetch", lambda: "x" * 10_000 + "the end")

    job = get_job(large.enqueue())
    drain()

    page = page_of(viewer, job)
    assert len(page.context["flow"][0].value) < 3_000
    [whole] = [link for link in links(page) if "value=" in link]
    assert "the end" in viewer.get(url(JOBS, "change", job.id) + whole).text
    other = page_of(viewer, job, value="result-0")
    assert "the end" not in other.text


def test_the_start_of_a_large_payload_shows_no_part_of_a_secret(viewer):
    @train(name="signs")
    def signs(run, key: SecretStr):
        run.wait_for("answer")

    key = "BEGIN" + "k" * 3_000
    job = get_job(signs.enqueue(SecretStr(key)))
    job.signal("answer", {"echo": key})

    page = page_of(viewer, job)
    [whole] = [link for link in links(page) if "value=" in link]
    opened = viewer.get(url(JOBS, "change", job.id) + whole)

    assert "echo" in opened.text
    assert "BEGIN" not in page.text + opened.text


def test_a_run_says_what_it_ended_to_wait_for(viewer, order):
    @train(name="later")
    def later(run):
        run.sleep("nap", 60)
        with run.junction("call"):
            raise RetryLater(60)

    approved(order)
    later.enqueue()
    finish(*start_runs())
    WaitingEntry.objects.update(run_at=timezone.now())
    Checkpoint.objects.filter(name="nap").update(ended_at=timezone.now())
    finish(*start_runs())

    said = [
        viewer.get(row_url(run)).context["why_postponed"]
        for run in Run.objects.filter(state="POSTPONED").order_by("pk")
    ]
    assert said == [
        "It ended to wait for its children at “labels”.",
        "It ended to wait for the signal “approval”.",
        "It ended to sleep at “nap”.",
        "Its train asked to run again later.",
    ]


def test_what_is_queued_leaves_out_the_jobs_that_wait(viewer, order):
    job = get_job(order.enqueue(0))
    drain()
    queued = EntryFactory(train_name="order")
    own, _ = Train.objects.get_or_create(name="order")

    for page in (viewer.get(url(OVERVIEW)), viewer.get(row_url(own))):
        assert "Queued 1" in text(page)
        to_queue = {link for link in links(page) if link.startswith(url(QUEUE))}
        assert [listed(viewer.get(link)) for link in to_queue] == [[queued.pk]] * len(to_queue)
    tabs = {label: path for label, path, *_ in viewer.get(url(QUEUE)).context["tabs"]}
    assert listed(viewer.get(tabs["Waiting"])) == [job.refresh().entries[-1].pk]


def test_a_hosts_page_shows_its_problems_but_not_those_of_a_restricted_train(viewer):
    restrict("payroll")
    host = add_host(problems=[["It is short of memory.", ""], ["payroll is slow.", "payroll"]])

    page = text(viewer.get(row_url(host)))

    assert "It is short of memory." in page
    assert "payroll" not in page


def test_a_trains_page_counts_its_jobs_at_each_step_and_links_to_them(viewer, order, broken):
    broken.add("receipt")
    approved(order)
    order.enqueue_many([0, 0])
    drain()
    order.enqueue(0)
    [run] = start_runs()
    Step.objects.create(run_id=run.pk, position=0, name="charge", started_at=run.started_at)
    own, _ = Train.objects.get_or_create(name="order")

    page = viewer.get(row_url(own))

    assert "approval 2 — — charge — 1 — receipt — — 1" in text(page)
    to_steps = [link for link in links(page) if "step=" in link or "junction=" in link]
    assert [len(listed(viewer.get(link))) for link in to_steps] == [2, 1, 1]
