"""Detects a file's format from its content, not its name, and reads its rows."""

import io
from collections.abc import Callable, Iterator
from typing import IO

from operations.batches.writes import TooLarge
from operations.errors import Refusal, Refused
from operations.imports.readers import plain_text, workbooks
from operations.imports.readers.columns import Columns, Row

MAX_FILE_BYTES = 200_000_000
MAX_ROWS = 1_000_000
TOO_LARGE = f"A file can be at most {MAX_FILE_BYTES // 10**6} MB."

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an XLS workbook, or one with a password",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
}


def read_rows(file: IO[bytes], columns: Columns) -> Iterator[Row]:
    """Return the file's rows, once a first pass has found it readable and within the limits."""
    if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise TooLarge(TOO_LARGE)
    rows = _reader(file, columns)
    count = 0
    for count, _ in enumerate(rows(), 1):
        if count > MAX_ROWS:
            raise TooLarge(f"A file can have at most {MAX_ROWS:,} rows.")
    if not count:
        raise Refused("The file has no rows.", Refusal.NOTHING_MATCHED, matched=0)
    return rows()


def _reader(file: IO[bytes], columns: Columns) -> Callable[[], Iterator[Row]]:
    start = _rewound(file).read(8)
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise Refused(f"The file is {what}. Give CSV, TSV, XLSX or JSON Lines.")
    if start.startswith(_ZIP):
        sheet = workbooks.sheet_of(_rewound(file), columns)
        return lambda: columns.rows_of(workbooks.lines(sheet))
    encoding = plain_text.encoding_of(_rewound(file))
    return lambda: plain_text.rows(_rewound(file), encoding, columns)


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file
