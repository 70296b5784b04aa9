"""What every list has in common: order, pages, counts and cost."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from manifests.models import ManifestGroup
from runs.models import Step
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    many,
)
from tests.support.interfaces import all_fields

LISTS = {
    "ExecutionSummary": ("executions%s", RunFactory),
    "ManifestSummary": ("manifests%s", ManifestFactory),
    "DeadLetterSummary": ("deadLetters { deadLetters%s }", DeadLetterFactory),
    "WorkQueueSummary": ("workQueue { workQueues%s }", EntryFactory),
    "ManifestGroupSummary": (
        "manifestGroups { groups%s }",
        lambda: GroupFactory(name=f"group {ManifestGroup.objects.count()}"),
    ),
}
each_list = pytest.mark.parametrize(("field", "make"), LISTS.values(), ids=LISTS)
PAGE_FIELDS = "totalCount skip take nextCursor isEstimatedCount isCountCapped"


def page(api, field, arguments="skip: 0"):
    answer = api.query(field % f"({arguments}) {{ items {{ id }} {PAGE_FIELDS} }}")
    return answer | {"items": [item["id"] for item in answer["items"]]}


@each_list
def test_a_cursor_visits_every_row_once_newest_first(api, field, make):
    oldest, middle, newest = (make().pk for _ in range(3))

    first = page(api, field, "take: 2")
    make()
    second = page(api, field, f"take: 2, afterId: {first['nextCursor']}")
    last = page(api, field, f"afterId: {second['nextCursor']}")

    assert first == {
        "items": [newest, middle],
        "totalCount": 3,
        "skip": 0,
        "take": 2,
        "nextCursor": middle,
        "isEstimatedCount": False,
        "isCountCapped": False,
    }
    assert (second["items"], second["totalCount"]) == ([oldest], 4)
    assert (last["items"], last["nextCursor"]) == ([], None)


@each_list
def test_take_has_a_default_and_a_maximum(api, field, make):
    assert page(api, field)["take"] == 25
    assert page(api, field, "take: 501")["take"] == 500


@each_list
def test_take_and_skip_are_raised_to_their_minimums(api, field, make):
    _, newest = make().pk, make().pk

    assert page(api, field, "take: 0, skip: -1")["items"] == [newest]


@each_list
def test_skip_leaves_out_the_first_rows(api, field, make):
    oldest, _ = make().pk, make().pk

    assert page(api, field, "skip: 1")["items"] == [oldest]
    assert page(api, field, "skip: 10000")["items"] == []


@each_list
def test_a_skip_that_is_too_deep_is_an_error(api, field, make):
    answer = api.post(f"{{ operations {{ {field % '(skip: 10001) { take }'} }} }}")

    assert [error["extensions"]["code"] for error in answer["errors"]] == ["TRAX_SKIP_TOO_DEEP"]


def test_runs_can_be_walked_oldest_first(api):
    ids = [run.pk for run in RunFactory.create_batch(3)]

    assert page(api, "executions%s", f"order: OLDEST, afterId: {ids[0]}")["items"] == ids[1:]


@pytest.mark.parametrize("big", [2**31, 2**53 + 1])
def test_a_large_id_is_exact_as_input_output_and_cursor(api, big):
    RunFactory(id=big)
    RunFactory(id=big + 1)

    assert page(api, "executions%s", f"afterId: {big + 1}")["nextCursor"] == big
    assert page(api, "executions%s", f"ids: [{big}]")["items"] == [big]


@pytest.fixture
def queries(api, row_type):
    """A function that reads every field of up to six rows, and returns the SQL that it took."""
    fields = all_fields(row_type)
    for number in range(6):
        job = ManifestFactory(
            group=GroupFactory(name=f"group {number}"), schedule_type="CRON", cron="0 * * * *"
        )
        run = RunFactory(manifest=job)
        Step.objects.create(run=run, position=0, name="load", started_at=run.started_at)
        DeadLetterFactory(manifest=job, status="RETRIED", requeued_as=run.entry)

    def read(take):
        with CaptureQueriesContext(connection) as captured:
            answer = api.query(LISTS[row_type][0] % f"(take: {take}) {{ items {fields} }}")
        assert len(answer["items"]) == take
        return [query["sql"] for query in captured]

    read(1)  # a key's first use costs an extra query
    return read


@pytest.mark.parametrize("row_type", LISTS)
def test_a_lists_queries_do_not_grow_with_its_rows(queries, row_type):
    assert len(queries(6)) == len(queries(1))


@pytest.mark.parametrize("row_type", LISTS)
def test_a_list_does_not_read_secrets_or_stack_traces(queries, row_type):
    assert not any('"secrets"' in sql or '"stack_trace"' in sql for sql in queries(6))


@pytest.mark.slow
def test_a_large_list_says_whether_its_count_is_exact(api):
    """The count is estimated for a whole list on PostgreSQL, and capped for a text search."""
    many(DeadLetterFactory, 10_001, run=None, reason="Timeout")
    connection.cursor().execute("ANALYZE trax_dead_letter")

    def count(arguments):
        answer = page(api, LISTS["DeadLetterSummary"][0], f"take: 1, {arguments}")
        return answer["totalCount"], answer["isEstimatedCount"], answer["isCountCapped"]

    assert count("") == (10_001, connection.vendor == "postgresql", False)
    assert count("status: AWAITING_INTERVENTION") == (10_001, False, False)
    assert count('reasonContains: "timeout"') == (10_000, False, True)
    assert count('reasonContains: "refused"') == (0, False, False)
