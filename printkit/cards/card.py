"""One card, with its fields filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from printkit.matching import normalise_heading
from printkit.merge.fields import Fields
from printkit.merge.free_layout.layout import FreeLayout
from printkit.papers.paper import Item
from printkit.pdf.blocks import Block
from printkit.pdf.geometry import Size
from printkit.pdf.pictures import Picture
from printkit.problems import NOWHERE, Place
from printkit.sheets.table import Row

Urgency = Literal["now", "keep", "other"]

_URGENCIES: dict[str, Urgency] = {
    **dict.fromkeys(("playnow", "now", "immediate", "immediately", "instant"), "now"),
    **dict.fromkeys(("keepinhand", "keep", "hold", "holdinhand"), "keep"),
}


class Back(NamedTuple):
    """The cards of one deck share a back. Only a layout's fields can show anything of one card."""

    deck: str = ""
    colour: str = ""
    """The default is the game's accent."""
    picture: Picture | None = None
    place: Place = NOWHERE
    """This cell gave the back its picture or layout, or else its name."""
    layout: FreeLayout | None = None


@dataclass(eq=False, slots=True)
class Card:
    title: str
    back: Back
    text: Sequence[Block] = ()
    count: int = 1
    type: str = ""
    timing: str = ""
    corner: str = ""
    icon: str = ""
    colour: str = ""
    flavour: str = ""
    picture: Picture | None = None
    row: Row | None = None
    """This is None for a blank card."""
    subject: str = ""
    """With Each, this is the first cell of the row that the card was made for."""
    size: Size | None = None
    layout: FreeLayout | None = None
    fields: Fields | None = None

    @property
    def urgency(self) -> Urgency:
        return _URGENCIES.get(normalise_heading(self.timing), "other")

    def place(self, column: str) -> Place:
        if column == "Deck":
            return self.back.place
        return self.row.place(column) if self.row else NOWHERE

    def as_item(self) -> Item:
        names = tuple(filter(None, (self.title, self.subject, self.back.deck)))
        label = self.title if self.subject in self.title else f"{self.title} ({self.subject})"
        place = self.place("Title")
        return Item({"card": self}, label, names, place, self.count, self.place, self.size)
