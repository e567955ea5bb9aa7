"""Sharing out the front of a card between its band, its art and its words."""

from functools import lru_cache
from typing import NamedTuple

from printkit.cards.card import Card
from printkit.cards.colours import Inks
from printkit.pdf.blocks import Divider, Paragraph
from printkit.pdf.colour import MUTED
from printkit.pdf.fitting import (
    fit_words,
    font_sizes,
    stack_within,
    styles_down_to,
    text_overflow,
    without_widow,
)
from printkit.pdf.flow import Page
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import CARDS, MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.overflow import SMALLEST
from printkit.pdf.text import Align, SetText, Span, Style, set_text

_NARROWEST_TO_TIE = 35 * MM
_LONGEST_CENTRED = 220
"""Text with more characters than this is easier to read from a straight left edge."""


class Proportions(NamedTuple):
    unit: float
    """The unit is a millimetre on a poker card, and more or less on others."""
    frame: Box
    prose: float


class Head(NamedTuple):
    height: float
    left: float
    title: SetText
    type: SetText | None
    corner: SetText | None


class Body(NamedTuple):
    art: float
    """The art's height gives way to the words, down to nothing if it is only an emblem."""
    text: Page
    flavour: SetText | None


@lru_cache(maxsize=8)
def proportions(trim: Box) -> Proportions:
    poker = CARDS["poker"]
    across, down = trim.width / poker.width, trim.height / poker.height
    scale = min((across * down) ** 0.5, 1.1 * across, 1.25 * down)
    # The border hides a cut that misses by a millimetre, however small the card.
    frame = trim.inset(max(2.2, 2.8 * scale) * MM)
    return Proportions(scale * MM, frame, max(8.5, round(20 * scale**0.7) / 2))


def corner_radius(shape: Proportions) -> float:
    return max(2.9 * MM, 4 * shape.unit)


def measure_head(fonts: Fonts, card: Card, shape: Proportions, inks: Inks) -> Head:
    unit, frame, prose = shape
    left, right = frame.x + 9.6 * unit, frame.right - 2 * unit
    corner = None
    if card.corner:
        style = Style("sans", 1.3 * prose, True, colour=inks.line, leading=1, align="centre")
        room = Size(frame.width / 4, 1.6 * corner_radius(shape))
        # A number stays in a round badge. Anything longer stretches it.
        size = style.size if len(card.corner) <= 2 else max(SMALLEST, 0.85 * prose)
        corner = fit_words(fonts, card.corner, style._replace(size=size), room, "Corner")
        right -= corner_width(shape, corner) + 0.8 * unit
    kind = None
    if card.type:
        style = Style("sans", max(SMALLEST, 0.72 * prose), colour=inks.on_solid, leading=1.15)
        kind = _on_one_line(fonts, card.type, style, Size(right - left, 3 * prose), "Type")
    style = _title_style(prose, inks.on_solid)
    room = Size(right - left, frame.height / 4)
    title = _on_one_line(fonts, card.title, style, room, "Title")
    words = title.height + (kind.height if kind else 0)
    return Head(max(13 * unit, words + 3 * unit), left, title, kind, corner)


def corner_width(shape: Proportions, corner: SetText) -> float:
    return max(2 * corner_radius(shape), corner.width + 2 * shape.unit)


def _on_one_line(fonts: Fonts, text: str, style: Style, room: Size, column: str) -> SetText:
    # A little smaller is better than a second line, and a second line better than much smaller.
    smaller = max(SMALLEST, round(0.82 * style.size, 1))
    for sized in styles_down_to(style, smaller):
        line = set_text(fonts, text, sized, room.width)
        if len(line.widths) <= 1 and line.height <= room.height and not line.split_word:
            return line
    return fit_words(fonts, text, style._replace(size=smaller), room, column)


def measure_body(fonts: Fonts, card: Card, shape: Proportions, inks: Inks, room: Size) -> Body:
    """Fit the words, and give the art the rest of `room`. Raise `Overflow` if they do not fit."""
    length, is_prose = 0, True
    for block in card.text:
        if isinstance(block, Paragraph):
            length += sum([len(span.text) for span in block.spans])
        elif not isinstance(block, Divider):
            is_prose = False
    blocks, centred = card.text, is_prose and length <= _LONGEST_CENTRED
    if centred:
        blocks = [
            Paragraph(_tidy(b.spans, room), b.role) if isinstance(b, Paragraph) else b
            for b in blocks
        ]
    for size, art in _attempts(shape, bool(card.picture)):
        flavour, look = _flavour(fonts, card, size, room), _look(inks.line, size, centred)
        left = room.height - flavour_height(flavour)
        space = Size(room.width, left - art)
        if text := stack_within(fonts, blocks, look, space):
            return Body(_art_height(card, shape, left - text.height) if art else 0, text, flavour)
    raise text_overflow(fonts, blocks, look, space)


def flavour_height(flavour: SetText | None) -> float:
    return flavour.height + 0.7 * flavour.style.size if flavour else 0.0


def _flavour(fonts: Fonts, card: Card, prose: float, room: Size) -> SetText | None:
    if not card.flavour:
        return None
    style = Style("serif", 0.85 * prose, italic=True, colour=MUTED, leading=1.18, align="centre")
    share = 0.4 if card.text else 0.6
    text = _tidy((Span(card.flavour),), room)
    return fit_words(fonts, text, style, Size(room.width, share * room.height), "Flavour")


def _tidy(spans: tuple[Span, ...], room: Size) -> tuple[Span, ...]:
    return without_widow(spans) if room.width >= _NARROWEST_TO_TIE else spans


def _art_height(card: Card, shape: Proportions, spare: float) -> float:
    if card.row and not card.text:
        return spare
    if card.picture:
        natural = shape.frame.width * card.picture.height / card.picture.width
        return min(spare, max(natural, 16 * shape.unit))
    # In steps, so that most cards of a deck match.
    step = 4 * shape.unit
    return min(0.34 * shape.frame.height + 0.1, spare + 0.1) // step * step


@lru_cache(maxsize=256)
def _title_style(prose: float, ink: str) -> Style:
    return Style("title", 1.35 * prose, True, colour=ink, leading=1.08)


@lru_cache(maxsize=32)
def _attempts(shape: Proportions, pictured: bool) -> list[tuple[float, float]]:
    """Return sizes of text, each with the least height of art, from best to worst."""
    unit, _, prose = shape
    if pictured:
        return [(size, 16 * unit) for size in font_sizes(prose)]
    with_art = [(size, 12 * unit) for size in font_sizes(prose, max(SMALLEST, prose - 1))]
    return with_art + [(size, 0) for size in font_sizes(prose)]


@lru_cache(maxsize=256)
def _look(accent: str, size: float, centred: bool) -> Look:
    align: Align = "centre" if centred else "left"
    return Look(accent, size, align=align, leading=1.2, spacing=0.75, title_scale=1.4)
