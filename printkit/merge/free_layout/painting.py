"""Drawing a layout's boxes on a face."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

from printkit.language import quoted
from printkit.merge.fields import Fields
from printkit.merge.free_layout.contents import Contents
from printkit.merge.free_layout.keys import ACCENT, CONTENTS, HAIRLINE, BoxValues
from printkit.merge.free_layout.layout import FreeLayout, LayoutBox, RawValue
from printkit.merge.free_layout.legibility import hard_to_read
from printkit.merge.free_layout.shapes import draw_shape
from printkit.papers.layouts.piece_sides import Face
from printkit.papers.press import Press
from printkit.papers.theme import Theme
from printkit.pdf.colour import NAMED, WHITE, parse_colour
from printkit.pdf.geometry import MM, Box, Size
from printkit.pdf.pen import Pen
from printkit.pdf.text import Style, set_text
from printkit.problems import Answer, Message, did_you_mean

SAFE = 3 * MM
_WIDEST_BLEED = 5 * MM
_SLACK = 0.06 * MM
_TRIM_GUIDE, _SAFE_GUIDE, _BOX_GUIDE = "#FF0033", "#00A651", "#0091FF"
_judged: WeakKeyDictionary[Pen, set[FreeLayout | tuple[LayoutBox, bool]]] = WeakKeyDictionary()
"""For each file, this holds the layouts and boxes whose contrast needs no second check."""


def paint_layout(pen: Pen, press: Press, layout: FreeLayout, fields: Fields, face: Face) -> None:
    """Paint one face. Report faults at the layout's line or the field's cell."""
    painter = _Painter(pen, press, fields, face, layout.printed_fields)
    ground = painter.background(layout.background) if layout.background else WHITE
    if layout not in (judged := _judged.setdefault(pen, set())):
        row = (fields.each or fields.row).place() if layout.colours_vary else None
        for box, message, is_unseen in hard_to_read(ground, painter.shown(layout.boxes), row):
            if (box, is_unseen) in judged:
                continue
            judged.add((box, is_unseen))
            if is_unseen:
                meant = Answer("meant", "It is meant to be faint", "make its contrast 1.5 or more.")
                about = box.place.file, box.typed["text"].value
                press.problems.ask(box.place, message, "unseen text", meant, about=about)
            else:
                press.problems.warning(box.place, message, "low contrast")
        if not layout.colours_vary:
            judged.add(layout)
    for run in layout.runs:
        if run.alike:
            pen.reuse((run, face), partial(painter.boxes, run.boxes))
        else:
            painter.boxes(run.boxes)
    if press.guides:
        painter.guides(layout.boxes)
        draw_guides(pen, face)


def draw_guides(pen: Pen, face: Face) -> None:
    pen.rect(face.trim.inset(0.3), stroke=_TRIM_GUIDE, weight=0.6)
    x, y, _, _ = safe = face.trim.inset(SAFE)
    corners = (x, y), (safe.right, y), (safe.right, safe.bottom), (x, safe.bottom), (x, y)
    pen.line(*corners, colour=_SAFE_GUIDE, dash=2)


class _Painter:
    def __init__(
        self, pen: Pen, press: Press, fields: Fields, face: Face, printed: Sequence[str]
    ) -> None:
        self._printed = printed
        self._pen, self._press, self._fields, self._face = pen, press, fields, face
        self._contents = Contents(pen, press, fields)
        self._values: dict[LayoutBox, BoxValues | None] = {}

    def background(self, typed: RawValue) -> str:
        press, errors = self._press, self._press.problems.error_count
        name, bleed = typed.filled(self._fields).strip(), self._face.bleed
        if not name or press.problems.error_count > errors:
            return ""
        colour = press.theme.fill if name == ACCENT else "." not in name and parse_colour(name)
        if colour:
            self._pen.rect(bleed, fill=colour)
        elif "." not in name and not press.pictures.files.exists(name):
            wanted = "a picture, such as art/paper.png, or a colour's name or code, such as #FFFDF6"
            message = f"the background {quoted(name)} must be {wanted}.{did_you_mean(name, NAMED)}"
            press.problems.error(typed.source(self._fields), message)
        elif picture := press.pictures.load(name, place := typed.source(self._fields)):
            self._pen.picture(picture, picture.over(bleed))
            printed = picture.over(self._face.trim.inset(-press.settings.bleed))
            press.pictures.check_sharpness(picture, printed.width, place)
        return colour or ""

    def shown(self, boxes: Sequence[LayoutBox]) -> Iterator[tuple[LayoutBox, BoxValues]]:
        for box in boxes:
            if box not in self._values:
                is_shown = box.is_shown(self._fields, self._printed)
                found = box.values(self._fields) if is_shown else None
                self._values[box] = found and _with_accent(found, self._press.theme)
            if values := self._values[box]:
                yield box, values

    def boxes(self, boxes: Sequence[LayoutBox]) -> None:
        for box, values in self.shown(boxes):
            if self._is_on_the_face(box, values):
                self._turned(box, values)
                if values.two_ended:
                    with self._pen.moved(self._face.trim.width, self._face.trim.height, 180):
                        self._turned(box, values)

    def guides(self, boxes: Sequence[LayoutBox]) -> None:
        """Outline each box, with the line of the file on which it starts."""
        pen, style = self._pen, Style("sans", 7, colour=_BOX_GUIDE, leading=1)
        for box, values in self.shown(boxes):
            with pen.moved(*values.at.centre, values.rotation):
                at = _about_origin(values.at)
                pen.rect(at, stroke=_BOX_GUIDE, weight=0.4)
                pen.text(set_text(pen.fonts, str(box.place.row), style), at.x + 1, at.y + 0.5)

    def _is_on_the_face(self, box: LayoutBox, values: BoxValues) -> bool:
        trim = self._face.trim
        beyond, edge = _overhang(values.at, values.rotation, trim)
        if beyond <= _SLACK:
            return True
        is_art = box.typed.keys().isdisjoint(("text", "icon", "qr"))
        if is_art and beyond <= max(_WIDEST_BLEED, self._press.settings.bleed) + _SLACK:
            return True
        at = box.typed["at"]
        place = at.source(self._fields)
        what = "this box" if place == at.place else Message("the box in ", at.place)
        self._press.problems.error(
            place,
            what + f" runs {beyond / MM:.1f} mm off the {edge} of a face of "
            f"{Size(trim.width, trim.height)}. Its numbers are left, top, width and height.",
        )
        return False

    def _turned(self, box: LayoutBox, values: BoxValues) -> None:
        if not values.rotation:
            self._draw(box, values, values.at)
            return
        with self._pen.moved(*values.at.centre, values.rotation):
            self._draw(box, values, _about_origin(values.at))

    def _draw(self, box: LayoutBox, values: BoxValues, at: Box) -> None:
        pen, shape, (weight, stroke) = self._pen, values.shape, values.border
        fill, stroke = values.fill, stroke or values.colour
        content = next(filter(box.typed.__contains__, CONTENTS), "")
        if shape == "line":
            weight, stroke, fill = weight or HAIRLINE, values.border.colour or fill or stroke, ""
        elif not content and box.typed.keys().isdisjoint(("fill", "border")):
            fill = values.colour
        if fill:
            plain = shape == "rectangle" and not (values.radius or values.rotation or weight)
            ground = _into_bleed(at, self._face) if plain else at
            draw = partial(
                draw_shape, pen, shape, ground.inset(weight / 2), values.radius - weight / 2, fill
            )
            if values.opacity < 1:
                pen.faded((shape, ground, weight, values.radius, fill), values.opacity, draw)
            else:
                draw()
        if content:
            self._contents.draw(content, box, values, at)
        if weight:
            draw_shape(pen, shape, at, values.radius, "", stroke, weight)


def _about_origin(box: Box) -> Box:
    return Box(-box.width / 2, -box.height / 2, box.width, box.height)


@lru_cache(maxsize=1024)
def _with_accent(values: BoxValues, theme: Theme) -> BoxValues:
    colour = theme.accent if values.colour == ACCENT else values.colour
    fill, border = (theme.fill if c == ACCENT else c for c in (values.fill, values.border.colour))
    return values._replace(colour=colour, fill=fill, border=values.border._replace(colour=border))


@lru_cache(maxsize=1024)
def _overhang(at: Box, rotation: float, trim: Box) -> tuple[float, str]:
    cos, sin = (abs(part(math.radians(rotation))) for part in (math.cos, math.sin))
    across, down = at.width * cos + at.height * sin, at.width * sin + at.height * cos
    reach = Box(*at.centre, 0, 0).inset(-across / 2, -down / 2)
    return max(
        (-reach.x, "left"),
        (-reach.y, "top"),
        (reach.right - trim.right, "right"),
        (reach.bottom - trim.bottom, "bottom"),
    )


def _into_bleed(at: Box, face: Face) -> Box:
    """Extend a fill that meets the cut into the bleed, or a stray cut would leave a sliver."""
    trim, bleed = face
    left = bleed.x if at.x <= _SLACK else at.x
    top = bleed.y if at.y <= _SLACK else at.y
    right = bleed.right if at.right >= trim.right - _SLACK else at.right
    bottom = bleed.bottom if at.bottom >= trim.bottom - _SLACK else at.bottom
    return Box(left, top, right - left, bottom - top)
