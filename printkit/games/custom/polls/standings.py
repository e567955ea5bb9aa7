"""Scores added up, and the prizes that go to their places."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.remarks import without_struck_rows
from printkit.event.repeats import without_repeats
from printkit.games.custom.polls.columns import with_columns_settled
from printkit.games.custom.polls.holders import holders_of
from printkit.games.custom.polls.tables import HOLDERS, PRIZES, SCORES
from printkit.games.custom.polls.totals import without_totals
from printkit.games.custom.polls.wording import say
from printkit.matching import normalise, one_line
from printkit.merge.tables import is_in_secret_folder
from printkit.problems import Answer, Place, Problems
from printkit.sheets.table import Row, Table, TableSpec, whole_number
from printkit.voting.postings import Posting, ranks
from printkit.voting.read.headings import is_total
from printkit.voting.winners import placings

_NO_TOTAL = Answer("count", "It counts", "reword it, or if that is a name, list it in Holders.")
_ORDINAL = re.compile(r"([1-9][0-9]{0,5})(?:st|nd|rd|th)")


class HolderStanding(NamedTuple):
    rank: int
    holder: str
    total: int
    lines: Sequence[Posting]


class Prize(NamedTuple):
    name: str
    place: int
    holders: Sequence[HolderStanding]
    """These are the winner or all who are tied. There are none if too few holders scored."""
    cell: Place

    @property
    def winner(self) -> HolderStanding | None:
        return self.holders[0] if len(self.holders) == 1 else None


class Scores(NamedTuple):
    standings: Sequence[HolderStanding] = ()
    rounds: Sequence[str] = ("",)
    """What a posting's round is called. The first is for those with none."""
    is_secret: bool = False


def lines_of_scores(event: Event, problems: Problems) -> Table:
    """Return the Scores table without its totals."""
    listed = _guarded(event, HOLDERS)
    table = _guarded(event, SCORES, listed.spec.secret)
    if any(is_total(row["Holder"]) for row in listed):
        return table
    rows = without_totals(table.rows, ("Holder", "Round", "Reason"), "Amount", _NO_TOTAL, problems)
    return replace(table, rows=rows, keys=())


def read_scores(event: Event, problems: Problems) -> Scores:
    table, listed = lines_of_scores(event, problems), _guarded(event, HOLDERS)
    rows = with_columns_settled(without_struck_rows(table, problems), problems)
    names = holders_of(rows, listed, problems)
    # Two lines of one holder are alike however the name is spelt.
    rows = [_respelt(row, names.get(normalise(row["Holder"]), "")) for row in rows]
    rounds = {"": ""}
    lines: dict[str, list[Posting]] = {name: [] for name in names.values()}
    for row in without_repeats(rows, problems, lambda row: whole_number(row["Amount"]) != 0):
        row.filled("Holder", problems)
        row.filled("Amount", problems)
        when, reason = (one_line(row.extra(column, problems)) for column in ("Round", "Reason"))
        holder, amount = names.get(normalise(row["Holder"])), row.integer("Amount", problems)
        if not holder or amount is None:
            continue
        rounds.setdefault(normalise(when), when)
        number, cause = list(rounds).index(normalise(when)), say("reason", text=reason)
        lines[holder].append(Posting(holder, "", amount, number, cause, row.place()))
    totals = {holder: sum(line.amount for line in own) for holder, own in lines.items()}
    holders = sorted(totals, key=lambda holder: -totals[holder])
    places = zip(ranks([totals[holder] for holder in holders]), holders, strict=True)
    standings = [HolderStanding(rank, name, totals[name], lines[name]) for rank, name in places]
    return Scores(standings, list(rounds.values()), table.spec.secret)


def _respelt(row: Row, holder: str) -> Row:
    if not holder or normalise(holder) == normalise(row["Holder"]):
        return row
    cells = {**row.line.cells, row.header.columns["holder"]: holder}
    return replace(row, line=row.line._replace(cells=cells))


def in_the_chairs_order(scores: Scores, favoured: Sequence[str]) -> Scores:
    """A holder that is put first among equals has that place alone, as it has the prize."""
    rows = {row.holder: row for row in scores.standings}
    places = placings({row.holder: row.total for row in scores.standings}, favoured)
    ranked: list[HolderStanding] = []
    for rank, level in enumerate(places, 1):
        if rank > len(ranked):
            ranked += [rows[holder]._replace(rank=rank) for holder in level]
    return scores._replace(standings=ranked)


def read_prizes(event: Event, scores: Scores, problems: Problems) -> Iterator[Prize]:
    standings, seen = scores.standings, set()
    for row in with_columns_settled(_guarded(event, PRIZES).rows, problems):
        row.filled("Prize", problems)
        row.filled("Place", problems)
        if place := _place(row, len(standings), problems):
            there = [one.rank for one in standings[place - 1 : place]]
            holders = [one for one in standings if one.rank in there]
            name = one_line(row.extra("Prize", problems))
            key = normalise(name), normalise(row["Place"])
            if key not in seen:  # Nobody wins one prize twice.
                yield Prize(name, place, holders, row.place("Prize"))
            seen.add(key)


def _place(row: Row, holders: int, problems: Problems) -> int | None:
    typed = normalise(row["Place"])
    if typed == "last":
        return max(holders, 1)
    ordinal = _ORDINAL.fullmatch(typed)
    return int(ordinal[1]) if ordinal else row.integer("Place", problems, least=1)


def _guarded(event: Event, spec: TableSpec, is_secret: bool = False) -> Table:
    """A table that is kept in secret/ is read as a secret table."""
    place = event.tables.table(spec).place
    is_secret |= bool(place and is_in_secret_folder(event, place))
    return event.tables.table(spec._replace(secret=is_secret))
