"""The audit log, hosts and API keys."""

import csv
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

from manifests.models import Train
from manifests.trains.limits import store_trains
from operations.models import AuditEntry
from tests.support import bulk
from tests.support.factories import ManifestFactory, RunFactory, UserFactory
from tests.support.interfaces import Api, command
from tests.trax.console.support import (
    AUDIT,
    HOSTS,
    KEYS,
    OPERATIONS,
    RUNS,
    TRAINS,
    add_host,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.models import ApiKey

pytestmark = pytest.mark.django_db


class TestFindingAnActor:
    @pytest.fixture(autouse=True)
    def ann(self):
        ann = Api(UserFactory(username="ann", role="Operators"))
        for api in (ann, Api(UserFactory(username="annette", role="Operators"))):
            RunFactory()
            bulk.run(api, "CANCEL", bulk.RUNS)
        return ann

    def test_by_username_key_or_label(self, viewer, ann):
        names = [" ann ", ann.key_name, f"apikey:{ann.key_name}"]

        assert [len(listed(viewer.get(url(AUDIT, actor=name)))) for name in names] == [3, 3, 3]

    def test_among_the_operations(self, viewer):
        assert len(listed(viewer.get(url(OPERATIONS, actor="ann")))) == 1

    @pytest.mark.parametrize("is_deleted", [False, True])
    def test_an_export_finds_and_gives_their_latest_name(self, viewer, ann, is_deleted):
        ann.user.username = "anna"
        ann.user.save()
        if is_deleted:
            ann.user.delete()

        exports = [
            viewer.get(url(AUDIT, "export", actor="anna")).getvalue().decode(),
            command("export", "audit", "--actor", "anna").out,
        ]

        for export in exports:
            assert [row["user"] for row in csv.DictReader(export.splitlines())] == ["anna"] * 3


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"kind": "REQUEUE", "id": 1234}, "Action: Requeue dead letters · ID: 1234"),
        ({"kind": "CUSTOM"}, "Action: Your project's own action"),
        ({"status": "CANCELED"}, "Status: Stopped"),
        ({"total": 1234}, "Total: 1,234"),
        ({"dryRun": True}, "Dry run: Yes"),
        ({"groups": []}, "Groups: None"),
        ({"groups_added": ["<b>A</b>", "B"]}, "Groups added: <b>A</b>, B"),
    ],
)
def test_details_are_in_words(viewer, details, words):
    AuditEntry.objects.create(actor="cli:root", name="x", result="OK", details=details)

    assert words in text(viewer.get(url(AUDIT)))


def test_an_entry_says_which_undo_it_was(api, viewer):
    ManifestFactory()
    bulk.undo(api, bulk.run(api, "DISABLE", bulk.MANIFESTS))

    page = viewer.get(row_url(AuditEntry.objects.latest("pk")))

    assert "Action Undo “Disable” on manifests Train test.succeeds" in text(page)


def test_a_restriction_names_its_train_and_groups(administrator):
    store_trains()
    group, train = Group.objects.create(name="Payroll"), Train.objects.get(name="test.waits")
    administrator.submit(url(TRAINS, "restrict", train), restricted_to=[group.pk])
    AuditEntry.objects.create(name="from 0.1.0", result="OK", details={"groups": [group.pk, 999]})
    migration = import_module("operations.migrations.0011_audited_group_names")
    for _ in range(2):
        migration.name_groups(apps, SimpleNamespace(connection=connection))

    shown = text(administrator.get(url(AUDIT)))

    assert ("Train: test.waits" in shown, shown.count("Groups: Payroll")) == (True, 2)
    assert "Groups: Payroll, deleted group 999" in shown


def test_ones_own_entry_does_not_name_a_hidden_train(operator):
    store_trains()
    Train.objects.get(name="test.waits").restricted_to.add(Group.objects.create(name="Payroll"))
    child = ManifestFactory(depends_on=ManifestFactory(train_name="test.waits"))
    Api(operator.user).mutate(f"updateManifest(id: {child.pk}, input: {{priority: 3}}) {{ id }}")

    shown = text(operator.get(url(AUDIT)))

    assert ("Train: test.succeeds" in shown, "test.waits" in shown) == (True, False)


def test_a_hosts_links_list_only_its_own_runs(viewer):
    hour_ago = timezone.now() - timedelta(hours=1)
    gone, live = (
        add_host(trains=["test.succeeds"], **it) for it in ({"heartbeat_at": hour_ago}, {})
    )
    run = RunFactory(host=live, host_name=live.name)

    def runs_behind(page):
        found = [each for each in links(viewer.get(page)) if each.startswith(f"{url(RUNS)}?")]
        return sorted(listed(viewer.get(each)) for each in found)

    assert runs_behind(url(HOSTS)) == [[], [run.pk]]
    assert (runs_behind(row_url(gone)), runs_behind(row_url(live))) == ([[]] * 2, [[run.pk]] * 2)


def test_a_bad_host_id_is_explained(viewer):
    assert "Give the ID that the host's page shows." in text(viewer.get(url(RUNS, host_id="w")))


@pytest.mark.parametrize("state", ["live", "revoked", "user deactivated", "user deleted"])
def test_a_key_shows_its_true_state(administrator, api, state):
    if state == "revoked":
        command("apikey", "revoke", api.key_name)
    elif state == "user deleted":
        api.user.delete()
    else:
        api.user.is_active = state == "live"
        api.user.save()

    for page in (url(KEYS), row_url(ApiKey.objects.get())):
        assert f"{api.key_name} {state.capitalize()}" in text(administrator.get(page))
    assert command("apikey", "list").out.rstrip().endswith(state)
    assert (api.http.get("/metrics").status_code == 200) == (state == "live")


def test_no_key_is_made_for_a_deactivated_user():
    output = command("apikey", "create", "k", "--user", UserFactory(is_active=False).username)

    assert (output.code, output.out, "deactivated" in output.err) == (1, "", True)
