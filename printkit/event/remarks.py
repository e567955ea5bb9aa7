"""Columns that a user has added, which may say that a row should not count as it stands."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from printkit.language import counted, quoted
from printkit.matching import NO_OR_NOTHING, NO_WORDS, normalise, normalise_heading
from printkit.problems import Answer, Problems
from printkit.sheets.names import is_set_aside
from printkit.sheets.table import Header, Row, whole_number

MAY_COUNT = "column that may count"
IGNORE = Answer("ignore", "Count without it", "start its heading with _.")
_LEAVE = Answer("leave", "Leave those rows out", "delete them.")
_VOID_WORDS = frozenset(
    {"void", "voided", "cancelled", "canceled", "withdrawn", "excluded", "disqualified", "reversed"}
    | {"spoilt", "spoiled", "invalid", "rejected", "deleted", "ignore", "ignored", "duplicate"}
)
_VALID_WORDS = frozenset({"valid", "ok", "counts", "counted", "accepted", "approved", "include"})
_TIMES = frozenset({"count", "qty", "quantity", "times", "multiplier"})
_AMOUNTS = frozenset({"ip", "points", "crowns", "score", "value"})


def with_remarks_settled(rows: Iterable[Row], problems: Problems) -> list[Row]:
    """Return the rows that count, after asking about added columns that may change them."""
    rows = without_struck_rows(rows, problems)
    headers: dict[int, Header] = {}
    for own, number, title in _undeclared_columns(rows):
        header, words = headers.get(id(own[0].header), own[0].header), _words(title)
        figures = [row for row in own if whole_number(row[title]) is not None]
        has_amount = any(column.name == "Amount" for column in header.spec.columns)
        if words & _TIMES and any(whole_number(row[title]) != 1 for row in figures):
            ask_about_column(header, number, "may say how often a row counts", problems)
        elif words & _AMOUNTS and has_amount and any(not row["Amount"] for row in figures):
            is_free = not any(row["Amount"] for row in own)
            answers = [Answer("read", "It is Amount", "head it Amount.")] if is_free else []
            if ask_about_column(header, number, "may be the Amount", problems, *answers) == "read":
                columns = {**header.columns, "amount": number}
                headers[id(own[0].header)] = header._replace(columns=columns)
    return with_headers(rows, headers)


def without_struck_rows(rows: Iterable[Row], problems: Problems) -> list[Row]:
    rows, struck = list(rows), set[int]()
    for own, number, title in _undeclared_columns(rows):
        if marked := [row for row in own if _is_struck(_words(title), normalise(row[title]))]:
            found = f"may say that {counted(len(marked), 'row')} should not count"
            about = sorted(list(row.line.cells.values()) for row in marked)
            header = own[0].header
            if ask_about_column(header, number, found, problems, _LEAVE, about=about) == "leave":
                struck.update(map(id, marked))
    return [row for row in rows if id(row) not in struck]


def by_sheet(rows: Iterable[Row]) -> list[list[Row]]:
    sheets: dict[int, list[Row]] = {}
    for row in rows:
        sheets.setdefault(id(row.header), []).append(row)
    return list(sheets.values())


def with_headers(rows: Iterable[Row], new: Mapping[int, Header]) -> list[Row]:
    """Give the rows new headers, which are found by the `id` of their old ones."""
    return [replace(r, header=new[id(r.header)]) if id(r.header) in new else r for r in rows]


def _undeclared_columns(rows: Sequence[Row]) -> Iterator[tuple[Sequence[Row], int, str]]:
    for own in by_sheet(rows):
        header = own[0].header
        read = {header.columns.get(normalise_heading(c.name)) for c in header.spec.columns}
        for number, title in header.titles.items():
            if number not in read and not is_set_aside(title):
                yield own, number, title


def _words(title: str) -> set[str]:
    """Return the words of a short heading. A long heading is a note, and gives none."""
    words = re.findall(r"[^\W\d_]+", normalise(title))
    return set(words) if len(words) <= 2 else set()


def _is_struck(heading: set[str], cell: str) -> bool:
    if heading & _VOID_WORDS:
        return cell not in ("", *NO_OR_NOTHING, *_VALID_WORDS)
    return cell in _VOID_WORDS or bool(heading & _VALID_WORDS and cell in NO_WORDS)


def ask_about_column(
    header: Header,
    number: int,
    found: str,
    problems: Problems,
    *answers: Answer,
    about: Iterable[object] = (),
) -> str:
    spec, title = header.spec, header.titles[number]
    name = "this column" if spec.secret else f"the column {quoted(title)}"
    return problems.ask(
        header.place._replace(column=number),
        f"{name} of {spec.name} {found}, but printkit does not count by it.",
        MAY_COUNT,
        IGNORE,
        *answers,
        about=[spec.name, normalise(title), *about],
    )
