"""How text, numbers and times in a file become values."""

import io
import json
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest
import xlsxwriter
from pydantic import BaseModel, ConfigDict, Secret

from manifests.models import Manifest
from tests.support.factories import ManifestFactory
from tests.support.interfaces import command
from tests.trax.imports.files import rewritten, workbook
from trax.trains import get_job, train

SHEET = "xl/worksheets/sheet1.xml"


class Order(BaseModel):
    model_config = ConfigDict(strict=True)

    note: str = "none"
    cents: int = 0
    weight: float = 0.0
    price: Decimal = Decimal(0)
    day: date | None = None
    at: datetime | None = None
    opens: time | None = None
    salary: Secret[int] | None = None


@pytest.fixture(autouse=True)
def _orders():
    @train(name="order")
    def order(run, order: Order):
        return None


def stored(field):
    return Manifest.objects.get().stored_input.masked()[field]


def csv_with(field, cell, separator=","):
    return f"ref,train,input.{field}\na,order,".replace(",", separator) + f"{cell}\n"


def workbook_with(field, value, **options):
    return workbook([["ref", "train", f"input.{field}"], ["a", "order", value]], **options)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("€5", "utf-8"),
        ("✓", "utf-8"),
        ("Paweł Żak", "utf-8"),
        ("Acme®", "cp1252"),
        ("José Müller", "cp1252"),
        ("✓", "utf-16"),
    ],
)
@pytest.mark.parametrize("form", ["CSV", "JSON Lines"])
def test_text_is_stored_as_written(load, form, text, encoding):
    row = {"ref": "a", "train": "order", "input.note": text}
    content = csv_with("note", text) if form == "CSV" else json.dumps(row, ensure_ascii=False)

    load(content.encode(encoding))

    assert stored("note") == text


@pytest.mark.parametrize("text", ["two\nlines", "1 Main St, Apt 2\nSpringfield, IL, USA"])
def test_a_cell_may_hold_line_breaks(load, text):
    load(csv_with("note", f'"{text}"'))

    assert stored("note") == text


@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [("price", "19,99", "19.99"), ("weight", "0,125", 0.125), ("note", "19,99", "19,99")],
)
def test_a_file_with_semicolons_may_have_decimal_commas(load, field, cell, value):
    load(csv_with(field, cell, ";"))

    assert stored(field) == value


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        *(("weight", cell, 1250.5) for cell in ("1,250.5", "1.250,5", "1 250,5", "1'250.5")),
        *(("cents", cell, 1_250_000) for cell in ("1,250,000", "1.250.000", "12,50,000")),
        ("cents", "1\u202f250", 1250),
        ("cents", "1,250.00", 1250),
        *(("cents", cell, -5) for cell in ("\u22125", "(5)", "5-", "－５")),
        ("cents", "1.5E+06", 1_500_000),
        ("weight", "1,5", 1.5),
        ("weight", "1,25E-3", 0.00125),
        ("price", "\u22121.250,50", "-1250.50"),
        *(("note", cell, cell) for cell in ("1.100", "1,250", "03/04/2027", "\u22125")),
    ],
)
def test_a_number_with_one_reading_is_read_and_text_is_left(load, field, cell, value, separator):
    load(csv_with(field, f'"{cell}"', separator))

    assert stored(field) == value


@pytest.mark.parametrize(
    ("field", "cell", "separator"),
    [
        ("price", "1,250", ";"),
        ("weight", "1,250", ","),
        ("price", "1.250", ";"),
    ],
)
def test_a_number_with_two_readings_fails_with_both(load, failures, field, cell, separator):
    reason = failures(load(csv_with(field, f'"{cell}"', separator)))[2]

    assert f"“{cell}” is ambiguous" in reason
    assert reason.endswith("Write 1250 or 1.25.")


@pytest.mark.parametrize("cell", ["1,000", "1.000", "12,345"])
def test_a_whole_number_with_one_separator_is_ambiguous_in_any_file(load, failures, cell):
    assert f"“{cell}” is ambiguous" in failures(load(csv_with("cents", f'"{cell}"')))[2]


def test_a_point_is_ambiguous_only_in_a_column_that_has_decimal_commas(load, failures):
    header = "ref\ttrain\tinput.weight\tinput.price\n"

    output = load(header + "a\torder\t1.125\t2,5\nb\torder\t\t1.125\n")

    assert (stored("weight"), list(failures(output))) == (1.125, [3])


@pytest.mark.parametrize("cell", ["1,25,0", "12 50", "10²", "1.23457E+15", "2,5", "(-5)", "1-2"])
def test_a_whole_number_is_not_made_out_of_something_else(load, failures, cell):
    assert failures(load(csv_with("cents", cell, ";"))) == {2: "input.cents: Give a whole number."}


def test_an_ambiguous_secret_is_not_quoted(load, failures):
    reason = failures(load(csv_with("salary", "7,319", ";")))[2]

    assert ("ambiguous" in reason, "319" in reason) == (True, False)


