"""Breaking styled text into lines.

ReportLab's own paragraphs have no glyph fallback, read their text as markup and are too slow to
try at several sizes, so lines are broken here and ReportLab only draws them.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from printkit.matching import NO_BREAK_SPACES
from printkit.pdf import typefaces
from printkit.pdf.atoms import (
    Atom,
    Widget,
    fragments,
    from_the_right,
    in_visual_order,
    reads_right_to_left,
)
from printkit.pdf.colour import INK
from printkit.pdf.fonts import Family, Fonts, TextRun
from printkit.pdf.overflow import SMALLEST, Overflow

Align = Literal["left", "centre", "right"]

_KERNED_FROM = 14.0
_SMALL_SCALE = 0.85
_ICON_SCALE = 0.85
_IDEOGRAPH = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_STACKED, _STACKED_LEADING = "[\u0980-\u109f\u1780-\u17ff]", 1.55
"""Scripts from Bengali to Khmer pile signs above and below a letter, and need taller lines."""
_CLOSING = "、。，．！？：；）」』ー"
_SOFT_HYPHEN, _ZERO_WIDTH_SPACE = "\u00ad", "\u200b"
_GLUE = f"{NO_BREAK_SPACES}\u2011\u2060\ufeff"
_TOKEN = (  # Slow to compile, and plain text never needs it.
    rf"[\n\u00ad\u200b]|[^\S\n{_GLUE}]+|[{_IDEOGRAPH}][{_CLOSING}]*"
    rf"|(?:[^\s\u00ad\u200b{_IDEOGRAPH}]|[{_GLUE}])+"
)


class Span(NamedTuple):
    text: str = ""
    bold: bool = False
    italic: bool = False
    small: bool = False
    """Smaller and greyer, for an aside."""
    icon: str = ""
    widget: Widget | None = None


Text = str | tuple[Span, ...]


class Style(NamedTuple):
    family: Family = "serif"
    size: float = 10.5
    bold: bool = False
    italic: bool = False
    colour: str = INK
    leading: float = 1.25
    align: Align = "left"


class TextLine(NamedTuple):
    atoms: Sequence[Atom]
    width: float


class PlainLine(NamedTuple):
    """A line of Latin words in one face, as most are."""

    text: str
    width: float
    face: typefaces.Typeface
    size: float

    @property
    def atoms(self) -> Sequence[Atom]:
        return [Atom(self.width, TextRun(self.face, self.text, self.width / self.size), self.size)]


@dataclass(eq=False, slots=True)
class SetText:
    """Text broken into lines for a measure. Not frozen, only because that is slow to make."""

    lines: Sequence[TextLine | PlainLine]
    style: Style
    measure: float
    leading: float
    split_word: float
    """The width of the widest word that runs over two lines, or 0."""

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0.0)


class _Word(NamedTuple):
    space: Atom | None
    """The space before it, which a line break swallows."""
    atoms: list[Atom]
    new_line: bool = False
    hyphen: Atom | None = None
    """Printed if the line ends here, at a soft hyphen."""


def set_text(fonts: Fonts, text: Text, style: Style, measure: float = float("inf")) -> SetText:
    """Break `text` into lines no wider than `measure`. Nothing is ever dropped."""
    spans = (Span(text),) if isinstance(text, str) else text
    limit = measure + 0.01
    if plain := _plain_lines(fonts, spans, style, limit) or _latin_lines(
        fonts, spans, style, limit
    ):
        return SetText(plain, style, measure, style.size * style.leading, 0)
    lines: list[TextLine] = []
    line: list[Atom] = []
    used = split = 0.0
    last_hyphen = None
    whole = "".join([span.text for span in spans])
    backwards = reads_right_to_left(whole)
    for space, atoms, new_line, hyphen in _words(fonts, spans, style):
        limit = measure + 0.01 - (hyphen.width if hyphen else 0)
        width = atoms[0].width if len(atoms) == 1 else sum(atom.width for atom in atoms)
        gap = space.width if space and line else 0.0
        if new_line or (line and used + gap + width > limit):
            if last_hyphen and not (space or new_line):
                line.append(last_hyphen)
                used += last_hyphen.width
            lines.append(_finished(line, used, backwards))
            line, used = [], 0.0
        elif space and line:
            line.append(space)
            used += gap
        last_hyphen = hyphen
        if width <= limit:
            line += atoms
            used += width
            continue
        for fragment, clean in fragments(atoms, limit):
            part = sum(atom.width for atom in fragment)
            split = split if clean else max(split, width)
            if line and used + part > limit:
                lines.append(_finished(line, used, backwards))
                line, used = [], 0.0
            line += fragment
            used += part
    if line:
        lines.append(_finished(line, used, backwards))
    if backwards and style.align == "left" and len(lines) > 1:  # Each starts under the last.
        style, measure = style._replace(align="right"), max(line.width for line in lines)
    rooms = [span.widget.room for span in spans if span.widget]
    if len(lines) > 1 and re.search(_STACKED, whole):
        rooms.append(_STACKED_LEADING * style.size)
    return SetText(lines, style, measure, max([style.size * style.leading, *rooms]), split)


def fit_text(
    fonts: Fonts, text: Text, style: Style, width: float, height: float, what: str = "the text"
) -> SetText:
    """The text at the largest size, up to the style's, that fits with every word whole."""
    size = style.size
    while True:
        sized = style if size == style.size else style._replace(size=size)
        attempt = set_text(fonts, text, sized, width)
        fits = attempt.height <= height + 0.01
        if fits and (not attempt.split_word or size <= SMALLEST):
            return attempt
        if size <= SMALLEST:
            raise Overflow(what, attempt.height / height - 1)
        size = max(SMALLEST, round(size * 0.94, 1))


