"""The back of a card. Its pattern runs off every edge, with no border for drift to show against."""

from collections.abc import Hashable

from printkit.cards.card import Back, Card
from printkit.cards.colours import inks_for
from printkit.cards.front_layout import proportions
from printkit.event.settings import FILE
from printkit.merge.free_layout.painting import draw_guides, paint_layout
from printkit.papers.layouts.pieces import Face
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import BLACK, WHITE, mixed, tint
from printkit.pdf.fitting import fit_words
from printkit.pdf.geometry import Box, Size
from printkit.pdf.overflow import Overflow
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style
from printkit.problems import Place

_GILT = "#E6C87E"
_LOZENGES_ACROSS = 7
_LONGEST_LARGE_NAME = 24


def back_of(item: Item) -> Hashable:
    card: Card = item.context["card"]
    return card.back.layout.key(card.fields) if card.back.layout and card.fields else card.back


def paint_back(pen: Pen, press: Press, item: Item, face: Face) -> None:
    card: Card = item.context["card"]
    if card.back.layout and card.fields:
        paint_layout(pen, press, card.back.layout, card.fields, face)
        return
    _paint_usual_back(pen, press, card.back, face)
    if press.guides:
        draw_guides(pen, face)


def _paint_usual_back(pen: Pen, press: Press, back: Back, face: Face) -> None:
    if back.picture:
        pen.picture(back.picture, back.picture.over(face.bleed))
        printed = back.picture.over(face.trim.inset(-press.settings.bleed))
        press.pictures.check_sharpness(back.picture, printed.width, back.place)
        return
    inks = inks_for(back.colour or press.theme.accent, press.settings.low_ink)
    if inks.solid:
        pen.rect(face.bleed, fill=inks.line)
        _draw_lattice(pen, face, mixed(inks.line, BLACK, 0.22), mixed(inks.line, _GILT, 0.42))
        ground, trim = mixed(inks.line, BLACK, 0.42), _GILT
    else:
        _draw_lattice(pen, face, "", tint(inks.line, 0.35))
        ground, trim = WHITE, inks.line
    try:
        _draw_seal(pen, press.theme.emblem, back.deck or press.title, face.trim, ground, trim)
    except Overflow:
        if back.deck:
            raise
        message = "the event's title is too long for the backs of the cards. Shorten it, or give"
        press.problems.error(Place(FILE), f"{message} the cards a short name under Deck.")


def _draw_lattice(pen: Pen, face: Face, fill: str, line: str) -> None:
    """Draw a whole number of lozenges each way, so that the pattern runs on into the next card."""
    trim, bleed = face
    width = min(trim.width, trim.height) / _LOZENGES_ACROSS
    width = trim.width / round(trim.width / width)
    height = trim.height / round(trim.height / (1.4 * width))
    beyond = int(-bleed.x / width) + 1
    for row in range(-beyond, round(trim.height / height) + beyond + 1):
        for column in range(-beyond, round(trim.width / width) + beyond + 1):
            x, y = column * width, row * height
            pen.polygon(_lozenge(x, y, width, height), fill=fill, stroke=line, weight=0.35)
            pen.polygon(_lozenge(x + width / 2, y + height / 2, width / 5, height / 5), fill=line)


def _lozenge(x: float, y: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y - height / 2), (x + width / 2, y), (x, y + height / 2), (x - width / 2, y)]


def _draw_seal(pen: Pen, emblem: str, name: str, card: Box, ground: str, trim: str) -> None:
    unit, frame, prose = proportions(card)
    size = 1.45 if len(name) <= _LONGEST_LARGE_NAME else 1.1
    style = Style("title", size * prose, True, colour=trim, leading=1.1, align="centre")
    room = Size(frame.width - 15 * unit, 0.3 * frame.height)
    words = fit_words(pen.fonts, name, style, room, "Deck")
    radius, overlap = 14 * unit, 2.5 * unit
    width, height = max(words.width + 8 * unit, 30 * unit), words.height + 5 * unit
    x, top = card.centre[0], card.centre[1] - (2 * radius + height - overlap) / 2
    centre = x, top + radius
    pen.circle(centre, radius, fill=ground, stroke=trim, weight=1.1)
    pen.circle(centre, radius - 1.2 * unit, stroke=trim, weight=0.35)
    pen.icon(emblem, (x, centre[1] - 0.4 * unit), radius, trim)
    plate = Box(x - width / 2, top + 2 * radius - overlap, width, height)
    pen.rect(plate, fill=ground, stroke=trim, weight=1.1, radius=1.5 * unit)
    pen.rect(plate.inset(0.9 * unit), stroke=trim, weight=0.35, radius=0.8 * unit)
    pen.text(words, x - words.measure / 2, plate.centre[1] - words.height / 2)
