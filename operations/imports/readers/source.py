"""Detects a file's format from its content, not its name, and reads its rows."""

import io
from collections.abc import Callable, Container, Iterator
from typing import IO, NamedTuple

from operations.imports.readers import plain_text, workbooks
from operations.imports.readers.columns import Columns, Row
from operations.imports.readers.notation import Notation
from operations.imports.readers.numbers import SHOWS_DECIMAL_COMMA
from operations.imports.readers.options import Format, Reading, ReadOptions
from trax.core.errors import Refusal, Refused, TooLarge
from trax.core.text import storable
from trax.core.values import MAX_NAME

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 1_000_000
TOO_LARGE = f"A file can be at most {MAX_FILE_BYTES // 10**6} MB."

_ZIP = b"PK\x03\x04"
_FORMATS: dict[str | None, Format] = {None: "JSON Lines", "\t": "TSV"}
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an XLS workbook, or one with a password",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
}


class _Table(NamedTuple):
    format: Format
    rows: Callable[[], Iterator[Row]]  # each call starts again
    encoding: str | None = None
    separator: str | None = None  # None if its numbers are stored as numbers, and not as text
    hidden_lines: Container[int] = ()


def read_rows(
    file: IO[bytes], columns: Columns, options: ReadOptions
) -> tuple[Reading, Iterator[Row]]:
    """Return how the file is read and its rows, once a first pass has found it readable."""
    if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise TooLarge(TOO_LARGE)
    table = _table(file, columns, options.encoding)
    count = hidden = 0
    comma_columns: set[str] = set()
    for count, row in enumerate(table.rows(), 1):
        if count > MAX_ROWS:
            raise TooLarge(f"A file can have at most {MAX_ROWS:,} rows.")
        hidden += row.line in table.hidden_lines
        if table.separator:
            for name, cell in row.cells.items():
                if SHOWS_DECIMAL_COMMA.fullmatch(cell):
                    comma_columns.add(name)
    if not count:
        raise Refused("The file has no rows.", Refusal.NOTHING_MATCHED, matched=0)
    # If the name were misspelt, the column that was meant would be imported.
    if absent := [name for name in options.skip_columns if name not in columns.skipped]:
        raise Refused(f"The file has no column “{absent[0]}” to skip.")
    reading = Reading(
        format=table.format,
        encoding=table.encoding,
        timezone=options.timezone,
        columns=[storable(name, MAX_NAME) for name in columns.used],
        skipped_columns=list(columns.skipped),
        ignored_columns=[storable(heading, MAX_NAME) for heading in columns.ignored],
        hidden_rows=hidden,
    )
    # Spreadsheets write semicolons where the comma is the decimal mark.
    notation = Notation(table.separator == ";", options.timezone, tuple(comma_columns))
    return reading, _annotated(table.rows(), notation, columns.unprefixed)


def _table(file: IO[bytes], columns: Columns, encoding: str | None) -> _Table:
    start = _rewound(file).read(8)
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise Refused(f"The file is {what}. Give CSV, TSV, XLSX or JSON Lines.")
    if start.startswith(_ZIP):
        sheet, layout = workbooks.sheet_of(_rewound(file), columns)
        return _Table(
            "XLSX",
            lambda: columns.rows_of(workbooks.lines(sheet, layout, columns)),
            hidden_lines=layout.hidden_lines,
        )
    encoding = encoding or plain_text.encoding_of(_rewound(file))
    separator = plain_text.separator_of(_rewound(file), encoding, columns)
    return _Table(
        _FORMATS.get(separator, "CSV"),
        lambda: plain_text.rows(_rewound(file), encoding, separator, columns),
        encoding,
        separator,
    )


def _annotated(rows: Iterator[Row], notation: Notation, ignored: frozenset[str]) -> Iterator[Row]:
    for row in rows:
        row.notation, row.ignored = notation, ignored
        yield row


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file
