"""Issuing the polls' ballots, and making their entry workbooks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.base import Outcome
from printkit.games.custom.polls.issued import (
    Issued,
    poll_of,
    read_issued,
    roll_of,
    terms_that_count,
    with_weights_that_count,
)
from printkit.games.custom.polls.published import Published
from printkit.games.custom.polls.scoring import ballots_of
from printkit.games.custom.polls.terms import SCOPE, PollSpec, PollsSetup
from printkit.language import counted, listed
from printkit.matching import normalise, slug
from printkit.problems import NOWHERE, Answer, Place, Problems, Refusal
from printkit.voting.codes import random_serials
from printkit.voting.entry_workbook import entry_workbook
from printkit.voting.poll import Poll
from printkit.voting.printing.sides import spares_for
from printkit.voting.voters import Voter


class Printing(NamedTuple):
    """What one poll's ballot papers are printed from."""

    issued: Issued
    poll: Poll
    holders: Sequence[Voter]
    """Its voters, or a secret poll's serials."""


def issue(
    event: Event, setup: PollsSetup, number: int | None, reissue: bool, accent: str
) -> Outcome:
    """`number` picks one poll, by its place in Polls."""
    problems, printed = event.problems, read_issued(event.records)
    chosen = _chosen(event, setup, number, printed)
    replaced = _unvoted(event, setup, chosen, printed) if reissue else ()
    published = Published(event).polls
    printings, workbooks, messages = [], dict[Path, bytes](), []
    for terms, place in chosen:
        old, voters = printed.get(normalise(terms.name)), setup.voters_of(terms.name)
        problems.extend(setup.questions[terms.name])
        is_over = terms.name in published and old is not None
        if old is None:
            last = max((other.number for other in printed.values()), default=0)
            issued = Issued(last + 1, terms, voters)
            _ask_about_codes_like_ranks(terms, place, problems)
        elif terms.name in replaced or _is_outdated(event, setup, terms, place, old):
            issued = _reissued(old, Issued(old.number, terms, voters, old.serials))
            if issued.printing > old.printing:
                messages.append(
                    f"The ballot of poll {terms.name} has changed. Destroy the old ones, and use"
                    " the new entry workbook, which has reissue in its name."
                )
        else:
            issued = old if is_over else with_weights_that_count(old, place, voters, problems)
        issued, newcomers = (issued, []) if is_over else _with_newcomers(issued, voters)
        printed[normalise(terms.name)] = issued
        issued.save(event.records)
        printings.append(_printing(issued, voters))
        messages.append(_summary(printings[-1]))
        if not is_over:
            workbooks |= _workbook(event, printings[-1], newcomers, accent)
    for terms, _ in () if number else (poll for poll in setup.polls if poll not in chosen):
        messages.append(f"Poll {terms.name} has no rows in Options yet, so it has no ballots.")
    if event.print.ballots != "full":
        message = "a poll's ballot always has the full wording, so this setting is not used."
        problems.warning(event.settings.place("print", "ballots"), message, "unused setting")
    folder = event.ballots / printings[0].poll.folder if len(printings) == 1 else event.ballots
    sides = replace(event.print, ballots="full").for_ballots
    return Outcome(
        printings,
        printings,
        messages,
        f"{sides}, enter the ballots in {folder}, then run: printkit score DIR",
        workbooks,
        printings[0].poll.folder if number else "",
        _not_printed_for(setup, printings),
    )


def _chosen(
    event: Event, setup: PollsSetup, number: int | None, printed: Collection[str]
) -> list[tuple[PollSpec, Place]]:
    event.problems.stop_on_errors()
    if not setup.polls:
        remedy = "Add sheets named Polls, Options and Voters. To print the rest, run: printkit kit"
        raise Refusal(NOWHERE, f"this event has no polls, so it has no ballots. {remedy}")
    if number and number > len(setup.polls):
        message = f"Polls has {counted(len(setup.polls), 'row')}, so there is no poll {number}."
        raise Refusal(Place("--round"), message)
    if not setup.voters:
        raise Refusal(NOWHERE, "there is nobody to print ballots for. List them in Voters.")
    wanted = [setup.polls[number - 1]] if number else list(setup.polls)
    ready = [(t, place) for t, place in wanted if t.options or normalise(t.name) in printed]
    for terms, place in () if ready else wanted:
        message = f"poll {terms.name} has no rows in Options yet, so it has no ballots."
        event.problems.error(place, message)
    event.problems.stop_on_errors()
    return ready


def _ask_about_codes_like_ranks(terms: PollSpec, place: Place, problems: Problems) -> None:
    ranks = {str(rank) for rank in range(1, terms.marks + 1)}
    if terms.is_ranked and ranks.intersection(normalise(option.code) for option in terms.options):
        problems.ask(
            place,
            f"poll {terms.name} is ranked, and its options' codes are numbers, so a typist who"
            " copies the numbers in the boxes would get no error. Use letters to be safe.",
            "codes like ranks",
            Answer("keep", "Keep the numbers", "put a letter before each, such as C1."),
            about=[terms.name, *sorted(option.code for option in terms.options)],
        )


