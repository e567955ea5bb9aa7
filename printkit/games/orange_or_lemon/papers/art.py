"""Colours, emblems and suit pips. James is light and William dark, so greyscale parts them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from printkit.games.orange_or_lemon.rules.board import Lane, Side
from printkit.games.orange_or_lemon.rules.deal import PlayingCard
from printkit.papers.press import Press
from printkit.pdf.colour import INK, tint
from printkit.pdf.flow import fit
from printkit.pdf.geometry import Box, Point
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Span

RED = "#C1121F"
SLATE = "#33414F"
_FRUIT: Mapping[Side | None, str] = {"james": "#F2CB1D", "william": "#F07A12", None: "#8A8790"}
_BURNT_ORANGE = "#C2500F"
_PIP_UNITS = 100
_CURVE_STEPS = 14


def heading_fill(lane: Lane) -> str:
    if lane.is_strong:
        return _BURNT_ORANGE if lane.side == "william" else _FRUIT[lane.side]
    return tint(_FRUIT[lane.side], 0.55 if lane.side else 0.22)


def watermark_fill(lane: Lane) -> str:
    return tint(_FRUIT[lane.side], 0.8 if lane.is_strong else 0.55)


def lane_fill(lane: Lane) -> str:
    if lane.is_strong:
        return tint(_FRUIT[lane.side], 0.2)
    return tint(_FRUIT[lane.side], 0.09 if lane.side else 0.04)


def ink_of(card: PlayingCard) -> str:
    return RED if card.side == "james" else INK


def draw_fruit(pen: Pen, side: Side, centre: Point, size: float, colour: str) -> None:
    if side == "james":
        pen.icon("lemon", centre, size, colour)
        return
    with pen.moved(*centre, scale=size / _PIP_UNITS):
        pen.circle((0, 10), 38, fill=colour)
        leaf = _curve((2, -32), (6, -52), (24, -56), (40, -50))
        pen.polygon(leaf + _curve((40, -50), (34, -34), (18, -29), (2, -32)), fill=colour)


def draw_pip(pen: Pen, card: PlayingCard, centre: Point, height: float, turn: float = 0) -> None:
    with pen.moved(*centre, turn, height / _PIP_UNITS):
        pen.reuse(("pip", card.suit), partial(_draw_suit, pen, card.suit, ink_of(card)))


def pip(card: PlayingCard) -> Span:
    """Return the card's suit as an inline symbol for templates."""
    return Span(widget=_InlinePip(card))


def draw_template(
    pen: Pen,
    press: Press,
    template: str,
    context: Mapping[str, Any],
    look: Look,
    box: Box,
    drop: float = 0.5,
) -> None:
    """Draw a template shrunk to fit the box, with `drop` of the spare height above it."""
    page = fit(press.fonts, press.blocks(template, context), look, box, "the text")
    page.draw(pen, box.x, box.y + drop * (box.height - page.height))


@dataclass(frozen=True)
class _InlinePip:
    card: PlayingCard
    width: ClassVar[float] = 9.5
    room: ClassVar[float] = 0.0

    def draw(self, pen: Pen, x: float, baseline: float, size: float) -> None:
        draw_pip(pen, self.card, (x + self.width / 2 + 0.5, baseline - 0.33 * size), 0.82 * size)


def _draw_suit(pen: Pen, suit: str, ink: str) -> None:
    """Draw a suit a hundred units tall, centred on the origin."""
    if suit == "hearts":
        half = _curve((0, -24), (6, -56), (46, -56), (46, -20))
        half += _curve((46, -20), (46, 6), (14, 24), (0, 50))
    elif suit == "diamonds":
        half = _curve((0, -52), (10, -34), (24, -15), (39, 0))
        half += _curve((39, 0), (24, 15), (10, 34), (0, 52))
    elif suit == "spades":
        half = _curve((0, -50), (13, -27), (43, -12), (43, 11))
        half += _curve((43, 11), (43, 37), (9, 39), (0, 14))
    else:
        half = [(8, -14), (14, -4), (8, 14)]
        for leaf in ((0, -28), (25, 10), (-25, 10)):
            pen.circle(leaf, 22, fill=ink)
    pen.polygon(_with_mirror(half), fill=ink)
    if suit in ("spades", "clubs"):
        pen.polygon(_with_mirror(_curve((2.5, 5), (3, 30), (7, 42), (17, 50))), fill=ink)


def _with_mirror(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half)]


def _curve(*controls: Point) -> list[Point]:
    """Return points along a cubic Bézier curve."""
    points = []
    for step in range(_CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        pulls = list(zip(weights, controls, strict=True))
        points.append((sum(w * x for w, (x, _) in pulls), sum(w * y for w, (_, y) in pulls)))
    return points
