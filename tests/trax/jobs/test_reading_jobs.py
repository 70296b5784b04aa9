"""A job reads the same in the command, /v1, GraphQL and the client."""

import json

import pytest
from django.contrib.auth.models import Group
from pydantic import BaseModel, SecretStr

from manifests.models import Train
from runs.models import Run
from tests.support.factories import UserFactory
from tests.support.interfaces import Api, command
from tests.support.jobs import host
from tests.support.trains import succeeds
from trax.client import Client, ClientError
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db


class Login(BaseModel):
    customer: str = "acme"
    password: SecretStr = SecretStr("")


@train(name="reading.second_time", queue="crm", key=lambda login: login.customer)
def second_time(run, login: Login):
    run.progress(2, of=5)
    if not Run.objects.filter(state="FAILED").exists():
        raise TimeoutError("No answer.")
    return {"sent": True}


@pytest.fixture
def retried():
    """The id of a job that completed on its second attempt."""
    job_id = second_time.enqueue(Login(password="hunter22"), ref="login-7")
    drain()
    return job_id


def read(api, route="jobs", **query):
    return api.http.get(f"/v1/{route}", query).json()


def test_a_job_that_completed_on_its_retry_is_completed(api, retried):
    [job] = read(api, refs="login-7")["data"]

    runs = job.pop("runs")
    assert "hunter22" not in job.pop("input")["password"]
    assert job == {
        "id": retried,
        "ref": "login-7",
        "train": "reading.second_time",
        "state": "COMPLETED",
        "queue": "crm",
        "key": "acme",
        "result": {"sent": True},
        "error": None,
        "superseded_by": None,
        "cancel_requested_by": None,
        "attempts": 2,
        "progress": {"done": 2, "total": 5},
        "waiting": None,
        "expires_at": None,
        "checkpoints": [],
    }
    assert [(run["state"], run["failure_reason"]) for run in runs] == [
        ("FAILED", "No answer."),
        ("COMPLETED", None),
    ]


def test_the_command_prints_the_same_json_as_the_api(api, retried):
    [job] = read(api, ids=retried)["data"]

    assert command("job", retried, "--json").json == job
    assert command("job", "--ref", "login-7", "--json").json == job


def test_the_command_shows_a_job_without_its_secrets(retried):
    shown = command("job", retried).out

    assert shown.startswith(f"Job {retried} of reading.second_time is COMPLETED.")
    assert all(part in shown for part in ('{"sent": true}', "2 of 5", "No answer.", "acme"))
    assert "hunter22" not in shown


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([404], 1, "No job has the id 404."),
        (["--ref", "gone"], 1, "No job has the ref 'gone'."),
        ([], 2, "either ID or --ref"),
        ([1, "--ref", "a"], 2, "either ID or --ref"),
        (["invoice-7"], 2, "argument ID"),
    ],
)
def test_the_command_explains_a_mistake(arguments, code, message):
    output = command("job", *arguments)

    assert (output.code, message in output.err) == (code, True)


def test_every_interface_says_why_a_job_waits(api):
    host(trains=[succeeds.name])
    job_id = succeeds.enqueue({}, run_at="2100-01-01T00:00Z")
    message = "It is not due until 2100-01-01 00:00:00 UTC."

    assert read(api, ids=job_id)["data"][0]["waiting"] == {
        "reason": "NOT_DUE",
        "message": message,
        "until": "2100-01-01T00:00:00Z",
    }
    assert api.query(f"job(id: {job_id}) {{ state waiting {{ reason message }} }}") == {
        "state": "QUEUED",
        "waiting": {"reason": "NOT_DUE", "message": message},
    }
    assert message in command("job", job_id).out


def test_graphql_reads_a_job_with_its_runs(api, retried):
    job = api.query("""job(ref: "login-7") {
        id state attempts subjectKey input result
        runs { trainState queue subjectKey progress { done } }
    }""")

    assert "hunter22" not in job.pop("input")
    assert json.loads(job.pop("result")) == {"sent": True}
    run = {"queue": "crm", "subjectKey": "acme", "progress": {"done": 2}}
    assert job == {
        "id": retried,
        "state": "COMPLETED",
        "attempts": 2,
        "subjectKey": "acme",
        "runs": [run | {"trainState": "FAILED"}, run | {"trainState": "COMPLETED"}],
    }


@pytest.mark.parametrize("arguments", ["", '(id: 1, ref: "a")'])
def test_graphql_needs_either_an_id_or_a_ref(api, arguments):
    [error] = api.post(f"{{ operations {{ job{arguments} {{ id }} }} }}")["errors"]

    assert (error["message"], error["extensions"]["code"]) == (
        "Give either id or ref.",
        "TRAX_INVALID",
    )


def test_a_ref_finds_every_run_of_its_job(api, retried):
    answer = read(api, "runs", refs="login-7,gone")

    assert [
        (run["state"], run["job_id"], run["job_ref"], run["queue"]) for run in answer["data"]
    ] == [
        ("FAILED", retried, "login-7", "crm"),
        ("COMPLETED", retried, "login-7", "crm"),
    ]
    assert answer["missing"] == ["gone"]


def test_a_lookup_keeps_the_order_asked_for_and_takes_refs_with_commas(api):
    first, second = succeeds.enqueue({}, ref="a,b"), succeeds.enqueue({}, ref="7")
    body = {"refs": ["7", "8", "a,b", "7"]}

    answer = api.http.post("/v1/jobs/lookup", body, "application/json").json()

    assert ([job["id"] for job in answer["data"]], answer["missing"]) == ([second, first], ["8"])


@pytest.mark.parametrize("route", ["jobs", "runs"])
@pytest.mark.parametrize(
    "query",
    [{}, {"ids": 1, "refs": "a"}, {"ids": "a"}, {"refs": "\0"}, {"refs": "a," * 1_000 + "a"}],
    ids=["neither", "both", "not numbers", "NUL", "too many"],
)
def test_a_bad_query_is_refused(api, route, query):
    assert read(api, route, **query)["status"] == 400


def test_reading_a_job_needs_both_view_permissions(retried):
    assert read(Api(UserFactory(permissions=["runs.view_run"])), ids=retried)["status"] == 403


def test_the_job_of_a_restricted_train_does_not_exist(api, retried):
    Train.objects.get(name=second_time.name).restricted_to.add(Group.objects.create(name="CRM"))

    assert read(api, ids=retried) == {"data": [], "missing": [retried]}
    assert read(api, "runs", refs="login-7") == {"data": [], "missing": ["login-7"]}
    assert api.query('job(ref: "login-7") { id }') is None


@pytest.mark.django_db(transaction=True)
def test_the_client_reads_any_number_of_jobs(trax):
    url = trax.serve("--no-jobs").url
    client = Client(url, Api(UserFactory(role="Operators")).key)
    results = client.queue({"ref": f"r{n}", "train": succeeds.name} for n in range(150))
    drain()

    jobs = client.jobs(refs=["gone", *results])

    assert list(jobs) == list(results)
    assert {(job.state, job.has_ended) for job in jobs.values()} == {("COMPLETED", True)}
    assert client.jobs([results["r7"].id]) == {results["r7"].id: jobs["r7"]}
    with pytest.raises(ClientError, match="HTTP 401"):
        Client(url, "wrong").jobs([1])


@pytest.mark.parametrize("given", [{}, {"refs": "invoice-7"}, {"ids": [1], "refs": ["a"]}])
def test_the_client_needs_one_list(given):
    with pytest.raises(TypeError, match="either a list"):
        Client("http://127.0.0.1", "key").jobs(**given)
