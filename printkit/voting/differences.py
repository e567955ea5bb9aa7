"""One voter's ballots that do not agree, and what it takes to settle them."""

from collections.abc import Sequence

from printkit.problems import Problems
from printkit.voting.ballot import Ballot
from printkit.voting.judging import Verdict, judge
from printkit.voting.poll import Poll


def verdict_on(poll: Poll, ballots: Sequence[Ballot]) -> Verdict | None:
    """For the ballots of one voter."""
    return next(iter(judge(poll, ballots, Problems())), None)


def versions(poll: Poll, verdict: Verdict) -> list[Verdict]:
    """One for each thing that the voter's ballots say."""
    groups: list[list[Ballot]] = []
    for ballot in verdict.ballots:
        if same := next((group for group in groups if agree(poll, group[0], ballot)), None):
            same.append(ballot)
        else:
            groups.append([ballot])
    return [version for group in groups if (version := verdict_on(poll, group))]


def overruled(poll: Poll, verdict: Verdict, kept: Verdict | None) -> list[Ballot]:
    """With a form's earlier answers, which striking out its latest would bring back."""
    every = (*verdict.replaced, *verdict.ballots)
    return [ballot for ballot in every if not (kept and agree(poll, kept.ballots[0], ballot))]


def agree(poll: Poll, one: Ballot, other: Ballot) -> bool:
    verdict = verdict_on(poll, [one._replace(answered=None), other._replace(answered=None)])
    return bool(verdict and not verdict.differs)
