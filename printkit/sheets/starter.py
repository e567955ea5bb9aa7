"""The workbook that an organiser starts from: a sheet a table, with hints and drop-downs."""

from collections.abc import Mapping, Sequence

from printkit.matching import normalise_heading
from printkit.problems import column_letters
from printkit.sheets.styling import LAST_ROW, TEXT_FORMAT, Book, Tab
from printkit.sheets.table import Column, TableSpec

Rows = Sequence[Mapping[str, str | int]]

_LONGEST_INLINE_LIST = 255
_LAST_OFFERED_ROW = 20_001
# Only a warning: printkit also takes other spellings, and a name in place of a code.
_NOT_OFFERED = {
    "error_type": "warning",
    "error_title": "Not in the list",
    "error_message": "This is not in the list. Keep it anyway?",
}


def starter_workbook(tables: Sequence[tuple[TableSpec, Rows]], accent: str) -> bytes:
    """Make a sheet for each table. Keys that the spec does not declare become extra columns."""
    book = Book(accent)
    tabs = [Tab(book, spec.name) for spec, _ in tables]
    sources = _choices(book, [column.choices for spec, _ in tables for column in spec.columns])
    for tab, (spec, _) in zip(tabs, tables, strict=True):
        for number, column in enumerate(spec.columns, 1):
            sources[spec.name, column.name] = _range(tab, number, _LAST_OFFERED_ROW)
    for tab, (spec, rows) in zip(tabs, tables, strict=True):
        columns = _with_extras(spec, rows)
        widths = [max(column.width, len(column.name) + 3) for column in columns]
        tab.put_header([column.name for column in columns], widths)
        tab.add_prompt(f"A1:{column_letters(len(columns) or 1)}1", spec.name, spec.hint)
        for number, (column, width) in enumerate(zip(columns, widths, strict=True), 1):
            _fill(tab, number, column, width, rows)
            offered = sources.get(column.choices_from or ()) or sources.get(column.choices)
            rule = {"source": offered, **_NOT_OFFERED} if offered else {}
            if offered or column.hint:
                cells = f"{column_letters(number)}2:{column_letters(number)}{LAST_ROW}"
                tab.add_prompt(cells, column.name, column.hint, **rule)
    return book.content()


def _range(tab: Tab, column: int, last_row: int) -> str:
    name, letters = tab.sheet.name.replace("'", "''"), column_letters(column)
    return f"'{name}'!${letters}$2:${letters}${last_row}"


def _choices(book: Book, lists: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
    """Return each list as a drop-down takes it: written out, or else on a hidden sheet."""
    sources = {choices: f'"{",".join(choices)}"' for choices in lists if choices}
    awkward = [
        choices
        for choices, inline in sources.items()
        if len(inline) > _LONGEST_INLINE_LIST or set(',"') & set("".join(choices))
    ]
    if awkward:
        tab = Tab(book, "Drop-downs")
        tab.mark_as_helper({})
        tab.sheet.hide()
        for column, choices in enumerate(awkward, 2):
            sources[choices] = _range(tab, column, len(choices) + 1)
            for row, choice in enumerate(choices, 2):
                tab.put(row, column, choice)
    return sources


def _with_extras(spec: TableSpec, rows: Rows) -> list[Column]:
    columns = {normalise_heading(column.name): column for column in spec.columns}
    for name in dict.fromkeys(name for row in rows for name in row):
        longest = max(len(str(row.get(name, ""))) for row in rows)
        extra = Column(name, "", kind="text", width=min(max(longest + 2, 14), 60))
        columns.setdefault(normalise_heading(name), extra)
    return list(columns.values())


def _fill(tab: Tab, number: int, column: Column, width: int, rows: Rows) -> None:
    style = {
        # As Text, a column keeps 1-2 from becoming a date and "- item" from becoming a formula.
        "num_format": "General" if column.kind == "number" else TEXT_FORMAT,
        "text_wrap": column.kind == "text",
        "align": "left",
        "valign": "top",
    }
    tab.sheet.set_column(number - 1, number - 1, width, tab.book.style(**style))
    wanted = normalise_heading(column.name)
    for at, row in enumerate(rows, 2):
        value = next(
            (value for name, value in row.items() if normalise_heading(name) == wanted), ""
        )
        tab.put(at, number, value, **style)
