"""Counting one list's ballots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from printkit.voting.judging import Verdict
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter


@dataclass(frozen=True)
class Count:
    scope: str
    valid: Sequence[Verdict]
    void: Sequence[Verdict]
    missing: Sequence[Voter]
    """These voters are expected but have not handed in, or their ballot awaits a second typing."""
    received: Counter[str]
    votes: int

    @property
    def awaited(self) -> list[Voter]:
        return [voter for voter in self.missing if not voter.absence]

    @property
    def typed_once(self) -> list[Voter]:
        return [verdict.voter for verdict in (*self.valid, *self.void) if not verdict.handed_in]

    @property
    def not_entered(self) -> list[Voter]:
        typed = set(self.typed_once)
        return [voter for voter in self.missing if voter not in typed]

    @property
    def expected(self) -> int:
        return len(self.valid) + len(self.void) + len(self.not_entered)


def missing_from(poll: Poll, scope: str, verdicts: Sequence[Verdict]) -> list[Voter]:
    handed_in = {verdict.voter.code for verdict in verdicts if verdict.handed_in}
    return [voter for voter in poll.expected(scope) if voter.code not in handed_in]


def count(poll: Poll, scope: str, verdicts: Sequence[Verdict]) -> Count:
    own = [verdict for verdict in verdicts if verdict.voter.scope == scope]
    valid = [verdict for verdict in own if not verdict.void]
    received: Counter[str] = Counter()
    for verdict in valid:
        for code in verdict.votes:
            received[code] += verdict.voter.weight
    missing = missing_from(poll, scope, own)
    void = [verdict for verdict in own if verdict.void]
    return Count(scope, valid, void, missing, received, received.total())
