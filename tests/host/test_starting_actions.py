"""Starting an action with options from the command, GraphQL and the admin."""

import json
from datetime import UTC, date, datetime
from typing import Literal

import pytest
from django.core.management import CommandError
from django.urls import reverse
from pydantic import BaseModel, create_model
from shop.admin import move_email
from shop.models import Contact
from test_shop import choose, confirm, employee, graphql, trax

from operations.models import AuditEntry, BulkOperation
from trax import testing
from trax.bulk import bulk_action, plan

pytestmark = pytest.mark.django_db

RUN = ("bulk", "run", "shop.contact.move_email", "--option", "domain=new.org")


@pytest.fixture(autouse=True)
def _contacts(db):
    seen_at = datetime(2020, 6, 1, 12, tzinfo=UTC)
    Contact.objects.create(email="a@old.org", profile={"level": 2}, seen_at=seen_at)
    Contact.objects.create(email="b@old.org", is_active=False)


def emails():
    return list(Contact.objects.order_by("pk").values_list("email", flat=True))


@pytest.mark.parametrize(
    "where",
    [
        "is_active=true",
        "email__startswith=a@",
        "email__in=a@old.org,c@old.org",
        "profile__level=2",
        "seen_at__isnull=false",
        "seen_at__year__gte=2020",
        "seen_at=2020-06-01 14:00",
    ],
)
def test_the_command_changes_the_rows_that_match(where):
    answer = trax(*RUN, "--where", where, "--expect", "1")

    assert (answer["status"], answer["actionOptions"]) == ("FINISHED", {"domain": "new.org"})
    assert emails() == ["a@new.org", "b@old.org"]


def test_the_command_takes_a_blank_value_in_an_exact_match():
    Contact.objects.create(email="")

    assert trax(*RUN, "--where", "email=", "--dry-run")["total"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--where", "email__contains="], "only in an exact match"),
        (["--where", "email__gte= "], "only in an exact match"),
        (["--where", "email__in=a,"], "blank"),
        (["--where", "is_active="], "true or false"),
        (["--where", "balance=much"], "decimal"),
        (["--where", "voucher=7"], "UUID"),
        (["--where", "email__regex=("], "email__regex"),
        (["--where", "email__like=a"], "Unsupported lookup"),
        (["--where", "mail=a"], "no such field"),
        (["--where", "email"], "FIELD=VALUE"),
        (["--all", "--option", "domain=b"], "twice"),
        (["--all", "--option", "other"], "NAME=VALUE"),
        (["--all", "--expect", "3"], "not 3"),
        ([], "--all"),
    ],
)
def test_the_command_refuses_a_bad_request(arguments, message):
    with pytest.raises(CommandError, match=message):
        trax(*RUN, *arguments, "--yes")

    assert not BulkOperation.objects.exists()


def test_the_command_undoes_it():
    operation = trax(*RUN, "--all", "--yes")

    trax("bulk", "undo", operation["id"], "--expect", "2")

    assert emails() == ["a@old.org", "b@old.org"]


def request(
    mutation, where, action="shop.contact.move_email", options='{"domain": "new.org"}', more=""
):
    arguments = f'action: "{action}", where: {json.dumps(where)}, options: {json.dumps(options)}'
    fields = "success message operation { preview { rows { changes { after } } } }"
    document = f"mutation {{ operations {{ {mutation}({arguments} {more}) {{ {fields} }} }} }}"
    return graphql(employee("change_contact", "change_order"), document)[mutation]


def test_graphql_starts_an_action():
    request("startBulkAction", ["is_active=true", "email__endswith=.org"], more="expectedCount: 1")
    testing.drain()

    assert emails() == ["a@new.org", "b@old.org"]


def test_graphql_plans_an_action():
    preview = request("planBulkAction", ["is_active=false"])["operation"]["preview"]

    assert preview == {"rows": [{"changes": [{"after": "b@new.org"}]}]}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"where": ["balance=1"]}, "filter_fields"),
        ({"where": ["voucher__cents=1"]}, "filter_fields"),
        ({"where": ["email__regex=a"]}, "filter_fields"),
        ({"where": ["email=\0"]}, "NUL"),
        ({"where": [], "action": "shop.order.archive"}, "filter_fields"),
        ({"where": [], "options": "[]"}, "JSON object"),
        ({"where": [], "options": "{}"}, "options.domain"),
    ],
)
def test_graphql_refuses_a_bad_request(given, message):
    answer = request("planBulkAction", **given)

    assert not answer["success"]
    assert message in answer["message"]


