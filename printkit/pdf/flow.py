"""Pouring slices into columns and pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from printkit.pdf.blocks import Block, Break, Setter, Slice
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.overflow import SMALLEST, Overflow
from printkit.pdf.pen import Pen

_GUTTER = 7 * MM
_NEARLY_EMPTY = 0.25
_ENDLESS = 1e9


class Placed(NamedTuple):
    piece: Slice
    x: float
    y: float


@dataclass
class Page:
    placed: list[Placed] = field(default_factory=list)

    @property
    def height(self) -> float:
        return max([y + piece.height for piece, _, y in self.placed] or [0.0])

    def draw(self, pen: Pen, x: float, y: float) -> None:
        for piece, across, down in self.placed:
            piece.draw(pen, x + across, y + down)


def paginate(blocks: Sequence[Block], size: Size, setter: Setter, tight: Setter) -> list[Page]:
    """Break blocks into pages. Avoid a nearly empty last page, with `tight` or shorter pages."""
    pages = _flow_into_pages(blocks, size, setter)
    if len(pages) == 1 or pages[-1].height >= _NEARLY_EMPTY * size.height:
        return pages
    closer = _flow_into_pages(blocks, size, tight)
    if len(closer) < len(pages):
        return closer
    for share in (0.96, 0.92, 0.86, 0.8):
        shorter = _flow_into_pages(blocks, Size(size.width, size.height * share), setter)
        if len(shorter) == len(pages) and shorter[-1].height >= _NEARLY_EMPTY * size.height:
            return shorter
    return pages


def stack(blocks: Sequence[Block], width: float, setter: Setter) -> Page:
    """Put all the blocks on one page, however tall it gets."""
    if any(isinstance(block, Break) and block.columns for block in blocks):
        unbroken = [replace(b, new_page=False) if isinstance(b, Break) else b for b in blocks]
        return _flow_into_pages(unbroken, Size(width, _ENDLESS), setter)[0]
    return Page(_column(setter.slices(blocks, width), 0, float("inf"), 0, 0)[0])


def fit(fonts: Fonts, blocks: Sequence[Block], look: Look, box: Box, what: str) -> Page:
    """Stack the blocks at the largest size, up to the look's, that fits with no word broken."""
    size = look.size
    while True:
        setter = Setter(fonts, look._replace(size=size))
        page = stack(blocks, box.width, setter)
        if page.height <= box.height + 0.01 and (not setter.split_word or size <= SMALLEST):
            return page
        if size <= SMALLEST:
            raise Overflow(what, page.height / box.height - 1)
        # Text takes room by the square of its size, so aim near the answer.
        shrink = min(0.96, (box.height / page.height) ** 0.4)
        size = max(SMALLEST, round(size * max(0.7, shrink), 1))


def _flow_into_pages(blocks: Sequence[Block], size: Size, setter: Setter) -> list[Page]:
    pages = [Page()]
    columns = 1
    section: list[Block] = []
    for block in (*blocks, Break()):
        if not isinstance(block, Break):
            section.append(block)
            continue
        width = (size.width + _GUTTER) / columns - _GUTTER
        _flow_section(setter.slices(section, width), pages, columns, width, size.height)
        section, columns = [], block.columns or columns
        if block.new_page and pages[-1].placed:
            pages.append(Page())
    return [page for page in pages if page.placed] or [Page()]


def _flow_section(
    slices: Sequence[Slice], pages: list[Page], columns: int, width: float, height: float
) -> None:
    def fill(start: int, top: float, room: float, force: bool) -> tuple[list[Placed], int]:
        placed: list[Placed] = []
        for column in range(columns):
            found, start = _column(slices, start, room, column * (width + _GUTTER), top, force)
            placed += found
        return placed, start

    start = 0
    while start < len(slices):
        page = pages[-1]
        top = page.height + page.placed[-1].piece.gap_to(slices[start]) if page.placed else 0
        placed, end = fill(start, top, height - top, force=not page.placed)
        if end == len(slices) and columns > 1:
            # The last columns end level.
            low, high = 0.0, height - top
            while high - low > 2:
                middle = (low + high) / 2
                level, reached = fill(start, top, middle, force=False)
                if reached == end:
                    high, placed = middle, level
                else:
                    low = middle
        page.placed += placed
        start = end
        if start < len(slices):
            pages.append(Page())


def _column(
    slices: Sequence[Slice], start: int, room: float, x: float, top: float, force: bool = False
) -> tuple[list[Placed], int]:
    """Place as many slices as fit and may end a column. With `force`, ignore `keep` if need be."""
    placed: list[Placed] = []
    y = 0.0
    if start < len(slices) and (header := slices[start].header):
        placed.append(Placed(header, x, top))
        y = header.height
    first = len(placed)
    kept = 0
    for index in range(start, len(slices)):
        piece = slices[index]
        if index > start:
            y += slices[index - 1].gap_to(piece)
        if y + piece.height > room + 0.01:
            break
        placed.append(Placed(piece, x, top + y))
        y += piece.height
        if not piece.keep or index == len(slices) - 1:
            kept = index - start + 1
    if not kept and force and start < len(slices):
        kept = len(placed) - first
        if not kept:
            raise Overflow("a line or drawing", slices[start].height / room - 1)
    return (placed[: first + kept] if kept else []), start + kept
