"""What a document is made of. Each block cuts itself into slices that a page can break between."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, Protocol, runtime_checkable

from printkit.pdf.atoms import reads_right_to_left
from printkit.pdf.colour import RULE, tint
from printkit.pdf.fonts import Fonts
from printkit.pdf.geometry import Box
from printkit.pdf.look import Look, Role
from printkit.pdf.pen import Pen
from printkit.pdf.text import SetText, Span, set_text, widest_word

Draw = Callable[[Pen, float, float], None]


class Slice(NamedTuple):
    """A slice is a strip that a page never divides. `draw` is given its top left corner."""

    height: float
    draw: Draw
    above: float = 0.0
    """The gap before a slice is the larger of this and the last slice's `below`."""
    below: float = 0.0
    keep: bool = False
    """Whether the slice must stay on the same page as the next one."""
    header: "Slice | None" = None
    """This is repeated first when the slice starts a page."""
    heading: str = ""
    binds: bool = False
    """If true, the next slice's `above` is ignored, as it is between an eyebrow and its title."""

    def gap_to(self, following: "Slice") -> float:
        return self.below if self.binds else max(self.below, following.above)


class Setter:
    """A Setter turns blocks into slices, with one look and one set of fonts."""

    def __init__(self, fonts: Fonts, look: Look, one_page: bool = False) -> None:
        self.fonts = fonts
        self.one_page = one_page
        """With no page to break, a paragraph need not be cut into lines."""
        self.look = look
        self.split_word = 0.0
        """This is the width of the widest word so far that was too wide for its line."""
        self.setting = lru_cache(maxsize=None)(look.setting)
        self.text: Callable[..., SetText] = partial(set_text, fonts)
        if not one_page:  # Personal papers repeat most of their text from one person to the next.
            self.text = lru_cache(maxsize=2048)(self.text)
        self.widest_word: Callable[..., float] = lru_cache(2048)(partial(widest_word, fonts))

    def slices(self, blocks: Sequence["Block"], width: float) -> list[Slice]:
        found: list[Slice] = []
        preface = False  # Whether the last block was a line or two straight after a heading.
        for block in blocks:
            prose = isinstance(block, Paragraph)
            pieces = block.slices(self, width)
            if preface and pieces and not prose:
                found[-1] = found[-1]._replace(keep=True)
            preface = prose and 0 < len(pieces) <= 2 and bool(found) and found[-1].keep
            found += pieces
        return found


@runtime_checkable
class Block(Protocol):
    def slices(self, setter: Setter, width: float) -> Sequence[Slice]: ...


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]
    role: Role = "body"

    @property
    def is_right_to_left(self) -> bool:
        return reads_right_to_left("".join([span.text for span in self.spans]))

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        style, above, below = setter.setting(self.role)
        if style.align == "left" and self.is_right_to_left:
            style = style._replace(align="right")
        text = setter.text(self.spans, style, width)
        # A heading with one long word is better smaller than broken.
        while text.split_word and text.style.size > 1.2 * setter.look.size:
            text = setter.text(self.spans, style._replace(size=text.style.size * 0.9), width)
        setter.split_word = max(setter.split_word, text.split_word)
        if setter.one_page:
            whole = partial(_draw_lines, text, slice(None))
            return [Slice(text.height, whole, above, below, binds=self.role == "eyebrow")]
        last = len(text.widths) - 1
        heading = self.role not in ("body", "fine")
        introduces = bool(self.spans) and self.spans[-1].text.endswith(":")
        outlined = self.role in ("title", "section")
        return [
            Slice(
                text.leading,
                partial(_draw_lines, text, slice(index, index + 1)),
                above if index == 0 else 0,
                below if index == last else 0,
                # No lone first or last line on a page.
                keep=heading or (index in (0, last - 1) if index < last else introduces),
                heading="".join(s.text for s in self.spans) if outlined and not index else "",
                binds=self.role == "eyebrow",
            )
            for index in range(last + 1)
        ]


def _draw_lines(text: SetText, lines: slice, pen: Pen, x: float, y: float) -> None:
    pen.text(text, x, y, lines)


