"""The standings, and each round's tallies. Nothing here rests on a secret table."""

from collections.abc import Mapping, Sequence

from printkit.explanation import Listing, ResultLine, Results
from printkit.games.ludium.results import reports
from printkit.games.ludium.results.reports import Standing, TallyReport
from printkit.games.ludium.rules.play import Play, Round
from printkit.games.ludium.rules.setup import NATIONAL
from printkit.language.english import listed
from printkit.voting.postings import totals

_LEDGER = "Crowns are as the slips leave them. They decide no prize."


def result_tables(play: Play, tab: str) -> Results:
    rounds = {str(past.number): past for past in play.counted_rounds}
    tabs = {"": "Standings", **{name: f"Round {name}" for name in rounds}}
    final = [past for past in play.rounds if past.final]
    if past := rounds.get(tab):
        until = (posting for posting in play.postings if posting.round <= past.number)
        listings = [_tally(tally) for tally in reports.tally_reports(play, past)]
        listings.append(_standings(reports.standings(play, until, past.number), past.number))
        return Results(tabs, tab, listings, _caution(past))
    firm = [posting for posting in play.postings if not play.is_provisional(posting)]
    table = reports.standings(play, firm, len(final))
    has_crowns = play.setup.rules.crowns
    crowns = totals(firm, "crowns", (row.district for row in table)) if has_crowns else None
    listings = [_standings(table, len(final), crowns)] if table else []
    return Results(tabs, "", listings, _caution(final[-1]) if final else "")


def _caution(past: Round) -> str:
    if not past.final:
        found = f"Round {past.number} is still open, so these figures are provisional."
        return f"{found} The room cannot see them."
    unseen = f"Round {past.number} is final, but the room has not seen it yet."
    return "" if past.intake.deadline else unseen


def _standings(
    table: Sequence[Standing], after: int, crowns: Mapping[str, int] | None = None
) -> Listing:
    lines = []
    for rank, name, region, ip, gained in table:
        figures = [ip, f"{gained:+}", *([crowns[name]] if crowns else [])]
        lines.append(ResultLine(name, name, figures, rank, region, size=max(ip, 0)))
    columns = ["District", "IP", "Gained", *(["Crowns"] if crowns else [])]
    title = f"Influence points after round {after}" if after else "Influence points before round 1"
    return Listing(title, columns, lines, _LEDGER if crowns else "")


def _tally(tally: TallyReport) -> Listing:
    removed = {statement.code for statement in tally.removed}

    lines = []
    for result in tally.lines:
        code, text, votes = result.statement.code, result.statement.text, result.votes
        detail = f"{code} · {result.statement.district}"
        if result.sponsors:
            detail += f" · sponsored by {listed(result.sponsors)}"
        fate = "Removed" if code in removed else "Platform" if result.on_platform else ""
        ip = f"{result.ip} + {result.bonus}" if result.bonus else result.ip
        lines.append(ResultLine(code, text, [votes, ip], result.rank, detail, fate, votes))
    title = "The nation" if tally.scope == NATIONAL else tally.scope
    parts = f"{tally.valid} valid + {tally.void} void + {tally.missing} missing"
    note = f"{tally.expected} expected = {parts}"
    return Listing(title, ["Statement", "Votes", "IP"], lines, note)
