"""A sheet as every file format is read: filled cells only, as text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from printkit.problems import Place

HELPER_MARK = "Made by printkit"
"""This text in A1 marks a sheet that only serves drop-downs. `key=value` cells may follow it."""


class ErrorCell(str):
    """This cell holds no value, as `#REF!` does. It is an error wherever it is used."""

    cause: str
    """This says what is wrong and what to do. It follows the cell's place in a message."""


class Formatted(str):
    """This is a cell's plain value, such as `1200.5`, that its sheet shows as `£1,200.50`."""

    show: Callable[[], str]


class DateTimeCell(Formatted):
    """The spreadsheet holds this cell as a date or time. It is an error where a code belongs."""

    when: datetime


def as_shown(text: str) -> str:
    """Return a cell as its sheet shows it. One that its format hides is not dropped."""
    return (text.show().strip() or str(text)) if isinstance(text, Formatted) else text


class GridRow(NamedTuple):
    """This is a filled row. Rows and columns count from 1, and text is trimmed and never empty."""

    number: int
    cells: Mapping[int, str]


def columns_filled(lines: Iterable[GridRow], beside: int = 0) -> set[int]:
    """Return the filled columns. With `beside`, count only rows that also fill that column."""
    rows = (line.cells for line in lines if not beside or beside in line.cells)
    return set[int]().union(*rows)


class Sheet(NamedTuple):
    file: str
    """The path is relative to the event folder, with forward slashes."""
    name: str
    """Delimited text has no name."""
    lines: Sequence[GridRow]
    hidden: bool = False
    stamp: Mapping[str, str] = {}
    """The stamp is what printkit noted in a workbook that it made, such as the round."""
    ragged: bool = False
    """Delimited text is ragged if its rows differ in length, as when a comma lacks its quotes."""

    def place(self, row: int = 0, column: int = 0) -> Place:
        return Place(self.file, self.name, row, column)
