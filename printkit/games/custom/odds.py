"""How many cards of each kind a deck has, and the chance of drawing one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from printkit.cards.card import Card
from printkit.language import to_a_tenth
from printkit.matching import normalise


@dataclass(frozen=True)
class KindOdds:
    name: str
    icon: str
    timings: Sequence[str]
    count: int
    deck_size: int
    titles: Sequence[str]
    """These titles differ from the kind's own name."""

    @property
    def percent(self) -> str:
        return to_a_tenth(100 * self.count, self.deck_size)

    @property
    def one_in(self) -> str:
        return to_a_tenth(self.deck_size, self.count)


@dataclass(frozen=True)
class DeckOdds:
    name: str
    size: int
    to_play_now: int
    to_keep: int
    kinds: Sequence[KindOdds]


def deck_odds(cards: Sequence[Card]) -> list[DeckOdds]:
    found = []
    for deck in _grouped(cards, lambda card: card.back.deck):
        now, keep = (_copies(c for c in deck if c.urgency == when) for when in ("now", "keep"))
        found.append(DeckOdds(deck[0].back.deck, _copies(deck), now, keep, kinds_of(deck)))
    return found


def kinds_of(cards: Sequence[Card]) -> list[KindOdds]:
    """A card with no Type is a kind by its title."""
    size, kinds = _copies(cards), []
    for alike in _grouped(cards, _kind):
        name, icon = _kind(alike[0]), alike[0].icon
        timings = {normalise(card.timing): card.timing for card in alike if card.timing}
        titles = dict.fromkeys(c.title for c in alike if normalise(c.title) != normalise(name))
        kinds.append(KindOdds(name, icon, [*timings.values()], _copies(alike), size, [*titles]))
    return kinds


def _kind(card: Card) -> str:
    return card.type or " ".join(card.title.split())


def _copies(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def _grouped(cards: Sequence[Card], name: Callable[[Card], str]) -> list[list[Card]]:
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(normalise(name(card)), []).append(card)
    return list(groups.values())