def widest_word(fonts: Fonts, text: Text, style: Style) -> float:
    words = _words(fonts, (Span(text),) if isinstance(text, str) else text, style)
    parts = ([*word.atoms, word.hyphen] for word in words)
    return max((sum(atom.width for atom in atoms if atom) for atoms in parts), default=0.0)


def _plain_lines(
    fonts: Fonts, spans: Sequence[Span], style: Style, limit: float
) -> list[PlainLine] | None:
    """A short cut for most text, which is Latin words in one face."""
    if len(spans) != 1 or style.size >= _KERNED_FROM:
        return None
    (text, bold, italic, small, icon, widget), size = spans[0], style.size
    if small or icon or widget:
        return None
    latin = fonts.latin(style.family, style.bold or bold, style.italic != italic)
    try:
        words, edges = latin.measured(text)
    except KeyError:
        return None
    space, face, lines, start = latin.widths[" "], latin.face, [], 0
    room, count = limit / size + space, len(words)
    while start < count:
        left = edges[start]
        end = bisect_right(edges, left + room, start) - 1
        if end <= start:
            return None
        width = (edges[end] - left - space) * size
        lines.append(tuple.__new__(PlainLine, (" ".join(words[start:end]), width, face, size)))
        start = end
    return lines


def _latin_lines(
    fonts: Fonts, spans: Sequence[Span], style: Style, limit: float
) -> list[TextLine] | None:
    """A short cut for Latin words in several faces: an atom for a phrase, not for each word."""
    size, text = style.size, "".join([span.text for span in spans])
    if size >= _KERNED_FROM or "  " in text or text != text.strip():
        return None
    parts: list[tuple[typefaces.Typeface, int, int]] = []
    widths = [0.0]
    for span in spans:
        latin = fonts.latin(style.family, style.bold or span.bold, style.italic != span.italic)
        if span.small or span.icon or span.widget or not latin.covers(span.text):
            return None
        parts.append((latin.face, len(widths) - 1, len(widths) - 1 + len(span.text)))
        widths += map(latin.widths.__getitem__, span.text)
    edges = list(accumulate(widths))
    lines, start = [], 0
    while start < len(text):
        end = bisect_right(edges, edges[start] + limit / size) - 1
        end = end if end == len(text) else text.rfind(" ", start, end + 1)
        if end <= start:
            return None
        atoms = []
        for face, first, last in parts:
            first, last = first if first > start else start, last if last < end else end
            if first < last:
                phrase, ems = text[first:last], edges[last] - edges[first]
                run = TextRun(face, phrase.replace("\u00a0", " "), ems)
                atoms.append(Atom(ems * size, run, size))
        lines.append(TextLine(atoms, (edges[end] - edges[start]) * size))
        start = end + 1
    return lines


