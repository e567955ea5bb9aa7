"""The table that a card's Each column names. Cards are handed round, so never a secret one."""

from collections.abc import Sequence

from printkit.event.folder import Event
from printkit.language import quoted
from printkit.merge.tables import MergeTables
from printkit.sheets.table import Row, TableSpec


def rows_for_each(event: Event, card: Row, game_tables: Sequence[TableSpec]) -> Sequence[Row]:
    """Empty when the table cannot be used, which is reported."""
    name, place = card["Each"], card.place("Each")
    table = MergeTables(event, game_tables).named(name, place, "Each")
    if table and not table.rows:
        remedy = "Fill it in under its header, or set Count to 0."
        event.problems.error(place, f"{quoted(name)} has no rows, so makes no cards. {remedy}")
    return table.rows if table else ()
