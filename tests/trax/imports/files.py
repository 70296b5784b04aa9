"""Builds the files that tests import."""

import io
import zipfile

import openpyxl


def workbook(*sheets, at=(1, 1), merged=None, formats=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for r, row in enumerate(rows, at[0]):
            for c, value in enumerate(row, at[1]):
                if value is not None:
                    sheet.cell(r, c, value)
    for cell in formats:
        sheet[cell].number_format = formats[cell]
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    if merged:
        sheet.merge_cells(merged)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def rewritten(content, part, change):
    """A workbook with the XML of one part changed."""
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        parts = {name: zipped.read(name).decode() for name in zipped.namelist()}
    return archive(**parts | {part: change(parts[part])})
