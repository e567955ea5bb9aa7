"""Judging ballots, once, whatever shape they came in.

A voter's fault voids the ballot. What no paper ballot could show is the typist's, and an error.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from printkit.language import Phrase, listed, phrase, quoted
from printkit.matching import key
from printkit.problems import JOURNAL, Place, Problems, did_you_mean
from printkit.voting.answers import latest_answers
from printkit.voting.ballot import Ballot
from printkit.voting.poll import Poll
from printkit.voting.voters import Voter

DIFFER = "differ"
"""The kind of the error that one voter's ballots do not agree."""


class Verdict(NamedTuple):
    """One voter's ballot, however many times it was entered."""

    voter: Voter
    votes: Sequence[str]
    """Codes as the list spells them, in the ballot's order."""
    void: Phrase | None
    ballots: Sequence[Ballot]
    handed_in: bool
    """False while double entry waits for its second typing, or its ballots differ."""
    replaced: Sequence[Ballot] = ()
    """Earlier answers to a form."""
    differs: bool = False

    @property
    def place(self) -> Place:
        return self.ballots[0].place


def judge(poll: Poll, ballots: Sequence[Ballot], problems: Problems) -> list[Verdict]:
    """In the order of the poll's voters."""
    readers = {scope: _reader(poll, scope, problems) for scope in poll.lists}
    entered = _by_voter(poll, ballots, problems)
    verdicts = []
    for code in filter(entered.__contains__, poll.voters):
        voter = poll.voters[code]
        typings, replaced = latest_answers(voter, entered[code], problems)
        first = typings[0]
        readings = list(map(readers[voter.scope], typings))
        votes = readings[0]
        if votes is None or None in readings:
            continue
        differs = False
        for other, reading in zip(typings[1:], readings[1:], strict=True):
            if (there := frozenset(votes)) != (here := frozenset(reading or ())):
                problems.error(other.place, _difference(voter, first, there, here), DIFFER)
                differs = True
        if voter.absence and not voter.expected:
            message = f"{voter} {voter.absence}. Their ballot counts all the same."
            problems.warning(first.place, message, "not present")
        marked = phrase("voting.marked-void", text=first.void) if first.void else None
        handed_in = not poll.double_entry or len(set(map(_typing, typings))) > 1
        void = marked or poll.void_reason(voter, votes)
        verdicts.append(
            Verdict(voter, votes, void, typings, handed_in and not differs, replaced, differs)
        )
    return verdicts


def half_typed(poll: Poll, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The short rows with nothing in Void, which may have been saved in the middle of typing."""
    return [
        verdict
        for verdict in verdicts
        if 0 < len(verdict.votes) < poll.most_votes
        and all(
            ballot.came_by == "typist" and ballot.place.file != JOURNAL
            for ballot in verdict.ballots
        )
    ]


def _by_voter(poll: Poll, ballots: Sequence[Ballot], problems: Problems) -> dict[str, list[Ballot]]:
    found: dict[str, list[Ballot]] = {}
    for ballot in ballots:
        voter = poll.find(ballot.voter)
        if voter is None:
            problems.error(ballot.place, poll.directory.why_not(ballot.voter), "unknown voter")
        elif voter.bar:
            problems.error(ballot.place, voter.bar, "no vote")
        else:
            if key(ballot.voter) not in (key(voter.code), key(voter.name)):
                problems.note(ballot.place, f"{quoted(ballot.voter)} is taken for {voter}.")
            found.setdefault(voter.code, []).append(ballot)
    return found


def _reader(poll: Poll, scope: str, problems: Problems) -> Callable[[Ballot], list[str] | None]:
    """Turns a ballot into codes of this list, or into None with the reason reported."""
    codes = {key(option.code): option.code for option in poll.lists[scope]}
    name = f"{scope}'s {poll} ballot" if poll.is_split else f"the {poll} ballot"
    noun = poll.nouns.option

    @cache
    def remedy(typed: str) -> str:
        guess = did_you_mean(typed, codes.values()) or " Check the paper ballot."
        for home, options in poll.lists.items():
            if any(key(option.code) == key(typed) for option in options):
                return f"{guess} If it is right, check the {poll.nouns.voter}: it is on {home}'s."
        return guess

    def read(ballot: Ballot) -> list[str] | None:
        votes = list(filter(None, map(codes.get, map(key, ballot.votes))))
        if len(set(votes)) == len(ballot.votes):
            return votes
        seen = set()
        for index, typed in enumerate(ballot.votes):
            if key(typed) not in codes:
                guess = remedy(typed) if problems.error_count < 500 else ""
                message = f"{noun} {typed[:60]} is not on {name}.{guess}"
                problems.error(ballot.vote_place(index), message, "not on the ballot")
            elif key(typed) in seen:
                message = f"{noun} {typed} is typed twice in this ballot. Check the paper one."
                problems.error(ballot.vote_place(index), message, "typed twice")
            seen.add(key(typed))
        return None

    return read


def _typing(ballot: Ballot) -> object:
    """The same for a copy of a file, and for one answer in two exports of a form."""
    return ballot.answered or (
        ballot.source,
        ballot.place.sheet,
        ballot.place.row,
        ballot.place.column,
    )


def _difference(voter: Voter, first: Ballot, there: frozenset[str], here: frozenset[str]) -> str:
    if not there or not here:
        detail = f"only {'this' if there else 'that'} one is marked void"
    else:
        sides = (("this", here - there), ("that", there - here))
        detail = " and ".join(
            f"only {side} one has {listed(sorted(codes))}" for side, codes in sides if codes
        )
    found = f"this ballot of {voter} differs from the one at {first.place}"
    return f"{found}: {detail}. Check the paper one."
