"""Draws the room from above: the front, each region's tables, and the door."""

import math
from collections.abc import Sequence

from printkit.games.ludium.rules.setup import District, Setup
from printkit.pdf.blocks import Drawing
from printkit.pdf.colour import INK, MUTED, WHITE, tint
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style

_GAP, _STRIP, _TABLE, _HEADING = 2 * MM, 7 * MM, 6 * MM, 6 * MM
_MOST_DRAWN, _MOST_REGIONS = 28, 6
"""A region's further tables, and further regions, are only counted."""
_LABEL = Style("sans", 7.5, colour=INK, leading=1.1, align="centre")
_LONGEST_NAME = 14


def room_plan(setup: Setup, accent: str, front: Sequence[str], back: Sequence[str]) -> Drawing:
    """`front` and `back` name what stands along those two walls, from left to right."""
    regions = list(setup.regions.items())[:_MOST_REGIONS]
    most = min(_MOST_DRAWN, max(len(districts) for _, districts in regions))
    across = len(regions) if len(regions) <= 3 and most <= 6 else min(2, len(regions))
    down = math.ceil(len(regions) / across)
    columns = min(math.ceil(math.sqrt(most)), {1: 7, 2: 4}.get(across, 2))
    rows = math.ceil(most / columns)
    area_height = _HEADING + rows * (_TABLE + _GAP)

    def draw(pen: Pen, box: Box) -> None:
        pen.rect(box, stroke=MUTED, weight=0.8, radius=3)
        inside = box.inset(_GAP)
        _wall(pen, inside._replace(height=_STRIP), front, accent)
        _wall(pen, inside._replace(y=inside.bottom - _STRIP, height=_STRIP), back, accent)
        floor = inside.inset(0, _STRIP + 2 * _GAP)
        for (name, districts), area in zip(regions, _grid(floor, across, down), strict=False):
            colour = setup.colours.regions[name] or accent
            pen.rect(area, fill=tint(colour, 0.12), radius=3)
            heading = area._replace(height=_HEADING)
            pen.label(_short(name, 30), heading, _LABEL._replace(size=8.5, bold=True))
            tables = Box(area.x, heading.bottom, area.width, area.height - _HEADING - _GAP)
            cells = _grid(tables.inset(_GAP, 0), columns, rows)
            for label, table in zip(_table_labels(districts), cells, strict=False):
                pen.rect(table, fill=WHITE, stroke=colour, weight=0.8, radius=2)
                pen.label(label, table, _LABEL._replace(size=7))

    height = 2 * (_STRIP + 3 * _GAP) + down * (area_height + _GAP) - _GAP
    return Drawing(lambda _width: height, draw)


def _wall(pen: Pen, box: Box, labels: Sequence[str], accent: str) -> None:
    for label, place in zip(labels, _grid(box, len(labels), 1), strict=True):
        pen.rect(place, fill=tint(accent, 0.12), stroke=accent, weight=0.5, radius=2)
        pen.label(str(label), place, _LABEL._replace(size=8.5))


def _grid(box: Box, columns: int, rows: int) -> list[Box]:
    width, height = (box.width + _GAP) / columns, (box.height + _GAP) / rows
    return [
        Box(box.x + column * width, box.y + row * height, width - _GAP, height - _GAP)
        for row in range(rows)
        for column in range(columns)
    ]


def _table_labels(districts: Sequence[District]) -> list[str]:
    names = [_short(district.name, _LONGEST_NAME) for district in districts]
    if len(names) > _MOST_DRAWN:
        names[_MOST_DRAWN - 1 :] = [f"+ {len(names) - _MOST_DRAWN + 1}"]
    return names


def _short(name: str, longest: int) -> str:
    """The drawing only shows where a table stands. Its sign has the whole name."""
    return name if len(name) <= longest else f"{name[: longest - 1]}…"
