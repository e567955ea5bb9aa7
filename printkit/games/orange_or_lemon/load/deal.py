"""Reading and writing the secret Deal. A problem gives the cell, and never a card or a total."""

from printkit.games.orange_or_lemon.rules.board import ROWS, pair_in
from printkit.games.orange_or_lemon.rules.deal import (
    COLOUR_SPOTS,
    PAIR_SPOTS,
    Deal,
    PlayingCard,
    parse_card,
    red_spots,
)
from printkit.games.orange_or_lemon.rules.setup import seen_from
from printkit.games.orange_or_lemon.tables import DEAL
from printkit.language import listed
from printkit.problems import Message, Place, Problems, Remedy
from printkit.sheets.catalogue import Catalogue
from printkit.sheets.table import Row, Table, whole_number
from printkit.sheets.write import csv_bytes

DEAL_FILE = "secret/deal.csv"


def deal_csv(deal: Deal) -> bytes:
    rows = [(str(row), *(deal[label].code for label in pair_in(row))) for row in ROWS]
    return csv_bytes([("Row", "A", "B"), *rows])


def read_deal(tables: Catalogue, problems: Problems) -> Deal:
    errors = problems.error_count
    table = tables.table(DEAL)
    if not table.rows:
        # A file that cannot be read has its own error, and should be mended, not dealt again.
        if not problems.error_count:
            problems.error(table.place or Place(DEAL_FILE), no_deal(table))
        return {}
    deal: dict[str, PlayingCard] = {}
    cells: dict[PlayingCard, Place] = {}
    numbered: dict[int, Row] = {}
    for row in table:
        number = _number(row, numbered, problems)
        first, second = (_card(row, column, cells, problems) for column in "AB")
        if first and second and first.spots + second.spots != PAIR_SPOTS:
            message = "this card and the one beside it do not add up to ten. Check both."
            problems.error(row.place("B"), message)
        elif first and second and number:
            deal.update(zip(pair_in(number), (first, second), strict=True))
    if problems.error_count > errors:
        return deal
    whole = table.place or Place(DEAL_FILE)
    if missing := [number for number in ROWS if number not in numbered]:
        message = f"the Deal needs rows 1 to 10. Add the pair for Row {listed(missing)}."
        problems.error(whole, message)
    elif red_spots(deal.values()) != COLOUR_SPOTS:
        message = "the twenty cards must hold 50 red spots and 50 black, and these do not."
        problems.error(whole, f"{message} Check each card's suit.")
    return deal


def no_deal(table: Table) -> str:
    if table.place:
        found = "the Deal has no cards. Type in ten pairs, or delete it and "
        return Message(found, Remedy("run: printkit draw", "deal afresh.", "draw"))
    found = "there is no Deal. Restore this file, or deal afresh"
    return Message(found, Remedy(" with: printkit draw", ".", "draw"))


def _number(row: Row, numbered: dict[int, Row], problems: Problems) -> int | None:
    number = whole_number(row["Row"])
    if number is None or number not in ROWS:
        problems.error(row.place("Row"), "Row must be a number from 1 to 10. Retype it.")
        return None
    if (earlier := numbered.setdefault(number, row)) is not row:
        other = seen_from(row.place(), earlier.place("Row"))
        message = Message("this Row is the same as ", other, ". Number them 1 to 10.")
        problems.error(row.place("Row"), message)
    return number


def _card(
    row: Row, column: str, cells: dict[PlayingCard, Place], problems: Problems
) -> PlayingCard | None:
    card, cell = parse_card(row[column]), row.place(column)
    if card is None:
        remedy = "Type A or 2 to 9, then H, D, C or S for its suit."
        problems.error(cell, f"this cell must hold a card from ace to nine. {remedy}")
    elif (earlier := cells.setdefault(card, cell)) != cell:
        found = Message("this is the same card as ", seen_from(cell, earlier))
        problems.error(cell, found + ", and a pack has only one. Check both.")
    return card
