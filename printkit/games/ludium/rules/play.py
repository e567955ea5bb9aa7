"""What a replay takes in, and the frozen account of the game that it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from printkit.games.ludium.rules.platforms import NationalPlatform
from printkit.games.ludium.rules.setup import NATIONAL, Delegate, Seat, Setup, Statement
from printkit.games.ludium.rules.speaker import Election
from printkit.games.ludium.rules.state import Advisor, Happening, News
from printkit.games.ludium.rules.tally import Tally
from printkit.voting.answers import Deadline
from printkit.voting.ballot import Ballot
from printkit.voting.judging import Verdict
from printkit.voting.poll import Poll
from printkit.voting.postings import Posting

Lists = Mapping[str, Sequence[Statement]]
"""Statements by scope."""


@dataclass(frozen=True)
class Issued:
    """A round's printed lists, with the outcome of the round before, which they rest on."""

    lists: Lists
    removed: Sequence[str]
    platforms: Mapping[str, Sequence[str]] | None
    printing: int = 1
    """Counts reissues."""
    limits: Mapping[str, Any] = field(default_factory=dict)
    """The [rules] that are printed on the ballot. A record of format 1 has none, and no seats."""
    seats: Mapping[str, Seat] = field(default_factory=dict)
    """Whom it was printed for, by the `key` of their code."""
    sealed: bool = False
    """Once the round has been published or followed, nobody who comes later is expected in it."""


@dataclass(frozen=True)
class Entered:
    """What has come in for a round."""

    ballots: Sequence[Ballot] = ()
    deadline: Deadline | None = None
    """Once it is published as final."""
    may_be_half_typed: bool = False
    """Whether a short row holds the round back."""


@dataclass(frozen=True)
class Round:
    number: int
    poll: Poll
    lists: Lists
    tallies: Sequence[Tally]
    final: bool
    has_ballot: bool
    removed: Sequence[Statement]
    issued: Issued | None = None
    late: Sequence[Ballot] = ()
    """Those that are not admitted."""
    half_typed: Sequence[Verdict] = ()

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for tally in self.tallies for verdict in (*tally.valid, *tally.void)]


@dataclass(frozen=True)
class Play:
    """The game so far. It is computed without the secret tables."""

    setup: Setup
    rounds: Sequence[Round]
    """Every round that has begun. Only the last can be open."""
    regional_platforms: Lists
    platform: NationalPlatform | None
    elections: Mapping[str, Election]
    postings: Sequence[Posting]
    statements: Sequence[Statement]
    """All that there have been, each in its latest wording."""
    history: Sequence[Happening]
    news: Sequence[News]
    advisors: Sequence[Advisor]
    chalice_tiebreaks: Sequence[str]
    revealed: frozenset[str]
    waiting_lines: int

    @property
    def counted_rounds(self) -> list[Round]:
        return [past for past in self.rounds if past.final or past.has_ballot]

    @property
    def open_round(self) -> Round | None:
        return None if self.rounds[-1].final else self.rounds[-1]

    @property
    def speaker(self) -> Delegate | None:
        return self.elections[NATIONAL].winner

    def is_provisional(self, posting: Posting) -> bool:
        """Whether it comes from a tally that is not final."""
        current = self.open_round
        return bool(posting.option and current and posting.round == current.number)
