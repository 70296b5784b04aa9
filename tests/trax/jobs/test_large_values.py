"""Large inputs and results: their limits, and that no statement or answer grows with them."""

import csv
import io
import json
from contextlib import contextmanager

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test.utils import CaptureQueriesContext

from manifests.models import Manifest
from operations.spreadsheets import Sheet
from runs import models
from tests.support.factories import (
    DeadLetterFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    decision,
)
from tests.support.interfaces import Api, all_fields, command
from tests.support.trains import Job, succeeds
from tests.trax.console import support as console
from trax.client import Client
from trax.console.base.downloads import download_routes
from trax.core.db import many_rows, sizes
from trax.core.errors import Invalid
from trax.core.inputs import input_type
from trax.core.inputs.stored import MAX_INPUT_BYTES
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db

SIZE = 200_000
LARGE = json.dumps({"n": 7, "padding": "x" * SIZE})


@train(name="large.echo")
def echo(run, text: str):
    return text


@pytest.fixture
def bytes_read(monkeypatch):
    """Gives a list that gets the size of the text in each fetch from the database."""

    @contextmanager
    def measuring():
        fetches = []

        def counting(name):
            def fetch(self, *arguments):
                rows = getattr(self.cursor, name)(*arguments)
                fetches.append(sum(len(it) for row in rows for it in row if isinstance(it, str)))
                return rows

            return fetch

        with monkeypatch.context() as patch:
            for name in ("fetchmany", "fetchall"):
                patch.setattr(CursorWrapper, name, counting(name), raising=False)
            yield fetches

    return measuring


@pytest.fixture
def operator():
    return console.Console(UserFactory(role="Operators"))


@pytest.fixture
def retried():
    """The last run of a job with a large input and result, and 20 failures before it."""
    job = DeadLetterFactory(run__job__input=LARGE).run.job
    RunFactory.create_batch(19, job=job, state="FAILED")
    return RunFactory(job=job, state="COMPLETED", output=LARGE)


@pytest.fixture
def small_answers(monkeypatch):
    """Room for two large jobs, and not for three."""
    monkeypatch.setattr(sizes, "MAX_ANSWER_BYTES", 5 * SIZE)


def completed(count):
    return RunFactory.create_batch(count, state="COMPLETED", job__input=LARGE, output=LARGE)


def test_an_input_and_a_result_can_have_exactly_8_mib():
    text = "é" * 1_000 + "x" * (MAX_INPUT_BYTES - 2_002)
    job_id = echo.enqueue(text)
    drain()

    assert get_job(job_id).result == text
    with pytest.raises(Invalid, match="larger than 8 MiB: 8,388,609 bytes"):
        echo.enqueue(text + "x")


def test_too_long_a_list_is_refused_before_its_items_are_walked(monkeypatch):
    monkeypatch.delattr(input_type, "split")

    with pytest.raises(Invalid, match="larger than 8 MiB"):
        input_type.InputType(list[Job]).accept([Job(padding="x" * 1_000)] * 9_000)


def test_a_manifest_keeps_a_smaller_limit(api):
    item = {"ref": "a", "train": echo.name, "input": "x" * 256 * 1024}
    answer = api.http.post("/v1/manifests/batch", {"items": [item]}, "application/json").json()

    assert "larger than 256 KiB" in answer["results"][0]["error"]["fields"]["input"]


def statement_sizes(write):
    sent = []

    def measure(execute, sql, params, *rest):
        values = params.values() if isinstance(params, dict) else params or ()
        sent.append(sum(len(str(value).encode()) for value in values))
        return execute(sql, params, *rest)

    with connection.execute_wrapper(measure):
        write()
    return sent


def test_enqueue_many_bounds_each_statement_by_bytes_and_keeps_the_order():
    inputs = (Job(n=n, padding="€" * 400_000) for n in range(8))

    sent = statement_sizes(lambda: succeeds.enqueue_many(inputs))

    assert 3_000_000 < max(sent) < sizes.MAX_STATEMENT_BYTES
    stored = models.Job.objects.order_by("pk").values_list("input", flat=True)
    assert [json.loads(text)["n"] for text in stored] == list(range(8))


