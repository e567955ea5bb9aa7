"""Finding a slip that was entered twice, so that it pays once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from textwrap import shorten

from printkit.language import listed
from printkit.matching import normalise, normalise_heading
from printkit.problems import JOURNAL, Answer, Message, Problems
from printkit.sheets.table import Row, whole_number

LIKE_LINES = "like lines"
_SLIP = re.compile(r"(?:slip|no|nr|n°)?([^\W\d]*)0*(\d+)(\D*)")
_NO_SLIP = ("n/a", "na", "none", "no", "no slip", "?", "??", "x", "0", "tbc", "lost", "unknown")
_BOOKKEEPING = re.compile(r"#|no\.?|nr\.?|id|row|line|(entered|typed|logged)?by|typist|timestamp")
"""These columns differ even when one slip is entered twice."""
_MAY_DIFFER = ("slip", "time", "override")
"""Two typings of one slip may differ in these columns."""
ONCE = Answer("once", "It was entered twice", "delete one of them.")
_BOTH = Answer("both", "Both are meant", "give each a number of its own in a Slip column.")

_Cells = Mapping[str, str]


def slip_key(text: str) -> tuple[str, str]:
    """Split a slip's label, such as `No. d-0125`, into its letter and its number."""
    if normalise(text) in _NO_SLIP:
        return "", ""
    # A mark between two figures is a part of the number, as in 1-12.
    bare = re.sub(r"[\s.#:/\-‐–]", "", re.sub(r"(?<=\d)[./\-‐–](?=\d)", "_", normalise(text)))
    match = _SLIP.fullmatch(bare)
    return (match[1], match[2] + match[3]) if match else ("", bare)


def without_repeats(
    rows: Iterable[Row], problems: Problems, pays: Callable[[Row], bool] = lambda row: True
) -> list[Row]:
    """Keep one row for each slip number, and ask about paying rows that look the same."""
    kept = _merge_numbered_slips(rows, problems)
    places = {id(row): at for at, row in enumerate(kept)}
    dropped = set()
    for first, row, times in _similar_pairs([row for row in kept if pays(row)]):
        if is_repeat(first, row, problems, times):
            # A third typing may be like the second, which is gone by now.
            at = places[id(first)]
            dropped.add(places[id(row)])
            places[id(row)] = at
            kept[at] = _more_complete(kept[at], row)
    return [row for at, row in enumerate(kept) if at not in dropped]


def is_repeat(first: Row, row: Row, problems: Problems, times: int = 1) -> bool:
    """Ask whether two lines are one slip. `times` tells identical pairs apart."""
    names = (column.name for column in row.header.spec.columns if row[column.name])
    summary = ", ".join(f"{name} {shorten(row[name], 40, placeholder='…')}" for name in names)
    shown = "" if row.header.spec.secret else f": {summary}"
    text = Message("this line is like ", first.place(), f"{shown}. Was one slip entered twice?")
    about = [row.header.spec.name, sorted(sorted(_cells(r).items()) for r in (first, row)), times]
    # A slip that is entered later is another question, although it reads the same.
    entries = [one.place().row for one in (first, row) if one.place().file == JOURNAL]
    chosen = problems.ask(row.place(), text, LIKE_LINES, ONCE, _BOTH, about=about, entries=entries)
    return chosen == "once"


def _merge_numbered_slips(rows: Iterable[Row], problems: Problems) -> list[Row]:
    kept: list[Row] = []
    numbered: dict[str, list[tuple[str, int]]] = {}
    for row in rows:
        letter, number = slip_key(row["Slip"])
        for other, at in numbered.get(number, ()):
            # A number that is typed without its letter is of the kind that its action is.
            is_same_kind = normalise_heading(row["Action"]) == normalise_heading(kept[at]["Action"])
            if letter == other or (is_same_kind and not (letter and other)):
                _check_same_slip(kept[at], row, problems)
                kept[at] = _more_complete(kept[at], row)
                break
        else:
            if number:
                numbered.setdefault(number, []).append((letter, len(kept)))
            kept.append(row)
    return kept


def _check_same_slip(first: Row, row: Row, problems: Problems) -> None:
    ours, theirs = _cells(row), _cells(first)
    differ = [
        column.name
        for column in row.header.spec.columns
        if (name := normalise_heading(column.name)) not in _MAY_DIFFER
        and ours.get(name) != theirs.get(name)
        and (column.required or column.kind != "text" or (name in ours and name in theirs))
    ]
    found = Message(f"slip {row['Slip']} is also at ", first.place())
    if differ:
        remedy = "Check the paper. If it needs two lines, add a and b to its number."
        problems.error(row.place("Slip"), found + f", with another {listed(differ)}. {remedy}")
    else:
        problems.note(row.place("Slip"), found + ", and counts once.", "slip entered twice")


def _similar_pairs(rows: Sequence[Row]) -> Iterator[tuple[Row, Row, int]]:
    """Yield each row that agrees with an earlier one in all the cells that both fill in."""
    every = [(row, _cells(row)) for row in rows]
    always = set.intersection(*(set(cells) for _, cells in every)) if every else set()
    groups: dict[object, list[tuple[Row, _Cells]]] = {}
    for row, cells in every:
        shared = frozenset((name, cells[name]) for name in always)
        groups.setdefault(shared, []).append((row, cells))
    for group in groups.values():
        yield from _similar_pairs_in(group)


def _similar_pairs_in(group: Sequence[tuple[Row, _Cells]]) -> Iterator[tuple[Row, Row, int]]:
    shapes = list(dict.fromkeys(frozenset(cells) for _, cells in group))
    # Indexed by which cells each of the two fills, since comparing every pair is too slow.
    earlier: dict[object, Row] = {}
    times: Counter[object] = Counter()
    for row, cells in group:
        own = frozenset(cells)
        shared = [(shape, frozenset((n, cells[n]) for n in own & shape)) for shape in shapes]
        twins = (earlier.get((shape, own, common)) for shape, common in shared)
        if first := next(filter(None, twins), None):
            pair = frozenset(_cells(first).items()), frozenset(cells.items())
            times[pair] += 1
            yield first, row, times[pair]
        for shape, common in shared:
            earlier.setdefault((own, shape, common), row)


def _cells(row: Row) -> _Cells:
    """Return a row's filled cells, with their headings and values normalised."""
    names = (name for name in row.header.columns if row[name] and not _BOOKKEEPING.fullmatch(name))
    return {name: text for name in names if (text := _normalised(name, row[name]))}


def _normalised(name: str, text: str) -> str:
    if name == "action":
        return normalise_heading(text)
    if name == "slip":
        return "".join(slip_key(text))
    if name == "time":
        if clock := re.fullmatch(r"(\d\d?)[:.h](\d\d)(?::00)? ?(?:[ap]\.?m\.?)?", normalise(text)):
            return f"{int(clock[1]) % 12}:{clock[2]}"
    elif name == "round":
        text = re.sub(r"^(round|r) ?(?=\d)", "", normalise(text))
    number = whole_number(text)
    return (normalise(text).rstrip(".!") or normalise(text)) if number is None else str(number)


def _more_complete(first: Row, second: Row) -> Row:
    return max(first, second, key=lambda row: len(_cells(row).keys() - {"slip"}))
