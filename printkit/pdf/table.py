"""Tables with light rules, a header that repeats, and columns as wide as their content needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from printkit.pdf.blocks import Setter, Slice
from printkit.pdf.colour import RULE
from printkit.pdf.pen import Pen
from printkit.pdf.text import Align, SetText, Span
from printkit.pdf.widgets import Bar

Cell = tuple[Span, ...]
Cells = tuple[Cell, ...]

_LINES_KEPT_TOGETHER = 10


@dataclass(frozen=True)
class PrintedTable:
    header: Cells
    """If every cell is empty, no header is drawn."""
    rows: tuple[Cells, ...]
    aligns: tuple[Align, ...]

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        look = setter.look
        gutter = min(look.size, 0.25 * width / len(self.aligns))
        heading_styles = [look.table_style(align, heading=True) for align in self.aligns]
        styles = [look.table_style(align) for align in self.aligns]
        unbroken = [
            {cell: setter.text(cell, style) for cell in {cells[index] for cells in self.rows}}
            for index, style in enumerate(styles)
        ]
        columns = [
            [(heading, setter.text(heading, style)), *cells.items()]
            for heading, style, cells in zip(self.header, heading_styles, unbroken, strict=True)
        ]
        widths = self._widths(setter, columns, width - gutter * (len(styles) - 1))
        fitted = [
            {
                cell: replace(text, measure=measure)
                if text.width <= measure + 0.01
                else setter.text(cell, text.style, measure)
                for cell, text in cells.items()
            }
            for cells, measure in zip(unbroken, widths, strict=True)
        ]
        lefts = [sum(widths[:index]) + gutter * index for index in range(len(widths))]
        padding = 0.3 * look.unit

        def row(texts: Sequence[SetText], rule: str, heading: bool) -> list[Slice]:
            setter.split_word = max(setter.split_word, *(text.split_word for text in texts))
            lines = max(1, *(len(text.widths) for text in texts))
            step = lines if lines <= _LINES_KEPT_TOGETHER else 2
            first_line = max(text.leading for text in texts)

            def draw(part: slice, top: float, height: float, pen: Pen, x: float, y: float) -> None:
                for text, left in zip(texts, lefts, strict=True):
                    drop = height - padding - text.height if heading else top
                    drop += _centring(text, first_line) if part.start == 0 else 0
                    pen.text(text, x + left, y + drop, part)
                if part.stop >= lines:
                    ends = (x, y + height), (x + width, y + height)
                    pen.line(*ends, colour=rule, weight=0.9 if heading else 0.35)

            found = []
            for start in range(0, lines, step):
                part, top = slice(start, start + step), 0 if start else padding
                tallest = max(len(text.widths[part]) * text.leading for text in texts)
                height = top + max(tallest, first_line) + (padding if part.stop >= lines else 0)
                found.append(Slice(height, partial(draw, part, top, height)))
            return found

        headings = list(map(setter.text, self.header, heading_styles, widths))
        found = row(headings, look.accent, True) if any(self.header) else []
        header = found[0] if len(found) == 1 else None
        found = [piece._replace(keep=True) for piece in found]
        for index, cells in enumerate(self.rows):
            *parts, end = row([t[c] for t, c in zip(fitted, cells, strict=True)], RULE, False)
            # Neither the first row nor the last stands alone on a page.
            keep = index in (0, len(self.rows) - 2) and index < len(self.rows) - 1
            found += [p._replace(header=header) for p in (*parts, end._replace(keep=keep))]
        if found:
            found[0] = found[0]._replace(above=0.4 * look.unit)
            found[-1] = found[-1]._replace(below=1.1 * look.unit, keep=False)
        return found

    def _widths(
        self, setter: Setter, columns: Sequence[Sequence[tuple[Cell, SetText]]], room: float
    ) -> list[float]:
        wanted = [max(1.0, *(text.width for _, text in column)) for column in columns]
        spare = room - sum(wanted)
        if spare >= 0:
            return self._widened(wanted, spare, 1.2 * setter.look.size)
        # A word too long for its share can be broken, but a bar or a box cannot.
        rigid = [
            max((s.widget.width for cell, _ in column for s in cell if s.widget), default=0.0)
            for column in columns
        ]
        # The `min` keeps rounding from making a word wider than its line.
        words = [
            max(1.0, *(min(t.width, setter.widest_word(cell, t.style)) for cell, t in column))
            for column in columns
        ]
        yielding = [max(0.0, word - fixed) for word, fixed in zip(words, rigid, strict=True)]
        if sum(rigid) > 0.8 * room:  # On small paper, lines to write on give way after all.
            rigid, yielding = [0.0] * len(words), words
        shares = _capped(yielding, 0.9 * room - sum(rigid))
        least = [fixed + share for fixed, share in zip(rigid, shares, strict=True)]
        # Short columns stay on one line; the long ones share the rest, the longest taking most.
        fair = _capped(
            [max(0.0, w - floor) for w, floor in zip(wanted, least, strict=True)], room - sum(least)
        )
        return [floor + extra for floor, extra in zip(least, fair, strict=True)]

    def _widened(self, wanted: Sequence[float], spare: float, air: float) -> list[float]:
        """Share out spare width: a little to figures and bars, and the rest to words."""
        shares = [
            0.0 if align != "left" or self._holds_bars(index) else wanted[index]
            for index, align in enumerate(self.aligns)
        ]
        if not any(shares):
            return [width + spare / len(wanted) for width in wanted]
        extras = [
            0.0 if align == "left" else min(air, spare / len(wanted)) for align in self.aligns
        ]
        rest = (spare - sum(extras)) / sum(shares)
        return [w + extra + s * rest for w, extra, s in zip(wanted, extras, shares, strict=True)]

    def _holds_bars(self, column: int) -> bool:
        return any(isinstance(span.widget, Bar) for row in self.rows for span in row[column])


def _centring(text: SetText, first_line: float) -> float:
    """Return the drop that sets text level with a taller neighbour, such as a line to write on."""
    return max(0.0, first_line - text.height) / 2


def _capped(widths: Sequence[float], room: float) -> list[float]:
    """Cut the widest down until they fit `room` together, keeping their order of size."""
    if sum(widths) <= room:
        return list(widths)
    low, high = 0.0, room
    for _ in range(30):
        level = (low + high) / 2
        fits = sum(min(width, level * width**0.5) for width in widths) <= room
        low, high = (level, high) if fits else (low, level)
    return [min(width, low * width**0.5) for width in widths]
