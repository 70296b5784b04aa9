"""Trax inside another project. These run in a process of their own, with the shop's settings."""

import io
import json
import os
import subprocess
import sys

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core import checks
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import path, reverse
from shop.models import Employee, FormerEmployee, Order, Voucher
from shop.trains import Refund, refund

from manifests.models import Train
from operations.bulk import runner
from operations.models import AuditEntry, BulkOperation
from trax import testing
from trax.admin import add_console_to
from trax.api_keys import create_api_key
from trax.bulk import bulk_action
from trax.models import ApiKey

pytestmark = pytest.mark.django_db


def employee(*codenames, role=None):
    user = Employee.objects.create(email=f"{Employee.objects.count()}@shop.example")
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    user.groups.set(Group.objects.filter(name=role))
    return user


@pytest.fixture
def clerk(client):
    client.user = employee("change_order", "refund_order", "change_voucher", role="Operators")
    client.force_login(client.user)
    return client


def choose(client, model, verb, query=""):
    """Selects every row of a filtered list, and picks an action by its label."""
    url = reverse(f"admin:shop_{model._meta.model_name}_changelist") + query
    choices = client.get(url).context["action_form"].fields["action"].choices
    [action] = [name for name, label in choices if label.startswith(verb)]
    form = {
        "action": action,
        "index": 0,
        "select_across": 1,
        "_selected_action": model.objects.first().pk,
    }
    return client.post(url, form, follow=True)


def confirm(client, **options):
    plan = BulkOperation.objects.get(status="PLANNED")
    assert (
        client.post(
            reverse("admin:operations_bulkoperation_confirm", args=[plan.pk]), options
        ).status_code
        == 302
    )
    return plan


def graphql(user, document):
    headers = {"X-Api-Key": create_api_key(f"key-{ApiKey.objects.count()}", user)}
    answer = Client().post(
        "/internal/jobs/graphql", {"query": document}, "application/json", headers=headers
    )
    return answer.json()["data"]["operations"]


def trax(*arguments):
    call_command("trax", *arguments, "--json", stdout=(out := io.StringIO()), stderr=io.StringIO())
    return json.loads(out.getvalue())


@pytest.fixture
def owner(client):
    client.force_login(Employee.objects.create(email="owner@shop.example", is_superuser=True))
    return client


def test_the_shops_own_admin_is_unchanged(owner):
    index = owner.get("/back-office/")

    assert index.templates[0].name == "admin/index.html"
    assert admin.site.site_title == "Django site admin"
    assert "assets/trax" not in index.text + owner.get("/back-office/shop/order/").text


def test_every_trax_page_opens_in_the_shops_admin(owner):
    index = owner.get("/back-office/")
    pages = [model["admin_url"] for app in index.context["app_list"] for model in app["models"]]

    assert len(pages) > 12
    assert {page: owner.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)


@pytest.fixture
def archiving(clerk):
    """A confirmed operation on 120 of 130 orders. Three are still open, and will fail."""
    Order.objects.bulk_create(Order(is_open=n < 3, is_archived=n >= 120) for n in range(130))
    assert "Archive 120 orders" in choose(clerk, Order, "Archive", "?is_archived__exact=0").text
    return confirm(clerk)


def test_a_per_row_action_commits_50_rows_at_a_time(archiving):
    runner.advance()

    archiving.refresh_from_db()
    assert (archiving.done, archiving.failed) == (47, 3)


def test_a_per_row_action_reports_the_rows_that_failed(archiving):
    testing.drain()

    assert Order.objects.filter(is_archived=False).count() == 3
    assert trax("bulk", "show", archiving.pk)["failureReasons"] == [
        {"reason": "It is still open.", "count": 3}
    ]


def test_a_per_row_action_retries_only_the_failures(archiving):
    testing.drain()
    Order.objects.update(is_open=False)

    assert trax("bulk", "retry", archiving.pk, "--yes")["changed"] == 3


