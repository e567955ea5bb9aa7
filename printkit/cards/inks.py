"""How one colour is spread over a card, in full colour or with `low_ink`."""

from functools import lru_cache
from typing import NamedTuple

from printkit.pdf.colour import BLACK, INK, WHITE, lightness, mixed, tint

_TOO_PALE_FOR_WHITE = 0.58
_PALEST_FOR_TYPE = 0.42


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
    on_solid = INK if lightness(colour) > _TOO_PALE_FOR_WHITE else WHITE
    return Inks(line, colour, on_solid, tint(colour, 0.1), tint(colour, 0.19))
