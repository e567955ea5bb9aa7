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
    lines = [
        ResultLine(
            row.district,
            row.district,
            [row.ip, f"{row.gained:+}", *([crowns[row.district]] if crowns else [])],
            row.rank,
            row.region,
            size=max(row.ip, 0),
        )
        for row in table
    ]
    columns = ["District", "IP", "Gained", *(["Crowns"] if crowns else [])]
    title = f"Influence points after round {after}" if after else "Influence points before round 1"
    return Listing(title, columns, lines, _LEDGER if crowns else "")


def _tally(tally: TallyReport) -> Listing:
    removed = {statement.code for statement in tally.removed}

    def line(result: reports.StatementResult) -> ResultLine:
        statement = result.statement
        sponsors = f" · sponsored by {listed(result.sponsors)}" if result.sponsors else ""
        fate = "Removed" if statement.code in removed else "Platform" if result.on_platform else ""
        return ResultLine(
            statement.code,
            statement.text,
            [result.votes, f"{result.ip} + {result.bonus}" if result.bonus else result.ip],
            result.rank,
            f"{statement.code} · {statement.district}{sponsors}",
            fate,
            result.votes,
        )

    return Listing(
        "The nation" if tally.scope == NATIONAL else tally.scope,
        ["Statement", "Votes", "IP"],
        list(map(line, tally.lines)),
        f"{tally.expected} expected = {tally.valid} valid + {tally.void} void"
        f" + {tally.missing} missing",
    )
