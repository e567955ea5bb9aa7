"""The shape that online forms export: all of a ballot's votes in one cell."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from printkit.sheets.grid import GridRow
from printkit.voting.read.headings import ColumnRole
from printkit.voting.read.items import ItemReader, Unclear
from printkit.voting.read.reader import Reader
from printkit.voting.read.tables import BallotTable


def answer_columns(table: BallotTable, items: ItemReader) -> tuple[list[int], list[int]]:
    """Find the columns whose cells mostly start with a code. Return (lists, single codes)."""
    lists: list[int] = []
    singles: list[int] = []
    for column in table.columns(ColumnRole.OTHER):
        answers = list(table.values(column))
        coded = [answer for answer in answers if items.leading_code(answer)]
        if coded and 2 * len(coded) >= len(answers):
            has_list = any(not items.only_code(answer) for answer in coded)
            (lists if has_list else singles).append(column)
    return lists, singles


@dataclass
class FormReader(Reader):
    column: int

    @property
    def vote_columns(self) -> Collection[int]:
        return [self.column]

    def votes(self, line: GridRow) -> tuple[Sequence[str], Sequence[int]]:
        answer = line.cells.get(self.column, "")
        if fault := self.fault(answer):
            raise self.misread(line, self.column, fault)
        try:
            codes = self.items.codes(answer)
        except Unclear as doubt:
            raise self.misread(
                line,
                self.column,
                f"this answer can be read in two ways: {doubt}. "
                "Retype it as codes alone, with a semicolon between them.",
            ) from doubt
        return codes, [self.column] * len(codes)
