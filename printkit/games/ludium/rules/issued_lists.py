"""What is on a round's ballot. Once it is issued, it stands whatever the tables say later."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.games.ludium.rules.play import Lists, printed_lists
from printkit.games.ludium.rules.setup import NATIONAL, Statement
from printkit.games.ludium.rules.state import State, StatementStatus
from printkit.games.ludium.rules.tally import Tally
from printkit.language import listed
from printkit.lifecycle.issuing import Issued
from printkit.matching import normalise
from printkit.problems import NOWHERE, Message, Place, Problems, Remedy

_STANDS = "printed ballot stands"
_REISSUE = Remedy("run: printkit ballots --reissue", "reissue it.", "ballots")


def lists_for(state: State, issued: Issued | None, problems: Problems) -> Lists:
    setup = state.setup
    scopes = setup.scopes(state.round)
    if issued is None:
        scope_of = setup.scope_of(state.round)
        lists: dict[str, list[Statement]] = {scope: [] for scope in scopes}
        for status in state.live():
            if district := setup.district(status.statement.district):
                lists[scope_of(district)].append(status.statement)
        return lists
    recorded = {normalise(scope): statements for scope, statements in printed_lists(issued).items()}
    if issued.is_frozen and (NATIONAL in recorded) == (NATIONAL in scopes):
        # Regions may have been redrawn since.
        spellings = {normalise(scope): scope for scope in scopes}
        scopes = [spellings.get(normalise(scope), scope) for scope in issued.lists]
    if lacking := [scope for scope in scopes if normalise(scope) not in recorded]:
        place = next((s.place for found in recorded.values() for s in found), NOWHERE)
        found = f"round {state.round} was printed for {listed(issued.lists)}, not {listed(lacking)}"
        put_back = "Put the regions and the rules back as they were, or if nobody has voted yet"
        command = f"run: printkit ballots --round {state.round} --reissue"
        remedy = _REISSUE._replace(terminal=command)
        problems.error(place, Message(f"{found}. {put_back}, ", remedy))
        return {}
    return {
        s: [_as_printed(state, found, problems) for found in recorded[normalise(s)]] for s in scopes
    }


def warn_of_unprinted(state: State, issued: Issued, lists: Lists, problems: Problems) -> None:
    """Warn of what has changed since the ballot was printed, while a reissue may still help."""
    rules = state.setup.rules
    printed = {normalise(s.code): s.text for statements in lists.values() for s in statements}
    last_chance = state.round in (rules.regional_rounds, rules.rounds)
    ballot = f"the round {state.round} ballot is already printed"
    remedy = Message(" To change that before anyone votes, ", _REISSUE)
    for name, value in issued.terms.items():
        if vars(rules)[name] != value and not state.has_ballot:
            message = f"{ballot} with {name} = {value}, which holds for that round."
            problems.note(Place("event.toml"), message + remedy, _STANDS)
    for statement in (status.statement for status in state.live()):
        if normalise(statement.code) not in printed:
            fate = "it will never be voted on" if last_chance else "it waits a round"
            message = f"{ballot} without statement {statement.code}, so {fate}."
            problems.warning(statement.place, message + remedy, _STANDS)
        elif printed[normalise(statement.code)] != statement.text and not state.has_ballot:
            message = f"{ballot} with the old wording of statement {statement.code}."
            problems.note(statement.place, message + remedy, _STANDS)


def recorded_platforms(issued: Issued, tallies: Sequence[Tally]) -> Lists:
    platforms = issued.rests_on["platforms"].values()
    through = {normalise(code) for codes in platforms for code in codes}
    return {
        tally.scope: [r.statement for r in tally.results if normalise(r.statement.code) in through]
        for tally in tallies
    }


def _as_printed(state: State, printed: Statement, problems: Problems) -> Statement:
    setup = state.setup
    status = state.statuses.get(normalise(printed.code))
    if status is None:
        message = f"statement {printed.code} is no longer in Statements or the Log, but was printed"
        problems.warning(printed.place, f"{message}, so it stays in play.", _STANDS)
        known = {normalise(district.name) for district in (*setup.districts, *setup.left_out)}
        if normalise(printed.district) not in known:
            message = f"statement {printed.code} was printed as {printed.district}'s"
            remedy = "Put its row back in Statements, with its district's name of today."
            problems.error(printed.place, f"{message}, which is not in Districts. {remedy}")
        status = state.statuses[normalise(printed.code)] = StatementStatus(printed)
    current = status.statement
    if setup.district(current.district):
        status.gone = None
    # A district that is no longer listed has been renamed.
    district = setup.district(printed.district)
    if district and district.name != current.district:
        problems.warning(
            current.place,
            f"statement {current.code} was printed as {district.name}'s in round {state.round},"
            " and is counted so there. To move its IP, write ip lines in the Log.",
            _STANDS,
        )
    creator = district.name if district else current.district
    is_unchanged = current.text == printed.text and current.district == creator
    return current if is_unchanged else replace(current, text=printed.text, district=creator)
