"""The list of jobs, and the forms that replay, requeue from a step, signal and cancel."""

import re

import pytest

from deadletters.models import DeadLetter
from manifests.models import Train
from operations.models import AuditEntry
from runs.models import SentSignal, WaitingEntry
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory
from tests.trax.console.support import (
    JOB_LIST,
    JOBS,
    LETTERS,
    QUEUE,
    last_audit,
    links,
    listed,
    row_url,
    text,
    url,
)
from tests.trax.console.test_flows import approved, flow, page_of
from trax.console.base import planning_pages
from trax.testing import drain
from trax.trains import get_job

pytestmark = pytest.mark.django_db


@pytest.fixture
def waiting(order):
    job = get_job(order.enqueue(0))
    drain()
    return job


def steps_offered(form_page):
    [select] = re.findall(r'<select name="redo".*?</select>', form_page.text, re.S)
    return re.findall(r'<option value="([^"]+)"', select)


def send(console, form_page, **values):
    return console.submit(form_page.wsgi_request.get_full_path(), **values)


def test_each_state_has_a_tab_with_the_buttons_that_fit(operator, order, waiting):
    completed = approved(order)
    tabs = operator.get(url(JOB_LIST, train_name="order")).context["tabs"]
    pages = {label: operator.get(path) for label, path, *_ in tabs}

    assert {label: listed(page) for label, page in pages.items() if listed(page)} == {
        "All": [completed.id, waiting.id],
        "Waiting": [waiting.id],
        "Completed": [completed.id],
    }
    assert "approval" in text(pages["Waiting"])
    assert list(pages["Waiting"].context["kinds"]) == ["edit", "signal", "cancel_jobs"]
    assert list(pages["Completed"].context["kinds"]) == ["replay"]
    assert not pages["Cancelled"].context["kinds"]


def test_a_row_opens_its_jobs_page_and_the_list_exports(viewer, waiting):
    page = viewer.get(url(JOB_LIST, step="approval"))

    assert f"Job {waiting.id}" in text(viewer.get(url(JOB_LIST, "change", waiting.id)))
    export = next(link for link in links(page) if "export" in link)
    assert len(viewer.get(export).getvalue().splitlines()) == 2
    assert viewer.get(url(JOB_LIST, "change", 2**70)).status_code == 404


def test_a_replay_from_a_step_shows_what_was_redone(operator, order):
    job = approved(order)

    form = operator.plan(JOB_LIST, "replay", train_name="order")
    assert steps_offered(form) == ["charge", "labels", "approval", "receipt"]
    assert "Give either a step to redo" in text(send(operator, form))
    plan = send(operator, form, redo="receipt")
    assert "are kept, and will not run again: “charge” (1 job)" in text(plan)
    assert "will run again: “receipt” (1 job)" in text(plan)
    assert listed_in_sample(plan) == [job.id]
    operator.confirm(plan)
    assert flow(page_of(operator, job))[-1][:2] == ("receipt", "To be redone")
    drain()

    assert flow(page_of(operator, job))[-2:] == [
        ("receipt", "Redone", 3, False),
        ("receipt", "Done", 4, False),
    ]


def listed_in_sample(plan):
    return [line.pk for line in plan.context["sample"].lines]


def test_jobs_with_no_step_are_offered_only_a_replay_from_the_start(operator):
    RunFactory(state="COMPLETED")

    form = operator.plan(JOB_LIST, "replay")

    assert list(form.context["form"].fields) == ["from_start"]
    assert operator.confirm(send(operator, form, from_start="on")).changed == 1


def test_past_its_limit_the_form_takes_any_step(operator, order, monkeypatch):
    monkeypatch.setattr(planning_pages, "_MOST_STEPS", 2)
    approved(order)

    form = operator.plan(JOB_LIST, "replay")

    assert '<datalist id="suggested_redo">' in form.text
    assert operator.confirm(send(operator, form, redo="receipt")).changed == 1


