"""The state of play as the Log leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import Board, Side, row_of
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.moves import Hand, Move
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.problems import Place

REVEALS_A_DAY = 2


class Deed(NamedTuple):
    """A line of the Log that has applied."""

    day: int
    action: str
    source: Place
    player: str = ""
    side: Side | None = None
    subject: str = ""
    """A card's label or a motion's code."""
    move: Move | None = None
    text: str = ""
    override: str = ""
    changes: Mapping[Side, Hand] = {}
    """The moves that it gave or, as negative numbers, spent."""


@dataclass(frozen=True)
class Play:
    """It holds no face but those that are face up."""

    day: int
    board: Board
    face_up: Mapping[str, PlayingCard]
    hands: Mapping[Side, Hand]
    divisions: tuple[Division, ...]
    king: Side | None
    deeds: tuple[Deed, ...]

    def today(self, *actions: str) -> list[Deed]:
        """With no actions named, all of today's deeds."""
        deeds = (deed for deed in self.deeds if deed.day == self.day)
        return [deed for deed in deeds if not actions or deed.action in actions]

    def movers(self, row: int) -> list[str]:
        """The players whom rule 1 bars from this row until tomorrow."""
        moved = (e.player for e in self.today() if e.move and row_of(e.move.card) == row)
        return list(dict.fromkeys(moved))
