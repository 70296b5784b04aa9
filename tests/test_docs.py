"""Runs the examples in the docs as a reader would, and follows every link."""

import os
import re
import subprocess
from pathlib import Path

import django
import pytest
from graphene.utils.str_converters import to_camel_case

from deadletters.grouping import cause_of
from operations.bulk.kinds import filter_listings
from tests.support.processes import ROOT, TIMEOUT, TRAX
from trax.api.graphql.documents import checked

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [block for each, block in BLOCK.findall(page.read_text()) if each == language]


class Reader:
    """Follows a page in an empty folder.

    A `python` block that starts by naming a file is added to that file. An `sh` block is run, and
    each line of a `text` block must be in what the `sh` block before it printed.
    """

    def __init__(self, folder):
        self.folder = folder

    def follow(self, page):
        printed = ""
        for language, block in BLOCK.findall(page.read_text()):
            if language == "python" and (named := re.match(r"# (\S+\.py)\n", block)):
                self.add(named[1], block)
            elif language == "sh":
                printed = self.run(block)
            elif language == "text":
                for line in block.splitlines():
                    assert re.search(rf"(?<!\S){re.escape(line)}(?!\w)", printed), printed

    def add(self, path, code):
        if django.VERSION < (6, 0):
            code = re.sub(r".*  # on Django 5\.2: ", "", code)
        with (self.folder / path).open("a") as file:
            file.write(code)

    def run(self, commands):
        finished = subprocess.run(
            ["bash", "-ec", commands],
            cwd=self.folder,
            env={"PATH": f"{Path(TRAX).parent}{os.pathsep}{os.defpath}", "PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT,
        )
        assert finished.returncode == 0, finished.stdout
        return finished.stdout


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_tutorial_builds_its_shop(tmp_path):
    Reader(tmp_path).follow(ROOT / "docs/tutorial.md")

    calls = (tmp_path / "calls.log").read_text().splitlines()
    receipts = [f"mail {order_id}" for order_id in range(1, 22)]
    assert sorted(calls) == sorted([*receipts, "payment 1", "courier 1"])


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_readmes_task_runs_with_its_settings(tmp_path):
    reader = Reader(tmp_path)
    settings, _, task = blocks(ROOT / "README.md", "python")
    reader.run("django-admin startproject mysite .")
    reader.add("mysite/settings.py", settings)
    reader.add("jobs.py", task)

    printed = reader.run("""
        python manage.py migrate
        python manage.py shell -c 'import jobs; jobs.sign_up("Ada")'
        python manage.py trax work --drain
    """)

    assert "Welcome, Ada!" in printed


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_first_train_runs_with_no_project(tmp_path):
    Reader(tmp_path).follow(ROOT / "docs/how-to/trains.md")

    assert (tmp_path / ".trax").is_dir()


def test_the_graphql_examples_are_valid():
    documents = [checked(text) for page in PAGES for text in blocks(page, "graphql")]

    assert documents
    assert [errors for errors in documents if isinstance(errors, list)] == []


def test_the_recovery_guide_has_the_demos_causes():
    timeout = "The payment gateway timed out for customer 1."
    invoices = cause_of("billing.send_invoice", "TransientError", "charge", timeout)
    contacts = cause_of("crm.sync_contact", "KeyError", "map fields", "'region'")

    assert (
        f"INVOICES={invoices} CONTACTS={contacts}" in (ROOT / "docs/how-to/recover.md").read_text()
    )


def test_the_reference_lists_every_filter_field():
    lines = (ROOT / "docs/reference/bulk-operations.md").read_text().splitlines()

    for name, listing in filter_listings().items():
        [row] = [line for line in lines if line.startswith(f"| `{name}` |")]
        assert {name, *map(to_camel_case, listing.fields)} == {"ids", *re.findall(r"`(\w+)`", row)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text()):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
