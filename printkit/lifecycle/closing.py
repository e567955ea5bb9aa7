"""Deciding which of a poll's ballots count, and whether it is final."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from printkit.lifecycle.intake import Intake
from printkit.matching import normalise
from printkit.problems import Problems
from printkit.voting.ballot import Ballot
from printkit.voting.box import BallotBox
from printkit.voting.counting import missing_from
from printkit.voting.judging import Verdict, half_typed, judge
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter


@dataclass(frozen=True)
class PollState:
    poll: Poll
    intake: Intake
    verdicts: Sequence[Verdict]
    expected: int
    """This many may vote. It is 0 if anybody may."""
    missing: Sequence[Voter]
    """A secret poll has none, since nobody can tell."""
    late: Sequence[Ballot]
    """The Chair has not admitted these late answers."""
    half_typed: Sequence[Verdict]
    """These short rows keep the poll from being final."""
    is_final: bool

    @property
    def is_issued(self) -> bool:
        return self.intake.issued is not None

    @property
    def box(self) -> BallotBox:
        ballots = [b for verdict in self.verdicts for b in (*verdict.replaced, *verdict.ballots)]
        return BallotBox(self.poll, not self.is_final, ballots, self.is_issued)


def settle(
    poll: Poll,
    intake: Intake,
    problems: Problems,
    *,
    admitted: Iterable[str] = (),
    is_closed: bool = False,
    is_over: bool = False,
    needs_closing: bool = False,
    headcount: int = 0,
    unattended: bool = False,
) -> PollState:
    """Judge the ballots. The poll is final once they are all in, or the Chair has closed it.

    With `is_over` it is final even with no ballot, and with `needs_closing` only once it is closed.
    A secret poll waits for a `headcount`. An `unattended` first publishing waits for short rows.
    """

    def whose(typed: str) -> object:
        return poll.find(typed) or normalise(typed)

    allowed = set(map(whose, admitted))
    late = [ballot for ballot in intake.late if whose(ballot.voter) not in allowed]
    set_aside = set(map(id, late))
    verdicts = judge(poll, [b for b in intake.ballots if id(b) not in set_aside], problems)
    missing = [voter for scope in poll.lists for voter in missing_from(poll, scope, verdicts)]
    are_in = all(voter.absence for voter in missing)
    if headcount:
        are_in = len(verdicts) == headcount and all(verdict.handed_in for verdict in verdicts)
    is_final = is_over or (bool(verdicts) and (is_closed or (are_in and not needs_closing)))
    waits_for_short_rows = is_final and unattended and not intake.was_published
    short = half_typed(poll, verdicts) if waits_for_short_rows else []
    expected = headcount or sum(voter.expected for voter in poll.voters.values())
    return PollState(poll, intake, verdicts, expected, missing, late, short, is_final and not short)
