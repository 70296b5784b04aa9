"""Users and groups when Trax runs on its own."""

from io import StringIO

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from django.urls import reverse

from operations.models import AuditEntry
from tests.support.factories import PASSWORD, UserFactory
from tests.trax.console.support import RUNS, Console, links, row_url, url

pytestmark = pytest.mark.django_db
USERS, USER_GROUPS = "auth_user", "auth_group"
NEW = "another horse entirely"
TWICE = {"password1": NEW, "password2": NEW, "usable_password": "true"}


@pytest.fixture
def root(db):
    return Console(UserFactory(username="root", is_superuser=True))


@pytest.fixture
def ann(db):
    return UserFactory(username="ann", role="Viewers")


def entries():
    return [(it.get_username(), it.name, it.details) for it in AuditEntry.objects.order_by("pk")]


def test_adding_a_user_is_recorded(root):
    root.post(url(USERS, "add"), {"username": "bob", **TWICE})

    details = {"user": "bob", "active": True, "password": "set"}
    assert entries() == [("root", "console user add", details)]


def test_an_edit_records_what_changed(root, ann):
    root.post(
        row_url(ann),
        {
            "username": "anna",
            "email": "anna@example.com",
            "is_staff": "on",
            "is_superuser": "on",
            "groups": [Group.objects.get_or_create(name="Operators")[0].pk],
            "user_permissions": [Permission.objects.get(codename="view_run").pk],
            "date_joined_0": "2026-01-01",
            "date_joined_1": "00:00",
        },
    )

    details = {
        "user": "anna",
        "renamed_from": "ann",
        "active": False,
        "superuser": True,
        "groups_added": ["Operators"],
        "groups_removed": ["Viewers"],
        "permissions_added": ["runs.view_run"],
        "email": "set",
    }
    assert entries() == [("root", "console user edit", details)]


def test_setting_anothers_password_is_recorded_without_it(root, ann):
    root.post(url(USERS, "password_change", ann), TWICE)

    assert entries() == [("root", "console user edit", {"user": "ann", "password": "set"})]


@pytest.mark.parametrize(("old", "count"), [(PASSWORD, 1), ("wrong", 0)])
def test_changing_ones_own_password_is_recorded(ann, old, count):
    form = {"old_password": old, "new_password1": NEW, "new_password2": NEW}

    Console(ann).post(reverse("admin:password_change"), form)

    entry = ("ann", "console password change", {"user": "ann", "password": "set"})
    assert entries() == [entry] * count


def test_deleting_oneself_is_recorded(root):
    root.post(url(USERS, "delete", root.user), {"post": "yes"})

    assert not User.objects.exists()
    assert entries() == [("root", "console user delete", {"user": "root"})]


def test_deleting_from_the_list_records_each(root, ann):
    ticked = [ann.pk, UserFactory(username="bob").pk]

    root.post(url(USERS), {"action": "delete_selected", "_selected_action": ticked, "post": "yes"})

    assert [details for _, _, details in entries()] == [{"user": "ann"}, {"user": "bob"}]


def test_a_groups_life_is_recorded(root):
    permission = Permission.objects.get(codename="view_run")

    root.post(url(USER_GROUPS, "add"), {"name": "Pay", "permissions": [permission.pk]})
    group = Group.objects.get(name="Pay")
    root.post(row_url(group), {"name": "Pay"})
    root.post(url(USER_GROUPS, "delete", group), {"post": "yes"})

    assert [entry[1:] for entry in entries()] == [
        ("console user group add", {"group": "Pay", "permissions_added": ["runs.view_run"]}),
        ("console user group edit", {"group": "Pay", "permissions_removed": ["runs.view_run"]}),
        ("console user group delete", {"group": "Pay"}),
    ]


def test_a_denied_change_is_recorded_and_a_denied_look_is_not(ann):
    console = Console(ann)

    statuses = [ask(row_url(ann)).status_code for ask in (console.get, console.post)]

    assert statuses == [403, 403]
    assert AuditEntry.objects.values_list("name", "result").get() == (
        "console user change",
        "DENIED",
    )


def test_createsuperuser_is_recorded(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", NEW)

    call_command("createsuperuser", "--noinput", "--username=bob", "--email=", stdout=StringIO())

    details = {"user": "bob", "active": True, "staff": True, "superuser": True, "password": "set"}
    assert entries() == [("", "trax createsuperuser", details)]


def test_changepassword_is_recorded(ann, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)

    call_command("changepassword", "ann", stdout=StringIO())

    assert entries() == [("", "trax changepassword", {"user": "ann", "password": "set"})]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *((USERS, page) for page in ("changelist", "add", "change", "history", "password_change")),
        *((USER_GROUPS, page) for page in ("changelist", "add", "change", "delete")),
    ],
)
def test_their_pages_keep_the_consoles_menu(root, name, page):
    row = root.user if name == USERS else Group.objects.create(name="Pay")

    shown = root.get(url(name, page, None if page in {"changelist", "add"} else row))

    assert url(RUNS) in links(shown)
    assert f'href="{url(name)}" aria-current="page"' in shown.text
    assert 'id="nav-sidebar"' not in shown.text


@pytest.mark.parametrize(("name", "title"), [(USERS, "Users"), (USER_GROUPS, "User groups")])
def test_their_lists_are_titled_as_in_the_menu(root, name, title):
    assert f"<h1>{title}</h1>" in root.get(url(name)).text


def test_the_sign_in_page_has_no_menu(client):
    assert 'class="menu"' not in client.get(reverse("admin:login")).text
