"""Every interface says so when the database is read-only, or cancels a statement."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.template.response import SimpleTemplateResponse

from runs.models import Job
from tests.support.batches import job
from tests.support.factories import DeadLetterFactory, UserFactory
from tests.support.interfaces import Api, command
from tests.trax.console.support import QUEUE, Console, url

pytestmark = pytest.mark.django_db(transaction=True)

UNAVAILABLE = "The database is unavailable, read-only or too slow at present."


@contextmanager
def session_with(setting, reset):
    with connection.cursor() as cursor:
        cursor.execute(setting)
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(reset)


def read_only():
    if connection.vendor == "sqlite":
        return session_with("PRAGMA query_only = on", "PRAGMA query_only = off")
    return session_with("SET default_transaction_read_only = on", "RESET ALL")


def writes_time_out():
    def too_slowly(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE")):
            sql, params = "SET LOCAL statement_timeout = 1; SELECT pg_sleep(60)", None
        return execute(sql, params, many, context)

    return connection.execute_wrapper(too_slowly)


@pytest.fixture(params=[read_only, pytest.param(writes_time_out, marks=pytest.mark.postgresql)])
def fault(request):
    return request.param


@pytest.mark.parametrize(
    "arguments",
    [
        ("enqueue", "test.succeeds"),
        ("train", "pause", "test.succeeds"),
        ("bulk", "requeue", "--all", "--yes"),
        ("apikey", "create", "deploy", "--user", "ada"),
        ("sync",),
    ],
    ids=" ".join,
)
def test_a_command_gives_one_clear_error(fault, arguments):
    UserFactory(username="ada")
    DeadLetterFactory()

    with fault():
        output = command(*arguments)

    assert output.code == 1
    assert output.err.splitlines()[-1].startswith("The database cannot be used: ")


def test_a_command_that_only_reads_still_works():
    job_id = DeadLetterFactory().run.job_id

    with read_only():
        outputs = [command("job", job_id), command("export", "runs")]

    assert [output.code for output in outputs] == [0, 0]


def test_the_console_and_the_apis_say_that_the_database_is_unavailable(fault):
    api = Api(UserFactory(role="Operators"))
    browser = Console(api.user)
    api.query("health { status }")  # a key's first use is itself a write

    with fault():
        batch = api.http.post("/v1/queue/batch", {"items": [job("a")]}, "application/json")
        mutation = api.post(
            'mutation { operations { workQueue { queueTrain(input: {trainName: "test.succeeds"})'
            " { id } } } }"
        )
        page = browser.post(url(QUEUE, "add"), {"train": "test.succeeds"})

    assert (batch.status_code, page.status_code) == (503, 503)
    for message in (batch.json()["title"], mutation["errors"][0]["message"], page.text):
        assert message.startswith(UNAVAILABLE)
    assert not Job.objects.exists()


def test_graphql_answers_503_if_it_cannot_check_the_key():
    api = Api(UserFactory(role="Operators"))

    with read_only():  # a key's first use is a write
        answer = api.http.post("/graphql", {"query": "{ __typename }"}, "application/json")

    assert answer.status_code == 503
    assert answer.json()["errors"][0]["message"].startswith(UNAVAILABLE)


def test_a_page_answers_503_if_its_template_meets_the_outage(monkeypatch):
    browser = Console(UserFactory(role="Operators"))

    def resolve_template(*_):
        with read_only():
            UserFactory()

    monkeypatch.setattr(SimpleTemplateResponse, "resolve_template", resolve_template)
    page = browser.get(url(QUEUE, "add"))

    assert (page.status_code, page.text.startswith(UNAVAILABLE)) == (503, True)
