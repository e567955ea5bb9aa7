"""The state of play: as the Log changes it, and as it is left."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import SIDES, Board, Lane, Side, row_of
from printkit.games.orange_or_lemon.rules.deal import Card
from printkit.games.orange_or_lemon.rules.moves import Hand, Move
from printkit.games.orange_or_lemon.rules.setup import Setup
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.problems import Place, Problems

REVEALS_A_DAY = 2


class Entry(NamedTuple):
    """A line of the Log that has applied."""

    day: int
    action: str
    source: Place
    player: str = ""
    side: Side | None = None
    subject: str = ""
    """A card's place or a motion's code."""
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
    face_up: Mapping[str, Card]
    hands: Mapping[Side, Hand]
    divisions: tuple[Division, ...]
    king: Side | None
    entries: tuple[Entry, ...]

    def today(self, *actions: str) -> list[Entry]:
        """With no actions named, all of today's entries."""
        entries = (entry for entry in self.entries if entry.day == self.day)
        return [entry for entry in entries if not actions or entry.action in actions]

    def movers(self, row: int) -> list[str]:
        """The players whom rule 1 bars from this row until tomorrow."""
        moved = (e.player for e in self.today() if e.move and row_of(e.move.card) == row)
        return list(dict.fromkeys(moved))


@dataclass
class Today:
    """Everything that lapses at night."""

    day: int
    absent: Set[str]
    hands: dict[Side, Hand] = field(default_factory=lambda: dict.fromkeys(SIDES, Hand()))
    lobbyists: set[str] = field(default_factory=set)
    moved: dict[tuple[str, int], Entry] = field(default_factory=dict)
    """By player and row."""
    revealed: list[str] = field(default_factory=list)


@dataclass
class State:
    setup: Setup
    turn_over: Callable[[str], Card]
    """The only way to the secret Deal. It is called for a card as it turns face up."""
    problems: Problems
    today: Today
    board: dict[str, Lane]
    face_up: dict[str, Card] = field(default_factory=dict)
    divisions: list[Division] = field(default_factory=list)
    crowning: Division | None = None
    entries: list[Entry] = field(default_factory=list)

    def frozen(self) -> Play:
        return Play(
            self.today.day,
            dict(self.board),
            dict(self.face_up),
            dict(self.today.hands),
            tuple(self.divisions),
            self.crowning.winner if self.crowning else None,
            tuple(self.entries),
        )
