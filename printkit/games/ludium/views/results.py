"""The standings, and each round's tallies. Nothing here rests on a secret table."""

from collections.abc import Mapping, Sequence

from printkit.explanation import Listing, ResultLine, Results
from printkit.games.ludium.results import reports
from printkit.games.ludium.results.reports import Standing, TallyReport
from printkit.games.ludium.rules.play import Play
from printkit.games.ludium.rules.setup import NATIONAL
from printkit.language import Phrase, phrase
from printkit.voting.postings import totals


def result_tables(play: Play, tab: str) -> Results:
    rounds = {str(past.number): past for past in play.counted_rounds}
    tabs = {"": _say("standings"), **{name: _say("round", round=name) for name in rounds}}
    final = [past for past in play.rounds if past.final]
    if past := rounds.get(tab):
        until = (posting for posting in play.postings if posting.round <= past.number)
        listings = [_tally(tally) for tally in reports.tally_reports(play, past)]
        listings.append(_standings(reports.standings(play, until, past.number), past.number))
        state = "provisional" if not past.final else "" if past.intake.deadline else "unpublished"
        return Results(tabs, tab, listings, state and _say(state, round=past.number))
    firm = [posting for posting in play.postings if not play.is_provisional(posting)]
    table = reports.standings(play, firm, len(final))
    has_crowns = play.setup.rules.crowns
    crowns = totals(firm, "crowns", (row.district for row in table)) if has_crowns else None
    waits = final and not final[-1].intake.deadline
    listings = [_standings(table, len(final), crowns)] if table else []
    return Results(tabs, "", listings, _say("unpublished", round=len(final)) if waits else "")


def _say(kind: str, /, **values: object) -> Phrase:
    return phrase(f"desk/ludium-results.{kind}", **values)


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
    columns = ["district", "ip", "gained", *(["crowns"] if crowns else [])]
    title = _say("after" if after else "before", round=after)
    return Listing(title, list(map(_say, columns)), lines, _say("ledger") if crowns else "")


def _tally(tally: TallyReport) -> Listing:
    removed = {statement.code for statement in tally.removed}

    def line(result: reports.StatementResult) -> ResultLine:
        statement = result.statement
        fate = "removed" if statement.code in removed else "platform" if result.on_platform else ""
        return ResultLine(
            statement.code,
            statement.text,
            [result.votes, f"{result.ip} + {result.bonus}" if result.bonus else result.ip],
            result.rank,
            _say("sponsored" if result.sponsors else "by", line=result),
            fate and _say(fate),
            result.votes,
        )

    return Listing(
        _say("nation") if tally.scope == NATIONAL else tally.scope,
        list(map(_say, ("statement", "votes", "ip"))),
        list(map(line, tally.lines)),
        _say("ballots", tally=tally),
    )
