"""The pieces layout: cards, badges, tokens and slips, several to a sheet and cut apart."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from printkit.papers.layouts.exports import EXPORTS
from printkit.papers.layouts.imposition import EDGE, FOLD_GUTTER, Grid, Slot, best_grid, flip_axis
from printkit.papers.layouts.piece_sides import Artwork, Face, Painter
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.papers.settings import PrintSettings, under_print
from printkit.pdf.colour import BLACK, MUTED
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style, set_text
from printkit.problems import Message, Place, Refusal, Remedy

__all__ = ["Face", "Pieces"]

_SETTINGS = Place("event.toml")
_SLIP_MARGIN = 10.5 * MM
# With no bleed a back still runs this far into free paper, or drift would leave a white edge.
_BACK_OVERRUN = 1.25 * MM
_SHEETS_WITHOUT_BOOKMARKS = 4
_EMBLEM = 3.2 * MM
_SERIAL = 20 * MM


@dataclass(frozen=True)
class Pieces:
    front: Painter | None = None
    """The default is the paper's template, shrunk to fit under a small header."""
    back: Painter | None = None
    back_key: Callable[[Item], Hashable] = lambda item: None
    """Items with one key share one stored back."""
    size: Size | None = None
    """The default is `card` under [print]."""
    per_sheet: tuple[int, int] | None = None
    """These columns and rows divide the paper, in place of a size. Such pieces share cuts."""
    exports: bool = False
    """Whether the paper takes part in `kit --export`."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        settings = press.settings
        backs = settings.backs if self.back else "none"
        divided = self.per_sheet and _divided(settings.paper, *self.per_sheet, backs == "fold")
        artwork = Artwork(
            press,
            paper,
            printout.title or paper.title,
            [item for item in printout.items if item.copies > 0],
            divided.cell if divided else self.size or settings.card,
            self.front or partial(_paint_slip, paper.template_name),
            self.back,
            self.back_key,
        )
        if not artwork.items:
            return []
        if press.export:
            return EXPORTS[press.export](artwork)
        pen = press.pen(artwork.title)
        ruled = bool(divided)
        runs = [
            _Sheets(pen, part, divided or _grid(settings, part, backs == "fold"), backs, ruled)
            for part in artwork.by_size()
        ]
        return [_printed(pen, runs, backs, settings.flip)]


def _printed(pen: Pen, runs: Sequence["_Sheets"], backs: str, flip: str) -> Rendered:
    for run in runs:
        run.draw_fronts()
    half = pen.pages
    if backs == "manual":
        for run in runs:
            run.draw_backs_apart()
    sides = {
        "duplex": f"Two, {flip} edge",
        "manual": f"Two by hand: turn over on the {flip} edge after page {half}",
        "fold": "One, then fold",
        "none": "One",
    }[backs]
    stock = "Thin card, and glue" if backs == "fold" else ""
    sheets = pen.pages // 2 if backs in ("duplex", "manual") else pen.pages
    return Rendered(pen.finish(), pages=pen.pages, sides=sides, stock=stock, sheets=sheets)


def _divided(paper: Size, columns: int, rows: int, folded: bool) -> Grid:
    width, height = (side - 2 * _SLIP_MARGIN for side in paper)
    if not folded:
        return Grid(paper, Size(width / columns, height / rows), 0, columns, rows, 0, 0)
    rows = max(1, rows // 2)
    cell = Size(width / columns, (height - FOLD_GUTTER) / 2 / rows)
    return Grid(paper, cell, 0, columns, rows, 0, 0, "level")


def _grid(settings: PrintSettings, artwork: Artwork, folded: bool) -> Grid:
    grid = best_grid(settings.paper, artwork.size, settings.bleed, settings.gap, folded)
    if grid:
        return grid
    piece = f"a piece of {artwork.size}" + (", with its bleed," if settings.bleed else "")
    first = artwork.items[0]
    raise Refusal(
        first.cell("Size") if first.size and first.cell else _SETTINGS,
        f"{artwork.paper.name}: {piece} is too large for {'half of ' if folded else ''}a sheet of "
        f"{settings.paper}, with {EDGE / MM:.0f} mm clear of the edge. "
        + Message(under_print("Under", ", choose larger paper or a smaller card.")),
    )


class _Sheets:
    def __init__(self, pen: Pen, artwork: Artwork, grid: Grid, backs: str, ruled: bool) -> None:
        self._artwork, self._grid, self._backs, self._ruled = artwork, grid, backs, ruled
        self._settings = artwork.press.settings
        self._pen = pen
        self._axis = grid.fold or flip_axis(grid.paper, self._settings.flip)
        offset, further = self._settings.offset, self._settings.back_offset
        self._front_shift = offset
        self._back_shift = offset[0] + further[0], offset[1] + further[1]
        pieces, each = artwork.copies(), grid.capacity
        self._sheets = [pieces[start : start + each] for start in range(0, len(pieces), each)]

    def draw_fronts(self) -> None:
        """Draw each sheet's fronts, followed by its backs if the printer turns the sheet."""
        self._refuse_shifts_off_the_paper()
        for sheet in self._sheets:
            self._front_page(sheet, bookmark=len(self._sheets) > _SHEETS_WITHOUT_BOOKMARKS)
            if self._backs == "duplex":
                self._back_page(sheet)

    def draw_backs_apart(self) -> None:
        for sheet in self._sheets:
            self._back_page(sheet)

    def _refuse_shifts_off_the_paper(self) -> None:
        shifts = {"offset": self._front_shift}
        if self._backs in ("duplex", "manual"):
            shifts["back_offset"] = self._back_shift
        block = self._grid.block
        for setting, (right, down) in shifts.items():
            if abs(right) > block.x or abs(down) > block.y:
                raise Refusal(
                    _SETTINGS,
                    f"{setting} moves {self._artwork.paper.name} off the paper, whose margins are "
                    f"{Size(block.x, block.y)}. Measure it again"
                    + Message(Remedy(" with: printkit calibrate", ".", "settings")),
                )

    def _front_page(self, sheet: Sequence[Item], bookmark: bool) -> None:
        pen, grid = self._pen, self._grid
        with pen.page(grid.paper), pen.moved(*self._front_shift):
            if bookmark and sheet[0].label:
                pen.bookmark(sheet[0].label)
            for item, slot in zip(sheet, grid.slots, strict=False):
                with pen.moved(*slot.origin, slot.turn):
                    self._artwork.draw_front(pen, item, grid.bleed)
            if grid.fold:
                self._draw_backs(sheet)
            pen.reuse(("marks", grid), self._draw_marks)

    def _back_page(self, sheet: Sequence[Item]) -> None:
        with self._pen.page(self._grid.paper), self._pen.moved(*self._back_shift):
            self._draw_backs(sheet)

    def _draw_backs(self, sheet: Sequence[Item]) -> None:
        pen, grid = self._pen, self._grid
        bleed = max(grid.bleed, 0 if self._ruled else _BACK_OVERRUN)
        for index, (item, front) in enumerate(zip(sheet, grid.slots, strict=False)):
            back = front.behind(grid.paper, self._axis)
            room = Slot(self._room(index, len(sheet), bleed), 0).behind(grid.paper, self._axis)
            with pen.clipped(room.box), pen.moved(*back.origin, back.turn):
                self._artwork.draw_back(pen, item, bleed)

    def _room(self, index: int, count: int, bleed: float) -> Box:
        """Return how far a piece's bleed may run: only half way to a neighbour."""
        grid = self._grid
        row, column = divmod(index, grid.columns)
        neighbours = (
            column > 0,
            row > 0,
            column + 1 < grid.columns and index + 1 < count,
            index + grid.columns < count,
        )
        near = min(bleed, grid.between / 2)
        left, top, right, bottom = (near if taken else bleed for taken in neighbours)
        x, y, width, height = grid.slots[index].box
        return Box(x - left, y - top, width + left + right, height + top + bottom)

    def _draw_marks(self) -> None:
        pen, grid, block = self._pen, self._grid, self._grid.block
        if grid.fold:
            pen.line(*grid.fold_line(), colour=MUTED, weight=0.4, dash=4)
        if not self._ruled:
            for mark in grid.crop_marks():
                pen.line(*mark, colour=BLACK, weight=0.35)
            return
        # Slips are cut with scissors, and their outer edges not at all.
        xs, ys = grid.cuts()
        for x in xs[1:-1]:
            pen.line((x, block.y), (x, block.bottom), colour=MUTED, weight=0.3, dash=2)
        for y in ys[1:-1]:
            pen.line((block.x, y), (block.right, y), colour=MUTED, weight=0.3, dash=2)


