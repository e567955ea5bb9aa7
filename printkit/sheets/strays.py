"""Questions about rows that look meant for a table, but lie where it is not read from."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from printkit.language import counted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Message, Place, Problems
from printkit.sheets import files
from printkit.sheets.grid import GridRow, Sheet
from printkit.sheets.headers import DEEPEST_HEADER, find_header, read_rows
from printkit.sheets.names import is_misspelt, is_near
from printkit.sheets.table import Row, Table

STRAY_ROWS = "stray rows"
_COPY = (
    r"(copy of )?{name}[\s_-]*"
    r"(\(.*\)|copy.*|kopie.*|copie.*|copia.*|(day|round|turn|part|desk)? ?\d+)?"
)


def is_stray(sheet: Sheet, path: Path, table: Table) -> bool:
    """Return whether a sheet that the table was not read from looks like a part of it."""
    if not table.spec.columns:
        return _is_copy(sheet, path, table)
    if _has_its_name(sheet, path, table):
        return True
    return _has_its_headings(sheet, table) and not _is_mentioned(sheet, path, table)


def is_stray_folder(folder: Path, table: Table) -> bool:
    spec = table.spec
    if not spec.columns or normalise_heading(folder.name) == normalise_heading(spec.folder):
        return False
    is_named_so = is_misspelt(folder.name, spec.name) or _is_copy_of(folder.name, spec.name)
    return is_named_so and any(map(files.is_spreadsheet, folder.glob("*")))


def ask_about(place: Place, sheets: Sequence[Sheet], table: Table, problems: Problems) -> list[Row]:
    """Ask about stray sheets, and return the rows to add. A copy adds only what the table lacks."""
    spec, found = table.spec, problems.empty_copy()
    headed = [sheet for sheet in sheets if find_header(sheet, spec) is not None]
    rows = _lacking([row for sheet in headed for row in read_rows(sheet, spec, found)], table)
    what = "sheet" if place.sheet else "file" if place.file == sheets[0].file else "folder"
    message = f"this {what} looks like a part of {spec.name}, but is not read."
    answers = [Answer("leave", "Leave it out", "start its name with _.")]
    edit = Message("move its rows to ", table.place or "") if table.rows else f"name it {spec.name}"
    if spec.folder and what != "sheet":
        edit = f"move {'it' if what == 'file' else 'its files'} into {spec.folder}/, or " + edit
    if rows and not found.error_count:
        message += f" It has {counted(len(rows), 'row')} that {spec.name} lacks."
        answers.append(Answer("read", "Read it too", f"{edit}."))
    elif headed and not found.error_count:
        message += Message(" All its rows are in ", table.place or spec.name, " already.")
    else:
        message += " If it belongs there, " + edit + "."
    content = (sorted(map(_texts, sheet.lines)) for sheet in sheets)
    about = [spec.name, place.file, place.sheet, *content]
    if problems.ask(place, message, STRAY_ROWS, *answers, about=about) == "leave":
        return []
    problems.extend(found)
    return rows


def _texts(line: GridRow) -> list[str]:
    return list(line.cells.values())


def _lacking(rows: Sequence[Row], table: Table) -> list[Row]:
    def cells(row: Row) -> tuple[str, ...]:
        declared = [column.name for column in table.spec.columns]
        return tuple(normalise(row[name]) for name in declared or sorted(row.header.columns))

    there, lacking = Counter(map(cells, table)), []
    for row in rows:
        there[cells(row)] -= 1
        if there[cells(row)] < 0:
            lacking.append(row)
    return lacking


def _is_copy_of(name: str, original: str) -> bool:
    """Return whether `name` is how a file manager names a copy, or a person a second part."""
    return bool(re.fullmatch(_COPY.format(name=re.escape(normalise(original))), normalise(name)))


def _is_copy(sheet: Sheet, path: Path, table: Table) -> bool:
    """Judge by the name alone, since a table of the event's own declares no columns."""
    names = (name for name in (sheet.name, path.stem) if name)
    has_rows = bool(table.rows and sheet.lines[1:])
    # Towns 2 may well be another list.
    return has_rows and any(_is_copy_of(n, table.spec.name) and not n[-1].isdigit() for n in names)


def _has_its_name(sheet: Sheet, path: Path, table: Table) -> bool:
    """Return whether a sheet with data looks like this table under a slightly wrong name."""
    spec = table.spec
    names = [name for name in (sheet.name, path.stem) if name and is_near(name, spec.name)]
    if not names or not sheet.lines:
        return False
    start = find_header(sheet, spec) if spec.columns else None
    if start is not None:
        return start + 1 < len(sheet.lines)
    # With no header to go by, Notes is not taken for a misspelling of Votes.
    name = sheet.name or path.stem
    if _is_copy_of(name, spec.name):
        return True
    same_initial = normalise_heading(name)[:1] == normalise_heading(spec.name)[:1]
    return not table.rows and len(sheet.lines) > 1 and same_initial and is_misspelt(name, spec.name)


def _has_its_headings(sheet: Sheet, table: Table) -> bool:
    """Return whether the sheet has the required headings, enough others, and rows under them."""
    start = find_header(sheet, table.spec, DEEPEST_HEADER) if table.spec.columns else None
    if start is None or start + 1 == len(sheet.lines):
        return False
    found = set(map(normalise_heading, sheet.lines[start].cells.values()))
    declared = {normalise_heading(column.name) for column in table.spec.columns}
    shared = len(found & declared)
    return found == declared or shared > 2 or (shared == 2 and len(found) < 4)


def _is_mentioned(sheet: Sheet, path: Path, table: Table) -> bool:
    """Return whether the table names the sheet, as a card's Each cell does."""
    names = {normalise_heading(sheet.name), normalise_heading(path.stem)} - {""}
    codes = [column.name for column in table.spec.columns if column.kind == "code"]
    return any(normalise_heading(row[column]) in names for row in table for column in codes)
