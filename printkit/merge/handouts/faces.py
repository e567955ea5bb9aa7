"""Markdown on one face, of a piece or a poster, as large as it will go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from printkit.merge.handouts.settings import HandoutSettings
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Break, Drawing, Setter, Slice
from printkit.pdf.colour import tint
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen

_A4_WIDTH = 190 * MM
_PICTURE_LINES = 4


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
