"""Judging entries, once, whatever shape they came in.

A voter's fault voids the ballot. What no paper ballot could show is the typist's, and an error.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from printkit.games.ludium.rules.setup import NATIONAL, Delegate, Setup, Statement
from printkit.games.ludium.settings import Rules
from printkit.language import listed
from printkit.matching import key
from printkit.problems import Place, Problems, did_you_mean
from printkit.voting.ballot import Entry


class Ballot(NamedTuple):
    delegate: Delegate
    votes: frozenset[str]
    """Codes as the list spells them."""
    void: str
    """Why, or empty when it is valid."""
    place: Place
    handed_in: bool
    """False while double entry waits for its second typing."""


def void_reason(rules: Rules, votes: int, own_votes: int) -> str:
    """Why a ballot with so many votes, and so many for its own district, is void."""
    if votes > rules.votes_per_ballot:
        return f"too many votes: {votes}, not {rules.votes_per_ballot}"
    if votes < (rules.votes_per_ballot if rules.short_ballots == "void" else 1):
        return f"too few votes: {votes}, not {rules.votes_per_ballot}"
    if own_votes > rules.max_own_votes:
        return f"too many for their own district: {own_votes}, with {rules.max_own_votes} allowed"
    return ""


def judge(
    setup: Setup,
    number: int,
    lists: Mapping[str, Sequence[Statement]],
    entries: Sequence[Entry],
    problems: Problems,
) -> dict[Delegate, Ballot]:
    """Each delegate's one ballot in round `number`, in the order of the Delegates table."""
    readers = {scope: _reader(scope, number, lists, problems) for scope in lists}
    own: dict[tuple[str, str], set[str]] = {}
    for scope, statements in lists.items():
        for statement in statements:
            own.setdefault((scope, statement.district), set()).add(statement.code)
    scope_of = setup.scope_of(number)
    ballots = {}
    by_delegate = _by_delegate(setup, entries, problems)
    for delegate in filter(by_delegate.__contains__, setup.people):
        typings = _latest_answers(delegate, by_delegate[delegate], problems)
        first, scope = typings[0], scope_of(delegate)
        readings = [readers[scope](entry) for entry in typings]
        votes = readings[0]
        if votes is None or None in readings:
            continue
        for other, reading in zip(typings[1:], readings[1:], strict=True):
            if reading is not None and reading != votes:
                problems.error(other.place, _difference(delegate, first, votes, reading), "differ")
        if not delegate.attends(number):
            why = "is marked Absent" if delegate.absent else f"is not present in round {number}"
            message = f"{delegate} {why} in Delegates. Their ballot counts all the same."
            problems.warning(first.place, message, "not present")
        own_votes = len(votes & own.get((scope, delegate.district), set()))
        void = (
            f"marked void: {first.void}"
            if first.void
            else void_reason(setup.rules, len(votes), own_votes)
        )
        handed_in = not setup.rules.double_entry or len(set(map(_typing, typings))) > 1
        ballots[delegate] = Ballot(delegate, votes, void, first.place, handed_in)
    return ballots


def warn_of_repeats(setup: Setup, piles: Mapping[int, Sequence[Entry]], problems: Problems) -> None:
    """Last round's file saved into this round's folder would otherwise count twice."""
    earlier: dict[int, dict[Delegate | None, Entry]] = {}
    find = setup.directory.find

    def repeats(entry: Entry, before: Entry | None) -> bool:
        return before is not None and set(map(key, entry.votes)) == set(map(key, before.votes))

    for number, entries in sorted(piles.items()):
        files: dict[str, list[Entry]] = {}
        for entry in entries:
            files.setdefault(entry.place.file, []).append(entry)
        for file, found in files.items():
            for past, ballots in reversed(earlier.items()):
                same = all(repeats(entry, ballots.get(find(entry.delegate))) for entry in found)
                if same and any(entry.votes for entry in found):
                    message = f"every ballot in this file repeats one of round {past}."
                    problems.warning(Place(file), f"{message} Check that it is the right file.")
                    break
        earlier[number] = {find(entry.delegate): entry for entry in entries}


def _by_delegate(
    setup: Setup, entries: Sequence[Entry], problems: Problems
) -> dict[Delegate, list[Entry]]:
    found: dict[Delegate, list[Entry]] = {}
    for entry in entries:
        delegate = setup.directory.find(entry.delegate)
        if delegate is None:
            problems.error(entry.place, setup.directory.why_not(entry.delegate), "unknown voter")
        elif delegate.role != "delegate":
            message = f"{delegate} is a {delegate.role}, and has no vote. Check the code."
            problems.error(entry.place, message, "no vote")
        elif not setup.district(delegate.district):
            problems.error(entry.place, setup.why_no_district(delegate.district), "left out")
        else:
            found.setdefault(delegate, []).append(entry)
    return found


def _latest_answers(delegate: Delegate, entries: list[Entry], problems: Problems) -> list[Entry]:
    times = {entry.answered for entry in entries if entry.answered}
    if len(times) < 2:
        return entries
    latest = next(entry for entry in entries if entry.answered == max(times))
    message = f"{delegate} answered the form {len(times)} times. This latest answer counts."
    problems.warning(latest.place, message, "answered again")
    return [entry for entry in entries if entry.answered in (None, latest.answered)]


def _reader(
    scope: str, number: int, lists: Mapping[str, Sequence[Statement]], problems: Problems
) -> Callable[[Entry], frozenset[str] | None]:
    """Turns an entry into codes of this list, or into None with the reason reported."""
    codes = {key(statement.code): statement.code for statement in lists[scope]}
    ballot = (
        f"the round {number} ballot" if scope == NATIONAL else f"{scope}'s round {number} ballot"
    )

    @cache
    def remedy(typed: str) -> str:
        homes = [s for s, found in lists.items() if any(key(x.code) == key(typed) for x in found)]
        aside = f" If it is right, check the delegate: it is on {homes[0]}'s." if homes else ""
        return (did_you_mean(typed, codes.values()) or " Check the paper ballot.") + aside

    def read(entry: Entry) -> frozenset[str] | None:
        votes = frozenset(filter(None, map(codes.get, map(key, entry.votes))))
        if len(votes) == len(entry.votes):
            return votes
        seen = set()
        for index, typed in enumerate(entry.votes):
            if key(typed) not in codes:
                guess = remedy(typed) if problems.error_count < 500 else ""
                message = f"statement {typed[:60]} is not on {ballot}.{guess}"
                problems.error(entry.vote_place(index), message, "not on the ballot")
            elif key(typed) in seen:
                message = f"statement {typed} is typed twice in this ballot. Check the paper one."
                problems.error(entry.vote_place(index), message, "typed twice")
            seen.add(key(typed))
        return None

    return read


def _typing(entry: Entry) -> object:
    """The same for a copy of a file, and for one answer in two exports of a form."""
    return entry.answered or (entry.source, entry.place.sheet, entry.place.row, entry.place.column)


def _difference(
    delegate: Delegate, first: Entry, there: frozenset[str], here: frozenset[str]
) -> str:
    if not there or not here:
        detail = f"only {'this' if there else 'that'} one is marked void"
    else:
        sides = (("this", here - there), ("that", there - here))
        detail = " and ".join(
            f"only {side} one has {listed(sorted(codes))}" for side, codes in sides if codes
        )
    found = f"this ballot of {delegate} differs from the one at {first.place}"
    return f"{found}: {detail}. Check the paper one."
