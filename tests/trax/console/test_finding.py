"""The filters by input and ref, the search box, and a job's page."""

import pytest
from django.contrib.auth.models import Group

from deadletters.models import DeadLetter
from manifests.models import Train
from runs.models import QueueEntry, Run
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    JobFactory,
    RunFactory,
    UserFactory,
    decision,
)
from tests.support.trains import Account, Job, fails, signs_in, succeeds
from tests.trax.console.support import (
    JOBS,
    LETTERS,
    QUEUE,
    RUNS,
    Console,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.testing import drain


def test_a_repeated_input_filter_reaches_the_plan_and_its_way_back(operator):
    both, one = (EntryFactory(input=f'{{"a": 1, "b": {b}}}') for b in (2, 3))
    path = url(QUEUE) + "?input=a%3D1&input=b%3D2"

    page = operator.get(f"{path}&input=&queue=", follow=True)
    plan = operator.submit(path, action="withdraw", select_across=1)

    assert (page.redirect_chain, listed(page)) == ([(path, 302)], [both.pk])
    assert listed(operator.get(page.context["chips"][1][1])) == [one.pk, both.pk]
    assert (plan.context["row"].total, plan.context["back_url"]) == (1, path)


def test_a_blank_input_filter_does_not_widen_an_action(operator):
    EntryFactory()
    page = operator.submit(url(QUEUE) + "?input=n%3D0&input=", action="withdraw", select_across=1)
    assert "Give PATH=VALUE" in text(page)


@pytest.mark.parametrize("name", [QUEUE, RUNS, LETTERS])
def test_a_list_shows_the_jobs_ref_for_every_attempt_and_its_input(operator, name):
    fails.enqueue_many([Job(n=4711), Job(n=5)], refs=["invoice-7", "other"])
    drain()
    operator.confirm(operator.plan(LETTERS, "requeue"))
    drain()

    page = operator.get(url(name, external_id="invoice-7"))

    assert len(listed(page)) == text(page).count("invoice-7 n=4711, ") == 2


def test_a_list_shows_neither_a_secret_nor_a_generated_ref(viewer):
    signs_in.enqueue(Account(customer_id=1, password="hunter2"))
    page = viewer.get(url(QUEUE))
    assert 'customer_id=1, password="**********"' in text(page)
    assert QueueEntry.objects.get().external_id not in page.text


def test_dead_letters_show_no_input_to_someone_who_may_not_view_runs(db):
    DeadLetterFactory(run__job__input='"private"')
    console = Console(UserFactory(permissions=["deadletters.view_deadletter"]))
    page = console.get(url(LETTERS))
    assert "private" not in page.text
    assert "Find a job" not in page.text


def test_one_hit_opens_the_job_with_its_error_and_links(viewer):
    job_id = fails.enqueue(Job(n=4711))
    drain()

    page = viewer.get(url(JOBS, q=" 4711 "), follow=True)

    assert f"Job {job_id} Dead-lettered" in text(page)
    assert "No answer to request 4711." in text(page)
    assert "Requeue" not in text(page)
    for row in (Run.objects.get(), DeadLetter.objects.get()):
        assert row_url(row) in links(page)
        assert url(JOBS, "change", job_id) in links(viewer.get(row_url(row)))


def test_several_hits_give_a_list_and_none_gives_advice(viewer):
    ids = succeeds.enqueue_many([Job(n=4711), Job(n=4711)])
    assert {url(JOBS, "change", pk) for pk in ids} <= set(links(viewer.get(url(JOBS, q="n=4711"))))
    assert "No job matches “<b>”" in text(viewer.get(url(JOBS, q="<b>")))


def test_a_jobs_page_says_why_it_waits_and_then_shows_its_result(viewer):
    path = url(JOBS, "change", succeeds.enqueue(Job(n=7)))
    assert "No online host knows the train test.succeeds." in text(viewer.get(path))
    drain()
    assert 'Result { "n": 7 }' in text(viewer.get(path))


def test_many_attempts_are_paged_in_order(viewer):
    runs = RunFactory.create_batch(51, state="POSTPONED", job=JobFactory())
    first = viewer.get(url(JOBS, "change", runs[-1].entry_id))
    second = viewer.get(first.request["PATH_INFO"] + first.context["next_url"])
    shown = [entry.run for page in (first, second) for _, entry in page.context["attempts"]]
    assert shown == runs


def test_a_restricted_trains_job_has_no_page(operator):
    entry = EntryFactory(train_name="pay")
    Train.objects.create(name="pay").restricted_to.add(Group.objects.create(name="Finance"))
    assert operator.get(url(JOBS, "change", entry)).status_code == 404


def test_an_action_on_a_jobs_page_leads_back_to_it(operator):
    path = url(JOBS, "change", DeadLetterFactory().run.entry)
    page = operator.submit(operator.get(path).context["act_url"], action="requeue")
    assert (page.request["PATH_INFO"], page.context["job"].state) == (path, "QUEUED")


def test_an_action_never_leads_to_another_site(operator):
    letter = DeadLetterFactory()
    path = url(LETTERS, "act", letter, next="//example.org/")
    assert operator.post(path, {"action": "requeue"}).url == row_url(letter)


@pytest.mark.parametrize("has_decided", [False, True])
def test_asking_afresh_is_offered_only_for_jobs_with_decisions(operator, has_decided):
    letter, other = DeadLetterFactory.create_batch(2)
    decision((letter if has_decided else other).run)

    _, form = operator.get(row_url(letter)).context["actions"]["requeue"]
    plan = operator.plan(LETTERS, "requeue", [letter])

    assert list(form.fields) == ["ask_afresh"] * has_decided
    assert ("ask_afresh" in plan.context["form"].fields) == has_decided


def test_a_search_says_what_matched(viewer):
    job_id = EntryFactory(input='{"customer": 987654321}').job_id

    by_id, by_value = (viewer.get(url(JOBS, q=it), follow=True) for it in (job_id, 987654321))

    assert f"“{job_id}” matches only this job, by its id." in text(by_id)
    assert "matches only this job, by a value in its input." in text(by_value)
