"""The wording that a form of codes leaves out: one list for each group's table, its own marked.

Every item shows the same list. Its context holds `question`, and its label is its group.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from printkit.papers.layouts.document import draw_blank_side, page_number
from printkit.papers.layouts.form_parts import (
    HEADING_INDENT,
    HEADING_SPARE,
    FormChoice,
    FormQuestion,
    draw_heading,
)
from printkit.papers.layouts.header_footer import boxes, draw_footer, draw_header
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.piles import rendered_packs
from printkit.papers.press import Press
from printkit.pdf.blocks import Break, Draw, Setter, Slice
from printkit.pdf.colour import tint
from printkit.pdf.flow import Page, paginate
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import SetText, Style

CHOICES_A_PAGE = 60
"""The type shrinks to fit this many, since the list is printed once for every table."""

_CLOSE_SIZES = (8.0, 7.5, 7.0)
_ROOMIER = ((3, 8.6), (2, 9.2), (2, 10.0), (1, 11.0))
_NARROWEST_COLUMN = 52 * MM
_WIDEST_CODE = 16 * MM
_UNBROKEN_LINES = 12


class _ListFrame:
    def __init__(self, sheet: Size) -> None:
        self.header, self.footer = boxes(Box(0, 0, *sheet).inset(12 * MM, 11 * MM))
        x, top, width = self.header.x, self.header.bottom + 3 * MM, self.header.width
        self.body = Box(x, top, width, self.footer.y - 2 * MM - top)


@dataclass(frozen=True)
class _Line:
    """A line is a heading or a choice. `as_own` draws over `plain`."""

    group: str
    plain: Draw
    as_own: Draw

    def __call__(self, pen: Pen, x: float, y: float) -> None:
        self.plain(pen, x, y)


@dataclass(frozen=True)
class WordingList:
    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        sheet, frame = press.settings.paper, _ListFrame(press.settings.paper)
        title = printout.title or paper.title
        pen = press.pen(title)
        with paper.fitting(press, Item()):
            pages = self.pages(press, paper.template_name, printout.items[0], roomiest=True)
            lines = list(map(_lines_by_group, pages))
            header = partial(draw_header, pen, press, title, False, frame.header)
            for item in printout.items:
                for number, page in enumerate(pages, 1):
                    with pen.page(sheet):
                        if number == 1:
                            pen.bookmark(item.label)
                        pen.reuse("header", header)
                        with pen.moved(frame.body.x, frame.body.y):
                            pen.reuse(number, partial(page.draw, pen, 0, 0))
                            for line, x, y in lines[number - 1].get(item.label, ()):
                                line.as_own(pen, x, y)
                        count = page_number(number, len(pages))
                        draw_footer(pen, paper, printout, item.label, count, frame.footer)
                draw_blank_side(pen, press, printout, len(pages), sheet, frame.footer)
            return [rendered_packs(pen, press.settings, [len(pages)] * len(printout.items))]
        return []

    def pages(self, press: Press, template: str, item: Item, roomiest: bool) -> list[Page]:
        """Lay out the list. With `roomiest`, enlarge it as far as takes no more pages."""
        question: FormQuestion = item.context["question"]
        body = _ListFrame(press.settings.paper).body
        setter = Setter(press.fonts, Look(press.theme.accent, 10, spacing=0.7, title_scale=1.9))
        preface = press.blocks(template, item.context)

        def poured(columns: int, size: float) -> list[Page]:
            columns = max(1, min(columns, int(body.width // _NARROWEST_COLUMN)))
            blocks = [*preface, Break(columns=columns), _Groups(question, size)]
            return paginate(blocks, Size(body.width, body.height), setter, setter)

        most = math.ceil(len(question.choices) / CHOICES_A_PAGE)
        for size in _CLOSE_SIZES:
            if len(best := poured(3, size)) <= most:
                break
        else:
            best = poured(3, _CLOSE_SIZES[0])
        for columns, size in _ROOMIER:
            if not roomiest or len(roomier := poured(columns, size)) > len(best):
                break
            best = roomier
        return best


def _lines_by_group(page: Page) -> dict[str, list[tuple[_Line, float, float]]]:
    found: dict[str, list[tuple[_Line, float, float]]] = {}
    for piece, x, y in page.placed:
        if isinstance(piece.draw, _Line):
            found.setdefault(piece.draw.group, []).append((piece.draw, x, y))
    return found


@dataclass(frozen=True)
class _Groups:
    question: FormQuestion
    size: float

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        return self.question.once((_Groups, self.size, width), partial(self._set, setter, width))

    def _set(self, setter: Setter, width: float) -> list[Slice]:
        style = Style("sans", self.size, bold=True, leading=1.17)
        codes = {c.code: setter.text(c.code, style, _WIDEST_CODE) for c in self.question.choices}
        left = HEADING_INDENT + max((code.width for code in codes.values()), default=0) + 1.6 * MM
        found = []
        for group, choices in self.question.groups.items():
            heading = self._heading(setter, group, width)
            found.append(heading._replace(above=0.7 * self.size, keep=True))
            for choice in choices:
                pieces = self._choice(setter, choice, codes[choice.code], left, width)
                found += [piece._replace(header=heading) for piece in pieces]
        return found

    def _heading(self, setter: Setter, group: str, width: float) -> Slice:
        accent = setter.look.accent
        style = Style("sans", self.size, bold=True, colour=accent, leading=1.15)
        name = setter.text(group, style, width - HEADING_SPARE)
        bar = name.height + 0.35 * self.size

        def draw(own: bool, pen: Pen, x: float, y: float) -> None:
            draw_heading(pen, Box(x, y, width, bar), name, accent, own)

        return Slice(bar, _Line(group, partial(draw, False), partial(draw, True)))

    def _choice(
        self, setter: Setter, choice: FormChoice, code: SetText, left: float, width: float
    ) -> Iterator[Slice]:
        style = Style("sans", self.size, leading=1.17)
        wording = setter.text(choice.text, style, width - left - 0.5 * MM)
        padding, count = 0.6 * (self.size - 5.5), len(wording.widths)

        def draw(lines: slice, top: float, ground: float, pen: Pen, x: float, y: float) -> None:
            if ground:
                # The overlap hides the seam between choices.
                pen.rect(Box(x, y, width, ground + 0.3), fill=tint(setter.look.accent, 0.1))
            if not lines.start:
                pen.text(code, x + HEADING_INDENT, y + top)
            pen.text(wording, x + left, y + top, lines)

        for start in range(0, max(1, count), _UNBROKEN_LINES):
            lines = slice(start, min(count, start + _UNBROKEN_LINES))
            top, least = (0.0, 0.0) if start else (padding, code.height)
            height = top + max(least, (lines.stop - start) * wording.leading)
            height += padding if lines.stop == count else 0
            drawn = partial(draw, lines, top)
            yield Slice(height, _Line(choice.group, partial(drawn, 0), partial(drawn, height)))
