"""The Cards table in, cards out."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from printkit.cards.card import Back, Card
from printkit.cards.card_fields import CardFields
from printkit.cards.colours import nth_colour
from printkit.cards.columns import check_columns
from printkit.cards.table import CARDS, MOST_CARDS
from printkit.cards.unread_columns import used_as_fields, warn_of_unread_columns
from printkit.event.folder import Event
from printkit.language import listed, quoted
from printkit.matching import key, one_line
from printkit.merge.each_table import rows_for_each
from printkit.merge.fields import Fields, uses_serial
from printkit.merge.free_layout.layout import FreeLayout
from printkit.merge.free_layout.reading import FreeLayouts
from printkit.merge.tables import Tables, first_cell
from printkit.papers import markdown
from printkit.papers.settings import CARD_SIZE
from printkit.pdf import typefaces
from printkit.pdf.blocks import Block
from printkit.pdf.colour import NAMED, parse_colour
from printkit.pdf.geometry import Size
from printkit.pdf.pictures import Picture, Pictures, icon_name
from printkit.problems import Problems, did_you_mean
from printkit.sheets.table import Row, TableSpec

_NEWER = ("Layout", "Size")
"""A deck from before these were read may have one of its own, which a field prints."""
_TOTAL = re.compile("(grand )?(totals?|sum)( cards)?:?")


def read_cards(event: Event, game_tables: Sequence[TableSpec]) -> list[Card]:
    """In the table's order, leaving out those whose Count is 0."""
    problems = event.problems
    check_columns(event)
    wanted: list[tuple[Fields, int]] = []
    total, tables = 0, Tables(event, game_tables)
    serials, reader = itertools.count(1), _CardMaker(event)
    for row in _without_total(event.tables.table(CARDS).rows, problems):
        count = row.integer("Count", problems, least=0)
        if count == 0:
            continue
        subjects = rows_for_each(event, row, game_tables) if row["Each"] else [None]
        total += (count or 1) * len(subjects)
        if total > MOST_CARDS:
            message = f"this row brings the cards to {total:,}, and the limit is {MOST_CARDS:,}."
            problems.error(row.place("Count"), f"{message} Lower the Count.")
            return []
        wanted += [(Fields(row, each, problems, tables), count or 1) for each in subjects]
    # A game's own tables have other uses than cards.
    lists = [
        fields.each for fields, _ in wanted if fields.each and not fields.each.header.spec.columns
    ]
    for fields, _ in wanted:
        reader.join_deck(fields)
    cards = []
    for fields, count in wanted:
        card = reader.card(fields, count)
        layouts = filter(None, (card.layout, card.back.layout))
        in_cells = any(map(uses_serial, fields.row.line.cells.values()))
        if in_cells or any(layout.uses_serial for layout in layouts):
            cards += [reader.card(fields.numbered(next(serials)), 1) for _ in range(count)]
        else:
            cards.append(card)
    warn_of_unread_columns(event.tables.table(CARDS).rows, lists, reader.field_names(), problems)
    return cards


def _without_total(rows: Sequence[Row], problems: Problems) -> Sequence[Row]:
    """People add up their Count column, and that row would double the deck."""
    summed = len(rows) > 1 and rows[-1]["Count"] and not rows[-1]["Text"]
    if not summed or not _TOTAL.fullmatch(key(rows[-1]["Title"])):
        return rows
    message = "this row looks like a total, so it is not printed. If it is a card, give it Text."
    problems.warning(rows[-1].place("Title"), message)
    return rows[:-1]


