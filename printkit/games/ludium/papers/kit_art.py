"""How badges, cards, tokens, signs and slides are drawn. Their words come from their templates."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.papers.layouts.pieces import Face
from printkit.papers.paper import Item, Paper, Printout, Rendered
from printkit.papers.press import Press
from printkit.pdf.blocks import Block, Paragraph
from printkit.pdf.colour import INK, MUTED, WHITE, tint
from printkit.pdf.flow import fit
from printkit.pdf.geometry import MM, Box, millimetres
from printkit.pdf.look import Look
from printkit.pdf.pen import Pen
from printkit.pdf.text import Span, Style

BADGE = millimetres(90, 54)

_SLIDE = millimetres(288, 162)
_SIGN_MARGIN = 12 * MM
_NAME = Style("title", bold=True, leading=1.12, align="centre")


class _Wording(NamedTuple):
    """A template's parts. Each has its own room, so that a long name shrinks nothing else."""

    band: tuple[Span, ...]
    """The first `####` line."""
    title: tuple[Span, ...]
    icon: str
    """The first icon that is alone in its paragraph."""
    rest: list[Block]


def _wording(press: Press, template: str, item: Item) -> _Wording:
    parts: dict[str, tuple[Span, ...]] = {}
    rest = []
    for block in press.blocks(template, item.context):
        if isinstance(block, Paragraph):
            part = "icon" if len(block.spans) == 1 and block.spans[0].icon else block.role
            if part in ("eyebrow", "title", "icon") and part not in parts:
                parts[part] = block.spans
                continue
        rest.append(block)
    icon = parts["icon"][0].icon if "icon" in parts else press.theme.emblem
    return _Wording(parts.get("eyebrow", ()), parts.get("title", ()), icon, rest)


def _band(pen: Pen, press: Press, box: Box) -> str:
    """Fill a band with the accent, and return the colour to write on it in."""
    theme = press.theme
    if press.settings.low_ink:
        pen.line((box.x, box.bottom), (box.right, box.bottom), colour=theme.fill, weight=2.4)
        return theme.accent
    pen.rect(box, fill=theme.fill)
    return theme.on_fill


def _in_its_colour(press: Press, item: Item) -> Press:
    colours, district = item.context["colours"], item.context["district"]
    region = item.context.get("region")
    return press.in_colour(
        colours.districts[district.name] if district else colours.regions.get(region)
    )


def _head(pen: Pen, press: Press, face: Face, height: float) -> str:
    return _band(pen, press, face.bleed._replace(height=height - face.bleed.y))


def _rest(pen: Pen, press: Press, wording: _Wording, box: Box, size: float, drop: float) -> None:
    """`drop` is the share of the spare height that is left above the text."""
    look = Look(press.theme.accent, size, align="centre", leading=1.25, spacing=0.7)
    page = fit(press.fonts, wording.rest, look, box, "the text")
    page.draw(pen, box.x, box.y + (box.height - page.height) * drop)


def _badge_foot(pen: Pen, press: Press, box: Box) -> None:
    if not press.logo:
        _event_title(pen, press, box, 7.5)
        return
    room = Box(box.x, box.y - 1.2 * MM, 0.36 * box.width, box.height + 1.6 * MM)
    left = press.logo.draw(pen, room).right + 3 * MM
    style = Style("sans", 7.5, colour=MUTED, leading=1.0, align="right")
    pen.label(
        press.title, room._replace(x=left, width=box.right - left), style, what="the event's title"
    )


def _event_title(pen: Pen, press: Press, box: Box, size: float) -> None:
    style = Style("sans", size, colour=MUTED, leading=1.1, align="centre")
    pen.label(press.title, box, style, "bottom", "the event's title")


