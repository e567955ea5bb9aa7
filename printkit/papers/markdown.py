"""Markdown in, blocks out.

People's text never passes through the parser. Each value is swapped for an opaque token first
and swapped back in the finished spans, so that `*star*` and `a|b` come out as typed.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from printkit.language import quoted
from printkit.papers.as_typed import KEEPS_ITS_MARK, as_typed, without_tokens
from printkit.pdf import typefaces
from printkit.pdf.blocks import Block, Bullets, Divider, Panel, Paragraph
from printkit.pdf.look import Role
from printkit.pdf.table import Cells, PrintedTable
from printkit.pdf.text import Align, Span
from printkit.problems import Message, Remedy, did_you_mean


@dataclass(frozen=True)
class Embedded:
    """This is a cell's own Markdown, parsed apart so that it cannot affect the text around it."""

    typed: str
    parts: Sequence[Span | Block]

    def __str__(self) -> str:
        return self.typed


Value = str | Span | Block | Embedded

TOKEN = re.compile("\ue000([0-9]+)\ue001")
_TOKEN_OR_ICON = re.compile(f"{TOKEN.pattern}|(?<![0-9A-Za-z]):([a-z][a-z0-9-]*):")
# Whole words that start with a letter, and hold nothing that Markdown could take for a mark.
_WORDS = re.compile(r"(?<!\S)[^\W\d_][ a-zA-Z0-9\xc0-\u024f,.;?!'\"’“”–—-]*(?<! )(?!\S)")
_STYLES = [[Span("", bold, italic) for italic in (False, True)] for bold in (False, True)]
_LONGEST_KEPT = 30_000
_HEADINGS: dict[str, Role] = {
    "h1": "title", "h2": "section", "h3": "subsection", "h4": "eyebrow", "h5": "lead", "h6": "fine"
}  # fmt: skip
_ALIGNS: dict[object, Align] = {"text-align:center": "centre", "text-align:right": "right"}


def token(index: int) -> str:
    """Return the text that stands for `values[index]` in the source given to `parse`."""
    return f"\ue000{index}\ue001"


def from_cell(text: str) -> str:
    """Return the source for Markdown that a person typed in a cell."""
    return as_typed(without_tokens(text), is_cell=True)


def unknown_icon(name: str, own: Collection[str] = ()) -> str:
    """Return the message for a name that is no icon."""
    guesses = did_you_mean(name, [*own, *typefaces.icons()], most=3)
    see_all = Remedy(" To see them all, run: printkit kit --only icons")
    return Message(f"there is no icon named {quoted(name)}.{guesses}", see_all)


class Hooks(NamedTuple):
    picture: Callable[[str], Block | None] | None = None
    """This makes a block from a picture's path. Without it, the description is printed."""
    unknown_icon: Callable[[str], None] | None = None
    """This is called with a `:name:` that is no icon, which is then printed as typed."""
    line_breaks: bool = False
    """Every new line breaks the line, as it does in a spreadsheet cell."""
    own_icons: Collection[str] = ()


_NO_HOOKS = Hooks()


def parse(source: str, values: Sequence[Value] = (), hooks: Hooks = _NO_HOOKS) -> list[Block]:
    return _BlockMaker(iter(_tokens(source)), values, hooks).blocks()


def embedded(cell: str, hooks: Hooks) -> Embedded:
    """Parse a cell. One paragraph runs on in the line where it is put, and more stand alone."""
    values: list[Value] = []
    source = with_words_as_tokens(from_cell(cell), values)
    blocks = parse(source, values, hooks._replace(line_breaks=True))
    match blocks:
        case [Paragraph(spans, "body")]:
            return Embedded(cell, spans)
    return Embedded(cell, blocks)


def with_words_as_tokens(source: str, values: list[Value]) -> str:
    """Swap each run of ordinary words for a token, and add the words to `values`.

    What is left is the source's structure. The cards of a deck share a few, each parsed once.
    """

    def swap(words: re.Match[str]) -> str:
        values.append(words[0])
        return token(len(values) - 1)

    return _WORDS.sub(swap, source)


def renumbered(source: str, values: Sequence[Value]) -> tuple[str, list[Value]]:
    """Return the source with its tokens counted from 0, and their values.

    Everyone's copy of a paper, or every row of a table, is then one text that is parsed once.
    """
    source, numbers = _counted_from_zero(source)
    return source, [values[n] if n < len(values) else "" for n in numbers]


@lru_cache(maxsize=16)
def _counted_from_zero(source: str) -> tuple[str, list[int]]:
    parts = TOKEN.split(source)
    numbers = list(map(int, parts[1::2]))
    parts[1::2] = map(token, range(len(numbers)))
    return "".join(parts), numbers


@cache
def _parser(inline: bool = True) -> MarkdownIt:
    # Link definitions and indented code are off: both would swallow or mangle ordinary text.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
    return parser.enable("table").disable(["reference", "code", *([] if inline else ["inline"])])


def _tokens(source: str) -> list[Token]:
    """Parse the blocks. A long source is not cached, since its tokens would hold megabytes."""
    return (_kept_tokens if len(source) <= _LONGEST_KEPT else _kept_tokens.__wrapped__)(source)


@lru_cache(maxsize=64)
def _kept_tokens(source: str) -> list[Token]:
    return _parser(inline=False).parse(source)


@lru_cache(maxsize=1024)
def _inline_tokens(source: str) -> Sequence[Token]:
    return _parser().parseInline(source)[0].children or ()


@dataclass
class _BlockMaker:
    tokens: Iterator[Token]
    values: Sequence[Value]
    hooks: Hooks

    def blocks(self) -> list[Block]:
        found: list[Block] = []
        for start in self.tokens:
            match start.type:
                case "paragraph_open" | "heading_open":
                    found += self._paragraph(_HEADINGS.get(start.tag, "body"))
                case "bullet_list_open" | "ordered_list_open":
                    found.append(self._list(start))
                case "blockquote_open":
                    found.append(Panel(tuple(self.blocks())))
                case "table_open":
                    found.append(self._table())
                case "hr":
                    found.append(Divider())
                case "fence":
                    parts = self._expand(start.content.rstrip(), self.values, Span(), icons=False)
                    found.append(Paragraph(tuple(p for p in parts if isinstance(p, Span))))
                case _:
                    break
        return found

    def _list(self, start: Token) -> Block:
        items, marks = [], []
        number = int(start.attrs.get("start", 1))
        while (item := next(self.tokens)).type == "list_item_open":
            blocks, mark = self.blocks(), f"{number}{item.markup}" if item.info else "•"
            match blocks:
                case [Paragraph((first, *rest), role), *_] if first.text[:1] == KEEPS_ITS_MARK:
                    spans = [first._replace(text=first.text[1:]), *rest] if first.text[1:] else rest
                    blocks[0], mark = Paragraph(tuple(spans), role), item.info + item.markup
                    number = int(item.info or 0)
            items.append(tuple(blocks))
            marks.append(mark)
            number += 1
        return Bullets(tuple(items), tuple(marks))

    def _paragraph(self, role: Role) -> list[Block]:
        found: list[Block] = []
        spans: list[Span] = []
        for part in (*self._inline(next(self.tokens)), None):
            if isinstance(part, Span):
                spans.append(part)
                continue
            if any(span.text.strip() or span.icon or span.widget for span in spans):
                found.append(Paragraph(tuple(spans), role))
            spans = []
            if part is not None:
                found.append(part)
        next(self.tokens)
        return found

    def _table(self) -> Block:
        rows: list[Cells] = []
        aligns: list[Align] = []
        for part in self.tokens:
            if part.type == "table_close":
                break
            if part.type == "tr_open":
                rows.append(())
            elif part.type == "th_open":
                aligns.append(_ALIGNS.get(part.attrs.get("style"), "left"))
            elif part.type == "inline":
                parts = list(self._inline(part))
                spans = tuple(span for span in parts if isinstance(span, Span))
                if len(spans) < len(parts):
                    raise ValueError("a table cell can hold only text, not a picture or field")
                rows[-1] += (spans,)
        return PrintedTable(rows[0], tuple(rows[1:]), tuple(aligns))

    def _inline(self, inline: Token) -> Iterator[Span | Block]:
        source, values = renumbered(inline.content, self.values)
        bold = italic = 0
        address = ""
        for part in _inline_tokens(source):
            style = _STYLES[bold > 0][italic > 0]
            match part.type:
                case "text" | "code_inline":
                    yield from self._expand(part.content, values, style, icons=part.type == "text")
                case "strong_open" | "strong_close":
                    bold += part.nesting
                case "em_open" | "em_close":
                    italic += part.nesting
                case "softbreak" | "hardbreak":
                    hard = part.type == "hardbreak" or self.hooks.line_breaks
                    yield Span("\n" if hard else " ")
                case "link_open":
                    address = "" if part.markup == "autolink" else self._address(part, "href")
                case "link_close" if address:
                    yield from self._expand(f" ({address})", values, style, icons=False)
                case "image" if self.hooks.picture:
                    path = TOKEN.sub(lambda m: str(values[int(m[1])]), self._address(part, "src"))
                    if picture := self.hooks.picture(path):
                        yield picture
                case "image":
                    yield from self._expand(part.content, values, style, icons=False)

    @staticmethod
    def _address(part: Token, attribute: str) -> str:
        return _parser().normalizeLinkText(str(part.attrs[attribute]))

    def _expand(
        self, text: str, values: Sequence[Value], style: Span, icons: bool
    ) -> Iterator[Span | Block]:
        start = 0
        for match in (_TOKEN_OR_ICON if icons else TOKEN).finditer(text):
            value: Value
            if match[1] and int(match[1]) < len(values):
                value = values[int(match[1])]
            elif match[1]:
                continue
            elif match[2] in self.hooks.own_icons or match[2] in typefaces.icons():
                value = Span(icon=match[2])
            else:
                if self.hooks.unknown_icon:
                    self.hooks.unknown_icon(match[2])
                continue
            if match.start() > start:
                yield Span(text[start : match.start()], style.bold, style.italic)
            start = match.end()
            yield from _styled(value, style)
        if start < len(text):
            yield Span(text[start:], style.bold, style.italic)


def _styled(value: Value, style: Span) -> Sequence[Span | Block]:
    if isinstance(value, str):
        return (Span(value, style.bold, style.italic),)
    if isinstance(value, Span):
        return (Span(value.text, style.bold, style.italic, *value[3:]),)
    if not isinstance(value, Embedded):
        return (value,)
    return [
        part._replace(bold=part.bold or style.bold, italic=part.italic or style.italic)
        if isinstance(part, Span)
        else part
        for part in value.parts
    ]
