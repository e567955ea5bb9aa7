"""Editing a copy of a person's workbook, so that it keeps its look and its drop-downs."""

import io
import re
import warnings
from collections.abc import Callable, Mapping
from copy import copy
from datetime import datetime
from typing import TYPE_CHECKING

from printkit import lazy
from printkit.sheets.grid import HELPER_MARK, ErrorCell, Sheet, as_shown
from printkit.sheets.write import put_text, saved_workbook

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_Cells = Mapping[tuple[int, int], str]


def edited_workbook(
    content: bytes,
    before: Mapping[str, Sheet],
    after: Mapping[str, Sheet],
    is_private: Callable[[str], bool] | None = None,
) -> bytes | None:
    """Make the sheets hold what `after` has under their titles. Return None if openpyxl cannot.

    A formula becomes its value, since openpyxl would save it with none. With `is_private`, only
    cells and their look stay, and no drop-down or rule whose text it picks out.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            book = lazy.openpyxl.load_workbook(
                io.BytesIO(content), data_only=True, keep_links=False
            )
    except Exception:  # It fails in many ways on .ods, .xls and unusual files.
        return None
    if not after.keys() <= {tab.title for tab in book.worksheets}:
        return None
    gone = [tab for tab in book.worksheets if tab.title not in after and not _is_helper(tab)]
    old_titles = [tab.title for tab in gone]
    for tab in gone:
        book.remove(tab)
    for tab in (tab for tab in book.worksheets if tab.title in after):
        sheet = after[tab.title]
        _edit(tab, _cells(before[tab.title]), _cells(sheet))
        if sheet.name != tab.title:
            old_titles.append(tab.title)
            tab.title = sheet.name[:31]
    for tab in book.worksheets:
        _drop_lists_from(tab, old_titles)
    if is_private:
        _strip(book, is_private)
    shown = [tab for tab in book.worksheets if tab.sheet_state == "visible"] or book.worksheets
    if book.active not in shown or shown[0].sheet_state != "visible":
        shown[0].sheet_state, book.views[0].firstSheet = "visible", 0
        book.active = shown[0]
    return saved_workbook(book)


def _is_helper(tab: "Worksheet") -> bool:
    return tab.cell(1, 1).value == HELPER_MARK


def _cells(sheet: Sheet) -> _Cells:
    return {(row, column): text for row, cells in sheet.lines for column, text in cells.items()}


def _edit(tab: "Worksheet", before: _Cells, after: _Cells) -> None:
    changed = {
        at
        for at in before.keys() | after.keys()
        if after.get(at, "") not in (before.get(at, ""), as_shown(before.get(at, "")))
    }
    for merged in list(tab.merged_cells.ranges):
        rows = range(merged.min_row, merged.max_row + 1)
        columns = range(merged.min_col, merged.max_col + 1)
        if any(row in rows and column in columns for row, column in changed):
            tab.unmerge_cells(merged.coord)
            changed |= {(row, column) for row, column in after if row in rows and column in columns}
    looks = {
        column: look
        for look in tab.column_dimensions.values()
        for column in range(look.min or 0, (look.max or 0) + 1)
    }
    for row, column in sorted(changed):
        cell, text = tab.cell(row, column), after.get((row, column), "")
        assert isinstance(cell, lazy.openpyxl.cell.Cell)
        cell.value, cell.hyperlink = None, None
        if not text or isinstance(text, ErrorCell):
            continue
        if not cell.has_style and column in looks:
            cell._style = copy(looks[column]._style)  # type: ignore[attr-defined]
        if cell.number_format == "General" and _PLAIN_NUMBER.fullmatch(text):
            cell.value = int(text)
        else:
            put_text(cell, text)
            if text[0] in "=+-@":  # Otherwise Excel would run it once somebody edits the cell.
                cell.quotePrefix = True
    if any(at[0] <= min(before, default=(0, 0))[0] for at in changed):
        tab.tables.clear()  # Excel refuses a file in which a table's headings have changed.


def _drop_lists_from(tab: "Worksheet", titles: list[str]) -> None:
    """Remove the drop-downs that draw on these sheets."""
    marks = [mark for title in titles for mark in (f"{title}!", f"{title}'!".replace("''", "'"))]
    rules = tab.data_validations
    rules.dataValidation = [
        rule
        for rule in rules.dataValidation
        if not any(mark in str(rule.formula1).replace("''", "'") for mark in marks)
    ]


def _strip(book: "Workbook", is_private: Callable[[str], bool]) -> None:
    """Remove all the other places where a workbook can hold text or pictures."""
    openpyxl, when, blank = lazy.openpyxl, datetime(2000, 1, 1), lazy.openpyxl.Workbook()
    for part in ("properties", "custom_doc_props", "security", "code_name", "defined_names"):
        setattr(book, part, getattr(blank, part))
    book.properties.creator = "printkit"
    book.properties.created = book.properties.modified = when
    for chart in book.chartsheets:
        book.remove(chart)
    for tab in book.worksheets:
        for part in ("HeaderFooter", "auto_filter", "protection", "scenarios", "legacy_drawing"):
            setattr(tab, part, getattr(blank.active, part))
        for part in ("_images", "_charts", "_pivots", "_tables", "defined_names"):
            getattr(tab, part).clear()
        tab.sheet_properties.codeName = tab.sheet_properties.filterMode = None
        for line in tab.row_dimensions.values():
            line.hidden = False
        for cell in (cell for row in tab.iter_rows() for cell in row):
            if isinstance(cell, openpyxl.cell.Cell):
                cell.comment = cell.hyperlink = None
                if _is_helper(tab) and cell.row > 1 and is_private(str(cell.value)):
                    cell.value = None
        rules = tab.data_validations
        rules.dataValidation = [
            rule
            for rule in rules.dataValidation
            if not _has_text(is_private, rule.formula1, rule.formula2, rule.prompt, rule.error)
            and not _has_text(is_private, rule.promptTitle, rule.errorTitle)
        ]
        for cells in list(tab.conditional_formatting):
            if any(_has_text(is_private, rule.text, *rule.formula) for rule in cells.rules):
                del tab.conditional_formatting[str(cells.sqref)]


def _has_text(is_private: Callable[[str], bool], *texts: object) -> bool:
    return any(is_private(str(text)) for text in texts if text)
