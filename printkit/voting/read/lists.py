"""The shapes with one code in a cell: a list of votes across a row, or a row for each vote."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from printkit.matching import normalise
from printkit.sheets.grid import GridRow
from printkit.voting.ballot import Ballot
from printkit.voting.read.headings import bare_heading
from printkit.voting.read.ranks import first_shared_rank, rank_in, shared_top_rank
from printkit.voting.read.reader import Reader, UnreadableRow

_RANK_HEADINGS = ("rank", "ranking", "place", "order", "preference", "priority", "position")


class ListReader(Reader):
    def votes(self, line: GridRow) -> tuple[Sequence[str], Sequence[int]]:
        columns = [column for column in self.vote_columns if column in line.cells]
        codes = [self._code(line, column) for column in columns]
        if not all(codes):
            raise UnreadableRow
        return codes, columns

    def _code(self, line: GridRow, column: int) -> str:
        text = line.cells[column]
        if type(text) is str and text.isalnum():  # It is no date, rounded number or wording.
            return text
        if fault := self.fault(text):
            self.report_cell(line, column, fault)
            return ""
        # A form with a drop-down for each vote gives the wording too.
        if " " in text:
            return self.vocabulary.items.exact_code(text) or text
        return text


class LongReader(ListReader):
    """A voter's rows make one ballot, wherever in the sheet they are."""

    def ballots(self) -> Iterator[Ballot]:
        by_voter: dict[str, list[Ballot]] = {}
        for row in super().ballots():
            by_voter.setdefault(normalise(row.voter) or str(row.place), []).append(row)
        ranks = self._ranks()
        for rows in by_voter.values():
            for answer in _split_answers(rows):
                for typing in _split_typings(answer):
                    yield self._in_order(typing, ranks) if ranks else _joined(typing)

    @property
    def rank_columns(self) -> list[int]:
        if not self.vocabulary.is_ranked:
            return []
        titles = self.table.header.cells.items()
        return [at for at, title in titles if bare_heading(title) in _RANK_HEADINGS]

    def _ranks(self) -> dict[int, int]:
        """Map each row to the number in its Rank column, if the sheet has one."""
        ranks = {}
        for column in self.rank_columns:
            for line in (line for line in self.table.lines if self.vote_columns[0] in line.cells):
                ranks[line.number] = rank_in(line.cells.get(column, ""))
                if not ranks[line.number]:
                    self.report_cell(line, column, "this vote has no rank. Type 1, 2 and so on.")
        return ranks

    def _in_order(self, rows: Sequence[Ballot], ranks: Mapping[int, int]) -> Ballot:
        def rank(row: Ballot) -> int:
            return ranks.get(row.place.row, 0)

        ballot = _joined(sorted(rows, key=rank))
        if ballot.void:
            return ballot
        places = [place for place, _ in {(rank(row), normalise(row.votes[0])) for row in rows}]
        if spoilt := shared_top_rank(places):
            return ballot._replace(votes=(), cells=(), void=spoilt)
        end = first_shared_rank(places)
        return _joined(sorted((row for row in rows if rank(row) < end), key=rank))


def _split_answers(rows: Sequence[Ballot]) -> list[Sequence[Ballot]]:
    """Group rows into answers by their timestamp, unless each vote has a time of its own."""
    by_time: dict[datetime | None, list[Ballot]] = {}
    for row in rows:
        by_time.setdefault(row.answered, []).append(row)
    if len(by_time) == 1 or all(len(answer) > 1 or answer[0].void for answer in by_time.values()):
        return list(by_time.values())
    return [[row._replace(answered=None, stamp="") for row in rows]]


def _split_typings(rows: Sequence[Ballot]) -> list[Sequence[Ballot]]:
    """Split a ballot that has every code twice into two typings. Judging reports other repeats."""
    if any(row.void for row in rows):
        return [rows]
    counts = Counter(normalise(row.votes[0]) for row in rows)
    if len(counts) == 1 or len(set(counts.values())) > 1:
        return [rows]
    typings: dict[int, list[Ballot]] = {}
    for row in rows:
        counts[normalise(row.votes[0])] -= 1
        typings.setdefault(counts[normalise(row.votes[0])], []).append(row)
    return list(typings.values())


def _joined(rows: Sequence[Ballot]) -> Ballot:
    voided = next((row for row in rows if row.void), None)
    return voided or rows[0]._replace(
        votes=[row.votes[0] for row in rows], cells=[row.vote_place(0)[2:] for row in rows]
    )
