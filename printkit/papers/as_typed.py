"""People's own Markdown, with every mark escaped that is not plainly meant as one.

Markdown would eat the stars of `2*d6 + 3*d8`, the backslash of a path and the `>` of `> 5 ships`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

KEEPS_ITS_MARK = "\u2063"
"""This invisible character starts a list item whose number or sign prints as it was typed."""
COUNTS_ON = "\ue002"
"""This starts a list item that `::: list` repeats, and that is therefore numbered in turn."""

_FENCED = re.compile(r"(?ms)(^```\w*$.*?^```$)")
_PART_OF_A_SUM = "0-9A-Za-zÀ-ɏͰ-ԯ\ue000\ue001"
_INLINE = (
    r"(?P<kept>\\[*|]|\\\[(?= ?\])|\\_(?=__)|!\[[^\]]*\]\([^)]*\)"
    r"|\[(?=[^\[\]]*\]\((?:https?:|mailto:|www\.|\ue000)))"
    r"|(?P<colon>\\:(?=[a-z][a-z0-9-]*:|::))|(?P<stars>\*+)|[\\_`<&\[~]"
)
_ITEM = re.compile(r"([-+*]|[0-9]{1,9}[.)]) +(?=\S)")
_ESCAPED_START = re.compile(r"\\[-+#>=]|[0-9]+\\[.)]")
_PANEL = re.compile(r" *(?:>(?: +|$))*")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_RULE = re.compile(r"[-=]{2,}|[–—][-–—]+")


def without_tokens(typed: str) -> str:
    """Replace the characters that would name a value with one that is reported as unprintable."""
    return typed.replace("\ue000", "\ufffd").replace(COUNTS_ON, "\ufffd")


@lru_cache(maxsize=64)
def as_typed(source: str, is_cell: bool = False, is_card: bool = False) -> str:
    """Escape stray marks. In a cell `---` is always a rule, and a card has no titles or panels."""
    parts = _FENCED.split(source)
    parts[::2] = ("\n".join(_lines(part.split("\n"), is_cell, is_card)) for part in parts[::2])
    return "".join(parts)


def _lines(lines: list[str], is_cell: bool, is_card: bool) -> Iterator[str]:
    marks, around = _MarkEscaper(), ["", *lines, ""]
    columns, in_panel = 0, False
    stars = sum(line.lstrip(" >").startswith("* ") for line in lines)
    for before, line, after in zip(around, lines, around[2:], strict=False):
        start = line[: len(line) - len(line.lstrip(" "))]
        if not is_card and (panel := _PANEL.match(line)):
            is_comparison = not in_panel and line[panel.end() :][:1].isdigit()
            start = start if is_comparison else panel[0]
        rest, in_panel = line[len(start) :], ">" in start
        if not rest.strip():
            marks, columns = _MarkEscaper(), 0
        is_starred = rest.strip() in ("***", "* * *") and not (before + after).strip()
        if len(lines) > 1 and (is_starred or (is_cell and _RULE.fullmatch(rest.strip()))):
            yield f"{start}___"
        elif TABLE_RULE.fullmatch(rest):
            columns = rest.strip(" |").count("|") + 1
            yield line
        elif item := _ITEM.match(rest):
            words = rest[item.end() :]
            is_alone = stars < 2
            yield f"{start}{item[0]}{_tag(item[1], words, is_alone)}" + _words(
                words.removeprefix(COUNTS_ON), marks, is_card
            )
        else:
            yield start + _without_surplus_cells(columns, _words(rest, marks, is_card))


def _tag(mark: str, words: str, is_alone: bool) -> str:
    """Tag an item unless it is plainly a bullet: a dash may be a minus, and a star a footnote."""
    is_bullet = not words[0].isdigit() and (mark == "-" or (mark == "*" and not is_alone))
    return "" if is_bullet or words[0] == COUNTS_ON else KEEPS_ITS_MARK


def _words(line: str, marks: "_MarkEscaper", is_card: bool) -> str:
    if kept := _ESCAPED_START.match(line):
        return kept[0] + marks.escaped(line[kept.end() :])
    if re.fullmatch(r"[* ]+|-|\+|=|(- +){2,}-?", line.rstrip()):
        return re.sub(r"(\S)", r"\\\1", line)
    is_count = re.match(r"# +of\b|#+ *$", line) or (is_card and line.startswith("# "))
    line = marks.escaped(line)
    if is_count or line.startswith(">") or re.match(r"[-+] ", line):
        return f"\\{line}"
    line = re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", line)
    return re.sub(r"^(#+ .* )(#+ *)$", r"\1\\\2", line)


def _without_surplus_cells(columns: int, row: str) -> str:
    """Join a row's surplus cells to its last column, because a table would drop them."""
    if not columns:
        return row
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\| *$", "", row))
    if len(cells) <= columns:
        return row
    return "|".join(["", *cells[: columns - 1], r"\|".join(cells[columns - 1 :]), ""])


class _MarkEscaper:
    """This escapes the lines of one paragraph, since bold may run from one to the next."""

    def __init__(self) -> None:
        self._is_bold = False

    def escaped(self, line: str) -> str:
        return re.sub(_INLINE, self._one, line)

    def _one(self, mark: re.Match[str]) -> str:
        if mark["colon"]:  # Icons are found after escapes are read, so a word joiner parts it.
            return ":" if mark.string[mark.end()] == ":" else ":\u2060"
        if mark["kept"] or (mark["stars"] and self._is_emphasis(mark)):
            return mark[0]
        return "".join(f"\\{character}" for character in mark[0])

    def _is_emphasis(self, stars: re.Match[str]) -> bool:
        """Return whether these stars may mark emphasis. Markdown itself leaves unpaired ones."""
        line, (start, end) = stars.string, stars.span()
        around = f"{line[start - 1 : start] or ' '}{line[end : end + 1] or ' '}"
        if len(stars[0]) > 3 or around in ("  ", "()", "[]", '""', "''"):
            return False
        is_inside = re.fullmatch(f"[{_PART_OF_A_SUM})][{_PART_OF_A_SUM}(]", around)
        if len(stars[0]) == 1:
            is_slashed = line[end : end + 2] == "/*" or line[start - 2 : start] == "*/"
            return not (is_inside or is_slashed)
        if is_inside and not self._is_bold and not re.match(r"[^\W\d]{2,40}\*\*", line[end:]):
            return False
        self._is_bold = not self._is_bold
        return True
