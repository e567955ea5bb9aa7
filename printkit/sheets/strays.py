"""Warnings for rows that look meant for a table, but lie where it is not read from."""

from pathlib import Path

from printkit.matching import heading_key
from printkit.problems import Place, Problems
from printkit.sheets import files
from printkit.sheets.grid import Sheet
from printkit.sheets.headers import DEEPEST_HEADER, find_header, is_misspelt, is_near
from printkit.sheets.table import Table


def check_sheet(sheet: Sheet, path: Path, table: Table, problems: Problems) -> None:
    """Of a sheet that the table was not read from."""
    if not table.spec.columns and table.place is None:
        return  # A paper named it, and its own error offers the names that there are.
    if _has_its_name(sheet, path, table):
        otherwise = "give it a different name"
    elif _has_its_headings(sheet, table) and not _is_mentioned(sheet, path, table):
        otherwise = "move it out of the event folder"
    else:
        return
    what, spec = "sheet" if sheet.name else "file", table.spec
    remedy = f"move its rows to {table.place}" if table.rows else f"name it {spec.name}"
    if spec.folder and not sheet.name:
        remedy = f"move it into {spec.folder}/, or {remedy}"
    problems.warning(
        sheet.place(),
        f"this {what} is not read. If it belongs to the {spec.name} table, {remedy}. "
        f"If not, {otherwise}.",
    )


def check_folder(folder: Path, table: Table, problems: Problems) -> None:
    spec = table.spec
    if not spec.columns or heading_key(folder.name) == heading_key(spec.folder):
        return
    if is_misspelt(folder.name, spec.name) and any(map(files.is_spreadsheet, folder.glob("*"))):
        remedy = f"move their rows to {table.place or spec.name}"
        problems.warning(
            Place(files.label_of("", folder)),
            f"the files in this folder are not read. If they belong to the {spec.name} table, "
            f"{f'name the folder {spec.folder}' if spec.folder else remedy}.",
        )


def _has_its_name(sheet: Sheet, path: Path, table: Table) -> bool:
    """Whether a sheet with data looks like this table under a slightly wrong name."""
    spec = table.spec
    names = [name for name in (sheet.name, path.stem) if name and is_near(name, spec.name)]
    if not names or len(sheet.lines) < 2:
        return False
    start = find_header(sheet, spec) if spec.columns else None
    if start is not None:
        return start + 1 < len(sheet.lines)
    # With no header to go by, Notes is not taken for a misspelling of Votes.
    name = sheet.name or path.stem
    same_initial = heading_key(name)[:1] == heading_key(spec.name)[:1]
    return not table.rows and same_initial and is_misspelt(name, spec.name)


def _has_its_headings(sheet: Sheet, table: Table) -> bool:
    """All the required ones, and enough in all that it is no chance, with rows under them."""
    start = find_header(sheet, table.spec, DEEPEST_HEADER) if table.spec.columns else None
    if start is None or start + 1 == len(sheet.lines):
        return False
    found = set(map(heading_key, sheet.lines[start].cells.values()))
    declared = {heading_key(column.name) for column in table.spec.columns}
    shared = len(found & declared)
    return found == declared or shared > 2 or (shared == 2 and len(found) < 4)


def _is_mentioned(sheet: Sheet, path: Path, table: Table) -> bool:
    """As a card's Each cell names a table, which is then read."""
    names = {heading_key(sheet.name), heading_key(path.stem)} - {""}
    codes = [column.name for column in table.spec.columns if column.kind == "code"]
    return any(heading_key(row[column]) in names for row in table for column in codes)
