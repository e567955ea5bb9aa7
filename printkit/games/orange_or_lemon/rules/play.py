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


class AppliedLine(NamedTuple):
    """This records a line of the Log that has been applied."""

    day: int
    action: str
    source: Place
    player: str = ""
    text: str = ""
    override: str = ""
    side: Side | None = None
    subject: str = ""
    """The subject is a card's label, a motion's code or a player's new votes."""
    move: Move | None = None
    lane: Lane | None = None
    """A line that moved or placed a card left it in this lane."""
    changes: Mapping[Side, Hand] = {}
    """The line gave these moves. Spent moves are negative."""


@dataclass(frozen=True)
class BoardPlay:
    """This is the public state of play. It holds no card that is face down."""

    day: int
    board: Board
    face_up: Mapping[str, PlayingCard]
    hands: Mapping[Side, Hand]
    divisions: tuple[Division, ...]
    king: Side | None
    deeds: tuple[AppliedLine, ...]
    players: tuple[Player, ...]
    """The players have their current factions and votes."""

    def today(self, *actions: str) -> list[AppliedLine]:
        """Return today's lines with these actions, or all of them if none is named."""
        deeds = (deed for deed in self.deeds if deed.day == self.day)
        return [deed for deed in deeds if not actions or deed.action in actions]

    def absent(self) -> list[str]:
        return list(dict.fromkeys(deed.player for deed in self.today("absent")))

    def movers(self, row: int) -> list[str]:
        """Return the players whom rule 1 bars from this row until tomorrow."""
        moved = (e.player for e in self.today() if e.move and row_of(e.move.card) == row)
        return list(dict.fromkeys(moved))
