"""The rows of a `::: list`, whether a `::: when` holds, and how much they print in all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from printkit.matching import normalise, normalise_heading
from printkit.merge.conditions import is_set, spellings
from printkit.merge.fields import Fields, field_names
from printkit.merge.handouts.rows import Chooser
from printkit.merge.handouts.text import Directive, HandoutLine
from printkit.merge.tables import first_column
from printkit.problems import Refusal
from printkit.sheets.table import Row

MOST_LISTED = 20_000
MOST_LINES = 50_000

_WHERE = re.compile(r"\s+where\s+", re.IGNORECASE)
_AND = re.compile(r"\s+and\s+(?=(?:(?!\sand\s)[^=])+=)", re.IGNORECASE)


def rows_of(order: Directive, fields: Fields, chooser: Chooser) -> Sequence[Row]:
    name, *conditions = _WHERE.split(order.rest, 1)
    if not name:
        raise Refusal(order.place, "this list names no table. Type ::: list Prices, say.")
    table = chooser.tables.named(name.strip('"“”'), order.place, "this list")
    if table is None:
        return ()
    typed = _conditions(conditions[0], order) if conditions else []
    fixed = tuple((column, (value,)) for column, value in typed if "{" not in value)
    chooser.ask_about_unmatched(table, fixed, order.place)
    for column, value in typed:
        if fields.each and normalise_heading(value) == normalise_heading(
            f"{{{first_column(fields.each)}}}"
        ):
            chooser.ask_about_orphans(table, column, fields.each, order.place)
    where = tuple((column, (fields.text(value, order.place),)) for column, value in typed)
    return chooser.matching(table, where, order.place)


def within(fields: Fields, rows: Iterable[Row]) -> Iterator[Fields]:
    around = (fields.each, *fields.outer) if fields.each else ()
    return (replace(fields, each=row, outer=around) for row in rows)


def holds(order: Directive, fields: Fields) -> bool:
    """Whether the field is filled in with anything but a no, or with = has the value."""
    if "=" not in order.rest:
        lines = (node.typed if isinstance(node, HandoutLine) else node.rest for node in order.body)
        return is_set(fields, order.rest, order.place, field_names("\n".join(lines)))
    return all(
        (
            normalise(fields.value(column.removesuffix("!"), order.place))
            in spellings(fields.text(value, order.place))
        )
        != column.endswith("!")
        for column, value in _conditions(order.rest, order)
    )


def check_length(
    text: Sequence[HandoutLine | Directive], copies: Iterable[Fields], chooser: Chooser
) -> None:
    """Lists within lists multiply, so they are counted before anything is set. Raises `Refusal`."""
    rows = lines = 0

    def count(nodes: Sequence[HandoutLine | Directive], fields: Fields) -> None:
        nonlocal rows, lines
        for order in (node for node in nodes if isinstance(node, Directive)):
            if order.word == "when" and holds(order, fields):
                lines += len(order.body) * bool(fields.outer)
                count(order.body, fields)
            elif order.word == "list":
                listed, body = rows_of(order, fields, chooser), order.split_heading()[1]
                rows, lines = rows + len(listed), lines + len(listed) * max(1, len(body))
                if rows > MOST_LISTED:
                    raise _too_long(order, f"one copy lists more than {MOST_LISTED:,} rows")
                if lines > MOST_LINES:
                    raise _too_long(order, f"its copies list more than {MOST_LINES:,} lines in all")
                if any(isinstance(node, Directive) for node in body):
                    for inner in within(fields, listed):
                        count(body, inner)

    for fields in copies:
        rows = 0
        count(text, fields)


def _too_long(order: Directive, found: str) -> Refusal:
    return Refusal(order.place, f"{found}, which is the limit. Narrow the list with where.")


def _conditions(typed: str, order: Directive) -> list[tuple[str, str]]:
    pairs = [condition.partition("=") for condition in _AND.split(typed)]
    if not all(column.strip() and sign for column, sign, _ in pairs):
        raise Refusal(order.place, "type a column, = and a value here, such as Team = {Team}.")
    return [(column.strip(), value.strip().strip('"“”')) for column, _, value in pairs]
