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


def test_a_batch_must_be_json(v1):
    body = json.dumps({"items": jobs(1)})

    response = v1.api.http.post("/v1/queue/batch", body, content_type="text/plain")

    assert problem(response)[0] == 415
    assert not QueueEntry.objects.exists()


def test_a_batch_cannot_be_sent_with_get(v1):
    assert problem(v1.api.http.get("/v1/queue/batch"))[0] == 405
    assert not QueueEntry.objects.exists()


def test_a_batch_needs_an_api_key(db):
    response = Client().post("/v1/queue/batch", {"items": jobs(1)}, "application/json")

    assert problem(response)[0] == 401
    assert not QueueEntry.objects.exists()


def test_a_viewer_may_not_send_a_batch(db):
    viewer = HttpBatches(Api(UserFactory(role="Viewers")))

    assert problem(viewer.send("queue/batch", {"items": jobs(1)}))[0] == 403
    assert not QueueEntry.objects.exists()


@pytest.mark.parametrize("count", [0, 501])
def test_graphql_answers_a_refused_batch_as_data(api, count):
    answer = GraphQLBatches(api).queue(jobs(count))

    assert (answer.accepted, answer.results, answer.counts) == (False, [], {})


@pytest.fixture
def over_quota(v1, settings):
    """The response to a batch after its user has sent 8 of 10 items, with two keys."""
    settings.TRAX_ITEMS_PER_MINUTE = 10
    assert v1.queue(jobs(4, "a")).accepted
    assert GraphQLBatches(Api(v1.api.user)).queue(jobs(4, "b")).accepted
    return v1.send("queue/batch", {"items": jobs(4, "c")})


def test_the_quota_is_shared_by_a_users_keys_and_interfaces(v1, over_quota):
    assert problem(over_quota)[0] == 429
    assert not GraphQLBatches(Api(v1.api.user)).queue(jobs(4, "c")).accepted


def test_each_user_has_a_separate_quota(over_quota):
    assert HttpBatches(Api(UserFactory(role="Operators"))).queue(jobs(4, "d")).accepted


def test_the_quota_renews_at_the_time_in_retry_after(v1, over_quota):
    with time_machine.travel(timezone.now() + timedelta(seconds=int(over_quota["Retry-After"]))):
        assert v1.queue(jobs(4, "c")).counts == {"created": 4}


@pytest.mark.parametrize(
    ("name", "factory"), [("manifests", ManifestFactory), ("runs", RunFactory)]
)
def test_a_bulk_read_answers_for_each_id_in_order(v1, name, factory):
    ids = [2**53 + 1, 5, 2**31]
    factory(pk=2**31), factory(pk=2**53 + 1)

    by_query = v1.api.http.get(f"/v1/{name}?ids={','.join(map(str, ids))}").json()

    assert ([row["id"] for row in by_query["data"]], by_query["missing"]) == (
        [2**53 + 1, 2**31],
        [5],
    )
    assert v1.send(f"{name}/lookup", {"ids": ids}).json() == by_query


def test_graphql_keeps_64_bit_ids_exact(api):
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


def test_the_openapi_document_refers_only_to_its_own_schemas(v1):
    response = v1.api.http.get("/v1/openapi.json")
    document = response.json()

    referred = {part.partition('"')[0] for part in response.text.split("#/components/schemas/")[1:]}
    assert (
        {"QueueItem", "ManifestUpdate", "BatchResponse"}
        <= referred
        <= document["components"]["schemas"].keys()
    )


def test_the_openapi_document_lists_each_method_of_a_path(v1):
    document = v1.api.http.get("/v1/openapi.json").json()

    assert set(document["paths"]["/v1/manifests/batch"]) == {"post", "patch"}


def test_the_openapi_document_needs_an_api_key(db):
    assert Client().get("/v1/openapi.json").status_code == 401


def test_an_unknown_route_answers_with_problem_json(v1):
    code, title = problem(v1.send("queue/batch/", {"items": jobs(1)}))

    assert (code, "slash" in title) == (404, True)
