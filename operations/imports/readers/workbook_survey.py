"""Streams a workbook's XML before calamine loads it.

Calamine holds a whole sheet in memory, with a copy of a shared text for each cell that uses it. It
also does not tell which rows are hidden, or how a number is shown.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from operations.imports.readers import number_formats
from trax.core.errors import Refused

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_CELLS = 20_000_000
MAX_TEXT_BYTES = 200_000_000
_MOST_COMPRESSION = 100
_SMALL = 10_000_000  # bytes; a smaller workbook may have any compression ratio

Attributes = dict[str, str]


@dataclass
class Layout:
    """How one sheet looks. Lines and columns count from 1."""

    hidden_lines: set[int] = field(default_factory=set)
    # By column and then by line, for the numbers whose format pads them.
    formats: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def format_at(self, line: int, column: int) -> str:
        codes = self.formats.get(column, ())
        return codes[line] if line < len(codes) else ""


class Survey:
    """Refuses a workbook that would take too much memory, or that has an uncalculated formula."""

    def __init__(self, archive: ZipFile) -> None:
        _check_size(archive)
        self._archive = archive
        self._parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        if "xl/workbook.xml" not in self._parts:
            raise Refused("The file is an archive, but not an XLSX workbook.")
        self._text_sizes, self._formats = self._read_text_sizes(), self._read_formats()
        self._paths = dict(self._sheet_paths())
        self._cells = self._text_bytes = 0

    def layout_of(self, name: str) -> Layout:
        """Read one sheet, which counts toward the limits."""
        if self._paths.get(name) not in self._parts:
            raise BadZipFile("a sheet is missing")
        scan = _SheetScan(self._text_sizes, self._formats, MAX_CELLS - self._cells)
        try:
            self._parse(self._paths[name], scan.start, scan.end, scan.text)
        except (IndexError, ValueError):
            raise BadZipFile("a cell is damaged") from None
        self._cells += scan.width * scan.height
        self._text_bytes += scan.text_bytes
        if self._text_bytes > MAX_TEXT_BYTES:
            raise Refused(
                f"The workbook's cells hold {self._text_bytes // 10**6:,} MB of text. "
                f"They can hold at most {MAX_TEXT_BYTES // 10**6} MB."
            )
        return scan.layout

    def _sheet_paths(self) -> Iterator[tuple[str, str]]:
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {each.get("Id"): each.get("Target", "").lower() for _, each in links}
        for _, sheet in self._elements("xl/workbook.xml", "sheet"):
            link = next((value for key, value in sheet.items() if _local(key) == "id"), None)
            target = targets.get(link, "").removeprefix("/").removeprefix("xl/")
            yield sheet.get("name", ""), f"xl/{target}"

    def _read_formats(self) -> dict[str, str]:
        """Return the formats that pad a number, by the index of each cell style that has one."""
        codes, styles, within = dict(number_formats.BUILT_IN), [], ""
        lists = ("numFmts", "cellStyleXfs", "cellXfs", "dxfs")
        for tag, each in self._elements("xl/styles.xml", "numFmt", "xf", *lists):
            if tag in lists:
                within = tag
            elif within == "numFmts":
                codes[each.get("numFmtId", "")] = each.get("formatCode", "")
            elif within == "cellXfs":
                styles.append(codes.get(each.get("numFmtId", ""), ""))
        return {str(index): code for index, code in enumerate(styles) if number_formats.pads(code)}

    def _read_text_sizes(self) -> "array[int]":
        sizes = array("Q")

        def start(tag: str, _: Attributes) -> None:
            if _local(tag) == "si":
                sizes.append(0)

        def text(piece: str) -> None:
            if sizes:
                sizes[-1] += len(piece.encode())

        self._parse("xl/sharedstrings.xml", start, text=text)
        return sizes

    def _elements(self, path: str, *tags: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []

        def start(tag: str, attributes: Attributes) -> None:
            if _local(tag) in tags:
                found.append((_local(tag), attributes))
                if len(found) > 200_000:  # Excel allows about 65,000 styles
                    raise BadZipFile("it has too many sheets or styles")

        self._parse(path, start)
        return found

    def _parse(
        self,
        path: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        if path not in self._parts:
            return
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text
        with self._archive.open(self._parts[path]) as stream:
            while block := stream.read(1 << 20):
                parser.Parse(block)
        parser.Parse(b"", True)


class _SheetScan:
    def __init__(self, text_sizes: "array[int]", formats: dict[str, str], room: int) -> None:
        self._text_sizes, self._formats, self._room = text_sizes, formats, room
        self.layout = Layout()
        self.width = self.height = self.text_bytes = 0
        self._line = self._column = 0
        self._cell: Attributes = {}
        self._tag = self._value = ""
        self._is_filled = self._has_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag = _local(tag)
        if tag == "c":
            self._cell, self._value = attributes, ""
            self._is_filled = self._has_formula = False
            # A cell or a row with no address follows the one before it.
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._column, self._line = _column_number(letters), int(address[len(letters) :])
            else:
                self._column += 1
        elif tag == "row":
            self._line, self._column = int(attributes.get("r", self._line + 1)), 0
            if attributes.get("hidden") in {"1", "true"}:
                self.layout.hidden_lines.add(self._line)
        else:
            self._is_filled = True
            self._has_formula |= tag == "f"

    def text(self, piece: str) -> None:
        if self._tag == "v":
            self._value += piece

    def end(self, tag: str) -> None:
        self._tag = ""
        if self._is_filled and _local(tag) == "c":
            self._note_cell(self._cell.get("t", "n"))

    def _note_cell(self, kind: str) -> None:
        if self._column > self.width or self._line > self.height:
            self.width, self.height = max(self.width, self._column), max(self.height, self._line)
            if self.width * self.height > self._room:
                raise Refused(f"The workbook spans more than {MAX_CELLS:,} cells. Save it as CSV.")
        if self._has_formula and not self._value and kind != "str":
            # Calamine reads it as blank, which an import would take to mean "keep the value".
            cell = self._cell.get("r", f"{self._column} of line {self._line}")
            raise Refused(f"Cell {cell} holds a formula that was never calculated.")
        if kind == "s":
            self.text_bytes += self._text_sizes[int(self._value or 0)]
        elif kind == "n" and (code := self._formats.get(self._cell.get("s", "0"))):
            codes = self.layout.formats[self._column]
            codes.extend([""] * (self._line + 1 - len(codes)))
            codes[self._line] = code


def _check_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    unpacked, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    if unpacked > MAX_UNPACKED_BYTES or unpacked > max(_SMALL, packed * _MOST_COMPRESSION):
        raise Refused(
            f"The workbook unpacks to {unpacked // 10**6:,} MB, which is too much. Save it as CSV."
        )
    # Reading each part to its end also verifies the size that the archive claims for it.
    if archive.testzip():
        raise BadZipFile("it is damaged")


def _refuse_doctype(*_: Any) -> None:
    raise BadZipFile("its XML has a DOCTYPE")


@lru_cache(maxsize=256)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


@lru_cache(maxsize=1_024)
def _column_number(letters: str) -> int:
    if not (len(letters) <= len("XFD") and letters.isalpha()):
        raise BadZipFile("a cell has no valid address")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
