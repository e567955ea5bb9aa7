"""What the umpire fills in before the day."""

from collections.abc import Mapping
from itertools import count
from typing import ClassVar

from printkit.games.orange_or_lemon import tables
from printkit.games.preparation import Cells, Preparation
from printkit.sheets.table import TableSpec


class OrangePreparation(Preparation):
    about_the_draw = "Deals the twenty cards, face down."
    previews: ClassVar[Mapping[str, str]] = {
        "Players": "briefings",
        "Motions": "order-paper",
        **Preparation.previews,
    }

    own = tables.PLAYERS, tables.MOTIONS
    drawn = tables.DEAL

    def first_cells(self, spec: TableSpec) -> Cells:
        if spec != tables.MOTIONS:
            return {}
        taken = self.taken(spec, "Motion")
        return {"Motion": next(f"M{n}" for n in count(1) if f"m{n}" not in taken)}
