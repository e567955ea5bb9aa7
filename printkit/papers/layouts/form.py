"""The form layout: a list of choices with a box each, for people to cross and a scanner to read.

Every item of a printout shows the same list. Its context holds `question`, `holder` and
`captions`, and whatever the templates need, which is taken from the first item.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from printkit.language import phrase
from printkit.papers.layouts import form_marks, form_parts, header_footer
from printkit.papers.layouts.document import draw_blank_side, page_number
from printkit.papers.layouts.form_grid import Band, bands
from printkit.papers.layouts.form_map import FormMap, Square, Tag, holder_token, spare_token
from printkit.papers.layouts.form_parts import Captions, FormHolder, FormQuestion, part
from printkit.papers.layouts.form_rows import BOX_SIDE, CLEARANCE, Rows, Strip
from printkit.papers.layouts.header_footer import HEADER_HEIGHT
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.piles import rendered_packs
from printkit.papers.press import Press
from printkit.pdf.blocks import Break, Setter
from printkit.pdf.colour import RULE
from printkit.pdf.flow import Page, Placed, fit, paginate, stack
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.text import Span
from printkit.problems import Message, Place, Refusal, Remedy

_NARROWEST_COLUMN = 80 * MM
_ROOMY, _CLOSE = 10.0, 8.6
_QUIET = 4 * MM
_LONG_LIST = 150
"""With more choices than this, a compact form's instructions are set smaller."""


