"""Where pieces lie on a sheet. Every back is worked out from its own front."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from printkit.pdf.geometry import MM, Box, Size

Axis = Literal["upright", "level"]
"""An axis is the line through the middle of a sheet about which it is turned over or folded."""
Segment = tuple[tuple[float, float], tuple[float, float]]

EDGE = 5 * MM
FOLD_GUTTER = 6 * MM
_LONGEST_MARK = 5 * MM
_SHORTEST_MARK = 3 * MM


class Slot(NamedTuple):
    """A slot is a piece's trim on the page, and how far it is turned clockwise, in degrees."""

    box: Box
    turn: int

    @property
    def origin(self) -> tuple[float, float]:
        """Return where the piece's own top left corner lies."""
        box = self.box
        return (
            box.right if self.turn in (90, 180) else box.x,
            box.bottom if self.turn in (180, 270) else box.y,
        )

    def behind(self, paper: Size, axis: Axis) -> "Slot":
        """Return the other side of this piece, with its head at the same end."""
        box = self.box
        if axis == "upright":
            return Slot(box._replace(x=paper.width - box.right), -self.turn % 360)
        return Slot(box._replace(y=paper.height - box.bottom), (180 - self.turn) % 360)


@dataclass(frozen=True)
class Grid:
    paper: Size
    cell: Size
    turn: int
    columns: int
    rows: int
    bleed: float
    gap: float
    fold: Axis | None = None
    """The fronts lie left of this line, or above it, and the backs beyond it."""

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def between(self) -> float:
        """Return the distance from one piece's trim to the next."""
        return 2 * self.bleed + self.gap

    @cached_property
    def block(self) -> Box:
        """Return the box around the trim of all the fronts."""
        width = self.columns * (self.cell.width + self.between) - self.between
        height = self.rows * (self.cell.height + self.between) - self.between
        x, y = (self.paper.width - width) / 2, (self.paper.height - height) / 2
        if self.fold == "upright":
            x -= (width + FOLD_GUTTER) / 2 + self.bleed
        elif self.fold == "level":
            y -= (height + FOLD_GUTTER) / 2 + self.bleed
        return Box(x, y, width, height)

    @cached_property
    def slots(self) -> list[Slot]:
        across, down = self.cell.width + self.between, self.cell.height + self.between
        return [
            Slot(Box(self.block.x + x * across, self.block.y + y * down, *self.cell), self.turn)
            for y in range(self.rows)
            for x in range(self.columns)
        ]

    def cuts(self) -> tuple[list[float], list[float]]:
        """Return the x of every upright cut, and the y of every level one."""
        xs = {round(x, 3) for box, _ in self.slots for x in (box.x, box.right)}
        ys = {round(y, 3) for box, _ in self.slots for y in (box.y, box.bottom)}
        return sorted(xs), sorted(ys)

    def crop_marks(self) -> list[Segment]:
        """Return both ends of every cut, outside all the pieces and their bleed."""
        xs, ys = self.cuts()
        ink = self.block.inset(-self.bleed)
        width, height = self.paper
        # The far end of a cut that crosses the fold is found once the sheet is folded.
        top, left = _mark(ink.y), _mark(ink.x)
        bottom = _in_gutter(ink.bottom) if self.fold == "level" else [height - y for y in top]
        right = _in_gutter(ink.right) if self.fold == "upright" else [width - x for x in left]
        return [((x, a), (x, b)) for x in xs for a, b in (top, bottom)] + [
            ((a, y), (b, y)) for y in ys for a, b in (left, right)
        ]

    def fold_line(self) -> Segment:
        width, height = self.paper
        if self.fold == "upright":
            return (width / 2, EDGE), (width / 2, height - EDGE)
        return (EDGE, height / 2), (width - EDGE, height / 2)


def flip_axis(paper: Size, flip: str) -> Axis:
    return "upright" if (flip == "long") == (paper.width <= paper.height) else "level"


def best_grid(paper: Size, piece: Size, bleed: float, gap: float, folded: bool) -> Grid | None:
    """Return the grid that holds most, upright if that holds as many, or None if none fits."""
    grids = []
    folds: tuple[Axis | None, ...] = ("upright", "level") if folded else (None,)
    for turn, cell in ((0, piece), (90, piece.turned())):
        for fold in folds:
            columns = _how_many(paper.width, cell.width + 2 * bleed, gap, fold == "upright")
            rows = _how_many(paper.height, cell.height + 2 * bleed, gap, fold == "level")
            grids.append(Grid(paper, cell, turn, columns, rows, bleed, gap, fold))
    best = max(grids, key=lambda grid: grid.capacity)
    return best if best.capacity else None


def _how_many(side: float, length: float, gap: float, halved: bool) -> int:
    room = (side - FOLD_GUTTER) / 2 - EDGE if halved else side - 2 * EDGE
    return max(0, int((room + gap + 0.01) / (length + gap)))


def _mark(margin: float) -> list[float]:
    """Return a crop mark's ends, from the paper's edge. In a tight margin it starts at the ink."""
    clear = min(1 * MM, max(0.0, margin - EDGE - _SHORTEST_MARK))
    length = min(_LONGEST_MARK, max(_SHORTEST_MARK, margin - clear - EDGE))
    return [margin - clear, margin - clear - length]


def _in_gutter(ink: float) -> list[float]:
    return [ink + 0.5 * MM, ink + FOLD_GUTTER / 2]
