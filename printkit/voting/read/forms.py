"""The shape that online forms export: all of a ballot's votes in one cell."""

from collections.abc import Sequence

from printkit.language import listed, quoted
from printkit.problems import Answer
from printkit.sheets.grid import GridRow
from printkit.voting.read.grids import LIKE_VOTES
from printkit.voting.read.headings import ColumnRole
from printkit.voting.read.items import AmbiguousAnswer, ItemReader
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


def ask_which_column(reader: Reader, singles: Sequence[int]) -> Sequence[int]:
    """Narrow the candidate columns to one by asking, if some may only hold comments."""
    table, candidates, items = reader.table, reader.vote_columns, reader.vocabulary.items
    exact = {at: list(map(items.is_answer, table.values(at))) for at in (*candidates, *singles)}
    columns = list(candidates)
    if not any(any(exact[at]) for at in candidates):  # Each of them may be only comments.
        columns += [at for at in singles if at not in candidates and any(exact[at])]
    if len(columns) < 2 or sum(all(exact[at]) for at in columns) > 1:
        return candidates
    columns.sort(key=lambda at: (-sum(exact[at]), -len(exact[at])))
    titles = [quoted(table.header.cells[at], 30) for at in columns]
    edit = "start the heading of each other column with _."
    answers = [
        Answer(str(at), f"The votes are under {title}", edit)
        for at, title in zip(columns, titles, strict=True)
    ]
    message = (
        f"the votes could be under {listed(titles, 'or', most=4)}, since each has text that starts"
        " with a code. If each holds one vote, head them Vote 1, Vote 2 and so on."
    )
    about = [(at, table.about(at)) for at in sorted(columns)]
    place = table.heading_place(min(columns))
    return [int(reader.problems.ask(place, message, LIKE_VOTES, *answers, about=about))]


class FormReader(Reader):
    def votes(self, line: GridRow) -> tuple[Sequence[str], Sequence[int]]:
        [column] = self.vote_columns
        answer = line.cells.get(column, "")
        if fault := self.fault(answer):
            raise self.report_cell(line, column, fault)
        try:
            codes = self.vocabulary.items.codes(answer)
        except AmbiguousAnswer as doubt:
            remedy = "Retype it as codes alone, with a semicolon between them."
            message = f"this answer can be read in two ways: {doubt}. {remedy}"
            raise self.report_cell(line, column, message) from doubt
        return codes, [column] * len(codes)
