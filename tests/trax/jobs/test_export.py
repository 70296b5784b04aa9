"""Exports of the queue, runs and dead letters, from the command and the console."""

import csv
import io
import json
import re
import zipfile
from html import unescape

import pytest
from django.urls import reverse

from operations.spreadsheets import BYTE_ORDER_MARK
from tests.support.factories import DeadLetterFactory, ManifestFactory, UserFactory, many
from tests.support.interfaces import command
from tests.support.trains import Job, fails
from trax.core.db.paging import MAX_PAGE
from trax.testing import drain

pytestmark = pytest.mark.django_db
PAGES = {
    "queue": "runs_queueentry",
    "runs": "runs_run",
    "dead-letters": "deadletters_deadletter",
}
each_list = pytest.mark.parametrize("name", PAGES)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix(BYTE_ORDER_MARK))))


def exported(*arguments):
    output = command("export", *arguments)
    assert output.code == 0, output.err
    return rows_of(output.out)


@each_list
def test_every_matching_attempt_has_its_jobs_id_ref_and_input(name):
    wanted, _ = fails.enqueue_many([Job(n=4711), Job(n=2)], refs=["a", "b"])
    drain()
    command("bulk", "requeue", "--all", "--yes")
    drain()

    rows = exported(name, "--input", "n=4711")

    found = [(int(row["job_id"]), row["ref"], json.loads(row["input"])["n"]) for row in rows]
    assert found == [(wanted, "a", 4711)] * 2


def test_a_dead_letter_with_no_run_is_exported():
    letter = DeadLetterFactory(run=None, manifest=ManifestFactory())

    assert [(row["id"], row["ref"]) for row in exported("dead-letters")] == [(str(letter.pk), "")]


@each_list
def test_a_ref_is_never_a_formula(name):
    fails.enqueue(Job(), ref="=1+1")
    drain()

    assert [row["ref"] for row in exported(name)] == ["'=1+1"]


@each_list
def test_it_reads_a_page_at_a_time(name, django_assert_max_num_queries):
    many(DeadLetterFactory, MAX_PAGE + 1)

    with django_assert_max_num_queries(7) as captured:
        ids = [int(row["id"]) for row in exported(name)]

    assert (len(ids), ids) == (MAX_PAGE + 1, sorted(set(ids)))
    assert sum(f"LIMIT {MAX_PAGE}" in query["sql"] for query in captured) == 3


@pytest.mark.parametrize("bad", [("--input", "4711"), ("--train-name", ""), ("--status", "lost")])
def test_a_bad_filter_is_refused_before_any_output(bad):
    output = command("export", "queue", *bad)

    assert (output.code, output.out, bad[0] in output.err) == (1, "", True)


def test_manifests_take_their_filter():
    wanted, _ = ManifestFactory(is_enabled=False), ManifestFactory()

    rows = exported("manifests", "--is-enabled", "false")

    assert [row["ref"] for row in rows] == [wanted.external_id]


@each_list
def test_a_lists_link_exports_what_its_filter_matches(client, name):
    fails.enqueue_many([Job(n=1), Job(n=2)], refs=["a", "b"])
    drain()
    client.force_login(UserFactory(role="Viewers"))
    page = client.get(reverse(f"admin:{PAGES[name]}_changelist"), {"external_id": "b"})
    link = re.search(r'href="([^"]*/export/[^"]*)"', page.content.decode())[1]

    response = client.get(unescape(link))

    assert response.streaming
    assert [row["ref"] for row in rows_of(response.getvalue().decode())] == ["b"]


@each_list
def test_the_console_needs_the_permission_to_view_the_list(client, name):
    client.force_login(UserFactory(permissions=["manifests.view_manifest"]))

    assert client.get(reverse(f"admin:{PAGES[name]}_export")).status_code == 403


@each_list
def test_the_console_refuses_a_bad_filter(client, name):
    client.force_login(UserFactory(role="Viewers"))

    assert client.get(reverse(f"admin:{PAGES[name]}_export"), {"input": "4711"}).status_code == 400


@each_list
def test_both_write_a_workbook(client, name, tmp_path):
    fails.enqueue(Job(), ref="invoice-4711")
    drain()
    client.force_login(UserFactory(role="Viewers"))

    command("export", name, "--output", tmp_path / "jobs.xlsx")
    response = client.get(reverse(f"admin:{PAGES[name]}_export_xlsx"))

    for file in (tmp_path / "jobs.xlsx", io.BytesIO(response.getvalue())):
        with zipfile.ZipFile(file) as book:
            assert b"invoice-4711" in book.read("xl/worksheets/sheet1.xml")
