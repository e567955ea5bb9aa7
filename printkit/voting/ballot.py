"""One typing of one ballot, whatever the shape of the sheet that it came from."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

from printkit.matching import normalise
from printkit.problems import Place

Way = Literal["typist", "form", "scan", "phone"]
SCANNED = "scanned"
"""The scope that is stamped in the scanner's workbooks."""


class BallotCells(Protocol):
    def __getitem__(self, index: int, /) -> tuple[int, int]: ...


class Ballot(NamedTuple):
    voter: str
    """A code or name, as typed. In a secret poll, a serial or nothing."""
    votes: Sequence[str]
    """Codes as typed, in their order. Empty when `void` is not."""
    void: str
    """What the Void column says."""
    place: Place
    """The voter's cell."""
    cells: BallotCells
    """The row and column of each vote. 0 stands for the voter's own, so ballots can share it."""
    source: str
    """A fingerprint of the file, the same for its copies, which are not second typings."""
    came_by: Way
    answered: datetime | None = None
    """A form's timestamp, if it can be read."""
    stamp: str = ""
    """The same, as the cell has it."""
    respondent: Mapping[str, str] = {}
    """The `name` and `email` that a form took besides the voter's code."""
    is_ranked: bool = False
    names_poll: bool = False
    """Its sheet says which poll it is for, so it is no other poll's copy."""
    copy: int = 0
    """From 1, among those that a row with a Count stands for. They have no voter."""

    @property
    def label(self) -> str:
        """Its voter, or else where it is, which tells it from the others."""
        return self.voter or (f"{self.place} #{self.copy}" if self.copy > 1 else str(self.place))

    @property
    def gist(self) -> list[str]:
        """The same for two typings that agree."""
        codes = map(normalise, self.votes)
        return list(dict.fromkeys(codes)) if self.is_ranked else sorted(codes)

    def vote_place(self, index: int) -> Place:
        row, column = self.cells[index]
        return self.place._replace(row=row or self.place.row, column=column or self.place.column)
