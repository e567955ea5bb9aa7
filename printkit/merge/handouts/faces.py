"""Painting one face of a piece or poster: Markdown as large as it will go, on any shape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from printkit.merge.handouts.settings import HandoutSettings
from printkit.papers.layouts.piece_sides import Face, Painter
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Break, Drawing, Setter, Slice
from printkit.pdf.colour import MUTED, tint
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen

_A4_WIDTH = 190 * MM
_PICTURE_LINES = 4
_FOLD_MARK = 4 * MM


@dataclass(frozen=True)
class _Shrinking:
    """This picture shrinks with the text around it."""

    figure: Drawing

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        height = min(self.figure.height(width), _PICTURE_LINES * setter.look.size)
        return replace(self.figure, height=lambda _: height).slices(setter, width)


def sides_of(blocks: Sequence[Block]) -> list[list[Block]]:
    """Split the blocks at each new page."""
    sides: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Break) and block.new_page:
            sides.append([])
        else:
            sides[-1].append(block)
    return sides


def paint_piece(
    pen: Pen, press: Press, blocks: Sequence[Block], trim: Box, given: HandoutSettings, disc: bool
) -> None:
    accent, radius = press.theme.accent, trim.width / 2
    room = trim.inset(min(6 * MM, max(1.5 * MM, 0.08 * min(trim.width, trim.height))))
    if disc:
        fill = "" if press.settings.low_ink else tint(accent, 0.08)
        pen.circle(trim.centre, 0.9 * radius, fill, accent, 0.035 * radius)
        room = trim.inset(0.35 * radius, 0.42 * radius)  # Its corners lie just inside the ring.
    align = given.align or "centre"
    size = given.text_size or max(9, min(room.height / 6.5, room.width / 11, 32))
    look = Look(accent, size, align=align, leading=1.25, spacing=0.55, title_scale=2.1)
    shrinking = [_Shrinking(block) if isinstance(block, Drawing) else block for block in blocks]
    page = fit(press.fonts, shrinking, look, room, "the text")
    page.draw(pen, room.x, room.centre[1] - page.height / 2)


def paint_poster(
    pen: Pen, press: Press, blocks: Sequence[Block], box: Box, given: HandoutSettings
) -> None:
    """Set the poster as on A4 and enlarge it, so that rules and pictures grow with the type."""
    scale = min(box.width, box.height) / _A4_WIDTH
    room = Box(0, 0, box.width / scale, box.height / scale).inset(7 * MM)
    size, align = given.text_size / scale or 24, given.align or "left"
    look = Look(press.theme.accent, size, align=align, leading=1.3, title_scale=2.8)
    page = fit(press.fonts, blocks, look, room, "the text")
    with pen.moved(box.x, box.y, scale=scale):
        page.draw(pen, room.x, room.y + (room.height - page.height) / 2)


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
