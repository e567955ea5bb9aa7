"""Issuing a round's ballot, and remembering what was printed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from printkit.event.folder import Event
from printkit.event.records import Records
from printkit.games.base import Outcome
from printkit.games.ludium.entry_workbooks import entry_workbooks
from printkit.games.ludium.rules.play import Issued, Play, Round
from printkit.games.ludium.rules.polls import options_of, poll_of, rules_of
from printkit.games.ludium.rules.setup import Delegate, Seat, Setup, Statement
from printkit.games.ludium.settings import ON_THE_BALLOT, Rules
from printkit.language import counted, listed
from printkit.matching import normalise
from printkit.problems import NOWHERE, Place, Problems, Refusal
from printkit.voting.poll import Poll, fingerprint
from printkit.voting.voters import Voter


@dataclass(frozen=True)
class BallotList:
    scope: str
    fingerprint: str
    statements: Sequence[Statement]
    voters: Sequence[Delegate]
    colour: str


@dataclass(frozen=True, eq=False)
class BallotRun:
    """What the ballot papers are printed from."""

    round: int
    rules: Rules
    lists: Sequence[BallotList]
    poll: Poll
    style: str


def read_issued(records: Records, rules: Rules) -> dict[int, Issued]:
    found = {}
    for number in range(1, rules.end):
        if record := records.get(_record_name(number)):
            place = Place(f"records/{_record_name(number)}.json")
            lists = {
                printed["scope"]: [
                    Statement(code, district, text, place)
                    for code, district, text in printed["statements"]
                ]
                for printed in record["lists"]
            }
            seats = {code: Seat(*seat) for code, seat in record.get("seats", {}).items()}
            earlier = record["removed"], record["platforms"], record["printing"]
            later = record.get("limits", {}), seats, record.get("sealed", False)
            found[number] = Issued(lists, *earlier, *later)
    return found


def printed_poll(setup: Setup, issued: Mapping[int, Issued]) -> Poll:
    """The latest round that was printed. It needs neither the Log nor the ballots."""
    if not issued:
        raise Refusal(NOWHERE, "no ballots have been printed yet. First run: printkit ballots")
    creators = {normalise(statement.code): statement.district for statement in setup.statements}

    def today(printed: Statement) -> Statement:
        # A printed district that is no longer listed has been renamed in Statements.
        district = setup.district(printed.district)
        name = district.name if district else creators.get(normalise(printed.code), "")
        return replace(printed, district=name)

    latest = issued[max(issued)]
    lists = {scope: list(map(today, found)) for scope, found in latest.lists.items()}
    return poll_of(setup, max(issued), lists, latest)._replace(fingerprints=_fingerprints(latest))


def _fingerprints(issued: Issued) -> dict[str, str]:
    return {
        normalise(scope): fingerprint(options_of(found)) for scope, found in issued.lists.items()
    }


def choose_round(play: Play, wanted: int | None) -> Round:
    rules, current = play.setup.rules, play.open_round
    if wanted is None:
        if current is None:
            raise Refusal(
                NOWHERE, "every round is final. To reprint one, add --round and its number."
            )
        return current
    if not 1 <= wanted <= rules.rounds:
        raise Refusal(Place("--round"), f"this event has rounds 1 to {rules.rounds}, not {wanted}.")
    if current and wanted > current.number:
        raise Refusal(
            Place("--round"), f"round {wanted} cannot be printed yet: {_awaiting(current)}"
        )
    return play.rounds[wanted - 1]


def issue(event: Event, play: Play, chosen: Round, before: Issued | None, accent: str) -> Outcome:
    """Record the round's lists. `before` is its record so far, which `play` may have set aside."""
    setup, number, rules = play.setup, chosen.number, rules_of(play.setup, before)
    if not any(chosen.lists.values()):
        raise Refusal(NOWHERE, "there are no statements to vote on. Type them into Statements.")
    if not chosen.final:
        _check_castable(rules, chosen, event.problems)
    event.problems.stop_on_errors()
    issued = before or _fresh(play, chosen)
    newcomers = [
        v for v in _present(chosen) if issued.limits and normalise(v.code) not in issued.seats
    ]
    issued = replace(issued, seats={**issued.seats, **_seats(setup, newcomers)})
    event.records.put(_record_name(number), _record(issued))
    seal(event.records, play, play.rounds[: number - 1])
    people = {person.code: setup.seated(person, issued.seats) for person in setup.people}
    prints = _fingerprints(issued)
    lists = [
        BallotList(
            scope,
            prints[normalise(scope)],
            statements,
            [people[v.code] for v in _present(chosen) if v.scope == scope],
            setup.colours.regions.get(scope, ""),
        )
        for scope, statements in chosen.lists.items()
    ]
    if chosen.has_ballot and not chosen.final:
        message = (
            f"this reprints round {number}. The next cannot be printed yet: {_awaiting(chosen)}"
        )
        event.problems.note(NOWHERE, message, "reprint")
    run = BallotRun(number, rules, lists, chosen.poll, event.print.ballots)
    folder = event.ballots / f"round-{number}"
    with event.voice.in_english.speaking():
        workbooks = (
            {}
            if chosen.final
            else entry_workbooks(setup, chosen.poll, issued, newcomers, event, accent)
        )
    return Outcome(
        run,
        run,
        [
            f"Round {number}, {found.scope}: {counted(len(found.statements), 'statement')},"
            f" {counted(len(found.voters), 'ballot')}."
            for found in lists
        ],
        f"{event.print.for_ballots}, enter the ballots in {folder}, then run: printkit score DIR",
        workbooks,
        f"round-{number}",
        absent_people(chosen.poll),
    )


