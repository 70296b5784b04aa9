"""The actor's permissions are checked again in every batch."""

import pytest
from django.contrib.auth.models import Group

from manifests.models import Manifest
from operations.bulk import runner
from operations.models import BulkOperation
from tests.support import bulk
from tests.support.bulk import MANIFESTS
from tests.support.factories import ManifestFactory, UserFactory, many
from tests.support.interfaces import Api, command, run_operations
from tests.trax.console.support import OPERATIONS, Console, text, url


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


@pytest.fixture
def taken_over(api):
    """An operation whose starter has lost access, and the `Api` of the user who resumed it."""
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    leave_the_group(api)
    run_operations()
    other = Api(UserFactory(role="Operators"))
    bulk.accepted(bulk.control(other, "resume", operation))
    return operation, other


def test_every_interface_names_who_started_it_and_who_resumed_it(api, taken_over):
    operation, other = taken_over
    starter = f"{api.user.username} (apikey:{api.key_name})"
    resumer = f"{other.user.username} (apikey:{other.key_name})"
    expected = {
        "actor": f"apikey:{api.key_name}",
        "startedBy": starter,
        "resumedBy": [resumer],
        "runsAs": f"apikey:{other.key_name}",
    }
    pk = operation["id"]

    assert other.query(f'bulkOperation(id: "{pk}") {{ {" ".join(expected)} }}') == expected
    assert command("bulk", "show", pk, "--json").json.items() >= expected.items()
    page = text(Console(other.user).get(url(OPERATIONS, "change", pk)))
    for shown in (page, " ".join(command("bulk", "show", pk).out.split())):
        assert f"Started by {starter}" in shown
        assert f"Resumed by {resumer}" in shown


def test_it_goes_on_with_the_rights_of_whoever_took_it_over(taken_over):
    operation, other = taken_over

    assert bulk.advanced(other, operation)["status"] == "FINISHED"


@pytest.mark.parametrize("lose", [leave_the_group, be_deleted])
def test_it_fails_again_if_they_lose_permission_too(taken_over, lose):
    operation, other = taken_over

    lose(other)

    message = bulk.advanced(Api(UserFactory(role="Viewers")), operation)["message"]
    assert message.startswith("The user who took it over no longer has permission.")


def test_a_resume_takes_nothing_over_from_a_starter_who_still_has_access(api):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    other = Api(UserFactory(role="Operators"))
    for verb in ("pause", "resume") * 2:
        bulk.accepted(bulk.control(other, verb, operation))

    stored = BulkOperation.objects.get()
    assert (stored.current_actor().user, len(stored.resumed_by)) == (api.user, 1)
