"""What the readers of all ballot shapes share: the delegate, Void, timestamps and faulty cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from printkit.language import quoted
from printkit.matching import key
from printkit.problems import Problems
from printkit.sheets.cells import code_fault
from printkit.sheets.grid import Broken, Line
from printkit.voting.ballot import Entry
from printkit.voting.read.blocks import Block
from printkit.voting.read.headings import Role, time_column
from printkit.voting.read.items import ItemReader
from printkit.voting.read.timestamps import answered_at
from printkit.voting.read.vocabulary import Known

NEGATIVES = frozenset({"0", "no", "false"})


class Misread(Exception):
    """A row's votes cannot be read, and the cell to blame is reported."""


@dataclass
class Reader:
    """One block of one file. Each shape says how a row's votes are read."""

    block: Block
    known: Known
    items: ItemReader
    source: str
    problems: Problems

    def votes(self, line: Line) -> tuple[Sequence[str], Sequence[int]]:
        """The codes in a row, and the column of each."""
        raise NotImplementedError

    def entries(self) -> Iterator[Entry]:
        block = self.block
        timed = time_column(block.header.cells)
        for line in block.lines:
            try:
                void = self._void(line)
                votes, columns = ((), ()) if void else self.votes(line)
                if not votes and not void:
                    continue
                delegate = self._delegate(line)
            except Misread:
                continue
            yield Entry(
                delegate,
                votes,
                void,
                block.place(line.number, block.delegate),
                [block.cell(line.number, column) for column in columns],
                self.source,
                answered_at(line.cells.get(timed, "")) if timed else None,
            )

    def fault(self, text: str) -> str:
        """Why a cell holds no code. A known code is one, however much it looks like a date."""
        if type(text) is str and (
            key(text) in self.known.wordings or key(text) in self.known.delegates
        ):
            return ""
        return code_fault(text, self.block.sheet)

    def misread(self, line: Line, column: int, message: str) -> Misread:
        self.problems.error(self.block.place(line.number, column), message)
        return Misread()

    @cached_property
    def _void_columns(self) -> list[int]:
        return list(self.block.columns(Role.VOID))

    def _void(self, line: Line) -> str:
        for column in self._void_columns:
            if text := line.cells.get(column):
                if isinstance(text, Broken):
                    raise self.misread(line, column, text.cause)
                if key(text) in NEGATIVES:
                    self.problems.warning(
                        self.block.place(line.number, column),
                        f"anything under Void makes a ballot void, even {quoted(text)}. "
                        "If this ballot should count, empty the cell.",
                    )
                return str(text)
        return ""

    def _delegate(self, line: Line) -> str:
        text = line.cells.get(self.block.delegate, "")
        if not text:
            blank = "this ballot has no delegate. Type the code that is printed on it here."
            raise self.misread(line, self.block.delegate, blank)
        if fault := self.fault(text):
            raise self.misread(line, self.block.delegate, fault)
        return text
