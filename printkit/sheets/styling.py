"""What every workbook that printkit makes has in common: safe text, one look, repeatable bytes."""

import io
import re
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from printkit.problems import column_letters
from printkit.sheets.grid import HELPER_MARK

LAST_ROW = 1_048_576
TEXT_FORMAT = "@"

_FIXED_TIME = datetime(2000, 1, 1)
# What XML cannot hold, and an underscore that would be read as the start of such an escape.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_TAB_NAMES = re.compile(r"[\\/*?:\[\]\x00-\x1f]")
_LONGEST_TAB_NAME = 31
_LONGEST_PROMPT_TITLE = 32
_LONGEST_PROMPT = 255


def new_workbook() -> Workbook:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    return workbook


def add_sheet(workbook: Workbook, name: str) -> Worksheet:
    """A sheet whose name is as near to `name` as Excel allows."""
    base = _NOT_IN_TAB_NAMES.sub(" ", name)[:_LONGEST_TAB_NAME].strip(" '") or "Sheet"
    taken = {"history", *(title.casefold() for title in workbook.sheetnames)}
    title, number = base, 1
    while title.casefold() in taken:
        number += 1
        title = f"{base[: _LONGEST_TAB_NAME - len(str(number)) - 1]} {number}"
    sheet: Worksheet = workbook.create_sheet(title)
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    return sheet


def add_helper_sheet(workbook: Workbook, name: str, stamp: Mapping[str, object]) -> Worksheet:
    """A sheet that readers pass over, apart from the stamp in its first row."""
    sheet = add_sheet(workbook, name)
    for column, note in enumerate([HELPER_MARK, *(f"{k}={v}" for k, v in stamp.items())], 1):
        put(sheet, 1, column, note).font = Font(color="767676", size=9)
    return sheet


def put(sheet: Worksheet, row: int, column: int, value: str | int | None) -> Cell:
    """Write a value. Text stays text, whatever it starts with."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    if isinstance(value, str) and value:
        cell.value = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        cell.data_type = "s"
        if value[0] in "=+-@":
            # Otherwise Excel would run it once somebody edits the cell.
            cell.quotePrefix = True
    elif isinstance(value, int):
        cell.value = value
    return cell


def copy_style(model: Cell, cell: Cell) -> None:
    """Many times quicker than setting a style's parts on every cell."""
    cell._style = copy(model._style)  # type: ignore[attr-defined]


def put_header(
    sheet: Worksheet, titles: Sequence[str], widths: Sequence[float], accent: str, row: int = 1
) -> None:
    colour = accent.removeprefix("#").upper()
    red, green, blue = bytes.fromhex(colour)
    ink = "000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else "FFFFFF"
    for column, (title, width) in enumerate(zip(titles, widths, strict=True), 1):
        cell = put(sheet, row, column, title)
        cell.font = Font(name="Calibri", size=11, bold=True, color=ink)
        cell.fill = PatternFill("solid", fgColor=colour)
        cell.alignment = Alignment(vertical="center")
        sheet.column_dimensions[column_letters(column)].width = width
    sheet.row_dimensions[row].height = 22
    sheet.freeze_panes = f"A{row + 1}"
    sheet.print_title_rows = f"{row}:{row}"
    sheet.sheet_properties.tabColor = colour


def add_prompt(sheet: Worksheet, cells: str, title: str, hint: str) -> DataValidation:
    """A hint that shows while one of `cells` is selected. The caller may add a rule to it."""
    prompt = DataValidation(allow_blank=True, showInputMessage=bool(hint))
    prompt.promptTitle = title[:_LONGEST_PROMPT_TITLE]
    prompt.prompt = hint if len(hint) <= _LONGEST_PROMPT else f"{hint[: _LONGEST_PROMPT - 1]}…"
    prompt.add(cells)
    sheet.add_data_validation(prompt)
    return prompt


class _InMemoryWriter(ExcelWriter):
    """openpyxl's own puts each sheet in a temporary file, where a kill would leave its secrets."""

    def __init__(self, workbook: Workbook, archive: ZipFile) -> None:
        super().__init__(workbook, archive)
        self._target = archive

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        writer = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._rels = writer._rels  # type: ignore[attr-defined]
        self._target.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)


def workbook_bytes(workbook: Workbook) -> bytes:
    """The same content gives the same bytes, so that an unchanged file is not rewritten."""
    workbook.properties.creator = "printkit"
    workbook.properties.created = workbook.properties.modified = _FIXED_TIME
    stamped, fixed = io.BytesIO(), io.BytesIO()
    # Workbook.save would note the time in the properties.
    _InMemoryWriter(workbook, ZipFile(stamped, "w")).save()
    with ZipFile(stamped) as source, ZipFile(fixed, "w") as target:
        for name in source.namelist():
            part = ZipInfo(name, _FIXED_TIME.timetuple()[:6])
            part.create_system = 0
            target.writestr(part, source.read(name), ZIP_DEFLATED)
    return fixed.getvalue()
