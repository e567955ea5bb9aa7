"""The scanned ballots that still wait for a person. It needs only the records, and no OpenCV."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.records import Records, digest
from printkit.papers.layouts.form_map import RECORD_PREFIX, FormMap, recorded_maps
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll
from printkit.voting.read.entries import scanned_row
from printkit.voting.scan.assembling import ScannedBallot, assemble
from printkit.voting.scan.batches import Batches
from printkit.voting.scan.findings import CORRECTION, Doubt

MOST_MARKS = 40
"""With more in doubt, typing the ballot is quicker than settling each."""


class Doubtful(NamedTuple):
    poll: Poll
    ballot: ScannedBallot
    workbook: str
    """Its name, without the suffix."""
    row: int

    @property
    def mark(self) -> str:
        """Of its pictures, so the same in whichever workbook."""
        digests = sorted(page.reading.digest for page in self.ballot.pages)
        return digest(" ".join(digests).encode())[:12]

    @property
    def is_readable(self) -> bool:
        """Whether settling its marks gives the whole ballot."""
        return self.ballot.is_whole and len(self._doubts) <= MOST_MARKS

    @property
    def marks(self) -> dict[str, Doubt]:
        return self._doubts if self.is_readable else {}

    @property
    def clear(self) -> list[str]:
        found = (mark.code for page in self.ballot.pages for mark in page.reading.marks)
        sure = [code for code in dict.fromkeys(found) if code not in self._doubts]
        return sure if self.is_readable else []

    @property
    def _doubts(self) -> dict[str, Doubt]:
        pages = self.ballot.pages
        return {code: d for page in pages for code, d in page.doubts.items() if code != CORRECTION}

    def is_confirmed_by(self, ballot: Ballot) -> bool:
        """In its workbook, whose rows may have been sorted."""
        if voter := self.ballot.row.voter:
            is_here = PurePosixPath(ballot.place.file).stem == self.workbook
            return is_here and self.poll.find(ballot.voter) == voter
        return scanned_row(ballot.place.file, ballot.place.row) == self.place

    @property
    def place(self) -> str:
        return scanned_row(self.workbook, self.row)


def maps_in(records: Records) -> Mapping[str, FormMap]:
    paths = sorted(records.folder.glob(f"{RECORD_PREFIX}*.json"))
    return recorded_maps({path.stem: records.get(path.stem) for path in paths})


def doubtful(event: Event, poll: Poll, maps: Mapping[str, FormMap]) -> Iterator[Doubtful]:
    """A later row of one ballot, as after its missing page was scanned, replaces the earlier."""
    batches = Batches(event, poll)
    readings = {reading.digest: reading for batch in batches for reading in batch.readings}
    latest = {
        row.identity: (b.number, at, row) for b in batches for at, row in enumerate(b.rows, 2)
    }
    for number, at, row in latest.values():
        pages = [readings[name] for name in row.digests] if row.waits else []
        known = [bool(page.tag and page.tag.map_name in maps) for page in pages]
        for ballot in assemble(pages, maps, poll) if all(known) else ():
            yield Doubtful(poll, ballot, batches.workbook(number).stem, at)