@dataclass(frozen=True)
class Form:
    correction_template: str
    """This template is printed beside the box that asks for a person to read the form."""
    compact: bool = False
    """A compact form is one page of codes, without their wording."""
    largest: float = _ROOMY
    """The wording is set at this size where there is room."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        with paper.fitting(press, Item()):
            forms = _FormPrinter(self, press, paper, printout)
            for item in printout.items:
                with paper.fitting(press, item):
                    forms.draw(item)
            packs = [len(forms.map.pages)] * len(printout.items)
            records = {forms.map.record_name: forms.map.record()}
            return [replace(rendered_packs(forms.pen, press.settings, packs), records=records)]
        return []

    def pages(self, press: Press, template: str, item: Item, roomiest: bool) -> list[Page]:
        """Lay out the form. With `roomiest`, enlarge it as far as takes no more pages."""
        question, body = item.context["question"], _Frame(press.settings.paper).body
        instructions = press.blocks(template, item.context)
        setter = Setter(press.fonts, Look(press.theme.accent, 10, leading=1.3, spacing=0.9))
        if self.compact:
            close = Setter(press.fonts, setter.look._replace(size=9, leading=1.15))
            is_long = len(question.choices) > _LONG_LIST
            page = stack(instructions, body.width, close if is_long else setter)
            return [_with_bands(page, question, setter, body)]
        most = max(1, int(body.width // _NARROWEST_COLUMN))

        def poured(columns: int, size: float) -> list[Page]:
            blocks = [*instructions, Break(columns=columns), Rows(question, size)]
            return paginate(blocks, Size(body.width, body.height), setter, setter)

        best = poured(most, _CLOSE)
        settings = (most, (_CLOSE + _ROOMY) / 2), (most, _ROOMY), (1, _ROOMY), (1, self.largest)
        for columns, size in dict.fromkeys(settings):
            if not roomiest or len(roomier := poured(columns, size)) > len(best):
                break
            best = roomier
        return best


def _with_bands(page: Page, question: FormQuestion, setter: Setter, body: Box) -> Page:
    top = page.height + (1.5 * MM if len(question.choices) > _LONG_LIST else 4 * MM)
    found = bands(question, setter, body.width, body.height - top)
    if found is None:
        fault = f"the codes of the {question.scope} list do not fit on one side. Use shorter codes"
        remedy = Remedy(
            ', or under [print] choose larger paper or ballots = "write-in".',
            ", or choose larger paper or write-in ballots.",
            "settings",
        )
        raise Refusal(Place("event.toml"), Message(fault, remedy))
    for piece in found:
        page.placed.append(Placed(piece, 0, top))
        top += piece.height + piece.below
    return page


class _Frame:
    def __init__(self, sheet: Size) -> None:
        top, bottom = form_marks.tag_boxes(sheet)
        left, width = bottom.x, top.right - bottom.x
        beside = width - top.width - _QUIET
        self.header = Box(left, top.bottom - HEADER_HEIGHT, beside, HEADER_HEIGHT)
        self.name_line = Box(left, top.bottom + 3 * MM, width, 13 * MM)
        start = self.name_line.bottom + 3 * MM
        self.body = Box(left, start, width, bottom.y - 3 * MM - start)
        self.footer = Box(bottom.right + _QUIET, bottom.y, beside, 10.5 * MM)
        self.correction = Box(self.footer.x, self.footer.y + CLEARANCE, BOX_SIDE, BOX_SIDE)
        self.count = Box(self.footer.right - 24 * MM, self.footer.y + 2.4 * MM, 24 * MM, 7 * MM)
        start = self.correction.right + CLEARANCE
        self.advice = Box(start, self.footer.y + MM, self.count.x - 2 * MM - start, 9.4 * MM)


class _FormPrinter:
    def __init__(self, form: Form, press: Press, paper: Paper, printout: Printout) -> None:
        self._press, self._printout, self._compact = press, printout, form.compact
        self._sheet = press.settings.paper
        self._frame = _Frame(self._sheet)
        self._title = printout.title or paper.title
        context = printout.items[0].context
        self._captions: Captions = context["captions"]
        self._pages = form.pages(press, paper.template_name, printout.items[0], roomiest=True)
        self._groups = [{g for row, _, _ in self._rows(p) for g in row.groups} for p in self._pages]
        self._advice = fit(
            press.fonts,
            press.blocks(form.correction_template, context),
            Look(press.theme.accent, 8, "sans", leading=1.2),
            self._frame.advice,
            f"the text of {form.correction_template}",
        )
        self._boxes = [
            {code: box for row, x, y in self._rows(page) for code, box in row.boxes(x, y).items()}
            for page in self._pages
        ]
        # The scanner compares the boxes of a page, so this one is as large as the rest.
        side = next((box.width for page in self._boxes for box in page.values()), BOX_SIDE)
        self._correction = self._frame.correction._replace(width=side, height=side)
        self.map = self._map(context["question"])
        self.pen = press.pen(self._title)

    def draw(self, item: Item) -> None:
        pen, count = self.pen, len(self._pages)
        holder: FormHolder = item.context["holder"]
        token = spare_token(holder.spare) if holder.spare else holder_token(holder.code)
        for number in range(1, count + 1):
            with pen.page(self._sheet):
                if number == 1:
                    pen.bookmark(item.label)
                if holder.group and holder.group in self._groups[number - 1]:
                    pen.reuse((number, holder.group), partial(self._draw_own, number, holder.group))
                else:
                    self._show_page(number)
                self._draw_holder(holder)
                tag = Tag(self.map.round, self.map.name, token, number, count)
                form_marks.draw_tags(pen, tag, self._sheet)
        foot = self._frame.footer._replace(x=0, width=self._sheet.width)
        draw_blank_side(pen, self._press, self._printout, count, self._sheet, foot)

    def _rows(self, page: Page) -> Iterator[tuple[Strip | Band, float, float]]:
        body = self._frame.body
        for piece, x, y in page.placed:
            if isinstance(piece.draw, Strip | Band):
                yield piece.draw, body.x + x, body.y + y

    def _map(self, question: FormQuestion) -> FormMap:
        return FormMap(
            question.round,
            question.scope,
            question.fingerprint,
            (_millimetres(self._sheet.width), _millimetres(self._sheet.height)),
            [_square(box) for box in form_marks.marker_boxes(self._sheet)],
            [_square(box) for box in form_marks.tag_boxes(self._sheet)],
            _square(self._correction),
            [{code: _square(box) for code, box in page.items()} for page in self._boxes],
        )

    def _draw_own(self, number: int, group: str) -> None:
        if self._compact:
            self._show_page(number)
        for row, x, y in self._rows(self._pages[number - 1]):
            if group in row.groups:
                row.draw_as_own(self.pen, x, y, group)
        if not self._compact:
            self._show_page(number)

    def _show_page(self, number: int) -> None:
        self.pen.reuse(number, partial(self._draw_page, self._pages[number - 1], number))

    def _draw_page(self, page: Page, number: int) -> None:
        pen, frame, count = self.pen, self._frame, len(self._pages)
        pen.reuse("frame", self._draw_frame)
        page.draw(pen, frame.body.x, frame.body.y)
        if number > 1:
            self._draw_rule(frame.body, frame.body.y - 2 * MM)
        onward = f"\n{phrase('papers.more-follows')}" if number < count else ""
        spans = Span(page_number(number, count)), Span(onward, bold=True)
        pen.label(spans, frame.count, form_parts.RIGHT_CAPTION)

    def _draw_frame(self) -> None:
        pen, frame = self.pen, self._frame
        form_marks.draw_markers(pen, self._sheet)
        header_footer.draw_header(pen, self._press, self._title, False, frame.header)
        self._draw_rule(frame.footer, frame.footer.y)
        form_parts.draw_box(pen, self._correction)
        top = frame.advice.centre[1] - self._advice.height / 2
        self._advice.draw(pen, frame.advice.x, top)

    def _draw_rule(self, across: Box, level: float) -> None:
        self.pen.line((across.x, level), (across.right, level), colour=RULE, weight=0.35)

    def _draw_holder(self, holder: FormHolder) -> None:
        pen, line, captions = self.pen, self._frame.name_line, self._captions
        upper = line._replace(height=9.4 * MM)
        lower = Box(line.x, upper.bottom, line.width, line.height - upper.height)

        def draw_blanks() -> None:
            for caption, span in zip(captions, ((0, 0.48), (0.51, 0.77), (0.8, 1)), strict=True):
                if caption:
                    form_parts.draw_blank(pen, caption, part(lower, *span))

        if holder.spare:
            pen.reuse("blanks", draw_blanks)
            return
        shown = holder
        if holder.name == holder.code:
            shown, captions = holder._replace(code=""), captions._replace(code="")
        name = partial(form_parts.draw_name, pen, shown, captions, upper, 21)
        if len(self._pages) > 1:
            pen.reuse(("holder", holder.code), name)
        else:
            name()
        accent = self._press.theme.accent
        group = partial(form_parts.draw_group, pen, holder.group, captions, lower, accent)
        pen.reuse(("group", holder.group, captions.code), group)


def _millimetres(points: float) -> float:
    return round(points / MM, 2)


def _square(box: Box) -> Square:
    return Square(*map(_millimetres, box[:3]))
