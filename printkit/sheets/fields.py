"""Lets a template ask a person, player or statement for an extra column by name."""

from printkit.problems import Refusal
from printkit.sheets.grid import ErrorCell, as_shown
from printkit.sheets.table import Row


class FromRow:
    """With this, `delegate.Diet` and `delegate["T-shirt size"]` work in templates."""

    _row: Row | None

    def __getitem__(self, column: str) -> str:
        if self._row is None or not isinstance(column, str) or not self._row.has_column(column):
            raise KeyError(column)
        text = self._row[column]
        if isinstance(text, ErrorCell):
            raise Refusal(self._row.place(column), text.cause)
        return as_shown(text)
