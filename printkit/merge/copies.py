"""A column that may say how many copies each row of a list gets."""

import re
from collections.abc import Iterable, Sequence

from printkit.language import quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Place, Problems
from printkit.sheets.names import is_set_aside
from printkit.sheets.table import Row

_COPIES = "copies|exemplare|exemplaires|ejemplares"
_COUNT = re.compile(
    rf"((number|num|no|nr|card|print)( of)? )?"
    rf"({_COPIES}|qty|quantity|count|how many|anzahl|menge|quantité|cantidad|aantal)"
    r"( (to print|in deck|per deck|needed))?|(number|num|no|nr) (of cards|in deck|to print)"
)


def is_count_heading(title: str) -> bool:
    return bool(_COUNT.fullmatch(_words(title)))


def copies_column(
    rows: Sequence[Row],
    used: Iterable[str],
    place: Place,
    problems: Problems,
    edits: tuple[str, str],
    is_piece: bool,
) -> str:
    """Return the heading of the column that counts copies, if any. One in `used` never does.

    `edits` say how to get a row once, and as often as {title} says. Copies plainly counts pieces.
    """
    printed = set(map(normalise_heading, used))
    headers = {id(row.header): row.header for row in rows}.values()
    titles = [
        title
        for title in dict.fromkeys(title for header in headers for title in header.titles.values())
        if is_count_heading(title) and not is_set_aside(title)
        if normalise_heading(title) not in printed and any(row[title] for row in rows)
    ]
    if is_piece and len(titles) == 1 and re.search(f"{_COPIES}|print", _words(titles[0])):
        return titles[0]
    for title in titles:
        once, counted = (edit.format(title=title) for edit in edits)
        table = rows[0].header.spec.name
        meaning = problems.ask(
            place,
            f"{table} has a column {quoted(title)}, which may be how many to print of each row.",
            "copies column",
            Answer("once", "Print each row once", once),
            Answer("read", "It is how many to print", counted),
            about=[place.file, normalise_heading(table), normalise_heading(title)],
        )
        if meaning == "read":
            return title
    return ""


def _words(title: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", normalise(title)))
