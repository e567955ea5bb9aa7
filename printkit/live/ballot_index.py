"""One poll's ballots by voter, so that a new ballot is judged without scoring the event."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from printkit.event.journal import BALLOTS, Entry
from printkit.matching import normalise
from printkit.problems import JOURNAL
from printkit.voting.ballot import Ballot
from printkit.voting.box import BallotBox
from printkit.voting.read.entries import poll_of, with_entries


class BallotIndex:
    """An index never changes. Adding entries gives a new one."""

    def __init__(self, box: BallotBox) -> None:
        self._scored = box
        self.poll, self.is_open, self.is_issued = box.poll, box.is_open, box.is_issued

    @cached_property
    def by_voter(self) -> Mapping[str, Sequence[Ballot]]:
        found: dict[str, list[Ballot]] = {}
        for ballot in self._scored.ballots:
            found.setdefault(self._voter_code(ballot.voter), []).append(ballot)
        return found

    @cached_property
    def ballots(self) -> Sequence[Ballot]:
        return [ballot for own in self.by_voter.values() for ballot in own]

    def ballots_of(self, voter: str) -> Sequence[Ballot]:
        return self.by_voter.get(self._voter_code(voter), ())

    def takes(self, entry: Entry) -> bool:
        return entry.table == BALLOTS and poll_of(entry, self.poll.nouns) == self.poll.name

    def voter_of(self, entry: Entry) -> str:
        return self._voter_code(entry.row.get(self.poll.nouns.voter.capitalize(), ""))

    def with_entries(self, entries: Iterable[Entry]) -> "BallotIndex":
        own = list(filter(self.takes, entries))
        if not own:
            return self
        index = BallotIndex(self._scored)
        index.by_voter = by_voter = dict(self.by_voter)
        for entry in own:
            voter = self.voter_of(entry)
            by_voter[voter] = with_entries(by_voter.get(voter, ()), [entry], self.poll.nouns)
        return index

    def before_entry(self, number: int) -> "BallotIndex":
        earlier = [b for b in self.ballots if b.place.file != JOURNAL or b.place.row < number]
        return BallotIndex(self._scored._replace(ballots=earlier))

    def _voter_code(self, typed: str) -> str:
        voter = self.poll.find(typed)
        return voter.code if voter else normalise(typed)
