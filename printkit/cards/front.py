"""The front of a card: a coloured band, a window of art, its words and a badge."""

import math

from printkit.cards.card import Card
from printkit.cards.colours import Inks, inks_for
from printkit.cards.front_layout import (
    Body,
    Head,
    Proportions,
    corner_radius,
    corner_width,
    flavour_height,
    measure_body,
    measure_head,
    proportions,
)
from printkit.merge.free_layout.painting import draw_guides, paint_layout
from printkit.papers.layouts.pieces import Face
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import INK, RULE, WHITE
from printkit.pdf.fitting import fit_words
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.overflow import SMALLEST
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import Picture
from printkit.pdf.text import SetText, Style

# One border for every card, so that a cut which strays never shows a neighbour's colour.
_BORDER = "#EFE6D2"
_BADGE_ICONS = {"now": "bolt", "keep": "hand"}
_RAYS = 18
_MOST_CROPPED = 0.2


def paint_front(pen: Pen, press: Press, item: Item, face: Face) -> None:
    card: Card = item.context["card"]
    if card.layout and card.fields:
        paint_layout(pen, press, card.layout, card.fields, face)
        return
    shape = proportions(face.trim)
    unit, frame, _ = shape
    inks = inks_for(card.colour or press.theme.fill, press.settings.low_ink)
    emblem = card.icon or press.theme.emblem
    head = measure_head(pen.fonts, card, shape, inks)
    badge = _badge_words(pen, card, shape, inks) if card.timing else None
    top = frame.y + head.height
    bottom = frame.bottom - (_badge_height(shape, badge) + 1.8 * unit if badge else 0)
    room = Box(frame.x, top, frame.width, bottom - top).inset(2.8 * unit, 2.2 * unit)
    body = measure_body(pen.fonts, card, shape, inks, Size(room.width, room.height))
    art = Box(frame.x, top, frame.width, body.art)
    if card.row and not (card.text or card.flavour or badge):
        art = art._replace(height=frame.bottom - top)
    words = room._replace(y=room.y + body.art, height=room.height - body.art)

    def ground() -> None:
        _draw_ground(pen, face, shape, inks, art, emblem, bool(card.picture))
        if badge:
            _draw_badge(pen, card, shape, inks, badge)

    pen.reuse((inks, emblem, art, bool(card.picture), card.timing, bool(card.row)), ground)
    if card.picture:
        printed = _draw_picture(pen, card.picture, art, shape)
        press.pictures.check_sharpness(card.picture, printed.width, card.place("Image"))
    if card.row:
        _draw_head(pen, shape, inks, head)
        _draw_words(pen, body, words)
    else:
        _draw_lines_to_write_on(pen, shape, head, words)
    if press.guides:
        draw_guides(pen, face)


def _draw_ground(
    pen: Pen, face: Face, shape: Proportions, inks: Inks, art: Box, emblem: str, pictured: bool
) -> None:
    unit, frame, _ = shape
    radius = 2 * unit
    if inks.solid:
        pen.rect(face.bleed, fill=_BORDER)
        pen.rect(frame, fill=WHITE, radius=radius)
    with pen.clipped(frame, radius):
        if inks.solid:
            pen.rect(frame._replace(height=art.y - frame.y), fill=inks.solid)
            pen.rect(art, fill=inks.wash)
        if art.height and not pictured:
            _draw_medallion(pen, art, inks, emblem, unit)
        for level in (art.y, art.bottom):
            pen.line((frame.x, level), (frame.right, level), colour=inks.line, weight=0.5)
    pen.rect(frame, stroke=inks.line, weight=0.9, radius=radius)
    pen.icon(emblem, (frame.x + 5 * unit, (frame.y + art.y) / 2), 4.6 * unit, inks.on_solid)


def _draw_medallion(pen: Pen, art: Box, inks: Inks, emblem: str, unit: float) -> None:
    x, y = art.centre
    radius = min(0.38 * art.height, 0.3 * art.width)
    if inks.solid:
        reach = 2 * max(art.width, art.height)
        with pen.clipped(art):
            for ray in range(_RAYS):
                angles = ((2 * ray + side) * math.pi / _RAYS for side in (-0.5, 0.5))
                tips = [(x + reach * math.sin(a), y + reach * math.cos(a)) for a in angles]
                pen.polygon([(x, y), *tips], fill=inks.shade)
    pen.circle((x, y), radius, fill=WHITE, stroke=inks.line, weight=0.5)
    pen.circle((x, y), radius - 0.7 * unit, fill=inks.solid, stroke=inks.line, weight=0.3)
    pen.icon(emblem, (x, y), 0.98 * (radius - 0.7 * unit), inks.on_solid)


