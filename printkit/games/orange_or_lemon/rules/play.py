"""The state of play as the Log leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import Board, Lane, Side, row_of
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.moves import Hand, Move
from printkit.games.orange_or_lemon.rules.setup import Player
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
    """A card's label, a motion's code or a player's new votes."""
    move: Move | None = None
    text: str = ""
    override: str = ""
    lane: Lane | None = None
    """Where it left the card, if it moved or placed one."""
    changes: Mapping[Side, Hand] = {}
    """The moves that it gave or, as negative numbers, spent."""


@dataclass(frozen=True)
class BoardPlay:
    """It holds no face but those that are face up."""

    day: int
    board: Board
    face_up: Mapping[str, PlayingCard]
    hands: Mapping[Side, Hand]
    divisions: tuple[Division, ...]
    king: Side | None
    deeds: tuple[Deed, ...]
    players: tuple[Player, ...]
    """With the factions and votes that they now have."""

    def today(self, *actions: str) -> list[Deed]:
        """With no actions named, all of today's deeds."""
        deeds = (deed for deed in self.deeds if deed.day == self.day)
        return [deed for deed in deeds if not actions or deed.action in actions]

    def absent(self) -> list[str]:
        return list(dict.fromkeys(deed.player for deed in self.today("absent")))

    def movers(self, row: int) -> list[str]:
        """The players whom rule 1 bars from this row until tomorrow."""
        moved = (e.player for e in self.today() if e.move and row_of(e.move.card) == row)
        return list(dict.fromkeys(moved))
