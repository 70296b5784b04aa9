"""The admin's form for an action's options, and the words for the rows that were chosen."""

from datetime import date
from enum import Enum
from typing import Annotated, Literal

import pytest
from django.contrib import admin
from django.db import models
from pydantic import BaseModel, Field, SecretStr, create_model
from shop.models import Contact
from test_shop import choose, employee
from test_starting_actions import submit

from operations.models import BulkOperation
from trax.bulk import bulk_action

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("_restore_kinds")]


class Status(models.TextChoices):
    NEW = "n", "Newly placed"


class Speed(Enum):
    VERY_FAST = 2


class Address(BaseModel):
    street: str
    city: str


@pytest.fixture
def clerk(client):
    Contact.objects.create(email="n")
    client.force_login(employee("change_contact"))
    return client


def form_for(clerk, annotation, default=...):
    model, seen = create_model("Options", value=(annotation, default)), []

    @bulk_action(Contact, permission="shop.change_contact", options=model, changes=["email"])
    def inspect(contact, options):
        seen.append(options.value)

    return choose(clerk, Contact, "Inspect"), seen


@pytest.mark.parametrize(
    ("annotation", "default", "cleared"),
    [
        (int | None, 5, None),
        (int | None, ..., None),
        (None | Annotated[int, Field(gt=0)], 5, None),
        (str | None, "Hello", None),
        (bool | None, True, None),
        (date | None, Field(default_factory=date.today), None),
        (Status | None, Status.NEW, None),
        (Literal["a", None], "a", None),
        (list[str] | None, ["a"], None),
        (Address | None, Address(street="a", city="b"), None),
        (list[str], ["a"], []),
        (dict[str, int], {"a": 1}, {}),
        (int, 5, 5),
        (SecretStr | None, SecretStr("never shown"), SecretStr("never shown")),
    ],
)
def test_a_cleared_field(clerk, annotation, default, cleared):
    page, seen = form_for(clerk, annotation, default)

    submit(clerk, page, value="")

    assert seen[0] == cleared


def test_a_default_from_a_factory_is_shown(clerk):
    page, _ = form_for(clerk, bool, Field(default_factory=lambda: True))

    assert page.context["form"]["value"].value() is True


@pytest.mark.parametrize(
    ("annotation", "hint"),
    [
        (list[str], 'A JSON list, such as ["a","b"].'),
        (set[int] | None, "A JSON list, such as [1,2]. Leave it blank for None."),
        (tuple[Status, ...], 'A JSON list, such as ["n"].'),
        (list[Address], "A JSON list."),
        (dict[str, str], 'A JSON object, such as {"name": "value"}.'),
        (Address, "A JSON object with the fields street, city."),
        (str, ""),
        (Status, ""),
    ],
)
def test_a_field_says_how_to_write_its_value(clerk, annotation, hint):
    page, _ = form_for(clerk, annotation)

    assert page.context["form"]["value"].help_text == hint


def test_choices_have_labels(clerk):
    page, _ = form_for(clerk, Status | Speed | bool | None)

    labels = [label for _, label in page.context["form"].fields["value"].choices]
    assert labels == ["None", "Newly placed", "Very fast", "Yes", "No"]


class ByDomain(admin.SimpleListFilter):
    title, parameter_name = "kind of address", "d"

    def lookups(self, request, model_admin):
        return [("w", "At work")]

    def queryset(self, request, queryset):
        return queryset


@pytest.mark.parametrize(
    ("list_filter", "query", "words"),
    [
        (["email"], "email__exact=n", "email is “Newly placed”"),
        (["email"], "email__exact=n&_facets=True", "email is “Newly placed”"),
        ([], "email=n", "email is “Newly placed”"),
        (["is_active", "email"], "is_active__exact=1", "is active is “Yes”"),
        ([ByDomain], "d=w&id__gt=0", "kind of address is “At work” and id gt is “0”"),
    ],
)
def test_the_title_and_the_plan_use_the_filters_labels(
    clerk, monkeypatch, list_filter, query, words
):
    monkeypatch.setattr(Contact._meta.get_field("email"), "choices", Status.choices)
    monkeypatch.setattr(admin.site.get_model_admin(Contact), "list_filter", list_filter)

    page = choose(clerk, Contact, "Move email", f"?{query}")
    submit(clerk, page, domain="new.org")

    assert page.context["title"] == f"Move email contacts where {words}"
    assert BulkOperation.objects.get().description == f"where {words}"
