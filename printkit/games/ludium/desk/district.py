"""What a delegate's phone shows of their own district. Nothing here rests on a secret table."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.games.ludium.desk.slips import free_code
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.load.published import Published
from printkit.games.ludium.load.setup import IN_ONE_CATEGORY, LONGEST_STATEMENT
from printkit.games.ludium.tables import STATEMENTS
from printkit.matching import key
from printkit.sheets.table import Row, TableSpec
from printkit.voting.postings import Posting


class Writing(NamedTuple):
    """While a district may still type its opening statements."""

    rows: dict[str, Row]
    """Its written ones, by their keys in the table."""
    readied: tuple[str, Row] | None
    """A row with a code and no text, which the next statement takes."""
    free_code: str
    """For when there is none."""
    most: int
    in_one_category: int
    longest: int = LONGEST_STATEMENT
    table: TableSpec = STATEMENTS


class OwnDistrict(NamedTuple):
    name: str
    after: int
    """The last round that is published. A phone never runs ahead of the Chair."""
    rounds: Sequence[tuple[int | None, Sequence[Posting]]]
    """The latest first. None stands for the end."""
    ip: int
    writing: Writing | None


def view(game: Ludium, code: str) -> OwnDistrict | None:
    play = game.read().play
    person, rules = play.setup.directory.find(code), play.setup.rules
    if not person or not play.setup.district(person.district):
        return None
    final = {past.number for past in play.rounds if past.final}
    after = max(final & Published(game.event).deadlines.keys(), default=0)
    until = rules.end if after == rules.rounds else after
    rounds: dict[int, list[Posting]] = {}
    for posting in play.postings:
        if (posting.holder, posting.unit) == (person.district, "ip") and posting.round <= until:
            rounds.setdefault(posting.round, []).append(posting)
    first = play.rounds[0]
    return OwnDistrict(
        person.district,
        after,
        [(None if n == rules.end else n, rounds[n]) for n in sorted(rounds, reverse=True)],
        sum(posting.amount for own in rounds.values() for posting in own),
        None if first.issued or first.has_ballot else _writing(game, person.district),
    )


def _writing(game: Ludium, district: str) -> Writing:
    table, play = game.event.tables.table(STATEMENTS), game.read().play
    own = {
        name: row for name, row in table.keyed().items() if key(row["District"]) == key(district)
    }
    most = play.setup.rules.statements_per_district
    return Writing(
        {name: row for name, row in own.items() if row["Text"]},
        next(((name, row) for name, row in own.items() if row["Code"] and not row["Text"]), None),
        free_code(game, play),
        most,
        IN_ONE_CATEGORY * (most >= IN_ONE_CATEGORY),
    )
