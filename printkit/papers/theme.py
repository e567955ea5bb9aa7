"""A game's share of the family look, and the [look] section that makes it an event's own."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from printkit.contrast import clearest_on, readable
from printkit.options import ValueType, option, text
from printkit.pdf.colour import NAMED, colour_of

_readable = lru_cache(maxsize=256)(readable)  # Every page asks for the accent.
_COLOUR = ValueType("text", lambda value: "" if value == "" else colour_of(value), tuple(NAMED))


@dataclass(frozen=True)
class LookSettings:
    logo: str = option("", 'A PNG, JPEG or SVG file in this folder, such as "art/logo.svg".', text)
    accent: str = option("", 'A name, or a code such as "#7A1F2B". Blank is the game\'s.', _COLOUR)
    title_font: str = option("", 'For titles and names, such as "fonts/Ours-Bold.ttf".', text)
    text_font: str = option("", 'For all other text, such as "fonts/Ours-Regular.ttf".', text)


class Theme(NamedTuple):
    fill: str
    """This is the colour as it was given, for bands and bars."""
    emblem: str

    @property
    def accent(self) -> str:
        """Return the colour for text and rules, dark enough to read on white."""
        return _readable(self.fill)

    @property
    def on_fill(self) -> str:
        return clearest_on(self.fill)

    def in_colour(self, colour: str) -> "Theme":
        return self._replace(fill=colour or self.fill)
