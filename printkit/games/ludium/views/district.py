"""What a delegate's phone shows of their own district. Nothing here rests on a secret table."""

from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.games.ludium.load.play import Scored
from printkit.games.ludium.load.setup import IN_ONE_CATEGORY, LONGEST_STATEMENT
from printkit.games.ludium.results.published_accounts import Account, Rounds, account_of
from printkit.games.ludium.rules.setup import Delegate
from printkit.games.ludium.tables import STATEMENTS
from printkit.games.ludium.views.slips import free_code
from printkit.matching import normalise
from printkit.sheets.table import Row, TableSpec


class Writing(NamedTuple):
    """What a district needs while it may still type its opening statements."""

    rows: dict[str, Row]
    """These hold the district's written statements, by their keys in the table."""
    reserved: tuple[str, Row] | None
    """A row with a code and no text, which the next statement takes."""
    free_code: str
    """This is used when no row is reserved."""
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


def own_district(event: Event, scored: Scored, code: str) -> OwnDistrict | None:
    play = scored.play
    person, first = play.setup.directory.find(code), play.rounds[0]
    if not person or not play.setup.district(person.district):
        return None
    writing = None if first.issued or first.has_ballot else _writing(event, scored, person.district)
    return OwnDistrict(person, event.records.folder, writing)


def _writing(event: Event, scored: Scored, district: str) -> Writing:
    table, play = event.tables.table(STATEMENTS), scored.play
    rows = table.keyed().items()
    own = {name: row for name, row in rows if normalise(row["District"]) == normalise(district)}
    most = play.setup.rules.statements_per_district
    return Writing(
        {name: row for name, row in own.items() if row["Text"]},
        next(((name, row) for name, row in own.items() if row["Code"] and not row["Text"]), None),
        free_code(event, play),
        most,
        IN_ONE_CATEGORY if most >= IN_ONE_CATEGORY else 0,
    )
