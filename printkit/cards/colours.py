"""The colours that a card may ask for by name."""

import re

from printkit.matching import heading_key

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


def parse_colour(text: str) -> str | None:
    """One of the names above, a name from the web's list, or a code."""
    name = heading_key(text).replace("gray", "grey")
    if code := _CODE.fullmatch(text.lower()):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2])).upper()
    if name in NAMED:
        return NAMED[name]
    from PIL import ImageColor

    if name not in ImageColor.colormap:
        return None
    return "#" + bytes(ImageColor.getrgb(name)).hex().upper()


def nth_colour(index: int) -> str:
    """For types and decks that were given none. Yellow is too pale to hand out unasked."""
    deep = list(NAMED.values())[:-1]
    return deep[index % len(deep)]
