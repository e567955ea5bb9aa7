"""Finding text that its ground would swallow."""

from collections.abc import Iterable, Iterator

from printkit.contrast import contrast
from printkit.merge.free_layout.keys import BoxValues
from printkit.merge.free_layout.layout import LayoutBox
from printkit.pdf.colour import NAMED
from printkit.pdf.geometry import Box, Point
from printkit.problems import Message, Place

_LEAST_CONTRAST = 3
"""WCAG asks this much contrast of large text."""
_UNSEEN = 1.5


def hard_to_read(
    background: str, boxes: Iterable[tuple[LayoutBox, BoxValues]], row: Place | None
) -> Iterator[tuple[LayoutBox, str, bool]]:
    """Yield each faint box, its message, and whether it is nearly invisible. Skip pictures."""
    grounds: list[tuple[Box, str]] = []
    for box, values in boxes:
        is_solid = values.opacity == 1 and values.shape == "rectangle" and not values.rotation
        is_bare = box.typed.keys().isdisjoint(("text", "icon", "qr", "border"))
        if "text" not in box.typed or values.fill:
            if "image" in box.typed or "icon" in box.typed:
                grounds.append((values.at, ""))
            elif fill := values.fill or (values.colour if is_bare else ""):
                grounds.append((values.at, fill if is_solid else ""))
        if "text" in box.typed:
            under = (fill for at, fill in reversed(grounds) if _holds(at, values.at.centre))
            ground = next(under, background)
            if ground and (found := contrast(values.colour, ground)) < _LEAST_CONTRAST:
                is_gold = values.colour == NAMED["gold"]
                remedy = "Make one lighter or the other darker."
                remedy = "For a bright gold, use yellow." if is_gold else remedy
                first = Message(", first for ", row) if row and row.row else ""
                message = Message("this text is hard to read on its ground", first, f". {remedy}")
                yield box, message, found < _UNSEEN


def _holds(box: Box, point: Point) -> bool:
    return box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom
