import json
import subprocess
import sys
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import time_machine

from manifests.models import Manifest
from operations.batches import writes
from runs.models import QueueEntry, SentSignal
from tests.support.batches import job
from tests.support.factories import UserFactory
from tests.support.interfaces import Api
from trax import client as client_module
from trax.client import Client, ClientError


@pytest.fixture
def waits(monkeypatch):
    """The client's sleeps, recorded instead of slept."""
    slept = []
    monkeypatch.setattr(client_module, "sleep", lambda seconds: seconds and slept.append(seconds))
    return slept


@pytest.fixture
def scripted(waits):
    """A server that gives scripted answers: item statuses, an HTTP status, bytes, or silence."""
    script, received = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            items = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["items"]
            received.append([item["ref"] for item in items])
            step = script.pop(0)
            if step == "silence":
                return
            if isinstance(step, bytes):
                self.wfile.write(step)
                return
            status, headers = step if isinstance(step, tuple) else (200, {})
            body = {"title": "No."}
            if status == 200:
                body = {
                    "results": [
                        {"status": s, "id": 1, "version": None, "error": None} for s in step
                    ]
                }
            self.send_response_only(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        do_PATCH = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def client(*steps, **options):
            script.extend(steps)
            return Client(f"http://127.0.0.1:{server.server_port}", "key", **options), received

        yield client
        server.shutdown()


def test_the_client_works_end_to_end(trax):
    """Against a real server: a list too long and too large for one request, then each verb."""
    client = Client(trax.serve("--no-jobs").url, Api(UserFactory(role="Operators")).key)
    small = [job(f"s{n}") for n in range(1_100)]
    wide = [job(f"w{n}", input={"padding": "é" * 50_000}) for n in range(9)]
    items = [*small, job("bad", priority=999), *wide, job("huge", input={"padding": "x" * 2**20})]

    results = client.queue(iter(items))

    assert list(results) == [item["ref"] for item in items]
    assert {ref: r.status for ref, r in results.items() if not r.ok} == {"bad": 422, "huge": 413}
    assert list(results["bad"].fields) == ["priority"]
    assert {ref: r.id for ref, r in results.items() if r.ok} == dict(
        QueueEntry.objects.values_list("external_id", "pk")
    )

    assert [client.signal("s0", "go", {"n": 1}, ref="hook") for _ in range(2)] == [True, False]
    assert client.signal(results["s0"].id, "go")
    assert SentSignal.objects.filter(job=results["s0"].id).count() == 2

    assert client.create_manifests([job("m")], atomic=True)["m"].version == 1
    assert client.update_manifests([{"ref": "m", "version": 1, "priority": 3}])["m"].version == 2
    assert client.delete_manifests([{"ref": "m", "version": 2}])["m"].ok
    assert not Manifest.objects.exists()


def test_it_resends_only_the_items_that_can_be_retried(scripted):
    client, received = scripted([201, 500, 422, 424], [201, 201])

    results = client.create_manifests(map(job, "abcd"))

    assert received == [["a", "b", "c", "d"], ["b", "d"]]
    assert [result.status for result in results.values()] == [201, 201, 422, 201]


def test_it_gives_up_on_an_item_after_its_attempts(scripted):
    client, received = scripted([500], [500], attempts=2)

    assert client.queue([job("a")])["a"].status == 500
    assert len(received) == 2


def test_it_waits_as_long_as_retry_after_says(scripted, waits):
    client, _ = scripted((429, {"Retry-After": "17"}), [200])

    assert client.update_manifests([{"ref": "a", "version": 1}])["a"].ok
    assert waits == [17]


@pytest.mark.parametrize(
    "date",
    [
        "Wed, 21 Oct 2026 07:28:40 GMT",
        "Wednesday, 21-Oct-26 07:28:40 GMT",
        "Wed Oct 21 07:28:40 2026",
    ],
)
def test_a_retry_after_date_is_read_by_the_servers_clock(scripted, waits, date):
    now = "Wed, 21 Oct 2026 07:28:00 GMT"
    client, _ = scripted((503, {"Retry-After": date, "Date": now}), [201])

    assert client.queue([job("a")])["a"].ok
    assert waits == [40]


@time_machine.travel(datetime(2026, 10, 21, 7, 28, tzinfo=UTC), tick=False)
def test_it_uses_its_own_clock_for_an_answer_with_no_date(scripted, waits):
    client, _ = scripted((429, {"Retry-After": "Wed, 21 Oct 2026 07:28:40 GMT"}), [201])

    client.queue([job("a")])

    assert waits == [40]


@pytest.mark.parametrize(
    "after", ["86400", "9" * 5_000, "Fri, 31 Dec 9999 23:59:59 GMT"], ids=["day", "huge", "date"]
)
def test_a_very_long_retry_after_raises_with_the_results_so_far(scripted, waits, after):
    client, _ = scripted([201] * 500, (503, {"Retry-After": after}))

    with pytest.raises(ClientError, match="Retry-After") as raised:
        client.queue(job(f"r{n}") for n in range(501))

    assert (len(raised.value.results), waits) == (500, [])
    assert raised.value.retry_after >= 86_400


def test_max_wait_allows_a_longer_retry_after(scripted, waits):
    client, _ = scripted((429, {"Retry-After": "3600"}), [201], max_wait=3_600)

    client.queue([job("a")])

    assert waits == [3_600]


def raw(status, body=b"", header="Server: gateway"):
    head = f"HTTP/1.1 {status} Odd\r\nContent-Type: application/json\r\n{header}\r\n\r\n"
    return head.encode() + body


MALFORMED = {
    "empty": raw(503),
    "null": raw(503, b"null"),
    "list": raw(503, b'["results"]'),
    "broken": raw(503, b'{"title": '),
    "not text": raw(503, b"\xff\xfe\xfd"),
    "deep": raw(503, b"[" * 100_000),
    "null results": raw(503, b'{"results": null}'),
    "too few results": raw(200, b'{"results": []}'),
    "other results": raw(200, b'{"results": ["ok"]}'),
    "text status": raw(200, b'{"results": [{"status":"ok","id":1,"version":1,"error":null}]}'),
    "cut off": raw(200, b'{"results": [', "Content-Length: 99"),
    "huge length": raw(502, b"", f"Content-Length: {10**30}"),
    "bad chunk": raw(502, b"-5\r\n", "Transfer-Encoding: chunked"),
    "not HTTP": b"hello\r\n",
    "junk quota": raw(429, b"{}", "X-Items-Per-Minute: lots"),
    "no quota": raw(429, b"{}", "X-Items-Per-Minute: 0"),
    "junk wait": raw(429, b"{}", "Retry-After: -1"),
    "past date": raw(429, b"{}", "Retry-After: Thu, 01 Jan 1970 00:00:00 GMT"),
    "no such date": raw(429, b"{}", f"Retry-After: Thu, 01 Jan {10**30} 00:00:00 GMT"),
}


@pytest.mark.parametrize("response", MALFORMED)
def test_a_malformed_response_is_retried(scripted, response):
    client, _ = scripted(MALFORMED[response], [201])

    assert client.queue([job("a")])["a"].status == 201


@pytest.mark.parametrize("response", MALFORMED)
def test_repeated_malformed_responses_raise_with_the_results_so_far(scripted, response):
    client, _ = scripted([201] * 500, MALFORMED[response], MALFORMED[response], attempts=2)

    with pytest.raises(ClientError) as raised:
        client.queue(job(f"r{n}") for n in range(501))

    assert len(raised.value.results) == 500


def test_an_update_is_not_repeated_after_a_success_that_cannot_be_read(scripted):
    client, received = scripted(MALFORMED["cut off"])

    with pytest.raises(ClientError):
        client.update_manifests([{"ref": "a", "version": 1}])

    assert len(received) == 1


def test_it_shrinks_its_batches_to_fit_the_quota(scripted):
    client, received = scripted(
        (429, {"Retry-After": "60", "X-Items-Per-Minute": "2"}), [201, 201], [201]
    )

    assert len(client.queue(map(job, "abc"))) == 3
    assert received[1:] == [["a", "b"], ["c"]]


@pytest.mark.parametrize("fault", ["silence", (503, {})])
def test_a_create_is_repeated_after_a_lost_response(scripted, fault):
    client, received = scripted(fault, [200])

    assert client.queue([job("a")])["a"].ok
    assert received == [["a"], ["a"]]


@pytest.mark.parametrize("fault", ["silence", (503, {})])
def test_an_update_is_not_repeated_after_a_lost_response(scripted, fault):
    client, received = scripted(fault)

    with pytest.raises(ClientError):
        client.update_manifests([{"ref": "b", "version": 1}])
    assert received == [["b"]]


def test_a_refused_request_raises_with_the_results_so_far(scripted):
    client, _ = scripted([201] * 500, (403, {}))

    with pytest.raises(ClientError, match="HTTP 403") as raised:
        client.queue(job(f"r{n}") for n in range(501))

    assert (raised.value.status, len(raised.value.results)) == (403, 500)


@pytest.mark.parametrize(
    ("items", "words"),
    [
        ([job(f"r{n}") for n in range(501)], "cannot be split"),
        ([job(ref, input={"padding": "x" * 600_000}) for ref in "ab"], "cannot be split"),
        ([job("a"), job("a", priority=1)], "Two different items"),
        ([{"train": "test.succeeds"}], "needs a ref"),
    ],
    ids=["count", "bytes", "repeat", "no ref"],
)
def test_it_refuses_before_sending_anything(scripted, items, words):
    client, received = scripted()

    with pytest.raises(ValueError, match=words):
        client.queue(items, atomic=True)
    assert received == []


def test_it_does_not_import_django():
    check = "import sys, trax.client; sys.exit('django' in sys.modules)"

    assert subprocess.call([sys.executable, "-c", check]) == 0


def test_its_limits_match_the_servers():
    assert (client_module.MAX_ITEMS, client_module.MAX_BYTES) == (
        writes.MAX_ITEMS,
        writes.MAX_BYTES,
    )
