"""The layout of the printer test. Each scale reads as the very number to type into [print]."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.papers.paper import Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.colour import BLACK, MUTED
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box, Point, Size
from printkit.pdf.look import Look
from printkit.pdf.overflow import Overflow
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style, set_text
from printkit.problems import NOWHERE, Message, Refusal, Remedy

_SMALLEST_PAPER = Size(139 * MM, 209 * MM)
_REACH = 10
"""Each scale reaches this many millimetres either way."""
_FROM_CENTRE = 15 * MM
_WITH_PAPER = Remedy(", with --paper.", ".", "settings")
_CROSS = 21 * MM
_FIGURES = Style("sans", 7, colour=BLACK)


@dataclass(frozen=True)
class Calibration:
    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        settings = press.settings
        sheet = settings.paper
        if min(sheet) < min(_SMALLEST_PAPER) or max(sheet) < max(_SMALLEST_PAPER):
            message = f"the printer test does not fit on {sheet}. Use A5 or larger"
            raise Refusal(NOWHERE, Message(message, _WITH_PAPER))
        page = Box(0, 0, *sheet)
        x, y = page.centre
        # The printer's drift moves everything, so the cross is tested where the cards will be.
        cross = x + settings.offset[0], y + settings.offset[1]
        frame = page.inset(min(20 * MM, sheet.width / 11), min(16 * MM, sheet.height / 18))
        upper = frame._replace(height=y - _CROSS - 4 * MM - frame.y)
        context = {
            "flip": settings.flip,
            "paper": str(sheet),
            "offset": [f"{length / MM:g}mm" for length in settings.offset],
            "back_offset": [f"{length / MM:g}mm" for length in settings.back_offset],
        }
        pen = press.pen(paper.title)
        with pen.page(sheet):
            _draw_steps(pen, press, "calibration-front.md", context, upper)
            _draw_cross(pen, cross)
            _draw_scale(pen, (x, y + _CROSS + 5 * MM), "A", level=True)
            _draw_scale(pen, (frame.x + 6 * MM, y), "B", level=False)
            _draw_ruler(pen, (x, frame.bottom - 14 * MM))
        with pen.page(sheet):
            _draw_steps(pen, press, "calibration-back.md", context, upper)
            _draw_scale(pen, (cross[0], cross[1] + _FROM_CENTRE), "C", level=True)
            _draw_scale(pen, (cross[0] + _FROM_CENTRE, cross[1]), "D", level=False)
        return [Rendered(pen.finish(), pages=pen.pages, sides=f"Two, {settings.flip} edge")]


def _draw_steps(
    pen: Pen, press: Press, template: str, context: Mapping[str, object], box: Box
) -> None:
    look = Look(press.theme.accent, leading=1.3, title_scale=2.2)
    try:
        steps = fit(press.fonts, press.blocks(template, context), look, box, template)
    except Overflow as overflow:
        raise Refusal(NOWHERE, Message(f"{overflow}. Choose larger paper", _WITH_PAPER)) from None
    steps.draw(pen, box.x, box.y)


def _draw_cross(pen: Pen, centre: Point) -> None:
    x, y = centre
    pen.line((x - _CROSS, y), (x + _CROSS, y), colour=BLACK, weight=0.7)
    pen.line((x, y - _CROSS), (x, y + _CROSS), colour=BLACK, weight=0.7)
    pen.circle(centre, 3 * MM, stroke=BLACK, weight=0.7)


def _draw_scale(pen: Pen, zero: Point, name: str, level: bool) -> None:

    def at(along: float, out: float) -> Point:
        right, down = (along, out) if level else (out, along)
        return zero[0] + right * MM, zero[1] + down * MM

    for half in range(-2 * _REACH, 2 * _REACH + 1):
        length = 4 if half % 10 == 0 else 1.4 if half % 2 else 2.6
        pen.line(at(half / 2, 0), at(half / 2, length), colour=BLACK, weight=0.25)
        if half % 10 == 0:
            figure = f"{half // 2}".replace("-", "−")
            _draw_centred(pen, figure, at(half / 2, 6 if level else 7), _FIGURES)
    _draw_centred(pen, name, at(-_REACH - 4, 2), Style("sans", 11, True))


def _draw_ruler(pen: Pen, middle: Point) -> None:
    left, y = middle[0] - 50 * MM, middle[1]
    pen.line((left, y), (left + 4 * 72, y), colour=BLACK, weight=0.5)
    for mm in range(101):
        length = 5 if mm % 10 == 0 else 3.5 if mm % 5 == 0 else 2
        x = left + mm * MM
        pen.line((x, y), (x, y - length * MM), colour=BLACK, weight=0.3)
        if mm % 10 == 0:
            _draw_centred(pen, f"{mm} mm" if mm == 100 else str(mm), (x, y - 7 * MM), _FIGURES)
    for eighth in range(33):
        length = 5 if eighth % 8 == 0 else 3.5 if eighth % 4 == 0 else 2
        x = left + eighth * 9
        pen.line((x, y), (x, y + length * MM), colour=MUTED, weight=0.3)
        if eighth % 8 == 0:
            figure = "4 in" if eighth == 32 else str(eighth // 8)
            _draw_centred(pen, figure, (x, y + 7 * MM), _FIGURES)


def _draw_centred(pen: Pen, text: str, centre: Point, style: Style) -> None:
    line = set_text(pen.fonts, text, style)
    pen.text(line, centre[0] - line.width / 2, centre[1] - line.height / 2)
