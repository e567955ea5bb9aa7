"""Issuing the polls' ballots, and making their entry workbooks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.base import PRINT_THE_REST, Outcome
from printkit.games.custom.polls.issued import (
    as_printed,
    draft_of,
    poll_of,
    roll_of,
    terms_that_count,
    with_weights_that_count,
)
from printkit.games.custom.polls.terms import NOUNS, SCOPE, PollSpec, PollsSetup
from printkit.language import counted
from printkit.lifecycle.intake import collect, vocabulary_of
from printkit.lifecycle.issuing import EntryPile, Issued, issue, read_issued, voted_on
from printkit.lifecycle.published import Published
from printkit.matching import normalise
from printkit.problems import NOWHERE, Answer, Message, Place, Problems, Refusal, Remedy
from printkit.voting.poll import Poll
from printkit.voting.printing.sides import spares_for
from printkit.voting.voters import Voter


class PollBallots(NamedTuple):
    """What one poll's ballot papers are printed from."""

    terms: PollSpec
    issued: Issued
    poll: Poll
    holders: Sequence[Voter]
    """These are the voters, or a secret poll's serials."""


def issue_polls(
    event: Event, setup: PollsSetup, number: int | None, reissue: bool, accent: str
) -> Outcome[list[PollBallots], list[PollBallots]]:
    """`number` picks one poll, by its place in Polls."""
    problems, printed = event.problems, read_issued(event.records, NOUNS)
    chosen = _chosen(event, setup, number, printed)
    replaced = _unvoted(event, setup, [terms for terms, _ in chosen], printed) if reissue else ()
    published = Published(event.records).final
    last = max((other.number for other in printed.values()), default=0)
    printings, workbooks, messages = [], dict[Path, bytes](), []
    for terms, place in chosen:
        old, voters = printed.get(normalise(terms.name)), setup.voters_of(terms.name)
        problems.extend(setup.questions[terms.name])
        is_over, anew = terms.name in published and old is not None, terms in replaced
        if old is None:
            last += 1
            _ask_about_codes_like_ranks(terms, place, problems)
        elif not anew:
            anew = _is_outdated(event, setup, terms, place, old)
        if old and not (anew or is_over):
            old = with_weights_that_count(old, place, voters, problems)
        today = draft_of(terms, old.number if old else last, () if is_over else voters)
        spares = spares_for(len(voters), "full")
        stands = as_printed(terms, old) if old and not anew else terms
        printing = issue(event.records, today, old, anew, spares if stands.is_secret else None)
        if printing.changed:
            messages.append(
                f"The ballot of poll {terms.name} has changed. Destroy the old ones, and use"
                " the new entry workbook, which has reissue in its name."
            )
        printings.append(own := _ballots(stands, printing.issued, voters))
        messages.append(_summary(own))
        if not is_over:
            pile = EntryPile("entry", SCOPE, SCOPE, own.holders)
            workbooks |= printing.workbooks(event, own.poll, [pile], accent)
    if not number:
        empty = (terms.name for terms, place in setup.polls if (terms, place) not in chosen)
        messages += (f"Poll {n} has no rows in Options yet, so it has no ballots." for n in empty)
    if event.print.ballots != "full":
        message = "a poll's ballot always has the full wording, so this setting is not used."
        problems.warning(event.settings.place("print", "ballots"), message, "unused setting")
    folder = event.ballots / printings[0].poll.folder if len(printings) == 1 else event.ballots
    sides = replace(event.print, ballots="full").for_ballots
    step = f"{sides}, enter the ballots in {folder}, then run: printkit score DIR"
    only = printings[0].poll.folder if number else ""
    absent = _not_printed_for(setup, printings)
    return Outcome(printings, printings, messages, step, workbooks, only, absent)


def _chosen(
    event: Event, setup: PollsSetup, number: int | None, printed: Collection[str]
) -> list[tuple[PollSpec, Place]]:
    event.problems.stop_on_errors()
    if not setup.polls:
        found = "this event has no polls, so it has no ballots."
        remedy = "Add sheets named Polls, Options and Voters."
        raise Refusal(NOWHERE, Message(f"{found} {remedy}", PRINT_THE_REST))
    if number and number > len(setup.polls):
        message = f"Polls has {counted(len(setup.polls), 'row')}, so there is no poll {number}."
        raise Refusal(Place("--round"), message)
    if not setup.voters:
        raise Refusal(NOWHERE, "there is nobody to print ballots for. List them in Voters.")
    wanted = [setup.polls[number - 1]] if number else list(setup.polls)
    ready = [(t, place) for t, place in wanted if t.options or normalise(t.name) in printed]
    if not ready:
        for terms, place in wanted:
            message = f"poll {terms.name} has no rows in Options yet, so it has no ballots."
            event.problems.error(place, message)
        raise Refusal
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
    is_edited = counting != as_printed(typed, old)._replace(name=typed.name)
    return is_edited and not _voted_on(event, setup, [typed])


def _voted_on(event: Event, setup: PollsSetup, wanted: Sequence[PollSpec]) -> dict[str, Poll]:
    printed, polls = read_issued(event.records, NOUNS), []
    for terms, _ in setup.polls:
        issued = printed.get(normalise(terms.name))
        stands = as_printed(terms, issued)._replace(name=terms.name) if issued else terms
        polls.append(poll_of(stands, setup.voters, issued))
    names = {terms.name for terms in wanted}
    skip = () if wanted[1:] else [poll.name for poll in polls if poll.name not in names]
    intakes = collect(event, polls, printed, vocabulary_of(NOUNS, polls), skip)
    event.problems.stop_on_errors()
    return {p.name: p for p in polls if p.name in names and intakes[p.name].is_voted_on}


def _unvoted(
    event: Event, setup: PollsSetup, chosen: Sequence[PollSpec], printed: Mapping[str, Issued]
) -> list[PollSpec]:
    """Return the polls whose ballots may be replaced."""
    voted = _voted_on(event, setup, chosen)
    unvoted = [terms for terms in chosen if terms.name not in voted]
    edited = [
        t for t in chosen if (was := printed.get(normalise(t.name))) and as_printed(t, was) != t
    ]
    if stuck := [voted[t.name] for t in (edited if unvoted else chosen) if t.name in voted]:
        another = Remedy(" To reissue only another, add --round and its place in Polls.")
        raise voted_on(event, stuck, Message("To vote again, add a new poll.", another))
    return unvoted


def _ballots(terms: PollSpec, issued: Issued, voters: Sequence[Voter]) -> PollBallots:
    poll = poll_of(terms, roll_of(voters, issued), issued)
    holders = [v for v in poll.expected(SCOPE) if normalise(v.code) in issued.voters]
    return PollBallots(terms, issued, poll, [poll.voters[s] for s in issued.serials] or holders)


def _summary(printing: PollBallots) -> str:
    terms = printing.terms
    ballots = counted(len(printing.holders), "secret ballot" if terms.is_secret else "ballot")
    line = f"Poll {terms.name}: {counted(len(terms.options), 'option')}, {ballots}."
    if terms.is_secret:
        line += " That includes spares. Shuffle them before you hand them out."
    return line


def _not_printed_for(setup: PollsSetup, printings: Sequence[PollBallots]) -> dict[str, str]:
    if not all(printing.poll.is_secret for printing in printings):
        return {}
    why = "a secret ballot is printed for nobody by name. Hand out one of the spares."
    return {name: why for voter in setup.voters for name in (voter.code, voter.name) if name}
