"""The people on a registration list."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Message, Place, Problems, Refusal, Remedy, column_letters
from printkit.sheets.grid import GridRow
from printkit.sheets.headers import read_rows
from printkit.sheets.read import read_sheets
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.registrations.columns import (
    FIRST,
    LAST,
    NAME,
    NAMES,
    Export,
    cell,
    chosen,
    find_export,
    has_names,
)
from printkit.sheets.registrations.statuses import keep_rows
from printkit.sheets.table import Column, Row, TableSpec

_Uses = Mapping[str, Sequence[int]]


class Registered(NamedTuple):
    name: str
    cells: Mapping[str, str]
    """Each of the columns that the game wanted."""
    extras: Mapping[str, str]
    """The other cells that are filled."""
    places: Mapping[str, Place]
    """The cells of the name, and of those wanted columns that the list has."""
    group: str
    """Their cell in the column that is to be spread or kept together."""
    addresses: Sequence[str]
    """The e-mail addresses in their row, kept or not. They tell namesakes apart."""


class Registrations(NamedTuple):
    people: Sequence[Registered]
    place: Place
    report: Sequence[str]
    """Which columns were taken and which rows were left, a sentence each."""
    rows_left: Sequence[str]
    """The part of the report that names who was left out."""


def open_export(path: Path, choices: Choices, problems: Problems) -> Export:
    sheets = read_sheets(path, path.name, problems)
    if sheets is None:
        raise Refusal
    return find_export(sheets, path.name, choices, problems)


def read_registrations(
    path: Path, wanted: Sequence[str], table: TableSpec, choices: Choices, problems: Problems
) -> Registrations:
    """Extra columns get headings that `table`, where they will go, has no meaning for."""
    export = open_export(path, choices, problems)
    uses = chosen(export, wanted, choices)
    if not has_names(uses):
        raise _no_names(export)
    names = [column for part in NAMES for column in uses.get(part, ())]
    taken = {part: uses[part] for part in (*NAMES, *wanted) if uses.get(part)}
    group = _group_column(export, choices)

    def cells_of(line: GridRow) -> dict[str, str]:
        return {part: _joined(line, taken.get(part, ())) for part in (*NAMES, *wanted)}

    def name_of(line: GridRow) -> str:
        return _full_name(cells_of(line)) or f"row {line.number}"

    lines, rows_left = keep_rows(export, choices.where, names, name_of, problems)
    extras = _extras(export, lines, uses, wanted, table, choices)
    people = []
    for row in _rows(export, lines, taken, [p for p in wanted if p not in uses], problems):
        cells = cells_of(row.line)
        places = {part: row.place()._replace(column=taken[part][0]) for part in taken}
        places[NAME] = row.place()._replace(column=names[0])
        own = {title: text for title in extras if (text := _joined(row.line, extras[title]))}
        addresses = sorted(normalise(text) for text in row.line.cells.values() if "@" in text)
        name = _full_name(cells)
        people.append(Registered(name, cells, own, places, cell(row.line, group), addresses))
    report = [*_columns_report(export, taken, extras), *rows_left]
    return Registrations(people, export.sheet.place(), report, rows_left)


def _no_names(export: Export) -> Refusal:
    titles = list(export.titles.values())
    if export.header.cells:
        found = f"no column of names. Its first row has {listed(map(quoted, titles), most=6)}"
        remedy = '--column "Name=Vorname+Nachname", or head one column Name'
    else:
        found = "no header, so it is not clear which columns have the names"
        remedy = f'--column "Name={"+".join(titles[:2])}", or add a row of headings'
    message = Message(f"this roster has {found}.", Remedy(f" Say which it is, as in {remedy}."))
    return Refusal(Place(export.sheet.file), message)


def _group_column(export: Export, choices: Choices) -> int:
    """Return 0 if no column is to be spread or kept together."""
    heading = choices.together or choices.spread
    column = export.column(heading) if heading else 0
    if column is None:
        raise export.no_such_column(heading, "--together" if choices.together else "--spread")
    return column


def _rows(
    export: Export,
    lines: Sequence[GridRow],
    taken: _Uses,
    absent: Sequence[str],
    problems: Problems,
) -> list[Row]:
    used = {column: part for part in reversed(list(taken)) for column in taken[part]}
    columns = [Column(export.titles[n], "", required=part in NAMES) for n, part in used.items()]
    # Declared though absent, so that a heading which nearly matches gets its hint.
    columns += [Column(part, "") for part in absent if not export.column(part)]
    above = [line for line in export.sheet.lines if line.number < export.header.number]
    header = GridRow(export.header.number, export.titles)
    sheet = export.sheet._replace(lines=[*above, header, *lines])
    for line in lines:
        if used.keys().isdisjoint(line.cells):
            problems.ask(
                sheet.place(line.number),
                "this row has no name. If it is a person, type theirs.",
                "row with no name",
                Answer("leave", "Leave it out", "delete the row."),
                about=line.cells.values(),
            )
    return read_rows(sheet, TableSpec("The roster", "", tuple(columns)), problems)


def _extras(
    export: Export,
    lines: Sequence[GridRow],
    uses: _Uses,
    wanted: Sequence[str],
    table: TableSpec,
    choices: Choices,
) -> dict[str, Sequence[int]]:
    own = {title: columns for title, columns in uses.items() if title not in (*NAMES, *wanted)}
    spent = {column for columns in uses.values() for column in columns}
    for title in (*choices.left_out, *(title for title in own if not own[title])):
        if not (column := export.column(title)):
            raise export.no_such_column(title, "--column")
        spent.add(column)
    found = {title: columns for title, columns in own.items() if columns}
    meant = {normalise_heading(title) for title in (*found, *(c.name for c in table.columns))}
    for title in found:
        if normalise_heading(title) in (normalise_heading(c.name) for c in table.columns):
            message = f"{title} is not taken from a roster. Give that column another name."
            raise Refusal(Place("--column"), message)
    for column, title in export.titles.items():
        if column not in spent and any(column in line.cells for line in lines):
            found[f"Registered {title}" if normalise_heading(title) in meant else title] = [column]
    return found


def _joined(line: GridRow, columns: Sequence[int]) -> str:
    return " ".join(filter(None, (cell(line, column) for column in columns)))


def _full_name(cells: Mapping[str, str]) -> str:
    first, name, last = cells[FIRST], cells[NAME], cells[LAST]
    if first and last:
        return f"{first} {last}"
    # Beside Surname or Vorname, Name may be the other half or the whole of it.
    is_whole = f" {normalise(first or last)} " in f" {normalise(name)} "
    return name if name and is_whole else " ".join(filter(None, (first, name, last)))


def _columns_report(export: Export, taken: _Uses, extras: _Uses) -> Iterator[str]:
    used = sorted({column for columns in taken.values() for column in columns})
    names = (f"{quoted(export.titles[n])} (column {column_letters(n)})" for n in used)
    if export.header.cells:
        yield f"Used {listed(names)} of {export.sheet.place()}."
    else:
        letters, first = listed(map(column_letters, used)), quoted(_joined(export.lines[0], used))
        yield f"Used column {letters} of a list with no header, which starts with {first}."
    if extras:
        yield f"Kept {listed(map(quoted, extras))} for the templates."
    kept = {column for columns in extras.values() for column in columns}
    if left := [title for n, title in export.titles.items() if n not in kept and n not in used]:
        yield f"Left {listed(map(quoted, left))}, as empty or not wanted."
