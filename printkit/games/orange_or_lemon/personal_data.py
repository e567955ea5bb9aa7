"""Where the tables of Orange or Lemon? hold people."""

import re
from collections.abc import Callable, Iterator
from random import Random

from printkit.games.orange_or_lemon import tables
from printkit.games.orange_or_lemon.create.sample import sample_event
from printkit.games.personal_data import CellRows, PeopleTable, PersonalData
from printkit.matching import normalise
from printkit.sheets.table import Row, TableSpec, whole_number


class OrangePersonalData(PersonalData):
    people = PeopleTable(tables.PLAYERS, "Player", "Player")
    reused = (tables.PLAYERS, tables.MOTIONS, tables.BOARD)

    def is_character(self, row: Row) -> bool:
        samples = (str(player["Player"]) for player in sample_event()[1][tables.PLAYERS.name])
        return row["Player"] in (*samples, *re.findall(r"\w+", row["Role"]))

    def archived(
        self, spec: TableSpec, rows: CellRows, new_code: Callable[[str], str], random: Random
    ) -> CellRows:
        if spec == tables.PLAYERS:  # A role is on a name card, so it tells who the player was.
            return [{**row, "Role": "", "Briefing": ""} for row in rows]
        if spec == tables.VOTES:
            motions: dict[str, dict[str, dict[str, str]]] = {}
            for row in (row for row in rows if row["James"] or row["William"]):
                motions.setdefault(normalise(row["Motion"]), {})[normalise(row["Player"])] = row
            return [row for own in motions.values() for row in _redealt([*own.values()], random)]
        return rows


def _redealt(slips: CellRows, random: Random) -> Iterator[dict[str, str]]:
    """Keep a motion's totals and how many votes each player cast, but not on which side."""
    left = sum(whole_number(slip["James"]) or 0 for slip in slips)
    for slip in random.sample(slips, len(slips)):
        cast = sum(whole_number(slip[side]) or 0 for side in ("James", "William"))
        james = min(cast, left)
        left -= james
        yield {**slip, "James": str(james), "William": str(cast - james)}
