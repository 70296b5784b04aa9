"""Exports as CSV and XLSX, and their way back through a real spreadsheet."""

import codecs
import csv
import io
import shutil
import subprocess

import openpyxl
import pytest
from django.contrib.auth.models import Group
from hypothesis import given
from hypothesis import strategies as st

from manifests.models import Manifest, Train
from operations import spreadsheets
from tests.support.batches import HttpBatches, job
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import command
from tests.trax.console.support import AUDIT, MANIFESTS, Console, url

NUMERIC = ["00417", "12345678901234567890", "1.10", "1e5"]
REFS = [*NUMERIC, "Café Müller", "Paweł ✓", "=1+1", "<r>&</r>", "<clear>", "'007", "_x000D_"]
PADDING = 'é €5 "quoted"\nsecond line, 00501'


@pytest.fixture
def manifests(api):
    HttpBatches(api).create(
        [
            *(job(ref, input={"n": 2**60 + 1, "padding": PADDING}) for ref in REFS),
            job("once", run_at="2031-01-01T10:00:00.123456+02:00", group="007"),
            job("nightly", cron="0 2,14 * * *", timezone="Europe/Paris", group="true"),
            job("child", depends_on="Café Müller", enabled=False, group="1.10"),
        ]
    )
    assert len(everything()) == len(REFS) + 3
    return everything()


@pytest.fixture
def export(tmp_path):
    def run(suffix, subject="manifests"):
        path = tmp_path / f"export.{suffix}"
        assert command("export", subject, "--output", path).code == 0
        return path

    return run


@pytest.fixture
def operator(db):
    return Console(UserFactory(role="Operators"))


def everything():
    return list(Manifest.objects.order_by("pk").values())


def downloaded(console, **filter):
    content = b"".join(console.get(url(MANIFESTS, "export", **filter)))
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def saved_by_libreoffice(path, suffix):
    """Open a file, and save it. 44, 34 and 76 mean commas, double quotes and UTF-8."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed.")
    as_csv, folder = "Text - txt - csv (StarCalc):44,34,76", path.parent / "saved"
    subprocess.run(
        [
            program,
            f"-env:UserInstallation={(path.parent / 'profile').as_uri()}",
            "--headless",
            *([f"--infilter={as_csv}"] if path.suffix == ".csv" else []),
            *("--convert-to", f"csv:{as_csv}" if suffix == "csv" else suffix),
            *("--outdir", folder, path),
        ],
        check=True,
        capture_output=True,
        timeout=120,
    )
    return (folder / f"{path.stem}.{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_imports_unchanged(manifests, export, load, suffix):
    assert load(export(suffix).read_bytes()).json["preview"]["unchanged"] == len(manifests)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_a_workbook_saved_by_libreoffice_imports_unchanged(manifests, export, load, suffix):
    output = load(saved_by_libreoffice(export("xlsx"), suffix))

    assert output.json["preview"]["unchanged"] == len(manifests)


@pytest.mark.slow
def test_csv_saved_by_libreoffice_differs_only_in_numeric_refs(manifests, export, load, failures):
    output = load(saved_by_libreoffice(export("csv"), "csv"))

    respelt, others = len(NUMERIC), len(manifests) - len(NUMERIC)
    counts = {"created": 0, "changed": 0, "unchanged": others, "invalid": respelt}
    assert output.json["preview"] == counts
    assert list(failures(output)) == [REFS.index(ref) + 2 for ref in NUMERIC]
    assert all("spreadsheet" in reason for reason in failures(output).values())
    assert everything() == manifests


@pytest.mark.slow
def test_csv_that_libreoffice_made_a_workbook_is_refused_for_a_long_number(manifests, export, load):
    assert "over 15 digits" in load(saved_by_libreoffice(export("csv"), "xlsx")).err


def test_a_workbook_has_its_text_in_text_cells_and_no_formula(manifests, export):
    refs = openpyxl.load_workbook(export("xlsx")).active["A"]

    assert {(cell.data_type, cell.number_format) for cell in refs} == {("s", "@")}
    assert {"00417", "'=1+1", "<r>&</r>"} < {cell.value for cell in refs}


def test_csv_starts_with_a_byte_order_mark(export, operator):
    copies = [
        export("csv").read_bytes(),
        command("export", "manifests").out.encode(),
        b"".join(operator.get(url(MANIFESTS, "export"))),
    ]

    assert {copy[:7] for copy in copies} == {codecs.BOM_UTF8 + b"ref,"}


@pytest.mark.parametrize(("page", "heading"), [(MANIFESTS, "ref"), (AUDIT, "at")])
def test_the_console_offers_a_workbook(operator, page, heading):
    assert url(page, "export_xlsx") in operator.get(url(page)).text
    content = b"".join(operator.get(url(page, "export_xlsx")))
    assert openpyxl.load_workbook(io.BytesIO(content)).active["A1"].value == heading


def test_an_operations_failures_can_be_a_workbook(load, tmp_path):
    operation = load("ref,train\na,test.succeeds\nb,nothing\n").json["id"]

    command("bulk", "failures", operation, "--output", path := tmp_path / "failures.xlsx")

    assert [cell.value for cell in openpyxl.load_workbook(path).active["A"]] == ["line", "3"]


def test_a_value_too_long_for_a_workbook_is_refused_not_cut(api, tmp_path):
    HttpBatches(api).create([job("long", input={"padding": "x" * 33_000})])

    output = command("export", "manifests", "--output", path := tmp_path / "export.xlsx")

    assert ("Line 2 has a value of over 32,767" in output.err, path.exists()) == (True, False)


def test_too_many_rows_for_a_workbook_are_refused(operator, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_SHEET_ROWS", 2)
    ManifestFactory.create_batch(2)

    response = operator.get(url(MANIFESTS, "export_xlsx"))

    assert (response.status_code, "Export as CSV" in response.text) == (400, True)


def test_an_output_that_cannot_be_written_is_named(db, tmp_path):
    assert "cannot be written" in command("export", "audit", "--output", tmp_path).err


def test_a_filtered_export_keeps_a_parent_that_it_leaves_out(manifests, operator):
    [row] = downloaded(operator, external_id_contains="child")

    assert row["depends_on"] == "Café Müller"


def test_an_export_does_not_name_a_restricted_parent(operator):
    restricted, _ = Train.objects.get_or_create(name="test.fails")
    restricted.restricted_to.add(Group.objects.create(name="Finance"))
    ManifestFactory(depends_on=ManifestFactory(train_name="test.fails"), schedule_type="DEPENDENT")

    assert [row["depends_on"] for row in downloaded(operator)] == [""]


@given(
    st.lists(st.sampled_from(["'", "=", " ", "0", "7", ".", "a", "true", "<clear>"]), min_size=1)
)
def test_any_exported_text_is_unescaped_to_itself(pieces):
    cell = "".join(pieces)

    _, line = spreadsheets.csv_lines("ab", [[cell, spreadsheets.Verbatim(cell)]])

    assert [spreadsheets.unescape(each) for each in next(csv.reader([line]))] == [cell, cell]
