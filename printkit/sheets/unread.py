"""Questions about the parts of a table's sheet that would not be read: columns, and top rows."""

from collections.abc import Sequence

from printkit.language import counted, listed, quoted
from printkit.matching import normalise_heading
from printkit.problems import Answer, Problems
from printkit.sheets.grid import ErrorCell, GridRow
from printkit.sheets.names import is_near, is_set_aside
from printkit.sheets.table import Column, Header, whole_number


def with_meant_columns(header: Header, lines: Sequence[GridRow], problems: Problems) -> Header:
    """Ask whether a column with a mistyped or missing heading is one that the sheet lacks."""
    spec, columns = header.spec, dict(header.columns)
    declared = {columns.get(normalise_heading(column.name)) for column in spec.columns}
    if None not in declared:
        return header
    rows = [line for line in lines if not declared.isdisjoint(line.cells)]
    for number in sorted({number for line in rows for number in line.cells} - declared):
        absent = [c.name for c in spec.columns if normalise_heading(c.name) not in columns]
        title = header.titles.get(number, "")
        if not title or isinstance(title, ErrorCell):
            is_beside = min(header.titles) < number <= max(header.titles) + 1
            meant, found = absent if is_beside else [], "this column has no heading, so it"
        elif is_set_aside(title) or spec.has_fields:
            continue
        else:
            meant = [name for name in absent if is_near(title, name)][:1]
            found = "this column" if spec.secret else f"the column {quoted(title)}"
        if not meant:
            continue
        chosen = meant[0]
        if normalise_heading(title.rstrip("?:*. ")) != normalise_heading(chosen):
            chosen = problems.ask(
                header.place._replace(column=number),
                f"{found} is not read. Is it {listed(meant, 'or')}?",
                "unread column",
                Answer("leave", "Leave it out", "give it a heading that starts with _."),
                *(Answer(name, f"It is {name}", f"head it {name}.") for name in meant),
                about=[spec.name, header.place.file, header.place.sheet, title or number],
            )
        if chosen != "leave":
            columns[normalise_heading(chosen)] = number
    return header._replace(columns=columns)


def rows_above(
    above: Sequence[GridRow], header: Header, below: Sequence[GridRow], problems: Problems
) -> list[GridRow]:
    """Return the rows above the header that are to be read. Sorting can move a header down."""
    rows = [line for line in above if _may_be_row(line, header, below)]
    if sum(column.required for column in header.spec.columns) < 2:
        # One filled cell is little to go by, so it must also have no gap below it.
        numbers = {line.number for line in above}
        rows = [r for r in rows if numbers.issuperset(range(r.number, header.place.row))]
    if not rows:
        return []
    chosen = problems.ask(
        header.place._replace(row=rows[0].number),
        f"{counted(len(rows), 'row')} above the header in row {header.place.row} may belong to"
        f" {header.spec.name}. What is above a header is not read.",
        "rows above the header",
        Answer("leave", "It is only a title", "delete it, or start its first cell with _."),
        Answer("read", "Read it too", "move the header to the top."),
        about=[header.spec.name, *sorted(list(line.cells.values()) for line in rows)],
    )
    return rows if chosen == "read" else []


def _may_be_row(line: GridRow, header: Header, below: Sequence[GridRow]) -> bool:
    if is_set_aside(line.cells[min(line.cells)]):
        return False
    if len(line.cells) == 1 and not any(len(row.cells) == 1 for row in below):
        return False  # A title, since no row is so bare.
    numbers = {c: header.columns.get(normalise_heading(c.name), 0) for c in header.spec.columns}
    cells = {column: line.cells[at] for column, at in numbers.items() if at in line.cells}
    required = [column for column in numbers if column.required]
    filled = [column for column in required if column in cells]
    if filled != required and (len(filled) < 2 or len(cells) < 3):
        return False
    telling = [column for column in filled if column.choices or column.kind == "number"]
    return len(cells) > 2 or not telling or any(_fits(c, cells[c]) for c in telling)


def _fits(column: Column, text: str) -> bool:
    if column.choices:
        return any(is_near(text, choice) for choice in column.choices)
    return whole_number(text) is not None
