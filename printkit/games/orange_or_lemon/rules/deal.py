"""Playing cards, and the deal of twenty."""

import re
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from printkit.games.orange_or_lemon.rules.board import LABELS, ROWS, Side
from printkit.matching import normalise_heading

PAIR_SPOTS = 10
COLOUR_SPOTS = 50
SUITS = ("hearts", "diamonds", "clubs", "spades")
RANKS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine")

_SYMBOLS = {"hearts": "♥♡❤", "diamonds": "♦♢", "clubs": "♣♧", "spades": "♠♤"}
_SUIT_SPELLINGS = {
    spelling: suit for suit in SUITS for spelling in (suit, suit[:-1], suit[0], *_SYMBOLS[suit])
}
_RANK_SPELLINGS = {"a": 1, "one": 1} | {
    spelling: spots for spots, rank in enumerate(RANKS, 1) for spelling in (rank, str(spots))
}
_CARD = re.compile(f"({'|'.join(_RANK_SPELLINGS)})(?:of)?({'|'.join(_SUIT_SPELLINGS)})\ufe0f?")


class PlayingCard(NamedTuple):
    spots: int
    suit: str

    @property
    def side(self) -> Side:
        return "james" if self.suit in ("hearts", "diamonds") else "william"

    @property
    def rank(self) -> str:
        return "A" if self.spots == 1 else str(self.spots)

    @property
    def code(self) -> str:
        return f"{self.rank}{self.suit[0].upper()}"

    @property
    def name(self) -> str:
        return f"{RANKS[self.spots - 1]} of {self.suit}"


Deal = Mapping[str, PlayingCard]


def parse_card(text: str) -> PlayingCard | None:
    """Parse `7H`, `7♥` or `seven of hearts`."""
    match = _CARD.fullmatch(normalise_heading(text))
    return PlayingCard(_RANK_SPELLINGS[match[1]], _SUIT_SPELLINGS[match[2]]) if match else None


def red_spots(cards: Iterable[PlayingCard]) -> int:
    return sum(card.spots for card in cards if card.side == "james")


def draw_deal(random: Random) -> Deal:
    """Pairs are matched without regard to colour, so one card says little of its partner's."""
    while True:
        pairs = random.sample(_paired_pack(random), len(ROWS))
        cards = [card for pair in pairs for card in random.sample(pair, 2)]
        if red_spots(cards) == COLOUR_SPOTS:
            return dict(zip(LABELS, cards, strict=True))


def _paired_pack(random: Random) -> list[tuple[PlayingCard, PlayingCard]]:
    """Return every ace to nine of one pack, in eighteen pairs that add up to ten."""

    def shuffled(spots: int) -> list[PlayingCard]:
        return [PlayingCard(spots, suit) for suit in random.sample(SUITS, len(SUITS))]

    fives = shuffled(5)
    pairs = [(fives[0], fives[1]), (fives[2], fives[3])]
    for spots in range(1, 5):
        pairs += zip(shuffled(spots), shuffled(PAIR_SPOTS - spots), strict=True)
    return pairs
