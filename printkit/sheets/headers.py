"""Finds a table's header in an untidy sheet, and reads the rows under it."""

import re
from collections.abc import Mapping, Sequence

from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Message, Problems, Remedy, column_letters
from printkit.sheets.cells import code_fault, may_be_mistaken
from printkit.sheets.grid import DateTimeCell, ErrorCell, Formatted, GridRow, Sheet, as_shown
from printkit.sheets.names import LONGEST_HEADING, is_near, is_set_aside
from printkit.sheets.table import Header, Row, TableSpec
from printkit.sheets.unread import rows_above, with_meant_columns

DEEPEST_HEADER = 200
"""This many rows are searched for a header in a sheet that is not known to have one."""
_POINT_ZERO = re.compile(r"\A([0-9]+)\.0\Z")


def find_header(sheet: Sheet, spec: TableSpec, within: int | None = None) -> int | None:
    """Return the index of the first line that has every required heading."""
    if not spec.columns:
        return 0 if sheet.lines else None
    declared = {normalise_heading(spec.heading(column)) for column in spec.columns}
    required = {
        normalise_heading(spec.heading(column)) for column in spec.columns if column.required
    }
    for index, line in enumerate(sheet.lines[:within]):
        found = _headings(line)
        if required <= found and declared & found:
            # A title may be the very word that heads the table's one required column.
            below = _headings(sheet.lines[index + 1]) if index + 1 < len(sheet.lines) else set()
            if len(line.cells) > 1 or not found < below:
                return index
    return None


def read_rows(sheet: Sheet, spec: TableSpec, problems: Problems) -> list[Row]:
    start = find_header(sheet, spec)
    if start is None:
        if sheet.lines:
            _report_no_header(sheet, spec, problems)
        return []
    below = sheet.lines[start + 1 :]
    first = _header(sheet, sheet.lines[start], spec, problems)
    header = first = with_meant_columns(first, below, problems)
    above = rows_above(sheet.lines[:start], header, below, problems)
    rows = []
    kinds = _declared(header)
    required = [
        normalise_heading(spec.heading(column)) for column in spec.columns if column.required
    ]
    for line in (*above, *below):
        if _is_header_again(line, header, required):
            header = _header(sheet, line, spec, problems)
            if header.titles == first.titles:
                header = header._replace(columns=first.columns)
            else:
                later = [row for row in below if row.number > line.number]
                header = with_meant_columns(header, later, problems)
            kinds = _declared(header)
        elif overflows(sheet, line, header.titles, problems):
            continue
        elif not line.cells.keys().isdisjoint(kinds or header.titles):
            rows.append(Row(header, _checked(sheet, line, kinds, spec.secret, problems)))
        if spec.most_rows and len(rows) > spec.most_rows:
            found = f"{spec.name} has more than {spec.most_rows:,} rows, which is the limit"
            problems.error(sheet.place(line.number), f"{found}. Split the event in two.")
            return []
    return rows


def overflows(sheet: Sheet, line: GridRow, titles: Mapping[int, str], problems: Problems) -> bool:
    """Report a row of delimited text that is longer than its header, and return whether it is."""
    if not sheet.ragged or max(line.cells) <= max(titles):
        return False
    problems.error(
        sheet.place(line.number, max(line.cells)),
        "this row has more cells than the header. If a comma or semicolon belongs to a cell's "
        'text, put that text between "quotation marks". Otherwise give the column a heading.',
    )
    return True


def _headings(line: GridRow) -> set[str]:
    texts = (text for text in line.cells.values() if len(text) <= LONGEST_HEADING)
    return {normalise_heading(text) for text in texts if not is_set_aside(text)}


def _declared(header: Header) -> dict[int, str]:
    numbers = ((header.columns.get(normalise_heading(c.name)), c.kind) for c in header.spec.columns)
    return {number: kind for number, kind in numbers if number}