def test_writes_of_many_rows_bound_each_statement_by_bytes():
    group = ManifestFactory().group
    rows = ManifestFactory.build_batch(25, input=LARGE, group=group)

    inserts = statement_sizes(lambda: many_rows.insert(rows))
    for row in rows:
        row.input = json.dumps([row.external_id, LARGE])
    updates = statement_sizes(lambda: many_rows.save_locked(rows, ["input"]))

    assert SIZE < max(*inserts, *updates) < sizes.MAX_STATEMENT_BYTES
    stored = Manifest.objects.in_bulk([row.pk for row in rows])
    assert all(stored[row.pk].external_id == json.loads(stored[row.pk].input)[0] for row in rows)


@pytest.mark.parametrize(
    "page", [console.RUNS, console.QUEUE, console.LETTERS, console.OVERVIEW, console.CAUSES]
)
def test_a_list_reads_no_whole_value(operator, retried, bytes_read, page):
    query = {"status": "all"} if page in (console.QUEUE, console.LETTERS) else {}
    with bytes_read() as fetches:
        assert operator.get(console.url(page, **query)).status_code == 200

    assert 0 < sum(fetches) < SIZE


def test_a_search_reads_no_whole_value(operator, retried, bytes_read):
    completed(2)
    with bytes_read() as fetches:
        page = operator.get(console.url(console.JOBS, q="n=7"))

    assert console.text(page).count('{"n": 7, "padding": "xxx') == 3
    assert sum(fetches) < SIZE


def test_a_job_is_read_once_however_many_attempts_it_has(api, operator, retried, bytes_read):
    for read in (
        lambda: get_job(retried.job_id).input,
        lambda: command("job", retried.job_id),
        lambda: api.http.get("/v1/jobs", {"ids": retried.job_id}),
        lambda: api.query(f"job(id: {retried.job_id}) {all_fields('Job')}"),
        lambda: operator.get(console.url(console.JOBS, "change", retried.job_id)),
        lambda: operator.get(console.row_url(retried)),
    ):
        with bytes_read() as fetches:
            read()
        assert 2 * SIZE < sum(fetches) < 3 * SIZE


def test_get_job_leaves_nothing_to_read_later(retried):
    job = get_job(retried.job_id)

    with CaptureQueriesContext(connection) as queries:
        assert job.input == job.result == job.masked_result == json.loads(LARGE)
        assert [run.stack_trace for run in job.runs] == [""] * 21
    assert not queries


def test_waiting_for_a_job_does_not_read_its_input_at_each_poll(transactional_db, bytes_read):
    job = get_job(succeeds.enqueue(Job(padding="x" * SIZE)))

    with bytes_read() as fetches, pytest.raises(TimeoutError, match="still QUEUED"):
        job.wait(timeout=0.1)

    assert sum(fetches) < 2 * SIZE


def test_graphql_reads_a_value_only_if_it_is_asked_for(api, retried, bytes_read):
    with bytes_read() as fetches:
        api.query(f"job(id: {retried.job_id}) {{ state runs {all_fields('ExecutionSummary')} }}")
        api.query(f"executionDetail(id: {retried.pk}) {{ trainState childCount }}")
        api.query(f"executions {{ items {all_fields('ExecutionSummary')} }}")
        api.query(f"workQueue {{ workQueues {{ items {all_fields('WorkQueueSummary')} }} }}")

    assert sum(fetches) < SIZE


def test_a_page_shows_the_start_of_a_large_value_and_links_to_the_rest(operator, retried):
    page = operator.get(console.row_url(retried))
    assert len(page.content) < SIZE / 2
    assert "?whole=Input" in console.links(page)

    whole = operator.get(console.row_url(retried), {"whole": "Input"})
    assert console.text(whole).count(LARGE) == 1


