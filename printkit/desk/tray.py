"""One poll's ballots by voter, kept up to date between readings."""

import threading
from collections.abc import Collection, Iterable, Sequence

from printkit.desk.trial import Validation, is_for, validate_ballots, voter_key, voter_of
from printkit.event.journal import Entry
from printkit.problems import JOURNAL
from printkit.voting.ballot import Ballot
from printkit.voting.box import BallotBox
from printkit.voting.read.entries import with_entries


class BallotIndex:
    def __init__(self, box: BallotBox) -> None:
        self.box = box
        self._sorted: dict[str, list[Ballot]] | None = None
        self._sorting = threading.Lock()

    @property
    def _by_voter(self) -> dict[str, list[Ballot]]:
        """Most trays are of past polls, and nobody looks in them.

        From Python 3.12 `cached_property` has no lock, so a late reader could undo a `take`.
        """
        with self._sorting:
            if self._sorted is None:
                self._sorted = {}
                for ballot in self.box.ballots:
                    self._sorted.setdefault(voter_key(self.box, ballot.voter), []).append(ballot)
            return self._sorted

    def ballots(self) -> list[Ballot]:
        return [ballot for own in self._by_voter.values() for ballot in own]

    def ballots_of(self, voter: str) -> list[Ballot]:
        return self._by_voter.get(voter_key(self.box, voter), [])

    def attempt(self, entries: Sequence[Entry], tolerated: Collection[str]) -> Validation:
        voters = dict.fromkeys(voter_of(entry, self.box) for entry in entries)
        ballots = [ballot for voter in voters for ballot in self._by_voter.get(voter, ())]
        return validate_ballots(self.box._replace(ballots=ballots), entries, tolerated)

    def take(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if is_for(entry, self.box):
                voter = voter_of(entry, self.box)
                own = self._by_voter.get(voter, ())
                self._by_voter[voter] = with_entries(own, [entry], self.box.poll.nouns)

    def forget_from(self, number: int) -> None:
        """Drop the ballots of this entry and of later ones."""
        kept = [b for b in self.box.ballots if b.place.file != JOURNAL or b.place.row < number]
        self.box = self.box._replace(ballots=kept)
