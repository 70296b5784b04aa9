"""Which unknown columns are ignored, and which are taken for a mistake."""

import json

import pytest

from manifests.models import Manifest
from tests.trax.imports.files import workbook


def said(output):
    return " ".join(output.err.split())


def with_column(heading):
    return f"ref,train,{heading}\na,test.succeeds,5\n"


@pytest.mark.parametrize(
    "heading", ["Remarks", "Owner", "No.", "Person", "Icon", "Created at", "Train owner", "ID"]
)
def test_an_unknown_column_is_ignored_and_named(load, heading):
    output = load(with_column(heading))

    assert (output.code, Manifest.objects.count()) == (0, 1)
    assert f"Ignored as unknown: {heading}." in said(output)


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        *((heading, "priority") for heading in ("priorty", "prio", "Priority (0-100)")),
        *((heading, "input") for heading in ("inptu.n", "inputs.n", "input_n", "input.")),
        ("corn", "cron"),
        ("Timeout", "timeout_seconds"),
        ("retries", "max_retries"),
        ("is_enabled", "enabled"),
        ("Run at (UTC)", "run_at"),
    ],
)
def test_a_heading_that_is_close_to_a_real_one_refuses_the_file(load, heading, meant):
    output = load(with_column(heading))

    assert (output.code, Manifest.objects.count()) == (1, 0)
    assert f"“{heading}”, which is close to “{meant}”" in said(output)
    assert "--skip-columns" in output.err


def test_a_file_of_schedules_is_not_queued_as_jobs(load):
    output = load("ref,train,cron\na,test.succeeds,0 2 * * *\n", target="queue")

    assert (output.code, "another kind of import" in said(output)) == (1, True)


def test_a_field_of_the_input_is_not_ignored_for_lack_of_its_prefix(load, failures):
    assert "Rename it to “input.n”" in failures(load(with_column("N")))[2]
    assert load("ref,train,N,input.n\na,test.succeeds,five,5\n").code == 0


@pytest.mark.parametrize("cell", ["5", "<clear>"])
def test_a_field_that_the_input_lacks_fails_its_row(load, failures, cell):
    output = load(f"ref,train,input.pading\na,test.succeeds,{cell}\n")

    assert failures(output) == {2: "input.pading: There is no such field."}


@pytest.mark.parametrize("key", ["priorty", "Train"])
def test_a_bad_key_fails_only_its_own_line(load, failures, key):
    rows = [{"ref": ref, "train": "test.succeeds"} for ref in "abc"]
    rows[1][key], rows[2]["colour"] = 1, "red"

    output = load("\n".join(map(json.dumps, rows)))

    assert list(failures(output)) == [2]
    assert sorted(Manifest.objects.values_list("external_id", flat=True)) == ["a", "c"]
    assert "2 b Line 2 has" in said(output)
    assert "Ignored as unknown: colour." in said(output)


def test_a_workbooks_ignored_column_may_hold_errors_and_merged_cells(load):
    rows = [["ref", "Remarks", "train"], ["a", "#N/A", "test.succeeds"], ["b", 1, "test.succeeds"]]

    assert load(workbook(rows, at=(1, 2), merged="C2:C3")).json["changed"] == 2


def test_a_repeated_header_may_have_an_ignored_column(load):
    assert load(with_column("Remarks") + with_column("Remarks").replace("\na,", "\nb,")).code == 0
    assert Manifest.objects.count() == 2
