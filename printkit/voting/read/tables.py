"""Finds the header of a ballot sheet, and the rows that belong under it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from printkit.matching import key
from printkit.problems import Place, Problems, column_letters
from printkit.sheets.grid import Line, Sheet
from printkit.sheets.headers import overflows
from printkit.voting.poll import Nouns
from printkit.voting.read.headings import Role, bare, is_total, role_of
from printkit.voting.read.vocabulary import Vocabulary

_ROWS_TO_PROVE_A_HEADING = 20


@dataclass
class BallotTable:
    """A header and its rows. A grid on its side is turned, so that a row is always a ballot."""

    nouns: Nouns
    sheet: Sheet
    header: Line
    voter: int
    """The column that names the voter."""
    lines: list[Line] = field(default_factory=list)
    turned: bool = False

    def cell(self, row: int, column: int) -> tuple[int, int]:
        """Where a cell really is in the sheet."""
        return (column, row) if self.turned else (row, column)

    def place(self, row: int, column: int) -> Place:
        return self.sheet.place(*self.cell(row, column))

    def heading_place(self, column: int) -> Place:
        return self.place(self.header.number, column)

    def columns(self, role: Role) -> dict[int, str]:
        titles = sorted(self.header.cells.items())
        return {
            at: title
            for at, title in titles
            if at != self.voter and role_of(title, self.nouns) is role
        }

    @cached_property
    def filled_columns(self) -> set[int]:
        """Those that hold anything beside a voter, unlike a stray cell far below."""
        return set().union(*(line.cells for line in self.lines if self.voter in line.cells))

    def values(self, column: int) -> Iterator[str]:
        return (line.cells[column] for line in self.lines if column in line.cells)

    def unheaded(self) -> list[int]:
        return sorted(self.filled_columns - self.header.cells.keys())


def tables_of(sheet: Sheet, vocabulary: Vocabulary, problems: Problems) -> list[BallotTable]:
    """Nothing when the sheet has no header that a pile of ballots could have."""
    for index, line in enumerate(sheet.lines):
        if column := _column_headed(vocabulary.nouns.voter, line):
            # A title may be the voters' heading alone.
            if len(line.cells) > 1:
                return _upright(sheet, index, column, vocabulary, problems)
        elif _is_turned_header(line, vocabulary):
            return _turned(sheet, index, vocabulary, problems)
    for index, line in enumerate(sheet.lines):
        below = sheet.lines[index + 1 : index + 1 + _ROWS_TO_PROVE_A_HEADING]
        if column := _question_column(line, below, vocabulary):
            return _upright(sheet, index, column, vocabulary, problems)
    return []


def _column_headed(name: str, line: Line) -> int:
    return min((at for at, text in line.cells.items() if bare(text) == bare(name)), default=0)


def _question_column(line: Line, below: Sequence[Line], vocabulary: Vocabulary) -> int:
    """The one heading such as `Your delegate code`, where the answers under it bear it out."""
    noun = re.compile(rf"\b{re.escape(vocabulary.nouns.voter)}\b", re.IGNORECASE)
    asking = [at for at, text in line.cells.items() if noun.search(text)]
    if below:
        asking = [
            at for at in asking if any(key(b.cells.get(at, "")) in vocabulary.voters for b in below)
        ]
    return asking[0] if len(asking) == 1 and len(line.cells) > 1 else 0


def _is_turned_header(line: Line, vocabulary: Vocabulary) -> bool:
    texts = line.cells.values()
    return bool(_column_headed(vocabulary.nouns.option, line)) and any(
        key(t) in vocabulary.voters for t in texts
    )


def _same_headings(one: Mapping[int, str], other: Mapping[int, str]) -> bool:
    return one.keys() == other.keys() and all(key(one[at]) == key(other[at]) for at in one)


def _upright(
    sheet: Sheet, start: int, column: int, vocabulary: Vocabulary, problems: Problems
) -> list[BallotTable]:
    for line in sheet.lines[:start]:
        if key(line.cells.get(column, "")) in vocabulary.voters and len(line.cells) > 1:
            _report_above_header(sheet.place(line.number, column), sheet.lines[start], problems)
    tables = [BallotTable(vocabulary.nouns, sheet, sheet.lines[start], column)]
    for line in sheet.lines[start + 1 :]:
        table = tables[-1]
        who = line.cells.get(table.voter, "")
        if key(who) not in vocabulary.voters:
            if is_total(who) or _same_headings(line.cells, table.header.cells):
                continue
            if len(line.cells) > 1 and (column := _column_headed(vocabulary.nouns.voter, line)):
                tables.append(BallotTable(vocabulary.nouns, sheet, line, column))
                continue
        if not overflows(sheet, line, table.header.cells, problems):
            table.lines.append(line)
    for table in tables:
        for second in table.columns(Role.VOTER):
            problems.error(
                table.heading_place(second),
                f"column {column_letters(table.voter)} is also headed "
                f"{table.nouns.voter.capitalize()}. Keep one such column, "
                "and put piles under each other or on sheets of their own.",
            )
    return tables


def _turned(
    sheet: Sheet, start: int, vocabulary: Vocabulary, problems: Problems
) -> list[BallotTable]:
    top = sheet.lines[start]
    side = _column_headed(vocabulary.nouns.option, top)
    for line in sheet.lines[:start]:
        if key(line.cells.get(side, "")) in vocabulary.wordings and len(line.cells) > 1:
            _report_above_header(sheet.place(line.number, side), top, problems)
    parts = [[top]]
    for line in sheet.lines[start + 1 :]:
        if not _is_turned_header(line, vocabulary):
            parts[-1].append(line)
        elif not _same_headings(line.cells, parts[-1][0].cells):
            parts.append([line])
    return [_turn(vocabulary.nouns, sheet, part) for part in parts]


def _turn(nouns: Nouns, sheet: Sheet, lines: Sequence[Line]) -> BallotTable:
    columns: dict[int, dict[int, str]] = {}
    for line in lines:
        for column, text in line.cells.items():
            columns.setdefault(column, {})[line.number] = text
    side, top = _column_headed(nouns.option, lines[0]), lines[0].number
    header = Line(side, columns.pop(side))
    ballots = [Line(column, cells) for column, cells in sorted(columns.items())]
    return BallotTable(nouns, sheet, header, top, ballots, turned=True)


def _report_above_header(place: Place, header: Line, problems: Problems) -> None:
    problems.error(
        place,
        f"this row of votes is above the header in row {header.number}. "
        "Move the header to the top.",
    )
