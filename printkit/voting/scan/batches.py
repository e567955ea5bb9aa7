"""What earlier scans of a round found, and which workbook each of them made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.voting.poll import Poll
from printkit.voting.scan.assembling import ScannedBallot
from printkit.voting.scan.findings import CORRECTION, Reading

_WORKBOOK = re.compile(r"scanned-([0-9]{1,9})\b.*", re.IGNORECASE)


class WrittenRow(NamedTuple):
    """A row of a workbook, as it was made."""

    identity: str
    votes: list[str] | None
    waits: bool
    corrected: bool
    digests: list[str]
    seen: list[str]
    """Which pages there were, and their clear marks."""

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
        """Whether another row for the same ballot would tell the scorekeeper nothing new."""
        if self.digests == later.digests and self.waits <= later.waits:
            return True
        if later.votes != self.votes or (later.votes is None and later.seen != self.seen):
            return False
        return self.waits <= later.waits and self.corrected >= later.corrected


@dataclass(frozen=True)
class Batch:
    """One run that made a workbook."""

    number: int
    rows: Sequence[WrittenRow]
    readings: Sequence[Reading]
    """Of the pages in its rows, since a ballot's other pages may come in a later run."""


class Batches:
    """A batch whose workbook is deleted is forgotten, which is how to start afresh."""

    def __init__(self, event: Event, poll: Poll) -> None:
        self._records, self._folder = event.records, event.ballots / poll.folder
        self._name = f"scans-{poll.number}"
        recorded = [
            Batch(
                batch["number"],
                [WrittenRow(*row) for row in batch["rows"]],
                [Reading.from_record(reading) for reading in batch["readings"]],
            )
            for batch in event.records.get(self._name) or ()
        ]
        # One that was saved in another format, or with a word added to its name, is still there.
        names = (_WORKBOOK.fullmatch(path.name) for path in self._folder.glob("*"))
        present = {int(name[1]) for name in names if name}
        self._batches = [batch for batch in recorded if batch.number in present]
        self.next_number = 1 + max(present, default=0)
        self._rows: dict[str, list[tuple[int, int, WrittenRow]]] = {}
        for batch in self._batches:
            for at, row in enumerate(batch.rows, 2):
                self._rows.setdefault(row.identity, []).append((batch.number, at, row))

    def __iter__(self) -> Iterator[Batch]:
        return iter(self._batches)

    def workbook(self, number: int) -> Path:
        return self._folder / f"scanned-{number}.xlsx"

    def rows_of(self, identity: str) -> Sequence[tuple[int, int, WrittenRow]]:
        """Each with the number of its batch and of its row."""
        return self._rows.get(identity, ())

    def add(self, ballots: Sequence[ScannedBallot]) -> None:
        readings = [page.reading for ballot in ballots for page in ballot.pages]
        self._batches.append(Batch(self.next_number, list(map(WrittenRow.of, ballots)), readings))
        self._records.put(
            self._name,
            [
                {"number": b.number, "rows": b.rows, "readings": [r.record() for r in b.readings]}
                for b in self._batches
            ],
        )
