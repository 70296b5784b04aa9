"""Someone who is denied a train sees the operations and audit entries that touch only others."""

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile

from manifests.models import Manifest, Train
from manifests.trains.limits import store_trains
from operations import involved_trains
from operations.actors import Actor
from operations.bulk.access import visible_audit_entries
from operations.models import AuditEntry, BulkOperation
from tests.support import bulk
from tests.support.batches import HttpBatches, job
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
)
from tests.support.interfaces import Api, command, run_operations
from tests.support.jobs import change_waiting
from tests.trax.console.support import AUDIT, OPERATIONS, Console, listed, url

pytestmark = pytest.mark.django_db
OPEN, RESTRICTED = "test.succeeds", "test.waits"
each_train = pytest.mark.parametrize("train", [OPEN, RESTRICTED])


@pytest.fixture(autouse=True)
def payroll(db):
    store_trains()
    group = Group.objects.create(name="Payroll")
    Train.objects.get(name=RESTRICTED).restricted_to.add(group)
    return group


@pytest.fixture
def insider(payroll):
    user = UserFactory(role="Operators")
    user.groups.add(payroll)
    return Api(user)


@pytest.fixture
def outsider(api):
    return api


def sees(api, operation):
    return bulk.read(api, operation) is not None


def entries_seen(api):
    """Whether they see each entry, oldest first."""
    seen = set(visible_audit_entries(Actor.signed_in(api.user)))
    return [entry in seen for entry in AuditEntry.objects.order_by("pk")]


def imported(api, target, text):
    api.http.post(f"/v1/{target}/import", {"file": SimpleUploadedFile("a.csv", text.encode())})
    run_operations()
    return {"id": str(BulkOperation.objects.listed().first().pk)}


@each_train
def test_every_interface_agrees(insider, outsider, train):
    DeadLetterFactory(train_name=train)
    pk = bulk.begin(insider, "REQUEUE", bulk.LETTERS)["id"]
    console = Console(outsider.user)

    seen = [
        sees(outsider, {"id": pk}),
        pk in str(outsider.query("bulkOperations { id }")),
        outsider.http.get(f"/v1/operations/{pk}").status_code == 200,
        'trax_bulk_operations{status="RUNNING"} 1' in outsider.http.get("/metrics").text,
        bool(listed(console.get(url(OPERATIONS)))),
        *(
            console.get(url(OPERATIONS, page, pk)).status_code == 200
            for page in ("change", "failures", "download")
        ),
        bool(listed(console.get(url(AUDIT)))),
        console.get(url(AUDIT, "change", AuditEntry.objects.first())).status_code == 200,
        pk in console.get(url(AUDIT, "export")).getvalue().decode(),
    ]

    assert set(seen) == {train == OPEN}


@pytest.mark.parametrize("trains", [[OPEN], [OPEN, RESTRICTED]], ids=["open", "mixed"])
@pytest.mark.parametrize(
    ("kind", "rows", "factory"),
    [
        ("CANCEL", bulk.RUNS, RunFactory),
        ("WITHDRAW", bulk.QUEUE, EntryFactory),
        ("DISABLE", bulk.MANIFESTS, ManifestFactory),
        ("REQUEUE", bulk.LETTERS, DeadLetterFactory),
    ],
)
def test_one_restricted_row_hides_it_all(insider, outsider, kind, rows, factory, trains):
    for train in trains:
        factory(train_name=train)

    operation = bulk.run(insider, kind, rows)

    assert {sees(outsider, operation), *entries_seen(outsider)} == {trains == [OPEN]}


def test_a_train_that_is_restricted_later_hides_its_history(insider, outsider, payroll):
    RunFactory()
    operation = bulk.run(insider, "CANCEL", bulk.RUNS)

    Train.objects.get(name=OPEN).restricted_to.add(payroll)

    assert {sees(outsider, operation), *entries_seen(outsider)} == {False}


def test_a_filter_that_matched_nothing_is_hidden(insider, outsider):
    started = bulk.start(insider, "CANCEL", {"executions": {"trainName": RESTRICTED}}, 0)

    assert {sees(outsider, bulk.accepted(started)), *entries_seen(outsider)} == {False}


def test_records_that_name_no_trains_are_seen_only_by_their_own_actor(insider, outsider, payroll):
    RunFactory()
    operation = bulk.run(insider, "CANCEL", bulk.RUNS)
    insider.user.groups.remove(payroll)

    for model in (BulkOperation, AuditEntry):
        model.objects.update(trains=None)

    assert {sees(outsider, operation), *entries_seen(outsider)} == {False}
    assert {sees(insider, operation), *entries_seen(insider)} == {True}


def test_a_dead_letter_counts_its_manifests_present_train(insider, outsider):
    DeadLetterFactory(train_name=OPEN, manifest=ManifestFactory(train_name=RESTRICTED))

    assert not sees(outsider, bulk.begin(insider, "REQUEUE", bulk.LETTERS))


@pytest.mark.parametrize("pace", [None, 0.01], ids=["ended", "under way"])
def test_a_row_that_moves_to_a_restricted_train_after_the_plan_hides_it(insider, outsider, pace):
    first, _ = ManifestFactory.create_batch(2)
    operation = bulk.begin(insider, "TRIGGER", bulk.MANIFESTS, perSecond=pace)

    Manifest.objects.filter(pk=first.pk).update(train_name=RESTRICTED)
    run_operations()

    assert not sees(outsider, operation)


def test_a_waiting_canary_does_not_name_a_train_that_its_job_moved_to(
    insider, outsider, time_machine
):
    ManifestFactory.create_batch(2)
    operation = bulk.run(insider, "TRIGGER", bulk.MANIFESTS, canary=1)
    change_waiting(train_name=RESTRICTED)
    Train.objects.filter(name=RESTRICTED).update(is_paused=True)

    time_machine.move_to(BulkOperation.objects.get().due_at)

    assert bulk.advanced(outsider, operation)["message"].endswith("A job's train is paused.")


@each_train
@pytest.mark.parametrize("verb", ["retry", "undo"])
def test_a_retry_or_an_undo_is_seen_as_its_operation_is(insider, outsider, verb, train):
    EntryFactory(train_name=train)
    EntryFactory(status="DISPATCHED")
    earlier = bulk.run(insider, "WITHDRAW", bulk.QUEUE)

    follower = bulk.carry_out(insider, bulk.accepted(bulk.control(insider, verb, earlier)))

    assert sees(outsider, follower) == (train == OPEN)


def test_anothers_plan_stays_hidden(insider, outsider):
    RunFactory()

    assert not sees(outsider, bulk.plan(insider, "CANCEL", bulk.RUNS))


@pytest.mark.parametrize(("role", "status"), [("Viewers", "RUNNING"), ("Operators", "PAUSED")])
def test_controlling_what_one_sees_still_takes_the_permission(insider, role, status):
    RunFactory()
    operation, other = bulk.begin(insider, "CANCEL", bulk.RUNS), Api(UserFactory(role=role))

    pause = f'pauseBulkOperation(id: "{operation["id"]}") {{ success }}'
    other.post(f"mutation {{ operations {{ {pause} }} }}")

    assert bulk.read(other, operation)["status"] == status


@pytest.mark.parametrize(
    ("target", "text", "is_seen"),
    [
        ("queue", f"ref,train\nnew,{OPEN}", True),
        ("queue", f"ref,train\nnew,{OPEN}\nother,{RESTRICTED}", False),
        ("queue", f"ref,train\nnew,{OPEN}\nother,no.such.train", False),
        ("manifests", f"ref,train\nnew,{OPEN}", True),
        ("manifests", "ref,priority\nopen,3", True),
        ("manifests", f"ref,train\nnew,{RESTRICTED}", False),
        ("manifests", "ref,priority\nopen,3\npay,0", False),
        ("manifests", "ref,priority\nopen,3\npay,high", False),
        ("manifests", f"ref,train\npay,{OPEN}", False),
        ("manifests", f"ref,train\nopen,{RESTRICTED}", False),
        ("manifests", f"ref,train,depends_on\nnew,{OPEN},pay", False),
        ("manifests", "ref,depends_on\nchild,open", False),
    ],
)
def test_an_import_is_seen_if_every_line_is_valid_and_open(
    insider, outsider, target, text, is_seen
):
    ManifestFactory(external_id="open")
    pay = ManifestFactory(external_id="pay", train_name=RESTRICTED)
    ManifestFactory(external_id="child", depends_on=pay)

    operation = imported(insider, target, text)

    assert {sees(outsider, operation), *entries_seen(outsider)} == {is_seen}


@each_train
@pytest.mark.parametrize(
    "field",
    [
        "cancelExecution(id: {run})",
        "requeueExecution(id: {ended})",
        'triggerManifest(externalId: "m")',
        "updateManifest(id: {manifest}, input: {{priority: 3}})",
        'updateTrain(name: "{train}", isPaused: true)',
        'workQueue {{ queueTrain(input: {{trainName: "{train}"}})',
        "manifestGroups {{ setManifestGroupsEnabled(ids: [{group}], enabled: false)",
    ],
)
def test_a_single_actions_entry_is_seen_as_its_train_is(insider, outsider, field, train):
    manifest = ManifestFactory(external_id="m", train_name=train)
    run, ended = RunFactory(train_name=train), RunFactory(train_name=train, state="COMPLETED")
    call = field.format(
        run=run.pk, ended=ended.pk, manifest=manifest.pk, group=manifest.group_id, train=train
    )

    answer = insider.mutate(f"{call} {{ success }}" + " }" * (call.count("{") - call.count("}")))

    assert (answer["success"], entries_seen(outsider)) == (True, [train == OPEN])


@each_train
@pytest.mark.parametrize("write", ["queue", "create", "delete"])
def test_a_batchs_entry_is_seen_as_its_trains_are(insider, outsider, write, train):
    ManifestFactory(external_id="m", train_name=train)
    item = {"ref": "m", "version": 1} if write == "delete" else job("new", train=train)

    getattr(HttpBatches(insider), write)([item])

    assert entries_seen(outsider) == [train == OPEN]


def test_a_batch_with_a_failed_item_is_hidden(insider, outsider):
    HttpBatches(insider).queue([job("new", train=OPEN), {"train": RESTRICTED}])

    assert entries_seen(outsider) == [False]


def test_an_action_that_was_refused_before_it_found_its_rows_is_hidden(outsider):
    command("bulk", "cancel", "--train-name", RESTRICTED, "--expect", 2)

    assert entries_seen(outsider) == [False]


@pytest.mark.parametrize(
    "name", ["pay", "Pay.roll", "pay-roll", "p(a|y)*", 'say "pay"', "pay\\roll", "païe 給与"]
)
def test_a_name_is_matched_whole_and_exactly(name):
    others = [f"{name}2", f"a{name}", name.swapcase(), "PayXroll"]
    AuditEntry.objects.create(trains=involved_trains.store([*others, name]))
    clear = AuditEntry.objects.create(trains=involved_trains.store(others))

    assert list(AuditEntry.objects.filter(involved_trains.none_of([name, "else"]))) == [clear]
