"""A certificate: its template centred in a border, under the prize's emblem."""

from collections.abc import Sequence

from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.colour import WHITE
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen


class Certificate:
    """An item's context names the icon as `prize_icon`."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        sheet = press.settings.paper.turned()
        frame = Box(0, 0, *sheet).inset(12 * MM)
        pen = press.pen(paper.title)
        for item in printout.items:
            with pen.page(sheet), paper.fitting(press, item):
                pen.bookmark(item.label)
                _draw(pen, press, paper, item, frame)
        return [Rendered(pen.finish(), pages=pen.pages, sides="One")]


def _draw(pen: Pen, press: Press, paper: Paper, item: Item, frame: Box) -> None:
    accent, inner = press.theme.accent, frame.inset(2.5 * MM)
    pen.rect(frame, stroke=accent, weight=2.5)
    pen.rect(inner, stroke=accent, weight=0.5)
    for x in (inner.x + 5 * MM, inner.right - 5 * MM):
        for y in (inner.y + 5 * MM, inner.bottom - 5 * MM):
            pen.icon("diamond", (x, y), 9, accent)
    radius = frame.height / 15
    room = inner.inset(frame.width / 9, 9 * MM)
    drop = 2 * radius + 7 * MM
    look = Look(accent, 17, align="centre", title_scale=3.0)
    blocks = press.blocks(paper.template_name, item.context)
    words = fit(pen.fonts, blocks, look, room._replace(height=room.height - drop), "the wording")
    top = room.y + (room.height - drop - words.height) / 2
    centre = room.centre[0], top + radius
    if press.logo:
        press.logo.draw(pen, Box(*centre, 0, 0).inset(-3.5 * radius, -radius), 0.5)
    else:
        pen.circle(centre, radius, fill=accent)
        pen.circle(centre, radius - 1.3 * MM, stroke=WHITE, weight=0.6)
        pen.icon(item.context["prize_icon"], centre, 0.9 * radius, WHITE)
    words.draw(pen, room.x, top + drop)
