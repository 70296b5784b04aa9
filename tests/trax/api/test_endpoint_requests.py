"""Requests that are malformed, too large, or that meet a server fault."""

import json

import pytest
from graphql import get_introspection_query

from operations.models import AuditEntry
from tests.support.factories import RunFactory
from tests.support.faults import column_missing

READ = "{ operations { bulkOperations { id } } }"


def send(api, body, content_type="application/json"):
    return api.http.post("/graphql", body, content_type)


def only_error(answer):
    [error] = answer["errors"]
    return error["message"]


def test_only_json_posts_are_served(api):
    assert api.http.get("/graphql", {"query": READ}).status_code == 405
    assert api.http.post("/graphql", {"query": READ}).status_code == 415
    assert send(api, READ, "application/graphql").status_code == 415
    assert send(api, json.dumps({"query": READ}), "text/plain").status_code == 415


@pytest.mark.parametrize(
    "body",
    [
        "{",
        b"\xff\xfe\xfd",
        "{}",
        '[{"query": "{ __typename }"}]',
        '{"query": 1}',
        '{"query": "{ __typename }", "variables": []}',
        '{"query": "{ __typename }", "operationName": "Other"}',
        '{"query": "{ __typename }", "query": "{ __typename }"}',
        '{"query": "{ oops"}',
        '{"query": "{ oops }"}',
        '{"query": "subscription { operations }"}',
        '{"query": "{ ...A } fragment A on RootQuery { ...A }"}',
        pytest.param("[" * 50_000, id="deep JSON"),
        pytest.param(json.dumps({"query": "{ a" * 3_000}), id="deep document"),
    ],
)
def test_a_malformed_request_is_a_400_with_a_message(api, body):
    response = send(api, body)
    assert (response.status_code, bool(only_error(response.json()))) == (400, True)


def test_a_body_above_the_limit_is_refused_by_name(api):
    response = send(api, {"query": READ + " " * 2**20})
    assert (response.status_code, "1 MiB" in only_error(response.json())) == (413, True)


def aliases(count):
    return " ".join(f"a{n}: cancelExecutions(ids: [1]) {{ count }}" for n in range(count))


def test_a_request_may_hold_50_operations(api):
    assert (
        len(api.post(f"mutation {{ operations {{ {aliases(50)} }} }}")["data"]["operations"]) == 50
    )


@pytest.mark.parametrize(
    ("document", "limit"),
    [
        (f"mutation {{ operations {{ {aliases(51)} }} }}", "50 operations"),
        (
            "mutation { a: operations { ...F } b: operations { ...F } }"
            f" fragment F on OperationsMutations {{ {aliases(26)} }}",
            "50 operations",
        ),
        ("{ __schema { types {" + " ofType {" * 20 + " name" + " }" * 23, "20 levels"),
        ("{" + " __typename" * 2_001 + " }", "2,000 fields"),
        ("{ a(b: [" + " 1" * 50_000 + "]) }", "50000 tokens"),
    ],
    ids=["aliases", "fragments", "depth", "fields", "tokens"],
)
def test_a_document_above_a_limit_runs_nothing(api, document, limit):
    assert limit in only_error(api.post(document))
    assert not AuditEntry.objects.exists()


def copies(count, field):
    return " ".join(f"c{n}: {field}" for n in range(count))


def on_runs(selection):
    return f"{{ operations {{ executions {{ {selection} }} }} }}"


@pytest.mark.parametrize(
    "document",
    [
        on_runs(f"items {{ {copies(200, 'failureReason')} }}"),
        on_runs(f"items {{ {copies(6, '__typename')} }}"),
        on_runs(copies(6, "items { failureReason }")),
        on_runs(copies(3, "items { ...F }"))
        + f" fragment F on ExecutionSummary {{ {copies(2, 'failureReason')} }}",
        on_runs("items { " + " ".join(f"... {{ c{n}: name }}" for n in range(6)) + " }"),
        on_runs(" ".join(f"items {{ c{n}: name }}" for n in range(6))),
        on_runs(f"items {{ {'a' * 101}: id }}"),
        f"mutation {{ operations {{ cancelExecutions(ids: [1]) {{ {copies(6, 'message')} }} }} }}",
        f"{{ {copies(6, '__schema { types { description } }')} }}",
        f"{{ __schema {{ types {{ fields {{ {copies(6, 'description')} }} }} }} }}",
        "{ " + copies(51, '__type(name: "Long") { name }') + " }",
    ],
    ids=[
        "text",
        "typename",
        "list",
        "levels",
        "inline",
        "merged",
        "long",
        "mutation",
        "schema",
        "in schema",
        "type",
    ],
)
def test_aliases_that_multiply_the_answer_are_refused(api, document):
    answer = api.post(document)

    assert (list(answer), answer["errors"][0]["extensions"]) == (
        ["errors"],
        {"code": "TRAX_TOO_LARGE"},
    )


