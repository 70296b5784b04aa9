"""Reads CSV, TSV and JSON Lines files."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import IO

import chardet

from operations.imports.readers.columns import (
    HEADER_WITHIN,
    INPUT_COLUMN,
    REF_COLUMN,
    SKIPPED,
    BadHeading,
    Columns,
    Line,
    Row,
)
from operations.imports.readers.options import option_named
from operations.spreadsheets import CLEAR
from trax.core.errors import Refused
from trax.core.values import parse_json

MAX_LINE = 1024 * 1024
_SEPARATORS = ",;\t|"
_READ = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Telling these from Windows-1252 is a guess: good enough to refuse a file, but not to read it.
# Turkish, Baltic, DOS and Mac code pages are left out, since many Western files would seem to fit.
_REFUSED = [
    *("cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp874", "koi8-r"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
]
_NAME_IT = f"Save it as UTF-8, or give a name like windows-1250 in {option_named('encoding')}."


def encoding_of(file: IO[bytes]) -> str:
    data = file.read()
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_READ + _REFUSED,
        no_match_encoding=None,
        compat_names=False,
        prefer_superset=False,
    )["encoding"]
    # Code pages share characters such as é and ®. With only those, the guess changes nothing.
    if encoding in _REFUSED and data.decode(encoding) == data.decode("cp1252", "replace"):
        return "cp1252"
    if encoding is None or encoding not in _READ:
        raise Refused(f"The file does not look like UTF-8, UTF-16 or Windows-1252. {_NAME_IT}")
    return encoding


def separator_of(file: IO[bytes], encoding: str, columns: Columns) -> str | None:
    """Return what separates the file's cells, or None for JSON Lines."""
    opening = list(islice(_lines(file, encoding), HEADER_WITHIN))
    first = "".join(opening).lstrip()
    # Look beyond the first line, which may be the broken one.
    has_objects = any(_json_object(line) for line in opening)
    if first.startswith(("[\n", "[\r")) or (first.startswith(("[{", "[ ")) and not has_objects):
        raise Refused("The file is a JSON array. Save it as JSON Lines: one object on each line.")
    if has_objects or first.startswith("{"):
        return None
    return max(_SEPARATORS, key=partial(_header_score, opening, columns))


def rows(file: IO[bytes], encoding: str, separator: str | None, columns: Columns) -> Iterator[Row]:
    lines = _lines(file, encoding)
    if separator is None:
        return _json_rows(lines, columns)
    opening = list(islice(lines, HEADER_WITHIN))
    header = columns.header_in(_records(opening, separator))
    return columns.rows_of(_records(chain(opening, lines), separator, header))


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise Refused(f"Line {number} is longer than {MAX_LINE:,} characters.")
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise Refused(f"The file is not text in {encoding}. {_NAME_IT}") from None
    finally:
        with suppress(ValueError):
            # Otherwise the wrapper would close the file, which is read twice.
            text.detach()


def _header_score(opening: list[str], columns: Columns, separator: str) -> int:
    with suppress(Refused):
        if header := columns.header_in(_records(opening, separator)):
            return columns.score(header[1])
    return 0


def _records(lines: Iterable[str], separator: str, header: Line | None = None) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and header and _holds_rows(cells, separator, header):
                raise Refused(
                    f"Lines {number} to {reader.line_num} look like rows, but quotes join them "
                    "into one. Remove the stray quotes or, if it is one cell, use XLSX."
                )
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refused(f"The quotes on line {number} do not pair up ({error}).") from None


def _holds_rows(cells: list[str], separator: str, header: Line) -> bool:
    """Whether the lines of one record would each be a row, if it had no quotes."""
    lines = [line for line in separator.join(cells).splitlines() if line.strip()]
    widths = [line.count(separator) + 1 for line in lines]
    if len(widths) < 2 or widths[-1] == 1:
        return False
    # Rows that leave out their last, blank cells are narrower than the header, but alike.
    are_alike = len(widths) > 2 and len(set(widths)) == 1
    return are_alike or widths.count(len(header[1])) > len(widths) / 2


def _json_object(line: str) -> dict[str, object] | None:
    try:
        record = parse_json(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) else None


def _json_rows(lines: Iterable[str], columns: Columns) -> Iterator[Row]:
    """Read JSON Lines. Values become cell text, so that every format follows the same rules."""
    names_by_keys: dict[tuple[str, ...], list[str]] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if (record := _json_object(line)) is None:
            yield Row(number, {}, "The line is not one JSON object.")
            continue
        if (keys := tuple(record)) not in names_by_keys:
            try:
                names_by_keys = {keys: columns.names_of(keys, number)}
            except BadHeading as error:
                refs = (str(record[key]) for key in keys if columns.name_of(key) == REF_COLUMN)
                yield Row(number, {REF_COLUMN: next(refs, "")}, str(error))
                continue
        named = zip(names_by_keys[keys], record.values(), strict=True)
        cells = {
            name: _cell(name, value)
            for name, value in named
            if value not in (None, "") and name != SKIPPED
        }
        yield Row(number, cells, "A value has a blank key." if "" in cells else "")


def _cell(name: str, value: object) -> str:
    if value == CLEAR:
        return ""
    # The input holds JSON, so even a string is encoded there.
    is_text = isinstance(value, str) and name != INPUT_COLUMN
    return str(value) if is_text else json.dumps(value)
