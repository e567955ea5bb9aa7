"""Counting a normal vote and the King's vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import LABELS, LANES, Board, Lane, Side, opponent
from printkit.games.orange_or_lemon.rules.deal import Deal, PlayingCard
from printkit.games.orange_or_lemon.rules.setup import Motion, Slip
from printkit.problems import Place

_MARGIN_STEP = 10


class Totals(NamedTuple):
    james: int
    william: int

    @property
    def winner(self) -> Side | None:
        if self.james == self.william:
            return None
        return "james" if self.james > self.william else "william"

    @property
    def margin(self) -> int:
        return abs(self.james - self.william)


class LaneVotes(NamedTuple):
    lane: Lane
    cards: tuple[str, ...]
    james: int
    william: int


class CardVotes(NamedTuple):
    place: str
    """This is the card's label."""
    face: PlayingCard
    lane: Lane
    james: int
    william: int


def total(parts: Sequence[Slip | LaneVotes | CardVotes]) -> Totals:
    return Totals(sum(part.james for part in parts), sum(part.william for part in parts))


def lane_votes(board: Board) -> tuple[LaneVotes, ...]:
    found = []
    for lane in LANES:
        if lane.side:
            cards = tuple(label for label in LABELS if board[label] == lane)
            found.append(LaneVotes(lane, cards, *_split(lane.side, lane.votes * len(cards), 0)))
    return tuple(found)


def card_votes(board: Board, deal: Deal) -> tuple[CardVotes, ...]:
    found = []
    for label in LABELS:
        face, lane = deal[label], board[label]
        lost = min(face.spots, lane.sway) if lane.side == opponent(face.side) else 0
        found.append(CardVotes(label, face, lane, *_split(face.side, face.spots - lost, lost)))
    return tuple(found)


def _split(side: Side, own: int, other: int) -> tuple[int, int]:
    return (own, other) if side == "james" else (other, own)


@dataclass(frozen=True)
class Division:
    """A Division is a motion put to the vote. If the leaders agree, nothing is counted."""

    motion: Motion
    day: int
    source: Place
    slips: tuple[Slip, ...] = ()
    lanes: tuple[LaneVotes, ...] = ()
    cards: tuple[CardVotes, ...] = ()
    absent: tuple[str, ...] = ()
    silent: tuple[str, ...] = ()
    """These players were present but handed in no slip."""

    @property
    def from_players(self) -> Totals:
        return total(self.slips)

    @property
    def from_cards(self) -> Totals:
        return total((*self.lanes, *self.cards))

    @property
    def tally(self) -> Totals | None:
        return total((*self.slips, *self.lanes, *self.cards)) if self.lanes or self.cards else None

    @property
    def winner(self) -> Side | None:
        return self.tally.winner if self.tally else None

    @property
    def carried(self) -> bool | None:
        if self.motion.is_king:
            return None
        deciding = self.winner if self.tally else "james"
        return deciding is not None and self.motion.stances[deciding] == "for"

    @property
    def moves(self) -> int:
        """Return 1 for a win. A margin over ten adds one for each ten or part of ten in it."""
        margin = self.tally.margin if self.tally and not self.motion.is_king else 0
        if margin <= _MARGIN_STEP:
            return min(margin, 1)
        return 1 + (margin + _MARGIN_STEP - 1) // _MARGIN_STEP
