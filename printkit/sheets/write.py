"""Spreadsheets out. Text never becomes a formula, and is read back as it was written."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from printkit import lazy
from printkit.matching import normalise, normalise_heading
from printkit.problems import column_letters
from printkit.sheets.cells import is_error_text
from printkit.sheets.formats.delimited import FORMULA_START
from printkit.sheets.grid import ErrorCell, Sheet
from printkit.sheets.styling import LAST_ROW, TEXT_FORMAT, Book, Tab
from printkit.sheets.table import Column, TableSpec

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell import Cell

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+")
_WIDEST_COLUMN = 70
# What XML cannot hold, and an underscore that would be read as the start of such an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")
Rows = Sequence[Mapping[str, str | int]]

_LONGEST_INLINE_LIST = 255
_LAST_OFFERED_ROW = 20_001
# Only a warning: printkit also takes other spellings, and a name in place of a code.
_NOT_OFFERED = {
    "error_type": "warning",
    "error_title": "Not in the list",
    "error_message": "This is not in the list. Keep it anyway?",
}


def report_workbook(
    sheets: Mapping[str, Sequence[Sequence[str | int | None]]], accent: str
) -> bytes:
    """Make a workbook of figures to sort and filter. The first row of each sheet is its header."""
    book = Book(accent)
    # Room on the right, or a figure would run into the text beside it.
    figure = book.style(num_format="0_W_W", valign="top")
    for name, rows in (sheets or {"Results": []}).items():
        tab = Tab(book, name)
        if not rows or not rows[0]:
            continue
        # The header needs room for the filter's button.
        widths = [len(str(title or "")) + 5 for title in rows[0]]
        for at, row in enumerate(rows[1:], 2):
            for index, value in enumerate(row):
                if isinstance(value, int):
                    tab.sheet.write_number(at - 1, index, value, figure)
                elif value:
                    wraps = len(value) > _WIDEST_COLUMN or "\n" in value
                    tab.put(at, index + 1, value, text_wrap=wraps, valign="top")
                    if index < len(widths) and len(value) + 2 > widths[index]:
                        widths[index] = max(widths[index], min(len(value) + 2, _WIDEST_COLUMN))
        tab.put_header([str(title or "") for title in rows[0]], widths)
        tab.sheet.autofilter(0, 0, len(rows) - 1, len(widths) - 1)
    return book.content()


def plain_copy(sheets: Sequence[Sheet], accent: str | None) -> bytes:
    """Copy each cell's text to where it was. With no accent, write the one sheet as CSV."""
    if accent is None:
        cells = dict(sheets[0].lines)
        columns = range(1, max((at for row in cells.values() for at in row), default=0) + 1)
        rows = (cells.get(number, {}) for number in range(1, max(cells, default=0) + 1))
        return csv_bytes([row.get(at, "") for at in columns] for row in rows)
    book = Book(accent)
    for sheet in sheets:
        tab, widths = Tab(book, sheet.name), dict[int, int]()
        for number, row in sheet.lines:
            for at, text in row.items():
                widths[at] = max(widths.get(at, 0), min(len(text) + 3, _WIDEST_COLUMN))
                if number == 1:
                    tab.put_heading(number, at, text, centred=False)
                elif not isinstance(text, ErrorCell):
                    tab.put(number, at, text, num_format=TEXT_FORMAT, text_wrap=True, valign="top")
        for at, width in widths.items():
            tab.sheet.set_column(at - 1, at - 1, width)
        tab.sheet.freeze_panes(1, 0)
        tab.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        if sheet.hidden:
            tab.sheet.hide()
    return book.content()


