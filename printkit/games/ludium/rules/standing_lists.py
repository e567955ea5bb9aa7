"""What is on a round's ballot. Once it is issued, it stands whatever the tables say later."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.games.ludium.rules.floor import Floor, Standing
from printkit.games.ludium.rules.model import Statement
from printkit.games.ludium.rules.play import Issued, Lists
from printkit.games.ludium.rules.tally import Tally
from printkit.problems import NOWHERE, Problems
from printkit.words import key, listed


def printed_codes(issued: Issued) -> frozenset[str]:
    return frozenset(key(s.code) for statements in issued.lists.values() for s in statements)


def lists_for(floor: Floor, issued: Issued | None, problems: Problems) -> Lists:
    setup = floor.setup
    scopes = setup.scopes(floor.round)
    if issued is None:
        scope_of = setup.scope_of(floor.round)
        lists: dict[str, list[Statement]] = {scope: [] for scope in scopes}
        for standing in floor.live():
            if district := setup.district(standing.statement.district):
                lists[scope_of(district)].append(standing.statement)
        return lists
    recorded = {key(scope): statements for scope, statements in issued.lists.items()}
    if lacking := [scope for scope in scopes if key(scope) not in recorded]:
        place = next((s.place for found in issued.lists.values() for s in found), NOWHERE)
        problems.error(
            place,
            f"round {floor.round} was printed for {listed(issued.lists)}, not {listed(lacking)}."
            " Put the regions and [rules] back as they were, or if nobody has voted yet,"
            f" run: printkit ballots --round {floor.round} --reissue",
        )
        return {}
    return {s: [_as_printed(floor, found, problems) for found in recorded[key(s)]] for s in scopes}


def warn_of_unprinted(floor: Floor, lists: Lists, problems: Problems) -> None:
    """Of what has changed since the ballot was printed, while a reissue may still help."""
    rules = floor.setup.rules
    printed = {key(s.code): s.text for statements in lists.values() for s in statements}
    last_chance = floor.round in (rules.regional_rounds, rules.rounds)
    ballot = f"the round {floor.round} ballot is already printed"
    remedy = "To change that before anyone votes, run: printkit ballots --reissue"
    for statement in (standing.statement for standing in floor.live()):
        if key(statement.code) not in printed:
            fate = "it will never be voted on" if last_chance else "it waits a round"
            message = f"{ballot} without statement {statement.code}, so {fate}."
            problems.warning(statement.place, f"{message} {remedy}")
        elif printed[key(statement.code)] != statement.text and not floor.has_ballot:
            message = f"{ballot} with the old wording of statement {statement.code}."
            problems.note(statement.place, f"{message} {remedy}")


def recorded_platforms(issued: Issued, tallies: Sequence[Tally]) -> Lists:
    through = {key(code) for codes in (issued.platforms or {}).values() for code in codes}
    return {
        tally.scope: [r.statement for r in tally.results if key(r.statement.code) in through]
        for tally in tallies
    }


def _as_printed(floor: Floor, printed: Statement, problems: Problems) -> Statement:
    setup = floor.setup
    standing = floor.standings.get(key(printed.code))
    if standing is None:
        message = f"statement {printed.code} is no longer in Statements or the Log, but was printed"
        problems.warning(printed.place, f"{message}, so it stays in play.")
        if not any(
            key(d.name) == key(printed.district) for d in (*setup.districts, *setup.left_out)
        ):
            message = f"statement {printed.code} was printed as {printed.district}'s"
            remedy = "Put its row back in Statements, with its district's name of today."
            problems.error(printed.place, f"{message}, which is not in Districts. {remedy}")
        standing = floor.standings[key(printed.code)] = Standing(printed)
    current = standing.statement
    if setup.district(current.district):
        standing.gone = ""
    # A district that is no longer listed has been renamed.
    district = setup.district(printed.district)
    if district and district.name != current.district:
        problems.warning(
            current.place,
            f"statement {current.code} was printed as {district.name}'s in round {floor.round},"
            " and is counted so there. To move its IP, write ip lines in the Log.",
        )
    creator = district.name if district else current.district
    return replace(current, text=printed.text, district=creator)
