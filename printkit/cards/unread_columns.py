"""Warnings for columns that look meant for the cards, but that nothing reads."""

import re
from collections.abc import Iterable, Iterator, Sequence

from printkit.cards.table import CARDS
from printkit.language import quoted
from printkit.matching import heading_key, key
from printkit.merge.fields import field_names
from printkit.options import as_toml
from printkit.problems import Problems
from printkit.sheets.headers import is_near
from printkit.sheets.table import Header, Row

_OTHER_NAMES = {
    "Text": "description desc effect effects rule rules ability abilities body wording action "
    "texte texto testo beschreibung",
    "Count": "qty quantity quantities copies copy amount many frequency anzahl menge quantité "
    "cantidad aantal",
    "Type": "kind category class suit subtitle",
    "Timing": "when",
    "Corner": "cost price value points vp",
    "Icon": "symbol emblem",
    "Colour": "color colors background farbe couleur",
    "Flavour": "flavor quote quotation fluff lore",
    "Image": "picture pic photo art artwork illustration img",
    "Back": "reverse",
}
_MEANINGS = {word: name for name, words in _OTHER_NAMES.items() for word in words.split()}
_MEANINGS |= {key(name): name for name in _OTHER_NAMES}
_COUNTS = re.compile(r"(number|num|no|nr)( of)?( cards| in deck)|number|num|cards")
_STATISTICS = re.compile(r"\b(attack|defen[cs]e|health|hp|power|strength|damage|level|rarity)\b")
_NOTES = re.compile(r"\b(notes?|comments?|status|credits?|total)\b")


def used_as_fields(cards: Sequence[Row], columns: Iterable[str]) -> set[str]:
    """The keys of the headings that fields in these columns name."""
    rows = [row for row in cards if "{" in "".join(row.line.cells.values())]
    cells = [row[name] for name in columns for row in rows]
    return {heading_key(name) for cell in cells if "{" in cell for name in field_names(cell)}


def warn_of_unread_columns(
    cards: Sequence[Row], each: Sequence[Row], in_layouts: Sequence[str], problems: Problems
) -> None:
    """`each` has the rows of the tables that Each names. A column used as a field is read."""
    declared = {heading_key(column.name) for column in CARDS.columns}
    unread = [*_meant_columns(cards, declared), *_meant_columns(each, set())]
    used = used_as_fields(cards, declared) if unread else set()
    used.update(map(heading_key, in_layouts))
    for header, number, meant in unread:
        title = header.titles[number]
        if heading_key(title) not in used:
            message = f"the column {quoted(title)} is not read. {_remedy(header, title, meant)}"
            problems.warning(header.place._replace(column=number), message)


def _meant_columns(rows: Sequence[Row], read: set[str]) -> Iterator[tuple[Header, int, str]]:
    """Each filled column that looks meant, with the Cards column that it may be."""
    for header in {row.header.place: row.header for row in rows}.values():
        for number, title in header.titles.items():
            is_read = any(header.columns.get(name) == number for name in read)
            is_read |= heading_key(title) not in header.columns  # [columns] leaves it out.
            meant = None if is_read else _meaning(title, header.spec.has_fields)
            if meant is not None and any(
                number in r.line.cells for r in rows if r.header is header
            ):
                yield header, number, meant


def _meaning(title: str, may_be_misspelt: bool) -> str | None:
    """Empty for what belongs on a card but has no column, and None for the person's own notes."""
    words = re.findall(r"[^\W\d_]+", key(title))
    phrase = " ".join(words)
    if _NOTES.search(phrase):
        return None
    guesses = (
        *(_MEANINGS.get(word) for word in words),
        _COUNTS.fullmatch(phrase) and "Count",
        *(
            column.name
            for column in CARDS.columns[1:]
            if may_be_misspelt and is_near(title, column.name)
        ),
    )
    return next(filter(None, guesses), "" if _STATISTICS.search(phrase) else None)


def _remedy(header: Header, title: str, meant: str) -> str:
    field = quoted(f"{{{title}}}")
    if not header.spec.has_fields:
        if meant == "Count":
            return "Each makes one card a row, times the card's own Count. Repeat a row for more."
        return f"To use it, type {field} under {meant or 'Text'} in the Cards table."
    if not meant:
        return f"To print it, type {field} in a card's Text."
    line = f"write {meant} = {as_toml(title)} under [columns] in event.toml"
    move = (
        "move its cells there" if heading_key(meant) in header.columns else "give it that heading"
    )
    return (
        f"If it is {meant}, {move}, or {line}. Otherwise type {field} in a card's Text to print it."
    )
