"""How large a spreadsheet may be, and the collector that holds every format to it."""

from bisect import bisect_right
from collections.abc import Iterable

from printkit.problems import Place, Refusal
from printkit.sheets.grid import GridRow, Sheet

MEGABYTE = 1024 * 1024
MOST_BYTES = 50 * MEGABYTE
MOST_UNZIPPED_BYTES = 500 * MEGABYTE
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000


def too_many(place: Place, limit: int, what: str) -> Refusal:
    return Refusal(
        place,
        f"this sheet has more than {limit:,} filled {what}, which is the limit. "
        f"Delete the {what} that are not needed, or split the sheet.",
    )


class RowCollector:
    """This gathers one sheet's filled rows, and refuses the sheet as soon as it passes a limit."""

    def __init__(self, place: Place, earlier: Iterable[Sheet] = ()) -> None:
        self.place = place
        self._rows: dict[int, dict[int, str]] = {}
        self._columns: set[int] = set()
        self._cells = sum(len(line.cells) for sheet in earlier for line in sheet.lines)

    def add(self, row: int, cells: dict[int, str]) -> None:
        if not cells:
            return
        if row in self._rows:
            raise ValueError(f"row {row} is stored twice")
        self._rows[row] = cells
        self._columns.update(cells)
        self._cells += len(cells)
        if self._cells > MOST_CELLS:
            raise Refusal(
                Place(self.place.file),
                f"this file has more than {MOST_CELLS:,} filled cells, which is the limit. "
                "Delete the rows, columns or sheets that are not needed, or split the file.",
            )
        if len(self._rows) > MOST_ROWS:
            raise too_many(self.place, MOST_ROWS, "rows")
        if len(self._columns) > MOST_COLUMNS:
            raise too_many(self.place, MOST_COLUMNS, "columns")

    def lines(self, merges: Iterable[tuple[int, int, int]] = ()) -> list[GridRow]:
        """Return the rows. A cell merged downwards (top, bottom, column) is copied to each one."""
        numbers = sorted(self._rows)
        for top, bottom, column in merges:
            if text := self._rows.get(top, {}).get(column):
                for row in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                    self._rows[row][column] = text
        return [GridRow(number, self._rows[number]) for number in numbers]