def _is_outdated(
    event: Event, setup: PollsSetup, typed: PollSpec, place: Place, old: Issued
) -> bool:
    """An edit that is said to count replaces the ballot, unless people have voted on it."""
    counting = terms_that_count(typed, place, old, event.problems)
    is_edited = counting != old.terms._replace(name=typed.name)
    return is_edited and not _voted_on(event, setup, [typed])


def _voted_on(event: Event, setup: PollsSetup, wanted: Sequence[PollSpec]) -> list[PollSpec]:
    printed, polls = read_issued(event.records), []
    for terms, _ in setup.polls:
        issued = printed.get(normalise(terms.name))
        stands = issued.terms._replace(name=terms.name) if issued else terms
        polls.append(poll_of(stands, setup.voters, issued))
    entered = ballots_of(event, polls, None if wanted[1:] else wanted[0].name)
    event.problems.stop_on_errors()
    published = Published(event).polls
    return [terms for terms in wanted if entered[terms.name] or terms.name in published]


def _unvoted(
    event: Event,
    setup: PollsSetup,
    chosen: Sequence[tuple[PollSpec, Place]],
    printed: dict[str, Issued],
) -> list[str]:
    """The polls whose ballots may be replaced."""
    voted = _voted_on(event, setup, [terms for terms, _ in chosen])
    edited = [t for t in voted if (was := printed.get(normalise(t.name))) and was.terms != t]
    if stuck := voted if len(voted) == len(chosen) else edited:
        raise Refusal(
            Place(event.label(event.ballots)),
            f"poll {listed(terms.name for terms in stuck)} has been voted on, so its ballot stands"
            " and cannot be reissued. To vote again, add a new poll. To reissue only another,"
            " add --round and its place in Polls.",
        )
    return [terms.name for terms, _ in chosen if terms not in voted]


def _reissued(old: Issued, fresh: Issued) -> Issued:
    weights = {normalise(voter.code): voter.weight for voter in old.voters}
    reweighed = any(weights.get(normalise(v.code), v.weight) != v.weight for v in fresh.voters)
    if fresh.terms == old.terms and not (reweighed and fresh.terms.is_weighted):
        return fresh._replace(printing=old.printing)
    return fresh._replace(printing=old.printing + 1, serials=())


def _with_newcomers(issued: Issued, voters: Sequence[Voter]) -> tuple[Issued, list[Voter]]:
    known = {normalise(voter.code) for voter in issued.voters}
    newcomers = [voter for voter in voters if normalise(voter.code) not in known]
    issued = issued._replace(voters=[*issued.voters, *newcomers])
    if not issued.terms.is_secret:
        return issued, newcomers
    # A serial printed just for a newcomer would be known as theirs, so they take a spare.
    wanted = len(issued.voters) + spares_for(len(issued.voters), "full")
    if len(issued.serials) < len(issued.voters):
        issued = issued._replace(serials=random_serials(wanted, issued.serials, SystemRandom()))
    return issued, []


def _printing(issued: Issued, voters: Sequence[Voter]) -> Printing:
    printed = {normalise(voter.code) for voter in issued.voters}
    poll = poll_of(issued.terms, roll_of(voters, issued), issued)
    if poll.is_secret:
        return Printing(issued, poll, [poll.voters[serial] for serial in issued.serials])
    return Printing(issued, poll, [v for v in poll.expected(SCOPE) if normalise(v.code) in printed])


def _workbook(
    event: Event, printing: Printing, newcomers: Sequence[Voter], accent: str
) -> dict[Path, bytes]:
    """One that has been made is a person's, so a reissue and late arrivals get further ones."""
    issued, poll, voters = printing
    reissue = f"-reissue-{issued.printing - 1}" if issued.printing > 1 else ""
    path = event.ballots / poll.folder / f"entry{reissue}.xlsx"
    if path.exists() and newcomers:
        path, voters = path.with_stem(f"{path.stem}-late-{slug(newcomers[0].code)}"), newcomers
    if path.exists():
        return {}
    return {path: entry_workbook(poll, SCOPE, voters, poll.lists[SCOPE], accent)}


def _summary(printing: Printing) -> str:
    terms = printing.issued.terms
    ballots = counted(len(printing.holders), "secret ballot" if terms.is_secret else "ballot")
    line = f"Poll {terms.name}: {counted(len(terms.options), 'option')}, {ballots}."
    if terms.is_secret:
        line += " That includes spares. Shuffle them before you hand them out."
    return line


def _not_printed_for(setup: PollsSetup, printings: Sequence[Printing]) -> dict[str, str]:
    if not all(printing.poll.is_secret for printing in printings):
        return {}
    why = "a secret ballot is printed for nobody by name. Hand out one of the spares."
    return {name: why for voter in setup.voters for name in (voter.code, voter.name) if name}