def seal(records: Records, play: Play, final: Iterable[Round]) -> None:
    """Fix who was expected in each, so that later changes to Delegates leave it as it is."""
    for past in final:
        if (issued := past.issued) and issued.limits and not issued.sealed:
            expected = [voter for voter in past.poll.voters.values() if voter.expected]
            voters = [*expected, *(verdict.voter for verdict in past.verdicts)]
            seats = {
                code: issued.seats.get(code, s) for code, s in _seats(play.setup, voters).items()
            }
            records.put(
                _record_name(past.number), _record(replace(issued, seats=seats, sealed=True))
            )


def absent_people(poll: Poll) -> dict[str, str]:
    """Why no ballot is printed for them, by code and by name."""
    remedy = "so nothing is printed for them. If they are here, change that in Delegates."
    return {
        name: voter.bar or f"{voter} {voter.absence or 'came after this round'}, {remedy}"
        for voter in poll.voters.values()
        if voter.absence or not voter.expected
        for name in (voter.code, voter.name)
        if poll.find(name) is voter
    }


def _present(chosen: Round) -> list[Voter]:
    return [voter for voter in chosen.poll.voters.values() if voter.expected and not voter.absence]


def _seats(setup: Setup, voters: Iterable[Voter]) -> dict[str, Seat]:
    regions = {district.name: district.region for district in setup.districts}
    return {normalise(voter.code): Seat(voter.group, regions[voter.group]) for voter in voters}


def reissued(play: Play, chosen: Round, old: Issued, problems: Problems) -> Issued:
    fresh = replace(_fresh(play, chosen), printing=old.printing)
    changed = [
        scope
        for scope in {**old.lists, **fresh.lists}
        if options_of(old.lists.get(scope, ())) != options_of(fresh.lists.get(scope, ()))
    ]
    changed = changed or list(fresh.lists) * (old.limits not in ({}, fresh.limits))
    if not changed:
        return fresh
    problems.warning(
        NOWHERE,
        f"the round {chosen.number} list has changed for {listed(changed)}. Destroy those ballots,"
        " and use the new entry workbooks, which have reissue in their names.",
        "reissued",
    )
    return replace(fresh, printing=old.printing + 1)


def _fresh(play: Play, chosen: Round) -> Issued:
    number = chosen.number
    removed = play.rounds[number - 2].removed if number > 1 else ()
    platforms = None
    if number == play.setup.rules.regional_rounds + 1:
        platforms = {r: [s.code for s in found] for r, found in play.regional_platforms.items()}
    limits = {name: getattr(play.setup.rules, name) for name in ON_THE_BALLOT}
    seats = _seats(play.setup, _present(chosen))
    codes = [statement.code for statement in removed]
    return Issued(chosen.lists, codes, platforms, 1, limits, seats)


def _record_name(number: int) -> str:
    return f"ballots-{number}"


def _record(issued: Issued) -> Mapping[str, object]:
    lists = [{"scope": s, "statements": options_of(found)} for s, found in issued.lists.items()]
    outcome = {"removed": issued.removed, "platforms": issued.platforms}
    record = {"lists": lists, **outcome, "printing": issued.printing}
    terms = {"limits": issued.limits, "seats": issued.seats, "sealed": issued.sealed}
    return record | terms if issued.limits else record


def _awaiting(current: Round) -> str:
    missing = [delegate.code for tally in current.tallies for delegate in tally.awaited]
    return (
        f"round {current.number} is not final, and waits for {listed(missing, most=8)}."
        " Enter their ballots, or write a close line for it in the Log."
    )


def _check_castable(rules: Rules, chosen: Round, problems: Problems) -> None:
    needed = rules.votes_per_ballot if rules.short_ballots == "void" else 1
    remedy = "Add statements, or change votes_per_ballot or max_own_votes under [rules]."
    for scope, statements in chosen.lists.items():
        own = Counter(statement.district for statement in statements)
        stuck = [
            district
            for district in dict.fromkeys(v.group for v in chosen.poll.expected(scope))
            if len(statements) - max(0, own[district] - rules.max_own_votes) < needed
        ]
        if stuck or not statements:
            problems.error(
                statements[0].place if statements else NOWHERE,
                f"the {scope} list for round {chosen.number} has"
                f" {counted(len(statements), 'statement')}, so delegates of"
                f" {listed(stuck or [scope], most=4)} could not cast a valid ballot:"
                f" {counted(needed, 'vote')}, at most {rules.max_own_votes} for their own."
                f" {remedy}",
            )
