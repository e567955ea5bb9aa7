"""Filling the fields of a card, a layout or a handout. A value is never read for fields itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from printkit.language import listed, quoted
from printkit.matching import normalise_heading
from printkit.merge.field_syntax import SERIAL, UNCLOSED, Field, read_field, split
from printkit.merge.tables import MergeTables, first_cell
from printkit.papers import markdown
from printkit.papers.as_typed import as_typed, without_tokens
from printkit.pdf.blocks import Block
from printkit.pdf.pictures import icon_name
from printkit.problems import NOWHERE, Message, Place, Problems, Remedy, did_you_mean
from printkit.sheets.table import Row

_PAST_THE_HOST = re.compile(r"\s*https?://[^/?#]*[/?#]", re.IGNORECASE)
_PLAIN_BRACE = "For a plain brace, type {{."


def field_names(text: str) -> list[str]:
    """Return every heading that the text's fields may mean."""
    fields = (part for part in split(text) if isinstance(part, Field))
    return [name for field in fields for name in (field.typed, field.name, *field.name.split("."))]


def uses_serial(text: str) -> bool:
    """Return whether the text has `{#}`, so that each copy needs `Fields` with its own serial."""
    return SERIAL in text and any(isinstance(p, Field) and p.name == SERIAL for p in split(text))


def in_markdown(field: Field, value: str, hooks: markdown.Hooks) -> markdown.Value:
    """Return a field's value for the parser: plain text, unless the field asks for more."""
    if field.icon and value not in ("", REPORTED):
        return markdown.embedded(f":{icon_name(value)}:", hooks)
    return markdown.embedded(value, hooks) if field.markdown else value


class FieldValue(NamedTuple):
    text: str
    row: Row | None = None
    column: str = ""
    secret: Place | None = None
    """This is the first secret cell on the way. A message may name that, and nothing beyond."""

    @property
    def cell(self) -> Place:
        return self.secret or (self.row.place(self.column) if self.row else NOWHERE)


REPORTED = "?"
"""This stands for a value whose fault has been reported."""
_REPORTED = FieldValue(REPORTED)


