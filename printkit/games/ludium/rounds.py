"""Issuing a round's ballot, and remembering what was printed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.event.folder import Event
from printkit.event.records import Records
from printkit.games.base import Outcome
from printkit.games.ludium.rules.play import Issued, Play, Round
from printkit.games.ludium.rules.polls import options_of, poll_of
from printkit.games.ludium.rules.setup import NATIONAL, Delegate, Setup, Statement
from printkit.games.ludium.settings import Rules
from printkit.language import counted, listed
from printkit.matching import key, slugs
from printkit.problems import NOWHERE, Place, Problems, Refusal
from printkit.voting.poll import Poll, fingerprint


@dataclass(frozen=True)
class BallotList:
    scope: str
    fingerprint: str
    statements: Sequence[Statement]
    voters: Sequence[Delegate]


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
            found[number] = Issued(
                lists, record["removed"], record["platforms"], record["printing"]
            )
    return found


def printed_poll(setup: Setup, issued: Mapping[int, Issued]) -> Poll:
    """The latest round that was printed. It needs neither the Log nor the ballots."""
    if not issued:
        raise Refusal(NOWHERE, "no ballots have been printed yet. First run: printkit ballots")
    creators = {key(statement.code): statement.district for statement in setup.statements}

    def today(printed: Statement) -> Statement:
        # A printed district that is no longer listed has been renamed in Statements.
        district = setup.district(printed.district)
        name = district.name if district else creators.get(key(printed.code), "")
        return replace(printed, district=name)

    latest = issued[max(issued)]
    lists = {scope: list(map(today, found)) for scope, found in latest.lists.items()}
    return replace(poll_of(setup, max(issued), lists), fingerprints=_fingerprints(latest))


def _fingerprints(issued: Issued) -> dict[str, str]:
    return {key(scope): fingerprint(options_of(found)) for scope, found in issued.lists.items()}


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
    setup, number = play.setup, chosen.number
    if not any(chosen.lists.values()):
        raise Refusal(NOWHERE, "there are no statements to vote on. Type them into Statements.")
    if not chosen.final:
        _check_castable(setup, chosen, event.problems)
    event.problems.stop_on_errors()
    issued = before or _fresh(play, chosen)
    event.records.put(_record_name(number), _record(issued))
    prints = _fingerprints(issued)
    lists = [
        BallotList(scope, prints[key(scope)], statements, setup.voters(number, scope))
        for scope, statements in chosen.lists.items()
    ]
    if chosen.has_ballot and not chosen.final:
        message = (
            f"this reprints round {number}. The next cannot be printed yet: {_awaiting(chosen)}"
        )
        event.problems.note(NOWHERE, message)
    run = BallotRun(number, setup.rules, lists, chosen.poll, event.print.ballots)
    folder = event.ballots / f"round-{number}"
    return Outcome(
        run,
        run,
        [
            f"Round {number}, {found.scope}: {counted(len(found.statements), 'statement')},"
            f" {counted(len(found.voters), 'ballot')}."
            for found in lists
        ],
        f"{event.print.for_ballots}, enter the ballots in {folder}, then run: printkit score DIR",
        {} if chosen.final else _workbooks(setup, chosen.poll, issued.printing, folder, accent),
        f"round-{number}",
    )


def reissued(play: Play, chosen: Round, old: Issued, problems: Problems) -> Issued:
    fresh = replace(_fresh(play, chosen), printing=old.printing)
    changed = [
        scope
        for scope in {**old.lists, **fresh.lists}
        if options_of(old.lists.get(scope, ())) != options_of(fresh.lists.get(scope, ()))
    ]
    if not changed:
        return fresh
    problems.warning(
        NOWHERE,
        f"the round {chosen.number} list has changed for {listed(changed)}. Destroy those ballots,"
        " and use the new entry workbooks, which have reissue in their names.",
    )
    return replace(fresh, printing=old.printing + 1)


def _fresh(play: Play, chosen: Round) -> Issued:
    number = chosen.number
    removed = play.rounds[number - 2].removed if number > 1 else ()
    platforms = None
    if number == play.setup.rules.regional_rounds + 1:
        platforms = {r: [s.code for s in found] for r, found in play.regional_platforms.items()}
    return Issued(chosen.lists, [statement.code for statement in removed], platforms)


def _record_name(number: int) -> str:
    return f"ballots-{number}"


def _record(issued: Issued) -> Mapping[str, object]:
    lists = [{"scope": s, "statements": options_of(found)} for s, found in issued.lists.items()]
    outcome = {"removed": issued.removed, "platforms": issued.platforms}
    return {"lists": lists, **outcome, "printing": issued.printing}


def _awaiting(current: Round) -> str:
    missing = [delegate.code for tally in current.tallies for delegate in tally.missing]
    return (
        f"round {current.number} is not final, and waits for {listed(missing, most=8)}."
        " Enter their ballots, or write a close line for it in the Log."
    )


def _check_castable(setup: Setup, chosen: Round, problems: Problems) -> None:
    rules = setup.rules
    needed = rules.votes_per_ballot if rules.short_ballots == "void" else 1
    remedy = "Add statements, or change votes_per_ballot or max_own_votes under [rules]."
    for scope, statements in chosen.lists.items():
        own = Counter(statement.district for statement in statements)
        stuck = [
            district
            for district in dict.fromkeys(v.district for v in setup.voters(chosen.number, scope))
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


def _workbooks(
    setup: Setup, poll: Poll, printing: int, folder: Path, accent: str
) -> dict[Path, bytes]:
    """One for each region, or two for double entry. A reissue cannot change the old ones."""
    from printkit.voting.entry_workbook import entry_workbook  # Loads openpyxl.

    typings = {"": "", "-second": ", second typing"} if setup.rules.double_entry else {"": ""}
    reissue = f"-reissue-{printing - 1}" if printing > 1 else ""
    files = {}
    for region, name in slugs(setup.regions).items():
        scope = region if poll.is_split else NATIONAL
        districts = {district.name for district in setup.regions[region]}
        voters = [voter for voter in poll.expected(scope) if voter.group in districts]
        for suffix, note in typings.items():
            path = folder / f"{name}{suffix}{reissue}.xlsx"
            if not path.exists():
                options = poll.lists[scope]
                files[path] = entry_workbook(poll, region + note, voters, options, accent)
    return files
