"""Breaking styled text into lines.

ReportLab's own paragraphs have no glyph fallback, read their text as markup and are too slow to
try at several sizes, so lines are broken here and ReportLab only draws them.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from printkit.matching import NO_BREAK_SPACES
from printkit.pdf import typefaces
from printkit.pdf.atoms import (
    Atom,
    Widget,
    fragments,
    from_the_right,
    has_right_to_left,
    in_visual_order,
    reads_right_to_left,
)
from printkit.pdf.colour import INK
from printkit.pdf.fonts import FIRST_IDEOGRAPH, Family, Fonts, TextRun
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
_TOKEN = (
    rf"[\n\u00ad\u200b]|[^\S\n{_GLUE}]+|[{_IDEOGRAPH}][{_CLOSING}]*"
    rf"|(?:[^\s\u00ad\u200b{_IDEOGRAPH}]|[{_GLUE}])+"
)


class Span(NamedTuple):
    text: str = ""
    bold: bool = False
    italic: bool = False
    small: bool = False
    """Small text is also greyer. It is used for asides."""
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


@dataclass(slots=True)
class TextLine:
    atoms: Sequence[Atom]
    width: float


@dataclass(eq=False, slots=True)
class SetText:
    """This text has been broken into lines. `measure` is the width that they had to fit."""

    lines: Sequence[TextLine]
    style: Style
    measure: float
    leading: float
    split_word: float
    """This is the width of the widest word that runs over two lines, or 0."""
    has_widgets: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    @property
    def width(self) -> float:
        return max((line.width for line in self.lines), default=0.0)


@dataclass(slots=True)
class _Phrase:
    """A phrase is a row of words, between any two of which a line may break.

    Words that share a face are drawn as one run. Any other word is a phrase by itself.
    """

    space: Atom | None
    atoms: list[Atom]
    """These are the pieces of a word by itself, or else the space between `words`."""
    words: Sequence[str] = ()
    edges: Sequence[float] = ()
    """These say where each of `words` would start in one long line, and a next one, in ems."""
    new_line: bool = False
    hyphen: Atom | None = None
    """This is printed if the line ends here, at a soft hyphen."""

    def take(self, start: int, room: float) -> tuple[list[Atom], float, int]:
        """Return the words from `start` that fit in `room`, or one word if none does.

        Also return their width, and the index of the next word, or 0 after the last.
        """
        if not self.words:
            return self.atoms, sum([atom.width for atom in self.atoms]), 0
        space, edges = self.atoms[0], self.edges
        assert space.run
        end = bisect_right(edges, edges[start] + (room + space.width) / space.size, start + 2) - 1
        ems = edges[end] - edges[start] - space.run.width
        run = TextRun(space.run.face, " ".join(self.words[start:end]), ems)
        width = ems * space.size
        return [Atom(width, run, space.size, space.small)], width, end % len(self.words)


def set_text(fonts: Fonts, text: Text, style: Style, measure: float = float("inf")) -> SetText:
    """Break `text` into lines no wider than `measure`. Nothing is ever dropped."""
    spans = (Span(text),) if isinstance(text, str) else text
    whole = "".join([span.text for span in spans])
    # Lines with Arabic or Hebrew are reordered word by word, so their words stay apart.
    is_reordered = has_right_to_left(whole)
    lines: list[TextLine] = []
    line: list[Atom] = []
    used = split = 0.0
    last_hyphen = None
    for phrase in _phrases(fonts, spans, style, word_by_word=is_reordered):
        space, start = phrase.space, 0
        limit = measure + 0.01 - (phrase.hyphen.width if phrase.hyphen else 0)
        while True:
            gap = space.width if space and line else 0.0
            atoms, width, end = phrase.take(start, limit - used - gap)
            if phrase.new_line or (line and used + gap + width > limit):
                if last_hyphen and not (space or phrase.new_line):
                    line.append(last_hyphen)
                    used += last_hyphen.width
                lines.append(TextLine(line, used))
                line, used = [], 0.0
                atoms, width, end = phrase.take(start, limit)
            elif space and line:
                line.append(space)
                used += gap
            if width <= limit:
                line += atoms
                used += width
                if end:  # The next word did not fit.
                    lines.append(TextLine(line, used))
                    line, used = [], 0.0
            else:
                for fragment, clean in fragments(atoms, limit):
                    part = sum(atom.width for atom in fragment)
                    split = split if clean else max(split, width)
                    if line and used + part > limit:
                        lines.append(TextLine(line, used))
                        line, used = [], 0.0
                    line += fragment
                    used += part
            if not end:
                break
            space, start = phrase.atoms[0], end
        last_hyphen = phrase.hyphen
    if line:
        lines.append(TextLine(line, used))
    if is_reordered:
        backwards = reads_right_to_left(whole)
        lines = [_reordered(line, backwards) for line in lines]
        if backwards and style.align == "left" and len(lines) > 1:  # Each starts under the last.
            style, measure = style._replace(align="right"), max(line.width for line in lines)
    leading, has_widgets = style.size * style.leading, False
    for span in spans:
        if span.widget or span.icon:  # An event's own icon is drawn as a widget.
            leading, has_widgets = max(leading, span.widget.room if span.widget else 0), True
    if len(lines) > 1 and not whole.isascii() and re.search(_STACKED, whole):
        leading = max(leading, _STACKED_LEADING * style.size)
    return SetText(lines, style, measure, leading, split, has_widgets)


def fit_text(
    fonts: Fonts, text: Text, style: Style, width: float, height: float, what: str = "the text"
) -> SetText:
    """Set text at the largest size, up to the style's, that fits with no word broken."""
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
    spans = (Span(text),) if isinstance(text, str) else text
    words = _phrases(fonts, spans, style, word_by_word=True)
    parts = ([*word.atoms, word.hyphen] for word in words)
    return max((sum(atom.width for atom in atoms if atom) for atoms in parts), default=0.0)


