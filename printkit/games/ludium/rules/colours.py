"""Each region's colour. They go from dark to light in even steps, so greyscale parts them too."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.contrast import WHITE, lightness
from printkit.matching import normalise
from printkit.pdf.colour import BLACK, mixed

_FEW = ("#1B2F5E", "#B93A3F", "#5FB488", "#F2C744")
_MANY = ("#1B2A4E", "#5B3578", "#A8323A", "#1F8A94", "#D9731F", "#74B566", "#8DBDE8", "#F2C744")
_DARKEST, _LIGHTEST = 0.17, 0.78


class Colours(NamedTuple):
    """Colours are found by name. An empty one stands for the event's accent."""

    regions: Mapping[str, str]
    districts: Mapping[str, str]


def colours_of(districts: Sequence[tuple[str, str, str]]) -> Colours:
    """Take each district's name, region and own colour. Those that agree colour their region."""
    given: dict[str, set[str]] = {}
    for _, region, colour in districts:
        given.setdefault(region, set()).update(filter(None, [colour]))
    regions = {
        # By the alphabet, so that sorting the sheet changes nobody's colour.
        region: min(given[region]) if len(given[region]) == 1 else _nth(index, len(given))
        for index, region in enumerate(sorted(given, key=normalise))
    }
    return Colours(regions, {name: own or regions[region] for name, region, own in districts})


def _nth(index: int, count: int) -> str:
    if count <= len(_FEW):
        return _FEW[index] if count > 1 else ""
    share = index / (count - 1)
    hue = _MANY[round(share * (len(_MANY) - 1)) if count <= len(_MANY) else index % len(_MANY)]
    has, wanted = lightness(hue), _DARKEST + share * (_LIGHTEST - _DARKEST)
    if wanted < has:
        return mixed(hue, BLACK, 1 - wanted / has)
    return mixed(hue, WHITE, (wanted - has) / (1 - has))
