"""Runs the examples in the docs as a reader would, and follows every link."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from graphene.utils.str_converters import to_camel_case

from deadletters.grouping import cause_of
from operations.bulk.kinds import filter_listings
from tests.support.processes import ROOT, TRAX
from trax.api.graphql.documents import checked

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def run_examples(page, folder):
    module = blocks(page, "python")[-1]
    (folder / "jobs.py").write_text(module)
    finished = subprocess.run(
        ["bash", "-ec", "\n".join(blocks(page, "sh"))],
        cwd=folder,
        env={"PATH": f"{Path(TRAX).parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_first_train_in_the_readme_runs(tmp_path):
    assert "Hello, Ada!" in run_examples(ROOT / "README.md", tmp_path)


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_quick_start_fails_twenty_jobs_and_recovers_them(tmp_path):
    before, _, after = run_examples(ROOT / "docs/quickstart.md", tmp_path).partition(
        "Requeue 20 dead letters"
    )

    assert "20 dead letters awaiting" in before
    assert "20 of 20 done" in after
    assert "Degraded. 20 runs failed in the last hour.\n0 queued" in after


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
