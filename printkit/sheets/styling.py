"""What every workbook that printkit makes has in common: safe text, one look, repeatable bytes.

XlsxWriter makes them, because openpyxl saves each sheet through a temporary file, where a kill
would leave its secrets.
"""

import io
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache

from printkit import lazy
from printkit.contrast import ink_on
from printkit.sheets.grid import HELPER_MARK

LAST_ROW = 1_048_576
TEXT_FORMAT = "@"

_FIXED_TIME = datetime(2000, 1, 1)
_NOT_IN_TAB_NAMES = re.compile(r"[\\/*?:\[\]\x00-\x1f]")
_LONGEST_TAB_NAME = 31
_LONGEST_PROMPT_TITLE = 32
_LONGEST_PROMPT = 255


class Book:
    def __init__(self, accent: str) -> None:
        self._file = io.BytesIO()
        self.workbook = lazy.xlsxwriter.Workbook(self._file, {"in_memory": True})
        self.workbook.set_properties({"author": "printkit", "created": _FIXED_TIME})
        self.accent = accent
        self.style = cache(lambda **style: self.workbook.add_format(style))
        """This takes XlsxWriter's format properties."""

    def content(self) -> bytes:
        self.workbook.close()
        for sheet in self.workbook.worksheets():
            sheet.table.clear()  # XlsxWriter's reference cycles would keep every cell in memory.
        return self._file.getvalue()


class Tab:
    """A tab is a new sheet, named as nearly `name` as Excel allows. Cells count from 1."""

    def __init__(self, book: Book, name: str) -> None:
        base = _NOT_IN_TAB_NAMES.sub(" ", name)[:_LONGEST_TAB_NAME].strip(" '") or "Sheet"
        taken = {"history", *(sheet.name.casefold() for sheet in book.workbook.worksheets())}
        title, number = base, 1
        while title.casefold() in taken:
            number += 1
            title = f"{base[: _LONGEST_TAB_NAME - len(str(number)) - 1]} {number}"
        self.book = book
        self.sheet = book.workbook.add_worksheet(title)
        self.sheet.set_landscape()
        self.sheet.fit_to_pages(1, 0)

    def mark_as_helper(self, stamp: Mapping[str, object]) -> None:
        """Readers pass over such a sheet, apart from the stamp in its first row."""
        for column, note in enumerate([HELPER_MARK, *(f"{k}={v}" for k, v in stamp.items())], 1):
            self.put(1, column, note, font_color="#767676", font_size=9)

    def put(self, row: int, column: int, value: str | int | None, **style: object) -> None:
        """Text stays text, whatever it starts with."""
        if not isinstance(value, str) or not value:
            self.sheet.write(row - 1, column - 1, value, self.book.style(**style))
            return
        # Otherwise Excel would run it once somebody edits the cell.
        look = self.book.style(quote_prefix=value[0] in "=+-@", **style)
        # XlsxWriter would take text that ends so for its own markup.
        text = value.encode(errors="replace").decode() + (" " if value.endswith("</r>") else "")
        self.sheet.write_string(row - 1, column - 1, text, look)

    def put_formula(
        self, row: int, column: int, formula: str, result: str = "", **style: object
    ) -> None:
        """With no `result`, it has no saved value until a spreadsheet program works it out."""
        self.sheet.write_formula(row - 1, column - 1, formula, self.book.style(**style), result)

    def put_heading(self, row: int, column: int, title: str, centred: bool) -> None:
        accent = self.book.accent
        look = {"bold": True, "bg_color": accent, "font_color": ink_on(accent), "valign": "vcenter"}
        self.put(row, column, title, align="center" if centred else "left", **look)

    def put_header(
        self,
        titles: Sequence[str],
        widths: Sequence[float],
        row: int = 1,
        centred: Sequence[int] = (),
    ) -> None:
        for column, (title, width) in enumerate(zip(titles, widths, strict=True), 1):
            self.put_heading(row, column, title, column in centred)
            self.sheet.set_column(column - 1, column - 1, width)
        self.sheet.set_row(row - 1, 22)
        self.sheet.freeze_panes(row, 0)
        self.sheet.repeat_rows(row - 1)
        self.sheet.set_tab_color(self.book.accent)

    def add_prompt(self, cells: str, title: str, hint: str, **rule: object) -> None:
        """Add a hint that shows while one of `cells` is selected, and perhaps a rule for them."""
        hint = hint if len(hint) <= _LONGEST_PROMPT else f"{hint[: _LONGEST_PROMPT - 1]}…"
        prompt = {"input_title": title[:_LONGEST_PROMPT_TITLE], "input_message": hint}
        options = {"validate": "list" if rule else "any", "show_input": bool(hint), **prompt}
        self.sheet.data_validation(0, 0, 0, 0, {"multi_range": cells, **options, **rule})
