"""A sheet as every file format is read: filled cells only, as text."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from printkit.problems import Place

HELPER_MARK = "Made by printkit"
"""In A1, marks a sheet that only serves drop-downs and checks. `key=value` cells may follow it."""

quick_tuple = tuple.__new__
"""Makes a NamedTuple from all of its fields, in half the time. For what is made for every row."""


class Broken(str):
    """A cell that holds no value, such as `#REF!`. It is an error wherever it is used."""

    cause: str
    """What is wrong and what to do, worded to follow the cell's place in a message."""


class Formatted(str):
    """A cell's plain value, such as `1200.5`, that its sheet shows otherwise, as `£1,200.50`."""

    show: Callable[[], str]


class Moment(Formatted):
    """A cell that the spreadsheet holds as a date or time. It is an error where a code belongs."""

    when: datetime


def as_shown(text: str) -> str:
    """A cell as words. One that its format hides is not dropped."""
    return (text.show().strip() or str(text)) if isinstance(text, Formatted) else text


class WordRow(Mapping[int, str]):
    """Plain text, then only letters and digits, with no gap. It is a third of a dict's size."""

    __slots__ = ("first", "rest")

    def __init__(self, first: str, rest: tuple[str, ...]) -> None:
        self.first, self.rest = first, rest

    def __getitem__(self, column: int) -> str:
        if column not in self:
            raise KeyError(column)
        return self.first if column == 1 else self.rest[column - 2]

    def __iter__(self) -> Iterator[int]:
        return iter(range(1, len(self) + 1))

    def __len__(self) -> int:
        return 1 + len(self.rest)

    def __contains__(self, column: Any) -> Any:
        return 0 < column <= 1 + len(self.rest)

    def get(self, column: int, default: Any = None) -> Any:
        if 1 < column <= 1 + len(self.rest):
            return self.rest[column - 2]
        return self.first if column == 1 else default

    def values(self) -> Any:
        return self.first, *self.rest


class GridRow(NamedTuple):
    """A filled row. Rows and columns count from 1; text is trimmed and never empty."""

    number: int
    cells: Mapping[int, str]


def columns_filled(lines: Iterable[GridRow], beside: int = 0) -> set[int]:
    """With `beside`, only by the rows that also fill that column."""
    columns, widest = set[int](), 0
    for cells in map(attrgetter("cells"), lines):
        if type(cells) is not WordRow:
            columns.update(cells if not beside or beside in cells else ())
        elif len(cells.rest) >= widest:
            widest = 1 + len(cells.rest)
    return columns.union(range(1, widest + 1) if widest >= beside else ())


class Sheet(NamedTuple):
    file: str
    """As messages show it: relative to the event folder, with forward slashes."""
    name: str
    """Empty for delimited text."""
    lines: Sequence[GridRow]
    hidden: bool = False
    stamp: Mapping[str, str] = {}
    """What printkit noted in a workbook that it made, such as the round."""
    ragged: bool = False
    """Delimited text whose rows differ in length, as when a comma lacks its quotes."""
    words: Collection[str] = ()
    """Each that is in the `rest` of any `WordRow`."""

    def place(self, row: int = 0, column: int = 0) -> Place:
        return Place(self.file, self.name, row, column)
