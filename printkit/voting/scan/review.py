"""The review PDF: each doubtful ballot, with a picture of every doubtful place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from printkit.event.records import digest
from printkit.papers.layouts.document import Document
from printkit.papers.layouts.form_map import FormMap
from printkit.papers.paper import Item, Paper, Printout
from printkit.papers.press import Press
from printkit.pdf.blocks import Setter, Slice
from printkit.pdf.colour import INK, MUTED, RULE
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import Picture
from printkit.pdf.text import Span, Style
from printkit.voting.scan.assembling import ScannedBallot, ScannedPage
from printkit.voting.scan.findings import CORRECTION, MOST_DOUBTS, Doubt
from printkit.voting.scan.pages import CLOSE_UP, PageImages

_BESIDE_THE_PAGE = 5
_PAGE_HEIGHT = 138 * MM
_GAP = 6 * MM
_CAPTION_HEIGHT = 6.5 * MM
_CAPTIONS = {
    Doubt.FAINT: "faint or small",
    Doubt.HEAVY: "heavier than the rest",
    Doubt.OUTSIDE: "outside the box",
    Doubt.CORRECTED: "crossed",
    Doubt.STREAK: "streaked",
    Doubt.HIDDEN: "hidden or unclear",
}


class ReviewRow(NamedTuple):
    row: int
    ballot: ScannedBallot


def pages_to_show(ballot: ScannedBallot) -> Sequence[ScannedPage]:
    """Leave out a long ballot's unmarked pages, unless it has no others."""
    marked = [page for page in ballot.pages if page.clear or page.doubts]
    return marked if marked and not ballot.pages[0].tag.spare else ballot.pages


def close_ups(page: ScannedPage) -> list[str]:
    return list(page.doubts)[:MOST_DOUBTS]


def review_pdf(
    press: Press,
    title: str,
    workbook: str,
    waiting: Sequence[ReviewRow],
    maps: Mapping[str, FormMap],
    images: Mapping[str, PageImages],
) -> bytes:
    """Render the review. A page that came in an earlier run has no image."""
    items = []
    for number, ballot in waiting:
        voter = ballot.row.voter
        pages = pages_to_show(ballot)
        shown = [page for page in pages if page.reading.digest in images]
        context = {
            "row": number,
            "workbook": workbook,
            "voter": voter,
            "votes": ballot.row.votes,
            "doubts": ballot.row.doubts,
            "earlier": [str(page.reading.place) for page in pages if page not in shown],
            "unmarked": sorted({page.tag.page for page in ballot.pages if page not in pages}),
            "pictures": [
                _PageFigure(page, maps[page.tag.map_name], images[page.reading.digest], ballot)
                for page in shown
            ],
        }
        who = f"{voter.code} {voter.name}" if voter else "No name"
        items.append(Item(context, f"Row {number}: {who}"))
    paper = Paper("scan-review", title, "score", "control", Document(title_scale=2), lambda _: ())
    return paper.layout.render(press, paper, Printout(items))[0].data


@dataclass(frozen=True)
class _PageFigure:
    """This draws a page with its marks ringed, and the close-ups beside it."""

    page: ScannedPage
    form: FormMap
    images: PageImages
    ballot: ScannedBallot

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        across, down = self.form.size
        scale = min(_PAGE_HEIGHT / down, 0.6 * width / across)
        left = across * scale + _GAP
        each = min(width - left, 62 * MM)
        step = each * CLOSE_UP[1] / CLOSE_UP[0] + _CAPTION_HEIGHT
        codes = list(self.images.boxes)
        beside, below = codes[:_BESIDE_THE_PAGE], codes[_BESIDE_THE_PAGE:]
        accent = setter.look.accent

        def draw_page(pen: Pen, x: float, y: float) -> None:
            self._draw_page(pen, Box(x, y, across * scale, down * scale), accent)
            for index, code in enumerate(beside):
                self._draw_close_up(pen, code, x + left, y + index * step, each)
            caption = Box(x, y + down * scale + MM, width, 7 * MM)
            tag, source = self.page.tag, str(self.page.reading.place)
            named = f"Page {tag.page} of {tag.pages}, from {source[-120:]}"
            pen.label(named, caption, Style("sans", 7.5, colour=MUTED), "top")

        third = (width - 2 * _GAP) / 3

        def draw_three(three: Sequence[str], pen: Pen, x: float, y: float) -> None:
            for index, code in enumerate(three):
                self._draw_close_up(pen, code, x + index * (third + _GAP), y, third)

        height = max(down * scale + 5 * MM, len(beside) * step)
        return [
            Slice(height, draw_page, above=3 * MM, below=3 * MM),
            *(Slice(step, partial(draw_three, below[n : n + 3])) for n in range(0, len(below), 3)),
        ]

    def _draw_page(self, pen: Pen, frame: Box, accent: str) -> None:
        pen.picture(_picture(self.images.page), frame)
        pen.rect(frame, stroke=RULE)
        scale = frame.width / self.form.size[0]
        boxes = {**self.form.pages[self.page.tag.page - 1], CORRECTION: self.form.correction}
        for code, (x, y, side) in boxes.items():
            box = Box(frame.x + x * scale, frame.y + y * scale, side * scale, side * scale)
            if code in self.page.doubts:
                pen.rect(box.inset(-2.8 * scale), stroke=accent, weight=1.8)
            elif code in self.page.clear:
                pen.circle(box.centre, side * scale, stroke=accent, weight=0.5)

    def _draw_close_up(self, pen: Pen, code: str, x: float, y: float, width: float) -> None:
        frame = Box(x, y, width, width * CLOSE_UP[1] / CLOSE_UP[0])
        pen.picture(_picture(self.images.boxes[code]), frame)
        pen.rect(frame, stroke=RULE)
        votes = self.ballot.row.votes
        verdict = ""
        if code != CORRECTION and votes is not None:
            verdict = ", included" if code in votes else ", left out"
        name = code if len(code) < 13 else "…" + code[-11:]
        if code == CORRECTION:
            name = "Changed mind"
        spans = Span(name, bold=True), Span(f" {_CAPTIONS[self.page.doubts[code]]}{verdict}")
        caption = Box(x, frame.bottom + 0.6 * MM, width, _CAPTION_HEIGHT - 0.6 * MM)
        pen.label(spans, caption, Style("sans", 8, colour=INK, leading=1.1), "top")


def _picture(jpeg: bytes) -> Picture:
    return Picture("", digest(jpeg), jpeg, 0, 0)
