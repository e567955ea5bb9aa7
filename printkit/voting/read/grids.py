"""The shape with a column for each statement, and a mark for each vote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from printkit.language import quoted
from printkit.matching import key
from printkit.sheets.grid import Broken, Line, Moment
from printkit.voting.ballot import Entry
from printkit.voting.read.blocks import Block
from printkit.voting.read.headings import Role, role_of
from printkit.voting.read.items import ItemReader
from printkit.voting.read.reader import NEGATIVES, Misread, Reader

_MARKS = frozenset({"x", "×", "1", "✓", "✔", "✔\ufe0f", "☑", "☑\ufe0f", "✅", "yes", "true"})
# Google Forms heads each row of a grid question "Question [row]".
_FORM_ROW = re.compile(r"[^\[]*\[(.+)\]", re.DOTALL)


def is_mark(text: str) -> bool:
    return key(text) in _MARKS


def statement_columns(block: Block, items: ItemReader) -> dict[int, str]:
    """The code that each heading gives, alone or with its wording."""
    found = {}
    for column, title in block.columns(Role.OTHER).items():
        row = _FORM_ROW.fullmatch(title)
        code = items.only_code(title) or (items.only_code(row[1]) if row else "")
        if code and not isinstance(title, Broken | Moment):
            found[column] = code
    return found


@dataclass
class GridReader(Reader):
    statements: Mapping[int, str]

    def entries(self) -> Iterator[Entry]:
        if self.block.turned:
            self.block.lines = [line for line in self.block.lines if self._is_ballot(line)]
        self._check_doubled()
        self._check_other_columns()
        return super().entries()

    def votes(self, line: Line) -> tuple[Sequence[str], Sequence[int]]:
        columns, readable = [], True
        for column, text in line.cells.items():
            if column not in self.statements or key(text) in NEGATIVES:
                continue
            if is_mark(text):
                columns.append(column)
                continue
            readable = False
            unknown = f"{quoted(text)} is not a mark. Type x for a vote, or leave the cell empty."
            self.misread(line, column, text.cause if isinstance(text, Broken) else unknown)
        if not readable:
            raise Misread
        return [self.statements[column] for column in columns], columns

    def _is_ballot(self, line: Line) -> bool:
        """On its side, a grid may have wordings, totals and notes among the delegates."""
        who = line.cells.get(self.block.delegate, "")
        if key(who) in self.known.delegates:
            return True
        return role_of(who) is not Role.ASIDE and any(map(is_mark, line.cells.values()))

    def _check_doubled(self) -> None:
        first: dict[str, int] = {}
        for column, code in self.statements.items():
            if (earlier := first.setdefault(key(code), column)) != column:
                self.problems.error(
                    self.block.heading_place(column),
                    f"statement {code} is also in {self.block.heading_place(earlier).cell}. "
                    "Correct one of the two codes.",
                )

    def _check_other_columns(self) -> None:
        """Marks under a mistyped code must not be dropped with it."""
        block = self.block
        titles = block.columns(Role.OTHER)
        left, right = min(self.statements, default=0), max(self.statements, default=0)
        has_word_codes = any(not re.search(r"\d", code) for code in self.statements.values())
        for column in [*titles, *block.unheaded()]:
            if column in self.statements or not any(map(is_mark, block.values(column))):
                continue
            place, title = block.heading_place(column), titles.get(column, "")
            if not title:
                if left - 1 <= column <= right + 1:
                    message = "there are marks here with no statement. Type its code in this cell."
                    self.problems.error(place, message)
            elif fault := self.fault(title):
                self.problems.error(place, fault)
            elif re.search(r"\d", title) or (
                self._only_marks(column)
                and (left < column < right or block.turned or has_word_codes)
            ):
                self.problems.error(
                    place,
                    f"{quoted(title)} has marks, but is no statement's code. Correct it, or move "
                    "these cells out of the grid if they are not votes.",
                )
            elif self._only_marks(column):
                self.problems.warning(
                    place,
                    f"the marks for {quoted(title)} are not counted. If they are votes, type the "
                    "statement's code here.",
                )

    def _only_marks(self, column: int) -> bool:
        return all(is_mark(text) or key(text) in NEGATIVES for text in self.block.values(column))
