import json
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from runs.models import QueueEntry
from tests.support.batches import GraphQLBatches, HttpBatches, job
from tests.support.factories import ManifestFactory, RunFactory, UserFactory
from tests.support.interfaces import Api


def jobs(count, prefix="r"):
    return [job(f"{prefix}{n}") for n in range(count)]


def problem(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["title"]


@pytest.mark.parametrize(
    ("query", "body", "status", "words"),
    [
        ("", {"items": jobs(501)}, 413, "at most 500"),
        ("", {"items": [job("a", input={"padding": "x" * 2**20})]}, 413, "1 MiB"),
        ("", {"items": []}, 422, "no items"),
        ("", {"items": jobs(1), "surprise": True}, 400, "surprise"),
        ("", {"items": [job("a", priorty=1)]}, 400, "priorty"),
        ("", {"items": {}}, 400, "array"),
        ("", "[]", 400, "object"),
        ("", '{"items": [', 400, "not valid JSON"),
        ("", '{"items": [], "items": []}', 400, "repeated"),
        ("", '{"items": [{"priority": NaN}]}', 400, "NaN"),
        ("", "[" * 100_000, 400, "nested"),
        ("?mode=all", {"items": jobs(1)}, 400, "mode"),
        ("?mod=atomic", {"items": jobs(1)}, 400, "mod"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_request_is_refused_whole_with_its_cause(v1, query, body, status, words):
    code, title = problem(v1.send(f"queue/batch{query}", body))

    assert code == status
    assert words in title
    assert not QueueEntry.objects.exists()


def test_a_value_of_the_wrong_type_is_not_converted(v1):
    answer = v1.queue([job("a", priority="3"), job("b", priority=True), job("c", priority=1.5), 7])

    assert answer.statuses == [422] * 4


def test_a_batch_needs_json_a_key_and_the_permission(v1):
    body = json.dumps({"items": jobs(1)})
    viewer = HttpBatches(Api(UserFactory(role="Viewers")))

    assert problem(v1.api.http.post("/v1/queue/batch", body, content_type="text/plain"))[0] == 415
    assert problem(v1.api.http.get("/v1/queue/batch"))[0] == 405
    assert (
        problem(Client().post("/v1/queue/batch", body, content_type="application/json"))[0] == 401
    )
    assert problem(viewer.send("queue/batch", body))[0] == 403
    assert not QueueEntry.objects.exists()


@pytest.mark.parametrize("count", [0, 501])
def test_graphql_answers_a_refused_batch_as_data(api, count):
    answer = GraphQLBatches(api).queue(jobs(count))

    assert (answer.accepted, answer.results, answer.counts) == (False, [], {})


def test_the_quota_counts_items_across_doors_and_keys_and_renews(v1, settings):
    settings.TRAX_ITEMS_PER_MINUTE = 10
    other_key = GraphQLBatches(Api(v1.api.user))
    assert v1.queue(jobs(4, "a")).accepted
    assert other_key.queue(jobs(4, "b")).accepted

    refused = v1.send("queue/batch", {"items": jobs(4, "c")})

    assert problem(refused)[0] == 429
    assert not other_key.queue(jobs(4, "c")).accepted
    assert HttpBatches(Api(UserFactory(role="Operators"))).queue(jobs(4, "d")).accepted
    with time_machine.travel(timezone.now() + timedelta(seconds=int(refused["Retry-After"]))):
        assert v1.queue(jobs(4, "c")).counts == {"created": 4}


@pytest.mark.parametrize(
    ("name", "factory"), [("manifests", ManifestFactory), ("runs", RunFactory)]
)
def test_a_bulk_read_gives_the_rows_in_order_and_names_the_missing(v1, name, factory):
    ids = [2**53 + 1, 5, 2**31]
    factory(pk=2**31), factory(pk=2**53 + 1)

    by_query = v1.api.http.get(f"/v1/{name}?ids={','.join(map(str, ids))}").json()

    assert ([row["id"] for row in by_query["data"]], by_query["missing"]) == (
        [2**53 + 1, 2**31],
        [5],
    )
    assert v1.send(f"{name}/lookup", {"ids": ids}).json() == by_query


def test_large_ids_are_exact_as_input_output_and_cursor_in_graphql(api):
    ManifestFactory(pk=2**31), ManifestFactory(pk=2**53 + 1), ManifestFactory(pk=2**53 + 2)

    page = api.query(f"manifests(afterId: {2**53 + 2}, take: 1) {{ nextCursor }}")
    changed = api.mutate(
        "setManifestsEnabled(ids: $ids, enabled: false) { count }",
        ids=("[Long!]!", [2**31, 2**53 + 1]),
    )

    assert (page["nextCursor"], changed["count"]) == (2**53 + 1, 2)


@pytest.mark.parametrize("ids", ["", "1,x", "1.5", str(2**63), ",".join(["1"] * 1_001)], ids=len)
def test_a_bulk_read_refuses_bad_ids(v1, ids):
    assert problem(v1.api.http.get(f"/v1/runs?ids={ids}"))[0] == 400


def test_the_openapi_document_needs_a_key_and_refers_only_to_its_own_schemas(v1):
    response = v1.api.http.get("/v1/openapi.json")
    document = response.json()

    referred = {part.partition('"')[0] for part in response.text.split("#/components/schemas/")[1:]}
    assert (
        {"QueueItem", "ManifestUpdate", "BatchResponse"}
        <= referred
        <= document["components"]["schemas"].keys()
    )
    assert set(document["paths"]["/v1/manifests/batch"]) == {"post", "patch"}
    assert Client().get("/v1/openapi.json").status_code == 401


def test_an_unknown_route_is_a_problem_too(v1):
    code, title = problem(v1.send("queue/batch/", {"items": jobs(1)}))

    assert (code, "slash" in title) == (404, True)