def _phrases(
    fonts: Fonts, spans: Sequence[Span], style: Style, word_by_word: bool
) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    space: Atom | None = None
    joins = False  # Whether the next atoms continue the last word, as in **bold**ly.
    glued = False  # Whether the last word ends with a no-break character.
    for index, span in enumerate(spans):
        size = max(SMALLEST, style.size * _SMALL_SCALE) if span.small else style.size
        bold, italic = style.bold or span.bold, style.italic != span.italic
        look = (style.family, bold, italic, size >= _KERNED_FROM)
        known = fonts.word_widths(*look)
        own_space = Atom(known.space.width * size, known.space, size, span.small)
        words = span.text.split(" ")
        widths = [0.0] * len(words) if word_by_word else list(map(known.__getitem__, words))
        # A word at either end may run on into the next span.
        if index > 0:
            widths[0] = 0
        if index < len(spans) - 1:
            widths[-1] = 0
        widths.append(0)
        shown = [w.replace("\u00a0", " ") for w in words] if "\u00a0" in span.text else words
        start = 0
        while start < len(words):
            if start:
                space, joins, glued = own_space, False, False
            if (end := widths.index(0.0, start)) > start:
                edges = list(accumulate(widths[start:end], initial=0.0))
                phrases.append(_Phrase(space, [own_space], shown[start:end], edges))
                start = end
                continue
            word, start = words[start], start + 1
            for token in [""] if span.icon or span.widget else re.findall(_TOKEN, word):
                if token == "\n":
                    phrases.append(_Phrase(None, [], new_line=True))
                    space, joins, glued = None, False, False
                elif token in (_SOFT_HYPHEN, _ZERO_WIDTH_SPACE):
                    if token == _SOFT_HYPHEN and joins:
                        [dash] = fonts.runs("-", *look)
                        phrases[-1].hyphen = Atom(dash.width * size, dash, size, span.small)
                    joins = glued = False
                elif token.isspace() and token[0] not in _GLUE:
                    space, joins, glued = own_space, False, False
                else:
                    runs = fonts.runs(token.replace("\u00a0", " "), *look)
                    atoms = [Atom(run.width * size, run, size, span.small) for run in runs]
                    if not token:
                        atoms = [_icon_or_widget(fonts, span, size, style.colour)]
                    is_wide = token >= FIRST_IDEOGRAPH and east_asian_width(token[0]) in "WF"
                    glued |= bool(phrases and token) and not space and token[0] in _GLUE
                    if glued or (joins and not is_wide):
                        phrases[-1].atoms.extend(atoms)
                    else:
                        phrases.append(_Phrase(space, atoms))
                    space, joins, glued = None, not is_wide, bool(token) and token[-1] in _GLUE
    return phrases


class _OwnIcon(NamedTuple):
    name: str
    width: float
    colour: str
    room: float = 0

    def draw(self, pen: Any, x: float, baseline: float, size: float) -> None:
        pen.icon(self.name, (x + self.width / 2, baseline - 0.33 * size), size, self.colour)


def _icon_or_widget(fonts: Fonts, span: Span, size: float, colour: str) -> Atom:
    if span.icon in fonts.own_icons:
        span = Span(widget=_OwnIcon(span.icon, 1.05 * size, colour))
    if span.widget:
        return Atom(span.widget.width, None, size, widget=span.widget)
    face, glyph = typefaces.icon_face(), typefaces.icons()[span.icon]
    size = max(SMALLEST, size * _ICON_SCALE)
    return Atom(face.width(glyph) * size, TextRun(face, glyph, face.width(glyph)), size, span.small)


def _reordered(line: TextLine, is_right_to_left: bool) -> TextLine:
    if is_right_to_left:
        atoms = from_the_right(line.atoms)
        return TextLine(atoms, sum(atom.width for atom in atoms))
    backwards = [i for i, atom in enumerate(line.atoms) if atom.run and atom.run.right_to_left]
    return TextLine(in_visual_order(list(line.atoms), backwards), line.width) if backwards else line
