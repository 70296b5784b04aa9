"""Finds a table's header, and names each cell by its column."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from operations.refusals import Refused
from operations.spreadsheets import restored
from operations.text import storable

KEY_COLUMN = "ref"
HEADER_WITHIN = 50  # lines, which leaves room for a title and notes

Line = tuple[int, Sequence[str]]  # its number in the file, and its cells


@dataclass(slots=True)
class Row:
    line: int
    cells: dict[str, str]  # only those that are not blank
    problem: str = ""  # why it cannot be read, if it cannot


def simplified(name: str) -> str:
    """The same for `max_retries`, `Max Retries` and `maxRetries`."""
    return re.sub(r"[\s_-]", "", name).casefold()


class Columns:
    """The names that a file may use. Those in `dotted` may also set one field, as `input.FIELD`."""

    def __init__(self, names: Sequence[str], dotted: Collection[str]) -> None:
        self._names = {simplified(name): name for name in names}
        self._dotted = dotted

    def name_of(self, heading: str) -> str | None:
        first, dot, rest = heading.strip().partition(".")
        name = self._names.get(simplified(first))
        if not dot:
            return name
        return f"{name}.{rest}" if name in self._dotted and rest else None

    def names_of(self, headings: Sequence[str], line: int) -> list[str]:
        """Blank for a blank heading."""
        names = [self.name_of(heading) if heading.strip() else "" for heading in headings]
        if unknown := [h.strip() for h, name in zip(headings, names, strict=True) if name is None]:
            listed = storable(", ".join(f"“{heading}”" for heading in unknown), 500)
            known = ", ".join([*self._names.values(), *(f"{name}.FIELD" for name in self._dotted)])
            raise Refused(f"Line {line} has an unknown column: {listed}. The columns are {known}.")
        seen: set[str] = set()
        for name in filter(None, names):
            if name in seen:
                raise Refused(f"Line {line} has the column “{name}” twice.")
            seen.add(name)
        return [name or "" for name in names]

    def score(self, cells: Sequence[str]) -> int:
        """How much a line looks like the header: 0 if it is not."""
        known = {name for cell in cells if (name := self.name_of(cell))}
        return len(known) if len(known) > 1 or KEY_COLUMN in known else 0

    def header_in(self, lines: Iterable[Line]) -> Line | None:
        return next((line for line in islice(lines, HEADER_WITHIN) if self.score(line[1])), None)

    def rows_of(self, lines: Iterator[Line]) -> Iterator[Row]:
        header = self.header_in(lines)
        if header is None:
            raise Refused(
                f"The file has no header: a line that names its columns, “{KEY_COLUMN}” among them."
            )
        names = self.names_of(header[1], header[0])
        if KEY_COLUMN not in names:
            raise Refused(f"The header on line {header[0]} has no column “{KEY_COLUMN}”.")
        for number, cells in lines:
            if cells != header[1] and (row := _row(number, cells, names)):
                yield row


def _row(number: int, cells: Sequence[str], names: Sequence[str]) -> Row | None:
    row = Row(number, {})
    for index, cell in enumerate(cells):
        if not (text := cell.strip()):
            continue
        if index < len(names) and names[index]:
            row.cells[names[index]] = restored(text)
        else:
            row.problem = (
                "A value stands under no column. Quote any value that holds the separator."
            )
    return row if row.cells or row.problem else None
