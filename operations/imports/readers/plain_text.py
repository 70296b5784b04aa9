"""Reads CSV, TSV and JSON Lines files."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import IO

from charset_normalizer import from_bytes

from operations.errors import Refused
from operations.imports.readers.columns import HEADER_WITHIN, Columns, Line, Row
from operations.values import parse_json

MAX_LINE = 1024 * 1024
_SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UTF8_LETTER = re.compile(rb"[\xc3\xc4\xc5\xd0\xd1][\x80-\xbf]")
_AMBIGUOUS_NUMBER = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_MIXED = "The file mixes text encodings. Save it as UTF-8."


def encoding_of(file: IO[bytes]) -> str:
    data = file.read()
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise Refused("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if match.encoding == "cp1252" and _UTF8_LETTER.search(data):  # José would become JosÃ©
        raise Refused(_MIXED)
    return match.encoding


def rows(file: IO[bytes], encoding: str, columns: Columns) -> Iterator[Row]:
    lines = _lines(file, encoding)
    opening = list(islice(lines, HEADER_WITHIN))
    first = "".join(opening).lstrip()
    if first.startswith(("[{", "[\n", "[\r", "[ ")):
        raise Refused("The file is a JSON array. Save it as JSON Lines: one object on each line.")
    if first.startswith("{"):
        return _json_rows(chain(opening, lines), columns)
    separator = max(_SEPARATORS, key=partial(_header_score, opening, columns))
    found = columns.rows_of(_records(chain(opening, lines), separator))
    return map(_fail_ambiguous_numbers, found) if separator == ";" else found


def _fail_ambiguous_numbers(row: Row) -> Row:
    """Fail a row with an ambiguous number: in a file with semicolons, 1.500 may mean 1500."""
    for column, cell in row.cells.items():
        if "." in column and _AMBIGUOUS_NUMBER.fullmatch(cell):
            advice = "Drop it or, if this is a fraction, add a 0."
            row.problem = f"{column}: Its point may separate thousands. {advice}"
    return row


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding, newline="")
    try:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise Refused(f"Line {number} is longer than {MAX_LINE:,} characters.")
            yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise Refused(_MIXED) from None
    finally:
        with suppress(ValueError):
            # Otherwise the wrapper would close the file, which is read twice.
            text.detach()


def _header_score(opening: list[str], columns: Columns, separator: str) -> int:
    with suppress(Refused):
        if header := columns.header_in(_records(opening, separator)):
            return columns.score(header[1])
    return 0


def _records(lines: Iterable[str], separator: str) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refused(f"The quotes on line {number} do not pair up ({error}).") from None


def _json_rows(lines: Iterable[str], columns: Columns) -> Iterator[Row]:
    """Read JSON Lines. Values become cell text, so that every format follows the same rules."""
    names_by_keys: dict[tuple[str, ...], list[str]] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = parse_json(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            yield Row(number, {}, "The line is not one JSON object.")
            continue
        if (keys := tuple(record)) not in names_by_keys:
            names_by_keys = {keys: columns.names_of(keys, number)}
        named = zip(names_by_keys[keys], record.values(), strict=True)
        cells = {
            name: _cell(name, value, columns) for name, value in named if value not in (None, "")
        }
        yield Row(number, cells, "A value has a blank key." if "" in cells else "")


def _cell(name: str, value: object, columns: Columns) -> str:
    # A dotted column, such as `input`, holds JSON, so even a string is encoded there.
    is_text = isinstance(value, str) and name not in columns.dotted
    return str(value) if is_text else json.dumps(value)
