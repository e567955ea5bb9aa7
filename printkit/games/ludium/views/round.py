"""One round as the Chair follows it: who has handed in, and which step is due."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium.load.play import Scored
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.tally import Tally
from printkit.lifecycle.published import Published
from printkit.voting.ballot import Ballot
from printkit.voting.judging import Verdict
from printkit.voting.voters import Voter

Step = Literal["statements", "issue", "close", "publish", ""]


class Returns(NamedTuple):
    """The ballots of a district, a region or everyone. Handed in is valid plus void."""

    name: str
    valid: int
    void: Sequence[Verdict]
    missing: Sequence[Voter]
    typed_once: Sequence[Voter]
    parts: Sequence["Returns"] = ()

    @property
    def handed_in(self) -> int:
        return self.valid + len(self.void)

    @property
    def awaited(self) -> int:
        return len(self.missing) + len(self.typed_once)

    @property
    def expected(self) -> int:
        return self.handed_in + self.awaited


class Late(NamedTuple):
    round: int
    voter: Voter
    ballot: Ballot


class RoundView(NamedTuple):
    number: int
    begun: int
    rounds: int
    is_national: bool
    statements: int
    is_issued: bool
    has_ballot: bool
    is_final: bool
    is_published: bool
    due: Step
    returns: Returns
    late: Sequence[Late]
    """These are the late answers of every round."""
    phones: bool


def round_view(event: Event, scored: Scored, number: int = 0) -> RoundView:
    """By default, show the round that needs the Chair now."""
    play, published = scored.play, set(map(int, Published(event.records).final))
    rules, last = play.setup.rules, play.rounds[-1]
    if 1 <= number <= len(play.rounds):
        past = play.rounds[number - 1]
    elif len(play.rounds) > 1 and not (last.has_ballot or last.number - 1 in published):
        past = play.rounds[-2]
    else:
        past = last
    statements = sum(map(len, past.lists.values()))
    return RoundView(
        past.number,
        len(play.rounds),
        rules.rounds,
        rules.is_national(past.number),
        statements,
        past.issued is not None,
        past.has_ballot,
        past.final,
        past.final and past.number in published,
        _due(past, statements, past.number in published),
        _returns(play, past.tallies),
        [
            Late(earlier.number, voter, ballot)
            for earlier in play.rounds
            for voter, ballot in {earlier.poll.find(b.voter): b for b in earlier.late}.items()
            if voter
        ],
        rules.phones,
    )


def _due(past: Round, statements: int, is_published: bool) -> Step:
    if past.final:
        return "" if is_published else "publish"
    if past.issued or past.has_ballot:
        return "close"
    return "issue" if statements else "statements"


def _returns(play: Play, tallies: Sequence[Tally]) -> Returns:
    valid: dict[str, int] = {}
    void: dict[str, list[Verdict]] = {}
    missing: dict[str, list[Voter]] = {}
    once: dict[str, list[Voter]] = {}
    for tally in tallies:
        for verdict in (*tally.valid, *tally.void):
            district = verdict.voter.group
            if not verdict.handed_in:
                once.setdefault(district, []).append(verdict.voter)
            elif verdict.void:
                void.setdefault(district, []).append(verdict)
            else:
                valid[district] = valid.get(district, 0) + 1
        for voter in tally.not_entered:
            missing.setdefault(voter.group, []).append(voter)

    def of(name: str) -> Returns:
        lists = void.get(name, ()), missing.get(name, ()), once.get(name, ())
        return Returns(name, valid.get(name, 0), *lists)

    regions = play.setup.regions.items()
    return _sum("", [_sum(name, [of(d.name) for d in districts]) for name, districts in regions])


def _sum(name: str, parts: Sequence[Returns]) -> Returns:
    return Returns(
        name,
        sum(part.valid for part in parts),
        [verdict for part in parts for verdict in part.void],
        [voter for part in parts for voter in part.missing],
        [voter for part in parts for voter in part.typed_once],
        parts,
    )
