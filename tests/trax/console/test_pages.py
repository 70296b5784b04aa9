"""Crawls the whole console, as each kind of user."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from manifests.models import Manifest, Train
from operations.models import AuditEntry, QuotaUsage
from runs.models import Checkpoint, Child, SentSignal, Step
from tests.support.factories import (
    PASSWORD,
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    decision,
)
from tests.trax.console.support import (
    CAUSES,
    IMPORT,
    KEYS,
    LETTERS,
    LISTS,
    MANIFESTS,
    OPERATIONS,
    OVERVIEW,
    RUNS,
    TRAINS,
    Console,
    add_host,
    links,
    listed,
    row_url,
    text,
    url,
)
from trax.api_keys import create_api_key
from trax.core.inputs.stored import MASK

MARKUP = "\"'><img src=x>"
SECRET = "never-to-be-shown"


def populate(administrator, word):
    """One of everything, with `word` wherever a user's text can go."""
    now, as_json = timezone.now(), json.dumps({"text": word, "token": MASK})
    train = Train.objects.create(name=word, is_paused=True, input_schema=as_json)
    stored_input = {"input": as_json, "secrets": json.dumps([[["token"], SECRET]])}
    manifest = ManifestFactory(external_id=word, train_name=word, **stored_input)
    run = RunFactory(
        manifest=manifest,
        state="FAILED",
        host=add_host(trains=[word], problems=[[word, word]]),
        output=as_json,
        job__input=as_json,
        job__secrets=stored_input["secrets"],
        **dict.fromkeys(
            ["failure_exception", "failure_junction", "failure_reason", "stack_trace"], word
        ),
    )
    Step.objects.create(run=run, position=0, name=word, started_at=now, ended_at=now)
    decision(run, word, as_json, replayed=True)
    DeadLetterFactory(manifest=manifest, run=run, reason=word)
    noted = DeadLetterFactory(train_name=word, reason=word)
    child = RunFactory(train_name=word, parent_id=run.pk)
    of_flow = {"job_id": run.job_id, "name": word, "secrets": stored_input["secrets"]}
    reached = of_flow | {"run": run, "occurrence": 0, "started_at": now}
    Checkpoint.objects.create(kind="STEP", result=as_json, ended_at=now, **reached)
    gather = Checkpoint.objects.create(kind="CHILDREN", children=1, children_left=1, **reached)
    Child.objects.create(job_id=child.job_id, gather=gather)
    SentSignal.objects.create(payload=as_json, sent_at=now, sent_by=word, **of_flow)
    EntryFactory(train_name=word, external_id=word, **stored_input)
    administrator.confirm(administrator.plan(LETTERS, "acknowledge", [noted]), note=word)
    administrator.confirm(administrator.plan(RUNS, "cancel", train_name=word))
    QuotaUsage.objects.get_or_create(user=administrator.user)
    return train


def crawl(console):
    """Every page that links lead to, but only one filter of each list."""
    pages, seen, waiting = {}, set(), ["/admin/"]
    while waiting:
        path = waiting.pop()
        shape = re.sub(r"\?.*", "?", path)
        if shape not in seen and re.match(r"/admin/(?!auth|password)", path):
            seen.add(shape)
            response = console.get(path)
            assert response.status_code == 200, path
            pages[path] = b"".join(response).decode(errors="replace")
            waiting += [] if response.streaming else links(response)
    return pages


@pytest.mark.slow
def test_every_page_opens_safely_for_an_administrator(administrator):
    """One slow crawl: no page has unescaped text, an external URL or a secret."""
    populate(administrator, MARKUP)
    GroupFactory(name=MARKUP)
    add_host(MARKUP, heartbeat_at=timezone.now() - timedelta(hours=1))
    create_api_key("key", user := UserFactory(username=MARKUP))
    AuditEntry.objects.create(
        actor=MARKUP, user=user, name=MARKUP, result=MARKUP, details={MARKUP: MARKUP}
    )
    pages = crawl(administrator)
    pages["plan"] = administrator.plan(LETTERS, "requeue", train_name=MARKUP).text
    pages["steps"] = administrator.get(url(LETTERS, "options", "requeue")).text
    pages["refusal"] = administrator.get(url(RUNS, **{MARKUP: MARKUP})).text

    assert {url(name) for name in [*LISTS, OVERVIEW, CAUSES, IMPORT]} <= pages.keys()
    assert "img src=x" in pages["steps"]
    assert any('id="flow"' in page for page in pages.values())
    assert any('id="at-steps"' in page for page in pages.values())
    html = {path: page for path, page in pages.items() if "<!DOCTYPE" in page}
    assert [path for path, page in html.items() if "<img" in page] == []
    assert [
        path for path, page in html.items() if re.search(r'(src|href)="(https?:)?//', page)
    ] == []
    assert [path for path, page in pages.items() if SECRET in page] == []


@pytest.mark.slow
def test_every_page_is_read_only_for_a_viewer(administrator, viewer):
    """No page offers a viewer anything to post, and none writes to the database."""
    populate(administrator, "plain")
    with CaptureQueriesContext(connection) as queries:
        pages = crawl(viewer)

    assert {url(name) for name in LISTS if name != KEYS} <= pages.keys()
    offers = re.compile(r'name="action"|formaction=|Save<|Set the limit|Set access|/(edit|add)/')
    assert [path for path, page in pages.items() if offers.search(page)] == []
    # A savepoint here is a transaction outside tests, which on SQLite takes the write lock.
    assert [
        q["sql"] for q in queries if not q["sql"].lstrip("( \n").startswith(("SELECT", "WITH"))
    ] == []


