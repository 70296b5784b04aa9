"""A restricted train, through every interface but the console, whose own tests cover it."""

from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import ProtectedError

from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup, Train
from manifests.trains.limits import store_trains
from operations.models import BulkOperation
from runs.models import QueueEntry, Run, Step
from tests.support.batches import GraphQLBatches, HttpBatches, job
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    decision,
)
from tests.support.interfaces import Api, command, run_operations

RESTRICTED = "test.waits"


def restrict():
    store_trains()
    payroll = Group.objects.get_or_create(name="Payroll")[0]
    Train.objects.get(name=RESTRICTED).restricted_to.add(payroll)
    return payroll


@pytest.fixture
def rows(db):
    """One row of each list, all of one train."""
    manifest = ManifestFactory(
        external_id="m", train_name=RESTRICTED, group=GroupFactory(name="pay")
    )
    off = ManifestFactory(external_id="off", train_name=RESTRICTED, is_enabled=False)
    run, letter = (
        RunFactory(train_name=RESTRICTED, manifest=off),
        DeadLetterFactory(train_name=RESTRICTED),
    )
    ended = RunFactory(train_name=RESTRICTED, state="COMPLETED", parent_id=run.pk)
    Step.objects.create(run=run, position=0, name="a", started_at=run.started_at)
    run.log_lines.create(number=1, slot=1, logged_at=run.started_at, message="Paid.")
    decision(run)
    entry = EntryFactory(train_name=RESTRICTED)
    return {
        "manifest": manifest.pk,
        "off": off.pk,
        "group": manifest.group_id,
        "run": run.pk,
        "ended": ended.pk,
        "letter": letter.pk,
        "entry": entry.pk,
    }


@pytest.fixture(params=[False, True], ids=["outsider", "member"])
def caller(request, rows):
    user, payroll = UserFactory(role="Operators"), restrict()
    if request.param:
        user.groups.add(payroll)
    return SimpleNamespace(api=Api(user), is_member=request.param)


def snapshot():
    return [
        list(model.objects.order_by("pk").values())
        for model in (Manifest, ManifestGroup, Train, QueueEntry, Run, DeadLetter)
    ]


def has_data(answer):
    if isinstance(answer, dict):
        return any(map(has_data, answer.values()))
    return bool(answer)


def with_ids(template, rows):
    for name, pk in rows.items():
        template = template.replace(f"<{name}>", str(pk))
    return template


@pytest.mark.parametrize(
    "field",
    [
        "executions { totalCount items { id } }",
        "executionDetail(id: <run>) { id }",
        "executionChildren(parentId: <run>) { totalCount }",
        "junctionRuns(metadataId: <run>) { name }",
        "decisions(metadataId: <run>) { items { id } }",
        "executionLog(executionId: <run>) { message }",
        "manifests { totalCount items { id } }",
        "manifestDetail(id: <manifest>) { id }",
        "deadLetters { deadLetters { totalCount items { id } } }",
        "deadLetters { deadLetter(id: <letter>) { id } }",
        "deadLetters { causes { count } }",
        "workQueue { workQueues { totalCount items { id } } }",
        "health { queueDepth inProgress failedLastHour deadLetters }",
    ],
)
def test_graphql_shows_restricted_rows_only_to_members(caller, rows, field):
    assert has_data(caller.api.query(with_ids(field, rows))) == caller.is_member


def test_only_members_see_a_restricted_trains_name(caller):
    shown = [
        str(caller.api.query("trains { fullName }")),
        caller.api.query("health { description }")["description"],
        caller.api.http.get("/metrics").text,
    ]

    assert [RESTRICTED in text for text in shown] == [caller.is_member] * 3


@pytest.mark.parametrize("path", ["manifests?ids=<manifest>", "runs?ids=<run>"])
def test_a_bulk_read_reports_restricted_rows_as_missing(caller, rows, path):
    answer = caller.api.http.get(f"/v1/{with_ids(path, rows)}").json()

    assert (bool(answer["data"]), not answer["missing"]) == (caller.is_member,) * 2