def paint_badge(pen: Pen, press: Press, item: Item, face: Face) -> None:
    press, wording = _in_its_colour(press, item), _wording(press, "badges.md", item)
    left, width = 4 * MM, face.trim.width - 8 * MM
    ink = _head(pen, press, face, 11 * MM)
    pen.icon(wording.icon, (left + 3 * MM, 5.7 * MM), 14, ink)
    band = Box(left + 8.5 * MM, 2.2 * MM, width - 8.5 * MM, 7 * MM)
    pen.label(wording.band, band, Style("sans", 12, True, colour=ink, leading=1.1))
    name = Box(left, 13 * MM, width, 19 * MM)
    pen.label(wording.title, name, _NAME._replace(size=23), what="the name")
    _rest(
        pen,
        press,
        wording,
        Box(left, name.bottom, width, (11.5 if press.logo else 12.5) * MM),
        12,
        0.2,
    )
    foot = Box(left, 45 * MM, width, 5.8 * MM)
    pen.reuse("event", lambda: _badge_foot(pen, press, foot))


def paint_power_card(pen: Pen, press: Press, item: Item, face: Face) -> None:
    press = _in_its_colour(press, item)
    wording, accent = _wording(press, "power-cards.md", item), press.theme.accent
    left, width, middle = 4.5 * MM, face.trim.width - 9 * MM, face.trim.centre[0]
    ink = _head(pen, press, face, 25 * MM)
    style = Style("sans", 13, True, colour=ink, leading=1.1, align="centre")
    pen.label(
        wording.band, Box(left, 2.8 * MM, width, 14.2 * MM), style, what="the district's name"
    )
    pen.circle((middle, 25 * MM), 7.5 * MM, fill=WHITE, stroke=accent, weight=1.2)
    pen.icon(wording.icon, (middle, 25 * MM), 21, accent)
    title = Box(left, 33 * MM, width, 11 * MM)
    pen.label(wording.title, title, _NAME._replace(size=15), what="the power's name")
    body = Box(left, title.bottom, width, face.trim.height - title.bottom - 4 * MM)
    _rest(pen, press, wording, body, 10, 0.2)


def paint_token(pen: Pen, press: Press, item: Item, face: Face) -> None:
    wording, accent = _wording(press, "tokens.md", item), press.theme.accent
    (x, y), radius = face.trim.centre, min(face.trim.width, face.trim.height) / 2 - 1.2 * MM
    # The larger coin is dark, or has a heavy rim, so that the two differ in greyscale.
    large = item.context["value"] > 1
    dark = large and not press.settings.low_ink
    ink = WHITE if dark else accent
    pen.circle((x, y), radius, accent if dark else "", accent, 3 if large and not dark else 0.9)
    pen.circle((x, y), radius * 0.88, stroke=ink, weight=0.4)
    pen.icon(wording.icon, (x, y - 0.5 * radius), 0.3 * radius, ink)
    value = Box(x - 0.7 * radius, y - 0.33 * radius, 1.4 * radius, 0.7 * radius)
    pen.label(wording.title, value, _NAME._replace(size=0.68 * radius, leading=1, colour=ink))
    caption = Box(x - 0.62 * radius, value.bottom - 1, 1.24 * radius, max(8.5, 0.26 * radius))
    pen.label(wording.band, caption, Style("sans", 7.5, True, False, ink, 1.1, "centre"))
    if wording.rest:
        press.problems.error(
            item.place, "a token has room only for an icon, a # line and a #### line. Shorten it."
        )


