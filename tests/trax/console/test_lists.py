import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from deadletters.filters import DEAD_LETTERS
from manifests.filters import MANIFESTS as MANIFEST_LISTING
from manifests.models import Train
from operations.models import AuditEntry, BulkOperation, QuotaUsage
from runs import filters
from tests.support.factories import (
    DeadLetterFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
    many,
)
from tests.trax.console.support import (
    LETTERS,
    LISTS,
    MANIFESTS,
    OPERATIONS,
    QUEUE,
    RUNS,
    TRAINS,
    add_host,
    listed,
    text,
    url,
)
from trax.api_keys import create_api_key
from trax.console.base import list_pages
from trax.core.db import paging


def add_a_row_to_every_list(n):
    user = UserFactory()
    DeadLetterFactory(manifest=ManifestFactory(group=GroupFactory(name=f"group-{n}")))
    Train.objects.create(name=f"train-{n}")
    BulkOperation.objects.create(kind="CANCEL", status="RUNNING", user=user, total=5)
    AuditEntry.objects.create(actor="user", user=user, name="x", result="OK")
    QuotaUsage.objects.create(user=user)
    create_api_key(f"key-{n}", user)
    add_host()


def queries_of(console, path):
    with CaptureQueriesContext(connection) as queries:
        assert console.get(path).status_code == 200
    return [query["sql"] for query in queries]


def test_a_lists_queries_do_not_grow_with_its_rows(administrator):
    add_a_row_to_every_list(0)
    few = {name: len(queries_of(administrator, url(name))) for name in LISTS}
    for n in range(1, 6):
        add_a_row_to_every_list(n)
    assert {name: len(queries_of(administrator, url(name))) for name in LISTS} == few


@pytest.mark.parametrize("name", [LETTERS, RUNS, QUEUE, MANIFESTS])
def test_a_list_makes_no_expensive_query(viewer, name):
    """That is, no DISTINCT, no unbounded count and no payload column."""
    add_a_row_to_every_list(0)
    for sql in queries_of(viewer, url(name)):
        assert "DISTINCT" not in sql
        assert "COUNT(" not in sql or "LIMIT" in sql
        unshortened = re.sub(r'(COALESCE\([^()]*\)|\."input"), (1, )?2000\)', "", sql)
        assert not re.search(r'\."(input|secrets|output|stack_trace)"', unshortened)


def test_a_count_stops_at_its_cap(operator, monkeypatch):
    monkeypatch.setattr(paging, "COUNT_CAP", 3)
    monkeypatch.setattr(list_pages, "PAGE_SIZE", 2)
    many(RunFactory, 5)
    assert "Select all 3+" in text(operator.get(url(RUNS, train_state="in_progress")))


@pytest.mark.parametrize(
    ("name", "listing"),
    [
        (LETTERS, DEAD_LETTERS),
        (RUNS, filters.RUNS),
        (QUEUE, filters.QUEUE),
        (MANIFESTS, MANIFEST_LISTING),
    ],
)
def test_a_list_offers_every_filter_that_the_api_has(viewer, name, listing):
    page = viewer.get(url(name)).text
    missing = {field for field in listing.fields if f'<label for="id_{field}">' not in page}
    given_by_links = {"manifest_group_id", "host_id", "is_overdue", "gather_id", "job"}
    assert missing <= given_by_links


@pytest.mark.parametrize("name", [RUNS, MANIFESTS])
def test_a_list_asks_for_a_groups_name_and_still_takes_its_id(viewer, name):
    group = GroupFactory(name="stock")
    run = RunFactory(manifest=ManifestFactory(group=group))
    RunFactory(manifest=ManifestFactory())
    wanted = [run.pk if name == RUNS else run.manifest_id]

    page = viewer.get(url(name, group="stock "))

    assert listed(page) == listed(viewer.get(url(name, manifest_group_id=group.pk))) == wanted
    assert '<option value="stock">' in page.text
    assert "manifest_group_id" not in page.text