def _words(fonts: Fonts, spans: Sequence[Span], style: Style) -> list[_Word]:
    words: list[_Word] = []
    space: Atom | None = None
    joins = False  # Whether the next atoms continue the last word, as in **bold**ly.
    glued = False  # Whether the last word ends with a no-break character.
    for span in spans:
        size = max(SMALLEST, style.size * _SMALL_SCALE) if span.small else style.size
        bold, italic = style.bold or span.bold, style.italic != span.italic
        look = (style.family, bold, italic, size >= _KERNED_FROM)
        [blank] = fonts.runs(" ", *look)
        own_space = Atom(blank.width * size, blank, size, span.small)
        for token in [""] if span.icon or span.widget else re.findall(_TOKEN, span.text):
            if token == "\n":
                words.append(_Word(None, [], new_line=True))
                space, joins, glued = None, False, False
                continue
            if token in (_SOFT_HYPHEN, _ZERO_WIDTH_SPACE):
                if token == _SOFT_HYPHEN and joins:
                    [dash] = fonts.runs("-", *look)
                    hyphen = Atom(dash.width * size, dash, size, span.small)
                    words[-1] = words[-1]._replace(hyphen=hyphen)
                joins = glued = False
                continue
            if token.isspace() and token[0] not in _GLUE:
                space, joins, glued = own_space, False, False
                continue
            if token:
                runs = fonts.runs(token.replace("\u00a0", " "), *look)
                atoms = [Atom(run.width * size, run, size, span.small) for run in runs]
            else:
                atoms = [_object(fonts, span, size, style.colour)]
            ideograph = token >= "\u2e80" and unicodedata.east_asian_width(token[0]) in "WF"
            glued |= bool(words and token) and not space and token[0] in _GLUE
            if glued or (joins and not ideograph):
                words[-1].atoms.extend(atoms)
            else:
                words.append(_Word(space, atoms))
            space, joins, glued = None, not ideograph, bool(token) and token[-1] in _GLUE
    return words


class _OwnIcon(NamedTuple):
    name: str
    width: float
    colour: str
    room: float = 0

    def draw(self, pen: Any, x: float, baseline: float, size: float) -> None:
        pen.icon(self.name, (x + self.width / 2, baseline - 0.33 * size), size, self.colour)


def _object(fonts: Fonts, span: Span, size: float, colour: str) -> Atom:
    if span.icon in fonts.own_icons:
        span = Span(widget=_OwnIcon(span.icon, 1.05 * size, colour))
    if span.widget:
        return Atom(span.widget.width, None, size, widget=span.widget)
    face, glyph = typefaces.icon_face(), typefaces.icons()[span.icon]
    size = max(SMALLEST, size * _ICON_SCALE)
    return Atom(face.width(glyph) * size, TextRun(face, glyph, face.width(glyph)), size, span.small)


def _finished(atoms: list[Atom], width: float, is_right_to_left: bool) -> TextLine:
    if is_right_to_left:
        atoms = from_the_right(atoms)
        return TextLine(atoms, sum(atom.width for atom in atoms))
    backwards = [i for i, atom in enumerate(atoms) if atom.run and atom.run.right_to_left]
    return TextLine(in_visual_order(atoms, backwards) if backwards else atoms, width)
