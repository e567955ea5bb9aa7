"""What the maker of a deck fills in before the day."""

from collections.abc import Sequence

from printkit.cards.table import CARDS
from printkit.games.custom.polls import tables
from printkit.games.preparation import Preparation
from printkit.sheets.table import Table, TableSpec


class DeckPreparation(Preparation):
    @property
    def own(self) -> Sequence[TableSpec]:
        """Handouts may print from any of its sheets."""
        polls = tables.VOTERS, tables.POLLS, tables.OPTIONS, tables.PRIZES
        return [CARDS, *self.undeclared, *(spec for spec in polls if self.table(spec).rows)]

    def table(self, spec: TableSpec) -> Table:
        """A list of its own may be named Options, and the kit must not judge it as a poll's."""
        return self.unchecked.table(spec) if spec in tables.TABLES else super().table(spec)
