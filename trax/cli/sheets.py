"""Writes rows to a CSV or XLSX file, or as CSV on standard output."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from operations.spreadsheets import FileFormat, Sheet, csv_lines, file_of
from trax.cli.terminal import Terminal
from trax.core.errors import Refused


def add_output_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="Write to a file: a workbook if its name ends in .xlsx, or else CSV.",
    )


def write_sheet(
    sheet: Sheet, given: Namespace, terminal: Terminal, *, marked: bool = False
) -> None:
    """Scripts read standard output, so it has a byte-order mark only if `marked`."""
    if given.output is None:
        terminal.file(csv_lines(*sheet), marked=marked)
        return
    is_workbook = given.output.suffix.lower() == ".xlsx"
    pieces = file_of(sheet, FileFormat.XLSX if is_workbook else FileFormat.CSV)
    try:
        with given.output.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise Refused(f"{given.output} cannot be written: {error.strerror}.") from None
