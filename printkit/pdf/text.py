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
    at_size,
    fragments,
    from_the_right,
    has_right_to_left,
    in_visual_order,
    reads_right_to_left,
)
from printkit.pdf.colour import INK
from printkit.pdf.fonts import FIRST_IDEOGRAPH, Family, Fonts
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


@dataclass(eq=False, slots=True)
class SetText:
    """This text has been broken into lines. `measure` is the width that they had to fit."""

    atoms: Sequence[Atom]
    widths: Sequence[float]
    """Each line has a width."""
    style: Style
    measure: float
    leading: float
    split_word: float
    """This is the width of the widest word that runs over two lines, or 0."""
    has_widgets: bool

    @property
    def height(self) -> float:
        return len(self.widths) * self.leading

    @property
    def width(self) -> float:
        return max(self.widths, default=0.0)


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

    @property
    def least_width(self) -> float:
        """Return the width of the first word."""
        if self.words:
            return self.edges[1] * self.atoms[0].size - self.atoms[0].width
        return sum([atom.width for atom in self.atoms])

    def wrapped(self, used: float, measure: float, widths: list[float]) -> tuple[Atom, float]:
        """Continue a line of which `used` is taken, and add each line that is filled to `widths`.

        Return the words as one run, and how much of the last line is taken.
        """
        words, edges, [space] = self.words, self.edges, self.atoms
        size, gap, count = space.size, space.width, len(words)
        lines, start, edge, reach = [], 0, -used / size, (measure + gap) / size
        while (end := bisect_right(edges, edge + reach, start + 2) - 1) < count:
            lines.append(" ".join(words[start:end]))
            widths.append((edges[end] - edge) * size - gap)
            start, edge = end, edges[end]
        text = "\n".join([*lines, " ".join(words[start:])])
        run = Atom((edges[-1] - edges[start]) * size - gap, text, space.face, size, space.small)
        return run, run.width if lines else used + run.width


def set_text(fonts: Fonts, text: Text, style: Style, measure: float = float("inf")) -> SetText:
    """Break `text` into lines no wider than `measure`. Nothing is ever dropped."""
    spans = (Span(text),) if isinstance(text, str) else text
    whole, leading, has_widgets = "", style.size * style.leading, False
    for span in spans:
        whole += span.text
        if span.widget or span.icon:  # An event's own icon is drawn as a widget.
            leading, has_widgets = max(leading, span.widget.room if span.widget else 0), True
    # Lines with Arabic or Hebrew are reordered word by word, so their words stay apart.
    is_reordered = has_right_to_left(whole)
    atoms: list[Atom] = []
    widths: list[float] = []
    used = split = 0.0
    last_hyphen = None
    for phrase in _phrases(fonts, spans, style, 0 if is_reordered else measure):
        space, limit = phrase.space, measure + 0.01 - (phrase.hyphen.width if phrase.hyphen else 0)
        gap = space.width if space else 0.0
        if phrase.new_line or (used and used + gap + phrase.least_width > limit):
            if last_hyphen and not (space or phrase.new_line):
                atoms.append(last_hyphen)
                used += last_hyphen.width
            atoms.append(_line_break())
            widths.append(used)
            used = 0.0
        elif space and used:
            atoms.append(space)
            used += gap
        if phrase.words:
            run, used = phrase.wrapped(used, limit, widths)
            atoms.append(run)
        elif (width := phrase.least_width) <= limit:
            atoms += phrase.atoms
            used += width
        else:
            for fragment, clean in fragments(phrase.atoms, limit):
                part = sum(atom.width for atom in fragment)
                split = split if clean else max(split, width)
                if used and used + part > limit:
                    atoms.append(_line_break())
                    widths.append(used)
                    used = 0.0
                atoms += fragment
                used += part
        last_hyphen = phrase.hyphen
    if atoms and atoms[-1].text != "\n":
        widths.append(used)
    if is_reordered:
        backwards = reads_right_to_left(whole)
        lines = list(map(from_the_right if backwards else in_visual_order, _by_line(atoms)))
        atoms = [atom for line in lines for atom in (*line, _line_break())]
        widths = [sum(atom.width for atom in line) for line in lines[: len(widths)]]
        if backwards and style.align == "left" and len(widths) > 1:  # Each starts under the last.
            style, measure = style._replace(align="right"), max(widths)
    if len(widths) > 1 and not whole.isascii() and re.search(_STACKED, whole):
        leading = max(leading, _STACKED_LEADING * style.size)
    return SetText(atoms, widths, style, measure, leading, split, has_widgets)


def _line_break() -> Atom:
    return Atom(0, "\n", typefaces.serif(False, False))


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
    words = _phrases(fonts, spans, style, 0)
    parts = ([*word.atoms, word.hyphen] for word in words)
    return max((sum(atom.width for atom in atoms if atom) for atoms in parts), default=0.0)


def _phrases(fonts: Fonts, spans: Sequence[Span], style: Style, widest: float) -> list[_Phrase]:
    """Group the words into phrases. A word that is wider than `widest` stands by itself."""
    phrases: list[_Phrase] = []
    space: Atom | None = None
    joins = False  # Whether the next atoms continue the last word, as in **bold**ly.
    glued = False  # Whether the last word ends with a no-break character.
    for index, span in enumerate(spans):
        size = max(SMALLEST, style.size * _SMALL_SCALE) if span.small else style.size
        bold, italic = style.bold or span.bold, style.italic != span.italic
        look = (style.family, bold, italic, size >= _KERNED_FROM)
        known = fonts.word_widths(*look)
        own_space = at_size(known.space, size, span.small)
        words = span.text.split(" ")
        widths = list(map(known.__getitem__, words))
        if known.widest * size > widest:
            widths = [width if width * size <= widest else 0.0 for width in widths]
        # A word at either end may run on into the next span.
        if index > 0:
            widths[0] = 0
        if index < len(spans) - 1:
            widths[-1] = 0
        widths.append(0.0)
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
                        phrases[-1].hyphen = at_size(dash, size, span.small)
                    joins = glued = False
                elif token.isspace() and token[0] not in _GLUE:
                    space, joins, glued = own_space, False, False
                else:
                    runs = fonts.runs(token.replace("\u00a0", " "), *look)
                    atoms = [at_size(run, size, span.small) for run in runs]
                    if not token:
                        atoms = [_icon_or_widget(fonts, span, own_space, style.colour)]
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


def _icon_or_widget(fonts: Fonts, span: Span, space: Atom, colour: str) -> Atom:
    size = space.size
    if span.icon in fonts.own_icons:
        span = Span(widget=_OwnIcon(span.icon, 1.05 * size, colour))
    if span.widget:
        return Atom(span.widget.width, "", space.face, size, widget=span.widget)
    face, glyph = typefaces.icon_face(), typefaces.icons()[span.icon]
    size = max(SMALLEST, size * _ICON_SCALE)
    return Atom(face.width(glyph) * size, glyph, face, size, span.small)


def _by_line(atoms: Sequence[Atom]) -> list[list[Atom]]:
    lines: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.text == "\n":
            lines.append([])
        else:
            lines[-1].append(atom)
    return lines