@pytest.fixture
def restricted(administrator):
    """A train that only Finance may see, its manifest, and one dead letter of another train."""
    train = populate(administrator, "test.waits")
    train.restricted_to.add(Group.objects.create(name="Finance"))
    hidden = Manifest.objects.get()
    ManifestFactory(depends_on=hidden, schedule_type="DEPENDENT")
    return train, hidden, DeadLetterFactory(manifest=hidden, train_name="test.succeeds")


@pytest.mark.slow
def test_a_restricted_train_is_named_on_no_page(operator, restricted):
    train, _, _ = restricted

    assert [path for path, page in crawl(operator).items() if train.name in page] == []


def test_a_restricted_train_is_left_out_of_counts_lists_and_plans(operator, restricted):
    _, _, visible = restricted

    overview = text(operator.get(url(OVERVIEW)))
    assert "Dead letters 1 Failed in the last hour 1 In progress 0 Queued 0" in overview
    assert listed(operator.get(url(OPERATIONS))) == []
    assert operator.plan(LETTERS, "acknowledge").context["row"].total == 1
    assert listed(operator.get(url(LETTERS))) == [visible.pk]


def test_a_restricted_trains_rows_are_not_found(operator, restricted):
    train, hidden, _ = restricted

    for row in (train, hidden, hidden.runs.earliest("pk"), hidden.dead_letters.earliest("pk")):
        assert operator.get(row_url(row)).status_code == 404
    assert operator.submit(url(TRAINS, "resume", train)).status_code == 404
    assert operator.submit(url(MANIFESTS, "act", hidden), action="disable").status_code == 404
    assert operator.submit(url(MANIFESTS, "edit", hidden), version=1).status_code == 404


def test_a_restricted_trains_cause_is_not_found(operator, restricted):
    _, hidden, _ = restricted
    hidden.dead_letters.filter(train_name=hidden.train_name).update(cause="hidden")

    assert operator.get(url(CAUSES, "cause", "hidden")).status_code == 404


def test_a_restricted_train_is_visible_to_its_group(operator, restricted):
    _, hidden, _ = restricted

    operator.user.groups.add(Group.objects.get(name="Finance"))

    assert operator.get(row_url(hidden)).status_code == 200


def test_staff_with_no_permission_can_open_only_the_plain_index(db):
    console = Console(UserFactory())
    assert "permission to view or edit anything" in text(console.get("/admin/"))
    for name in [*LISTS, OVERVIEW, CAUSES, IMPORT]:
        assert console.get(url(name)).status_code == 403, name


def test_every_page_needs_a_sign_in(client, db):
    for path in ["/admin/", *map(url, [*LISTS, OVERVIEW, CAUSES, IMPORT])]:
        assert client.get(path).url.startswith("/admin/login/")


def test_a_post_needs_the_csrf_token(operator):
    RunFactory()
    operator.handler.enforce_csrf_checks = True
    assert operator.plan(RUNS, "cancel").status_code == 403


def test_an_empty_install_says_how_to_add_a_train(viewer):
    assert "Add your first train" in text(viewer.get("/", follow=True))
    Train.objects.create(name="mine")
    assert "Add your first train" not in text(viewer.get("/", follow=True))


@pytest.fixture
def busy_overview(viewer):
    now = timezone.now()
    DeadLetterFactory(manifest=ManifestFactory())
    DeadLetterFactory(status="ACKNOWLEDGED")
    ManifestFactory()
    RunFactory.create_batch(3)
    for hours in (3, 3, 4, 30):
        RunFactory(state="COMPLETED", started_at=now - timedelta(hours=hours))
    EntryFactory.create_batch(4, train_name="gone")
    add_host(heartbeat_at=now - timedelta(hours=1))
    return viewer.get(url(OVERVIEW))


def test_the_overview_names_what_needs_attention(busy_overview):
    assert "No online host knows the train gone" in text(busy_overview)
    assert "1 host is offline" in text(busy_overview)
    assert "1 manifest is held" in text(busy_overview)


def test_each_figure_of_the_overview_links_to_that_many_rows(viewer, busy_overview):
    html = busy_overview.text
    figures = re.findall(r'<a href="([^"]+\?[^"]+)"[^>]*>((?:(?!</a>).)*)</a>', html, re.S)
    counted = [
        (href, n) for href, body in figures for n in re.findall(r"\d+", strip_tags(body))[:1]
    ]
    assert len(counted) >= 10
    for href, count in counted:
        assert len(listed(viewer.get(unescape(href)))) == int(count), href


def test_sign_in_is_locked_after_five_wrong_passwords(db):
    locked, other = UserFactory.create_batch(2)

    def sign_in(user, password):
        return Client().post("/admin/login/", {"username": user.username, "password": password})

    assert [sign_in(locked, "wrong").status_code for _ in range(5)] == [200, 200, 200, 200, 429]
    page = sign_in(locked, PASSWORD)
    assert page.status_code == 429
    assert "Wait 5 min, then try again." in text(page)
    assert sign_in(other, PASSWORD).status_code == 302
