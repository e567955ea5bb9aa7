"""A piece whose face is a Markdown template."""

from functools import partial

from printkit.papers.layouts.piece_sides import Face
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style, set_text

_EMBLEM = 3.2 * MM
_SERIAL = 20 * MM


def paint_slip(template: str, pen: Pen, press: Press, item: Item, face: Face) -> None:
    """Slips with a `serial` and one label differ in nothing else, so the rest is set once."""
    frame = face.trim.inset(min(5 * MM, 0.07 * min(face.trim.width, face.trim.height)))
    if serial := item.context.get("serial"):
        pen.reuse(("slip", item.label), partial(_paint, template, pen, press, item, frame, _SERIAL))
        box = Box(frame.right - _SERIAL, frame.y - 0.4 * MM, _SERIAL, 4 * MM)
        pen.label(serial, box, Style("sans", 9, True, leading=1.1, align="right"), "top")
    else:
        _paint(template, pen, press, item, frame, 0)


def _paint(template: str, pen: Pen, press: Press, item: Item, frame: Box, aside: float) -> None:
    style = Style("sans", 7.5, True, colour=press.theme.accent, leading=1.15)
    room = Box(frame.x, frame.y - 1.5 * MM, min(frame.width / 4, 30 * MM), 5.5 * MM)
    indent = press.logo.fitted(room).width + 2 * MM if press.logo else 1.5 * _EMBLEM
    name = set_text(press.fonts, press.title, style, frame.width - indent - aside)
    rule = frame.y + max(name.height, room.bottom - frame.y if press.logo else _EMBLEM) + 1.2 * MM

    def header() -> None:
        centre = frame.x + _EMBLEM / 2, frame.y + name.leading / 2
        if press.logo:
            press.logo.draw(pen, room)
        else:
            pen.icon(press.theme.emblem, centre, 8, style.colour)
        pen.text(name, frame.x + indent, frame.y)
        pen.line((frame.x, rule), (frame.right, rule), colour=style.colour, weight=0.6)

    top = rule + 2.2 * MM
    body = Box(frame.x, top, frame.width, max(1.0, frame.bottom - top))
    look = Look(press.theme.accent, 10, leading=1.3, spacing=0.85, title_scale=1.6)
    page = fit(press.fonts, press.blocks(template, item.context), look, body, "the text")
    pen.reuse("slip header", header)
    page.draw(pen, body.x, body.y)
