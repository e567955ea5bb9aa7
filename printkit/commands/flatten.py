"""Writing the desk's entries into copies of an event's spreadsheets."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from printkit.cards.table import CARDS
from printkit.event.folder import Event
from printkit.event.journal import BALLOTS
from printkit.games.base import Game
from printkit.matching import normalise_heading, slug
from printkit.problems import JOURNAL, Place, Problems, Refusal
from printkit.sheets.files import TEXT_SUFFIXES
from printkit.sheets.grid import GridRow, Sheet, as_shown
from printkit.sheets.table import Row, Table, TableSpec, whole_number
from printkit.sheets.write import plain_copy
from printkit.voting.box import BallotBox
from printkit.voting.read.entries import VOID


def flattened(game: Game, files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the copy's files with the entries written in. Other files keep their bytes."""
    event = game.event
    copies = _Copies(event, files)
    specs = {normalise_heading(spec.name): spec for spec in (CARDS, *game.tables)}
    without_entries = Event(event.folder, event.problems.empty_copy(), event.files, ()).tables
    without_entries.headings = event.tables.headings
    names = event.overlay.tables()
    touched = [specs.get(normalise_heading(name), TableSpec(name, "")) for name in names]
    homes = {place.file for spec in touched if (place := without_entries.table(spec).place)}
    for spec in dict.fromkeys((*specs.values(), *touched)):
        filed = without_entries.table(spec)
        # Only a table's declaration says which of its cells are read as they are shown.
        if spec in touched or (filed.place and filed.place.file in homes):
            copies.put_table(filed, event.tables.table(spec))
    for place in event.overlay.struck_ballots:
        copies.clear(place)
    for box in game.boxes():
        if len(rows := list(_ballot_rows(box))) > 1:
            copies.add(f"ballots/{box.poll.folder}/desk", BALLOTS, rows)
    return copies.written(game.theme.accent)


class _Copies:
    def __init__(self, event: Event, files: dict[str, bytes]) -> None:
        self._event, self._files = event, files
        self._sheets: dict[str, dict[str, Sheet]] = {}

    def put_table(self, filed: Table, whole: Table) -> None:
        """Put all of a table's rows into its main sheet, in the order of play."""
        spec, rows = whole.spec, _table_rows(whole)
        home = filed.place if filed.place and filed.place.file in self._files else None
        for place in {row.header.place._replace(row=0) for row in filed} - {home}:
            self._opened(place).pop(place.sheet, None)
        if home:
            self._opened(home)[home.sheet] = Sheet(home.file, home.sheet, _lines(rows))
        else:
            folder = "secret/" if spec.secret else ""
            self.add(folder + slug(spec.name), spec.name, rows)

    def clear(self, place: Place) -> None:
        """Empty a cell, or a whole row if the place has no column."""
        sheets = self._opened(place)
        lines = [
            GridRow(number, {at: text for at, text in cells.items() if place.column not in (0, at)})
            if number == place.row
            else GridRow(number, cells)
            for number, cells in sheets[place.sheet].lines
        ]
        sheets[place.sheet] = sheets[place.sheet]._replace(lines=lines)

    def add(self, stem: str, sheet: str, rows: Sequence[Sequence[str]]) -> None:
        names = (f"{stem}{f'-{number}' if number > 1 else ''}.xlsx" for number in count(1))
        name = next(name for name in names if name not in self._files)
        self._sheets[name] = {sheet: Sheet(name, sheet, _lines(rows))}

    def written(self, accent: str) -> dict[str, bytes]:
        files = {name: content for name, content in self._files.items() if name not in self._sheets}
        for name, sheets in self._sheets.items():
            path = PurePosixPath(name)
            if sheets:
                is_text = path.suffix.lower() in TEXT_SUFFIXES
                new = str(path.with_suffix(".csv" if is_text else ".xlsx"))
                if new in files:
                    found = f"this file would be saved as {new} in the copy, and that name is taken"
                    raise Refusal(Place(name), f"{found}. Rename one of the two.")
                files[new] = plain_copy(list(sheets.values()), None if is_text else accent)
        return files

    def _opened(self, place: Place) -> dict[str, Sheet]:
        event, name = self._event, place.file
        path = event.folder / name
        if is_ballots := path.is_relative_to(event.ballots):
            name = f"ballots/{path.relative_to(event.ballots).as_posix()}"
        if name not in self._sheets:
            found = event.files.read(path, place.file, Problems()).sheets or []
            self._sheets[name] = {s.name: s if is_ballots else _as_shown(s) for s in found}
        return self._sheets[name]


def _as_shown(sheet: Sheet) -> Sheet:
    shown = [
        GridRow(n, {at: as_shown(text) for at, text in cells.items()}) for n, cells in sheet.lines
    ]
    return sheet._replace(lines=shown)


def _lines(rows: Sequence[Sequence[str]]) -> list[GridRow]:
    return [
        GridRow(number, {at: text for at, text in enumerate(row, 1) if text})
        for number, row in enumerate(rows, 1)
    ]


def _table_rows(table: Table) -> list[Sequence[str]]:
    spec, rows = table.spec, list(table.rows)
    if spec.dated_by:
        rows.sort(key=lambda row: whole_number(row[spec.dated_by]) or float("inf"))
    # The copy is read through [columns] too.
    titles = {normalise_heading(title): title for title in map(spec.heading, spec.columns) if title}
    cells = [_cells(row, spec, titles) for row in rows]
    return [[*titles.values()], *([row.get(name, "") for name in titles] for row in cells)]


def _cells(row: Row, spec: TableSpec, titles: dict[str, str]) -> dict[str, str]:
    """Map normalised headings to a row's cells, and add its undeclared headings to `titles`."""
    cells: dict[str, str] = {}
    for column in spec.columns:
        heading, text = normalise_heading(spec.heading(column)), row[column.name]
        if text != (cells.setdefault(heading, text) if heading else ""):
            raise _no_column(row, column.name)
    mapped = {normalise_heading(heading) for _, heading in spec.headings if heading}
    declared = {row.header.columns.get(normalise_heading(column.name)) for column in spec.columns}
    for number, title in row.header.titles.items():
        if number not in declared:
            name, text = normalise_heading(title), as_shown(row.line.cells.get(number, ""))
            titles.setdefault(name, title)
            if text != cells.setdefault(name, text) and text and name in mapped:
                raise _no_column(row, title)
    return cells


def _no_column(row: Row, name: str) -> Refusal:
    found = f"[columns] in event.toml gives {name} no column of its own"
    remedy = "Change [columns], or copy the whole folder instead, journal and all."
    return Refusal(row.place(name), f"{found}, so this would be lost. {remedy}")


def _ballot_rows(box: BallotBox) -> Iterator[Sequence[str]]:
    entered = [ballot for ballot in box.ballots if ballot.place.file == JOURNAL]
    if box.poll.double_entry:  # A sheet cannot say that a ballot needs no second typing.
        entered += [ballot for ballot in entered if ballot.came_by == "phone"]
    most = max([box.poll.most_votes, *(len(ballot.votes) for ballot in entered)])
    nouns = box.poll.nouns
    votes = (f"Vote {n + 1}" for n in range(most))
    yield [nouns.voter.capitalize(), VOID, nouns.poll.capitalize(), *votes]
    yield from ([ballot.voter, ballot.void, box.poll.name, *ballot.votes] for ballot in entered)
