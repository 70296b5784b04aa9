"""Each filter of each list picks its rows, and the same ones on both databases."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
)
from trax.api.graphql.schema import schema

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
AT_NOON = '"2026-06-01T14:00:00+02:00"'
INSTANT = timedelta(microseconds=1)

RUNS, MANIFESTS = "executions%s", "manifests%s"
LETTERS, QUEUE = "deadLetters { deadLetters%s }", "workQueue { workQueues%s }"
GROUPS = "manifestGroups { groups%s }"
FACTORIES = {
    RUNS: RunFactory,
    MANIFESTS: ManifestFactory,
    LETTERS: DeadLetterFactory,
    QUEUE: EntryFactory,
    GROUPS: GroupFactory,
}


def ended(at):
    return {"state": "COMPLETED", "ended_at": at}


# The list, the argument, the column, a value that matches, and one that does not.
CASES = [
    (RUNS, "trainState: FAILED", "state", "FAILED", "CANCELLED"),
    (RUNS, 'trainName: "mail"', "train_name", "mail", "Mail"),
    (RUNS, f"startedAfter: {AT_NOON}", "started_at", NOON, NOON - INSTANT),
    (RUNS, f"startedBefore: {AT_NOON}", "started_at", NOON, NOON + INSTANT),
    (RUNS, f"endedAfter: {AT_NOON}", ended, NOON, NOON - INSTANT),
    (RUNS, f"endedBefore: {AT_NOON}", ended, NOON, NOON + INSTANT),
    (RUNS, "hideAdminTrains: true", "train_name", "trax.pruner", "trax.prune"),
    (RUNS, "failureClass: CONFLICT", "failure_class", "CONFLICT", "TRANSIENT"),
    (RUNS, 'externalId: "a"', "job__external_id", "a", "ab"),
    (RUNS, "parentId: 7", "parent_id", 7, None),
    (RUNS, 'hostName: "web"', "host_name", "web", "web-1"),
    (RUNS, 'failureJunction: "call"', "failure_junction", "call", "recall"),
    (RUNS, 'failureReasonContains: "éCHEC"', "failure_reason", "Un\nÉchec", "Un echec"),
    (RUNS, 'failureReasonContains: "5%"', "failure_reason", "At 5%.", "At 50."),
    (RUNS, r'failureReasonContains: "[.*\\"', "failure_reason", "a[.*\\b", "a[xy\\b"),
    (MANIFESTS, "isEnabled: false", "is_enabled", False, True),
    (MANIFESTS, "scheduleType: DEPENDENT", "schedule_type", "DEPENDENT", "ON_DEMAND"),
    (MANIFESTS, 'nameContains: "mail"', "train_name", "shop.mail.send", "shop.Mail.send"),
    (MANIFESTS, 'externalIdContains: "A_B"', "external_id", "xa_bx", "xa-bx"),
    (MANIFESTS, "hideAdminTrains: true", "train_name", "mail", "trax.prune"),
    (LETTERS, "status: RETRIED", "status", "RETRIED", "ACKNOWLEDGED"),
    (LETTERS, 'trainName: "mail"', "train_name", "mail", "mailer"),
    (LETTERS, 'cause: "abc"', "cause", "abc", "abcd"),
    (LETTERS, 'reasonContains: "TIME"', "reason", "A timeout", "A refusal"),
    (LETTERS, f"after: {AT_NOON}", "created_at", NOON, NOON - INSTANT),
    (LETTERS, f"before: {AT_NOON}", "created_at", NOON, NOON + INSTANT),
    (QUEUE, "status: CANCELLED", "status", "CANCELLED", "QUEUED"),
    (QUEUE, 'trainName: "mail"', "train_name", "mail", "mailer"),
    (GROUPS, 'nameContains: "a_b"', "name", "xa_bx", "xA_Bx"),
]


def listed(api, field, arguments):
    page = api.query(field % f"({arguments}) {{ totalCount items {{ id }} }}")
    assert page["totalCount"] == len(page["items"])
    return [item["id"] for item in page["items"]]


@pytest.mark.parametrize(
    ("field", "argument", "column", "match", "other"), CASES, ids=[case[1] for case in CASES]
)
def test_a_filter_keeps_the_rows_that_match(api, field, argument, column, match, other):
    wanted, _ = (
        FACTORIES[field](**column(value) if callable(column) else {column: value})
        for value in (match, other)
    )

    assert listed(api, field, argument) == [wanted.pk]


@pytest.mark.parametrize("field", [RUNS, LETTERS, QUEUE])
def test_a_list_can_be_narrowed_to_one_manifest(api, field):
    wanted, *_ = (
        FACTORIES[field](manifest=job) for job in [*ManifestFactory.create_batch(2), None]
    )

    assert listed(api, field, f"manifestId: {wanted.manifest_id}") == [wanted.pk]


def test_runs_and_manifests_can_be_narrowed_to_one_group(api):
    group = GroupFactory(name="night")
    run = RunFactory(manifest=ManifestFactory(group=group))
    RunFactory(manifest=ManifestFactory())

    assert listed(api, RUNS, f"manifestGroupId: {group.pk}") == [run.pk]
    assert listed(api, MANIFESTS, f"manifestGroupId: {group.pk}") == [run.manifest_id]


@pytest.mark.parametrize("field", [RUNS, MANIFESTS, LETTERS, QUEUE])
def test_ids_pick_those_rows(api, field):
    first, _, third = (row.pk for row in FACTORIES[field].create_batch(3))

    assert listed(api, field, f"ids: [{first}, {third}, {third}, 0]") == [third, first]


@pytest.mark.parametrize("field", [RUNS, MANIFESTS, LETTERS, QUEUE])
def test_an_empty_id_list_picks_no_rows(api, field):
    FACTORIES[field]()

    assert listed(api, field, "ids: []") == []


@pytest.mark.parametrize(
    ("field", "namespace", "name"),
    [
        (RUNS, "OperationsQueries", "executions"),
        (MANIFESTS, "OperationsQueries", "manifests"),
        (LETTERS, "DeadLetterQueries", "deadLetters"),
        (QUEUE, "WorkQueueQueries", "workQueues"),
        (GROUPS, "ManifestGroupQueries", "groups"),
    ],
)
def test_a_blank_or_null_value_is_no_filter(api, field, namespace, name):
    row = FACTORIES[field]()
    arguments = schema.graphql_schema.get_type(namespace).fields[name].args
    texts = [name for name, argument in arguments.items() if str(argument.type) == "String"]

    for blank in ('""', '" "', "null"):
        assert listed(api, field, " ".join(f"{name}: {blank}" for name in texts)) == [row.pk]


def test_a_row_must_match_every_filter(api):
    wanted = RunFactory(train_name="mail", state="FAILED")
    RunFactory(train_name="mail")
    RunFactory(state="FAILED")

    assert listed(api, RUNS, 'trainName: "mail", trainState: FAILED') == [wanted.pk]


@pytest.mark.parametrize(
    ("argument", "kind", "value", "advice"),
    [
        ("startedAfter", "DateTime", "2026-06-01T12:00:00", "no offset"),
        ("afterId", "Long", 2**63, "64 bits"),
        ("parentId", "Long", 1.5, "whole number"),
        ("trainName", "String", "a\x00", "trainName: Text cannot hold NUL"),
        ("hostName", "String", "\ud800", "lone surrogate"),
        ("failureReasonContains", "String", "x" * 1_001, "failureReasonContains: "),
        ("ids", "[Long!]", list(range(1_001)), "ids: "),
    ],
    ids=["naive", "huge", "fraction", "nul", "surrogate", "long", "many"],
)
def test_a_value_that_cannot_be_used_is_a_clear_error(api, argument, kind, value, advice):
    document = f"query ($v: {kind}) {{ operations {{ executions({argument}: $v) {{ take }} }} }}"

    [error] = api.post(document, v=value)["errors"]

    assert advice in error["message"]
