"""The form for a correction, its plan and its operation."""

import json

import pytest
from django.contrib.auth.models import Group

from deadletters.models import DeadLetter
from manifests.models import Train
from manifests.trains.sync import store_trains
from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory, UserFactory
from tests.support.jobs import inputs, waiting
from tests.support.trains import Account, Job, fails, signs_all_in, signs_in
from tests.trax.console.support import LETTERS, OPERATIONS, QUEUE, Console, row_url, text, url
from trax.testing import drain

SECRET = "never-to-be-shown"


@pytest.fixture
def accounts(db):
    store_trains()
    signs_in.enqueue_many([Account(customer_id=n, password=SECRET) for n in (1, 2)])
    return list(waiting())


def offered(page):
    return [field.label for field in page.context["form"].value_fields()]


def preview(console, form_page, values=(), **options):
    typed = {f"input:{path}": value for path, value in dict(values).items()}
    return console.submit(form_page.wsgi_request.get_full_path(), **typed, **options)


def test_the_form_offers_the_trains_fields_but_no_secret(operator, accounts):
    page = operator.plan(QUEUE, "edit")

    fields = ["customer_id", "is_trial", "tags", "address.city", "address.postcode", "renews_on"]
    assert offered(page) == fields
    assert "Now 1 (1), 2 (1) · integer" in text(page)
    assert SECRET not in page.text
    assert "than this form shows" not in text(page)


def test_the_form_counts_the_fields_that_it_leaves_out(operator):
    EntryFactory(train_name="untyped", input=json.dumps({f"f{n}": n for n in range(63)}))

    page = operator.plan(QUEUE, "edit")

    assert len(offered(page)) == 60
    assert "The inputs have 3 more fields than this form shows." in text(page)


def test_an_untyped_input_offers_its_own_keys(operator):
    EntryFactory(train_name="untyped", input='{"a": {"b": 1}, "c.d": 2, "token": "**********"}')
    assert offered(operator.plan(QUEUE, "edit")) == ["a.b"]


def test_an_edit_is_previewed_confirmed_and_undone(operator, accounts):
    before = inputs(waiting())
    form = operator.plan(QUEUE, "edit", input="customer_id=2")

    plan = preview(operator, form, {"is_trial": "true", "tags": ""}, set_priority=9)
    assert "input.is_trial false true priority 0 9" in text(plan)
    assert inputs(waiting()) == before

    operation = operator.confirm(plan, note="Ticket 12.")
    assert [each["is_trial"] for each in inputs(waiting())] == [False, True]
    page = operator.get(row_url(operation))
    assert "input.is_trial false true" in text(page)
    assert SECRET not in plan.text + page.text
    assert "Ticket 12." in text(page)
    assert "Ticket 12." in text(operator.get(url(OPERATIONS)))

    operator.confirm(operator.submit(url(OPERATIONS, "undo", operation)))
    assert inputs(waiting()) == before


def test_the_plan_says_what_would_not_fit_and_leads_back_to_the_filled_form(operator, accounts):
    form = operator.plan(QUEUE, "edit", accounts[:1])
    more = {"set": "address.city=", "unset": "tags\r\nis_trial", "set_run_at": "2040-01-02T03:04"}
    plan = preview(operator, form, {"customer_id": "x"}, **more)
    assert "In the plan 1 Would change 0 Would fail 1" in text(plan)
    assert "input.customer_id" in text(plan)

    again = operator.get(plan.context["change_url"])

    filled = again.context["form"]
    assert filled["input:customer_id"].value() == "x"
    assert (filled["set"].value(), filled["unset"].value()) == ("address.city=", "tags\nis_trial")
    assert 'value="2040-01-02T03:04:00"' in again.text
    assert again.context["total"].count == 1


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({}, "Give something to change."),
        ({"rename": "tags"}, "Give OLD=NEW"),
        ({"set": "x"}, "Give PATH=VALUE"),
    ],
)
def test_a_bad_correction_stays_on_the_form(operator, accounts, options, error):
    assert error in text(preview(operator, operator.plan(QUEUE, "edit"), **options))
    assert not BulkOperation.objects.exists()


@pytest.mark.parametrize("path", ["password", "0.password", "0"])
def test_a_new_secret_is_refused_before_a_plan_stores_it(operator, accounts, path):
    signs_all_in.enqueue([Account(customer_id=1, password=SECRET)])
    page = preview(operator, operator.plan(QUEUE, "edit"), set=f"{path}=new")
    assert "An edit cannot touch a secret" in text(page)
    assert not BulkOperation.objects.exists()


def test_one_dead_letter_is_corrected_from_its_own_page(operator):
    fails.enqueue_many([Job(n=1), Job(n=2)])
    drain()
    _, path = operator.get(row_url(DeadLetter.objects.latest("pk"))).context["correction"]
    form = operator.get(path)
    assert "Now 2" in text(form)

    operator.confirm(preview(operator, form, {"n": "3"}), canary=1)

    assert [each["n"] for each in inputs(waiting())] == [3]


def test_a_manifests_dead_letter_offers_no_correction(operator):
    letter = DeadLetterFactory(manifest=ManifestFactory())
    assert "with a correction" not in text(operator.get(row_url(letter)))
    assert "Edit the manifest instead." in text(operator.plan(LETTERS, "correct"))


def test_without_the_right_to_queue_only_the_place_in_the_queue_is_offered(accounts):
    console = Console(UserFactory(permissions=["runs.view_queueentry", "runs.change_queueentry"]))
    form = console.plan(QUEUE, "edit")
    assert list(form.context["form"].fields) == ["set_priority", "set_run_at", "set_queue"]
    assert preview(console, form, {"customer_id": "5"}).status_code == 403


@pytest.mark.parametrize(("name", "action"), [(QUEUE, "edit"), (LETTERS, "correct")])
def test_a_viewer_cannot_correct(viewer, name, action):
    DeadLetterFactory()
    assert f'value="{action}"' not in viewer.get(url(name)).text
    assert viewer.plan(name, action).status_code == 403
    assert viewer.get(url(name, "correct")).status_code == 403
    assert viewer.submit(url(name, "correct"), set="n=1").status_code == 403


def test_a_restricted_train_gives_the_form_nothing(operator, accounts):
    Train.objects.get(name="test.signs_in").restricted_to.add(Group.objects.create(name="Finance"))
    form = operator.plan(QUEUE, "edit", accounts)
    assert (offered(form), form.context["total"].count) == ([], 0)
    assert "Nothing matched" in text(preview(operator, form, set_priority=9))
    assert not QueueEntry.objects.filter(priority=9).exists()
