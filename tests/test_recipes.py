"""Runs the recipes, and the example of middleware, from their pages."""

import re
import sys
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import ModuleType, SimpleNamespace

import pytest
from django.utils import timezone, translation
from django.utils.http import http_date

from manifests.trains.sync import store_trains
from tests.support.factories import UserFactory
from tests.support.jobs import ended, finish, start_runs, states, waiting
from tests.support.processes import ROOT
from tests.support.trains import succeeds
from trax.testing import drain
from trax.trains import PermanentError, cause_opened, get_job, operation_halted, train

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(monkeypatch):
    """Imports the code under a heading as `recipe`. Keywords are the reader's own modules."""

    def load(heading, page="recipes", **modules):
        section = (ROOT / f"docs/how-to/{page}.md").read_text().split(f"\n## {heading}")[1]
        recipe = ModuleType("recipe")
        for name, module in {"recipe": recipe, **modules}.items():
            monkeypatch.setitem(sys.modules, name, module)
        exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], vars(recipe))
        return recipe

    return load


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.received.append((self.headers["Idempotency-Key"], body))
            status, wait = server.answers.pop(0) if server.answers else (200, None)
            self.send_response(status)
            if wait:
                self.send_header("Retry-After", wait)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.received = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def deliver(load, receiver):
    recipe = load("A webhook")

    def deliver(*answers):
        receiver.answers += answers
        url = f"http://127.0.0.1:{receiver.server_port}/"
        return recipe.deliver.enqueue(recipe.Webhook(url=url, payload={"paid": 7}))

    return deliver


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [(429, "120", 120), (503, "date", 600), (429, "soon", 60), (429, "9" * 12, 86_400)],
)
def test_the_webhook_waits_as_long_as_it_is_asked(deliver, receiver, status, header, seconds):
    earliest = timezone.now().replace(microsecond=0) + timedelta(seconds=seconds)
    job_id = deliver((status, http_date(earliest.timestamp()) if header == "date" else header))

    finish(*start_runs())

    [entry] = waiting()
    assert earliest <= entry.run_at <= timezone.now() + timedelta(seconds=seconds)
    assert (entry.retries_used, states(drain()), get_job(job_id).result) == (0, ["COMPLETED"], 200)
    assert receiver.received == [(entry.job.idempotency_key, b'{"paid": 7}')] * 2


@pytest.mark.parametrize(("status", "state"), [(500, "COMPLETED"), (404, "DEAD_LETTERED")])
def test_the_webhook_retries_only_what_may_pass(deliver, status, state):
    job_id = deliver((status, None))
    drain()

    assert get_job(job_id).state == state


def test_calls_to_the_api_are_spaced(load, nodes):
    pushed = []
    crm = SimpleNamespace(client=SimpleNamespace(push=pushed.append))
    load("A rate-limited API", crm=crm).push_all([1, 2, 3, 4])

    nodes.start(threads=4)

    starts = sorted(run.started_at for run in ended(4))
    assert sorted(pushed) == [1, 2, 3, 4]
    assert starts[-1] - starts[0] >= timedelta(seconds=0.19)  # two intervals, at the very least


def test_a_customers_payments_take_turns(load):
    added = []
    ledger = SimpleNamespace(add=lambda customer, cents, key: added.append(cents))
    recipe = load("One job at a time", billing=SimpleNamespace(ledger=ledger))
    store_trains()
    for customer, cents in [(1, 10), (1, 20), (2, 30)]:
        recipe.apply_payment.enqueue(recipe.Payment(customer_id=customer, cents=cents))

    finish(*start_runs())
    assert added == [10, 30]
    finish(*start_runs())
    assert added == [10, 30, 20]


@pytest.fixture
def poll_url(load, settings, client):
    settings.ROOT_URLCONF = load("Poll a result").__name__
    client.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    return client.post("/reports/").json()["poll"]


def test_the_owner_polls_until_there_is_a_result(poll_url, client):
    assert client.get(poll_url).json() == {"state": "QUEUED", "ended": False, "result": None}
    drain()

    assert client.get(poll_url).json()["result"]["file"].startswith("report-")


def test_nobody_polls_a_job_that_is_not_their_report(poll_url, client):
    client.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    urls = [poll_url, f"/reports/{succeeds.enqueue()}/", f"/reports/{10**30}/"]

    assert [client.get(url).status_code for url in urls] == [404] * 3


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("pager_works", [True, False])
def test_thirty_failures_on_two_nodes_page_once(load, nodes, pager_works):
    sent = {}

    def send(text, dedup_key):
        sent[dedup_key] = text
        if not pager_works:
            raise PermanentError("No signal.")

    recipe = load("Page once", oncall=SimpleNamespace(pager=SimpleNamespace(send=send)))
    train(lambda run: 1 / 0, name="sums", max_retries=0).enqueue_many([None] * 30)
    try:
        started = [nodes.start(threads=4) for _ in range(2)]
        ended(31)
        for node in started:
            nodes.shut_down(node, 5)
        drain()
    finally:
        cause_opened.disconnect(recipe.on_cause_opened)
        operation_halted.disconnect(recipe.on_operation_halted)

    assert list(sent.values()) == ["sums is failing. ZeroDivisionError: division by zero"]


def test_the_example_middleware_carries_the_language(load, settings):
    load("Write your own", page="middleware")
    settings.TRAX_MIDDLEWARE = ["recipe.Language"]
    with translation.override("fr"):
        train(lambda run: translation.get_language()).enqueue()

    assert [run.output for run in drain()] == ['"fr"']