@pytest.mark.django_db(transaction=True)
def test_rows_with_uuid_keys_that_break_a_constraint_fail_alone(clerk):
    """One voucher breaks an immediate constraint, and one a deferred constraint."""
    Voucher.objects.bulk_create(Voucher() for _ in range(60))
    bad = [Voucher.objects.create(cents=50), Voucher.objects.create(order_number=404)]

    choose(clerk, Voucher, "Charge a fee")
    operation = confirm(clerk)
    testing.drain()

    read = f'bulkOperation(id: "{operation.pk}") {{ kind status failures {{ key }} }}'
    shown = graphql(clerk.user, f"{{ operations {{ {read} }} }}")["bulkOperation"]
    assert (shown["kind"], shown["status"]) == ("CUSTOM", "FINISHED")
    assert {failure["key"] for failure in shown["failures"]} == {str(voucher.pk) for voucher in bad}
    assert Voucher.objects.filter(cents=400).count() == 60
    assert (
        str(bad[0].pk)
        in clerk.get(reverse("admin:operations_bulkoperation_failures", args=[operation.pk])).text
    )


def test_refunding_queues_a_job_for_each_order_after_a_canary(clerk):
    Order.objects.bulk_create(Order(cents=100 if n < 40 else 0) for n in range(41))

    choose(clerk, Order, "Refund")
    operation = confirm(clerk, canary=5)
    runner.advance()
    assert len(testing.queued(refund)) == 5
    testing.drain()

    ended = trax("bulk", "show", operation.pk)
    assert (ended["done"], ended["failed"], ended["jobs"]["completed"]) == (40, 1, 40)
    assert Order.objects.filter(refunded_cents=100).count() == 40


def test_the_command_undoes_a_refund_that_was_stopped_from_graphql(clerk):
    Order.objects.bulk_create(Order() for _ in range(600))
    choose(clerk, Order, "Refund")
    operation = confirm(clerk)
    runner.advance()

    graphql(
        clerk.user,
        f'mutation {{ operations {{ stopBulkOperation(id: "{operation.pk}") {{ success }} }} }}',
    )

    assert trax("bulk", "undo", operation.pk, "--yes")["changed"] == 500
    assert testing.drain() == []


def test_an_action_needs_access_to_its_train(clerk):
    Order.objects.create()
    Train.objects.create(name=refund.name).restricted_to.add(Group.objects.create(name="Finance"))
    form = {"action": f"custom:shop.order:{refund.name}", "index": 0, "select_across": 1}

    page = clerk.post("/back-office/shop/order/", form | {"_selected_action": 1}, follow=True)

    assert "Refund selected" not in page.text
    assert "No action selected" in page.text
    assert not BulkOperation.objects.exists()


@pytest.mark.usefixtures("_restore_kinds")
def test_graphql_hides_the_action_of_a_restricted_train():
    bulk_action(
        Voucher, permission="shop.change_voucher", train=refund, input=str, filter_fields=["cents"]
    )
    user, finance = employee("change_voucher"), Group.objects.create(name="Finance")
    Train.objects.create(name=refund.name).restricted_to.add(finance)

    def plan(action):
        field = f'planBulkAction(action: "{action}", where: []) {{ refusal message }}'
        return graphql(user, f"mutation {{ operations {{ {field} }} }}")

    def offered():
        return graphql(user, "{ operations { bulkActions { __typename } } }")["bulkActions"]

    assert plan(f"shop.voucher.{refund.name}") == plan("shop.voucher.never")
    assert not offered()
    user.groups.add(finance)
    assert offered()


