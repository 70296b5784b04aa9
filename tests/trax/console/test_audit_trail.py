"""What the audit log holds about refusals, and how its entries are found."""

from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from manifests.models import Train
from manifests.trains.sync import store_trains
from operations.models import AuditEntry
from tests.support.batches import HttpBatches, job
from tests.support.factories import ManifestFactory, RunFactory, UserFactory
from tests.support.interfaces import Api, command
from tests.trax.console.support import (
    AUDIT,
    KEYS,
    MANIFESTS,
    OPERATIONS,
    QUEUE,
    RUNS,
    TRAINS,
    listed,
    row_url,
    text,
    url,
)
from trax.api_keys import revoke_api_key

pytestmark = pytest.mark.django_db


def details():
    return list(AuditEntry.objects.order_by("pk").values_list("details", flat=True))


def search(console, words):
    field = console.get(url(AUDIT)).context["search_by"]
    found = AuditEntry.objects.filter(pk__in=listed(console.get(url(AUDIT, **{field: words}))))
    return [entry.name for entry in found.order_by("pk")]


def lock_out(username, address="192.0.2.7", attempts=5):
    for _ in range(attempts):
        form = {"username": username, "password": "wrong"}
        Client().post(reverse("admin:login"), form, REMOTE_ADDR=address)


def test_the_creation_of_a_key_names_its_user(administrator):
    UserFactory(username="ada")

    administrator.submit(url(KEYS, "add"), name="one", user="ada")
    command("apikey", "create", "two", "--user", "ada")

    assert details() == [{"key": "one", "user": "ada"}, {"key": "two", "user": "ada"}]


@pytest.mark.parametrize(
    ("state", "end"),
    [
        ("revoked", lambda api: revoke_api_key(api.key_name)),
        ("user deleted", lambda api: api.user.delete()),
        ("user deactivated", lambda api: type(api.user).objects.update(is_active=False)),
    ],
)
def test_the_use_of_a_dead_key_is_recorded(api, state, end):
    end(api)

    assert HttpBatches(api).send("queue/batch", {"items": [job("a")]}).status_code == 401

    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.result) == (f"apikey:{api.key_name}", "DENIED")
    assert entry.details == {"target": "POST /v1/queue/batch", "state": state}


def test_a_dead_key_adds_one_entry_for_a_route_in_five_minutes(api):
    revoke_api_key(api.key_name)

    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(2):
            for n in range(5):
                api.http.get(f"/v1/operations/{uuid4()}?n={n}")
                api.http.generic(f"VERB{n}", "/graphql")
                api.post("mutation { operations { cancelExecution(id: 1) { success } } }")
            clock.shift(timedelta(minutes=5))

    routes = ["GET /v1/operations/<uuid:id>", "POST /graphql"]
    assert [each["target"] for each in details()] == routes * 2


def test_a_key_that_never_existed_leaves_nothing():
    assert Client(headers={"X-Api-Key": "trax_wrong"}).post("/v1/queue/batch").status_code == 401
    assert details() == []


def test_a_lockout_is_recorded_once(viewer):
    UserFactory(username="ada")

    lock_out("ada", attempts=4)
    assert details() == []
    lock_out("ada", attempts=3)
    lock_out("ada", "192.0.2.8")

    assert details() == [{"target": "user ada", "address": "192.0.2.7"}]
    assert search(viewer, "ada") == search(viewer, "192.0.2.7") == ["console lockout"]


def test_lockouts_of_unknown_names_share_an_entry_that_holds_none_of_them():
    for n in range(3):
        lock_out(f"mistyped password {n}", f"192.0.2.{n}")

    assert details() == [{"target": "an unknown user", "address": "192.0.2.0"}]


def test_the_search_finds_what_the_page_shows(viewer):
    UserFactory(username="zoë")
    key = command("apikey", "create", "deploys", "--user", "zoë").out.strip()
    Client(headers={"X-Api-Key": key}).post("/v1/queue/batch", {}, "application/json")
    command("apikey", "revoke", "gone")

    assert (
        search(viewer, "Deploys") == search(viewer, "zoë") == ["trax apikey create", "queueTrains"]
    )
    assert search(viewer, "Not found") == search(viewer, "gone") == ["trax apikey revoke"]
    assert search(viewer, "queuetr") == search(viewer, "denied") == ["queueTrains"]
    assert search(viewer, ".*") == search(viewer, "target") == []
    assert len(listed(viewer.get(url(AUDIT, result="Not found")))) == 1


def test_a_denial_in_the_console_names_its_target(viewer):
    store_trains()
    train, operation = Train.objects.get(name="test.succeeds"), uuid4()
    run, manifest = RunFactory(), ManifestFactory(external_id="nightly")

    viewer.post(url(TRAINS, "pause", train))
    viewer.post(url(MANIFESTS, "delete", manifest), {"version": 1})
    viewer.post(url(QUEUE, "add"), {"train": train.name, "input": "private"})
    viewer.post(url(OPERATIONS, "stop", operation))
    viewer.plan(RUNS, "cancel", failure_reason_contains="private")
    viewer.plan(RUNS, "cancel", [run])
    viewer.post(url("auth_user", "change", viewer.user))
    viewer.post(url(RUNS, "act", run), {"action": "cancel"})

    assert [each["target"] for each in details()] == [
        f"train {train.pk} “test.succeeds”",
        f"manifest {manifest.pk} “nightly”",
        "queue entries: train test.succeeds",
        f"bulk operation {operation}",
        "runs",
        f"runs: ids {run.pk}",
        f"user {viewer.user.pk}",
        f"run {run.pk}",
    ]
    page = viewer.get(row_url(AuditEntry.objects.latest("pk")))
    assert f"Action Cancel runs Target run {run.pk}" in text(page)


def test_a_denial_in_the_api_names_its_target():
    viewer = Api(UserFactory(role="Viewers"))

    for field in (
        f"cancelExecutions(ids: {list(range(1, 13))})",
        'disableManifest(externalId: "night\\u0000ly")',
        'workQueue { queueTrain(input: {trainName: "mail", inputJson: "private"}) { success } }',
        'planBulkOperation(kind: CANCEL, filter: {executions: {trainName: "private"}})',
    ):
        viewer.post(
            f"mutation {{ operations {{ {field} {'{ success }' * field.endswith(')')} }} }}"
        )
    HttpBatches(viewer).send("queue/batch", {"items": [job("a"), job("b"), 7]})
    HttpBatches(viewer).send("jobs/signal", {"id": 7, "name": "go", "payload": "private"})

    assert details() == [
        {"target": "ids 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2 more"},
        {"target": "external id night\ufffdly"},
        {"target": "train name mail"},
        {"kind": "CANCEL"},
        {"target": "refs a, b"},
        {"target": "id 7", "id": 7},
    ]


def test_a_refused_command_names_its_target():
    operation = uuid4()

    command("train", "pause", "mail")
    command("bulk", "stop", operation)
    command("bulk", "undo", operation, "--yes")

    assert [each["target"] for each in details()] == ["train mail", *[f"operation {operation}"] * 2]
