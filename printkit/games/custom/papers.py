"""The papers that go with a deck. The cards themselves are every game's, in `printkit.cards`."""

from dataclasses import replace

from printkit.cards.card import Card
from printkit.cards.papers import CARD_LAYOUT, CARD_STOCK
from printkit.cards.reader import read_cards
from printkit.cards.table import CARDS
from printkit.event.folder import Event
from printkit.games.custom.odds import deck_odds, kinds_of
from printkit.matching import normalise
from printkit.merge.tables import is_in_secret_folder
from printkit.papers.layouts.document import Document
from printkit.papers.paper import Paper, Printout, single
from printkit.pdf.geometry import MM

_BLANKS = 9


def _deck_list(event: Event) -> list[Printout]:
    decks = deck_odds(read_cards(event, ()))
    return single({"decks": decks}) if decks else []


def _blanks(event: Event) -> list[Printout]:
    """Blanks have the first deck's back, so that nobody can tell one in a hand."""
    first = read_cards(event, ())[:1]
    blanks = (Card("", c.back, count=_BLANKS, size=c.size, fields=c.fields) for c in first)
    return [Printout([blank.as_item()._replace(names=())]) for blank in blanks]


def _reference(event: Event) -> list[Printout]:
    place = event.tables.table(CARDS).place
    if place and is_in_secret_folder(event, place):  # This sheet is for anyone.
        return single({"kinds": None})
    kinds = kinds_of(read_cards(event, ()))
    return single({"kinds": {normalise(kind.name): kind for kind in kinds}})


_CUT = replace(CARD_LAYOUT, exports=False)
_DENSE = Document(size=10, margin=16 * MM, title_scale=2.4)
DECK_LIST = Paper("deck-list", "Deck list", "kit", "control", Document(), _deck_list)
BLANK_CARDS = Paper("blank-cards", "Blank cards", "kit", "public", _CUT, _blanks, stock=CARD_STOCK)
REFERENCE = Paper("reference", "Reference sheet", "kit", "public", _DENSE, _reference)
