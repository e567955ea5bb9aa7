"""Drawing on a PDF, in points from the top left of the page."""

import io
import math
import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any, Literal

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from printkit.pdf import typefaces
from printkit.pdf.colour import INK
from printkit.pdf.embedding import end_form, end_page
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import SHARE, Box, Point, Size
from printkit.pdf.operators import font_operators, line_operators, rgb, text_start
from printkit.pdf.pictures import Picture
from printkit.pdf.text import SetText, Style, Text, fit_text

_CORNER = 0.4477  # A quarter circle's control points lie this share of the radius from its corner.
_FORM_REACH = 7200
_FOUR_DOTS = b"0" + b"F" * 255

rl_config.useA85 = 0

_WATERMARK_OPACITY = 0.07
"""This is too faint for the scanner to take for a mark."""


class Pen:
    """A pen draws one PDF. Start each page with `page`, and end with `finish`."""

    def __init__(self, fonts: Fonts, title: str, watermark: str = "") -> None:
        self.fonts, self._watermark = fonts, watermark
        self.pages = 0
        # Left to itself ReportLab starts every page in Helvetica, which it cannot embed.
        start = typefaces.serif(False, False)
        pdfmetrics.registerFont(start.font)
        self._canvas: Any = _timeless_canvas(start.name)
        self._canvas.setTitle(title.encode(errors="replace").decode())
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("printkit")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._write: Callable[[str], None] = self._canvas.addLiteral
        self._forms: dict[Hashable, str] = {}
        select = cache(partial(font_operators, self._canvas))
        # Personal papers show the same lines on every person's pages.
        self._operators = lru_cache(maxsize=512)(partial(line_operators, self._canvas, select))
        self._bookmarks = 0

    @contextmanager
    def page(self, size: Size, bleed: float | None = None) -> Iterator[None]:
        """Draw one page. With `bleed`, mark it for a print shop to trim by that much."""
        boxes = _page_box("Media", size)
        if bleed is not None:
            boxes += _page_box("Bleed", size) + _page_box("Trim", size, bleed)
        self._write(f"1 0 0 1 0 {size.height:.3f} cm")
        try:
            yield
            if self._watermark:
                self.faded(size, _WATERMARK_OPACITY, partial(self._draw_watermark, size))
        finally:
            end_page(self._canvas, boxes)
            self.pages += 1

    def bookmark(self, title: str) -> None:
        self._bookmarks += 1
        self._canvas.bookmarkPage(f"b{self._bookmarks}")
        self._canvas.addOutlineEntry(" ".join(title.split()) or "-", f"b{self._bookmarks}")

    def finish(self) -> bytes:
        data = bytes(self._canvas.getpdfdata())
        vars(self._canvas._doc).clear()  # Otherwise its pages hang on in cycles.
        return data

    def moved(self, x: float, y: float, turn: float = 0, scale: float = 1) -> "_SavedState":
        """Draw with the origin at x, y, turned clockwise by `turn` degrees."""
        return _SavedState(self._write, _matrix(x, y, turn, scale))

    def clipped(self, box: Box, radius: float = 0) -> "_SavedState":
        return _SavedState(self._write, f"q {_outline(box, radius)} W n")

    def clipped_to(self, outline: Box | Sequence[Point]) -> "_SavedState":
        """Clip to the ellipse in a box, or to a polygon."""
        path = _oval(outline) if isinstance(outline, Box) else _path(outline)
        return _SavedState(self._write, f"q {path} W n")

    def reuse(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Store a drawing once under `key`, however often it is shown."""
        if (name := self._forms.get(key)) is None:
            name = self._forms[key] = f"f{len(self._forms)}"
            self._canvas.beginForm(name, -_FORM_REACH, -_FORM_REACH, _FORM_REACH, _FORM_REACH)
            try:
                draw()
            finally:
                end_form(self._canvas)
        self._canvas.doForm(name)

    def rect(
        self, box: Box, fill: str = "", stroke: str = "", weight: float = 0.5, radius: float = 0
    ) -> None:
        self._paint(_outline(box, radius), fill, stroke, weight)

    def squares(self, rows: Sequence[bytes], box: Box) -> None:
        """Fill `box` with a grid of black squares, one for each zero byte, such as a QR code."""
        # A stencil is far smaller than as many rectangles. It has four dots each way to a square,
        # so that a viewer that smooths pictures leaves the squares sharp.
        padding = b"\xff" * (len(rows[0]) % 2)
        dots = b"".join([(row + padding) * 4 for row in rows]).translate(_FOUR_DOTS).decode()
        self._write(
            f"q 0 g {box.width:.3f} 0 0 {box.height:.3f} {box.x:.3f} {-box.bottom:.3f} cm BI"
            f" /IM true /W {4 * len(rows[0])} /H {4 * len(rows)} /BPC 1 /F /AHx ID {dots}>\nEI Q"
        )

    def circle(
        self, centre: Point, radius: float, fill: str = "", stroke: str = "", weight: float = 0.5
    ) -> None:
        self.rect(Box(*centre, 0, 0).inset(-radius), fill, stroke, weight, radius)

    def ellipse(self, box: Box, fill: str = "", stroke: str = "", weight: float = 0.5) -> None:
        self._paint(_oval(box), fill, stroke, weight)

    def polygon(
        self, points: Sequence[Point], fill: str = "", stroke: str = "", weight: float = 0.5
    ) -> None:
        self._paint(f"{_path(points)} h", fill, stroke, weight)

    def line(self, *points: Point, colour: str = INK, weight: float = 0.5, dash: float = 0) -> None:
        self._paint(f"{f'[{dash:.2f}] 0 d ' if dash else ''}{_path(points)}", "", colour, weight)

    def text(self, text: SetText, x: float, y: float, lines: slice = slice(None)) -> None:
        """Draw set text, or some of its lines, with the top left of its measure at x, y."""
        # This centres the capitals of both families in their line.
        baseline = y + text.leading / 2 + 0.33 * text.style.size
        code, fonts = self._operators(text)
        shown, share = code[lines], SHARE[text.style.align]
        if share:  # Each line's start is measured from the last one's.
            moves = pairwise([text.measure, *text.widths[lines]])
            shown = [
                f" {(last - width) * share:.3f} 0 Td{line}"
                for (last, width), line in zip(moves, shown, strict=True)
            ]
        start = text_start(x, baseline, text.leading) + "".join(fonts[lines][:1])
        self._write(f"{start}{' T*'.join(shown)} ET")
        if text.has_widgets:
            self._draw_widgets(text, x, baseline, range(len(code))[lines])

    def _draw_widgets(self, text: SetText, x: float, baseline: float, lines: range) -> None:
        line, used, share = 0, 0.0, SHARE[text.style.align]
        for atom in text.atoms:
            if breaks := atom.text.count("\n"):
                line, used = line + breaks, 0.0
            if atom.widget and line in lines:
                left = x + (text.measure - text.widths[line]) * share if share else x
                down = (line - lines.start) * text.leading
                atom.widget.draw(self, left + used, baseline + down, atom.size)
            used += atom.width

    def label(
        self,
        text: Text,
        box: Box,
        style: Style,
        at: Literal["top", "middle", "bottom"] = "middle",
        what: str = "the text",
    ) -> SetText:
        """Draw text in a box, shrunk to fit. Raises `Overflow`, naming `what`, if it cannot."""
        fitted = fit_text(self.fonts, text, style, box.width, box.height, what)
        self.text(fitted, box.x, box.y + (box.height - fitted.height) * SHARE[at])
        return fitted

    def icon(self, name: str, centre: Point, size: float, colour: str = INK) -> None:
        if name in self.fonts.own_icons:
            if picture := self.fonts.own_icon(name):
                self.picture(picture, picture.inside(Box(*centre, 0, 0).inset(-size / 2)), colour)
            return
        face, glyph = typefaces.icon_face(), typefaces.icons()[name]
        [(subset, data)] = face.encoded(self._canvas, glyph)
        font = face.subset_name(self._canvas, subset)
        x, y = centre[0] - face.width(glyph) * size / 2, centre[1] + 0.375 * size
        self._write(f"BT {x:.2f} {-y:.2f} Td {rgb(colour)} rg {font} {size:.2f} Tf ({data}) Tj ET")

    def icon_width(self, name: str) -> float:
        own = name in self.fonts.own_icons
        return 1.0 if own else typefaces.icon_face().width(typefaces.icons()[name])

    def picture(self, picture: Picture, box: Box, ink: str = "") -> None:
        """Stretch a picture over `box`. It is embedded once, however often it is drawn.

        An SVG that is all black is drawn in `ink`.
        """
        self._write(f"q {box.width:.3f} 0 0 {box.height:.3f} {box.x:.3f} {-box.bottom:.3f} cm")
        ink = ink if picture.svg and picture.svg.is_black else ""
        self.reuse((picture.digest, ink), partial(picture.draw, self._canvas, ink))
        self._write("Q")

    def faded(self, key: Hashable, opacity: float, draw: Callable[[], None]) -> None:
        """Store and show a drawing as `reuse` does, but partly transparent."""

        def fade() -> None:
            self._canvas.setFillAlpha(opacity)
            self._canvas.setStrokeAlpha(opacity)
            draw()

        self.reuse((key, opacity), fade)

    def _draw_watermark(self, size: Size) -> None:
        length, turn = 0.7 * math.hypot(*size), -math.degrees(math.atan2(size.height, size.width))
        with self.moved(size.width / 2, size.height / 2, turn):
            style = Style("sans", length / max(6, len(self._watermark)) * 1.3, True, align="centre")
            self.label(self._watermark, Box(-length / 2, -length / 5, length, length / 2.5), style)

    def _paint(self, path: str, fill: str, stroke: str, weight: float) -> None:
        inks = f"{rgb(fill)} rg " if fill else ""
        inks += f"{rgb(stroke)} RG {weight:.2f} w " if stroke else ""
        self._write(f"q {inks}{path} {'B' if fill and stroke else 'f' if fill else 'S'} Q")


class _SavedState:
    """This changes the graphics state, and restores it at the end of a `with`."""

    def __init__(self, write: Callable[[str], None], change: str) -> None:
        self._write, self._change = write, change

    def __enter__(self) -> None:
        self._write(self._change)

    def __exit__(self, *raised: object) -> None:
        self._write("Q")


@lru_cache(maxsize=256)
def _matrix(x: float, y: float, turn: float, scale: float) -> str:
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return f"q {cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} {x:.3f} {-y + 0.0:.3f} cm"


@lru_cache(maxsize=16)
def _page_box(kind: str, size: Size, inset: float = 0) -> str:
    return f"/{kind}Box[{inset:g} {inset:g} {size.width - inset:.4f} {size.height - inset:.4f}]"


def _timeless_canvas(font: str) -> Canvas:
    """Make an undated canvas. Even when invariant, ReportLab would use SOURCE_DATE_EPOCH."""
    epoch = os.environ.pop("SOURCE_DATE_EPOCH", None)
    try:
        return Canvas(io.BytesIO(), invariant=1, initialFontName=font)  # type: ignore[arg-type]
    finally:
        if epoch is not None:
            os.environ["SOURCE_DATE_EPOCH"] = epoch


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.3f} {-y:.3f} {'l' if i else 'm'}" for i, (x, y) in enumerate(points))


def _oval(box: Box) -> str:
    return _outline(box, box.width / 2, box.height / 2)


@lru_cache(maxsize=256)
def _outline(box: Box, radius: float, down: float = 0) -> str:
    left, top, width, height = box
    down = down or radius
    if not radius:
        return f"{left:.3f} {-top - height:.3f} {width:.3f} {height:.3f} re"
    code: list[str] = []
    # Each corner, the way back along the side that arrives, and the way along the next.
    for x, y, (in_x, in_y), (out_x, out_y) in (
        (box.right, -top, (-radius, 0), (0, -down)),
        (box.right, -box.bottom, (0, down), (-radius, 0)),
        (left, -box.bottom, (radius, 0), (0, down)),
        (left, -top, (0, -down), (radius, 0)),
    ):
        code.append(
            f"{x + in_x:.3f} {y + in_y:.3f} {'l' if code else 'm'} "
            f"{x + in_x * _CORNER:.3f} {y + in_y * _CORNER:.3f} "
            f"{x + out_x * _CORNER:.3f} {y + out_y * _CORNER:.3f} {x + out_x:.3f} {y + out_y:.3f} c"
        )
    return f"{' '.join(code)} h"