@pytest.mark.parametrize(
    ("name", "field"), [(RUNS, "failure_reason_contains"), (LETTERS, "reason_contains")]
)
@pytest.mark.parametrize(
    ("search", "count"),
    [
        ("KeyError", 1),
        ("keyerror: ", 1),
        ("KeyError: 'region' is missing: see", 1),
        ("Error: 'reg", 1),
        ("missing: see", 1),
        (":", 1),
        ("KeyError: missing", 0),
        ("Key: 'region'", 0),
        ("KeyError:'region'", 0),
    ],
)
def test_a_failure_is_found_as_the_list_shows_it(viewer, name, field, search, count):
    message = "'region' is\n  missing: see the log"
    run = RunFactory(state="FAILED", failure_exception="KeyError", failure_reason=message)
    DeadLetterFactory(run=run, reason=f"KeyError: {message}")
    RunFactory()

    assert len(listed(viewer.get(url(name, **{field: search})))) == count


def test_each_type_of_filter_narrows_the_list(viewer):
    now = timezone.now()
    manifest = ManifestFactory()
    wanted = RunFactory(state="FAILED", manifest=manifest, failure_reason="100% Full")
    RunFactory(train_name="trax.prune", started_at=now - timedelta(hours=2))
    hour_ago = now - timedelta(hours=1)
    for query in [
        {"train_state": "failed"},
        {"train_state": "FAILED"},
        {"manifest_id": manifest.pk},
        {"failure_reason_contains": "0% full"},
        {"hide_admin_trains": "true"},
        {"started_after": hour_ago.isoformat()},
        {"started_after": f"{hour_ago:%Y-%m-%dT%H:%M}"},
        {"ids": f"{wanted.pk}, 0"},
    ]:
        assert listed(viewer.get(url(RUNS, **query))) == [wanted.pk], query


def test_a_time_from_a_link_fills_the_field_in_the_local_zone(viewer, settings):
    settings.TIME_ZONE = "Europe/Paris"
    page = viewer.get(url(RUNS, started_after="2026-01-05T09:00:00+00:00"))
    assert 'value="2026-01-05T10:00:00"' in page.text


@pytest.mark.parametrize(
    "query",
    [
        "trainState=failed",
        "trainState=",
        "train_state=broken",
        "train_state=failed&train_state=pending",
        "manifest_id=seven",
        f"manifest_id={2**63}",
        "started_after=yesterday",
        "started_after=0001-01-01T00:00",
        "train_name=%00",
        "ids=1,,2",
        "after_id=x",
    ],
)
def test_an_unknown_parameter_or_a_bad_value_is_refused(operator, query):
    RunFactory()
    page = operator.get(f"{url(RUNS)}?{query}")
    assert page.status_code == 400
    assert 'role="alert">' in page.text
    assert "_selected_action" not in page.text


def test_a_blank_value_is_dropped_from_the_url(viewer):
    response = viewer.get(url(RUNS, train_name=" ", train_state="failed", started_after="", ids=""))
    assert response.url == url(RUNS, train_state="failed")


@pytest.mark.parametrize("name", [RUNS, TRAINS, OPERATIONS])
def test_following_next_shows_every_row_once(administrator, name, monkeypatch):
    for n in range(5):
        add_a_row_to_every_list(n)
    BulkOperation.objects.update(started_at=timezone.now())
    whole = listed(administrator.get(url(name)))
    monkeypatch.setattr(list_pages, "PAGE_SIZE", 2)
    seen, path = [], url(name)
    while path:
        page = administrator.get(path)
        seen += listed(page)
        path = page.context["next_url"]
    assert seen == whole
    assert len(whole) == 5


def test_an_id_that_names_nothing_is_not_found(viewer):
    for missing in (1, "x", 2**70):
        assert viewer.get(url(RUNS, "change", missing)).status_code == 404


def test_a_list_that_fits_on_one_page_is_searched_once(operator):
    many(RunFactory, 2, failure_reason="No answer.")

    with CaptureQueriesContext(connection) as queries:
        page = operator.get(url(RUNS, failure_reason_contains="answer"))

    assert page.context["total"] == paging.Total(2)
    assert sum("answer" in query["sql"].lower() for query in queries) == 1
