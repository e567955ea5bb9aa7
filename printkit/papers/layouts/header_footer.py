"""The header and footer of every document page."""

from printkit.language import phrase
from printkit.papers.paper import Paper, Printout
from printkit.papers.press import Press
from printkit.pdf.colour import INK, MUTED, RULE, WHITE
from printkit.pdf.geometry import MM, Box
from printkit.pdf.pen import Pen
from printkit.pdf.text import Span, Style

HEADER_HEIGHT = 9 * MM
FOOTER_HEIGHT = 7 * MM

_WIDEST_LOGO = 42 * MM


def boxes(frame: Box) -> tuple[Box, Box]:
    footer = Box(frame.x, frame.bottom - FOOTER_HEIGHT, frame.width, FOOTER_HEIGHT)
    return frame._replace(height=HEADER_HEIGHT), footer


def draw_header(pen: Pen, press: Press, title: str, provisional: bool, box: Box) -> None:
    accent = press.head_accent
    row = box._replace(height=box.height - 1.5 * MM)
    middle = row.centre[1]
    left, right = row.x + 8 * MM, row.right
    if press.logo:
        room = Box(row.x, row.y - 0.7 * MM, min(_WIDEST_LOGO, row.width / 4), row.height + 0.7 * MM)
        left = press.logo.draw(pen, room).right + 3 * MM
    else:
        pen.circle((row.x + 3 * MM, middle), 3 * MM, fill=accent)
        pen.icon(press.theme.emblem, (row.x + 3 * MM, middle), 8.5, WHITE)
    if provisional:
        badge = Box(right - 27 * MM, middle - 2.6 * MM, 27 * MM, 5.2 * MM)
        pen.rect(badge, fill=INK, radius=1.5)
        style = Style("sans", 8.5, True, colour=WHITE, align="centre")
        pen.label(str(phrase("papers.provisional")), badge, style)
        right = badge.x - 3 * MM
    style = Style("sans", 9, True, colour=accent, leading=1.1)
    room = Box(left, row.y, (right - left) * 0.62, row.height)
    left += pen.label(press.title, room, style, what="the event's title").width + 4 * MM
    style = Style("sans", 8.5, colour=MUTED, leading=1.1, align="right")
    pen.label(title, Box(left, row.y, right - left, row.height), style, what="the paper's title")
    draw_head_rule(pen, press, box)


def draw_head_rule(pen: Pen, press: Press, head: Box) -> None:
    if press.event_press:
        pen.rect(Box(head.x, head.bottom - 0.3 * MM, head.width, 1.8 * MM), fill=press.theme.fill)
    else:
        ends = (head.x, head.bottom), (head.right, head.bottom)
        pen.line(*ends, colour=press.theme.accent, weight=0.8)


def draw_footer(
    pen: Pen, paper: Paper, printout: Printout, label: str, page: str, box: Box
) -> None:
    audience = "control" if printout.provisional else paper.audience
    caution = "" if audience == "public" else str(phrase(f"papers.{audience}"))
    details = " · ".join(str(part) for part in (label, printout.stamp) if part)
    spans = (Span(caution, bold=True), Span(f" · {details}" if caution and details else details))
    pen.line((box.x, box.y), (box.right, box.y), colour=RULE, weight=0.35)
    row = Box(box.x, box.y + 0.8 * MM, box.width, box.height - 0.8 * MM)
    style = Style("sans", 7.5, colour=MUTED, leading=1.15)
    pen.label(spans, row._replace(width=row.width - 24 * MM), style, "top", "the footer")
    pen.label(page, row, Style("sans", 7.5, colour=MUTED, leading=1.15, align="right"), "top")
