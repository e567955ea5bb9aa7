"""What earlier scans of a round found, and which workbook each of them made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.journal import SCANS
from printkit.event.records import digest
from printkit.matching import normalise
from printkit.problems import Problems
from printkit.sheets.files import is_spreadsheet
from printkit.voting.poll import Poll
from printkit.voting.scan.assembling import ScannedBallot
from printkit.voting.scan.findings import CORRECTION, DecodedPage, places_of

MARK, SET_ASIDE = "Mark", "Set aside"
"""An entry names its scan or page in the first of these cells, and drops it with the second."""
CONFIRM_COLUMN = 3
REFUSED = ("no", "n")
"""Under Confirm, these words set the row aside."""
_WORKBOOK = re.compile(r"scanned-([0-9]{1,9})\b.*", re.IGNORECASE)


def source_cell(places: str) -> str:
    return f"from {places}"[:2000]


class WrittenRow(NamedTuple):
    identity: str
    votes: list[str] | None
    waits: bool
    corrected: bool
    digests: list[str]
    seen: list[str]
    """This lists the pages that were found, and their clear marks."""

    @property
    def mark(self) -> str:
        """Return a digest of the row's pictures, which is the same in any workbook."""
        return digest(" ".join(self.digests).encode())[:12]

    @classmethod
    def of(cls, ballot: ScannedBallot) -> "WrittenRow":
        row, pages = ballot.row, ballot.pages
        return cls(
            ballot.identity,
            None if row.votes is None else sorted(row.votes),
            bool(row.doubts),
            any(CORRECTION in page.doubts for page in pages),
            sorted(page.reading.digest for page in pages),
            sorted({f"{p.tag.page}:{code}" for p in pages for code in ("", *p.clear)}),
        )

    def covers(self, later: "WrittenRow") -> bool:
        """Return whether a later row for the same ballot would add nothing."""
        if self.digests == later.digests and self.waits <= later.waits:
            return True
        if later.votes != self.votes or (later.votes is None and later.seen != self.seen):
            return False
        return self.waits <= later.waits and self.corrected >= later.corrected


@dataclass(frozen=True)
class Batch:
    number: int
    rows: Sequence[WrittenRow]
    readings: Sequence[DecodedPage]
    """The pages are stored because a ballot's other pages may come in a later run."""
    overrules: Sequence[str]
    """These entries had set the same pictures aside before this run."""


class Batches:
    """A batch whose workbook is deleted is forgotten, which is how to start afresh.

    So is a row that was set aside, so that its paper can be scanned again.
    """

    def __init__(self, event: Event, poll: Poll) -> None:
        self._records, self._folder = event.records, event.ballots / poll.folder
        self._event, self._name = event, f"scans-{poll.number}"
        self._asides = [e for e in event.overlay.entries_of(SCANS) if SET_ASIDE in e.row]
        recorded = [
            Batch(
                batch["number"],
                [WrittenRow(*row) for row in batch["rows"]],
                [DecodedPage.from_record(reading) for reading in batch["readings"]],
                batch["overrules"],
            )
            for batch in event.records.get(self._name) or ()
        ]
        # One that was saved in another format, or with a word added to its name, is still there.
        names = ((_WORKBOOK.fullmatch(p.name), p) for p in sorted(self._folder.glob("*")))
        self._present = {int(name[1]): path for name, path in names if name}
        self._batches = [batch for batch in recorded if batch.number in self._present]
        self.next_number = 1 + max(self._present, default=0)
        self.confirms: dict[tuple[int, int], str] = {}
        """This maps a batch and a waiting row to what is typed under Confirm."""
        self._rows: dict[str, list[tuple[int, int, WrittenRow]]] = {}
        for batch in self._batches:
            self._read_confirms(batch)
            aside = {e.row[MARK] for e in self._asides if e.id not in batch.overrules}
            for at, row in enumerate(batch.rows, 2):
                if row.mark not in aside and self.confirms.get((batch.number, at)) not in REFUSED:
                    self._rows.setdefault(row.identity, []).append((batch.number, at, row))

    @property
    def latest_rows(self) -> list[tuple[int, int, WrittenRow]]:
        """A ballot's later row, as after its missing page was scanned, replaces the earlier."""
        return [rows[-1] for rows in self._rows.values()]

    @property
    def readings(self) -> dict[str, DecodedPage]:
        """Map digests to the pages of the rows that have not been set aside."""
        wanted = {name for rows in self._rows.values() for *_, row in rows for name in row.digests}
        pages = (page for batch in self._batches for page in batch.readings)
        return {page.digest: page for page in pages if page.digest in wanted}

    def _read_confirms(self, batch: Batch) -> None:
        """Find each waiting row by its Source cell, since the workbook may have been sorted."""
        path = self._present[batch.number]
        if not any(row.waits for row in batch.rows) or not is_spreadsheet(path):
            return
        sheets = self._event.files.read(path, self._event.label(path), Problems()).sheets or []
        rows = (cells for sheet in sheets for _, cells in sheet.lines if CONFIRM_COLUMN in cells)
        typed = {text: cells[CONFIRM_COLUMN] for cells in rows for text in cells.values()}
        pages = iter(batch.readings)  # They are stored in the order of their rows.
        for at, row in enumerate(batch.rows, 2):
            source = source_cell(places_of(islice(pages, len(row.digests))))
            if row.waits and source in typed:
                self.confirms[batch.number, at] = normalise(typed[source])

    def __iter__(self) -> Iterator[Batch]:
        return iter(self._batches)

    def workbook(self, number: int) -> Path:
        return self._folder / f"scanned-{number}.xlsx"

    def rows_of(self, identity: str) -> Sequence[tuple[int, int, WrittenRow]]:
        """Return a ballot's rows, each with its batch number and row number."""
        return self._rows.get(identity, ())

    def add(self, ballots: Sequence[ScannedBallot]) -> None:
        readings = [page.reading for ballot in ballots for page in ballot.pages]
        rows = list(map(WrittenRow.of, ballots))
        marks = {row.mark for row in rows}
        overrules = [entry.id for entry in self._asides if entry.row[MARK] in marks]
        self._batches.append(Batch(self.next_number, rows, readings, overrules))
        self._records.put(self._name, list(map(asdict, self._batches)))
