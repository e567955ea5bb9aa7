"""The voting grid at full size. Cards lie on their sides, which keeps poker cards within A1."""

from printkit.contrast import ink_on
from printkit.games.orange_or_lemon.papers import art
from printkit.games.orange_or_lemon.rules.board import LANES, ROWS, Lane, pair_in
from printkit.games.orange_or_lemon.rules.moves import RULES
from printkit.games.orange_or_lemon.wording import say
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import MUTED, WHITE, mixed
from printkit.pdf.geometry import CARDS, MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style

_CLEARANCE = 0.5 * MM
"""This gap lies between a card and the outline of its space."""
_GAP = 3.4 * MM
_NUMBERS = 14 * MM
_TITLE, _BAND, _WORTH, _FOOT = 24 * MM, 19 * MM, 21 * MM, 27 * MM


def grid_size(press: Press) -> Size:
    cell = _cell(press)
    height = _TITLE + _BAND + _WORTH + len(ROWS) * cell.height + _GAP / 2 + _FOOT
    return Size(6 * cell.width + _NUMBERS, height)


def paint_grid(pen: Pen, press: Press, item: Item, box: Box) -> None:
    cell, accent = _cell(press), press.theme.accent
    title = Box(box.x, box.y, box.width, _TITLE - 3 * MM).inset(30 * MM, 0)
    style = Style("title", 50, True, colour=art.SLATE, leading=1.1, align="centre")
    pen.label(press.title, title, style, what="the event's title")
    left = box.x
    for lane in LANES:
        width = cell.width if lane.side else 2 * cell.width + _NUMBERS
        column = Box(left, box.y + _TITLE, width, box.height - _TITLE - _FOOT)
        _draw_lane(pen, press, lane, column.inset(0.3 * MM, 0), cell)
        left += width
    look, each = Look(accent, 16, leading=1.2, spacing=0.3), box.width / len(RULES)
    for index, number in enumerate(RULES):
        room = Box(box.x + index * each, box.bottom - _FOOT + 3 * MM, each, _FOOT - 3 * MM)
        context = {"number": number}
        art.draw_template(pen, press, "grid-rule.md", context, look, room.inset(1.5 * _GAP, 0), 0)


def _cell(press: Press) -> Size:
    """Return a cell's size, at least that for mini cards, since the headings need the room."""
    card, least = sorted(press.settings.card), CARDS["mini"]
    around = 2 * _CLEARANCE + _GAP
    return Size(max(card[1], least.height) + around, max(card[0], least.width) + around)


def _draw_lane(pen: Pen, press: Press, lane: Lane, column: Box, cell: Size) -> None:
    heading = art.heading_fill(lane)
    ground = WHITE if press.settings.low_ink else art.lane_fill(lane)
    outline = mixed(art.watermark_fill(lane), art.SLATE, 0.25)
    band = column._replace(height=_BAND)
    with pen.clipped(column, 3 * MM):
        pen.rect(column, fill=ground)
        pen.rect(band, fill=heading)
    ink, scale = ink_on(heading), min(1.0, cell.width / (93 * MM))
    pen.label(
        lane.title, band.inset(2 * MM), Style("title", 27 * scale, True, False, ink, 1.1, "centre")
    )
    worth = Box(column.x, band.bottom, column.width, _WORTH).inset(3 * MM, 1.5 * MM)
    look = Look(art.SLATE, 11, "sans", "centre", 1.2, 0.15, 1.9)
    art.draw_template(pen, press, "grid-lane.md", {"lane": lane}, look, worth)
    faint = art.watermark_fill(lane)
    for row in ROWS:
        y = band.bottom + _WORTH + (row - 0.5) * cell.height
        x = column.centre[0]
        reach = (cell.width + _NUMBERS) / 2
        labels = (
            {"": x} if lane.side else dict(zip(pair_in(row), (x - reach, x + reach), strict=True))
        )
        for label, middle in labels.items():
            space = Box(middle, y, 0, 0).inset((_GAP - cell.width) / 2, (_GAP - cell.height) / 2)
            pen.rect(space, stroke=outline, weight=0.9, radius=3 * MM)
            if lane.side:
                _draw_watermark(pen, lane, space, faint, row)
            else:
                pen.label(label, space, Style("title", 44, True, colour=faint, align="centre"))
        if not lane.side:
            number = Box(x, y, 0, 0).inset(-6.5 * MM)
            pen.circle((x, y), 6.5 * MM, fill=art.SLATE)
            pen.label(str(row), number, Style("sans", 19, True, colour=WHITE, align="centre"))


def _draw_watermark(pen: Pen, lane: Lane, space: Box, colour: str, row: int) -> None:
    """Draw one fruit for support or two for strong support, over the lane's name."""
    (x, y), size = space.centre, 0.27 * space.height
    for across in (-0.58, 0.58) if lane.is_strong else (0,):
        art.draw_fruit(pen, lane.side or "james", (x + across * size, y - 4 * MM), size, colour)
    words = Box(space.x, y + size / 2 - MM, space.width, 7 * MM)
    style = Style("sans", 11, colour=MUTED, align="centre")
    pen.label(str(say("grid.space", lane=lane.title, row=row)), words, style)
