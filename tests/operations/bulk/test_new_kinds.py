"""Registering a kind is all that it takes for every interface to offer it, with its options."""

import runpy
import sys
from dataclasses import replace
from importlib import import_module

import pytest
from django.core.exceptions import ImproperlyConfigured
from pydantic import create_model

from manifests.models import Manifest
from operations.bulk.kinds import kinds, register
from operations.bulk.options import Options
from operations.models import BulkOperation
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import Api, command, run_operations
from tests.support.processes import http, until
from trax.api.graphql import bulk_types
from trax.api.graphql.schema import schema

PLUGIN = "tests.operations.bulk.plugin"


@pytest.fixture
def nudge(db):
    assert schema  # built before the kind exists, as on a node that lacks its code
    ManifestFactory(priority=10)
    yield import_module(PLUGIN).NUDGE
    del kinds["NUDGE"], sys.modules[PLUGIN]


def priority():
    return Manifest.objects.get().priority


def test_the_command_takes_a_new_kinds_options(nudge):
    output = command("bulk", "nudge", "--all", "--steps", 2, "--direction", "down", "--yes")

    assert (output.code, priority()) == (0, 8), output.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nudge"], "NUDGE needs a value for “steps”"),
        (["nudge", "--steps", 9], "--steps: Input should be less than or equal to 5."),
        (["disable", "--steps", 1], "DISABLE does not take the option “steps”"),
    ],
)
def test_the_command_refuses_bad_options(nudge, arguments, message):
    assert message in command("bulk", *arguments, "--all", "--yes").err


def test_the_plan_page_asks_for_a_new_kinds_options(nudge, admin_client):
    form = {"action": "nudge", "select_across": 1}
    plan = admin_client.post("/admin/manifests/manifest/", form, follow=True)
    assert list(plan.context["form"].fields) == ["steps", "direction", "note", "per_second"]

    confirm = f"/admin/operations/bulkoperation/{plan.context['row'].pk}/confirm/"
    admin_client.post(confirm, {"steps": 3})
    run_operations()

    assert priority() == 13


def test_a_detail_page_asks_for_a_new_kinds_options(nudge, admin_client):
    page = f"/admin/manifests/manifest/{Manifest.objects.get().pk}"
    assert 'name="steps"' in admin_client.get(f"{page}/change/").text

    admin_client.post(f"{page}/act/", {"action": "nudge", "steps": 1})

    assert priority() == 11


def test_graphql_lists_a_kind_that_its_schema_lacks_as_custom(nudge):
    command("bulk", "nudge", "--all", "--steps", 1, "--yes")

    listed = Api(UserFactory(is_superuser=True)).query("bulkOperations { kind title }")

    assert listed == [{"kind": "CUSTOM", "title": "Nudge 1 manifest"}]


def test_graphql_accepts_a_new_kinds_options(trax):
    ManifestFactory(priority=10)
    key = Api(UserFactory(is_superuser=True)).key
    server = trax.serve("--no-jobs", TRAX_TRAINS=PLUGIN)
    arguments = "kind: NUDGE, filter: {manifests: {}}, expectedCount: 1, steps: 4, direction: DOWN"
    start = f"startBulkOperation({arguments}) {{ operation {{ kind steps direction }} }}"

    _, answer = http(
        f"{server.url}/graphql", {"query": f"mutation {{ operations {{ {start} }} }}"}, key
    )
    until(lambda: BulkOperation.objects.filter(status="FINISHED").exists())

    operation = answer["data"]["operations"]["startBulkOperation"]["operation"]
    assert (operation, priority()) == ({"kind": "NUDGE", "steps": 4, "direction": "DOWN"}, 6)


@pytest.mark.parametrize("name", ["note", "canary", "train_name", "rotate_secrets"])
def test_an_option_whose_name_is_taken_is_refused(nudge, name):
    options = create_model("Clashing", __base__=Options, **{name: (int, 0)})

    with pytest.raises(ImproperlyConfigured, match=f"`{name}` of OTHER"):
        register(replace(nudge, name="OTHER", options=options))


@pytest.mark.parametrize("name", ["kind", "title", "expected_count"])
def test_an_option_with_a_name_that_graphql_uses_is_refused(nudge, name):
    options = create_model("Clashing", __base__=Options, **{name: (str, "")})
    kinds["NUDGE"] = replace(nudge, options=options)

    with pytest.raises(ImproperlyConfigured, match=f"uses the name `{name}`"):
        runpy.run_path(bulk_types.__file__)