def test_too_large_an_answer_is_refused_before_it_is_read(api, small_answers, bytes_read):
    ids = [run.job_id for run in completed(3)]
    manifests = [it.pk for it in ManifestFactory.create_batch(5, input=LARGE)]

    for route, wanted in (("jobs", ids), ("manifests", manifests)):
        with bytes_read() as fetches:
            refusal = api.http.post(f"/v1/{route}/lookup", {"ids": wanted}, "application/json")
        answer = api.http.post(f"/v1/{route}/lookup", {"ids": wanted[1:]}, "application/json")

        assert (refusal.status_code, sum(fetches) < SIZE) == (413, True)
        assert "Ask for fewer at a time." in refusal.json()["title"]
        assert [row["id"] for row in answer.json()["data"]] == wanted[1:]


def test_a_job_counts_each_time_that_it_is_named(api, small_answers, retried):
    ids = list(models.QueueEntry.objects.values_list("pk", flat=True))

    assert api.http.post("/v1/jobs/lookup", {"ids": ids}, "application/json").status_code == 413


@pytest.mark.parametrize("route", ["jobs", "runs"])
def test_attempts_count_too_but_one_job_is_always_answered(api, monkeypatch, route):
    monkeypatch.setattr(sizes, "MAX_ANSWER_BYTES", 5_000)
    for ref in "ab":
        RunFactory.create_batch(
            6, job=RunFactory(job__external_id=ref, state="FAILED").job, state="FAILED"
        )

    assert api.http.get(f"/v1/{route}", {"refs": "a,b"}).status_code == 413
    assert api.http.get(f"/v1/{route}", {"refs": "a"}).status_code == 200


def test_too_large_a_page_of_decisions_is_refused(api, small_answers):
    run = RunFactory()
    for n in range(5):
        decision(run, f"question {n}", LARGE)
    field = f"decisions(metadataId: {run.pk}, take: %d) {{ items {{ answer }} }}"

    [error] = api.post(f"{{ operations {{ {field % 5} }} }}")["errors"]

    assert error["extensions"]["code"] == "TRAX_TOO_LARGE"
    assert api.query(field % 4)["items"] == [{"answer": LARGE}] * 4


def test_the_client_splits_a_read_that_is_too_large(live_server, small_answers):
    ids = [run.job_id for run in completed(7)][::-1]

    jobs = Client(live_server.url, Api(UserFactory(role="Operators")).key).jobs([*ids, 10**9])

    assert [(pk, job.result) for pk, job in jobs.items()] == [(pk, json.loads(LARGE)) for pk in ids]


@pytest.mark.parametrize("name", ["queue", "runs", "dead-letters", "manifests"])
def test_an_export_reads_pages_that_are_bounded_by_bytes(bytes_read, name):
    if name == "manifests":
        parents = ManifestFactory.create_batch(25, input=LARGE)
        ManifestFactory.create_batch(
            25, input=LARGE, schedule_type="DEPENDENT", depends_on=parents[0]
        )
    else:
        DeadLetterFactory.create_batch(50, run__job__input=LARGE)

    with bytes_read() as fetches:
        written = command("export", name).out

    assert SIZE < max(fetches) < sizes.MAX_STATEMENT_BYTES
    assert written.count(LARGE.replace('"', '""')) == 50


def test_a_download_streams_under_asgi_too():
    rows = iter([["x" * 100_000]] * 10)
    _, view = download_routes("csv", "", lambda _: ("large", Sheet(["input"], rows)))["csv"]

    async def start():
        pieces = aiter(view(None))
        first = [await anext(pieces), await anext(pieces)]
        unread = rows.__length_hint__()
        return unread, b"".join(first + [piece async for piece in pieces])

    unread, whole = async_to_sync(start)()

    assert (unread, len(list(csv.reader(io.StringIO(whole.decode()))))) == (8, 11)
