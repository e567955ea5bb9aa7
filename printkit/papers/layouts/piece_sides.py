"""The two sides of a set of pieces, which sheets and exports both draw."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from printkit.papers.paper import Item, Paper
from printkit.papers.press import Press
from printkit.pdf.geometry import Box, Size
from printkit.pdf.pen import Pen


class Face(NamedTuple):
    """A face is one side of a piece. Colour that should reach the cut fills `bleed`."""

    trim: Box
    bleed: Box


Painter = Callable[[Pen, Press, Item, Face], None]


class Artwork(NamedTuple):
    """Artwork draws pieces with their top left corner at the pen's origin."""

    press: Press
    paper: Paper
    title: str
    items: Sequence[Item]
    size: Size
    front: Painter
    back: Painter | None
    back_key: Callable[[Item], Hashable]

    def by_size(self) -> list["Artwork"]:
        """Split the pieces by size, in the order in which the sizes first appear."""
        groups: dict[Size, list[Item]] = {}
        for item in self.items:
            groups.setdefault(self.size_of(item), []).append(item)
        return [self._replace(items=items, size=size) for size, items in groups.items()]

    def size_of(self, item: Item) -> Size:
        return item.size or self.size

    def copies(self) -> list[Item]:
        return [item for item in self.items for _ in range(item.copies)]

    def draw_front(self, pen: Pen, item: Item, bleed: float) -> None:
        if item.copies > 1:
            pen.reuse(("front", id(item)), partial(self._paint, self.front, pen, item, bleed))
        else:
            self._paint(self.front, pen, item, bleed)

    def draw_back(self, pen: Pen, item: Item, bleed: float) -> None:
        if self.back:
            paint = partial(self._paint, self.back, pen, item, bleed)
            pen.reuse(("back", self.size_of(item), self.back_key(item)), paint)

    def _paint(self, painter: Painter, pen: Pen, item: Item, bleed: float) -> None:
        face = _face(self.size_of(item), bleed)
        with pen.clipped(face.bleed), self.paper.fitting(self.press, item):
            painter(pen, self.press, item, face)


@lru_cache(maxsize=16)
def _face(size: Size, bleed: float) -> Face:
    trim = Box(0, 0, *size)
    return Face(trim, trim.inset(-bleed))
