"""What one region's count, or the nation's, earns each statement."""

from collections.abc import Sequence
from dataclasses import dataclass

from printkit.games.ludium.rules.setup import Statement
from printkit.voting.counting import Count


@dataclass(frozen=True)
class Result:
    statement: Statement
    """This has the wording that was voted on."""
    votes: int
    rank: int
    ip: int
    bonus: int
    sponsors: Sequence[str]


@dataclass(frozen=True)
class Tally(Count):
    results: Sequence[Result]
    """These are in the order of the ballot."""

    @property
    def ranked(self) -> list[Result]:
        return sorted(self.results, key=lambda result: result.rank)


def influence(votes: int, all_votes: int) -> int:
    """Return the percentage rounded up, in integers: floats make 7 in 100 come to 8."""
    return -(-100 * votes // all_votes) if all_votes else 0