class Signs:
    """A landscape sheet each. A table's sign is printed twice, head to head, and folded."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        sheet, pen = press.settings.paper.turned(), press.pen(paper.title)
        whole = Box(0, 0, *sheet)
        for item in printout.items:
            wording = _wording(press, paper.template_name, item)
            with pen.page(sheet), paper.fitting(press, item):
                pen.bookmark(item.label)
                if item.context["district"]:
                    _tent(pen, _in_its_colour(press, item), wording, whole)
                else:
                    _sign(pen, _in_its_colour(press, item), wording, whole.inset(_SIGN_MARGIN))
        return [Rendered(pen.finish(), pages=pen.pages, sides="One")]


def _tent(pen: Pen, press: Press, wording: _Wording, sheet: Box) -> None:
    fold = sheet.centre[1]
    pen.line((_SIGN_MARGIN, fold), (sheet.right - _SIGN_MARGIN, fold), colour=MUTED, dash=3)
    side = Box(0, fold, sheet.width, fold).inset(_SIGN_MARGIN, 10.5 * MM)
    _sign(pen, press, wording, side)
    with pen.moved(sheet.width, sheet.height, 180):
        _sign(pen, press, wording, side)


def _sign(pen: Pen, press: Press, wording: _Wording, box: Box) -> None:
    unit = box.height / 100
    band = box._replace(height=19 * unit)
    if press.logo:
        left = press.logo.draw(pen, band._replace(width=0.28 * band.width)).right + 5 * unit
        band = band._replace(x=left, width=band.right - left)
    ink = _band(pen, press, band)
    for x in (band.x + 12 * unit, band.right - 12 * unit):
        pen.icon(wording.icon, (x, band.centre[1]), 10 * unit, ink)
    style = Style("sans", 9 * unit, True, colour=ink, leading=1.1, align="centre")
    pen.label(wording.band, band.inset(22 * unit, unit), style)
    name = Box(box.x, band.bottom + 3 * unit, box.width, 48 * unit)
    pen.label(wording.title, name, _NAME._replace(size=36 * unit, colour=INK), what="the name")
    below = Box(box.x, name.bottom, box.width, 21 * unit).inset(box.width / 20, 0)
    _rest(pen, press, wording, below, min(20, 6.5 * unit), 0.3)
    foot = Box(box.x, below.bottom + unit, box.width, 8 * unit)
    pen.line((foot.x, foot.y), (foot.right, foot.y), colour=tint(press.theme.accent, 0.4))
    _event_title(pen, press, foot, min(13, 4.6 * unit))


class SlideDeck:
    """A wide page for each slide, to be shown on a projector and not printed."""

    def render(self, press: Press, paper: Paper, printout: Printout) -> Sequence[Rendered]:
        pen = press.pen(paper.title)
        for number, item in enumerate(printout.items, 1):
            wording = _wording(press, paper.template_name, item)
            with pen.page(_SLIDE), paper.fitting(press, item):
                pen.bookmark(item.label)
                spacing = 0.7 if item.context["slide"].times else 2.6
                _slide(pen, press, wording, f"{number} / {len(printout.items)}", spacing)
        return [Rendered(pen.finish(), pages=pen.pages, sides="One", stands_in=True)]


def _slide(pen: Pen, press: Press, wording: _Wording, number: str, spacing: float) -> None:
    theme, whole = press.theme, Box(0, 0, *_SLIDE)
    panel = whole._replace(width=52 * MM)
    pen.rect(panel, fill=theme.fill)
    pen.icon(wording.icon, (panel.centre[0], 29 * MM), 62, theme.on_fill)
    page = Box(panel.right, 0, whole.width - panel.width, whole.height).inset(16 * MM, 10 * MM)
    foot = Box(page.x, page.bottom - 6 * MM, page.width, 6 * MM)
    small = Style("sans", 11, colour=theme.on_fill, leading=1.1, align="centre")
    pen.label(number, foot._replace(x=0, width=panel.width), small)
    if press.logo:
        logo = press.logo.draw(pen, Box(foot.x, foot.y - 3 * MM, 40 * MM, 10 * MM))
        foot = foot._replace(x=logo.right + 4 * MM, width=foot.right - logo.right - 4 * MM)
    pen.label(
        press.title, foot, small._replace(colour=MUTED, align="left"), what="the event's title"
    )
    title = Box(page.x, page.y + 8 * MM, page.width, 22 * MM)
    pen.label(wording.title, title, Style("title", 40, True, colour=theme.accent, leading=1.1))
    body = Box(page.x, title.bottom + 7 * MM, page.width, foot.y - title.bottom - 12 * MM)
    look = Look(theme.accent, 26, "sans", leading=1.25, spacing=spacing)
    fit(press.fonts, wording.rest, look, body, "the slide").draw(pen, body.x, body.y)
