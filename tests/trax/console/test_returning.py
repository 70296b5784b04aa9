"""After a sign-in, or "Go back", the user is on the page that had the button."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

import pytest
from django.contrib import admin
from django.urls import resolve, reverse

from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory
from tests.trax.console.support import (
    CAUSES,
    JOBS,
    LETTERS,
    OPERATIONS,
    QUEUE,
    RUNS,
    row_url,
    text,
    url,
)
from trax.console.base.pages import Pages


def go_back(page):
    return unescape(re.search(r'href="([^"]+)">Go back', page.text)[1])


def signed_in_again(console, answer):
    """The page that the sign-in in this answer leads to."""
    [target] = parse_qs(urlsplit(answer.url).query)["next"]
    console.force_login(console.user, "django.contrib.auth.backends.ModelBackend")
    return console.get(target, follow=True)


@pytest.mark.parametrize("has_referrer", [True, False])
def test_a_sign_in_before_confirm_leads_to_the_plan(operator, has_referrer):
    run = RunFactory()
    page = operator.plan(RUNS, "cancel", [run], train_name=run.train_name)
    headers = {"Referer": page.wsgi_request.build_absolute_uri()} if has_referrer else {}
    operator.logout()

    again = signed_in_again(operator, operator.post(page.context["confirm_url"], headers=headers))

    assert (again.context["row"], again.context["row"].status) == (page.context["row"], "PLANNED")
    assert go_back(again) == url(RUNS, train_name=run.train_name)


def test_the_sign_in_page_says_that_nothing_was_changed(operator):
    operator.logout()
    assert "nothing was changed" in text(operator.submit(url(OPERATIONS, "stop", uuid4())))


def test_a_sign_in_leads_to_the_jobs_page_that_had_the_button(operator):
    path = url(JOBS, "change", EntryFactory())
    act_url = operator.get(path).context["act_url"]
    operator.logout()

    again = signed_in_again(operator, operator.post(act_url, {"action": "withdraw"}))

    assert (again.request["PATH_INFO"], again.context["job"].state) == (path, "QUEUED")


def test_a_sign_in_leads_to_the_causes_that_had_the_button(operator):
    operator.logout()
    answer = operator.post(url(LETTERS), headers={"Referer": f"http://testserver{url(CAUSES)}"})
    assert signed_in_again(operator, answer).request["PATH_INFO"] == url(CAUSES)


def test_no_url_of_the_console_answers_a_get_with_405(administrator):
    redirected = set()
    for owner in admin.site._registry.values():
        for name, (pattern, _) in owner.routes().items() if isinstance(owner, Pages) else ():
            kinds = re.findall(r"<(\w+):", pattern)
            path = reverse(
                f"admin:{owner.opts.app_label}_{owner.opts.model_name}_{name}",
                args=[uuid4() if kind == "uuid" else 1 for kind in kinds],
            )
            answer = administrator.get(path)
            assert answer.status_code != 405, path
            if answer.status_code == 302:
                assert resolve(answer.url).url_name.endswith("_change"), path
                redirected.add(name)
    assert redirected >= {"act", "confirm", "brake", "delete", "revoke", "requeue", "restrict"}


@pytest.mark.parametrize("is_ticked", [True, False])
def test_going_back_from_a_plan_keeps_the_filter(operator, is_ticked):
    run = RunFactory(train_name="chosen")
    page = operator.plan(RUNS, "cancel", [run] * is_ticked, train_name="chosen")
    assert go_back(page) == url(RUNS, train_name="chosen")


def test_the_way_back_outlasts_a_refused_confirmation(operator):
    page = operator.plan(RUNS, "cancel", [RunFactory(train_name="chosen")], train_name="chosen")
    refused = operator.submit(page.context["confirm_url"], per_second=0)
    assert go_back(refused) == url(RUNS, train_name="chosen")


def test_going_back_through_a_correction_keeps_the_filter(operator):
    form = operator.plan(QUEUE, "edit", [EntryFactory()], status="queued")
    plan = operator.submit(form.wsgi_request.get_full_path(), set_priority=9)
    assert plan.context["row"].status == "PLANNED"
    assert go_back(form) == go_back(operator.get(go_back(plan))) == url(QUEUE, status="queued")


@pytest.mark.parametrize(
    ("referrer", "page"),
    [
        ("http://testserver/admin/deadletters/causes/", CAUSES),
        ("http://testserver/", LETTERS),
        ("http://other.test/admin/deadletters/causes/", LETTERS),
        ("http://testserver//other.test/", LETTERS),
    ],
)
def test_a_plan_leads_back_to_the_referrer_if_that_is_a_page_here(operator, referrer, page):
    DeadLetterFactory()
    data = {"action": "requeue", "select_across": 1}
    plan = operator.post(url(LETTERS), data, headers={"Referer": referrer}, follow=True)
    assert go_back(plan) == url(page)


@pytest.mark.parametrize("back", ["//other.test/", "javascript:void(0)"])
def test_the_way_back_never_leaves_the_site(operator, back):
    RunFactory()
    plan = operator.plan(RUNS, "cancel").context["row"]
    assert go_back(operator.get(row_url(plan), {"back": back})) == url(RUNS)
