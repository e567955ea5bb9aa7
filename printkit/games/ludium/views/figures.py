"""Every figure that stands. Only `_ending` rests on a secret table, and it is for the Chair."""

from collections import Counter
from collections.abc import Iterator

from printkit.event.folder import Event
from printkit.games.figures import Figure
from printkit.games.ludium import tables
from printkit.games.ludium.load.play import Scored
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.setup import NATIONAL, Setup
from printkit.games.ludium.rules.speaker import PASS, Election
from printkit.language import counted, listed, phrase
from printkit.sheets.table import whole_number


def figures(event: Event, scored: Scored, covers_prizes: bool = True) -> Iterator[Figure]:
    play = scored.play
    yield from _accounts(play)
    yield from _ending(event, scored, covers_prizes)
    for past in play.counted_rounds:
        yield from _round(past)
    for election in play.elections.values():
        yield from _election(election)
    yield from _platforms(play)
    yield from _log(play)
    yield from _setup(play.setup)


def _accounts(play: Play) -> Iterator[Figure]:
    totals = Counter({("ip", district.name): 0 for district in play.setup.districts})
    for posting in play.postings:
        kind = "live-ip" if play.is_provisional(posting) else posting.unit
        totals[kind, posting.holder] += posting.amount
    for (kind, holder), total in totals.items():
        yield Figure(f"ludium.{kind}", total, {"holder": holder}, is_for_chair=kind == "live-ip")


def _round(past: Round) -> Iterator[Figure]:
    """Until it is final, its count is for the Chair."""
    about, is_open = {"round": past.number}, not past.final
    if past.final:
        yield Figure("ludium.final", "final", about)
    yield Figure("ludium.valid", sum(len(t.valid) for t in past.tallies), about, is_open)
    yield Figure("ludium.void", sum(len(t.void) for t in past.tallies), about, is_open)
    yield Figure("ludium.missing", sum(len(t.not_entered) for t in past.tallies), about, is_open)
    yield Figure("ludium.late", len(past.late), about, is_open)
    for result in (result for tally in past.tallies for result in tally.results):
        whose = {"round": past.number, "code": result.statement.code}
        yield Figure("ludium.votes", result.votes, whose, is_open)
        yield Figure("ludium.earned", result.ip + result.bonus, whose, is_open)


def _election(election: Election) -> Iterator[Figure]:
    if election.winner:
        yield Figure("ludium.elected", str(election.winner), {"scope": election.scope})
    for call in election.ballots:
        about: dict[str, str | int] = {"scope": election.scope, "ballot": call.number}
        answers = {district: str(who or "abstain") for district, who in call.answers.items()}
        for district, answer in (dict.fromkeys(call.passed, PASS) | answers).items():
            yield Figure("ludium.answer", answer, {**about, "district": district})
        for nominee, districts in call.support:
            yield Figure("ludium.support", districts, {**about, "who": str(nominee)})
        if call.withdrawn:
            yield Figure("ludium.withdrawn", list(map(str, call.withdrawn)), about)


def _platforms(play: Play) -> Iterator[Figure]:
    platforms = dict(play.regional_platforms)
    if play.platform:
        platforms[NATIONAL] = play.platform.statements
    for scope, statements in platforms.items():
        if statements:
            yield Figure("ludium.platform", [one.code for one in statements], {"scope": scope})
    if play.platform and play.platform.tied:
        yield Figure("ludium.platform-tie", [one.code for one in play.platform.tied])


def _log(play: Play) -> Iterator[Figure]:
    for happening in play.history:
        what = str(happening.what).rstrip(".")
        yield Figure("ludium.history", "yes", {"code": happening.statement, "what": what})
    for item in play.news:
        words = str(phrase(f"ludium-announcements.news-kinds.{item.kind}", item=item))
        yield Figure("ludium.news", item, {"round": item.round, "item": words.rstrip(".")})
    for district, advisor, _ in play.advisors:
        yield Figure("ludium.advisor", "yes", {"who": str(advisor), "district": district})
    for part in sorted(play.revealed):
        yield Figure("ludium.revealed", "yes", {"part": part})
    yield Figure("ludium.waiting", play.waiting_lines)


def _setup(setup: Setup) -> Iterator[Figure]:
    for district in setup.districts:
        yield Figure("ludium.district", district.region, {"district": district.name})
        if district.nominee:
            yield Figure("ludium.nominee", str(district.nominee), {"district": district.name})
    for person in setup.people:
        about = {"code": person.code}
        yield Figure("ludium.person", f"{person.name}, {person.district or person.role}", about)
        if person.absent:
            yield Figure("ludium.absent", "yes", about)
        if person.first_round:
            yield Figure("ludium.first-round", person.first_round, about)
        if person.last_round:
            yield Figure("ludium.last-round", person.last_round, about)
    for statement in setup.statements:
        whose = ", ".join(filter(None, (statement.district, statement.category)))
        yield Figure("ludium.statement", f"{statement.text} ({whose})", {"code": statement.code})


def _ending(event: Event, scored: Scored, covers_prizes: bool) -> Iterator[Figure]:
    play, ending, _ = scored
    sacks = listed(f"{pick.pick}. {pick.holder}" for pick in ending.sacks or ())
    tie = listed(ending.chalice_tie)
    prizes = {
        "star": (ending.star, ""),
        "chalice": (ending.chalice, tie and f"tied between {tie}"),
        "sacks": (sacks, ""),
    }
    for part, (winner, level) in prizes.items():
        state = "decided" if winner else "tied" if level else "undecided"
        is_covered = state == "undecided" or (covers_prizes and part not in play.revealed)
        value = winner or level or state
        yield Figure(f"ludium.{part}", value, {}, True, state if is_covered else "")
    # Until then, that it moves with a slip would show that the slip names an Agent.
    if "agents" in play.revealed and ending.koithuo_ip is not None:
        yield Figure("ludium.koithuo", ending.koithuo_ip, is_for_chair=True)
    for holder in play.chalice_tiebreaks:
        yield Figure("ludium.tiebreak", holder, {}, True, "decided")
    table = event.tables.table
    for row in table(tables.WAR_CHESTS):
        if (crowns := whole_number(row["Crowns"])) is not None:
            yield Figure("ludium.chest", counted(crowns, "crown"), {"holder": row["Holder"]}, True)
    # As typed, so that nothing here changes when an Agent is struck out of Delegates.
    for spec in (tables.AGENTS, tables.KOITHUO):
        cells = [[row[column.name] for column in spec.columns] for row in table(spec)]
        yield Figure("ludium.secret-table", cells, {"table": spec.name}, True, "secret")
