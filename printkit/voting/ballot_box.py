"""What scanning asks of a game."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol


class Voter(NamedTuple):
    code: str
    name: str
    scope: str
    """Whose list they vote on in this round."""


class ScannedRow(NamedTuple):
    """One ballot, as a row of the workbook."""

    voter: Voter | None
    """None when a person must say whose it is."""
    scope: str
    votes: Sequence[str] | None
    """None when there is no reading to offer, as with a page missing."""
    doubts: Sequence[str]
    """A sentence each. With any, the row must not count until a person confirms it."""
    source: str
    """Where its pages are."""


class BallotBox(Protocol):
    """The round that is being voted on."""

    @property
    def round(self) -> int: ...

    @property
    def folder(self) -> Path:
        """Where its spreadsheets go."""

    @property
    def voters(self) -> Sequence[Voter]: ...

    @property
    def full_ballot(self) -> int:
        """The most votes that a ballot may have."""

    def is_current(self, scope: str, fingerprint: str) -> bool:
        """False for a list that has been replaced since it was printed."""

    def void_reason(self, voter: Voter | None, votes: Collection[str]) -> str:
        """Empty for a valid ballot."""

    def workbook(self, rows: Sequence[ScannedRow], accent: str) -> bytes:
        """An .xlsx file with `rows` in order, from row 2 down."""
