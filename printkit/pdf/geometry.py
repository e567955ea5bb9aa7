"""Lengths, sizes and boxes, in points. The origin is top left and y grows downwards."""

import re
from collections.abc import Mapping
from typing import NamedTuple

Point = tuple[float, float]

MM = 72 / 25.4
SHARE = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
"""This share of the spare room lies before something with each alignment."""
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, "pt": 1.0}
_NUMBER = r"([+-]?[0-9]{1,4}(?:\.[0-9]+)?)"
_UNIT = f"({'|'.join(_UNITS)})"


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width / MM, 1):g} x {round(self.height / MM, 1):g} mm"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


def millimetres(width: float, height: float) -> Size:
    return Size(width * MM, height * MM)


PAPERS = {
    "A4": millimetres(210, 297),
    "Letter": Size(612, 792),
    "A3": millimetres(297, 420),
    "Legal": Size(612, 1008),
    "Tabloid": Size(792, 1224),
}
CARDS = {
    "poker": millimetres(63.5, 88.9),
    "bridge": millimetres(57.15, 88.9),
    "tarot": millimetres(69.85, 120.65),
    "mini": millimetres(44.45, 63.5),
    "square": millimetres(63.5, 63.5),
}


def parse_length(text: str) -> float | None:
    """Parse a length such as `3mm`, `0.125in` or `0`."""
    match = re.fullmatch(f"{_NUMBER}{_UNIT}", text.lower().replace(" ", "").replace("−", "-"))
    if match:
        return float(match[1]) * _UNITS[match[2]]
    return 0.0 if text.strip() == "0" else None


def parse_size(text: str, named: Mapping[str, Size]) -> Size | None:
    """Parse one of the `named` sizes, or a size such as `320x450mm`."""
    tidy = text.lower().replace(" ", "").replace("×", "x")
    for name, size in named.items():
        if name.lower() == tidy:
            return size
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?x{_NUMBER}{_UNIT}", tidy)
    if not match:
        return None
    size = Size(float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]])
    return size if min(size) > 0 else None
