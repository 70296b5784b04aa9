"""CSV that a spreadsheet cannot read as formulas, and that reads back as it was."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from operations.db.paging import walk
from operations.models import AuditEntry, BulkOperation

# A cell that already starts with quotes gets one more, so that taking one off is always right.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")


def escape_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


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
        case str():
            return escape_formula(value)
    return value


def failure_lines(operation: BulkOperation) -> Iterator[str]:
    header = ("line" if operation.is_import else "id", "reason")
    return csv_lines(
        header, ((row.key, row.reason) for row in walk(operation.failures.all(), "number"))
    )


def audit_lines(entries: Iterable[AuditEntry]) -> Iterator[str]:
    return csv_lines(
        ("at", "actor", "name", "result", "details"),
        ((row.at, row.actor, row.name, row.result, json.dumps(row.details)) for row in entries),
    )
