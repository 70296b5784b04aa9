import pytest
from django.test import Client

from operations.models import AuditEntry
from tests.support.factories import UserFactory
from tests.support.interfaces import command
from trax.models import ApiKey


@pytest.fixture
def key(db):
    UserFactory(username="ann", role="Viewers")
    [line] = command("apikey", "create", "deploy", "--user", "ann").out.splitlines()
    return line


def status_with(key):
    body = {"query": "{ operations { bulkOperations { id } } }"}
    return (
        Client().post("/graphql", body, "application/json", headers={"X-Api-Key": key}).status_code
    )


def test_the_printed_key_works(key):
    assert status_with(key) == 200


def test_a_revoked_key_stops_working(key):
    status_with(key)

    assert command("apikey", "revoke", "deploy").code == 0

    assert status_with(key) == 401


def test_a_key_is_never_stored_or_shown_again(key):
    listed = command("apikey", "list").out

    assert listed.strip().splitlines()[1].split()[:2] == ["deploy", "ann"]
    assert (
        key not in f"{listed} {ApiKey.objects.values().get()} {AuditEntry.objects.values().get()}"
    )


def test_a_keys_last_use_is_kept(key):
    assert ApiKey.objects.get().last_used_at is None
    status_with(key)
    assert ApiKey.objects.get().last_used_at


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["create", "other", "--user", "bob"], "There is no user bob."),
        (["create", "two words", "--user", "ann"], "Use up to 100 letters"),
        (["create", "deploy", "--user", "ann"], "even if it was revoked"),
        (["revoke", "deploy"], "No live key is named deploy."),
    ],
)
def test_a_refusal_exits_with_1_and_prints_no_key(key, arguments, message):
    command("apikey", "revoke", "deploy")

    output = command("apikey", *arguments)

    assert (output.code, output.out, ApiKey.objects.count()) == (1, "", 1)
    assert message in output.err