def _draw_picture(pen: Pen, picture: Picture, art: Box, shape: Proportions) -> Box:
    """Fill the window if that crops little, or else show the whole picture. Return its box."""
    window = art.inset(0.45, 0.25)
    whole, filling = picture.inside(window), picture.over(window)
    printed = filling if whole.width >= (1 - _MOST_CROPPED) * filling.width else whole
    with pen.clipped(window), pen.clipped(shape.frame.inset(0.45), 1.9 * shape.unit):
        pen.picture(picture, printed)
    return printed


def _draw_head(pen: Pen, shape: Proportions, inks: Inks, head: Head) -> None:
    unit, frame, _ = shape
    above = head.type.height if head.type else 0
    y = frame.y + (head.height - above - head.title.height) / 2
    if head.type:
        pen.text(head.type, head.left, y)
    pen.text(head.title, head.left, y + above)
    if corner := head.corner:
        radius, width = corner_radius(shape), corner_width(shape, corner)
        x, middle = frame.right - 1.8 * unit - width, frame.y + head.height / 2
        box = Box(x, middle - radius, width, 2 * radius)
        pen.rect(box, fill=WHITE, stroke=inks.line, weight=0.6, radius=radius)
        pen.text(corner, box.centre[0] - corner.measure / 2, middle - corner.height / 2)


def _draw_words(pen: Pen, body: Body, room: Box) -> None:
    spare = room.height - body.text.height - flavour_height(body.flavour)
    body.text.draw(pen, room.x, room.y + spare / 2)
    if body.flavour:
        pen.text(body.flavour, room.x, room.bottom - body.flavour.height)


def _draw_lines_to_write_on(pen: Pen, shape: Proportions, head: Head, room: Box) -> None:
    unit, frame, _ = shape
    name = Box(head.left, frame.y, frame.right - 2.4 * unit - head.left, head.height)
    pen.rect(name.inset(0, 2.4 * unit), fill=WHITE, stroke=RULE, weight=0.3, radius=unit)
    for line in range(1, int(room.height / (7 * MM)) + 1):
        level = room.y + line * 7 * MM - MM
        pen.line((room.x, level), (room.right, level), colour=RULE)


def _badge_words(pen: Pen, card: Card, shape: Proportions, inks: Inks) -> SetText:
    size = max(SMALLEST, 0.8 * shape.prose)
    colour = WHITE if card.urgency == "now" and inks.solid else INK
    room = Size(shape.frame.width - 6 * shape.unit - 2 * size, 2.4 * size)
    style = Style("sans", size, True, colour=colour, leading=1.15)
    return fit_words(pen.fonts, card.timing[:1].upper() + card.timing[1:], style, room, "Timing")


def _badge_height(shape: Proportions, words: SetText) -> float:
    return words.height + 1.8 * shape.unit


def _draw_badge(pen: Pen, card: Card, shape: Proportions, inks: Inks, words: SetText) -> None:
    """Draw a solid, pointed badge to play now, or an open, round one. Neither needs colour."""
    unit, frame, _ = shape
    icon, size = _BADGE_ICONS.get(card.urgency), words.style.size
    height = _badge_height(shape, words)
    lead = 1.3 * size if icon else 0
    width = lead + words.width + 5 * unit
    box = Box(frame.centre[0] - width / 2, frame.bottom - 1.8 * unit - height, width, height)
    middle = box.centre[1]
    if card.urgency == "now":
        tip = unit
        top = [(box.x - tip, middle), (box.x + tip, box.y), (box.right - tip, box.y)]
        opposite = [(2 * box.centre[0] - x, 2 * middle - y) for x, y in top]
        pen.polygon([*top, *opposite], fill=INK if inks.solid else "", stroke=INK, weight=1.1)
    else:
        pen.rect(box, stroke=INK, weight=0.6, radius=height / 2)
    left = box.x + 2.5 * unit
    if icon:
        pen.icon(icon, (left + size / 2, middle), max(SMALLEST, 0.9 * size), words.style.colour)
    pen.text(words, left + lead, middle - words.height / 2)
