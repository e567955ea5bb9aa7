"""Colours are `#RRGGBB` strings."""

import re
from functools import lru_cache

from printkit import lazy
from printkit.contrast import INK as INK
from printkit.contrast import WHITE as WHITE
from printkit.language import listed
from printkit.matching import normalise_heading
from printkit.problems import did_you_mean

BLACK = "#000000"
MUTED = "#5E5C63"
RULE = "#C4C2C8"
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
    name = normalise_heading(text).replace("gray", "grey")
    if code := _CODE.fullmatch(text.lower()):
        return "#" + (code[1] or "".join(digit * 2 for digit in code[2])).upper()
    if name in NAMED:
        return NAMED[name]
    if name not in lazy.PIL.ImageColor.colormap:
        return None
    return "#" + bytes(lazy.PIL.ImageColor.getrgb(name)).hex().upper()


def colour_of(value: object) -> str:
    """Parse a colour setting. Raise ValueError with what was wanted."""
    if colour := parse_colour(str(value).strip()):
        return colour
    remedy = did_you_mean(str(value), NAMED) or f" Use {listed(NAMED, 'or')}, or a code."
    raise ValueError(f'a name or a code such as "#1F4E79".{remedy}')


def channels(colour: str) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(colour[1:]))


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex().upper()


def tint(colour: str, strength: float) -> str:
    return mixed(WHITE, colour, strength)