def test_a_requeue_can_go_back_to_a_step(operator, order, broken):
    broken.add("receipt")
    job = approved(order)
    broken.clear()

    plain = operator.plan(LETTERS, "requeue")
    form = operator.get(plain.context["redo_url"])
    assert steps_offered(form) == ["charge", "labels", "approval"]
    assert steps_offered(operator.plan(LETTERS, "correct")) == steps_offered(form)
    for page in (page_of(operator, job), operator.get(row_url(DeadLetter.objects.get()))):
        assert steps_offered(operator.get(page.context["redo_url"])) == steps_offered(form)
    operator.confirm(send(operator, form, redo="approval"))
    drain()

    assert job.refresh().waiting.reason == "SIGNAL"


def test_a_dead_letter_with_no_step_is_offered_no_redo(operator, waiting):
    letter = DeadLetterFactory(run=RunFactory(state="FAILED"))

    assert not operator.plan(LETTERS, "requeue").context["redo_url"]
    assert "redo_url" not in operator.get(row_url(letter)).context
    assert 'name="redo"' not in operator.plan(LETTERS, "correct").text


def test_a_signal_in_bulk_keeps_its_secret(operator, waiting):
    form = operator.plan(JOB_LIST, "signal", step="approval")
    assert send(operator, form, signal="approval", payload="{").context["form"].errors["payload"]

    plan = send(operator, form, signal="approval", payload='{"password": "hunter-two"}')
    operation = operator.confirm(plan)
    drain()

    assert waiting.refresh().state == "COMPLETED"
    assert "hunter-two" not in plan.text + operator.get(row_url(operation)).text


def test_jobs_are_cancelled_in_bulk(operator, waiting):
    operation = operator.confirm(operator.plan(JOB_LIST, "cancel_jobs", state="waiting"))

    assert waiting.refresh().state == "CANCELLED"
    assert str(waiting.id) in text(operator.get(url_of_stopped(operator, operation)))


def url_of_stopped(console, operation):
    return next(link for link in links(console.get(row_url(operation))) if "/jobs/" in link)


def test_an_edit_moves_jobs_to_another_queue(operator):
    EntryFactory()

    operator.confirm(send(operator, operator.plan(QUEUE, "edit"), set_queue="slow"))

    assert WaitingEntry.objects.get().queue == "slow"


def test_a_jobs_page_sends_it_the_signal_that_it_waits_for(operator, waiting):
    page = page_of(operator, waiting)
    assert page.context["signal_form"].initial == {"name": "approval"}

    refused = operator.submit(page.context["signal_url"], name="approval", payload="{")
    assert "Payload:" in text(refused)
    assert not SentSignal.objects.exists()
    sent = operator.submit(page.context["signal_url"], name="approval", payload='{"pin": "hush"}')
    drain()

    assert "The signal “approval” is sent." in text(sent)
    assert last_audit() == ("console signal", "OK")
    assert "hush" not in str(list(AuditEntry.objects.values()))
    ended = page_of(operator, waiting)
    assert ("Signal…" in text(ended), "Replay…" in text(ended)) == (False, True)


def test_only_who_may_signal_is_offered_it(operator, viewer, administrator, waiting):
    path = url(JOB_LIST, "signal", waiting.id)
    assert "Signal…" not in text(page_of(viewer, waiting))
    assert viewer.submit(path, name="approval").status_code == 403
    assert viewer.get(url(JOB_LIST, "options", "signal")).status_code == 403

    Train.objects.update_or_create(name="order", defaults={"is_guarded": True})
    assert "Signal…" not in text(page_of(operator, waiting))
    assert "Only a superuser" in text(operator.submit(path, name="approval"))
    assert "Signal…" in text(administrator.get(url(JOBS, "change", waiting.id)))
    assert not SentSignal.objects.exists()


@pytest.mark.parametrize("action", ["cancel_jobs", "unknown"])
def test_an_action_that_asks_nothing_has_no_form(operator, action):
    assert operator.get(url(JOB_LIST, "options", action)).status_code == 404
