"""The state of play while the Log is replayed."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field

from printkit.games.orange_or_lemon.rules.board import SIDES, Lane, Side
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.games.orange_or_lemon.rules.moves import Hand
from printkit.games.orange_or_lemon.rules.play import AppliedLine, BoardPlay
from printkit.games.orange_or_lemon.rules.setup import BoardSetup, Player
from printkit.games.orange_or_lemon.rules.votes import Division
from printkit.problems import Place, Problems


@dataclass
class Today:
    """This part of the state is reset each day."""

    day: int
    absent: Set[str]
    hands: dict[Side, Hand] = field(default_factory=lambda: dict.fromkeys(SIDES, Hand()))
    lobbyists: dict[str, AppliedLine] = field(default_factory=dict)
    moved: dict[tuple[str, int], AppliedLine] = field(default_factory=dict)
    """Moves are keyed by player and row."""
    revealed: list[str] = field(default_factory=list)


@dataclass
class BoardState:
    setup: BoardSetup
    turn_over: Callable[[str], PlayingCard]
    """This is the only access to the secret Deal. It is called as a card turns face up."""
    problems: Problems
    today: Today
    board: dict[str, Lane]
    players: dict[str, Player]
    """`defect` and `holds` lines update these."""
    holdings: dict[str, Place] = field(default_factory=dict)
    placed: dict[int, AppliedLine] = field(default_factory=dict)
    """This maps a row to its latest `place` line in the current run of them."""
    face_up: dict[str, PlayingCard] = field(default_factory=dict)
    divisions: list[Division] = field(default_factory=list)
    crowning: Division | None = None
    deeds: list[AppliedLine] = field(default_factory=list)

    def frozen(self) -> BoardPlay:
        return BoardPlay(
            self.today.day,
            dict(self.board),
            dict(self.face_up),
            dict(self.today.hands),
            tuple(self.divisions),
            self.crowning.winner if self.crowning else None,
            tuple(self.deeds),
            tuple(self.players.values()),
        )
