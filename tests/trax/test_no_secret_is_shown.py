"""Plants secrets wherever one can be stored, and reads all that a Viewer can read."""

import io
import json
import logging
import re
import zipfile
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.auth.models import Group, Permission
from django_tasks import task
from graphql import GraphQLNonNull, Undefined, get_named_type, is_leaf_type
from pydantic import BaseModel, SecretStr

from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup
from operations.bulk.kinds import kinds
from operations.models import BulkOperation
from runs.models import QueueEntry, Run
from tests.support.batches import HttpBatches
from tests.support.factories import UserFactory
from tests.support.interfaces import Api, all_fields
from tests.support.task_frameworks import tasks_setting
from tests.trax.console import support as console
from trax.api.graphql.schema import schema
from trax.api.v1.routes import ROUTES
from trax.bulk import ItemFailed, bulk_action, plan
from trax.core.inputs.serialization import MASK
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

PLANTED = "planted"  # every secret has it
logger = logging.getLogger("tests.secrets")


class Login(BaseModel):
    fails: bool
    given: SecretStr
    logged: SecretStr
    raised: SecretStr


class Directory(BaseModel):
    password: str


def work(who, fails, given, logged, raised):
    logger.warning("The %s logs %s", who, logged)
    if fails:
        raise ValueError(f"The {who} raises {raised}")
    return {"said": f"The {who} returns {given}", "access_token": f"{PLANTED}-{who}-result"}


def sign_in(fails, password, api_key, jwt):
    return work("task", fails, password, api_key, jwt)


def secrets_of(who, *names):
    return {name: f"{PLANTED}-{who}-{name}" for name in names}


@pytest.fixture
def planted(settings):
    """Returns the ids of a completed and a failed job, of a train and of a task, and a flow's."""
    settings.TASKS, known = tasks_setting(), dict(kinds)

    @train(name="tests.log_in", max_retries=0)
    def log_in(run, login: Login):
        secrets = (login.given, login.logged, login.raised)
        with run.junction(f"Use {login.given.get_secret_value()}"):
            run.decide("which", login.given.get_secret_value)
            return work("train", login.fails, *(each.get_secret_value() for each in secrets))

    @train(name="tests.issue")
    def issue(run):
        return {"from": "a child", "api_key": f"{PLANTED}-child-result"}

    @train(name="tests.flow")
    def flow(run, login: Login):
        given = login.given.get_secret_value()
        run.step(f"Use {given}", lambda: {"from": "a step", "password": f"{PLANTED}-step-result"})
        run.wait_for("approval")
        children = run.gather("keys", [(issue, None)])
        run.step("repeat", lambda: f"The step repeats {children[0]['api_key']}")
        run.wait_for(f"Wait for {given}")

    @bulk_action(Group, permission="auth.view_group", options=Directory, changes=["name"])
    def rename(group, options):
        if group.name == "refused":
            raise ItemFailed(f"The action refuses {options.password}")
        group.name = options.password

    login, arguments = (
        secrets_of("train", "given", "logged", "raised"),
        secrets_of("task", "password", "api_key", "jwt"),
    )
    ids = [log_in.enqueue(Login(fails=fails, **login)) for fails in (False, True)]
    ids += [get_job(ref=task(sign_in).enqueue(it, **arguments).id).id for it in (False, True)]
    waiting = get_job(flow.enqueue(Login(fails=False, **login)))
    waiting.signal("approval", {"from": "a signal", "token": f"{PLANTED}-payload"})
    waiting.signal("untaken", f"The signal repeats {login['given']}")
    ids.append(waiting.id)
    groups = [Group.objects.create(name=name).pk for name in ("refused", "renamed")]
    plan(rename, Group.objects.filter(pk__in=groups), password=f"{PLANTED}-option").confirm()
    drain()
    item = {"ref": "nightly", "train": log_in.name, "input": {"fails": False, **login}}
    assert HttpBatches(Api(UserFactory(role="Operators"))).create([item]).statuses == [201]
    yield ids
    kinds.clear()
    kinds.update(known)


def text_of(response):
    body = b"".join(response) if response.streaming else response.content
    if not zipfile.is_zipfile(io.BytesIO(body)):
        return body.decode()
    with zipfile.ZipFile(io.BytesIO(body)) as workbook:
        return "".join(workbook.read(name).decode() for name in workbook.namelist())


