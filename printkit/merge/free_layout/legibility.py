"""Warning of text that its ground would swallow."""

from collections.abc import Iterable

from printkit.contrast import contrast
from printkit.merge.free_layout.keys import BoxValues
from printkit.merge.free_layout.layout import LayoutBox
from printkit.pdf.colour import NAMED
from printkit.pdf.geometry import Box, Point
from printkit.problems import Problems

_LEAST_CONTRAST = 3
"""What WCAG asks of large text."""


def check_legibility(
    background: str, boxes: Iterable[tuple[LayoutBox, BoxValues]], problems: Problems
) -> None:
    """A ground with no colour, such as a picture, is not judged."""
    grounds: list[tuple[Box, str]] = []
    for box, values in boxes:
        is_solid = values.opacity == 1 and values.shape == "rectangle" and not values.rotation
        is_bare = box.typed.keys().isdisjoint(("text", "icon", "qr", "border"))
        if "text" not in box.typed or values.fill:
            if "image" in box.typed or "icon" in box.typed:
                grounds.append((values.at, ""))
            elif fill := values.fill or values.colour * is_bare:
                grounds.append((values.at, fill * is_solid))
        if "text" in box.typed:
            under = (fill for at, fill in reversed(grounds) if _holds(at, values.at.centre))
            ground = next(under, background)
            if ground and contrast(values.colour, ground) < _LEAST_CONTRAST:
                is_gold = values.colour == NAMED["gold"]
                remedy = "Make one lighter or the other darker."
                remedy = "For a bright gold, use yellow." if is_gold else remedy
                problems.warning(box.place, f"this text is hard to read on its ground. {remedy}")


def _holds(box: Box, point: Point) -> bool:
    return box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom
