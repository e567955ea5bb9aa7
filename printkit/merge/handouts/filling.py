"""One copy of a handout: its text with a row's values, as blocks."""

import re
from collections.abc import Callable, Mapping, Sequence

from printkit.merge.field_syntax import Field
from printkit.merge.fields import Fields, in_markdown
from printkit.merge.handouts.lists import condition_holds, fields_for_rows, rows_of
from printkit.merge.handouts.rows import RowFinder
from printkit.merge.handouts.text import Directive, HandoutLine
from printkit.papers import markdown
from printkit.papers.as_typed import COUNTS_ON, as_typed
from printkit.pdf.blocks import Block, Break, Space
from printkit.pdf.geometry import MM, parse_length
from printkit.pdf.qr import qr_rows
from printkit.pdf.widgets import KeyFigures, QrCode, WriteIn
from printkit.problems import Answer, Place, Refusal

_LONGEST_CODE = 1000

_NUMBERED = re.compile(f"^ *[0-9]{{1,9}}[.)] +(?![ {COUNTS_ON}])")
_BOLD = re.compile(r"\*\*\w[^*]*\*\*")
_CAPTION = re.compile(r"((?:[^{}:]|\{[^{}]*\})*):(.+)")


class HandoutFiller:
    """This fills a handout's text. Values become tokens, so that Markdown never reads them."""

    def __init__(self, finder: RowFinder, hooks: Callable[[Place], markdown.Hooks]) -> None:
        self._finder = finder
        self._hooks = hooks
        self._source: list[str] = []
        self._values: list[markdown.Value] = []

    def blocks(
        self, text: Sequence[HandoutLine | Directive], fields: Fields, file: Place
    ) -> list[Block]:
        self._source, self._values = [], []
        self._add(text, fields)
        try:
            return markdown.parse(as_typed("".join(self._source)), self._values, self._hooks(file))
        except ValueError as fault:
            raise Refusal(file, f"{fault}. Move it out of the table.") from None

    def _add(self, text: Sequence[HandoutLine | Directive], fields: Fields) -> None:
        for node in text:
            if isinstance(node, HandoutLine):
                self._add_line(node, fields)
            elif node.word == "list":
                self._add_list(node, fields)
            elif node.word == "when":
                self._add(node.body if condition_holds(node, fields) else (), fields)
            else:
                try:
                    block = _BLOCKS[node.word](node, fields)
                except ValueError as fault:
                    fields.problems.error(node.place, f"what follows ::: {node.word} {fault}")
                else:
                    self._source.append(f"\n{self._held(block)}\n\n")

    def _add_line(self, line: HandoutLine, fields: Fields) -> None:
        for part in line.parts:
            if isinstance(part, Field):
                found = fields.find(part, line.place)
                value: markdown.Value = found.text
                if part.markdown or part.icon:
                    value = in_markdown(part, found.text, self._hooks(found.cell))
                elif not part.plain and _BOLD.search(found.text) and _is_bold(part, line, fields):
                    value = markdown.embedded(found.text, self._hooks(found.cell))
                self._source.append(self._held(value))
            else:
                self._source.append(part if isinstance(part, str) else self._held(part))

    def _add_list(self, directive: Directive, fields: Fields) -> None:
        rows = rows_of(directive, fields, self._finder)
        heading, body = directive.split_heading()
        gap = "" if directive.is_tight else "\n"
        self._source.append("\n" if heading else gap)
        self._add(heading, fields)
        for inner in fields_for_rows(fields, rows):
            start = len(self._source)
            self._add(body, inner)
            if directive.is_tight and self._source[start:]:
                self._source[start] = _NUMBERED.sub(rf"\g<0>{COUNTS_ON}", self._source[start])
            self._source.append(gap)

    def _held(self, value: markdown.Value) -> str:
        self._values.append(value)
        return markdown.token(len(self._values) - 1)


def _is_bold(field: Field, line: HandoutLine, fields: Fields) -> bool:
    chosen = fields.problems.ask(
        line.place,
        f"a cell that {field} prints has words between two stars, which may be meant as bold.",
        "stars in a cell",
        Answer("plain", "Print the stars", "type :plain before the field's }."),
        Answer("bold", "Make them bold", "type :markdown before the field's }."),
        about=[line.place.file, field.name],
    )
    return chosen == "bold"


def _count(typed: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", typed) or not 1 <= int(typed) <= most:
        raise ValueError(f"must be a number from 1 to {most}.")
    return int(typed)


def _page(directive: Directive, fields: Fields) -> Block:
    if directive.rest.lower() not in ("", "break"):
        raise ValueError("is not printed. Put it on a line of its own.")
    return Break(new_page=True)


def _columns(directive: Directive, fields: Fields) -> Block:
    return Break(columns=_count(directive.rest, 6))


def _lines(directive: Directive, fields: Fields) -> Block:
    first, _, rest = directive.rest.partition(" ")
    count, labels = (_count(first, 25), rest) if first.isdigit() else (1, directive.rest)
    return WriteIn(tuple(fields.text(x.strip(), directive.place) for x in _parted(labels)), count)


def _space(directive: Directive, fields: Fields) -> Block:
    height = parse_length(directive.rest or "10mm") or parse_length(f"{directive.rest}mm")
    if height is None or not 0 <= height <= 200 * MM:
        raise ValueError("must be a length of up to 200mm.")
    return Space(height)


def _figures(directive: Directive, fields: Fields) -> Block:
    pairs = []
    for part in _parted(directive.rest):
        if not (pair := _CAPTION.fullmatch(part)):
            raise ValueError("must be captions and values, such as Cash: {Money} | Ships: {Fleet}")
        caption, value = (fields.text(half.strip(), directive.place) for half in pair.groups())
        pairs.append((value, caption))
    return KeyFigures(tuple(pairs))


def _parted(typed: str) -> list[str]:
    if typed.count("|") > 5:
        raise ValueError("may have six parts at most. Put the rest on a second line.")
    return typed.split("|")


def _qr(directive: Directive, fields: Fields) -> Block:
    text = fields.address(directive.rest, directive.place)
    if not directive.rest or len(text.encode()) > _LONGEST_CODE:
        raise ValueError(f"must be from 1 to {_LONGEST_CODE:,} letters long to make a QR code.")
    return QrCode(qr_rows(text)) if text else Space(0)


_BLOCKS: Mapping[str, Callable[[Directive, Fields], Block]] = {
    "page": _page,
    "columns": _columns,
    "lines": _lines,
    "space": _space,
    "figures": _figures,
    "qr": _qr,
}
