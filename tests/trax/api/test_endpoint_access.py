"""The GraphQL endpoint is closed to all but API keys and staff, each with their permissions."""

import pytest
from django.test import Client

from operations.models import BulkOperation
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, ManifestFactory, RunFactory, UserFactory
from tests.support.interfaces import Api, run_operations
from trax.api_keys import revoke_api_key

pytestmark = pytest.mark.django_db

READ = "{ operations { bulkOperations { id } } }"
CANCEL = """mutation { operations {
    startBulkOperation(kind: CANCEL, filter: {executions: {}}, expectedCount: 1) { success }
} }"""
TOKEN = "a" * 32


def post(client=None, document=READ, **headers):
    client = client or Client()
    return client.post("/graphql", {"query": document}, "application/json", headers=headers)


def signed_in(user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    client.cookies["csrftoken"] = TOKEN
    return client


def denial(response):
    [error] = response.json()["errors"]
    assert error["extensions"]["code"] == "TRAX_AUTHORIZATION"
    assert "data" not in response.json()
    return response.status_code


@pytest.mark.parametrize("document", [READ, CANCEL, "{ __schema { types { name } } }", "{ oops"])
def test_an_anonymous_request_learns_nothing(document):
    response = post(document=document)
    assert (denial(response), response["WWW-Authenticate"]) == (401, "Bearer")


def responses_by_each_header(api):
    return post(authorization=f"bearer {api.key}"), post(x_api_key=api.key)


def test_a_key_is_accepted_in_either_header(api):
    for response in responses_by_each_header(api):
        assert response.json() == {"data": {"operations": {"bulkOperations": []}}}


def test_responses_are_not_cached(api):
    for response in responses_by_each_header(api):
        assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("key", ["", "trax_wrong", "é"])
def test_a_wrong_key_is_denied_even_beside_a_good_session(api, key):
    assert denial(post(signed_in(api.user), x_api_key=key, x_csrftoken=TOKEN)) == 401


def test_a_revoked_key_is_denied(api):
    revoke_api_key(api.key_name)
    assert denial(post(api.http)) == 401


def test_the_key_of_a_deactivated_user_is_denied():
    api = Api(UserFactory(role="Operators"))
    api.user.is_active = False
    api.user.save()

    assert denial(post(api.http)) == 401


@pytest.fixture
def former_staff():
    """A user who started an operation while signed in, and then lost their staff status."""
    user = UserFactory(role="Operators")
    RunFactory()
    post(signed_in(user), CANCEL, x_csrftoken=TOKEN)
    user.is_staff = False
    user.save()
    return user


def test_an_operation_fails_once_its_user_is_no_longer_staff(former_staff):
    run_operations()

    operation = BulkOperation.objects.get()
    assert (operation.actor, operation.status) == (f"user:{former_staff.pk}", "FAILED")


def test_a_session_is_denied_once_its_user_is_no_longer_staff(former_staff):
    assert denial(post(signed_in(former_staff), x_csrftoken=TOKEN)) == 401


@pytest.mark.parametrize(
    "headers",
    [{}, {"x_csrftoken": "b" * 32}, {"x_csrftoken": TOKEN, "origin": "https://other.example"}],
)
def test_a_session_needs_its_csrf_token_and_its_own_origin(api, headers):
    RunFactory()
    assert denial(post(signed_in(api.user), CANCEL, **headers)) == 403
    assert not BulkOperation.objects.exists()


def is_denied(api, document):
    errors = api.post(document).get("errors", [])
    return [error["extensions"]["code"] for error in errors] == ["TRAX_AUTHORIZATION"]


@pytest.mark.parametrize(
    ("kind", "listing", "needed"),
    [
        ("CANCEL", "executions", "runs.change_run"),
        ("REQUEUE", "deadLetters", "deadletters.change_deadletter"),
        ("ACKNOWLEDGE", "deadLetters", "deadletters.change_deadletter"),
        ("TRIGGER", "manifests", "manifests.change_manifest"),
        ("ENABLE", "manifests", "manifests.change_manifest"),
        ("DISABLE", "manifests", "manifests.change_manifest"),
        ("WITHDRAW", "workQueue", "runs.change_queueentry"),
    ],
)
def test_each_kind_needs_the_change_permission_of_its_list(kind, listing, needed):
    document = f"""mutation {{ operations {{
        planBulkOperation(kind: {kind}, filter: {{ {listing}: {{}} }}) {{ success }}
    }} }}"""

    assert is_denied(Api(UserFactory(role="Viewers")), document)
    assert not is_denied(Api(UserFactory(permissions=[needed])), document)


def test_a_viewer_can_change_nothing(api):
    letter = DeadLetterFactory(manifest=ManifestFactory())
    running = bulk.begin(api, "DISABLE", bulk.MANIFESTS)
    about = f'(id: "{running["id"]}") {{ success }}'
    viewer, before = Api(UserFactory(role="Viewers")), bulk.every_row()

    for mutation in [
        *(f"{verb}BulkOperation{about}" for verb in ("confirm", "pause", "resume", "stop")),
        *(f"planBulk{verb}{about}" for verb in ("Retry", "Undo")),
        f"cancelExecutions(ids: [{letter.run_id}]) {{ success }}",
        f"triggerManifests(ids: [{letter.manifest_id}]) {{ success }}",
        f"setManifestsEnabled(ids: [{letter.manifest_id}], enabled: false) {{ success }}",
        f"deadLetters {{ requeueDeadLetters(ids: [{letter.pk}]) {{ success }} }}",
        f'deadLetters {{ acknowledgeDeadLetters(ids: [{letter.pk}], note: "x") {{ success }} }}',
        "deadLetters { requeueAllDeadLetters { id } }",
        'deadLetters { acknowledgeAllDeadLetters(note: "x") { success } }',
    ]:
        assert is_denied(viewer, f"mutation {{ operations {{ {mutation} }} }}"), mutation

    assert is_denied(viewer, CANCEL)
    assert bulk.every_row() == before
    assert BulkOperation.objects.get().status == "RUNNING"


@pytest.mark.parametrize("field", ["bulkOperations { id }", "deadLetters { causes { cause } }"])
def test_a_user_with_no_permission_cannot_read(field):
    assert is_denied(Api(UserFactory()), f"{{ operations {{ {field} }} }}")
