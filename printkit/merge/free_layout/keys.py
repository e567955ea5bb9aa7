"""What a layout's keys may hold. Each is read alike from the file and from a field's cell."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from printkit.matching import normalise_heading
from printkit.merge.conditions import yes_or_no
from printkit.merge.free_layout.shapes import SHAPES
from printkit.options import one_of
from printkit.pdf.colour import INK, colour_of, parse_colour
from printkit.pdf.geometry import MM, Box, parse_length
from printkit.pdf.overflow import SMALLEST
from printkit.pdf.text import Align
from printkit.sheets.table import whole_number

CONTENTS = ("text", "image", "icon", "qr")
CONDITIONS = ("when", "unless")
ACCENT = "accent"
"""This name stands for the event's accent, wherever a colour goes."""
MOST_PIPS = 100
SPELLINGS = {
    "color": "colour",
    "rotate": "rotation",
    "picture": "image",
    "count": "repeat",
    "corner_radius": "radius",
    "vertical_align": "valign",
}
HAIRLINE = 0.25 * MM


class Border(NamedTuple):
    width: float = 0
    colour: str = ""
    """The default is the box's colour."""


class BoxValues(NamedTuple):
    """These are a box's settings with their fields filled. Lengths are in points."""

    at: Box = Box(0, 0, 0, 0)
    image: str = ""
    icon: str = ""
    qr: str = ""
    shape: str = "rectangle"
    repeat: int = 1
    fit: str = "contain"
    font: str = "serif"
    size: float = 0
    bold: bool = False
    italic: bool = False
    leading: float = 1.2
    colour: str = INK
    align: Align | Literal[""] = ""
    valign: str = ""
    fill: str = ""
    opacity: float = 1
    border: Border = Border()
    radius: float = 0
    padding: float = 0
    rotation: float = 0
    two_ended: bool = False


def _number(value: Any) -> float:
    typed = str(value).strip().replace(",", ".").replace("−", "-")
    return float(typed) if re.fullmatch(r"[+-]?(\d{1,6}\.?\d*|\.\d+)", typed) else math.nan


def _between(least: float, most: float, what: str, unit: str = "") -> Callable[[Any], float]:
    def parse(value: Any) -> float:
        number = _number(str(value).removesuffix(unit))
        if not least <= number <= most:
            raise ValueError(f"{what} from {least:g} to {most:g}.")
        return number

    return parse


def _points(value: Any) -> float:
    length = parse_length(str(value))
    return _number(value) * MM if length is None else length


def _length(value: Any) -> float:
    if not 0 <= (length := _points(value)) <= 5000 * MM:
        raise ValueError("a length in millimetres, such as 2.5.")
    return length


def _at(value: Any) -> Box:
    parts = (
        value if isinstance(value, list) else re.split(r"\s*[;,]\s*|\s+", str(value).strip("[] "))
    )
    sides = [_points(part) for part in parts]
    if len(sides) != 4 or any(map(math.isnan, sides)) or min(sides[2:]) < 0 or not max(sides[2:]):
        raise ValueError("left, top, width and height in millimetres, such as [5, 5, 53.5, 10].")
    return Box(*sides)


def _colour(value: Any) -> str:
    return ACCENT if normalise_heading(str(value)) == ACCENT else colour_of(value)


def _fill(value: Any) -> str:
    return "" if value is False or normalise_heading(str(value)) == "none" else _colour(value)


def _border(value: Any) -> Border:
    if isinstance(value, bool) or normalise_heading(str(value)) == "none":
        return Border(HAIRLINE if value is True else 0)
    first, _, rest = str(value).strip().partition(" ")
    try:
        if parse_colour(str(value)) or math.isnan(_points(first)):
            return Border(HAIRLINE, _colour(value))
        return Border(_length(first), _colour(rest) if rest else "")
    except ValueError:
        raise ValueError('a width in millimetres, a colour, or both, such as "0.5 red".') from None


def _switch(value: Any) -> bool:
    if (switch := yes_or_no(str(value))) is None:
        raise ValueError("true or false.")
    return switch


def _repeat(value: Any) -> int:
    number = whole_number(str(value))
    if number is None or not 0 <= number <= MOST_PIPS:
        raise ValueError(f"a whole number from 0 to {MOST_PIPS}.")
    return number


def _text(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        raise ValueError("text in quotes.")
    return str(value).strip()


def _choice(*choices: str, **others: str) -> Callable[[Any], object]:
    parse = one_of(*choices).parse
    return lambda value: others.get(normalise_heading(str(value))) or parse(value)


PARSERS: Mapping[str, Callable[[Any], Any]] = {
    "at": _at,
    **dict.fromkeys(CONTENTS, _text),
    "shape": _choice(*SHAPES, rect="rectangle", square="rectangle", oval="ellipse"),
    "repeat": _repeat,
    "fit": _choice("contain", "cover", "stretch"),
    "font": _text,
    "size": _between(SMALLEST, 1000, "a size in points,", "pt"),
    "bold": _switch,
    "italic": _switch,
    "leading": _between(0.8, 3, "a multiple of the size,"),
    "colour": _colour,
    "align": _choice("left", "centre", "right", center="centre"),
    "valign": _choice("top", "middle", "bottom", centre="middle", center="middle"),
    "fill": _fill,
    "opacity": _between(0, 1, "a number"),
    "border": _border,
    "radius": _length,
    "padding": _length,
    "rotation": _between(-360, 360, "degrees clockwise,", "°"),
    "two_ended": _switch,
}
"""Each parser raises ValueError with what was wanted."""
BOX_KEYS = (*PARSERS, *CONDITIONS, "name")
SHARED_KEYS = ("font", "colour")
"""At the top of a layout, these hold for every box that has none of its own."""
LAYOUT_KEYS = ("background", "extends", *SHARED_KEYS, "box")