def test_graphql_needs_the_actions_permission():
    field = 'planBulkAction(action: "shop.contact.move_email", where: []) { success }'
    document = f"mutation {{ operations {{ {field} }} }}"

    assert graphql(employee("view_contact"), document) is None
    assert AuditEntry.objects.get(name="planBulkAction").result == "DENIED"


@pytest.mark.parametrize(
    ("codename", "names"), [("change_contact", ["shop.contact.move_email"]), ("change_order", [])]
)
def test_graphql_lists_the_actions_that_it_can_start(codename, names):
    answer = graphql(employee(codename), "{ operations { bulkActions { name optionsSchema } } }")

    assert [each["name"] for each in answer["bulkActions"]] == names


@pytest.mark.parametrize("may_act", [True, False])
def test_values_need_the_actions_permission(client, may_act):
    operation = plan(move_email, Contact.objects.all(), domain="new.org").confirm().wait()
    user = employee("view_contact", "view_bulkoperation", *["change_contact"] * may_act)
    client.force_login(user)

    page = client.get(reverse("admin:operations_bulkoperation_change", args=[operation.id]))
    [shown] = graphql(
        user, "{ operations { bulkOperations { actionOptions preview { tried } } } }"
    )["bulkOperations"]

    assert (page.status_code, b"new.org" in page.content) == (200, may_act)
    assert [value is not None for value in shown.values()] == [may_act, may_act]


@pytest.fixture
def clerk(client):
    client.force_login(employee("change_contact"))
    return client


def submit(client, page, **options):
    data = dict(page.context["selection"]) | {f"option-{k}": v for k, v in options.items()}
    return client.post(page.wsgi_request.get_full_path(), data, follow=True)


def test_the_admin_asks_for_the_options_before_the_plan(clerk):
    form = choose(clerk, Contact, "Move email", "?is_active__exact=1")
    assert not BulkOperation.objects.exists()

    assert b"Other tables are not restored." in submit(clerk, form, domain="new.org").content
    confirm(clerk, action_options='{"domain": "other.org"}')
    testing.drain()

    assert emails() == ["a@new.org", "b@old.org"]


def test_the_admin_shows_an_invalid_option_beside_its_field(clerk):
    page = submit(clerk, choose(clerk, Contact, "Move email"), domain="not a domain")

    assert list(page.context["form"].errors) == ["domain"]
    assert not BulkOperation.objects.exists()


@pytest.mark.usefixtures("_restore_kinds")
def test_the_admins_form_reads_each_type(clerk):
    class Many(BaseModel):
        index: int
        level: Literal[1, 2]
        day: date
        tags: list[str]
        is_loud: bool = True
        greeting: str = "Hello"
        limit: int | None = None

    seen = []

    @bulk_action(Contact, permission="shop.change_contact", options=Many, changes=["email"])
    def inspect(contact, options):
        seen.append(options)

    page = choose(clerk, Contact, "Inspect")
    submit(clerk, page, index="3", level="2", day="2020-01-02", tags='["a"]', greeting="", limit="")

    assert seen[0] == Many(
        index=3, level=2, day=date(2020, 1, 2), tags=["a"], is_loud=False, greeting=""
    )


def test_no_count_is_a_fact_unless_every_row_was_tried(client):
    Contact.objects.all().delete()
    Contact.objects.bulk_create(Contact(email="") for _ in range(25))
    words = (
        "Of the 20 rows tried, 0 would change and 20 would fail. The other 5 may change or fail."
    )

    planned = plan(move_email, Contact.objects.all(), domain="new.org")

    assert planned.message.startswith(words)
    assert "of 25 would change" not in trax(*RUN, "--all", "--dry-run")
    client.force_login(user := employee("view_contact", "change_contact"))
    BulkOperation.objects.update(user=user)
    page = client.get(reverse("admin:operations_bulkoperation_change", args=[planned.id]))
    assert words in page.text
    assert "<dt>Would change" not in page.text


@pytest.mark.usefixtures("_restore_kinds")
@pytest.mark.parametrize(
    "name", ["redo", "from_start", "signal", "payload", "set_queue", "rotate_secrets"]
)
def test_an_option_may_have_a_name_that_trax_uses(name):
    model, got = create_model("Own", **{name: (int, 0)}), set()

    @bulk_action(Contact, permission="shop.change_contact", options=model)
    def note(contact, options):
        got.add(getattr(options, name))

    answer = trax(
        "bulk", "run", "shop.contact.note", "--option", f"{name}=3", "--all", "--expect", "2"
    )

    assert (got, list(answer["actionOptions"])) == ({3}, [name])
