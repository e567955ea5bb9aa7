"""A column of Cards under another heading, such as Qty, is read if plain, or else asked about."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from printkit.cards.table import CARDS
from printkit.language import quoted
from printkit.matching import normalise, normalise_heading
from printkit.merge.copies import is_count_heading
from printkit.merge.fields import field_names
from printkit.options import as_toml
from printkit.problems import Answer, Problems
from printkit.sheets.names import is_near, is_set_aside
from printkit.sheets.table import Header, Row, whole_number

_OTHER_NAMES = {
    "Text": "description desc effect effects rule rules ability abilities body wording action "
    "texte texto testo beschreibung",
    "Count": "qty quantity quantities copies copy amount many frequency anzahl menge quantité "
    "cantidad aantal print",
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
_MEANINGS |= {normalise(name): name for name in _OTHER_NAMES}
_RESPELT = ("color", "flavor", "flavortext", "flavourtext", "cardtext")
_COUNTS = re.compile(r"(number|num|no|nr)( of)?( cards| in deck)|number|num|cards")
_STATISTICS = re.compile(r"\b(attack|defen[cs]e|health|hp|power|strength|damage|level|rarity)\b")
_PICKING = ("include", "skip", "omit", "exclude")
_NOTES = re.compile(r"\b(notes?|comments?|status|credits?|total)\b")
_DECLARED = [normalise_heading(column.name) for column in CARDS.columns]


def used_as_fields(cards: Sequence[Row], columns: Iterable[str]) -> set[str]:
    """Return the normalised headings that the fields in these columns name."""
    rows = [row for row in cards if "{" in "".join(row.line.cells.values())]
    cells = [row[name] for name in columns for row in rows]
    return {normalise_heading(name) for cell in cells if "{" in cell for name in field_names(cell)}


def with_other_headings(
    cards: Sequence[Row], in_layouts: Callable[[], Iterable[str]], problems: Problems
) -> Sequence[Row]:
    """Return the rows, with each such column that is to be read mapped to the one that it means."""
    unread = _meant_columns(cards)
    if not unread:
        return cards
    texts = [title for title, (_, meant) in unread.items() if meant == "Text"]
    used = used_as_fields(cards, [*_DECLARED, *texts]) | set(map(normalise_heading, in_layouts()))
    unread = {
        title: found for title, found in unread.items() if normalise_heading(title) not in used
    }
    for title, (header, meant) in unread.items():
        rivals = sum(other == meant for _, other in unread.values())
        is_plain = meant and rivals == 1 and _is_plain(cards, title, meant)
        if is_plain or _is_wanted(header, title, meant, problems):
            cards = [_read_as(row, title, meant, problems) if row[title] else row for row in cards]
    return cards


def _meant_columns(cards: Sequence[Row]) -> dict[str, tuple[Header, str]]:
    """Return, by heading, each filled column that looks meant, and the column that it may be."""
    found: dict[str, tuple[Header, str]] = {}
    for header in {id(row.header): row.header for row in cards}.values():
        read = {header.columns.get(name) for name in _DECLARED}
        for number, title in header.titles.items():
            is_left_out = is_set_aside(title) or normalise_heading(title) not in header.columns
            if number in read or is_left_out or title in found:
                continue
            if (meant := _meaning(title)) is not None and any(row[title] for row in cards):
                found[title] = header, meant
    return found


def _meaning(title: str) -> str | None:
    """Return the column that a heading may mean: "" if cards have none, or None for mere notes."""
    words = re.findall(r"[^\W\d_]+", normalise(title))
    phrase = " ".join(words)
    if _NOTES.search(phrase):
        return None
    guesses = (
        *(_MEANINGS.get(word) for word in words),
        "Count" if _COUNTS.fullmatch(phrase) or is_count_heading(title) else None,
        *(column.name for column in CARDS.columns[1:] if is_near(title, column.name)),
    )
    belongs_on_a_card = _STATISTICS.search(phrase) or phrase in _PICKING
    return next(filter(None, guesses), "" if belongs_on_a_card else None)


def _is_plain(cards: Sequence[Row], title: str, meant: str) -> bool:
    if any(row[title] and row[meant] not in ("", row[title]) for row in cards):
        return False
    return is_count_heading(title) if meant == "Count" else normalise_heading(title) in _RESPELT


def _is_wanted(header: Header, title: str, meant: str, problems: Problems) -> bool:
    printing = f"To print it, type {quoted(f'{{{title}}}')} in a card's Text."
    answers = [Answer("leave", "Leave it off the cards", f"head it {quoted(f'_{title}')}.")]
    if meant:
        label = "It is how many to print" if meant == "Count" else f"It is the cards' {meant}"
        edit = f"write {meant} = {as_toml(title)} under [columns] in event.toml."
        answers.append(Answer("read", label, edit))
    place = header.place._replace(column=header.columns[normalise_heading(title)])
    message = f"the column {quoted(title)} looks meant for the cards, but is not read. {printing}"
    about = normalise_heading(title), meant
    return problems.ask(place, message, "card column", *answers, about=about) == "read"


def _read_as(row: Row, title: str, meant: str, problems: Problems) -> Row:
    row.extra(title, problems)  # Loading checks only the declared columns.
    if meant == "Count" and whole_number(row[title]) is None:
        message = f"{title} must be a whole number, not {quoted(row[title])}. Retype it."
        problems.error(row.place(title), message)
        return row
    columns = {
        **row.header.columns,
        normalise_heading(meant): row.header.columns[normalise_heading(title)],
    }
    return replace(row, header=row.header._replace(columns=columns))
