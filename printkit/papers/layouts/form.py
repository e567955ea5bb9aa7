"""The form layout: a list of choices with a box each, for people to cross and a scanner to read.

Every item of a printout shows the same list. Its context holds `question` and `holder`, and
whatever the templates need, which is taken from the first item.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from printkit.papers.layouts import form_marks, header_footer
from printkit.papers.layouts.document import draw_blank_side
from printkit.papers.layouts.form_map import FormMap, Square, Tag, holder_token, spare_token
from printkit.papers.layouts.form_rows import BOX_SIDE, CLEARANCE, Choice, Rows, Strip, draw_box
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Break, Setter
from printkit.pdf.colour import MUTED, RULE
from printkit.pdf.flow import Page, fit, paginate
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.text import Span, Style

_NARROWEST_COLUMN = 80 * MM
_ROOMY, _COMPACT = 10.0, 8.6
_QUIET = 4 * MM
_CAPTION = Style("sans", 7.5, colour=MUTED, leading=1.15)
_RIGHT_CAPTION = Style("sans", 7.5, colour=MUTED, leading=1.15, align="right")


class Question(NamedTuple):
    round: int
    scope: str
    fingerprint: str
    """Tells this list from any other that is issued for the same round and scope."""
    choices: Sequence[Choice]


class Holder(NamedTuple):
    code: str = ""
    name: str = ""
    group: str = ""
    spare: int = 0
    """The number of an unnamed form, which has lines to write the name and code on."""


@dataclass(frozen=True)
class Form:
    correction_template: str
    """What to say beside the box, on every page, that sends the form to a person."""
    captions: tuple[str, str, str]
    """What to call a holder's name, group and code."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        with paper.fitting(press, Item()):
            forms = _Forms(self, press, paper, printout)
            for item in printout.items:
                with paper.fitting(press, item):
                    forms.draw(item)
            records = {forms.map.record_name: forms.map.record()}
            pen = forms.pen
            return [Rendered(pen.finish(), pages=pen.pages, sides="Two", records=records)]
        return []


class _Frame:
    """The parts of a page."""

    def __init__(self, sheet: Size) -> None:
        top, bottom = form_marks.tag_boxes(sheet)
        left, width = bottom.x, top.right - bottom.x
        beside = width - top.width - _QUIET
        self.header = Box(
            left, top.bottom - header_footer.HEADER_HEIGHT, beside, header_footer.HEADER_HEIGHT
        )
        self.name_line = Box(left, top.bottom + 3 * MM, width, 13 * MM)
        start = self.name_line.bottom + 3 * MM
        self.body = Box(left, start, width, bottom.y - 3 * MM - start)
        self.footer = Box(bottom.right + _QUIET, bottom.y, beside, 10.5 * MM)
        self.correction = Box(self.footer.x, self.footer.y + CLEARANCE, BOX_SIDE, BOX_SIDE)
        self.count = Box(self.footer.right - 24 * MM, self.footer.y + 2.4 * MM, 24 * MM, 7 * MM)
        start = self.correction.right + CLEARANCE
        self.advice = Box(start, self.footer.y + MM, self.count.x - 2 * MM - start, 9.4 * MM)


