"""To an outsider, a restricted train and its groups look like ones that do not exist."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from manifests.models import ManifestGroup, Train
from operations.actors import Actor
from operations.models import AuditEntry, BulkOperation
from tests.manifests.test_access import RESTRICTED, restrict
from tests.support.batches import GraphQLBatches, HttpBatches, job
from tests.support.factories import GroupFactory, ManifestFactory, RunFactory
from tests.support.interfaces import run_operations
from tests.trax.console.support import (
    AUDIT,
    GROUPS,
    MANIFESTS,
    OVERVIEW,
    QUEUE,
    RUNS,
    Console,
    listed,
    row_url,
    text,
    url,
)
from trax.core.errors import Refused
from trax.imports.targets import plan_import

UNKNOWN = "test.never"


@pytest.fixture(autouse=True)
def _restricted(db):
    restrict()
    salaries = GroupFactory(name="salaries", is_enabled=False)
    ManifestFactory(external_id="hidden", train_name=RESTRICTED, group=salaries)
    ManifestFactory(external_id="open", version=2)
    RunFactory(train_name=RESTRICTED)


def assert_alike(ask):
    hidden, unknown = (str(ask(name)).replace(name, "TRAIN") for name in (RESTRICTED, UNKNOWN))
    assert hidden == unknown


def upload(api, target, lines):
    file = SimpleUploadedFile("a.csv", lines.encode())
    return api.http.post(f"/v1/{target}/import", {"file": file}).json()


@pytest.mark.parametrize("interface", [HttpBatches, GraphQLBatches])
@pytest.mark.parametrize("is_guarded", [False, True])
@pytest.mark.parametrize(
    ("write", "item"),
    [
        ("queue", job("new")),
        ("queue", job("new", input={"wrong": 1})),
        ("create", job("new")),
        ("create", job("new", cron="@daily", interval_seconds=5)),
        ("create", job("open")),
        ("create", job("hidden")),
        ("update", job("open", version=1)),
        ("update", job("open", version=2)),
        ("update", job("hidden", version=1)),
    ],
)
def test_a_batch_answers_alike(api, interface, is_guarded, write, item):
    Train.objects.filter(name=RESTRICTED).update(is_guarded=is_guarded)

    assert_alike(lambda name: getattr(interface(api), write)([item | {"train": name}]))


@pytest.mark.parametrize(
    ("target", "lines"),
    [
        ("queue", "ref,train,input.n\nnew,{},x"),
        ("manifests", "ref,train\nnew,{}"),
        ("manifests", "ref,train,input,input.n\nnew,{},[],1"),
        ("manifests", "ref,train,version\nnew,{},3"),
        ("manifests", "ref,train,version\nopen,{},1"),
        ("manifests", "ref,train\nhidden,{}"),
    ],
)
def test_an_import_answers_alike(api, target, lines):
    def problems(name):
        return BulkOperation.objects.get(pk=upload(api, target, lines.format(name))["id"]).problems

    assert problems(RESTRICTED) == problems(UNKNOWN) != []


@pytest.mark.parametrize("target", ["queue", "manifests"])
def test_an_import_whose_train_is_restricted_after_its_plan_finds_no_such_train(api, target):
    Train.objects.get(name=RESTRICTED).restricted_to.clear()
    started = upload(api, target, f"ref,train\nnew,{RESTRICTED}")

    restrict()
    run_operations()

    assert "No such train" in BulkOperation.objects.get(pk=started["id"]).failures.get().reason


@pytest.mark.parametrize(
    "document",
    [
        'mutation { operations {workQueue { queueTrain(input: {trainName: "%s"}) { message } }} }',
        'mutation { operations { updateTrain(name: "%s", isPaused: true) { message } } }',
        '{ operations { trainStats(name: "%s") { name } } }',
        '{ operations { executions(trainName: "%s") { totalCount } } }',
    ],
)
def test_graphql_answers_alike(api, document):
    assert_alike(lambda name: api.post(document % name))


@pytest.mark.parametrize("page", [QUEUE, MANIFESTS])
def test_the_consoles_forms_and_their_audit_entries_are_alike(api, page):
    console = Console(api.user)

    def ask(name):
        form = console.submit(url(page, "add"), ref="new", train=name, schedule_type="ON_DEMAND")
        entry = AuditEntry.objects.values("name", "result", "details", "trains").latest("pk")
        return text(form), entry

    assert_alike(ask)


def test_the_audit_entry_of_a_refusal_does_not_name_a_hidden_row(api):
    console, train = Console(api.user), Train.objects.get(name=RESTRICTED)

    console.post(url("manifests_train", "pause", train))

    assert AuditEntry.objects.get().details == {"target": f"train {train.pk}"}
    assert RESTRICTED not in console.get(url(AUDIT)).text


@pytest.mark.parametrize(
    "address", [url(GROUPS), url(OVERVIEW), url(RUNS), url(MANIFESTS), url(MANIFESTS, "add")]
)
def test_no_page_names_a_group_of_restricted_manifests(api, address):
    console = Console(api.user)
    assert "salaries" not in console.get(address).text

    api.user.groups.add(restrict())
    assert "salaries" in console.get(address).text


def test_a_mixed_group_and_an_empty_one_are_listed(api):
    mixed, empty = ManifestGroup.objects.get(name="default"), GroupFactory(name="empty")
    ManifestFactory(train_name=RESTRICTED, group=mixed)

    assert listed(Console(api.user).get(url(GROUPS))) == [mixed.pk, empty.pk]
    names = api.query("manifestGroups { groups { items { name } } }")["items"]
    assert names == [{"name": "empty"}, {"name": "default"}]


def test_the_id_of_a_hidden_group_is_like_an_unknown_one(api):
    console, hidden = Console(api.user), ManifestGroup.objects.get(name="salaries")

    def ask(pk):
        update = f"updateManifestGroup(id: {pk}, input: {{priority: 1}})"
        enable = f"setManifestGroupsEnabled(ids: [{pk}], enabled: true)"
        return [
            api.query(f"manifestGroups {{ group(id: {pk}) {{ name }} }}"),
            *(api.mutate(f"manifestGroups {{ {it} {{ message }} }}") for it in (update, enable)),
            text(console.get(url(GROUPS, "change", pk))),
            *(text(console.submit(url(GROUPS, it, pk), priority=1)) for it in ("edit", "remove")),
        ]

    assert ask(hidden.pk) == ask(hidden.pk + 1000)
    assert console.get(row_url(hidden)).status_code == 404


def test_an_import_cannot_name_a_hidden_group(api):
    file, actor = SimpleUploadedFile("a.csv", b"ref\nopen"), Actor.signed_in(api.user)

    with pytest.raises(Refused, match=re.escape("No group is named “salaries”.")):
        plan_import("manifests", file.file, "a.csv", actor, disable_missing="salaries")
