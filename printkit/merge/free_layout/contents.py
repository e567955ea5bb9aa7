"""What a box holds: text, a picture, icons or a QR code. Each fits, or is an error."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache, partial

from printkit.language import quoted
from printkit.merge.fields import Fields
from printkit.merge.free_layout.keys import BoxValues
from printkit.merge.free_layout.layout import LayoutBox, RawValue
from printkit.merge.free_layout.shapes import within_shape
from printkit.papers import markdown
from printkit.papers.press import Press
from printkit.pdf import typefaces
from printkit.pdf.blocks import Block, Paragraph
from printkit.pdf.colour import WHITE
from printkit.pdf.event_files import BadFileError
from printkit.pdf.fitting import fit_words, font_sizes, stack_within, text_overflow
from printkit.pdf.geometry import MM, SHARE, Box, Size
from printkit.pdf.look import Look
from printkit.pdf.overflow import SMALLEST, Overflow
from printkit.pdf.pen import Pen
from printkit.pdf.pictures import icon_name
from printkit.pdf.qr import qr_rows
from printkit.pdf.text import Style
from printkit.problem_kinds import DOES_NOT_FIT
from printkit.problems import Message

_TEXT_SIZE = 10.0
_PIP_GAP = 0.15
_QUIET_SQUARES = 3
_SMALLEST_SQUARE = 0.3 * MM


class Contents:
    def __init__(self, pen: Pen, press: Press, fields: Fields) -> None:
        self._pen, self._press, self._fields = pen, press, fields
        self._error = press.problems.error

    def draw(self, kind: str, box: LayoutBox, values: BoxValues, at: Box) -> None:
        margin = values.padding + (0 if kind == "image" else values.border.width)
        room = at.inset(margin) if margin else at
        if min(room.width, room.height) < (1 if kind == "image" else SMALLEST - 0.01):
            remedy = "Enlarge it, or give it less padding."
            self._error(box.place, f"this box is too small to hold any {kind}. {remedy}")
        elif kind == "text":
            self._text(box, values, room)
        elif kind == "image" and values.image:
            self._image(box.typed[kind], values, room)
        elif kind == "icon" and values.icon:
            self._icons(box.typed[kind], values, room)
        elif kind == "qr" and values.qr:
            self._qr(box.typed[kind], values, room)

    def _text(self, box: LayoutBox, values: BoxValues, room: Box) -> None:
        typed, fonts, problems = box.typed["text"], self._pen.fonts, self._press.problems
        errors = problems.error_count
        try:
            family = fonts.family(values.font)
        except BadFileError as fault:
            place = box.typed["font"].source(self._fields)
            self._error(place, f"the font {quoted(values.font)} {fault}")
            return
        picture, icon = partial(self._no_picture, typed), partial(self._no_icon, typed)
        hooks = markdown.Hooks(picture, icon, True, fonts.own_icons)
        blocks = self._fields.blocks(str(typed.value), typed.place, hooks)
        if not blocks or problems.error_count > errors:
            return
        try:
            self._set(blocks, values, family, room)
        except Overflow as overflow:
            place = typed.source(self._fields)
            where = "this box" if place == typed.place else Message("the box in ", box.place)
            message = Message("in ", where, f", {overflow}. Shorten it, or enlarge the box.")
            self._error(place, message, DOES_NOT_FIT)

    def _set(self, blocks: Sequence[Block], values: BoxValues, family: str, room: Box) -> None:
        pen, (style, space, share) = self._pen, _frame(values, family, room)

        def top(height: float) -> float:
            return room.y + (room.height - height) * (share if height <= room.height else 0.5)

        if len(blocks) == 1 and type(only := blocks[0]) is Paragraph and only.role == "body":
            text = fit_words(pen.fonts, only.spans, style, space, "text")
            pen.text(text, room.x, top(text.height))
            return
        look = Look(style.colour, style.size, family, style.align, style.leading, 0.75, 1.4)
        look = look._replace(ink=style.colour, bold=style.bold, italic=style.italic)
        for size in font_sizes(style.size):
            if page := stack_within(pen.fonts, blocks, look._replace(size=size), space):
                page.draw(pen, room.x, top(page.height))
                return
        raise text_overflow(pen.fonts, blocks, look, space)

    def _no_picture(self, typed: RawValue, name: str) -> None:
        message = f"the picture {quoted(name)} is not printed from text. Give it a box with image."
        self._error(typed.source(self._fields), message)

    def _no_icon(self, typed: RawValue, name: str) -> None:
        place = typed.place if name in str(typed.value) else typed.source(self._fields)
        self._error(place, markdown.unknown_icon(name, self._pen.fonts.own_icons))

    def _image(self, typed: RawValue, values: BoxValues, room: Box) -> None:
        pen, pictures, place = self._pen, self._press.pictures, typed.source(self._fields)
        picture = pictures.load(values.image, place)
        if picture is None:
            return
        whole = picture.over(room) if values.fit == "cover" else picture.inside(room)
        printed = (
            room if values.fit == "stretch" else _aligned(whole.width, whole.height, values, room)
        )
        with within_shape(pen, values.shape, room, values.radius - values.padding):
            pen.picture(picture, printed, values.colour)
        pictures.check_sharpness(picture, printed.width, place)

    def _icons(self, typed: RawValue, values: BoxValues, room: Box) -> None:
        pen = self._pen
        names = [icon_name(name) for name in re.findall(r"[^\s,;:]+", values.icon)]
        if self._is_icon(whole := icon_name(values.icon)):
            names = [whole]
        if unknown := [name for name in names if not self._is_icon(name)]:
            message = markdown.unknown_icon(unknown[0], pen.fonts.own_icons)
            self._error(typed.source(self._fields), message)
            return
        names *= values.repeat
        if not names:
            return
        breadth = max(map(pen.icon_width, set(names)))
        size, across = _pips(len(names), breadth, values.size or math.inf, room)
        if size < SMALLEST - 0.01:
            message = f"{len(names)} icons do not fit in this box, even at {SMALLEST:g} pt."
            self._error(typed.place, f"{message} Enlarge it.", DOES_NOT_FIT)
            return
        rows = [names[start : start + across] for start in range(0, len(names), across)]
        gap = _PIP_GAP * size
        step, down = breadth * size + gap, size + gap
        for number, row in enumerate(rows):
            block = _aligned(len(row) * step - gap, len(rows) * down - gap, values, room)
            for at, name in enumerate(row):
                centre = block.x + at * step + (step - gap) / 2, block.y + number * down + size / 2
                pen.icon(name, centre, size, values.colour)

    def _is_icon(self, name: str) -> bool:
        return name in self._pen.fonts.own_icons or name in typefaces.icons()

    def _qr(self, typed: RawValue, values: BoxValues, room: Box) -> None:
        try:
            rows = qr_rows(values.qr)
        except ValueError:
            self._error(typed.source(self._fields), "this is too long for a QR code. Shorten it.")
            return
        side, squares = min(room.width, room.height), len(rows) + 2 * _QUIET_SQUARES
        if side < squares * _SMALLEST_SQUARE:
            least = math.ceil(squares * _SMALLEST_SQUARE / MM)
            message = f"this QR code would be too fine to scan. Make its box {least} mm each way."
            self._error(typed.place, message, DOES_NOT_FIT)
            return
        ground = _aligned(side, side, values, room)
        self._pen.rect(ground, fill=WHITE)
        self._pen.squares(rows, ground.inset(side * _QUIET_SQUARES / squares))


@lru_cache(maxsize=1024)
def _frame(values: BoxValues, family: str, room: Box) -> tuple[Style, Size, float]:
    """Return the text's style, its space, and the share of any spare height that goes above it."""
    is_square, size = values.shape == "rectangle", values.size or _TEXT_SIZE
    align = values.align or ("left" if is_square else "centre")
    style = Style(family, size, values.bold, values.italic, values.colour, values.leading, align)
    # Half of the space between lines lies above the first, and half below the last.
    slack = max(0.0, style.leading - 1) * min(size, room.height)
    share = SHARE[values.valign or ("top" if is_square else "middle")]
    return style, Size(room.width, room.height + slack), share


def _aligned(width: float, height: float, values: BoxValues, room: Box) -> Box:
    x = room.x + (room.width - width) * SHARE[values.align or "centre"]
    y = room.y + (room.height - height) * SHARE[values.valign or "middle"]
    return Box(x, y, width, height)


@lru_cache(maxsize=256)
def _pips(count: int, breadth: float, largest: float, room: Box) -> tuple[float, int]:
    """Return the largest size at which the icons fit, and how many go in a row."""

    def size(rows: int) -> float:
        across = math.ceil(count / rows)
        wide, tall = across * (breadth + _PIP_GAP), rows * (1 + _PIP_GAP)
        return min(largest, room.width / (wide - _PIP_GAP), room.height / (tall - _PIP_GAP))

    rows = max(range(1, count + 1), key=size)
    return size(rows), math.ceil(count / rows)