def _header(sheet: Sheet, line: GridRow, spec: TableSpec, problems: Problems) -> Header:
    declared = {normalise_heading(name): name for name in map(spec.heading, spec.columns) if name}
    columns: dict[str, int] = {}
    doubled = set()
    for number, title in sorted(line.cells.items()):
        name = normalise_heading(title)
        if name in declared and is_set_aside(title):
            continue
        first = columns.setdefault(name, number)
        if first != number:
            doubled.add(name)
            if name in declared:
                problems.error(
                    sheet.place(line.number, number),
                    f"column {column_letters(first)} is also headed {declared[name]}, so it is not "
                    "clear which to read. Rename or delete one of them.",
                )
    theirs = {
        normalise_heading(ours): columns.get(normalise_heading(typed), 0)
        for ours, typed in spec.headings
    }
    columns = {name: number for name, number in (columns | theirs).items() if number}
    return Header(spec, sheet.place(line.number), columns, line.cells, frozenset(doubled))


def _is_header_again(line: GridRow, header: Header, required: Sequence[str]) -> bool:
    found = _headings(line)
    if not header.spec.columns:
        return found == header.columns.keys()
    if not found.issuperset(required):
        return False
    declared = {normalise_heading(header.spec.heading(column)) for column in header.spec.columns}
    return len(found & declared) > 1 or found == header.columns.keys()


def _checked(
    sheet: Sheet, line: GridRow, kinds: Mapping[int, str], secret: bool, problems: Problems
) -> GridRow:
    mended = {}
    for number, text in line.cells.items():
        kind = kinds.get(number)
        if kind and isinstance(text, ErrorCell):
            problems.unreadable(sheet.place(line.number, number), text.cause)
        elif kind in ("text", "time") and isinstance(text, Formatted):
            mended[number] = as_shown(text)
            if kind == "text" and isinstance(text, DateTimeCell) and may_be_mistaken(text):
                shown = "" if secret else f", and is read as {mended[number]}"
                problems.ask(
                    sheet.place(line.number, number),
                    f"this cell is a date or time{shown}. A spreadsheet makes one of 1-2 or 3/4.",
                    "date in text",
                    Answer("date", "It is a date", "format the column as Text and type it again."),
                    about=[sheet.file, sheet.name, mended[number]],
                )
        elif kind in ("code", "number") and not (type(text) is str and text.isalnum()):
            if fault := code_fault(text, sheet):
                problems.unreadable(sheet.place(line.number, number), fault)
            else:
                mended[number] = " ".join(_POINT_ZERO.sub(r"\1", text).split())
    return GridRow(line.number, {**line.cells, **mended}) if mended else line


def _report_no_header(sheet: Sheet, spec: TableSpec, problems: Problems) -> None:
    declared = {normalise_heading(column.name) for column in spec.columns}
    wanted = [spec.heading(c) for c in spec.columns if c.required] or [spec.columns[0].name]
    best = max(sheet.lines, key=lambda line: len(declared & _headings(line)))
    missing = [name for name in wanted if normalise_heading(name) not in _headings(best)]
    others = {n: text for n, text in best.cells.items() if normalise_heading(text) not in declared}
    for name in list(missing):
        for number, title in others.items():
            if isinstance(title, ErrorCell) or is_near(title, name):
                shown = "this heading" if spec.secret else quoted(title)
                problems.error(
                    sheet.place(best.number, number),
                    f"{spec.name} needs a column headed {name}. If {shown} is that column, "
                    f"change it to {name}." + _or_map(spec, title),
                )
                missing.remove(name)
                break
    if missing:
        found = listed(map(quoted, best.cells.values()), most=6)
        problems.error(
            sheet.place(best.number),
            f"{spec.name} has no column headed {listed(missing, 'or')}. "
            + ("" if spec.secret else f"This row has {found}. ")
            + f"Above its rows, the table needs a header with {listed(wanted)}."
            + _or_map(
                spec, next((t for t in others.values() if "name" in normalise(t)), "its heading")
            ),
        )


def _or_map(spec: TableSpec, heading: str) -> str:
    """Suggest mapping a heading. Only Cards can be mapped, and it requires only one column."""
    line = f"{spec.columns[0].name} = {quoted(heading)}"
    remedy = Remedy(f" Or write {line} under [columns] in event.toml.")
    return Message(remedy) if spec.has_fields else ""
