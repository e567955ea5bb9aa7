"""Excel's old binary format. xlrd reads it because it keeps error cells apart from blank ones."""

import io
from typing import Any

from printkit import lazy
from printkit.problems import Place
from printkit.sheets import cells
from printkit.sheets.formats.archive import password_refusal
from printkit.sheets.grid import Sheet
from printkit.sheets.limits import RowCollector

_STREAMS = ("workbook", "book")


def read_xls(content: bytes, label: str) -> list[Sheet]:
    _check_chains(content)
    try:
        book = lazy.xlrd.open_workbook(
            file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    except lazy.xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise password_refusal(Place(label)) from error
        raise
    sheets: list[Sheet] = []
    for tab in book.sheets():
        collector = RowCollector(Place(label, tab.name), sheets)
        for row in range(tab.nrows):
            values = (_value(cell, book) for cell in tab.row(row))
            collector.add(row + 1, {at: text for at, text in enumerate(values, 1) if text})
        merges = [(top + 1, bottom, left + 1) for top, bottom, left, _ in tab.merged_cells]
        sheets.append(Sheet(label, tab.name, collector.lines(merges), bool(tab.visibility)))
    return sheets


def _check_chains(content: bytes) -> None:
    """xlrd would follow a damaged small file's circle of sectors until memory ran out."""
    container = lazy.xlrd.compdoc.CompDoc(content, logfile=io.StringIO())
    for stream in container.dirlist:
        if stream.name.lower() in _STREAMS and stream.tot_size < container.min_size_std_stream:
            sector, seen = stream.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("the sectors run in a circle")
                seen.add(sector)
                sector = container.SSAT[sector]


def _value(cell: Any, book: Any) -> str:
    format_id = book.xf_list[cell.xf_index].format_key if cell.ctype else 0
    # xlrd fills in the formats that are given by number alone, as an American computer would.
    known = book.format_map.get(format_id) if format_id not in (14, 22) else None
    code = cells.format_code(format_id, known.format_str if known else None)
    if cell.ctype in (lazy.xlrd.XL_CELL_NUMBER, lazy.xlrd.XL_CELL_DATE):
        day_zero = cells.DAY_ZERO_1904 if book.datemode else cells.DAY_ZERO
        return cells.formatted(float(cell.value), code, day_zero)
    if cell.ctype == lazy.xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == lazy.xlrd.XL_CELL_ERROR:
        return cells.error_value(lazy.xlrd.error_text_from_code.get(cell.value, "an error"))
    return cells.formatted_text(cells.tidy(cell.value), code)