@dataclass(eq=False, repr=False)
class Fields:
    """Fields name the columns of the `each` row, and then those of `row`.

    `filled` reads a cell of `row`. `text`, `blocks` and `value` read what is typed elsewhere, such
    as in a layout, and report at its `place`: so a fault that every row shares is reported once.
    """

    row: Row
    each: Row | None
    problems: Problems
    tables: MergeTables | None = None
    serial: int = 1
    outer: Sequence[Row] = ()
    """Within a list, these are the rows around it, nearest first."""

    def filled(self, column: str, wrap: Callable[[str], str] = str, text: str = "") -> str:
        """Fill the fields of the cell, or of `text` in its place. Values go through `wrap`."""
        text = text or self.row[column]
        if "{" not in text and "}" not in text:
            return text
        place = self.row.place(column)
        return "".join(
            part if isinstance(part, str) else wrap(self.find(part, place, column).text)
            for part in split(text)
        )

    def text(self, typed: str, place: Place) -> str:
        return "".join(p if isinstance(p, str) else self.find(p, place).text for p in split(typed))

    def address(self, typed: str, place: Place) -> str:
        """Fill the fields for a QR code. In a web address, values are escaped to keep it whole."""
        text = ""
        for part in split(typed):
            value = part if isinstance(part, str) else self.find(part, place).text
            is_inside = isinstance(part, Field) and _PAST_THE_HOST.match(text)
            text += quote(unquote(value), safe="/:@") if is_inside else value
        return text

    def value(self, name: str, place: Place, optional: bool = True) -> str:
        """Return the value of one field, which may be typed with or without its braces."""
        field = read_field(name.strip().removeprefix("{").removesuffix("}"))
        return self.find(field._replace(optional=optional or field.optional), place).text

    def blocks(
        self, typed: str, place: Place, hooks: markdown.Hooks, column: str = ""
    ) -> list[Block]:
        """Parse `typed` as Markdown. A field's value is plain text, unless it says `:markdown`."""
        values: list[markdown.Value] = []
        source = ""
        for part in split(without_tokens(typed)):
            if isinstance(part, str):
                source += markdown.with_words_as_tokens(part, values)
                continue
            found = self.find(part, place, column)
            source += markdown.token(len(values))
            values.append(in_markdown(part, found.text, hooks))
        try:
            return markdown.parse(as_typed(source, is_cell=True, is_card=True), values, hooks)
        except ValueError as fault:
            self.problems.error(place, f"{fault}. Move it out of the table.")
            return []

    def find(self, field: Field, place: Place, within: str = "") -> FieldValue:
        """Look a field up. `within` is the column of `row` that it is typed in, if any."""
        if field is UNCLOSED:
            fault = f"{within or 'this'} has a {{ that is never closed."
            return self._report(place, f"{fault} {_PLAIN_BRACE}")
        rows = [row for row in (self.each, self.row, *self.outer) if row and row.header.titles]
        if field.typed != field.name and _row_with_column(rows, field.typed):
            field = Field(field.typed, field.typed)
        if field.name == SERIAL and not _row_with_column(rows, SERIAL):
            return FieldValue(str(self.serial).zfill(field.digits))
        found = self._follow(field, field.name, rows, place, None)
        is_title = found.row is self.row and normalise_heading(found.column) == "title"
        if is_title and found.text and self.row.header.spec.has_fields and within != "Title":
            return FieldValue(self.filled("Title"), *found[1:])
        if not found.text and not field.optional:
            blank = "is blank" if not found.secret else "is blank, or leads to a blank"
            fault = f"the field {quoted(str(field))} has no value, since "
            remedy = f"Fill that cell in, or type {{{field.typed}?}} to allow it."
            message = Message(fault, found.cell, f" {blank}. {remedy}")
            return self._report(place, message, "blank field")
        if found.text.isdigit():
            return found._replace(text=found.text.zfill(field.digits))
        return found

    def numbered(self, serial: int) -> "Fields":
        return replace(self, serial=serial)

    def _follow(
        self, field: Field, path: str, rows: Sequence[Row], place: Place, secret: Place | None
    ) -> FieldValue:
        # A heading may hold a dot itself, so the longest that matches is taken.
        column, row = path, _row_with_column(rows, path)
        while row is None and "." in column:
            column = column.rpartition(".")[0]
            row = _row_with_column(rows, column)
        if row is None:
            return self._no_column(field, path.partition(".")[0], rows, place)
        problems = _ProblemsAtSecretCell(self.problems, secret) if secret else self.problems
        text = row.extra(column, problems)
        if secret is None and self.tables and self.tables.is_secret(row.header.place):
            secret = row.place(column)
        found = FieldValue(text, row, column, secret)
        if column == path:
            return found
        asker = f"the field {quoted(str(field))}"
        table = self.tables.for_column(column, place, asker) if self.tables else None
        if table is None:
            return _REPORTED if self.tables else self._no_column(field, path, rows, place)
        if not text:
            return found
        assert self.tables
        matches = self.tables.rows_called(table, text)
        if len(matches) == 1:
            return self._follow(field, path[len(column) + 1 :], matches, place, secret)
        hidden = secret or (table.place and self.tables.is_secret(table.place))
        what, name = "this value" if hidden else quoted(text), table.spec.name
        if matches:
            rows_named = f" ({listed(row.place().cell for row in matches)})"
            where = "" if hidden else Message(Remedy(rows_named))
            fault = f"{what} is the first cell of more than one row of {name}" + where
            fault += ". Rename one."
        else:
            guess = "" if hidden else did_you_mean(text, map(first_cell, table))
            fault = f"{what} is not the first cell of any row of {name}.{guess or ' Add its row.'}"
        return self._report(found.cell, fault, "lookup")

    def _no_column(self, field: Field, name: str, rows: Sequence[Row], place: Place) -> FieldValue:
        start = f"the field {quoted(str(field))} names no column"
        if not rows:
            remedy = f'Name a table in the settings, such as each = "Players". {_PLAIN_BRACE}'
            return self._report(place, f"{start}, since there is no table here. {remedy}")
        titles = [title for row in rows for title in row.header.titles.values()]
        tables = listed(dict.fromkeys(row.header.spec.name for row in rows), "or")
        remedy = did_you_mean(name, titles) or f" Add the column. {_PLAIN_BRACE}"
        if ":" in name and _row_with_column(rows, name.partition(":")[0]):
            remedy = " After the colon, type markdown or icon."
        return self._report(place, f"{start} of {tables}.{remedy}")

    def _report(self, place: Place, message: str, kind: str = "") -> FieldValue:
        self.problems.error(place, message, kind)
        return _REPORTED


class _ProblemsAtSecretCell(Problems):
    """This reports a looked-up row's faults at the secret cell, to hide which row it is."""

    def __init__(self, problems: Problems, secret: Place) -> None:
        self._problems, self._secret = problems, secret

    def error(self, place: Place, message: str, kind: str = "") -> None:
        sheet = place._replace(row=0, column=0)
        message = Message("this leads to a row of ", sheet, ", where ", message)
        self._problems.error(self._secret, message, kind)


def _row_with_column(rows: Sequence[Row], column: str) -> Row | None:
    for row in rows:
        if row.has_column(column) and column.strip():
            return row
    return None
