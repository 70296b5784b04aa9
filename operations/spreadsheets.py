"""Writes rows as CSV or XLSX that a spreadsheet cannot take for formulas, and that reads back."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from functools import partial
from itertools import chain
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, NamedTuple

from django.db.models import QuerySet
from xlsxwriter import Workbook

from operations.models import AuditEntry
from trax.core.db.paging import walk
from trax.core.errors import Refused

CLEAR = "<clear>"  # in an imported cell, it clears the stored value
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the computer's own code page
EXACT_BELOW = 10**15  # a spreadsheet keeps only 15 digits of a number
MAX_SHEET_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767

# Text that a spreadsheet would take for a number, a date or a boolean, and write back differently.
_RESPELT = re.compile(r"(?![1-9][0-9]{0,9}$)(?:[0-9.][-0-9.,:/%eE+ ]*|(?i:true|false))$")
# A cell that already starts with quotes gets one more, so that taking one off is always right.
_SPECIAL = re.compile(rf"'*(?:[\t\r\n]|\s*[=+\-@]|{CLEAR}$)|'+{_RESPELT.pattern}")


class Verbatim(str):
    """Text that gets a quote before it if a spreadsheet would respell it, as it would 007."""

    __slots__ = ()


class FileFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[object]]  # read once, a row at a time


def escape(cell: str) -> str:
    """Put a quote before text that would be taken for a formula, or for `CLEAR`."""
    return f"'{cell}" if _SPECIAL.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _SPECIAL.match(cell) else cell


def file_of(sheet: Sheet, format: FileFormat) -> Iterator[bytes]:
    """Return a file's bytes, in pieces. Memory does not grow with the number of rows.

    Rows that do not fit a workbook raise `Refused` from this call, before any byte is returned.
    """
    if format == FileFormat.CSV:
        return map(str.encode, chain([BYTE_ORDER_MARK], csv_lines(*sheet)))
    file = TemporaryFile()  # noqa: SIM115 (`_pieces` closes it)
    try:
        _write_workbook(sheet, file)
    except BaseException:
        file.close()
        raise
    return _pieces(file)


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in chain([header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_cell, row))
        yield line.getvalue().removesuffix("\r\n") + "\n"


def _cell(value: object) -> object:
    match value:
        case bool():
            return str(value).lower()
        case datetime():
            return value.isoformat()
        case Verbatim() if _RESPELT.match(value):
            return f"'{value}"
        case str():
            return escape(value)
    return value


def _write_workbook(sheet: Sheet, file: IO[bytes]) -> None:
    with (
        TemporaryDirectory() as folder,
        Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book,
    ):
        page, as_text = book.add_worksheet(), book.add_format({"num_format": "@"})
        # Format whole columns as text, so that 00417 also survives in a row that someone adds.
        page.set_column(0, len(sheet.header) - 1, 20, as_text)
        page.freeze_panes(1, 0)
        as_number = book.add_format()
        for line, row in enumerate(chain([sheet.header], sheet.rows)):
            if line == MAX_SHEET_ROWS:
                raise Refused(f"A workbook holds at most {MAX_SHEET_ROWS:,} lines. Export as CSV.")
            for column, value in enumerate(map(_cell, row)):
                if isinstance(value, int | float) and abs(value) < EXACT_BELOW:
                    page.write_number(line, column, value, as_number)
                elif value not in (None, ""):
                    _write_text(page, line, column, str(value), as_text)


def _write_text(page: Any, line: int, column: int, text: str, style: Any) -> None:
    if len(text) > MAX_CELL_CHARACTERS:
        raise Refused(
            f"Line {line + 1} has a value of over {MAX_CELL_CHARACTERS:,} characters, "
            "which a workbook cannot hold. Export as CSV."
        )
    if text.startswith("<r>"):
        # XlsxWriter would take this for its own markup, and not escape it. It escapes fragments.
        page.write_rich_string(line, column, text[0], text[1], text[2:], style)
    else:
        page.write_string(line, column, text, style)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 16), b"")


def audit_sheet(entries: QuerySet[AuditEntry]) -> Sheet:
    def line(row: AuditEntry) -> tuple[object, ...]:
        details = json.dumps(row.details, ensure_ascii=False)
        return row.at, row.actor, row.name, row.result, details, row.get_username()

    header = ("at", "actor", "name", "result", "details", "user")
    return Sheet(header, map(line, walk(entries.select_related("user"))))
