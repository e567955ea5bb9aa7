"""One typing of one ballot, whatever the shape of the sheet that it came from."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from printkit.problems import Place


class Entry(NamedTuple):
    delegate: str
    """A code or name, as typed."""
    votes: Sequence[str]
    """Statement codes, as typed. Empty when `void` is not."""
    void: str
    """What the Void column says."""
    place: Place
    """The delegate's cell."""
    cells: Sequence[tuple[int, int]]
    """The row and column of each vote."""
    source: str
    """A fingerprint of the file, the same for its copies, which are not second typings."""
    answered: datetime | None = None
    """A form's timestamp."""

    def vote_place(self, index: int) -> Place:
        row, column = self.cells[index]
        return self.place._replace(row=row, column=column)
