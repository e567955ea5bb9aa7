"""The Cards table in, cards out."""

import itertools
import re
from collections.abc import Sequence
from functools import partial

from printkit.cards.card import Back, Card
from printkit.cards.card_fields import CardFields
from printkit.cards.colours import nth_colour
from printkit.cards.columns import check_columns
from printkit.cards.other_headings import used_as_fields, with_other_headings
from printkit.cards.table import CARDS, MOST_CARDS
from printkit.event.folder import Event
from printkit.language import listed, quoted
from printkit.matching import normalise, one_line
from printkit.merge.copies import copies_column
from printkit.merge.fields import Fields, uses_serial
from printkit.merge.free_layout.reading import FreeLayouts
from printkit.merge.tables import MergeTables, first_cell
from printkit.papers import markdown
from printkit.papers.settings import card_size
from printkit.pdf import typefaces
from printkit.pdf.blocks import Block
from printkit.pdf.colour import NAMED, parse_colour
from printkit.pdf.geometry import Size
from printkit.pdf.pictures import Pictures, icon_name
from printkit.problems import Answer, Message, Problems, Reference, Remedy, did_you_mean
from printkit.sheets.table import Row, TableSpec, whole_number

_UNLESS_PRINTED = ("Layout", "Size")
"""If a field prints one of these columns, it holds the person's own words, not a setting."""
_IF_NO_LAYOUT, _IF_NO_SIZE = (
    Message(Remedy(f' If this column means something else, write {name} = "" under [columns].'))
    for name in _UNLESS_PRINTED
)
_FILLED = [column.name for column in CARDS.columns if column.name not in ("Text", "Count", "Each")]
_Cells = dict[str, str]
_TOTAL = re.compile("(grand )?(totals?|sum)( cards)?:?")


def read_cards(event: Event, game_tables: Sequence[TableSpec]) -> list[Card]:
    """Return the cards in the table's order, leaving out those whose Count is 0."""
    problems = event.problems
    check_columns(event)
    wanted: list[tuple[Fields, int]] = []
    total, tables = 0, MergeTables(event, game_tables)
    rows, layouts = event.tables.table(CARDS).rows, FreeLayouts(event)
    rows = with_other_headings(rows, partial(_layout_fields, layouts, rows), problems)
    serials, reader = itertools.count(1), _CardMaker(event, rows, layouts)
    for row in _without_totals(rows, problems):
        count = row.integer("Count", problems, least=0)
        if count == 0:
            continue
        subjects: Sequence[tuple[Row | None, int]] = [(None, 1)]
        if row["Each"]:
            subjects = _rows_for_each(row, tables, layouts, problems)
        for each, times in subjects:
            wanted.append((Fields(row, each, problems, tables), (count or 1) * times))
            total += (count or 1) * times
        if total > MOST_CARDS:
            message = f"this row brings the cards to {total:,}, and the limit is {MOST_CARDS:,}."
            problems.error(row.place("Count"), f"{message} Lower the Count.")
            return []
    filled = [reader.cells(fields) for fields, _ in wanted]
    for (fields, _), cells in zip(wanted, filled, strict=True):
        reader.join_deck(fields.row, cells)
    cards = []
    for (fields, count), cells in zip(wanted, filled, strict=True):
        card = reader.card(fields, cells, count)
        front, back = card.layout, card.back.layout
        typed = fields.row.line.cells.values()
        in_cells = "{" in "".join(typed) and any(map(uses_serial, typed))
        if in_cells or (front and front.uses_serial) or (back and back.uses_serial):
            copies = (fields.numbered(next(serials)) for _ in range(count))
            cards += [reader.card(copy, reader.cells(copy), 1) for copy in copies]
        else:
            cards.append(card)
    return cards


def _without_totals(rows: Sequence[Row], problems: Problems) -> list[Row]:
    """Leave out a row that adds up the Count column, since it would double the deck."""
    cards, start = list[Row](), 0
    for row in rows:
        if not (
            cards and row["Count"] and not row["Text"] and _TOTAL.fullmatch(normalise(row["Title"]))
        ):
            cards.append(row)
            continue
        # A spreadsheet's sum takes a blank for 0, and printkit for 1.
        sums = [
            sum((whole_number(card["Count"]) or 0) if card["Count"] else blank for card in above)
            for above in (cards, cards[start:])
            for blank in (0, 1)
        ]
        chosen = "total"
        if whole_number(row["Count"]) not in sums:
            chosen = problems.ask(
                row.place("Title"),
                f"this row looks like a total, but the rows above it add up to {sums[0]:,}.",
                "card total",
                Answer("total", "It is a total", "delete the row, or correct its sum."),
                Answer("card", "It is a card", "give it some Text."),
                about=[row["Title"], row["Count"]],
            )
        if chosen == "card":
            cards.append(row)
        else:
            start = len(cards)
    return cards


def _layout_fields(layouts: FreeLayouts, cards: Sequence[Row]) -> list[str]:
    return layouts.field_names({row[column] for row in cards for column in ("Layout", "Back")})


