"""Finds a table's header, and names each cell by its column."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from operations.imports.readers.headings import likely_meant, simplified
from operations.imports.readers.notation import PLAIN, Notation
from operations.imports.readers.options import option_named
from operations.spreadsheets import CLEAR, unescape
from trax.core.errors import Refused
from trax.core.text import storable

REF_COLUMN = "ref"
INPUT_COLUMN = "input"  # it holds JSON, and a column named `input.FIELD` sets one field of it
HEADER_WITHIN = 50  # lines, which leaves room for a title and notes
MAX_COLUMNS = 16_384  # as in a workbook
NO_COLUMN = "A value is under no column. Quote any value that holds the separator."
SKIPPED = "-"  # stands for the name of a column that is skipped or ignored

Line = tuple[int, Sequence[str]]  # its number in the file, and its cells


@dataclass(slots=True)
class Row:
    line: int
    cells: dict[str, str]  # Blank cells are left out. "" asks to clear the value.
    problem: str = ""  # why it cannot be read, if it cannot
    notation: Notation = PLAIN
    ignored: frozenset[str] = frozenset()  # the file's `Columns.unprefixed`


class BadHeading(Refused):
    """It refuses a table. In JSON Lines, where each line has its own keys, it fails one line."""


class Columns:
    """The names that a file may use, and the headings that it has had.

    Those in `foreign` belong to another kind of import. They are refused and not ignored, since
    they suggest that the file is being imported into the wrong list.
    """

    def __init__(self, names: Iterable[str], foreign: Iterable[str], skip: Iterable[str]) -> None:
        self._names = {simplified(name): name for name in names}
        self._foreign = {simplified(name) for name in foreign}
        self._skip = {simplified(heading): heading for heading in skip}
        # What the file has had so far. These are dicts to keep their order.
        self.used: dict[str, None] = {}
        self.skipped: dict[str, None] = {}
        self.ignored: dict[str, None] = {}

    @property
    def unprefixed(self) -> frozenset[str]:
        """The ignored headings, simplified, for which the file has no column `input.HEADING`."""
        fields = {simplified(name.partition(".")[2]) for name in self.used}
        return frozenset(map(simplified, self.ignored)) - fields

    def is_imported(self, heading: str) -> bool:
        return self.name_of(heading) not in {None, SKIPPED}

    def name_of(self, heading: str) -> str | None:
        if self._skip and simplified(heading) in self._skip:
            return SKIPPED
        first, dot, rest = heading.strip().partition(".")
        name = self._names.get(simplified(first))
        if not dot:
            return name
        return f"{name}.{rest}" if name == INPUT_COLUMN and rest else None

    def names_of(self, headings: Sequence[str], line: int) -> list[str]:
        """Return each heading's column name, `SKIPPED` if it has none, or "" if it is blank."""
        names = [self.name_of(heading) if heading.strip() else "" for heading in headings]
        present = set(filter(None, names))
        seen: set[str] = set()
        for heading, name in zip(map(str.strip, headings), names, strict=True):
            if name is None:
                self._refuse_if_meant(heading, present, line)
                self.ignored[heading] = None
            elif name == SKIPPED:
                self.skipped[self._skip[simplified(heading)]] = None
            elif name in seen:
                raise BadHeading(f"Line {line} has the column “{storable(name, 100)}” twice.")
            elif name:
                seen.add(name)
                self.used[name] = None
            if len(self.used) + len(self.ignored) > MAX_COLUMNS:
                raise Refused(f"A file can have at most {MAX_COLUMNS:,} columns.")
        return [SKIPPED if name is None else name for name in names]

    def _refuse_if_meant(self, heading: str, present: Collection[str], line: int) -> None:
        if meant := likely_meant(heading, self._names.values(), present):
            forms = f"“{meant}” or “{meant}.FIELD”" if meant == INPUT_COLUMN else f"“{meant}”"
            fault = f"which is close to {forms}. Rename it"
        elif simplified(heading) in self._foreign:
            fault = "which belongs to another kind of import. Check what the file's rows are"
        else:
            return
        raise BadHeading(
            f"Line {line} has an unknown column: “{storable(heading, 100)}”, {fault}, or list it "
            f"in {option_named('skip_columns')}."
        )

    def score(self, cells: Sequence[str]) -> int:
        """How much a line looks like the header: 0 if it is not."""
        known = {name for cell in cells if (name := self.name_of(cell))} - {SKIPPED}
        return len(known) if len(known) > 1 or REF_COLUMN in known else 0

    def header_in(self, lines: Iterable[Line]) -> Line | None:
        return next((line for line in islice(lines, HEADER_WITHIN) if self.score(line[1])), None)

    def rows_of(self, lines: Iterator[Line]) -> Iterator[Row]:
        opening = list(islice(lines, HEADER_WITHIN))
        header = self.header_in(opening)
        if header is None:
            raise Refused(
                f"The file has no header: a line that names its columns, “{REF_COLUMN}” among them."
            )
        names = self.names_of(header[1], header[0])
        if REF_COLUMN not in names:
            raise Refused(f"The header on line {header[0]} has no column “{REF_COLUMN}”.")
        _refuse_rows_above(header[0], opening, names)
        for number, cells in chain(opening, lines):
            row = _row(number, cells, names) if number > header[0] else None
            if row and not self._repeats_header(row, names, cells):
                yield row

    def _repeats_header(self, row: Row, names: Sequence[str], cells: Sequence[str]) -> bool:
        """Whether the row is a second copy of the header, as when two files were concatenated."""
        if not self.name_of(row.cells.get(REF_COLUMN, "")[:50]):
            return False
        again = [self.name_of(cell) for cell in cells if cell.strip()]
        if REF_COLUMN not in again or (None in again and self.score(cells) == 1):
            return False
        if [name or SKIPPED for name in again] != [name for name in names if name]:
            raise Refused(f"Line {row.line} is a second header, with other columns.")
        return True


def _refuse_rows_above(header_line: int, opening: Sequence[Line], names: Sequence[str]) -> None:
    """Refuse a data row above the header, where a sort may have put it. A title is allowed."""
    rows = [row for number, cells in opening if (row := _row(number, cells, names))]
    uses = Counter(cell for row in rows for cell in row.cells.items() if cell[0] != REF_COLUMN)
    for row in takewhile(lambda row: row.line < header_line, rows):
        is_full = 1 < len(row.cells) == len(set(names) - {"", SKIPPED})
        is_like_others = any(uses[cell] > 1 for cell in row.cells.items())
        if REF_COLUMN in row.cells and (is_full or is_like_others):
            raise Refused(f"Line {row.line} looks like a row, but is above the header.")


def _row(number: int, cells: Sequence[str], names: Sequence[str]) -> Row | None:
    row = Row(number, {})
    for index, cell in enumerate(cells):
        if not (text := cell.strip()):
            continue
        if index >= len(names) or not names[index]:
            row.problem = NO_COLUMN
        elif names[index] != SKIPPED:
            row.cells[names[index]] = "" if text == CLEAR else unescape(text)
    return row if row.cells or row.problem else None
