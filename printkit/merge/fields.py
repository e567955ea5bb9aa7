"""`{Town}` in a card's cell: a column's value, as plain text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from printkit.language import listed, quoted
from printkit.matching import heading_key
from printkit.problems import Problems, did_you_mean
from printkit.sheets.table import Row

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}\n]*)\}|\{")
_PLAIN_BRACE = "For a plain brace, type {{."


def field_names(text: str) -> list[str]:
    return [name for name in _BRACES.findall(text) if name]


@dataclass(frozen=True)
class Fields:
    """What one card's fields may name: the columns of its Each row, then those of its own."""

    row: Row
    each: Row | None
    problems: Problems

    def filled(self, column: str, wrap: Callable[[str], str] = str, text: str = "") -> str:
        """The cell, or `text` in its place, with each value passed through `wrap`."""
        text = text or self.row[column]
        if "{" not in text and "}" not in text:
            return text

        def replace(match: re.Match[str]) -> str:
            if match[0] in ("{{", "}}"):
                return match[0][0]
            return wrap(self._value(match[1], column))

        return _BRACES.sub(replace, text)

    def _value(self, name: str | None, column: str) -> str:
        place = self.row.place(column)
        if name is None:
            self.problems.error(place, f"{column} has a {{ that is never closed. {_PLAIN_BRACE}")
            return "?"
        rows = [self.each, self.row] if self.each else [self.row]
        source = next((row for row in rows if name.strip() and row.has_column(name)), None)
        field = quoted(f"{{{name}}}")
        if source is None:
            titles = [title for row in rows for title in row.header.titles.values()]
            tables = listed((row.header.spec.name for row in rows), "or")
            remedy = did_you_mean(name, titles) or f" Add the column. {_PLAIN_BRACE}"
            self.problems.error(place, f"the field {field} names no column of {tables}.{remedy}")
            return "?"
        if source is self.row and heading_key(name) == "title" and column != "Title":
            return self.filled("Title")
        value = source.extra(name, self.problems)
        if not value:
            message = f"the field {field} has no value, since {source.place(name)} is blank."
            self.problems.error(place, f"{message} Fill that cell in.", "blank field")
        return value or "?"
