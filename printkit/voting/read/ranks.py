"""Ranks written as numbers: under each option in a grid, or in a column of their own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from printkit.language import phrase, quoted
from printkit.matching import key
from printkit.sheets.grid import Broken, Line, Moment
from printkit.voting.read.grids import GridReader, is_mark
from printkit.voting.read.reader import NEGATIVES

_RANK = re.compile(r"([0-9]{1,4})(?:\.|st|nd|rd|th)?(?: choice)?")


def rank_in(text: str) -> int:
    """2 for `2`, `2nd` or `2nd choice`. 0 for what is no rank."""
    match = None if isinstance(text, Moment) else _RANK.fullmatch(key(text))
    return int(match[1]) if match else 0


def shared_rank(ranks: Iterable[int]) -> str:
    """Why a ballot with these ranks is void, if it is."""
    shared = [rank for rank, times in Counter(ranks).items() if rank and times > 1]
    return str(phrase("voting.shared-rank", rank=min(shared))) if shared else ""


class RankGridReader(GridReader):
    def is_vote(self, text: str) -> bool:
        return bool(rank_in(text)) or is_mark(text)

    def void(self, line: Line) -> str:
        ranks = (rank_in(line.cells.get(column, "")) for column in self.options)
        return super().void(line) or shared_rank(ranks)

    def votes(self, line: Line) -> tuple[Sequence[str], Sequence[int]]:
        cells = {
            column: text
            for column, text in line.cells.items()
            if column in self.options and key(text) not in NEGATIVES
        }
        for column, text in cells.items():
            # One cross alone can only be a first choice.
            if not rank_in(text) and not (len(cells) == 1 and is_mark(text)):
                unknown = f"{quoted(text)} is not a rank. Type 1 for the first choice, and so on."
                raise self.misread(
                    line, column, text.cause if isinstance(text, Broken) else unknown
                )
        columns = sorted(cells, key=lambda column: rank_in(cells[column]))
        return [self.options[column] for column in columns], columns