@pytest.mark.parametrize(
    "document",
    [
        on_runs(f"items {{ {copies(5, 'name')} }}"),
        on_runs("items { " + "...F " * 20 + "}") + " fragment F on ExecutionSummary { ref: name }",
        f"{{ operations {{ {copies(50, 'executions { __typename rows: items { id } }')} }} }}",
        f"{{ {copies(50, 'operations { __typename health { status } }')} }}",
        "{ " + copies(20, '__type(name: "Long") { name fields { name } }') + " }",
    ],
    ids=["field", "fragment", "operation", "namespace", "type"],
)
def test_ordinary_aliases_and_fragments_are_answered(api, document):
    RunFactory()

    assert list(api.post(document)) == ["data"]


def outputs(run, count):
    return f"{{ operations {{ {copies(count, f'executionDetail(id: {run.pk}) {{ output }}')} }} }}"


def test_a_repeated_operation_is_stopped_at_32_mib(api, django_assert_max_num_queries):
    run = RunFactory(state="COMPLETED", output=json.dumps("x" * 2_000_000))

    with django_assert_max_num_queries(75):  # all 50 would take three each
        response = send(api, {"query": outputs(run, 50)})

    assert (response.status_code, "32 MiB" in only_error(response.json())) == (400, True)


def test_a_repeated_operation_is_answered_below_32_mib(api):
    run = RunFactory(state="COMPLETED", output=json.dumps("x" * 2_000_000))

    assert len(api.post(outputs(run, 16))["data"]["operations"]) == 16


def test_the_usual_introspection_query_is_within_the_limits(api):
    assert (
        api.post(get_introspection_query())["data"]["__schema"]["queryType"]["name"] == "RootQuery"
    )


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"startedAfter": "2026-04-03T09:00:00"}, "The time has no offset."),
        ({"startedAfter": "03/04/2026"}, "ISO 8601"),
        ({"startedAfter": "0001-01-01T00:00:00+02:00"}, "The year must be"),
        ({"manifestId": 2**63}, "fits in 64 bits"),
        ({"manifestId": 1.9}, "whole number"),
        ({"ids": [True]}, "whole number"),
        ({"trainName": "a\x00b"}, "trainName: Text cannot hold NUL"),
        ({"trainName": "a\ud800"}, "lone surrogate"),
    ],
)
def test_an_invalid_filter_value_is_a_clear_error(api, conditions, message):
    answer = api.post(
        """mutation ($filter: BulkOperationFilterInput!) { operations {
            startBulkOperation(kind: CANCEL, filter: $filter, expectedCount: 0) { success }
        } }""",
        filter={"executions": conditions},
    )

    assert message in only_error(answer)
    assert not AuditEntry.objects.exclude(result="INVALID").exists()


@pytest.mark.parametrize(
    ("table", "column"), [("trax_run", "cancel_requested"), ("trax_api_key", "digest")]
)
def test_a_server_fault_shows_only_a_log_reference(transactional_db, api, caplog, table, column):
    with column_missing(table, column):
        answer = api.post("mutation { operations { cancelExecutions(ids: [1]) { success } } }")

    [logged] = [record for record in caplog.records if record.name == "trax.api"]
    assert answer["errors"][0]["extensions"] == {"code": "TRAX_SERVER_ERROR"}
    assert logged.args[0] in only_error(answer)
    assert column in str(logged.exc_info[1])
    assert column not in str(answer)
