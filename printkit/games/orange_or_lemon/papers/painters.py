"""The pieces that are drawn: playing cards, name cards and counters."""

from collections.abc import Mapping

from printkit.games.orange_or_lemon.papers import art
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.papers.layouts.pieces import Face
from printkit.papers.paper import Item
from printkit.papers.press import Press
from printkit.pdf.colour import MUTED, WHITE, tint
from printkit.pdf.geometry import MM, Box, Point
from printkit.pdf.look import Look
from printkit.pdf.overflow import SMALLEST, Overflow
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style
from printkit.problems import Message, Place, Refusal, Remedy


def _sides(*levels: float) -> tuple[Point, ...]:
    return tuple((across, level) for level in levels for across in (-1, 1))


# Across and down from the card's centre, from -1 to 1, as on an ordinary pack.
PIPS: Mapping[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _sides(-1, 1),
    5: (*_sides(-1, 1), (0, 0)),
    6: _sides(-1, 0, 1),
    7: (*_sides(-1, 0, 1), (0, -0.5)),
    8: (*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)),
    9: (*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)),
}
_COUNTER_ICONS = {"mob": "people-group", "guard": "shield-halved"}


def card_front(pen: Pen, press: Press, item: Item, face: Face) -> None:
    try:
        _draw_front(pen, press, item, face)
    except Overflow:
        # One side's name is longer, so saying which cards overflow would give their colours.
        larger = Remedy("Choose a larger [print] card.", "Choose a larger card.", "settings")
        message = Message("the playing cards are too small for their words. ", larger)
        raise Refusal(Place("event.toml"), message) from None


def _draw_front(pen: Pen, press: Press, item: Item, face: Face) -> None:
    card: PlayingCard = item.context["card"]
    width, height = face.trim.width, face.trim.height
    unit = min(width / 63.5, height / 88.9)  # A millimetre on a poker card.
    x, y = face.trim.centre
    for across, down in PIPS[card.spots]:
        centre = x + across * 0.19 * width, y + down * 0.27 * height
        size = 26 if card.spots == 1 else 12
        art.draw_pip(pen, card, centre, size * unit, 180 if down > 0 else 0)
    ink = art.ink_of(card)
    index = Style("serif", max(SMALLEST, 8.6 * unit), True, colour=ink, leading=1, align="centre")
    label = Style("sans", max(SMALLEST, 2.7 * unit), colour=MUTED, align="right")
    look = Look(ink, max(SMALLEST, 3.4 * unit), align="centre", leading=1.1, spacing=0)
    caption = Box(12 * unit, 3.5 * unit, width - 24 * unit, 8 * unit)
    for corner, turn in (((0.0, 0.0), 0), ((width, height), 180)):
        with pen.moved(*corner, turn):
            pen.label(card.rank, Box(2.5 * unit, 3.2 * unit, 9 * unit, 9 * unit), index)
            art.draw_pip(pen, card, (7 * unit, 14.8 * unit), 5 * unit)
            art.draw_template(pen, press, "playing-cards.md", item.context, look, caption)
            pen.label(item.label, caption._replace(x=0, width=width - 4 * unit), label)


def card_back(pen: Pen, press: Press, item: Item, face: Face) -> None:
    """Draw a symmetrical back in a white border, so that no cut or turn can mark a card."""
    unit = min(face.trim.width, face.trim.height) / 63.5
    panel, (x, y) = face.trim.inset(4 * unit), face.trim.centre
    ground, lines = (WHITE, art.SLATE) if press.settings.low_ink else (art.SLATE, WHITE)
    pen.rect(panel, fill=ground, stroke=art.SLATE, radius=2.5 * unit)
    field, reach = panel.inset(2 * unit), panel.width + panel.height
    with pen.clipped(field, unit):
        count = int(reach / (8 * unit))
        for offset in (step * 4 * unit for step in range(-count, count + 1)):
            for slope in (reach, -reach):
                ends = (x + offset - reach, y - slope), (x + offset + reach, y + slope)
                pen.line(*ends, colour=tint(art.SLATE, 0.6), weight=0.35)
    pen.rect(field, stroke=lines, weight=0.7, radius=unit)
    pen.circle((x, y), 14 * unit, fill=ground, stroke=lines, weight=0.7)
    for turn in (0, 180):
        with pen.moved(x, y, turn):
            pen.icon(press.theme.emblem, (0, -5.2 * unit), max(SMALLEST, 9 * unit), lines)


def name_card(pen: Pen, press: Press, item: Item, face: Face) -> None:
    """Draw a tent card, which reads the right way up from both sides."""
    width, half, accent = face.trim.width, face.trim.height / 2, press.theme.accent
    look = Look(accent, 13, align="centre", spacing=0.4, title_scale=3.8)
    for turn in (0, 180):
        with pen.moved(*face.trim.centre, turn):
            side = Box(-width / 2, 0, width, half).inset(width / 30, half / 12)
            pen.rect(side, stroke=accent, weight=0.9)
            pen.rect(side.inset(1.1 * MM), stroke=accent, weight=0.3)
            words = side.inset(4 * MM)
            if press.logo:
                room = Box(words.x, words.y - MM, words.width, words.height / 5)
                press.logo.draw(pen, room.inset(words.width / 4, 0), 0.5)
                words = words._replace(y=room.bottom, height=words.bottom - room.bottom)
            art.draw_template(pen, press, "name-cards.md", item.context, look, words)
            pen.line((0.5 - width / 2, 0), (side.x - MM, 0), colour=MUTED, weight=0.4)


def counter(pen: Pen, press: Press, item: Item, face: Face) -> None:
    kind, frame = item.context["kind"], face.trim.inset(1.6 * MM)
    colour = press.theme.accent if kind == "mob" else art.SLATE
    look, words = Look(colour, 9, "sans", "centre", 1.1, 0, 3.2), frame.inset(1.2 * MM)
    pen.rect(frame, stroke=colour, weight=0.9, radius=frame.width / 2 if kind == "marker" else MM)
    if icon := _COUNTER_ICONS.get(kind):
        pen.icon(icon, (frame.centre[0], frame.y + 5.8 * MM), 20, colour)
        words = words._replace(y=words.y + 9 * MM, height=words.height - 9 * MM)
    art.draw_template(pen, press, "counters.md", item.context, look, words)
