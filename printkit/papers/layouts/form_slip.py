"""A write-in form: a quarter of a page, with a box for each code that its holder chooses.

An item's context holds `holder`, `captions` and `boxes`, how many there are.
"""

import math
from functools import partial

from printkit.papers.layouts.form_parts import (
    CAPTION,
    RIGHT_CAPTION,
    Captions,
    FormHolder,
    draw_blank,
    draw_group,
    draw_name,
    part,
)
from printkit.papers.layouts.header_footer import draw_head_rule
from printkit.papers.layouts.piece_sides import Face
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import INK
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style
from printkit.problems import Message, Place, Refusal, Remedy

PER_SHEET = (2, 2)

_GAP = 2 * MM
_NUMBER = 5.5 * MM
_LEAST_BOX, _MOST_BOX = 7 * MM, 14 * MM
_NARROWEST_BOX = 12 * MM


def paint_write_in(
    template: str, title: str, pen: Pen, press: Press, item: Item, face: Face
) -> None:
    holder: FormHolder = item.context["holder"]
    captions: Captions = item.context["captions"]
    frame, accent = face.trim.inset(4.5 * MM), press.theme.accent
    head = frame._replace(height=9.5 * MM)
    name = Box(frame.x, head.bottom + _GAP, frame.width, 9 * MM)
    under = Box(frame.x, name.bottom, frame.width, 6 * MM)
    top = under.bottom + (7 * MM if holder.spare else MM)

    def draw_head() -> None:
        left, style = head.x + 7 * MM, Style("sans", 8.5, True, False, press.head_accent, 1.1)
        if press.logo:
            left = press.logo.draw(pen, Box(head.x, head.y, head.width / 4, 8 * MM)).right + 2 * MM
        else:
            pen.icon(press.theme.emblem, (head.x + 2.5 * MM, head.y + 4.2 * MM), 13, style.colour)
        line = Box(left, head.y, head.right - left, 8.6 * MM)
        event = pen.label(press.title, part(line, 0, 0.52), style, what="the event's title")
        taken = event.width + 3 * MM
        rest = line._replace(x=line.x + taken, width=line.width - taken)
        pen.label(title, rest, RIGHT_CAPTION, what="the paper's title")
        draw_head_rule(pen, press, head)

    def draw_body() -> None:
        body = Box(frame.x, top, frame.width, frame.bottom - top)
        look = Look(accent, 10, leading=1.25, spacing=0.7)
        room = body._replace(height=0.4 * body.height)
        page = fit(press.fonts, press.blocks(template, item.context), look, room, "the text")
        page.draw(pen, body.x, body.y)
        start = body.y + page.height + 1.5 * _GAP
        boxes = Box(body.x, start, body.width, body.bottom - start)
        _draw_boxes(pen, item.context["boxes"], boxes)
        if holder.spare:
            first, second = (Box(frame.x, top - y * MM, frame.width, 3.6 * MM) for y in (15.5, 5))
            draw_blank(pen, captions.name, first)
            draw_blank(pen, captions.group, part(second, 0, 0.62))
            draw_blank(pen, captions.code, part(second, 0.66, 1))
        else:
            draw_group(pen, holder.group, captions, under._replace(y=under.y - 0.6 * MM), accent)

    pen.reuse("head", draw_head)
    pen.reuse(("body", holder.group), draw_body)
    if not holder.spare:
        draw_name(pen, holder, captions, name, 17)


def _draw_boxes(pen: Pen, count: int, room: Box) -> None:
    most_rows = max(1, int((room.height + _GAP) // (_LEAST_BOX + _GAP)))
    columns = max(1 + (count > 4), math.ceil(count / most_rows))
    rows, across = math.ceil(count / columns), (room.width + _GAP) / columns
    if across - _GAP - _NUMBER < _NARROWEST_BOX:
        remedy = Remedy(
            'Under [print], choose larger paper, or ballots = "compact" or "full".',
            "Choose larger paper, or compact or full ballots.",
            "settings",
        )
        fault = f"a write-in slip has no room for {count} votes. "
        raise Refusal(Place("event.toml"), Message(fault, remedy))
    down = min(_MOST_BOX + _GAP, (room.height + _GAP) / rows)
    label = partial(pen.label, style=CAPTION)
    for index in range(count):
        column, row = divmod(index, rows)
        cell = Box(room.x + column * across, room.y + row * down, across - _GAP, down - _GAP)
        label(str(index + 1), cell._replace(x=cell.x + MM, width=_NUMBER - MM))
        box = cell._replace(x=cell.x + _NUMBER, width=cell.width - _NUMBER)
        pen.rect(box, stroke=INK, weight=0.6, radius=2)