@pytest.mark.parametrize(
    "cell",
    [
        *("2027/03/04", "2027-3-4", "4 Mar 2027", "04-MAR-2027", "March 4th, 2027", "04.03.2027"),
        *("Thu 03/04/2027", "4. 3. 2027", "2027-03-04 0:00"),
    ],
)
def test_a_date_with_one_reading_is_read(load, cell):
    load(csv_with("day", f'"{cell}"'))

    assert stored("day") == "2027-03-04"


@pytest.mark.parametrize(
    ("cell", "in_utc"),
    [
        ("2027-05-25 9:00", "2027-05-25T07:00Z"),
        ("25.05.2027 18:15", "2027-05-25T16:15Z"),
        ("25.05.2027 18.15", "2027-05-25T16:15Z"),
        ("Tue 25.05.2027, 8.15.30 UTC", "2027-05-25T08:15:30Z"),
        ("2027-05-25 09:00-05:00", "2027-05-25T14:00Z"),
        ("2027-05-25T09:00-10:00", "2027-05-25T19:00Z"),
        ("2027-05-25 09:00:00-10:00", "2027-05-25T19:00Z"),
        ("25/05/2027", "2027-05-24T22:00Z"),
        ("04/04/2027 12:05 a.m.", "2027-04-03T22:05Z"),
        ("5/25/2027 6:15\u202fPM", "2027-05-25T16:15Z"),
        ("Tue, 25 May 2027 09:00:00 GMT", "2027-05-25T09:00Z"),
        ("2027-05-25 09:00 GMT+3", "2027-05-25T06:00Z"),
        ("2027-05-25 09:00:00 -0330", "2027-05-25T12:30Z"),
        ("May 25, 2027 at 9am Asia/Tokyo", "2027-05-25T00:00Z"),
    ],
)
def test_a_time_with_one_reading_is_read(load, cell, in_utc):
    load(f'ref,train,run_at\na,order,"{cell}"\n', "--timezone", "Europe/Paris")

    assert Manifest.objects.get().run_at == datetime.fromisoformat(in_utc)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("03/04/2027", "“03/04/2027” is ambiguous"),
        ("03-04-2027 09:00", "Write 2027-03-04 or 2027-04-03."),
        ("4-Mar-27", "four digits"),
        ("Fri 4 Mar 2027", "wrong day of the week"),
        ("2027-05-25 09:00 IST", "“IST” does not name one time zone"),
        ("2027-05-25 13:00 PM", "not a time of day"),
        ("25.05.2027 18.75", "not a time of day"),
        ("2027-05-25 09:00-17:00", "may be a range"),
        ("25.05.2027 9.00-11", "may be a range"),
        ("2027-05-25T09:00-17:00", "an offset that no time zone has"),
        ("25 May 2027 9:00 -17:00", "an offset that no time zone has"),
        *(
            (cell, "Give a date that exists")
            for cell in (
                *("Mar 2027", "4 Mar", "9:00", "46115", "2027-25-05", "05.25.2027", "30 Feb 2027"),
                *("2027-05-25 09.30", "2027-05-25+02:00", "4 Mar 2027 03", "Mon Mar 2027"),
            )
        ),
    ],
)
def test_no_part_of_a_time_is_guessed(load, failures, cell, said):
    assert said in failures(load(csv_with("at", cell), "--timezone", "UTC"))[2]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("09:00-17:00", "may be a range"),
        ("22:00-06:00", "may be a range"),
        ("09:00:00-17:00", "an offset that no time zone has"),
    ],
)
def test_a_range_is_not_read_as_a_time_of_day_with_an_offset(load, failures, cell, said):
    assert said in failures(load(csv_with("opens", cell)))[2]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("9:00", "09:00:00"), ("6:15 PM", "18:15:00"), ("09:00:00-05:00", "09:00:00-05:00")],
)
def test_a_time_of_day_is_read(load, cell, value):
    load(csv_with("opens", cell))

    assert stored("opens") == value


@pytest.mark.parametrize("cell", ["2.5", "3", "1e-3"])
def test_a_strict_model_takes_a_float(load, cell):
    load(csv_with("weight", cell))

    assert stored("weight") == float(cell)


@pytest.mark.parametrize("cell", ["heavy", "nan"])
def test_a_float_must_be_a_number(load, failures, cell):
    assert failures(load(csv_with("weight", cell))) == {2: "input.weight: Give a number."}


@pytest.mark.parametrize(
    ("field", "formula", "result", "value"),
    [("price", "1.1*3", 1.1 * 3, "3.3"), ("cents", "19.99*100", 19.99 * 100, 1999)],
)
def test_a_formula_gives_the_result_that_the_sheet_shows(load, field, formula, result, value):
    cell = f"<f>{formula}</f><v>{result!r}</v>"

    load(rewritten(workbook_with(field, 777), SHEET, lambda xml: xml.replace("<v>777</v>", cell)))

    assert stored(field) == value


