"""Where the old name of a renamed row still stands, in people's own wording."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from printkit.decoding import decode
from printkit.event.journal import Entry
from printkit.live import entries
from printkit.live.table_editor import TableEditor
from printkit.matching import normalise
from printkit.problems import Place
from printkit.sheets.table import TableSpec

_CONDITION = re.compile(r"\b(?:where|when|unless)\b.*=", re.IGNORECASE)


@dataclass
class Mentions:
    old: str
    rewordings: list[Entry]
    """They would put the new name in every other cell that has the old one among its words."""
    lines: list[Place]
    """In handouts and layouts, which the desk does not edit."""
    conditions: list[Place]
    """Those of the lines that pick rows by the name."""


def mentions(tables: TableEditor, spec: TableSpec, made: Sequence[Entry]) -> Mentions | None:
    """`made` are the entries of an edit. None unless it renames a row of the event's own lists."""
    first = "" if spec.columns else tables.columns(spec)[0].name
    old, new = made[0].was.get(first, ""), made[0].row.get(first, "")
    # A row that is called by a number shares it with every other figure.
    if not (new and any(map(str.isalpha, old))) or normalise(old) == normalise(new):
        return None
    if sum(normalise(row[first]) == normalise(old) for row in tables.rows(spec).values()) > 1:
        return None
    word = re.compile(rf"(?<![\w{{.]){re.escape(old)}(?![\w}}])")
    lines = list(_lines(tables))
    tested = re.compile(word.pattern, re.IGNORECASE)
    return Mentions(
        old,
        list(_rewordings(tables, made, word, new)),
        [place for place, line in lines if word.search(line)],
        [
            p
            for p, line in lines
            if (at := _CONDITION.search(line)) and tested.search(line, at.start())
        ],
    )


def _rewordings(
    tables: TableEditor, made: Sequence[Entry], word: re.Pattern[str], new: str
) -> Iterator[Entry]:
    changed = {(entry.table, entry.target, column) for entry in made for column in entry.row}
    for spec in tables.first:
        worded = [c.name for c in tables.columns(spec) if c.kind == "text"]
        for at, row in tables.rows(spec).items():
            cells = {
                column: word.sub(lambda _: new, row[column])
                for column in worded
                if word.search(row[column]) and (spec.name, at, column) not in changed
            }
            if cells:
                yield entries.change(spec, at, cells, row)


def _lines(tables: TableEditor) -> Iterator[tuple[Place, str]]:
    event = tables.preparation.event
    for path in tables.preparation.worded_files():
        with suppress(OSError):
            label = event.label(path)
            text = decode(path.read_bytes(), label)
            for number, line in enumerate(text.split("\n"), 1):
                if path.suffix != ".toml" or not line.lstrip().startswith("#"):
                    yield Place(label, row=number), line
