"""Spreadsheets out. Text never becomes a formula, and is read back as it was written.

openpyxl is slow to import, so each function that needs it does so itself.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from printkit.matching import heading_key, key
from printkit.sheets.cells import is_error_text
from printkit.sheets.formats.delimited import FORMULA_START
from printkit.sheets.table import TableSpec

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+")
_WIDEST_COLUMN = 70


def starter_workbook(
    tables: Sequence[tuple[TableSpec, Sequence[Mapping[str, str | int]]]], accent: str
) -> bytes:
    """A sheet for each table. Keys that the spec does not declare become extra columns."""
    from printkit.sheets import starter, styling

    return styling.workbook_bytes(starter.build(tables, accent))


def report_workbook(
    sheets: Mapping[str, Sequence[Sequence[str | int | None]]], accent: str
) -> bytes:
    """Figures to sort and filter. The first row of each sheet is its header."""
    from openpyxl.styles import Alignment

    from printkit.sheets import styling

    wrapped = Alignment(vertical="top", wrap_text=True)
    workbook = styling.new_workbook()
    for name, rows in (sheets or {"Results": []}).items():
        sheet = styling.add_sheet(workbook, name)
        if not rows or not rows[0]:
            continue
        # The header needs room for the filter's button.
        widths = [len(str(title or "")) + 5 for title in rows[0]]
        for at, row in enumerate(rows[1:], 2):
            for index, value in enumerate(row):
                cell = styling.put(sheet, at, index + 1, value)
                if isinstance(value, int):
                    # Room on the right, or a figure would run into the text beside it.
                    cell.number_format = "0_W_W"
                elif isinstance(value, str) and index < len(widths):
                    widths[index] = max(widths[index], min(len(value) + 2, _WIDEST_COLUMN))
                    if len(value) > _WIDEST_COLUMN or "\n" in value:
                        cell.alignment = wrapped
        styling.put_header(sheet, [str(title or "") for title in rows[0]], widths, accent)
        sheet.auto_filter.ref = sheet.dimensions
    return styling.workbook_bytes(workbook)


def csv_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    """With a byte order mark, without which Excel misreads every accent."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows([_inert(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(value: str | int) -> str | int:
    if isinstance(value, int) or _NEGATIVE_NUMBER.fullmatch(value):
        return value
    return f"'{value}" if FORMULA_START.match(value) or is_error_text(value.lstrip("'")) else value


def with_rows(
    workbook: bytes, sheet: str, rows: Sequence[Mapping[str, str | int]], matching: str = ""
) -> bytes:
    """Type rows into a workbook that printkit made, below the last and under their headings.

    With `matching`, a row goes into the one that is ready for it: the one that has the same
    value in that column, such as a delegate's row in an entry workbook.
    """
    from openpyxl import load_workbook

    from printkit.sheets import styling

    book = load_workbook(io.BytesIO(workbook))
    tab = {heading_key(tab.title): tab for tab in book.worksheets}[heading_key(sheet)]
    columns = {heading_key(str(c.value)): at for at, c in enumerate(tab[1], 1) if c.value}
    ready: dict[str, int] = {}
    last = 1
    for at, cells in enumerate(tab.iter_rows(min_row=2), 2):
        if any(cell.value is not None and cell.data_type != "f" for cell in cells):
            last = at
            if matching:
                ready.setdefault(key(str(cells[columns[heading_key(matching)] - 1].value)), at)
    for row in rows:
        at = ready.pop(key(str(row[matching])), 0) if matching else 0
        if not at:
            at = last = last + 1
        for name, value in row.items():
            if heading_key(name) not in columns:
                columns[heading_key(name)] = tab.max_column + 1
                styling.put(tab, 1, columns[heading_key(name)], name)
            styling.put(tab, at, columns[heading_key(name)], value)
    return styling.workbook_bytes(book)