@pytest.mark.parametrize(
    ("field", "number", "code", "value"),
    [
        ("note", 501, "00000", "00501"),
        ("note", 1234567, "00000", "1234567"),
        ("note", 5011234, r"00000\-0000", "00501-1234"),
        ("note", 42, '"INV-"0000', "INV-0042"),
        ("note", 1.1, "0.00", "1.10"),
        ("cents", 501, "00000", 501),
        ("cents", 3, "0.000", 3),
        ("cents", 30, '0" c"', 30),
        ("weight", 1.2345, "0.00", 1.2345),
        ("weight", 1234.5, "#,##0.00", 1234.5),
    ],
)
def test_a_number_keeps_the_zeros_that_its_format_shows(load, field, number, code, value):
    load(workbook_with(field, number, at=(2, 2), formats={"D3": code}))

    assert stored(field) == value


def test_a_workbook_that_repeats_a_long_text_is_refused(load):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, ["ref", *["LONG"] * 7_000])
    content = rewritten(
        file.getvalue(), "xl/sharedStrings.xml", lambda xml: xml.replace("LONG", "x" * 30_000)
    )

    assert "hold 210 MB of text" in load(content).err


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace('r="A2"', 'r="A"'),
        lambda xml: xml[:-20],
        lambda xml: "<!DOCTYPE worksheet>" + xml,
    ],
    ids=["bad address", "cut short", "doctype"],
)
def test_a_damaged_sheet_is_refused(load, change):
    assert "not a readable XLSX" in load(rewritten(workbook_with("note", "x"), SHEET, change)).err


@pytest.mark.parametrize("field", ["day", "note"])
def test_a_date_cell_is_read_as_a_date(load, field):
    load(workbook_with(field, date(2030, 4, 3)))

    assert stored(field) == "2030-04-03"


@pytest.mark.parametrize(
    ("cell", "hour"),
    [
        (datetime.fromisoformat("2030-01-03T09:00"), 14),
        (date(2030, 1, 3), 5),
        ("2030-01-03T09:00Z", 9),
    ],
)
def test_a_time_with_no_offset_is_in_the_imports_time_zone(load, cell, hour):
    rows = [["ref", "train", "run_at", "input.at"], ["a", "order", cell, cell]]

    load(workbook(rows), "--timezone", "America/New_York")

    moments = {Manifest.objects.get().run_at, datetime.fromisoformat(stored("at"))}
    assert moments == {datetime(2030, 1, 3, hour, tzinfo=UTC)}


def test_a_time_with_no_offset_asks_for_a_time_zone(load, failures):
    output = load(csv_with("at", "2030-01-03 09:00"))

    assert "the option “Time zone”" in failures(output)[2]
    assert "--timezone" in output.err


@pytest.mark.parametrize("cell", ["2030-03-31 02:30", "2030-10-27 02:30"])
def test_a_time_that_a_clock_change_skips_or_repeats_fails(load, failures, cell):
    assert "clock change" in failures(load(csv_with("at", cell), "--timezone", "Europe/Paris"))[2]


def test_a_change_to_a_stored_manifest_uses_the_files_notation(load):
    load(csv_with("price", "1"))

    load(csv_with("price", "19,99", ";"))

    assert stored("price") == "19.99"


@pytest.mark.parametrize(
    ("cell", "timeout"), [("", 5), ("<clear>", None)], ids=["blank keeps", "clear clears"]
)
def test_only_the_word_clear_clears_a_value(load, cell, timeout):
    ManifestFactory(external_id="a", timeout_seconds=5)

    assert load(f"ref,timeout_seconds\na,{cell}\n").code == 0
    assert Manifest.objects.get().timeout_seconds == timeout


@pytest.mark.parametrize(("column", "cell"), [("cron", "0 2 * * *"), ("depends_on", "parent")])
def test_clearing_a_schedule_makes_the_manifest_on_demand(load, column, cell):
    load(f"ref,train,{column}\nparent,order,\na,order,{cell}\n")

    load(json.dumps({"ref": "a", column: "<clear>"}))

    schedules = Manifest.objects.values_list("schedule_type", "cron", "depends_on", "version")
    assert schedules.get(external_id="a") == ("ON_DEMAND", "", None, 2)


@pytest.mark.parametrize(("cell", "note"), [("<clear>", "none"), ("'<clear>", "<clear>")])
def test_clearing_an_input_field_restores_its_default(load, cell, note):
    load(csv_with("note", "urgent"))

    load(csv_with("note", cell))

    assert stored("note") == note


def test_a_field_that_needs_a_value_cannot_be_cleared(load, failures):
    assert "cannot be cleared" in failures(load("ref,train,priority\na,order,<clear>\n"))[2]


@pytest.mark.parametrize("cell", ["90", "90.0", "2099-01-01T00:01:30Z"])
def test_a_job_expires_after_seconds_or_at_a_time(db, tmp_path, cell):
    file = tmp_path / "jobs.csv"
    file.write_text(f"ref,train,input,run_at,expires\na,order,{{}},2099-01-01T00:00Z,{cell}\n")

    command("import", "queue", file, "--yes")

    assert get_job(ref="a").expires_at == datetime(2099, 1, 1, 0, 1, 30, tzinfo=UTC)
