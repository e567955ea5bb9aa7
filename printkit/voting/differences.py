"""One voter's ballots that do not agree, and what it takes to settle them."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.problems import Problems
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll
from printkit.voting.read.entries import ballot_key
from printkit.voting.validity import Verdict, judge


class Settlement(NamedTuple):
    struck: Sequence[Ballot]
    again: Sequence[Ballot]
    """To be entered afresh. Under double entry, checking the paper is the second typing."""


def verdict_on(poll: Poll, ballots: Sequence[Ballot]) -> Verdict | None:
    """For the ballots of one voter."""
    return next(iter(judge(poll, ballots, Problems())), None)


def versions(poll: Poll, verdict: Verdict) -> list[Verdict]:
    """One for each thing that the voter's ballots say."""
    groups: list[list[Ballot]] = []
    for ballot in verdict.ballots:
        if same := next((group for group in groups if _agree(poll, group[0], ballot)), None):
            same.append(ballot)
        else:
            groups.append([ballot])
    return [version for group in groups if (version := verdict_on(poll, group))]


def settlement(poll: Poll, verdict: Verdict, kept: Verdict | None) -> Settlement:
    """With none kept, the voter is missing again."""
    # Striking out a form's latest answer must not bring back an earlier one.
    every = (*verdict.replaced, *verdict.ballots)
    if kept is None:
        return Settlement(every, ())
    struck = [ballot for ballot in every if not _agree(poll, kept.ballots[0], ballot)]
    keys = set(map(ballot_key, struck))
    left = [ballot for ballot in kept.ballots if ballot_key(ballot) not in keys]
    # Two rankings of the same codes in one file have one key, and are struck out together.
    again = [ballot for ballot in kept.ballots if ballot not in left]
    return Settlement(struck, again if kept.handed_in else [*again, kept.ballots[0]])


def _agree(poll: Poll, one: Ballot, other: Ballot) -> bool:
    verdict = verdict_on(poll, [one._replace(answered=None), other._replace(answered=None)])
    return bool(verdict and not verdict.differs)
