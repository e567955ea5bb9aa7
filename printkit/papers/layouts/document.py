"""The document layout: Markdown flowing over as many pages as it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from printkit.language import phrase
from printkit.papers.layouts import header_footer
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.piles import rendered_packs
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Setter
from printkit.pdf.colour import MUTED
from printkit.pdf.flow import Page, paginate
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Align, Style

_EDGE = 11 * MM
_FINE = Style("sans", 7.5, colour=MUTED, leading=1.38, align="centre")


@dataclass(frozen=True)
class Document:
    size: float = 10.5
    """This is the size of the prose, in points."""
    margin: float = 20 * MM
    landscape: bool = False
    title_scale: float = 2.6
    align: Align = "left"
    packs: bool = False
    """Each item is one person's, and starts on a fresh sheet also when printed double-sided."""
    alike: bool = False
    """Every item gets as many pages as the longest, so that thickness gives nothing away."""
    single_sided: bool = False
    content: Callable[[Press, Item], list[Block]] | None = None
    """This makes an item's blocks, in place of the paper's template."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        sheet = press.settings.paper.turned() if self.landscape else press.settings.paper
        frame = Box(0, 0, *sheet).inset(min(self.margin, sheet.width / 10), _EDGE)
        header, footer = header_footer.boxes(frame)
        body = Box(frame.x, header.bottom + 7 * MM, frame.width, footer.y - header.bottom - 11 * MM)
        look = Look(press.theme.accent, self.size, align=self.align, title_scale=self.title_scale)
        setters = Setter(press.fonts, look), Setter(press.fonts, look.tightened())
        title = printout.title or paper.title
        pen = press.pen(title)

        def pages_of(item: Item) -> list[Page]:
            with paper.fitting(press, item):
                if self.content:
                    blocks = self.content(press, item)
                else:
                    blocks = press.blocks(paper.template_name, item.context)
                return paginate(blocks, Size(body.width, body.height), *setters)
            return [Page()]

        peers = (printout.whole or printout.items) if self.alike else ()
        laid_out = {id(item): pages_of(item) for item in peers}
        least = max(map(len, laid_out.values()), default=0)
        draw_header = partial(
            header_footer.draw_header, pen, press, title, printout.provisional, header
        )
        lengths = []
        for item in printout.items:
            pages = laid_out.pop(id(item), None) or pages_of(item)
            pages += [Page()] * (least - len(pages))
            for number, page in enumerate(pages, 1):
                with pen.page(sheet), paper.fitting(press, item):
                    _bookmark(pen, item, page, number, len(pages))
                    pen.reuse("header", draw_header)
                    page.draw(pen, body.x, body.y)
                    count = page_number(number, len(pages))
                    header_footer.draw_footer(pen, paper, printout, item.label, count, footer)
            lengths.append(len(pages))
            if self.packs:
                draw_blank_side(pen, press, printout, len(pages), sheet, footer)
        # Printed on both sides, the items of any other file would share sheets.
        if self.single_sided or (len(lengths) > 1 and not self.packs):
            return [Rendered(pen.finish(), pages=pen.pages, sides="One")]
        return [rendered_packs(pen, press.settings, lengths)]


def page_number(number: int, count: int) -> str:
    return str(phrase("papers.page", number=number, count=count))


def draw_blank_side(
    pen: Pen, press: Press, printout: Printout, pages: int, sheet: Size, foot: Box
) -> None:
    """Add a blank page after a pack, if the next pack would otherwise start on its back."""
    if pages % press.settings.sides and len(printout.items) > 1:
        with pen.page(sheet):
            pen.reuse("blank", lambda: pen.label(str(phrase("papers.blank-side")), foot, _FINE))


def _bookmark(pen: Pen, item: Item, page: Page, number: int, count: int) -> None:
    if item.label and number == 1:
        pen.bookmark(item.label)
    elif not item.label and count > 2:
        for heading in filter(None, (placed.piece.heading for placed in page.placed)):
            pen.bookmark(heading)
