"""The poster layout: a drawing at full size, on one large sheet or on tiles to join."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.papers.settings import under_print
from printkit.pdf.colour import BLACK, MUTED, WHITE
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, PAPERS, Box, Point, Size, millimetres
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.problems import Message, Place, Refusal

OVERLAP = 10 * MM
CAPTION_TEMPLATE = "poster-tile.md"

SHEET_EDGE = 10 * MM
_TILE_EDGE = 10.3 * MM  # A cut line on the tile's very edge still clears 10 mm.
_STRIP = 11 * MM
_MARK = 2.4 * MM
_LONGEST = 2500 * MM  # The pen stores no drawing that is larger.
LARGE_SHEETS = {
    "A3": PAPERS["A3"],
    "A2": millimetres(420, 594),
    "A1": millimetres(594, 841),
    "A0": millimetres(841, 1189),
}
_IMPERIAL = {f"{w} x {h} in": Size(72 * w, 72 * h) for w, h in ((18, 24), (24, 36), (36, 48))}


@dataclass(frozen=True)
class Poster:
    size: Callable[[Press], Size]
    """This gives the size of the drawing, which is never scaled."""
    paint: Callable[[Pen, Press, Item, Box], None]
    tiled: bool = False
    sheet: tuple[str, Size] | None = None
    """This is the sheet's name and size. The default is the smallest that print shops stock."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        size = self.size(press)
        if max(size) > _LONGEST:
            raise Refusal(
                Place("event.toml"),
                f"{paper.name} would be {size}, and a poster may be {_LONGEST / MM:.0f} mm at "
                + Message("most. ", under_print("Choose a smaller size under", ".")),
            )
        title = printout.title or paper.title
        pen, stock = press.pen(title), ""
        for index, item in enumerate(printout.items):
            paint = partial(self.paint, pen, press, item, Box(0, 0, *size))
            drawing = partial(pen.reuse, ("poster", index), paint)
            with paper.fitting(press, item):
                if self.tiled:
                    _draw_tiles(pen, press, title, Tiling.best(size, press.settings.paper), drawing)
                    continue
                name, sheet = self.sheet or large_sheet(size, press.settings.paper)
                stock = f"One {name} sheet, from a print shop"
                margins = (sheet.width - size.width) / 2, (sheet.height - size.height) / 2
                with pen.page(sheet), pen.moved(*margins):
                    drawing()
        data = pen.finish()
        return [Rendered(data, pages=pen.pages, sides="One", stock=stock, stands_in=self.tiled)]


def large_sheet(size: Size, office_paper: Size) -> tuple[str, Size]:
    """Return the smallest sheet stocked where this office paper is used, or one cut to size."""
    needed = Size(*(side + 2 * SHEET_EDGE for side in size))
    in_inches = office_paper in (PAPERS["Letter"], PAPERS["Legal"], PAPERS["Tabloid"])
    for name, upright in (_IMPERIAL if in_inches else LARGE_SHEETS).items():
        sheet = upright if size.width <= size.height else upright.turned()
        if needed.width <= sheet.width + 0.01 and needed.height <= sheet.height + 0.01:
            return name, sheet
    return str(needed), needed


@dataclass(frozen=True)
class Tiling:
    """A tiling has equal tiles, so that none is a sliver. Each runs `OVERLAP` under the next."""

    size: Size
    sheet: Size
    columns: int
    rows: int

    @classmethod
    def best(cls, size: Size, paper: Size) -> "Tiling":
        """Tile upright or turned, whichever takes fewer sheets."""

        def on(sheet: Size) -> Tiling:
            room = sheet.width - 2 * _TILE_EDGE, sheet.height - 2 * _TILE_EDGE - _STRIP
            columns, rows = (
                max(1, math.ceil((whole - OVERLAP) / (part - OVERLAP)))
                for whole, part in zip(size, room, strict=True)
            )
            return cls(size, sheet, columns, rows)

        return min(on(paper), on(paper.turned()), key=lambda tiling: tiling.columns * tiling.rows)

    @property
    def step(self) -> Size:
        width, height = self.size
        return Size((width - OVERLAP) / self.columns, (height - OVERLAP) / self.rows)

    def part(self, column: int, row: int) -> Box:
        across, down = self.step
        return Box(column * across, row * down, across + OVERLAP, down + OVERLAP)

    def marks(self) -> Iterator[Point]:
        """Yield two marks on every cut. The upper tile keeps half of each, and the lower all."""
        for row in range(self.rows):
            for column in range(self.columns):
                part = self.part(column, row)
                for share in (0.3, 0.8):
                    if column:
                        yield part.x, part.y + share * self.step.height
                    if row:
                        yield part.x + share * self.step.width, part.y


def _draw_tiles(
    pen: Pen, press: Press, title: str, tiling: Tiling, drawing: Callable[[], None]
) -> None:
    count = tiling.columns * tiling.rows
    frame = Box(0, 0, *tiling.sheet).inset(_TILE_EDGE)
    for index in range(count):
        row, column = divmod(index, tiling.columns)
        part = tiling.part(column, row)
        window = part._replace(x=frame.centre[0] - part.width / 2, y=frame.y)
        context = {"title": title, "number": index + 1, "count": count}
        context |= {"cut_left": column > 0, "cut_top": row > 0}
        with pen.page(tiling.sheet):
            with pen.clipped(window), pen.moved(window.x - part.x, window.y - part.y):
                drawing()
                pen.reuse("poster marks", partial(_draw_marks, pen, tiling))
            corner = window.x, window.y
            if column:
                pen.line(corner, (window.x, window.bottom), colour=BLACK, weight=0.4, dash=3)
            if row:
                pen.line(corner, (window.right, window.y), colour=BLACK, weight=0.4, dash=3)
            strip = Box(frame.x, frame.bottom - _STRIP + 1.5 * MM, frame.width, _STRIP - 1.5 * MM)
            left = _draw_map(pen, tiling, index, strip, press.theme.accent) + 3 * MM
            words = strip._replace(x=left, width=strip.right - left)
            look = Look(press.theme.accent, 8, "sans", leading=1.2, spacing=0)
            caption = fit(press.fonts, press.blocks(CAPTION_TEMPLATE, context), look, words, "it")
            caption.draw(pen, words.x, words.centre[1] - caption.height / 2)


def _draw_marks(pen: Pen, tiling: Tiling) -> None:
    for x, y in tiling.marks():
        pen.circle((x, y), 0.65 * _MARK, fill=WHITE, stroke=BLACK, weight=0.4)
        pen.line((x - _MARK, y), (x + _MARK, y), colour=BLACK, weight=0.4)
        pen.line((x, y - _MARK), (x, y + _MARK), colour=BLACK, weight=0.4)


def _draw_map(pen: Pen, tiling: Tiling, here: int, strip: Box, accent: str) -> float:
    """Draw a small map of the tiles, with this one filled. Return the map's right edge."""
    height = strip.height / tiling.rows
    width = min(height * tiling.step.width / tiling.step.height, 20 * MM / tiling.columns)
    for index in range(tiling.columns * tiling.rows):
        row, column = divmod(index, tiling.columns)
        cell = Box(strip.x + column * width, strip.y + row * height, width, height)
        pen.rect(cell, fill=accent if index == here else "", stroke=MUTED, weight=0.4)
    return strip.x + tiling.columns * width
