"""The Cards table's columns."""

from printkit.pdf.colour import NAMED
from printkit.pdf.geometry import CARDS as CARD_SIZES
from printkit.problems import Message, Remedy
from printkit.sheets.table import Column, TableSpec

MOST_CARDS = 50_000
_ALL_ICONS = Remedy(" To see them all: printkit kit --only icons")
_SETTINGS = Remedy("event.toml.", "Settings.")

CARDS = TableSpec(
    "Cards",
    "A row for each different card. Only Title is needed.",
    (
        Column("Title", "The card's name.", required=True, kind="text", width=26),
        Column(
            "Text",
            "What the card does. Use **bold**, *italic*, lines that start with - for a list, and "
            "icons such as :anchor:. {Town} prints the value of a column headed Town.",
            kind="text",
            width=60,
        ),
        Column(
            "Count", "How many copies. Blank is 1, and 0 leaves it out.", kind="number", width=8
        ),
        Column("Each", "The name of another sheet, to make one card for each of its rows."),
        Column("Type", "The kind of card, printed on its coloured band.", kind="text", width=22),
        Column("Timing", "The badge at its foot.", choices=("Play now", "Keep in hand")),
        Column("Corner", "A cost or number for the top corner.", kind="text", width=8),
        Column("Icon", Message("Its emblem, such as crown.", _ALL_ICONS)),
        Column(
            "Colour",
            "A name, or a code such as #1F4E79. Left blank, each Type gets its own.",
            choices=tuple(NAMED),
        ),
        Column("Flavour", "A line in italics under the text.", kind="text", width=36),
        Column("Image", "A picture in the event folder, such as pictures/castle.png."),
        Column("Deck", "Cards of one deck share a back, which carries this name.", kind="text"),
        Column("Back", "A picture or a layout for the back of this card's whole deck."),
        Column("Layout", "The name of a file in layouts/, in place of the usual design."),
        Column(
            "Size",
            Message("Such as tarot or 70x100mm, if not the card size in ", _SETTINGS),
            choices=tuple(CARD_SIZES),
        ),
    ),
    has_fields=True,
)
