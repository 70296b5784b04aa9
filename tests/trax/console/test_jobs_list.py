"""The list that leads the console: a count on each tab, and the actions of each state."""

from datetime import timedelta

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Train
from runs.models import Job, WaitingEntry
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory, UserFactory, many
from tests.trax.console.support import (
    JOB_LIST,
    JOBS,
    LETTERS,
    LISTS,
    QUEUE,
    RUNS,
    Console,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.console.pages import job_list
from trax.core.db import paging
from trax.monitoring import job_states
from trax.testing import drain

pytestmark = pytest.mark.django_db

COUNTS = {
    "All": 17,
    "Queued": 4,
    "Running": 2,
    "Waiting": 1,
    "Completed": 3,
    "Dead-lettered": 2,
    "Cancelled": 3,
    "Expired": 2,
}


@pytest.fixture
def in_every_state(order):
    order.enqueue(0)
    drain()  # which leaves it waiting, and its three children completed
    many(EntryFactory, 3)
    EntryFactory(job=RunFactory(state="FAILED").job)
    many(RunFactory, 2)
    DeadLetterFactory.create_batch(2)
    EntryFactory(status="CANCELLED")
    many(RunFactory, 2, state="CANCELLED")
    many(EntryFactory, 2, expires_at=timezone.now() - timedelta(seconds=1))


def cap_counts_at(monkeypatch, most):
    for module in (paging, job_states, job_list):
        monkeypatch.setattr(module, "COUNT_CAP", most)


def totals(page):
    return {label: total for label, _, _, total in page.context["tabs"]}


def test_each_tab_counts_the_jobs_that_it_lists(viewer, in_every_state):
    tabs = viewer.get(url(JOB_LIST)).context["tabs"]

    assert {label: total.count for label, _, _, total in tabs} == COUNTS
    assert {label: len(listed(viewer.get(path))) for label, path, *_ in tabs} == COUNTS


@pytest.mark.parametrize("query", [{}, {"created_after": "2000-01-01"}])
def test_many_jobs_are_counted_like_few(viewer, in_every_state, monkeypatch, query):
    cap_counts_at(monkeypatch, 3)

    found = totals(viewer.get(url(JOB_LIST, **query)))

    del found["All"]  # which PostgreSQL may estimate
    assert {label: (it.count, it.is_capped) for label, it in found.items()} == {
        label: (min(COUNTS[label], 3), COUNTS[label] > 3) for label in found
    }


def test_the_counts_follow_the_filter(viewer, in_every_state):
    found = totals(viewer.get(url(JOB_LIST, train_name="label", state="queued")))
    assert {label: it.count for label, it in found.items() if it.count} == {
        "All": 3,
        "Completed": 3,
    }


@pytest.mark.parametrize("is_ticked", [True, False])
def test_dead_lettered_jobs_are_requeued_from_their_tab(operator, is_ticked):
    chosen, other = DeadLetterFactory(train_name="a.b"), DeadLetterFactory()
    ticked = [chosen.run.job] if is_ticked else None

    plan = operator.plan(JOB_LIST, "requeue", ticked, state="dead_lettered", train_name="a.b")
    operator.confirm(plan)

    assert dict(DeadLetter.objects.values_list("pk", "status")) == {
        chosen.pk: "RETRIED",
        other.pk: "AWAITING_INTERVENTION",
    }


@pytest.mark.parametrize("query", [{"queue": "mail"}, {"input": "n=2"}, {"step": "send"}])
def test_select_all_plans_the_dead_letters_of_exactly_the_listed_jobs(operator, query):
    chosen = DeadLetterFactory(
        run__job__queue="mail",
        run__job__input='{"n": 2}',
        run__input='{"n": 1}',
        run__failure_junction="send",
    )
    DeadLetterFactory(run__job__input='{"n": 1}', run__input='{"n": 2}')
    query = {"state": "dead_lettered", **query}

    plan = operator.plan(JOB_LIST, "requeue", **query)

    assert listed(operator.get(url(JOB_LIST, **query))) == [chosen.run.job_id]
    assert [line.pk for line in plan.context["sample"].lines] == [chosen.pk]
    assert "its job is one where" in text(plan)


@pytest.mark.parametrize("job", ["{}", "[1]", "step", '{"stop": 1}', '{"step": " "}'])
def test_a_bad_filter_of_jobs_is_refused(operator, job):
    DeadLetterFactory()
    assert operator.get(url(LETTERS, job=job)).status_code == 400


def test_an_edit_of_all_that_are_queued_leaves_out_the_expired(operator):
    EntryFactory()
    EntryFactory(expires_at=timezone.now() - timedelta(seconds=1))

    assert operator.plan(JOB_LIST, "edit", state="queued").context["total"].count == 1


def test_an_acknowledged_job_says_so(viewer):
    DeadLetterFactory(status="ACKNOWLEDGED")
    assert "Acknowledged" in text(viewer.get(url(JOB_LIST, state="dead_lettered")))


def test_queued_jobs_are_edited_from_their_tab(operator):
    chosen, _ = many(EntryFactory, 2)

    form = operator.plan(JOB_LIST, "edit", [Job(pk=chosen.job_id)], state="queued")
    operator.confirm(operator.submit(form.wsgi_request.get_full_path(), set_priority=9))

    assert list(WaitingEntry.objects.filter(priority=9).values_list("pk", flat=True)) == [chosen.pk]


def test_a_run_an_entry_and_a_dead_letter_each_lead_to_their_job(viewer):
    letter = DeadLetterFactory()
    run = letter.run
    pages = [row_url(letter), row_url(run), url(QUEUE, "change", run.entry_id)]
    pages += [url(LETTERS), url(RUNS), url(QUEUE, status="all")]

    for page in pages:
        assert url(JOBS, "change", run.job_id) in links(viewer.get(page)), page


def test_the_menu_opens_with_jobs_and_folds_the_rest(administrator):
    main, *folded = administrator.get(url(JOB_LIST)).context["menu"]

    assert [it.label for it in main.items][:2] == ["Jobs", "Overview"]
    assert all(part.is_folded for part in folded)
    assert {url(name) for name in LISTS} <= {
        it.url for part in (main, *folded) for it in part.items
    }


def test_a_link_to_a_list_that_the_user_may_not_view_is_disabled_with_the_reason():
    DeadLetterFactory()
    reader = Console(UserFactory(permissions=["deadletters.view_deadletter"]))

    page = reader.get(row_url(DeadLetter.objects.get()))

    assert 'title="You may not view the runs."' in page.text
    assert {reader.get(link).status_code for link in links(page) if "/trax/job/" in link} <= {200}
    assert not [link for link in links(page) if link.startswith(url(RUNS))]


def test_a_dead_lettered_child_shows_its_failure_and_no_generated_ref(viewer, order, broken):
    broken.add(1)
    order.enqueue(0)
    drain()

    page = text(viewer.get(url(JOB_LIST, state="dead_lettered")))

    assert "Dead-lettered label — 1 No 1." in page


def test_no_correction_is_offered_where_every_input_is_guarded(operator, administrator):
    Train.objects.create(name="test.succeeds", is_guarded=True)
    DeadLetterFactory()

    for path in (url(JOB_LIST, state="dead_lettered"), url(LETTERS)):
        assert "correct" not in operator.get(path).context["kinds"]
        assert "correct" in administrator.get(path).context["kinds"]


def test_a_tab_looks_further_when_its_newest_likely_jobs_have_moved_on(viewer, monkeypatch):
    monkeypatch.setattr(job_list, "_LIKELY_JOBS", 2)
    completed = RunFactory(state="COMPLETED").job_id
    for replayed in many(RunFactory, 2, state="COMPLETED"):
        EntryFactory(job=replayed.job)

    assert listed(viewer.get(url(JOB_LIST, state="completed"))) == [completed]