def console_pages(viewer):
    """Follow every link. A list has countless orders and filters, so each kind is tried once."""
    pages, seen, waiting = {}, set(), ["/"]
    while waiting:
        address = waiting.pop(0)
        parts = urlsplit(address)
        kind = (parts.path, frozenset(re.findall(r"(\w+)=", parts.query)[:1]))
        if kind in seen or parts.netloc:
            continue
        seen.add(kind)
        response = viewer.get(address, follow=True)
        assert response.status_code in (200, 403), address
        pages[address] = text_of(response)
        if response["Content-Type"].startswith("text/html"):
            here = response.wsgi_request.path
            waiting += [urljoin(here, link) for link in console.links(response)]
    return pages


def graphql_answers(api, type_name="OperationsQueries", within="{}"):
    """Ask every query for all its fields, about each row that there is."""
    models = (QueueEntry, Run, DeadLetter, Manifest, ManifestGroup)
    ids = sorted({pk for model in models for pk in model.objects.values_list("pk", flat=True)})
    values = {
        "Long": ids,
        "UUID": list(map(str, BulkOperation.objects.values_list("pk", flat=True))),
        "String": list(DeadLetter.objects.values_list("cause", flat=True)),
    }
    answers = {}
    for name, field in schema.graphql_schema.get_type(type_name).fields.items():
        kind = get_named_type(field.type)
        if kind.name.endswith("Queries"):
            answers |= graphql_answers(api, kind.name, name + " {{ {} }}")
            continue
        calls = [
            f"{name}({argument}: {json.dumps(value)})"
            for argument, it in field.args.items()
            if argument == "id"
            or (isinstance(it.type, GraphQLNonNull) and it.default_value is Undefined)
            for value in values[get_named_type(it.type).name]
        ]
        fields = "" if is_leaf_type(kind) else all_fields(kind.name)
        found = [api.query(within.format(f"{call} {fields}")) for call in calls or [name]]
        answers[f"graphql {name}"] = json.dumps(found)
    return answers


def http_answers(api, jobs):
    [operation] = BulkOperation.objects.all()
    ids = {
        "jobs": jobs,
        "runs": Run.objects.values_list("pk", flat=True),
        "manifests": Manifest.objects.values_list("pk", flat=True),
    }
    answers = {"/metrics": api.http.get("/metrics")}
    for route, methods in ROUTES.items():
        path = "/v1/" + re.sub("<.*?>", str(operation.pk), route)
        wanted = list(ids.get(route.partition("/")[0], ()))
        if route.endswith("/lookup"):
            answers[path] = api.http.post(path, {"ids": wanted}, "application/json")
        elif "GET" in methods:
            answers[path] = api.http.get(
                path, {"ids": ",".join(map(str, wanted))} if wanted else {}
            )
    return {path: text_of(response) for path, response in answers.items()}


def test_a_viewer_finds_no_secret_anywhere(planted):
    viewer = UserFactory(role="Viewers")
    viewer.user_permissions.add(Permission.objects.get(codename="view_group"))  # for the action
    api = Api(viewer)

    read = (
        console_pages(console.Console(viewer)) | graphql_answers(api) | http_answers(api, planted)
    )

    assert [place for place, text in read.items() if PLANTED in text] == []

    def places_with(text):
        return " ".join(place for place, shown in read.items() if text in shown)

    for who in ("train", "task"):
        for text, places in {
            f"The {who} returns {MASK}": [
                "/run/",
                "/job/",
                "executionDetail",
                "graphql job",
                "/v1/jobs",
            ],
            f"The {who} logs {MASK}": ["/run/", "executionLog"],
            f"The {who} raises {MASK}": [
                "/run/",
                "/deadletter/",
                "export",
                "xlsx",
                "deadLetters",
                "/v1/runs",
            ],
        }.items():
            assert [place for place in places if place not in places_with(text)] == [], text
    for place in (
        "/manifest/",
        "/queueentry/",
        "manifestDetail",
        "/v1/manifests",
        "decisions",
        "bulkOperation",
    ):
        assert place in places_with(MASK)
    for place in ("/change/", "failures.csv", "failures.xlsx"):
        assert place in places_with(f"The action refuses {MASK}")
    for place in ("/auditentry/export", "xlsx"):
        assert place in places_with("python confirm")
    for text in ("a step", "a signal", "a child", f"The step repeats {MASK}"):
        assert "/job/" in places_with(text), text
    assert "value=" in places_with("a step")
    assert "/metrics" in places_with("tests.log_in")
    assert get_job(planted[2]).result["access_token"] == f"{PLANTED}-task-result"
