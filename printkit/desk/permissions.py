"""Which rows a scorekeeper may add. The game says which actions and tables are the Chair's."""

from collections.abc import Mapping

from flask import abort

from printkit.desk.reading import Snapshot
from printkit.desk.state import who
from printkit.games.slips import Slips
from printkit.sheets.table import TableSpec

OVERRIDE = "Override"


def slips_of(reading: Snapshot) -> Slips:
    source = (reading.good or reading) if reading.game else abort(409)
    return source.slips or abort(404)


def may_add(slips: Slips, spec: TableSpec, row: Mapping[str, str]) -> bool:
    """`row` has its columns as they are declared."""
    if who().is_chair:
        return True
    if spec != slips.log:
        return spec in slips.scorekeepers_tables
    action = slips.actions.get(row.get("Action", ""))
    return not row.get(OVERRIDE) and not (action and action.name in slips.chairs_actions)
