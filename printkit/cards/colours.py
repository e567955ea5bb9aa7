"""The colours that a card may ask for by name, and how one is spread over a card."""

import re
from functools import lru_cache
from typing import NamedTuple

from printkit.contrast import ink_on, lightness
from printkit.matching import heading_key
from printkit.pdf.colour import BLACK, mixed, tint

# Deep enough to carry white type, and in an order that keeps neighbours apart.
NAMED = {
    "blue": "#1F4E79",
    "red": "#9B1C24",
    "green": "#2E6240",
    "purple": "#5B3578",
    "orange": "#B4500F",
    "teal": "#14666B",
    "brown": "#6B4427",
    "pink": "#A5326B",
    "olive": "#5E6320",
    "navy": "#1B2A4E",
    "gold": "#8F6A0C",
    "grey": "#55595F",
    "black": "#262326",
    "yellow": "#F0C436",
}
_CODE = re.compile("#?([0-9a-f]{6})|#([0-9a-f]{3})")
_PALEST_FOR_TYPE = 0.42


def parse_colour(text: str) -> str | None:
    """One of the names above, a name from the web's list, or a code."""
    name = heading_key(text).replace("gray", "grey")
    if code := _CODE.fullmatch(text.lower()):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2])).upper()
    if name in NAMED:
        return NAMED[name]
    from PIL import ImageColor  # Slow to import, and every command reads the names above.

    if name not in ImageColor.colormap:
        return None
    return "#" + bytes(ImageColor.getrgb(name)).hex().upper()


def nth_colour(index: int) -> str:
    """For types and decks that were given none. Yellow is too pale to hand out unasked."""
    deep = list(NAMED.values())[:-1]
    return deep[index % len(deep)]


class Inks(NamedTuple):
    """An empty fill is left as bare paper."""

    line: str
    """The colour, darkened until it reads on white."""
    solid: str
    on_solid: str
    wash: str
    shade: str


@lru_cache(maxsize=256)
def inks_for(colour: str, low_ink: bool) -> Inks:
    line = mixed(colour, BLACK, max(0.0, 1 - _PALEST_FOR_TYPE / max(0.01, lightness(colour))))
    if low_ink:
        return Inks(line, "", line, "", "")
    on_solid = ink_on(colour)
    return Inks(line, colour, on_solid, tint(colour, 0.1), tint(colour, 0.19))
