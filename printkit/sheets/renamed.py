"""Reading a sheet that is typed in the event's own words, as if it had printkit's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from printkit.language.terms import Glossary
from printkit.matching import normalise_heading
from printkit.sheets.grid import GridRow, Sheet
from printkit.sheets.table import Row, Table

_ROWS_OF_A_HEADER = 20


def with_usual_headings(sheet: Sheet, headings: Iterable[str], terms: Glossary) -> Sheet:
    usual = list(headings)
    ours, known = _meanings(usual, terms), set(map(normalise_heading, usual))
    if not ours:
        return sheet
    for index, line in enumerate(sheet.lines[:_ROWS_OF_A_HEADER]):
        typed = {at: normalise_heading(text) for at, text in line.cells.items()}
        # With two terms swapped, a header that is all in the usual words means them.
        cells = {
            at: ours[name]
            for at, name in typed.items()
            if name in ours and normalise_heading(ours[name]) not in typed.values()
        }
        if cells and (len(typed) > 1 or len(known) == 1):
            lines = list(sheet.lines)
            lines[index] = GridRow(line.number, {**line.cells, **cells})
            return sheet._replace(lines=lines)
        if len(known.intersection(typed.values())) > 1:
            break
    return sheet


def with_usual_keywords(table: Table, terms: Glossary) -> Table:
    """Translate the Log's actions and the like from the event's own words to printkit's."""
    columns = {
        column.name: ours
        for column in table.spec.columns
        if terms and (ours := _meanings((*column.choices, *column.keywords), terms))
    }

    def usual(row: Row) -> Row:
        cells = {
            row.place(column).column: ours[typed]
            for column, ours in columns.items()
            if (typed := normalise_heading(row[column])) in ours
        }
        line = row.line._replace(cells={**row.line.cells, **cells})
        return replace(row, line=line) if cells else row

    return replace(table, rows=list(map(usual, table))) if columns else table


def _meanings(words: Iterable[str], terms: Glossary) -> Mapping[str, str]:
    renamed = {normalise_heading(terms.rename(word)): word for word in words}
    return {ours: word for ours, word in renamed.items() if ours != normalise_heading(word)}
