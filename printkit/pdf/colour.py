"""Colours are `#RRGGBB` strings."""

from functools import lru_cache

from printkit.contrast import INK as INK
from printkit.contrast import WHITE as WHITE

BLACK = "#000000"
MUTED = "#5E5C63"
RULE = "#C4C2C8"


def channels(colour: str) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(colour[1:]))


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    """`colour` with `share` (0 to 1) of `other` stirred in."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex().upper()


def tint(colour: str, strength: float) -> str:
    return mixed(WHITE, colour, strength)
