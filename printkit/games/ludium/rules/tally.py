"""What one region's count, or the nation's, earns each statement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from printkit.games.ludium.rules.setup import Statement
from printkit.voting.counting import Count
from printkit.voting.postings import ranks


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
class Tally(Count):
    results: Sequence[Result]
    """In the order of the ballot."""

    @property
    def ranked(self) -> list[Result]:
        return sorted(self.results, key=lambda result: result.rank)


def influence(votes: int, all_votes: int) -> int:
    """The percentage rounded up, in integers: floats make 7 in 100 come to 8."""
    return -(-100 * votes // all_votes) if all_votes else 0


def tally_of(
    count: Count,
    statements: Sequence[Statement],
    bonuses: Mapping[str, int],
    sponsors: Mapping[str, Sequence[str]],
) -> Tally:
    votes, total = [count.received[statement.code] for statement in statements], count.votes
    results = [
        Result(
            statement,
            received,
            rank,
            influence(received, total),
            bonuses[statement.code] if count.valid else 0,
            sponsors[statement.code],
        )
        for statement, received, rank in zip(statements, votes, ranks(votes), strict=True)
    ]
    return Tally(**vars(count), results=results)