@dataclass(frozen=True)
class Bullets:
    items: tuple[tuple[Block, ...], ...]
    marks: tuple[str, ...]
    """One of these stands before each item, such as a bullet or its number."""

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        look = setter.look
        if look.align != "left":
            flush = Setter(setter.fonts, look._replace(align="left"))
            pieces = self.slices(flush, width)
            setter.split_word = max(setter.split_word, flush.split_word)
            return pieces
        style = setter.setting("body").style._replace(colour=look.accent, bold=True)
        starts = [item[0] for item in self.items if item]
        turned = bool(starts) and all(type(b) is Paragraph and b.is_right_to_left for b in starts)
        marks = [setter.text(_turned(mark) if turned else mark, style) for mark in self.marks]
        indent = max(mark.width for mark in marks) + 0.6 * look.size
        found: list[Slice] = []
        for mark, item in zip(marks, self.items, strict=True):
            pieces = setter.slices(item, width - indent)
            inner = [_shifted(piece, 0 if turned else indent) for piece in pieces]
            across = width - mark.width if turned else 0
            first = inner[0] if inner else Slice(mark.height, _nothing)
            inner[:1] = [first._replace(draw=partial(_draw_marked, mark, across, first.draw))]
            inner[-1] = inner[-1]._replace(below=0.25 * look.unit)
            found += inner
        found[-1] = found[-1]._replace(below=0.7 * look.unit)
        return found


def _turned(mark: str) -> str:
    """Mirror a list's mark, so that a number's stop or bracket faces its item."""
    return mark[-1].replace(")", "(") + mark[:-1]


def _draw_marked(mark: SetText, across: float, draw: Draw, pen: Pen, x: float, y: float) -> None:
    pen.text(mark, x + across, y)
    draw(pen, x, y)


def _shifted(piece: Slice, across: float) -> Slice:
    header = _shifted(piece.header, across) if piece.header else None
    return piece._replace(draw=lambda pen, x, y: piece.draw(pen, x + across, y), header=header)


def _nothing(pen: Pen, x: float, y: float) -> None:
    """Draw nothing."""


@dataclass(frozen=True)
class Panel:
    """A panel shows blocks on a tinted background."""

    blocks: tuple[Block, ...]

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        look = setter.look
        side, padding = 1.1 * look.size, 0.7 * look.size
        inner = setter.slices(self.blocks, width - 2 * side)

        def draw(piece: Slice, top: float, height: float, pen: Pen, x: float, y: float) -> None:
            # The overlap hides the seam between slices.
            pen.rect(Box(x, y, width, height + 0.5), fill=tint(look.accent, 0.08))
            pen.rect(Box(x, y, 2.2, height + 0.5), fill=look.accent)
            piece.draw(pen, x + side, y + top)

        found = []
        for index, piece in enumerate(inner):
            last = index == len(inner) - 1
            top = inner[index - 1].gap_to(piece) if index else padding
            height = top + piece.height + (padding if last else 0)
            above, below = (0 if index else 0.9 * look.unit), (look.unit if last else 0)
            keep = not last and (piece.keep or len(inner) <= 10)
            found.append(Slice(height, partial(draw, piece, top, height), above, below, keep))
        return found


@dataclass(frozen=True)
class Divider:
    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        def draw(pen: Pen, x: float, y: float) -> None:
            pen.line((x, y), (x + width, y), colour=RULE)

        return [Slice(0.5, draw, 0.8 * setter.look.unit, 0.8 * setter.look.unit, keep=True)]


@dataclass(frozen=True)
class Space:
    height: float

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        return [Slice(self.height * setter.look.spacing, _nothing)]


@dataclass(frozen=True)
class Drawing:
    """A drawing takes the full width. `height` gives its height for that width."""

    height: Callable[[float], float]
    draw: Callable[[Pen, Box], None]

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        height, gap = self.height(width), 0.9 * setter.look.unit
        return [Slice(height, lambda pen, x, y: self.draw(pen, Box(x, y, width, height)), gap, gap)]


@dataclass(frozen=True)
class Break:
    """A break starts a new page, or changes the number of columns."""

    new_page: bool = False
    columns: int | None = None

    def slices(self, setter: Setter, width: float) -> Sequence[Slice]:
        return []
