"""Comparing one voter's ballots when they disagree."""

from collections.abc import Sequence

from printkit.problems import Problems
from printkit.voting.ballot import Ballot
from printkit.voting.judging import Verdict, judge
from printkit.voting.poll import Poll


def verdict_on(poll: Poll, ballots: Sequence[Ballot]) -> Verdict | None:
    return next(iter(judge(poll, ballots, Problems())), None)


def versions(poll: Poll, verdict: Verdict) -> list[Verdict]:
    """Return a verdict for each different version of the voter's ballot."""
    groups: list[list[Ballot]] = []
    for ballot in verdict.ballots:
        if same := next((group for group in groups if agree(poll, group[0], ballot)), None):
            same.append(ballot)
        else:
            groups.append([ballot])
    return [version for group in groups if (version := verdict_on(poll, group))]


def overruled(poll: Poll, verdict: Verdict, kept: Verdict | None) -> list[Ballot]:
    """Return the ballots to strike out, with earlier form answers that would count again."""
    every = (*verdict.replaced, *verdict.ballots)
    return [ballot for ballot in every if not (kept and agree(poll, kept.ballots[0], ballot))]


def agree(poll: Poll, one: Ballot, other: Ballot) -> bool:
    verdict = verdict_on(poll, [one._replace(answered=None), other._replace(answered=None)])
    return bool(verdict and not verdict.differs)
