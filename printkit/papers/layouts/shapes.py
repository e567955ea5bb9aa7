"""Pieces that are not one flat rectangle. Each wraps the painter of a plain face."""

from printkit.papers.layouts.piece_sides import Face, Painter
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import MUTED
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen

_FOLD_MARK = 4 * MM


def paint_tent(face: Painter, pen: Pen, press: Press, item: Item, whole: Face) -> None:
    """Paint two faces head to head, with the fold between them."""
    width, half = whole.trim.width, whole.trim.height / 2
    trim, bleed = Box(0, 0, width, half), -whole.bleed.x
    room = Box(-bleed, 0, width + 2 * bleed, half + bleed)
    for x, turn in ((0, 0), (width, 180)):
        with pen.moved(x, half, turn), pen.clipped(room):
            face(pen, press, item, Face(trim, trim.inset(-bleed)))
    for start in (0, width - _FOLD_MARK):
        pen.line((start, half), (start + _FOLD_MARK, half), colour=MUTED, weight=0.4, dash=2)


def paint_disc(face: Painter, pen: Pen, press: Press, item: Item, square: Face) -> None:
    with pen.clipped(square.bleed, square.bleed.width / 2):
        face(pen, press, item, square)


def paint_outlined(disc: Painter, pen: Pen, press: Press, item: Item, square: Face) -> None:
    disc(pen, press, item, square)
    pen.circle(square.trim.centre, square.trim.width / 2, stroke=MUTED, weight=0.3)
