"""Each field of each list's filter, through each interface, changes its own rows and no others."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
from graphene.utils.str_converters import to_camel_case

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.bulk.kinds import filter_listings, kinds
from operations.models import BulkOperation
from runs.models import Checkpoint, Child, Job, QueueEntry, Run
from tests.support import bulk
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
)
from tests.support.interfaces import command, run_operations
from trax.core.clock import END_OF_TIME

NOON = datetime(2026, 4, 3, 12, tzinfo=UTC)
EARLIER, LATER = NOON - timedelta(microseconds=1), NOON + timedelta(microseconds=1)
NOON_IN_PARIS = "2026-04-03T14:00:00+02:00"
ID = 2**31 + 7


def job(run=None, wait=None, **entry):
    """A job with that run, or else with that entry, which may be at a wait of this kind."""
    if run is not None:
        return RunFactory(**run).job
    if wait:
        reached = {"job_id": 0, "run_id": 0, "occurrence": 0, "started_at": NOON}
        entry |= {"wait_id": Checkpoint.objects.create(kind=wait, **reached).pk}
    return EntryFactory(**entry).job


FACTORIES = {
    Job: job,
    Run: RunFactory,
    DeadLetter: DeadLetterFactory,
    Manifest: ManifestFactory,
    QueueEntry: EntryFactory,
}


def manifest():
    return ManifestFactory(id=ID)


def group():
    return GroupFactory(id=ID, name="chosen")


def manifest_in_group():
    return ManifestFactory(group=group())


def run_of_a_child():
    run = RunFactory(state="FAILED")
    Child.objects.create(job_id=run.job_id, gather_id=ID)
    return run


def runs(chosen, other):
    return {"run": chosen}, {"run": other}


def run_of_job():
    return RunFactory(job__id=ID, state="COMPLETED").pk


def differing(column, chosen, other):
    return {column: chosen}, {column: other}


def ended(chosen, other):
    return {"state": "FAILED", "ended_at": chosen}, {"state": "FAILED", "ended_at": other}


def by_input(column):
    return ["n=47"], *differing(column, '{"n": 47}', '{"n": 471}')


def by_missing_input(column):
    return ["n"], *differing(column, '{"m": {"n": 1}}', '{"n": null}')


BY_ID = ([ID, ID + 5], {"id": ID}, {"id": ID + 1})
BY_TRAIN = ("a.b", *differing("train_name", "a.b", "a.bc"))
BY_MANIFEST = (ID, *differing("manifest", manifest, ManifestFactory))
NOT_HOUSEKEEPING = (True, *differing("train_name", "a.b", "trax.prune"))

# For each field: its value, a row that it matches, and a row that it nearly does.
CASES = {
    "CANCEL": {
        "train_state": ("IN_PROGRESS", *differing("state", "IN_PROGRESS", "PENDING")),
        "train_name": BY_TRAIN,
        "started_after": (NOON_IN_PARIS, *differing("started_at", NOON, EARLIER)),
        "started_before": (NOON_IN_PARIS, *differing("started_at", NOON, LATER)),
        "ended_after": (NOON_IN_PARIS, *ended(NOON, EARLIER)),
        "ended_before": (NOON_IN_PARIS, *ended(NOON, LATER)),
        "manifest_id": BY_MANIFEST,
        "group": ("chosen", *differing("manifest", manifest_in_group, ManifestFactory)),
        "manifest_group_id": (ID, *differing("manifest", manifest_in_group, ManifestFactory)),
        "hide_admin_trains": NOT_HOUSEKEEPING,
        "failure_class": ("CONFLICT", *differing("failure_class", "CONFLICT", "TRANSIENT")),
        "external_id": ("ref", *differing("job__external_id", "ref", "REF")),
        "input": by_input("job__input"),
        "input_lacks": by_missing_input("job__input"),
        "is_overdue": (True, *differing("is_overdue", True, False)),
        "parent_id": (0, *differing("parent_id", 0, None)),
        "host_id": (str(UUID(int=1)), *differing("host_id", UUID(int=1), UUID(int=2))),
        "host_name": ("web-1", *differing("host_name", "web-1", "web-10")),
        "failure_reason_contains": ("5% é", *differing("failure_reason", "At 5% É", "At 50 é")),
        "failure_junction": ("send", *differing("failure_junction", "send", "resend")),
        "ids": BY_ID,
    },
    "REQUEUE": {
        "status": ("AWAITING_INTERVENTION", {}, {"status": "ACKNOWLEDGED"}),
        "manifest_id": BY_MANIFEST,
        "train_name": BY_TRAIN,
        "external_id": ("ref", *differing("run__job__external_id", "ref", "REF")),
        "input": by_input("run__job__input"),
        "input_lacks": by_missing_input("run__job__input"),
        "cause": ("abc", *differing("cause", "abc", "abcd")),
        "reason_contains": ("a_b.", *differing("reason", "No A_B.", "No a-b. Or a_bc")),
        "failure_junction": ("send", *differing("run__failure_junction", "send", "resend")),
        "job": ('{"queue": "mail"}', *differing("run__job__queue", "mail", "mails")),
        "gather_id": (ID, *differing("run", run_of_a_child, RunFactory)),
        "after": (NOON_IN_PARIS, *differing("created_at", NOON, EARLIER)),
        "before": (NOON_IN_PARIS, *differing("created_at", NOON, LATER)),
        "ids": BY_ID,
    },
    "CANCEL_JOBS": {
        "state": ("RUNNING", *runs(*differing("state", "IN_PROGRESS", "PENDING"))),
        "train_name": BY_TRAIN,
        "manifest_id": BY_MANIFEST,
        "external_id": ("ref", *differing("external_id", "ref", "REF")),
        "input": by_input("input"),
        "input_lacks": by_missing_input("input"),
        "queue": ("crm", *differing("queue", "crm", "crm2")),
        "parent_id": (ID, *differing("parent_id", run_of_job, ID)),
        "waiting_reason": (
            "SIGNAL",
            *({"wait": kind, "run_at": END_OF_TIME} for kind in ("SIGNAL", "CHILDREN")),
        ),
        "step": (
            "send",
            *runs(*({"state": "FAILED", "failure_junction": it} for it in ("send", "resend"))),
        ),
        "created_after": (NOON_IN_PARIS, *differing("created_at", NOON, EARLIER)),
        "created_before": (NOON_IN_PARIS, *differing("created_at", NOON, LATER)),
        "ended_after": (NOON_IN_PARIS, *runs(*ended(NOON, EARLIER))),
        "ended_before": (NOON_IN_PARIS, *runs(*ended(NOON, LATER))),
        "ids": BY_ID,
    },
    "TRIGGER": {
        "is_enabled": (False, *differing("is_enabled", False, True)),
        "schedule_type": ("INTERVAL", {"schedule_type": "INTERVAL", "interval_seconds": 60}, {}),
        "train_name": BY_TRAIN,
        "name_contains": ("Bill", *differing("train_name", "a.Billing", "a.billing")),
        "external_id_contains": ("night", *differing("external_id", "a-NIGHTly", "daily")),
        "group": ("chosen", {"group": group}, {}),
        "manifest_group_id": (ID, {"group": group}, {}),
        "hide_admin_trains": NOT_HOUSEKEEPING,
        "ids": BY_ID,
    },
    "WITHDRAW": {
        "status": ("QUEUED", *differing("status", "QUEUED", "DISPATCHED")),
        "job": ('{"queue": "mail"}', *differing("queue", "mail", "mails")),
        "is_waiting": (False, *({"wait_id": ID, "run_at": at} for at in (NOON, END_OF_TIME))),
        "external_id": ("ref", *differing("external_id", "ref", "REF")),
        "input": by_input("input"),
        "input_lacks": by_missing_input("input"),
        "queue": ("crm", *differing("queue", "crm", "crm2")),
        "created_after": (NOON_IN_PARIS, *differing("created_at", NOON, EARLIER)),
        "created_before": (NOON_IN_PARIS, *differing("created_at", NOON, LATER)),
        "train_name": BY_TRAIN,
        "manifest_id": BY_MANIFEST,
        "ids": BY_ID,
    },
}


def through_graphql(api, kind, field, value):
    filter = {kinds[kind].listing.name: {to_camel_case(field): value}}
    bulk.accepted(bulk.start(api, kind, filter, 1))
    run_operations()


def through_the_command(_, kind, field, value):
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    option = f"--{field.replace('_', '-')}"
    output = command("bulk", kinds[kind].command, option, text, "--expect", 1)
    assert output.code in {0, 3}, output.err


@pytest.mark.parametrize("interface", [through_graphql, through_the_command])
@pytest.mark.parametrize(("kind", "field"), [(k, field) for k in CASES for field in CASES[k]])
def test_a_field_selects_only_matching_rows(api, interface, kind, field):
    value, *rows = CASES[kind][field]
    model = kinds[kind].listing.model
    chosen, other = (
        FACTORIES[model](**{name: v() if callable(v) else v for name, v in row.items()})
        for row in rows
    )
    # What happens to a job shows in its first entry, which has its id.
    model = QueueEntry if model is Job else model
    before = bulk.every_row()[model][other.pk]

    interface(api, kind, field, value)

    operation = BulkOperation.objects.get()
    assert (operation.status, operation.batches.get().read()[0]) == ("FINISHED", [chosen.pk])
    assert bulk.every_row()[model][other.pk] == before


@pytest.mark.parametrize("interface", [through_graphql, through_the_command])
@pytest.mark.parametrize(
    ("field", "pasted"),
    [("group", " chosen "), ("train_name", "a.b\n"), ("external_id_contains", "nightly\xa0")],
)
def test_a_pasted_name_is_trimmed(api, interface, field, pasted):
    chosen = ManifestFactory(external_id="nightly", train_name="a.b", group=group())
    ManifestFactory()

    interface(api, "DISABLE", field, pasted)

    assert Manifest.objects.get(is_enabled=False) == chosen


def test_a_programs_search_of_messages_keeps_its_spaces(api):
    chosen = DeadLetterFactory(reason="Order 5 is gone")
    DeadLetterFactory(reason="Order 55 is gone")

    through_graphql(api, "REQUEUE", "reason_contains", "Order 5 ")

    assert BulkOperation.objects.get().batches.get().read()[0] == [chosen.pk]


def test_every_declared_field_has_a_case():
    tested = {kinds[kind].listing.name: set(fields) for kind, fields in CASES.items()}
    assert tested == {name: set(each.fields) for name, each in filter_listings().items()}


def test_a_row_must_match_every_condition(api):
    both = RunFactory(train_name="a", host_name="h")
    RunFactory(train_name="a")
    RunFactory(host_name="h")

    bulk.run(api, "CANCEL", {"executions": {"trainName": "a", "hostName": "h"}})

    assert Run.objects.get(cancel_requested=True) == both


def test_a_misspelt_field_is_refused_by_graphql(api):
    answer = api.post(
        """mutation ($filter: BulkOperationFilterInput!) { operations {
            startBulkOperation(kind: CANCEL, filter: $filter, expectedCount: 0) { success }
        } }""",
        filter={"executions": {"trainNmae": "a"}},
    )

    assert "Did you mean 'trainName'" in answer["errors"][0]["message"]
    assert not BulkOperation.objects.exists()


@pytest.mark.parametrize("option", ["--train-nmae", "--train-na", "--cause"])
def test_the_command_refuses_an_option_that_is_not_the_kinds_own(db, option):
    RunFactory()

    output = command("bulk", "cancel", option, "a", "--all", "--yes")

    assert (output.code, option in output.err) == (2, True)
    assert not BulkOperation.objects.exists()
