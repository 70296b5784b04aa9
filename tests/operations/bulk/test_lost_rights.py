"""The actor's permissions are checked again in every batch."""

import pytest
from django.contrib.auth.models import Group

from manifests.models import Manifest
from operations.bulk import runner
from tests.support import bulk
from tests.support.bulk import MANIFESTS
from tests.support.factories import ManifestFactory, UserFactory, many
from tests.support.interfaces import Api, command, run_operations


def leave_the_group(api):
    api.user.groups.clear()


def lose_the_key(api):
    command("apikey", "revoke", api.key_name)


def be_deactivated(api):
    api.user.is_active = False
    api.user.save()


def be_deleted(api):
    api.user.delete()


@pytest.mark.parametrize("lose", [leave_the_group, lose_the_key, be_deactivated, be_deleted])
def test_an_operation_fails_once_its_actor_loses_permission(api, lose):
    many(ManifestFactory, 501)
    running = bulk.begin(api, "DISABLE", MANIFESTS)
    runner.advance()

    lose(api)

    operation = bulk.advanced(Api(UserFactory(role="Viewers")), running)
    assert (operation["status"], operation["done"]) == ("FAILED", 500)
    assert operation["message"].startswith("The user who started it no longer has permission.")
    assert Manifest.objects.filter(is_enabled=True).count() == 1


def test_an_operation_can_be_resumed_once_permission_is_restored(api):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    leave_the_group(api)
    run_operations()

    api.user.groups.add(Group.objects.get(name="Operators"))
    bulk.accepted(bulk.control(api, "resume", operation))

    assert bulk.advanced(api, operation)["status"] == "FINISHED"


def test_a_plan_cannot_be_confirmed_after_losing_permission(api):
    ManifestFactory()
    plan = bulk.plan(api, "DISABLE", MANIFESTS)
    leave_the_group(api)

    answer = api.post(
        f'mutation {{ operations {{ confirmBulkOperation(id: "{plan["id"]}") {{ success }} }} }}'
    )

    assert answer["errors"][0]["extensions"]["code"] == "TRAX_AUTHORIZATION"
