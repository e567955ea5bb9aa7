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
from printkit.language import counted, listed

RULES = {
    1: "a player gets one move a day in each row",
    2: "a row's two cards share no lane unless it is the undecided one",
    3: "a card enters a strong lane only while every other row has a card on that side",
    4: "a card leaves the opponent's lanes only by a failure move",
}


class Hand(NamedTuple):
    """A faction's unspent moves."""

    earned: int = 0
    failure: int = 0

    def after_spending(self, failure_first: bool) -> "Hand":
        """Only a line with an Override finds the right kind missing, or the hand empty."""
        if self.failure and (failure_first or not self.earned):
            return self._replace(failure=self.failure - 1)
        return self._replace(earned=max(0, self.earned - 1))

    def __str__(self) -> str:
        return f"{counted(self.earned, 'earned move')} and {counted(self.failure, 'failure move')}"


class Move(NamedTuple):
    card: str
    side: Side
    """Whose move it is."""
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
    """0 for the want of any move to spend."""
    fact: str

    def __str__(self) -> str:
        if not self.rule:
            return f"{self.fact}. A move must be earned before it is spent, and lapses at night."
        return f"{self.fact}. Rule {self.rule}: {RULES[self.rule]}."


def forward(board: Board, card: str, side: Side) -> Move | None:
    """None when the card would leave the board."""
    end = next_lane(board[card], side)
    return Move(card, side, board[card], end) if end else None


def back(board: Board, card: str, side: Side) -> Move | None:
    """None unless the card is in one of the side's own lanes."""
    end = next_lane(board[card], opponent(side))
    return Move(card, side, board[card], end) if end and board[card].side == side else None


def rows_without(board: Board, side: Side) -> list[int]:
    """The rows that keep the side's strong lane shut."""
    return [row for row in ROWS if all(board[card].side != side for card in pair_in(row))]


def breaches(board: Board, move: Move, hand: Hand) -> Iterator[Breach]:
    """Whatever forbids the move to every player. Rule 1 depends on who moves, so is not here."""
    card, side, start, end = move
    name = side.title()
    if end.side and board[partner(card)] == end:
        yield Breach(2, f"{card} would join {partner(card)} in the {end.name} lane")
    if end.is_strong and (rows := [r for r in rows_without(board, side) if r != row_of(card)]):
        lacking = f"row {rows[0]} has" if len(rows) == 1 else f"rows {listed(rows)} have"
        yield Breach(3, f"{card} would enter {end.name}, but {lacking} no card in {name}'s lanes")
    if move.needs_failure and not hand.failure:
        yield Breach(4, f"{card} is in the {start.name} lane, and {name} has no failure move")
    elif not any(hand):
        yield empty_handed(side)


def empty_handed(side: Side) -> Breach:
    return Breach(0, f"{side.title()} has no move in hand")
