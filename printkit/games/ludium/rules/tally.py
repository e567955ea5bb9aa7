"""Counting one region's, or the nation's, ballots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from printkit.games.ludium.rules.setup import Delegate, Statement
from printkit.voting.postings import ranks
from printkit.voting.validity import Ballot


@dataclass(frozen=True)
class Result:
    statement: Statement
    """As it was voted on."""
    votes: int
    rank: int
    ip: int
    bonus: int
    sponsors: Sequence[str]


@dataclass(frozen=True)
class Tally:
    scope: str
    results: Sequence[Result]
    """In the order of the ballot."""
    valid: Sequence[Ballot]
    void: Sequence[Ballot]
    missing: Sequence[Delegate]
    """Present, and not handed in. Under double entry that includes those typed once."""
    votes: int

    @property
    def ranked(self) -> list[Result]:
        return sorted(self.results, key=lambda result: result.rank)

    @property
    def typed_once(self) -> list[Delegate]:
        return [ballot.delegate for ballot in (*self.valid, *self.void) if not ballot.handed_in]

    @property
    def not_entered(self) -> list[Delegate]:
        typed = set(self.typed_once)
        return [delegate for delegate in self.missing if delegate not in typed]

    @property
    def expected(self) -> int:
        return len(self.valid) + len(self.void) + len(self.not_entered)


def influence(votes: int, all_votes: int) -> int:
    """The percentage rounded up, in integers: floats make 7 in 100 come to 8."""
    return -(-100 * votes // all_votes) if all_votes else 0


def count(
    scope: str,
    statements: Sequence[Statement],
    ballots: Sequence[Ballot],
    voters: Sequence[Delegate],
    bonuses: Mapping[str, int],
    sponsors: Mapping[str, Sequence[str]],
) -> Tally:
    valid = [ballot for ballot in ballots if not ballot.void]
    cast = Counter(chain.from_iterable(ballot.votes for ballot in valid))
    total = cast.total()
    votes = [cast[statement.code] for statement in statements]
    results = [
        Result(
            statement,
            received,
            rank,
            influence(received, total),
            bonuses[statement.code] if valid else 0,
            sponsors[statement.code],
        )
        for statement, received, rank in zip(statements, votes, ranks(votes), strict=True)
    ]
    handed_in = {ballot.delegate for ballot in ballots if ballot.handed_in}
    missing = [voter for voter in voters if voter not in handed_in]
    void = [ballot for ballot in ballots if ballot.void]
    return Tally(scope, results, valid, void, missing, total)
