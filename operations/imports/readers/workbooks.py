"""Reads XLSX workbooks."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from typing import IO, Any
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from operations.imports.readers import number_formats
from operations.imports.readers.columns import Columns, Line
from operations.imports.readers.workbook_survey import Layout, Survey
from operations.spreadsheets import EXACT_BELOW
from trax.core.errors import Refused

_UNREADABLE = (BadZipFile, CalamineError, EOFError, ExpatError, RuntimeError, zlib.error)


def sheet_of(file: IO[bytes], columns: Columns) -> tuple[CalamineSheet, Layout]:
    """The one visible sheet that has a header."""
    try:
        survey = Survey(ZipFile(file))
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        layouts = {
            each.name: survey.layout_of(each.name)
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
        }
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in layouts]
    except _UNREADABLE as error:
        raise Refused(f"The file is not a readable XLSX workbook: {error}.") from None
    tables = [sheet for sheet in sheets if columns.header_in(_headings(sheet))] or sheets[:1]
    if len(tables) != 1:
        names = ", ".join(f"“{sheet.name}”" for sheet in tables) or "none"
        raise Refused(f"The workbook must have exactly one sheet to import. It has: {names}.")
    _refuse_merged_rows(tables[0], columns)
    return tables[0], layouts[tables[0].name]


def _refuse_merged_rows(sheet: CalamineSheet, columns: Columns) -> None:
    """Refuse cells merged across rows. The value shows in each, but is read only in the first."""
    header_line, unread = _unread_columns(sheet, columns)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if 0 < header_line <= top < bottom and not unread.issuperset(range(left + 1, right + 2)):
            raise Refused(f"Lines {top + 1} to {bottom + 1} have merged cells. Unmerge them.")


def _unread_columns(sheet: CalamineSheet, columns: Columns) -> tuple[int, set[int]]:
    """Return the header's line, and the numbers of the columns that are skipped or ignored."""
    line, headings = columns.header_in(_headings(sheet)) or (0, ())
    numbered = _numbered(sheet, headings)
    return line, {at for at, name in numbered if name.strip() and not columns.is_imported(name)}


def _numbered(sheet: CalamineSheet, values: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    # Calamine leaves out the empty columns on the left.
    return enumerate(values, (sheet.end or (0, 0))[1] + 2 - len(values))


def lines(sheet: CalamineSheet, layout: Layout, columns: Columns) -> Iterator[Line]:
    if not sheet.end:
        return
    _, unread = _unread_columns(sheet, columns)
    rows: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(rows, 1):
        # An error in a column that is not imported must not refuse the file.
        cells = [
            str(value) if column in unread else _text(value, line, column, layout)
            for column, value in _numbered(sheet, values)
        ]
        yield line, cells


def _headings(sheet: CalamineSheet) -> Iterator[Line]:
    """Read a sheet without validating it, since one that is not imported may hold anything."""
    return enumerate((list(map(str, row)) for row in (sheet.iter_rows() if sheet.start else ())), 1)


def _text(value: object, line: int, column: int, layout: Layout) -> str:
    match value:
        case CellError():
            raise Refused(f"Line {line} has a cell that holds an error, such as #N/A.")
        case float() if abs(value) >= EXACT_BELOW:
            raise Refused(f"Line {line} has a number of over 15 digits. Enter it as text.")
        case float():
            return number_formats.shown(value, layout.format_at(line, column))
        case date() | time():
            return value.isoformat()
    return str(value)
