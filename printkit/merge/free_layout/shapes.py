"""The outline of a box, which its fill, border and picture all follow."""

import math
from contextlib import AbstractContextManager

from printkit.pdf.geometry import Box, Point
from printkit.pdf.pen import Pen

_STAR = [
    (
        0.5 + reach * math.sin(point * math.pi / 5) / 1.902,
        (1 - reach * math.cos(point * math.pi / 5)) / 1.809,
    )
    for point, reach in enumerate((1, 0.382) * 5)
]
# Corners as shares of the width and height.
_POLYGONS: dict[str, list[Point]] = {
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "hexagon": [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)],
    "star": _STAR,
}
SHAPES = ("rectangle", "ellipse", "circle", "line", *_POLYGONS)


def draw_shape(
    pen: Pen,
    shape: str,
    box: Box,
    radius: float,
    fill: str = "",
    stroke: str = "",
    weight: float = 0,
) -> None:
    """A stroke lies within the box. A line runs through its middle, the long way."""
    if shape == "line":
        x, y = box.centre
        level = box.width >= box.height
        ends = ((box.x, y), (box.right, y)) if level else ((x, box.y), (x, box.bottom))
        pen.line(*ends, colour=stroke, weight=weight)
        return
    box = box.inset(weight / 2)
    if shape == "rectangle":
        pen.rect(box, fill, stroke, weight, _rounding(box, radius - weight / 2))
    elif shape in _POLYGONS:
        pen.polygon(_corners(shape, box), fill, stroke, weight)
    else:
        pen.ellipse(_round(shape, box), fill, stroke, weight)


def within_shape(pen: Pen, shape: str, box: Box, radius: float) -> AbstractContextManager[None]:
    if shape in ("rectangle", "line"):
        return pen.clipped(box, _rounding(box, radius))
    return pen.clipped_to(_corners(shape, box) if shape in _POLYGONS else _round(shape, box))


def _rounding(box: Box, radius: float) -> float:
    return max(0.0, min(radius, box.width / 2, box.height / 2))


def _round(shape: str, box: Box) -> Box:
    side = min(box.width, box.height)
    return Box(*box.centre, 0, 0).inset(-side / 2) if shape == "circle" else box


def _corners(shape: str, box: Box) -> list[Point]:
    return [(box.x + x * box.width, box.y + y * box.height) for x, y in _POLYGONS[shape]]