def csv_bytes(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Write CSV with a byte order mark, without which Excel misreads every accent."""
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
    """Type the demo's rows into a workbook, below the last and under their headings.

    With `matching`, a row goes into the one that is ready for it: the one that has the same
    value in that column, such as a delegate's row in an entry workbook.
    """
    book = lazy.openpyxl.load_workbook(io.BytesIO(workbook))
    tab = {normalise_heading(tab.title): tab for tab in book.worksheets}[normalise_heading(sheet)]
    columns = {normalise_heading(str(c.value)): at for at, c in enumerate(tab[1], 1) if c.value}
    ready: dict[str, int] = {}
    last = 1
    for at, cells in enumerate(tab.iter_rows(min_row=2), 2):
        if any(cell.value is not None and cell.data_type != "f" for cell in cells):
            last = at
            if matching:
                ready.setdefault(
                    normalise(str(cells[columns[normalise_heading(matching)] - 1].value)), at
                )
    for row in rows:
        at = ready.pop(normalise(str(row[matching])), 0) if matching else 0
        if not at:
            at = last = last + 1
        for name, value in row.items():
            if normalise_heading(name) not in columns:
                columns[normalise_heading(name)] = tab.max_column + 1
                tab.cell(1, columns[normalise_heading(name)], name)
            cell = tab.cell(at, columns[normalise_heading(name)])
            if isinstance(value, int):
                cell.value = value
            elif value:
                assert isinstance(cell, lazy.openpyxl.cell.Cell)
                put_text(cell, value)
    return saved_workbook(book)


def put_text(cell: "Cell", text: str) -> None:
    """Store text as text, whatever it starts with."""
    cell.value = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    cell.data_type = "s"


def saved_workbook(book: "Workbook") -> bytes:
    """Save an openpyxl workbook. `Workbook.save` would note the time in its properties."""
    file = io.BytesIO()
    lazy.openpyxl.writer.excel.ExcelWriter(book, ZipFile(file, "w")).save()
    return undated_zip(file.getvalue())


def undated_zip(content: bytes) -> bytes:
    """Pack a zip again without the time of each part, so that its bytes can be repeated."""
    fixed = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(fixed, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return fixed.getvalue()


def starter_workbook(tables: Sequence[tuple[TableSpec, Rows]], accent: str) -> bytes:
    """Make a sheet for each table. Keys that the spec does not declare become extra columns."""
    book = Book(accent)
    tabs = [Tab(book, spec.name) for spec, _ in tables]
    sources = _choices(book, [column.choices for spec, _ in tables for column in spec.columns])
    for tab, (spec, _) in zip(tabs, tables, strict=True):
        for number, column in enumerate(spec.columns, 1):
            sources[spec.name, column.name] = _range(tab, number, _LAST_OFFERED_ROW)
    for tab, (spec, rows) in zip(tabs, tables, strict=True):
        columns = _with_extras(spec, rows)
        widths = [max(column.width, len(column.name) + 3) for column in columns]
        tab.put_header([column.name for column in columns], widths)
        tab.add_prompt(f"A1:{column_letters(len(columns) or 1)}1", spec.name, spec.hint)
        for number, (column, width) in enumerate(zip(columns, widths, strict=True), 1):
            _fill(tab, number, column, width, rows)
            offered = sources.get(column.choices_from or ()) or sources.get(column.choices)
            rule = {"source": offered, **_NOT_OFFERED} if offered else {}
            if offered or column.hint:
                cells = f"{column_letters(number)}2:{column_letters(number)}{LAST_ROW}"
                tab.add_prompt(cells, column.name, column.hint, **rule)
    return book.content()


def _range(tab: Tab, column: int, last_row: int) -> str:
    name, letters = tab.sheet.name.replace("'", "''"), column_letters(column)
    return f"'{name}'!${letters}$2:${letters}${last_row}"


def _choices(book: Book, lists: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Return each list as a drop-down takes it: written out, or else on a hidden sheet."""
    sources = {choices: f'"{",".join(choices)}"' for choices in lists if choices}
    awkward = [
        choices
        for choices, inline in sources.items()
        if len(inline) > _LONGEST_INLINE_LIST or set(',"') & set("".join(choices))
    ]
    if awkward:
        tab = Tab(book, "Drop-downs")
        tab.mark_as_helper({})
        tab.sheet.hide()
        for column, choices in enumerate(awkward, 2):
            sources[choices] = _range(tab, column, len(choices) + 1)
            for row, choice in enumerate(choices, 2):
                tab.put(row, column, choice)
    return sources


def _with_extras(spec: TableSpec, rows: Rows) -> list[Column]:
    columns = {normalise_heading(column.name): column for column in spec.columns}
    for name in dict.fromkeys(name for row in rows for name in row):
        longest = max(len(str(row.get(name, ""))) for row in rows)
        extra = Column(name, "", kind="text", width=min(max(longest + 2, 14), 60))
        columns.setdefault(normalise_heading(name), extra)
    return list(columns.values())


def _fill(tab: Tab, number: int, column: Column, width: int, rows: Rows) -> None:
    style = {
        # As Text, a column keeps 1-2 from becoming a date and "- item" from becoming a formula.
        "num_format": "General" if column.kind == "number" else TEXT_FORMAT,
        "text_wrap": column.kind == "text",
        "align": "left",
        "valign": "top",
    }
    tab.sheet.set_column(number - 1, number - 1, width, tab.book.style(**style))
    wanted = normalise_heading(column.name)
    for at, row in enumerate(rows, 2):
        value = next(
            (value for name, value in row.items() if normalise_heading(name) == wanted), ""
        )
        tab.put(at, number, value, **style)
