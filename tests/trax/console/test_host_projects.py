"""The console on a project's own admin site, which this module sets up."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import connection
from django.urls import path, reverse

from operations.bulk.kinds import Kind, kinds
from operations.bulk.selection import Outcome
from operations.listings import Listing
from operations.models import BulkOperation, Source
from tests.support.factories import RunFactory, UserFactory
from tests.trax.console.support import (
    CAUSES,
    OVERVIEW,
    RUNS,
    Console,
    last_audit,
    links,
    row_url,
    text,
    url,
)
from trax.admin import add_console_to
from trax.bulk import BulkActionsMixin

GROUPS, SHOUT = "auth_group", "custom:shout"


class GroupAdmin(BulkActionsMixin, admin.ModelAdmin):
    search_fields = ("name",)
    list_filter = ("name",)
    actions = ("whisper",)

    def whisper(self, request, queryset):
        queryset.update(name="whispered")


def shout(selection):
    groups = list(selection.rows)
    for group in groups:
        group.name = group.name.upper()
        group.save()
    return Outcome(changed=dict.fromkeys(group.pk for group in groups))


@pytest.fixture(autouse=True)
def project(db, settings, monkeypatch):
    monkeypatch.setitem(admin.site._registry, Group, GroupAdmin(Group, admin.site))
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    listing = Listing("groups", Group, is_host_model=True)
    for name, source in {"CUSTOM:shout": Source.CUSTOM, "UNDO:CUSTOM:shout": Source.UNDO}.items():
        kind = Kind(name, "Shout", listing, shout, ("auth.change_group",), source=source)
        monkeypatch.setitem(kinds, name, kind)
    settings.ROOT_URLCONF = (path("back/office/", admin.site.urls),)
    settings.USE_THOUSAND_SEPARATOR = True


@pytest.fixture
def teams():
    return [Group.objects.create(name=name) for name in ("team a", "team b", "other")]


def shouted():
    return sorted(name for name in Group.objects.values_list("name", flat=True) if name.isupper())


def test_the_mixin_adds_its_action_beside_the_admins_own(administrator):
    choices = administrator.get(url(GROUPS)).context["action_form"].fields["action"].choices
    assert [name for name, _ in choices] == ["", "delete_selected", "whisper", SHOUT]


def test_selecting_all_plans_over_what_the_admins_own_search_finds(administrator, teams):
    chosen = {"_selected_action": teams[0].pk, "select_across": 1, "index": 0}
    page = administrator.submit(url(GROUPS, q="team"), action=SHOUT, **chosen)
    assert "Shout 2 groups" in text(page)
    assert "Where a search finds “team”." in text(page)
    assert row_url(teams[1]) in links(page)
    assert shouted() == []
    administrator.confirm(page)
    assert shouted() == ["TEAM A", "TEAM B"]


@pytest.mark.parametrize(("has_console", "prefix"), [(True, "/own/"), (False, "/back/office/")])
def test_a_plan_opens_on_the_same_site_if_that_has_the_console(
    administrator, teams, settings, has_console, prefix
):
    site = admin.AdminSite(name="own")
    site.register(Group, GroupAdmin)
    if has_console:
        add_console_to(site)
    settings.ROOT_URLCONF = (*settings.ROOT_URLCONF, path("own/", site.urls))

    chosen = {"_selected_action": teams[0].pk, "index": 0}
    page = administrator.submit("/own/auth/group/", action=SHOUT, **chosen)

    assert page.request["PATH_INFO"].startswith(f"{prefix}operations/")
    assert "Shout 1 group" in text(page)


def test_only_the_ticked_rows_are_planned(administrator, teams):
    administrator.confirm(administrator.plan(GROUPS, SHOUT, teams[1:]))
    assert shouted() == ["OTHER", "TEAM B"]


def test_an_action_is_denied_without_its_kinds_permission(teams):
    console = Console(UserFactory(permissions=["auth.view_group"]))
    assert SHOUT not in console.get(url(GROUPS)).text
    assert console.plan(GROUPS, SHOUT, teams).status_code == 403
    assert last_audit() == ("console plan", "DENIED")
    assert not BulkOperation.objects.exists()


def test_a_denial_stays_in_the_audit_log_under_atomic_requests(viewer):
    assert viewer.plan(RUNS, "cancel").status_code == 403
    assert last_audit() == ("console plan", "DENIED")


def test_the_projects_index_links_to_the_overview_and_the_causes(viewer):
    index = viewer.get("/back/office/")
    assert "trax/" not in index.template_name
    assert {url(OVERVIEW), url(CAUSES)} <= set(links(index))


def test_ids_are_not_localised(operator):
    RunFactory(id=12_345)
    assert 'value="12345"' in operator.get(url(RUNS)).text


def test_links_keep_the_admins_url_prefix(operator):
    RunFactory(id=12_345)
    pages = links(operator.get(url(OVERVIEW)))
    assert [link for link in pages if not link.startswith(("/back/office/", "#"))] in ([], ["/"])


def test_htmx_is_served_by_the_console_itself(client):
    assert b"htmx" in client.get(reverse("admin:trax_htmx")).content
