"""The colour that a card is given unasked, and how one is spread over a card."""

from functools import lru_cache
from typing import NamedTuple

from printkit.contrast import ink_on, lightness
from printkit.pdf.colour import BLACK, NAMED, mixed, tint

_PALEST_FOR_TYPE = 0.42


def nth_colour(index: int) -> str:
    """Return a colour for a type or deck that was given none. Yellow is too pale for this."""
    deep = list(NAMED.values())[:-1]
    return deep[index % len(deep)]


class Inks(NamedTuple):
    """An empty fill is left as bare paper."""

    line: str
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