def _paint_slip(template: str, pen: Pen, press: Press, item: Item, face: Face) -> None:
    """Paint a template. Slips with a `serial` and one label share all the rest, set once."""
    frame = face.trim.inset(min(5 * MM, 0.07 * min(face.trim.width, face.trim.height)))
    if serial := item.context.get("serial"):
        pen.reuse(
            ("slip", item.label),
            partial(_paint_template, template, pen, press, item, frame, _SERIAL),
        )
        box = Box(frame.right - _SERIAL, frame.y - 0.4 * MM, _SERIAL, 4 * MM)
        pen.label(serial, box, Style("sans", 9, True, leading=1.1, align="right"), "top")
    else:
        _paint_template(template, pen, press, item, frame, 0)


def _paint_template(
    template: str, pen: Pen, press: Press, item: Item, frame: Box, aside: float
) -> None:
    style = Style("sans", 7.5, True, colour=press.theme.accent, leading=1.15)
    room = Box(frame.x, frame.y - 1.5 * MM, min(frame.width / 4, 30 * MM), 5.5 * MM)
    indent = press.logo.fitted(room).width + 2 * MM if press.logo else 1.5 * _EMBLEM
    name = set_text(press.fonts, press.title, style, frame.width - indent - aside)
    rule = frame.y + max(name.height, room.bottom - frame.y if press.logo else _EMBLEM) + 1.2 * MM

    def header() -> None:
        centre = frame.x + _EMBLEM / 2, frame.y + name.leading / 2
        if press.logo:
            press.logo.draw(pen, room)
        else:
            pen.icon(press.theme.emblem, centre, 8, style.colour)
        pen.text(name, frame.x + indent, frame.y)
        pen.line((frame.x, rule), (frame.right, rule), colour=style.colour, weight=0.6)

    top = rule + 2.2 * MM
    body = Box(frame.x, top, frame.width, max(1.0, frame.bottom - top))
    look = Look(press.theme.accent, 10, leading=1.3, spacing=0.85, title_scale=1.6)
    page = fit(press.fonts, press.blocks(template, item.context), look, body, "the text")
    pen.reuse("slip header", header)
    page.draw(pen, body.x, body.y)