class _CardMaker:
    def __init__(self, event: Event) -> None:
        self._pictures = Pictures(event.folder, event.problems)
        self._layouts = FreeLayouts(event)
        self._used: set[FreeLayout] = set()
        self._problems = event.problems
        rows = event.tables.table(CARDS).rows
        newer = any(row.has_column(name) for row in rows[:1] for name in _NEWER)
        older = (column.name for column in CARDS.columns if column.name not in _NEWER)
        self._printed = used_as_fields(rows, older) if newer else set()
        self._backs: dict[str, Back] = {}
        self._type_colours: dict[str, str] = {}

    def field_names(self) -> list[str]:
        """Those in the cards' layouts."""
        return [name for layout in self._used for name in layout.field_names]

    def join_deck(self, fields: Fields) -> None:
        """Any one of a deck's cards may give its back."""
        name, row = one_line(fields.filled("Deck")), fields.row
        if key(name) not in self._backs:
            colour = nth_colour(len(self._backs) + 1) if self._backs else ""
            self._backs[key(name)] = Back(name, colour, place=row.place("Deck"))
        back, (picture, layout) = self._backs[key(name)], self._own_back(fields)
        if (picture or layout) and not (back.picture or back.layout):
            place = row.place("Back")
            self._backs[key(name)] = replace(back, picture=picture, layout=layout, place=place)
        elif picture and back.picture and picture.digest != back.picture.digest:
            self._problems.error(
                row.place("Back"),
                f"this card's deck already has the back {quoted(back.picture.name)}, from "
                f"{back.place.cell}. To give it {quoted(picture.name)}, give it another Deck.",
            )

    def card(self, fields: Fields, count: int) -> Card:
        row, each = fields.row, fields.each
        back, text = self._back(fields), self._text(fields)
        layout = self._layout(fields, "Layout")
        row.filled("Title", self._problems)
        kind = one_line(fields.filled("Type"))
        return Card(
            title=fields.filled("Title"),
            back=back,
            text=text,
            count=count,
            type=kind,
            timing=one_line(fields.filled("Timing")),
            corner=one_line(fields.filled("Corner")),
            icon=self._icon(fields),
            colour=self._colour(fields, kind),
            flavour=fields.filled("Flavour"),
            picture=self._picture(fields, "Image"),
            row=row,
            subject=first_cell(each) if each else "",
            size=self._size(fields),
            layout=layout,
            fields=CardFields(**vars(fields), parsed_text=text) if layout or back.layout else None,
        )

    def _back(self, fields: Fields) -> Back:
        self.join_deck(fields)
        back = self._backs[key(one_line(fields.filled("Deck")))]
        picture, layout = self._own_back(fields)
        if (layout and layout is not back.layout) or (picture and not back.picture):
            return replace(back, picture=picture, layout=layout, place=fields.row.place("Back"))
        return back

    def _own_back(self, fields: Fields) -> tuple[Picture | None, FreeLayout | None]:
        if (typed := fields.filled("Back")) and self._layouts.is_meant(typed):
            return None, self._layout(fields, "Back")
        return self._picture(fields, "Back"), None

    def _layout(self, fields: Fields, column: str) -> FreeLayout | None:
        name = self._newer(fields, column)
        layout = self._layouts.load(name, fields.row.place(column)) if name else None
        if layout:
            self._used.add(layout)
        return layout

    def _newer(self, fields: Fields, column: str) -> str:
        is_own = column in _NEWER and key(column) in self._printed and "{" not in fields.row[column]
        return "" if is_own else fields.filled(column)

    def _size(self, fields: Fields) -> Size | None:
        typed = self._newer(fields, "Size")
        try:
            return cast(Size, CARD_SIZE.parse(typed)) if typed else None
        except ValueError as wanted:
            message = f"Size is {quoted(typed)}, but must be {wanted}"
            message += ' If this column means something else, write Size = "" under [columns].'
            self._problems.error(fields.row.place("Size"), message)
            return None

    def _text(self, fields: Fields) -> list[Block]:
        def report_icon(name: str) -> None:
            self._problems.error(
                fields.row.place("Text"), markdown.unknown_icon(name, self._pictures.icons)
            )

        def report_picture(name: str) -> None:
            message = f"the picture {quoted(name)} is not printed from Text. Name it under Image."
            self._problems.warning(fields.row.place("Text"), message)

        hooks = markdown.Hooks(report_picture, report_icon, True, self._pictures.icons)
        return fields.blocks(fields.row["Text"], fields.row.place("Text"), hooks, "Text")

    def _icon(self, fields: Fields) -> str:
        typed = fields.filled("Icon")
        name = typed and icon_name(typed)
        if typed and name not in self._pictures.icons and name not in typefaces.icons():
            self._problems.error(
                fields.row.place("Icon"), markdown.unknown_icon(name, self._pictures.icons)
            )
        return name

    def _colour(self, fields: Fields, kind: str) -> str:
        typed = fields.filled("Colour")
        if not typed:
            fresh = nth_colour(len(self._type_colours))
            return self._type_colours.setdefault(key(kind), fresh) if kind else ""
        colour = parse_colour(typed)
        if not colour:
            remedy = did_you_mean(typed, NAMED) or f" Use {listed(NAMED, 'or')}, or a code."
            message = f"Colour must be a name or a code such as #1F4E79, not {quoted(typed)}."
            self._problems.error(fields.row.place("Colour"), message + remedy)
        return colour or ""

    def _picture(self, fields: Fields, column: str) -> Picture | None:
        name = fields.filled(column)
        return self._pictures.load(name, fields.row.place(column)) if name else None