def _rows_for_each(
    card: Row, tables: MergeTables, layouts: FreeLayouts, problems: Problems
) -> list[tuple[Row, int]]:
    """Return the rows that Each names, with their numbers of copies if their table gives any."""
    name, place = card["Each"], card.place("Each")
    table = tables.named(name, place, "Each")
    rows = table.rows if table else ()
    if table and not rows:
        remedy = "Fill it in under its header, or set Count to 0."
        problems.error(place, f"{quoted(name)} has no rows, so makes no cards. {remedy}")
    used = [*used_as_fields([card], card.header.titles.values()), *_layout_fields(layouts, [card])]
    edits = (
        'head that column "_{title}".',
        'head that column "Copies", and clear this row\'s Count.',
    )
    column = copies_column(rows, used, place, problems, edits, not card["Count"])
    counts = [row.integer(column, problems, least=0) if column else None for row in rows]
    return [(row, n or 1) for row, n in zip(rows, counts, strict=True) if n != 0]


class _CardMaker:
    def __init__(self, event: Event, rows: Sequence[Row], layouts: FreeLayouts) -> None:
        self._pictures = Pictures(event.folder, event.problems)
        self._layouts = layouts
        self._problems = event.problems
        self._backs: dict[str, Back] = {}
        self._type_colours: dict[str, str] = {}
        headers = {id(row.header): row for row in rows}.values()
        self._present = [name for name in _FILLED if any(row.has_column(name) for row in headers)]
        others = (column.name for column in CARDS.columns if column.name not in _UNLESS_PRINTED)
        printed = used_as_fields(rows, others)
        self._own = [name for name in _UNLESS_PRINTED if normalise(name) in printed]

    def cells(self, fields: Fields) -> _Cells:
        cells = dict.fromkeys(_FILLED, "")
        for name in self._present:
            text = fields.filled(name)
            if name not in self._own or "{" in fields.row[name]:
                cells[name] = text
        return cells

    def join_deck(self, row: Row, cells: _Cells) -> Back:
        """Return this card's back, as far as is known. Any one card may give its deck's back."""
        name, typed = one_line(cells["Deck"]), cells["Back"]
        if (back := self._backs.get(normalise(name))) is None:
            colour = nth_colour(len(self._backs) + 1) if self._backs else ""
            back = self._backs[normalise(name)] = Back(name, colour, place=row.place("Deck"))
        if not typed:
            return back
        place, is_layout = row.place("Back"), self._layouts.is_meant(typed)
        layout = self._layouts.load(typed, place) if is_layout else None
        picture = None if is_layout else self._pictures.load(typed, place)
        if picture and back.picture and picture.digest != back.picture.digest:
            fault = f"this card's deck already has the back {quoted(back.picture.name)}, from "
            remedy = f". To give it {quoted(picture.name)}, give it another Deck."
            first = Reference(back.place, back.place.cell)
            self._problems.error(place, Message(fault, first, remedy))
        if (layout and layout is not back.layout) or (picture and not back.picture):
            own = back._replace(picture=picture, layout=layout, place=place)
            if not (back.picture or back.layout):
                self._backs[normalise(name)] = own
            return own
        return back

    def card(self, fields: Fields, cells: _Cells, count: int) -> Card:
        row, each = fields.row, fields.each
        row.filled("Title", self._problems)
        back, text, kind = self.join_deck(row, cells), self._text(fields), one_line(cells["Type"])
        image, named = cells["Image"], cells["Layout"]
        layout = self._layouts.load(named, row.place("Layout"), _IF_NO_LAYOUT) if named else None
        own = None
        if layout or back.layout:
            own = CardFields(**vars(fields), parsed_text=text)
        return Card(
            title=cells["Title"],
            back=back,
            text=text,
            count=count,
            type=kind,
            timing=one_line(cells["Timing"]),
            corner=one_line(cells["Corner"]),
            icon=cells["Icon"] and self._icon(row, cells["Icon"]),
            colour=self._colour(row, cells["Colour"], kind),
            flavour=cells["Flavour"],
            picture=self._pictures.load(image, row.place("Image")) if image else None,
            row=row,
            subject=first_cell(each) if each else "",
            size=self._size(row, cells["Size"]) if cells["Size"] else None,
            layout=layout,
            fields=own,
        )

    def _size(self, row: Row, typed: str) -> Size | None:
        try:
            return card_size(typed)
        except ValueError as wanted:
            message = f"Size is {quoted(typed)}, but must be {wanted}"
            self._problems.error(row.place("Size"), message + _IF_NO_SIZE)
            return None

    def _text(self, fields: Fields) -> list[Block]:
        typed = fields.row["Text"]
        place = fields.row.place("Text")

        def report_icon(name: str) -> None:
            self._problems.error(place, markdown.unknown_icon(name, self._pictures.icons))

        def report_picture(name: str) -> None:
            message = f"the picture {quoted(name)} is not printed from Text. Name it under Image."
            self._problems.error(place, message)

        hooks = markdown.Hooks(report_picture, report_icon, True, self._pictures.icons)
        return fields.blocks(typed, place, hooks, "Text") if typed else []

    def _icon(self, row: Row, typed: str) -> str:
        name, own = icon_name(typed), self._pictures.icons
        if name not in own and name not in typefaces.icons():
            self._problems.error(row.place("Icon"), markdown.unknown_icon(name, own))
        return name

    def _colour(self, row: Row, typed: str, kind: str) -> str:
        if not typed:
            colours = self._type_colours
            return colours.setdefault(normalise(kind), nth_colour(len(colours))) if kind else ""
        colour = parse_colour(typed)
        if not colour:
            remedy = did_you_mean(typed, NAMED) or f" Use {listed(NAMED, 'or')}, or a code."
            message = f"Colour must be a name or a code such as #1F4E79, not {quoted(typed)}."
            self._problems.error(row.place("Colour"), message + remedy)
        return colour or ""
