"""Reads XLSX workbooks."""

import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import date, time
from functools import partial
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from operations.errors import Refused
from operations.imports.readers.columns import Columns, Line

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_CELLS = 20_000_000
_MOST_COMPRESSION = 100
_SMALL = 10_000_000  # bytes; a smaller workbook may have any compression ratio

_CELL = rb'<(?:\w{1,9}:)?c [^<>]{0,99}?\br="([A-Z]{1,3})(\d{1,9})"'
_FILLED_CELL = re.compile(_CELL + rb"[^<>/]*>")
# A formula with no stored result. Calamine reads it as blank, which an import would take to mean
# "keep the default".
_UNCALCULATED_CELL = re.compile(
    _CELL + rb'(?![^<>]* t="str")[^<>/]*><f(?:[^<>]*/>|[^<>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_EXACT_BELOW = 1e15  # a sheet keeps only 15 digits


def sheet_of(file: IO[bytes], columns: Columns) -> CalamineSheet:
    """The one visible sheet that has a header."""
    try:
        _inspect(ZipFile(file))
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = [
            book.get_sheet_by_name(each.name, load_merged_cells=True)
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
        ]
    except (BadZipFile, CalamineError, EOFError, RuntimeError, zlib.error) as error:
        raise Refused(f"The file is not a readable XLSX workbook: {error}.") from None
    tables = [sheet for sheet in sheets if columns.header_in(_headings(sheet))] or sheets[:1]
    if len(tables) != 1:
        names = ", ".join(f"“{sheet.name}”" for sheet in tables) or "none"
        raise Refused(f"The workbook must have exactly one sheet to import. It has: {names}.")
    _refuse_merged_rows(tables[0], columns)
    return tables[0]


def _refuse_merged_rows(sheet: CalamineSheet, columns: Columns) -> None:
    """Refuse cells merged across rows. The value shows in each, but is read only in the first."""
    header = columns.header_in(_headings(sheet))
    for (top, _), (bottom, _) in sheet.merged_cell_ranges or ():
        if header and header[0] <= top < bottom:
            raise Refused(f"Lines {top + 1} to {bottom + 1} have merged cells. Unmerge them.")


def lines(sheet: CalamineSheet) -> Iterator[Line]:
    rows: Iterable[Iterable[object]] = sheet.iter_rows(preserve_errors=True) if sheet.start else ()
    for number, values in enumerate(rows, 1):
        yield number, [_text(value, number) for value in values]


def _headings(sheet: CalamineSheet) -> Iterator[Line]:
    """Read a sheet without validating it, since one that is not imported may hold anything."""
    return enumerate((list(map(str, row)) for row in (sheet.iter_rows() if sheet.start else ())), 1)


def _text(value: object, line: int) -> str:
    match value:
        case CellError():
            raise Refused(f"Line {line} has a cell that holds an error, such as #N/A.")
        case float() if abs(value) >= _EXACT_BELOW:
            raise Refused(f"Line {line} has a number of over 15 digits. Enter it as text.")
        case float() if value.is_integer():
            return str(int(value))
        case date() | time():
            return value.isoformat()
    return str(value)


def _inspect(archive: ZipFile) -> None:
    """Refuse a workbook that would take too much memory, since calamine loads a sheet whole."""
    parts = archive.infolist()
    unpacked, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    if unpacked > MAX_UNPACKED_BYTES or unpacked > max(_SMALL, packed * _MOST_COMPRESSION):
        raise Refused(
            f"The workbook unpacks to {unpacked // 10**6:,} MB, which is too much. Save it as CSV."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise Refused("The file is an archive, but not an XLSX workbook.")
    if sum(_cells_spanned(archive, part) for part in parts) > MAX_CELLS:
        raise Refused(f"The workbook spans more than {MAX_CELLS:,} cells. Save it as CSV.")


def _cells_spanned(archive: ZipFile, part: ZipInfo) -> int:
    """Return the width times the height of a part's cells. Refuse an uncalculated formula.

    Reading the part to its end also verifies the size that the archive claims for it.
    """
    width = height = 0
    tail = b""
    with archive.open(part) as stream:
        for block in iter(partial(stream.read, 1 << 20), b""):
            xml, tail = tail + block, block[-2_000:]
            if cells := _FILLED_CELL.findall(xml):
                width = max(width, *map(_column_number, {letters for letters, _ in cells}))
                height = max(height, *map(int, {digits for _, digits in cells}))
            if b"<f" in xml and (found := _UNCALCULATED_CELL.search(xml)):
                cell = (found[1] + found[2]).decode()
                raise Refused(f"Cell {cell} holds a formula that was never calculated.")
    return width * height


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number
