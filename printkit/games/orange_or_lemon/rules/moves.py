"""The four movement rules, and what a move costs."""

from collections.abc import Iterator
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import (
    ROWS,
    Board,
    Lane,
    Side,
    next_lane,
    opponent,
    pair_in,
    partner,
    row_of,
)
from printkit.games.orange_or_lemon.wording import say
from printkit.language import Phrase

RULES = (1, 2, 3, 4)

SHARED_LANE = "shared lane"


class Hand(NamedTuple):
    earned: int = 0
    failure: int = 0

    def after_spending(self, failure_first: bool) -> "Hand":
        """Spend one move. Only a line with an Override can find the right kind missing."""
        if self.failure and (failure_first or not self.earned):
            return self._replace(failure=self.failure - 1)
        return self._replace(earned=max(0, self.earned - 1))


class Move(NamedTuple):
    card: str
    side: Side
    start: Lane
    end: Lane

    @property
    def needs_failure(self) -> bool:
        return self.start.side == opponent(self.side)

    @property
    def is_back(self) -> bool:
        return self.end == next_lane(self.start, opponent(self.side))


class Breach(NamedTuple):
    rule: int
    """Rule 0 means that the side has no move to spend."""
    fact: Phrase

    @property
    def phrase(self) -> Phrase:
        return say("breach", fact=self.fact, rule=say(f"rules.{self.rule}"))

    def __str__(self) -> str:
        return str(self.phrase)


def forward(board: Board, card: str, side: Side) -> Move | None:
    """Return None if the card would leave the board."""
    end = next_lane(board[card], side)
    return Move(card, side, board[card], end) if end else None


def back(board: Board, card: str, side: Side) -> Move | None:
    """Return None unless the card is in one of the side's own lanes."""
    end = next_lane(board[card], opponent(side))
    return Move(card, side, board[card], end) if end and board[card].side == side else None


def rows_without(board: Board, side: Side) -> list[int]:
    """Return the rows with no card on this side, which keep its strong lane shut."""
    held = {row_of(card) for card, lane in board.items() if lane.side == side}
    return [row for row in ROWS if row not in held]


def breaches(board: Board, move: Move, hand: Hand) -> Iterator[Breach]:
    """Yield the rules that forbid the move, except rule 1, which depends on the player."""
    card, side, _, end = move
    if end.side and board[partner(card)] == end:
        yield Breach(2, say("would-join", move=move, partner=partner(card)))
    if end.is_strong and (rows := [r for r in rows_without(board, side) if r != row_of(card)]):
        kind = "rows-lacking" if len(rows) > 1 else "row-lacking"
        yield Breach(3, say(kind, move=move, rows=rows, side=side.title()))
    if move.needs_failure and not hand.failure:
        yield Breach(4, say("no-failure-move", move=move, side=side.title()))
    elif not any(hand):
        yield empty_handed(side)


def shared_lane(board: Board, card: str) -> Breach | None:
    """Check rule 2 for a card that the umpire has placed."""
    if board[card].side and board[card] == board[partner(card)]:
        return Breach(2, say("together", cards=pair_in(row_of(card)), lane=board[card]))
    return None


def empty_handed(side: Side) -> Breach:
    return Breach(0, say("no-move", side=side.title()))