def test_whoever_is_denied_a_train_sees_no_other_users_action():
    reader = employee("view_order", role="Viewers")
    api = Client(headers={"X-Api-Key": create_api_key("k", reader)})
    Order.objects.create()
    trax("bulk", "run", "shop.order.archive", "--all", "--yes")
    query = {"query": "{ operations { bulkOperations { id } } }"}

    def seen():
        answer = api.post("/internal/jobs/graphql", query, "application/json").json()
        return len(answer["data"]["operations"]["bulkOperations"])

    before = seen()
    Train.objects.create(name="payroll").restricted_to.add(Group.objects.create(name="Finance"))

    assert (before, seen()) == (1, 0)


def test_an_action_is_hidden_without_its_permission(client):
    Order.objects.create()
    client.force_login(employee("change_order"))

    assert "Refund selected" not in client.get("/back-office/shop/order/").text


@pytest.fixture
def api():
    return Client(headers={"X-Api-Key": create_api_key("k", employee(role="Operators"))})


@pytest.mark.django_db(transaction=True)
def test_a_refusal_is_audited_under_atomic_requests(api):
    response = api.post("/internal/jobs/v1/queue/batch", {"items": []}, "application/json")

    assert response.status_code == 422
    assert AuditEntry.objects.filter(result="INVALID").exists()


@pytest.mark.django_db(transaction=True)
def test_an_uploads_location_includes_the_shops_url_prefix(api):
    file = io.BytesIO(b"ref,train,input.order_id,input.cents\na,shop.refund,1,5\n")

    location = api.post("/internal/jobs/v1/queue/import", {"file": file})["Location"]

    assert (location.startswith("/internal/jobs/v1/"), api.get(location).status_code) == (True, 200)


@pytest.mark.django_db(transaction=True)
def test_manage_py_runs_the_shops_trains(monkeypatch):
    order = Order.objects.create()
    refund.enqueue(Refund(order_id=order.pk, cents=70))
    name = connection.settings_dict["NAME"]
    server = (
        os.environ.get("DATABASE_URL", "").rpartition("/")[0]
        if connection.vendor == "postgresql"
        else "sqlite://"
    )
    monkeypatch.setenv("DATABASE_URL", f"{server}/{name}")

    subprocess.run([sys.executable, "manage.py", "trax", "work", "--drain"], check=True, timeout=60)

    assert Order.objects.get().refunded_cents == 70


def test_only_whoever_started_it_can_retry_an_operation_on_the_shops_rows(clerk):
    Order.objects.create(is_open=True)
    choose(clerk, Order, "Archive")
    operation = confirm(clerk)
    testing.drain()
    assert operation.actionable == 0

    clerk.force_login(employee("view_order", "change_order", role="Operators"))

    retry = reverse("admin:operations_bulkoperation_retry", args=[operation.pk])
    assert clerk.post(retry).status_code == 403


def test_a_deleted_employees_name_stays_on_their_operation(clerk):
    Order.objects.create()
    choose(clerk, Order, "Archive")
    operation = confirm(clerk)
    BulkOperation.objects.update(username=None)

    FormerEmployee.objects.all().delete()

    clerk.force_login(Employee.objects.create(email="boss@shop.example", is_superuser=True))
    page = reverse("admin:operations_bulkoperation_change", args=[operation.pk])
    assert "0@shop.example" in clerk.get(page).text


def test_check_warns_if_no_admin_site_serves_the_console(settings):
    settings.ROOT_URLCONF = (path("own/", admin.AdminSite(name="own").urls),)

    assert [message.id for message in checks.run_checks(tags=["trax"])] == ["trax.W002"]


def test_the_console_can_move_to_a_custom_admin_site(clerk, settings):
    site = admin.AdminSite(name="own")

    add_console_to(site)
    settings.ROOT_URLCONF = (path("own/", site.urls),)

    assert "/own/runs/run/" in clerk.get("/own/trax/overview/").text


def test_going_back_from_a_plan_keeps_the_admins_filter(owner):
    Order.objects.create()
    page = choose(owner, Order, "Archive", "?is_archived__exact=0")
    assert (
        page.context["back_url"] == reverse("admin:shop_order_changelist") + "?is_archived__exact=0"
    )
