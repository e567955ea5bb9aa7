"""What a delegate's phone shows of their own district. Nothing here rests on a secret table."""

from pathlib import Path
from typing import NamedTuple

from printkit.games.ludium.desk.slips import free_code
from printkit.games.ludium.game import Ludium
from printkit.games.ludium.load.setup import IN_ONE_CATEGORY, LONGEST_STATEMENT
from printkit.games.ludium.results.published_accounts import Account, Rounds, account_of
from printkit.games.ludium.rules.setup import Delegate
from printkit.games.ludium.tables import STATEMENTS
from printkit.matching import key
from printkit.sheets.table import Row, TableSpec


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
    """Its figures are those last published, whatever has been entered since."""

    person: Delegate
    records_folder: Path
    writing: Writing | None

    @property
    def name(self) -> str:
        return self.person.district

    @property
    def after(self) -> int:
        return self._account.after

    @property
    def ip(self) -> int:
        return self._account.ip

    @property
    def rounds(self) -> Rounds:
        return self._account.rounds

    @property
    def _account(self) -> Account:
        return account_of(self.person, self.records_folder)


def view(game: Ludium, code: str) -> OwnDistrict | None:
    play = game.read().play
    person, first = play.setup.directory.find(code), play.rounds[0]
    if not person or not play.setup.district(person.district):
        return None
    writing = None if first.issued or first.has_ballot else _writing(game, person.district)
    return OwnDistrict(person, game.event.records.folder, writing)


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
