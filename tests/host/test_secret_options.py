"""An action gets its secret options whole, and nothing shows them."""

import json

import pytest
from django.core.management import CommandError
from django.urls import reverse
from pydantic import BaseModel, SecretStr, field_validator
from shop.models import Contact, Employee
from test_shop import choose, trax

from operations.models import AuditEntry, BulkOperation
from trax import testing
from trax.bulk import ItemFailed, bulk_action, plan
from trax.core.inputs.serialization import MASK
from trax.trains import get_job, train

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("_restore_kinds")]

PASSWORD, CODE = "planted-password", "planted-code"


class Login(BaseModel):
    password: str = "planted-default"
    code: SecretStr
    tries: int = 1

    @field_validator("password")
    @classmethod
    def _has_no_space(cls, password):
        if " " in password:
            raise ValueError(f"{password} has a space")
        return password


@pytest.fixture
def sign_in():
    Contact.objects.bulk_create([Contact(email="a@old.org"), Contact(email="")])

    @bulk_action(Contact, permission="shop.change_contact", options=Login, changes=["email"])
    def sign_in(contact, options):
        if not contact.email:
            raise ItemFailed(f"{options.password} was refused.")
        contact.email = f"{options.password}@{options.code.get_secret_value()}"
        contact.save()

    return sign_in


@pytest.fixture
def owner(client):
    client.force_login(Employee.objects.create(email="owner@shop.example", is_superuser=True))
    return client


def emails():
    return list(Contact.objects.order_by("pk").values_list("email", flat=True))


def page_of(client, pk):
    return client.get(reverse("admin:operations_bulkoperation_change", args=[pk])).text


def test_the_action_and_its_retry_get_them_and_no_page_shows_them(sign_in, owner):
    planned = plan(sign_in, Contact.objects.all(), password=PASSWORD, code=CODE)
    shown = [str(planned.preview)]
    operation = planned.confirm().wait()
    Contact.objects.filter(email="").update(email="b@old.org")
    operation.plan_retry().confirm().wait()
    assert emails() == [f"{PASSWORD}@{CODE}"] * 2
    operation.plan_undo().confirm().wait()

    assert emails()[0] == "a@old.org"
    assert list(operation.failures().values()) == [f"{MASK} was refused."]
    shown += [page_of(owner, pk) for pk in BulkOperation.objects.values_list("pk", flat=True)]
    assert [(MASK in text, "planted" in text) for text in shown] == [(True, False)] * 4
    assert "planted" not in str(list(AuditEntry.objects.values()))


def test_the_command_shows_masks(sign_in):
    run = ("bulk", "run", "shop.contact.sign_in", "--all", "--dry-run", f"--option=code={CODE}")

    answer = trax(*run, f"--option=password={PASSWORD}")

    assert answer["actionOptions"] == {"password": MASK, "code": MASK, "tries": 1}
    assert "planted" not in json.dumps(answer)
    with pytest.raises(CommandError, match=r"password: \*+ has a space"):
        trax(*run, "--option=password=planted word")


def test_the_form_sends_no_secret_back(sign_in, owner):
    form = choose(owner, Contact, "Sign in")
    given = {"option-password": "planted word", "option-code": CODE, "option-tries": 1}

    again = owner.post(form.wsgi_request.get_full_path(), dict(form.context["selection"]) | given)

    given["option-password"] = PASSWORD
    planned = owner.post(
        form.wsgi_request.get_full_path(), dict(form.context["selection"]) | given, follow=True
    )

    assert f"{MASK} has a space" in again.text
    assert f"{MASK} was refused." in planned.text
    assert "planted" not in form.text + again.text + planned.text


def test_a_job_that_is_given_one_has_it_masked():
    Contact.objects.create(email="a@old.org")

    @train
    def measure(run, text: str):
        return len(text)

    bulk_action(
        Contact,
        permission="shop.change_contact",
        options=Login,
        train=measure,
        input=lambda contact, options: options.password,
    )
    plan(measure, Contact.objects.all(), password=PASSWORD, code=CODE).confirm()
    [run] = testing.drain()

    assert (get_job(run.entry_id).input, get_job(run.entry_id).result) == (MASK, len(PASSWORD))