class _Forms:
    """Draws one printout."""

    def __init__(self, form: Form, press: Press, paper: Paper, printout: Printout) -> None:
        self._captions, self._press = form.captions, press
        self._sheet = press.settings.paper
        self._frame = _Frame(self._sheet)
        self._title = printout.title or paper.title
        self._look = Look(press.theme.accent, 10, leading=1.3, spacing=0.9)
        self._is_pile = len(printout.items) > 1
        context = printout.items[0].context
        self._pages = self._paginate(
            context["question"], press.blocks(paper.template_name, context)
        )
        self._advice = fit(
            press.fonts,
            press.blocks(form.correction_template, context),
            Look(press.theme.accent, 8, "sans", leading=1.2),
            self._frame.advice,
            f"the text of {form.correction_template}",
        )
        self.map = self._map(context["question"])
        self.pen = press.pen(self._title)

    def draw(self, item: Item) -> None:
        pen, count = self.pen, len(self._pages)
        holder: Holder = item.context["holder"]
        token = spare_token(holder.spare) if holder.spare else holder_token(holder.code)
        for number, page in enumerate(self._pages, 1):
            with pen.page(self._sheet):
                if number == 1:
                    pen.bookmark(item.label)
                if any(strip.choice.group == holder.group for strip, _, _ in self._strips(page)):
                    pen.reuse((number, holder.group), partial(self._draw_own, page, holder.group))
                pen.reuse(number, partial(self._draw_page, page, number))
                self._draw_holder(holder)
                tag = Tag(self.map.round, self.map.name, token, number, count)
                form_marks.draw_tags(pen, tag, self._sheet)
        if count % 2 and self._is_pile:
            with pen.page(self._sheet):
                foot = self._frame.footer._replace(x=0, width=self._sheet.width)
                pen.reuse("blank", partial(draw_blank_side, pen, self._look, foot))

    def _paginate(self, question: Question, instructions: Sequence[Block]) -> list[Page]:
        """The most generous setting that takes no more pages than the closest."""
        body, setter = self._frame.body, Setter(self._press.fonts, self._look)
        most = max(1, int(body.width // _NARROWEST_COLUMN))

        def pages(columns: int, size: float) -> list[Page]:
            blocks = [*instructions, Break(columns=columns), Rows(question.choices, size)]
            return paginate(blocks, Size(body.width, body.height), setter, setter)

        best = pages(most, _COMPACT)
        for columns, size in ((most, (_COMPACT + _ROOMY) / 2), (most, _ROOMY), (1, _ROOMY)):
            roomier = pages(columns, size)
            if len(roomier) > len(best):
                break
            best = roomier
        return best

    def _strips(self, page: Page) -> Iterator[tuple[Strip, float, float]]:
        body = self._frame.body
        for piece, x, y in page.placed:
            if isinstance(piece.draw, Strip):
                yield piece.draw, body.x + x, body.y + y

    def _map(self, question: Question) -> FormMap:
        strips = [list(self._strips(page)) for page in self._pages]
        return FormMap(
            question.round,
            question.scope,
            question.fingerprint,
            (_millimetres(self._sheet.width), _millimetres(self._sheet.height)),
            [_square(box) for box in form_marks.marker_boxes(self._sheet)],
            [_square(box) for box in form_marks.tag_boxes(self._sheet)],
            _square(self._frame.correction),
            [
                {s.choice.code: _square(s.box(x, y)) for s, x, y in page if s.code}
                for page in strips
            ],
        )

    def _draw_own(self, page: Page, group: str) -> None:
        for strip, x, y in self._strips(page):
            if strip.choice.group == group:
                strip.draw_as_own(self.pen, x, y, self._look.accent)

    def _draw_page(self, page: Page, number: int) -> None:
        pen, frame, count = self.pen, self._frame, len(self._pages)
        pen.reuse("frame", self._draw_frame)
        page.draw(pen, frame.body.x, frame.body.y)
        if number > 1:
            self._draw_rule(frame.body, frame.body.y - 2 * MM)
        onward = "\nMore follows" if number < count else ""
        spans = Span(f"Page {number} of {count}"), Span(onward, bold=True)
        pen.label(spans, frame.count, _RIGHT_CAPTION)

    def _draw_frame(self) -> None:
        pen, frame = self.pen, self._frame
        form_marks.draw_markers(pen, self._sheet)
        header_footer.draw_header(pen, self._press, self._title, False, frame.header)
        self._draw_rule(frame.footer, frame.footer.y)
        draw_box(pen, frame.correction)
        top = frame.advice.centre[1] - self._advice.height / 2
        self._advice.draw(pen, frame.advice.x, top)

    def _draw_rule(self, across: Box, level: float) -> None:
        self.pen.line((across.x, level), (across.right, level), colour=RULE, weight=0.35)

    def _draw_holder(self, holder: Holder) -> None:
        pen, line = self.pen, self._frame.name_line
        for_name, for_group, for_code = self._captions
        upper = line._replace(height=9.4 * MM)
        lower = Box(line.x, upper.bottom, line.width, line.height - upper.height)

        def part(box: Box, start: float, end: float) -> Box:
            return Box(box.x + start * box.width, box.y, (end - start) * box.width, box.height)

        def draw_blanks() -> None:
            parts = ((for_name, 0, 0.48), (for_group, 0.51, 0.77), (for_code, 0.8, 1))
            for caption, start, end in parts:
                box = part(lower, start, end)
                pen.line((box.x, box.y), (box.right, box.y), colour=MUTED, weight=0.4)
                pen.label(caption, box, _CAPTION, "bottom")

        def draw_named() -> None:
            name, code = Style("serif", 21, True, leading=1.1), Style("sans", 21, True, leading=1.1)
            pen.label(holder.name, part(upper, 0, 0.72), name, what=for_name.lower())
            pen.label(
                holder.code,
                part(upper, 0.75, 1),
                replace(code, align="right"),
                what=for_code.lower(),
            )

        def draw_captions() -> None:
            own = Style("sans", 8.5, True, colour=self._look.accent, leading=1.15)
            pen.label(holder.group, part(lower, 0, 0.8), own, what=for_group.lower())
            pen.label(for_code, part(lower, 0.8, 1), _RIGHT_CAPTION)

        if holder.spare:
            pen.reuse("blanks", draw_blanks)
        else:
            pen.reuse(("holder", holder.code), draw_named)
            pen.reuse(("group", holder.group), draw_captions)


def _millimetres(points: float) -> float:
    return round(points / MM, 2)


def _square(box: Box) -> Square:
    return Square(*map(_millimetres, box[:3]))
