"""The two sides, the five lanes and the labels by which the twenty cards are called."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from printkit.games.orange_or_lemon.wording import say
from printkit.matching import normalise_heading

Side = Literal["james", "william"]

SIDES: tuple[Side, Side] = ("james", "william")
ROWS = range(1, 11)
LABELS = tuple(f"{letter}{row}" for row in ROWS for letter in "AB")


class Lane(NamedTuple):
    name: str
    side: Side | None
    votes: int
    """A card in this lane adds this many votes to its side in a normal vote."""
    sway: int
    """In the King's vote, the lane takes this many spots from a card of the other colour."""

    @property
    def title(self) -> str:
        return str(say(f"lanes.{self.name}"))

    @property
    def is_strong(self) -> bool:
        return self in (LANES[0], LANES[-1])


LANES = (
    Lane("james-strong", "james", 5, 2),
    Lane("james", "james", 2, 1),
    Lane("undecided", None, 0, 0),
    Lane("william", "william", 2, 1),
    Lane("william-strong", "william", 5, 2),
)
UNDECIDED = LANES[2]

Board = Mapping[str, Lane]


def opponent(side: Side) -> Side:
    return "william" if side == "james" else "james"


def row_of(label: str) -> int:
    return int(label[1:])


def pair_in(row: int) -> tuple[str, str]:
    return f"A{row}", f"B{row}"


def partner(label: str) -> str:
    return f"{'B' if label[0] == 'A' else 'A'}{row_of(label)}"


def next_lane(lane: Lane, towards: Side) -> Lane | None:
    """Return None at the edge of the board."""
    index = LANES.index(lane) + (1 if towards == "william" else -1)
    return LANES[index] if 0 <= index < len(LANES) else None


def parse_label(text: str) -> str | None:
    match = re.fullmatch("([ab])0*([1-9]|10)", normalise_heading(text))
    return f"{match[1].upper()}{match[2]}" if match else None


def parse_side(text: str) -> Side | None:
    return next((side for side in SIDES if side == normalise_heading(text)), None)


def parse_lane(text: str) -> Lane | None:
    """Find a lane by its name, or by the title that the grid prints."""
    lanes = {normalise_heading(words): lane for lane in LANES for words in (lane.name, lane.title)}
    return lanes.get(normalise_heading(text))
