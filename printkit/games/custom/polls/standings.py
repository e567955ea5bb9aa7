"""Scores added up, and the prizes that go to their places."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.custom.polls.tables import PRIZES, SCORES
from printkit.games.custom.polls.wording import say
from printkit.matching import key, one_line, unaccented
from printkit.merge.tables import is_in_secret_folder
from printkit.problems import Place, Problems
from printkit.sheets.headers import is_misspelt
from printkit.sheets.table import Row, Table, TableSpec
from printkit.voting.postings import Posting, ranks
from printkit.voting.winners import placings

_MOST_HOLDERS_COMPARED = 200
_ORDINAL = re.compile(r"([1-9][0-9]{0,5})(?:st|nd|rd|th)")


class Standing(NamedTuple):
    rank: int
    holder: str
    total: int
    lines: Sequence[Posting]


class Prize(NamedTuple):
    name: str
    place: int
    holders: Sequence[Standing]
    """Its winner, or all who are tied for it. Nobody, if there are not so many holders."""
    cell: Place

    @property
    def winner(self) -> Standing | None:
        return self.holders[0] if len(self.holders) == 1 else None


class Scores(NamedTuple):
    standings: Sequence[Standing] = ()
    rounds: Sequence[str] = ("",)
    """What a posting's round is called. The first is for those with none."""
    is_secret: bool = False


def read_scores(event: Event) -> Scores:
    table, problems = _guarded(event, SCORES), event.problems
    rounds, spellings = {"": ""}, dict[str, str]()
    lines: dict[str, list[Posting]] = {}
    alike: dict[object, Row] = {}
    for row in table:
        row.filled("Holder", problems)
        row.filled("Amount", problems)
        typed, when, reason = (
            one_line(row.extra(c, problems)) for c in ("Holder", "Round", "Reason")
        )
        amount = row.integer("Amount", problems)
        if not typed or amount is None:
            continue
        holder = spellings.setdefault(key(typed), typed)
        rounds.setdefault(key(when), when)
        number, cause = list(rounds).index(key(when)), say("reason", text=reason)
        lines.setdefault(holder, []).append(Posting(holder, "", amount, number, cause, row.place()))
        if (first := alike.setdefault((holder, amount, number, key(reason)), row)) is not row:
            problems.warning(
                row.place(),
                f"this line is the same as {first.place()}, and both count. If it was entered"
                " twice, delete one. If not, give each its own Reason.",
            )
    _note_misspellings(lines, problems)
    totals = {holder: sum(line.amount for line in own) for holder, own in lines.items()}
    holders = sorted(totals, key=lambda holder: -totals[holder])
    places = zip(ranks([totals[holder] for holder in holders]), holders, strict=True)
    standings = [Standing(rank, holder, totals[holder], lines[holder]) for rank, holder in places]
    return Scores(standings, list(rounds.values()), table.spec.secret)


def in_the_chairs_order(scores: Scores, favoured: Sequence[str]) -> Scores:
    """A holder that is put first among equals has that place alone, as it has the prize."""
    rows = {row.holder: row for row in scores.standings}
    places = placings({row.holder: row.total for row in scores.standings}, favoured)
    ranked: list[Standing] = []
    for rank, level in enumerate(places, 1):
        if rank > len(ranked):
            ranked += [rows[holder]._replace(rank=rank) for holder in level]
    return scores._replace(standings=ranked)


def read_prizes(event: Event, scores: Scores) -> Iterator[Prize]:
    standings = scores.standings
    for row in _guarded(event, PRIZES):
        row.filled("Prize", event.problems)
        row.filled("Place", event.problems)
        if place := _place(row, len(standings), event.problems):
            there = [one.rank for one in standings[place - 1 : place]]
            holders = [one for one in standings if one.rank in there]
            name = one_line(row.extra("Prize", event.problems))
            yield Prize(name, place, holders, row.place("Prize"))


def _place(row: Row, holders: int, problems: Problems) -> int | None:
    typed = key(row["Place"])
    if typed == "last":
        return max(holders, 1)
    ordinal = _ORDINAL.fullmatch(typed)
    return int(ordinal[1]) if ordinal else row.integer("Place", problems, least=1)


def _guarded(event: Event, spec: TableSpec) -> Table:
    """One that is kept in secret/ is read as a secret table."""
    place = event.tables.table(spec).place
    is_secret = bool(place and is_in_secret_folder(event, place))
    return event.tables.table(spec._replace(secret=is_secret))


def _note_misspellings(lines: dict[str, list[Posting]], problems: Problems) -> None:
    """No table lists the holders, so a slip in a name would make a new one."""
    for holder, other in _lookalikes(lines):
        problems.warning(
            lines[holder][0].place,
            f"this Holder is spelt almost like the one at {lines[other][0].place}, and is"
            " counted apart. If they are the same, retype it.",
        )


def _lookalikes(lines: dict[str, list[Posting]]) -> Iterator[tuple[str, str]]:
    """The rarer spelling, then the commoner."""
    stems: dict[str, str] = {}
    for holder in sorted(lines, key=lambda holder: -len(lines[holder])):
        words = re.findall(r"\w+", unaccented(holder).replace("&", " and ")) or [holder]
        stem = "".join(words[words[0] == "the" :]).removesuffix("s")
        if (other := stems.setdefault(stem, holder)) != holder:
            yield holder, other
    if len(lines) > _MOST_HOLDERS_COMPARED:
        return
    # Austria and Australia are both real, so a likeness alone counts only against a lone line.
    for holder, (_, *more) in lines.items():
        for other in () if more else lines:
            is_series = key(holder).split()[:-1] == key(other).split()[:-1] and " " in holder
            is_series = (is_series and len(holder.split()[-1]) < 4) or holder[-1].isdigit()
            if lines[other][1:] and not is_series and is_misspelt(holder, other):
                yield holder, other