@pytest.mark.parametrize(
    "field",
    [
        "cancelExecution(id: <run>) { message }",
        "cancelExecutions(ids: [<run>]) { message }",
        "requeueExecution(id: <ended>) { message }",
        'triggerManifest(externalId: "m") { message }',
        'triggerManifestDelayed(externalId: "m", delay: "PT1M") { message }',
        "triggerManifests(ids: [<manifest>]) { message }",
        'enableManifest(externalId: "off") { message }',
        'disableManifest(externalId: "m") { message }',
        'cancelManifest(externalId: "off") { message }',
        "setManifestsEnabled(ids: [<manifest>], enabled: false) { message }",
        "updateManifest(id: <manifest>, input: {priority: 3}) { message }",
        f'updateTrain(name: "{RESTRICTED}", isPaused: true) {{ message }}',
        "deadLetters { requeueDeadLetter(id: <letter>) { message } }",
        "deadLetters { requeueDeadLetters(ids: [<letter>]) { message } }",
        "deadLetters { requeueAllDeadLetters { message } }",
        'deadLetters { acknowledgeDeadLetter(id: <letter>, note: "n") { message } }',
        'deadLetters { acknowledgeDeadLetters(ids: [<letter>], note: "n") { message } }',
        'deadLetters { acknowledgeAllDeadLetters(note: "n") { message } }',
        f'workQueue {{ queueTrain(input: {{trainName: "{RESTRICTED}"}}) {{ message }} }}',
        "workQueue { cancelWorkQueueEntry(id: <entry>) { message } }",
        "workQueue { cancelWorkQueueEntries(ids: [<entry>]) { message } }",
        "manifestGroups { setManifestGroupsEnabled(ids: [<group>], enabled: false) { message } }",
        *(
            f"startBulkOperation(kind: {kind}, filter: {{{where}}}, expectedCount: 1 {more})"
            " { message }"
            for kind, where, more in [
                ("CANCEL", "executions: {ids: [<run>]}", ""),
                ("REQUEUE", "deadLetters: {}", ""),
                ("ACKNOWLEDGE", "deadLetters: {}", 'note: "n"'),
                ("TRIGGER", "manifests: {ids: [<manifest>]}", ""),
                ("ENABLE", "manifests: {ids: [<off>]}", ""),
                ("DISABLE", "manifests: {ids: [<manifest>]}", ""),
                ("WITHDRAW", "workQueue: {ids: [<entry>]}", ""),
            ]
        ),
    ],
)
def test_only_members_change_restricted_rows_through_graphql(caller, rows, field):
    before = snapshot()

    caller.api.mutate(with_ids(field, rows))
    run_operations()

    assert (snapshot() != before) == caller.is_member


@pytest.mark.parametrize("interface", [HttpBatches, GraphQLBatches])
@pytest.mark.parametrize(
    ("write", "item", "refused"),
    [
        ("queue", job("new", train=RESTRICTED), 422),
        ("create", job("new", train=RESTRICTED), 422),
        ("create", job("new", depends_on="m"), 422),
        ("update", {"ref": "m", "version": 1, "priority": 3}, 404),
        ("update", {"ref": "open", "version": 1, "train": RESTRICTED}, 422),
        ("delete", {"ref": "m", "version": 1}, 404),
    ],
)
def test_only_members_write_restricted_rows(caller, interface, write, item, refused):
    ManifestFactory(external_id="open")
    before = snapshot()

    [status] = getattr(interface(caller.api), write)([item]).statuses

    assert status in ({200, 201} if caller.is_member else {refused})
    assert (snapshot() != before) == caller.is_member


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("queue", f"ref,train\nnew,{RESTRICTED}"),
        ("manifests", f"ref,train\nnew,{RESTRICTED}"),
        ("manifests", "ref,priority\nm,3"),
    ],
)
def test_only_members_import_restricted_rows(caller, target, text):
    before = snapshot()

    caller.api.http.post(
        f"/v1/{target}/import", {"file": SimpleUploadedFile("a.csv", text.encode())}
    )
    run_operations()

    assert (snapshot() != before) == caller.is_member


def test_a_restriction_added_after_the_start_applies_to_later_batches(api, rows):
    api.mutate(
        "startBulkOperation(kind: REQUEUE, filter: {deadLetters: {}}, expectedCount: 1) { success }"
    )

    restrict()
    run_operations()

    assert BulkOperation.objects.get().failures.get().reason == "It no longer exists."
    assert DeadLetter.objects.awaiting().count() == 1


def test_only_members_have_access_to_other_users_operations(caller):
    other = command("bulk", "requeue", "--all", "--yes", "--detach", "--json").json["id"]

    busy = caller.api.mutate(
        "startBulkOperation(kind: CANCEL, filter: {executions: {}}, expectedCount: 0)"
        " { refusal message operation { id } }"
    )
    seen = [
        other in str(busy),
        bool(caller.api.query("bulkOperations { id }")),
        caller.api.http.get(f"/v1/operations/{other}").status_code == 200,
        caller.api.mutate(f'pauseBulkOperation(id: "{other}") {{ success }}')["success"],
    ]

    assert (busy["refusal"], seen) == ("BUSY", [caller.is_member] * 4)


def test_a_group_that_restricts_a_train_cannot_be_deleted(db):
    with pytest.raises(ProtectedError):
        restrict().delete()


def test_a_deleted_users_key_stops_working(api):
    api.user.delete()

    assert api.http.get("/metrics").status_code == 401


def test_a_deleted_users_key_keeps_its_name(api):
    api.user.delete()

    assert command("apikey", "create", api.key_name, "--user", UserFactory().username).code == 1
    assert api.key_name in command("apikey", "list").out


def test_a_requeue_checks_access_to_the_manifests_current_train(caller):
    manifest = ManifestFactory(train_name=RESTRICTED)
    letter = DeadLetterFactory(manifest=manifest, train_name="test.succeeds")

    caller.api.mutate(f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ success }} }}")

    assert manifest.entries.filter(status="QUEUED").exists() == caller.is_member
