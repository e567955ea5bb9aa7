"""Finding a registration list's header, and what each of its columns gives."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from printkit.language import listed, quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import (
    Message,
    Place,
    Problems,
    Refusal,
    Remedy,
    column_letters,
    did_you_mean,
)
from printkit.sheets.grid import GridRow, Sheet, as_shown, columns_filled
from printkit.sheets.headers import DEEPEST_HEADER
from printkit.sheets.names import LONGEST_HEADING
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.registrations.first_row import is_name, starts_with_a_person

NAME, FIRST, LAST = NAMES = "Name", "First name", "Last name"

_SPELLINGS = {
    NAME: "name fullname yourname yourfullname whatisyourname whatsyourname whatisyourfullname "
    "attendeename delegatename participantname guestname firstandlastname name2 vorundnachname "
    "nomcomplet nometprenom nom nombrecompleto nombreyapellidos nombre naam nome",
    FIRST: "firstname first givenname givennames forename attendeefirstname yourfirstname vorname "
    "prenom prenoms nombres voornaam",
    LAST: "lastname last surname familyname attendeelastname yourlastname nachname familienname "
    "nomdefamille apellidos apellido primerapellido apellidopaterno achternaam cognome sobrenome",
    "Second last name": "segundoapellido apellidomaterno",
    "District": "district distrito",
}


@dataclass(frozen=True)
class Export:
    """The one sheet that lists people."""

    sheet: Sheet
    header: GridRow
    """It has no cells if the list has no header."""
    titles: Mapping[int, str]
    """Each column's heading, shortened to one line and made unique."""
    lines: Sequence[GridRow]

    def column(self, typed: str) -> int | None:
        wanted = normalise_heading(_short(typed))
        return next((n for n, t in self.titles.items() if normalise_heading(t) == wanted), None)

    def values(self, column: int, lines: Iterable[GridRow] | None = None) -> Counter[str]:
        """Count a column's values, blanks included, each under its first spelling."""
        spelt: dict[str, str] = {}
        texts = (cell(line, column) for line in (self.lines if lines is None else lines))
        return Counter(spelt.setdefault(normalise(text), text) for text in texts)

    def no_such_column(self, typed: str, flag: str) -> Refusal:
        titles = self.titles.values()
        remedy = did_you_mean(typed, titles) or f" It has {listed(map(quoted, titles), most=12)}."
        return Refusal(Place(flag), f"the roster has no column headed {quoted(typed)}.{remedy}")


def cell(line: GridRow, column: int) -> str:
    return " ".join(as_shown(line.cells.get(column, "")).split())


def find_export(
    sheets: Sequence[Sheet], label: str, choices: Choices, problems: Problems
) -> Export:
    """Find the sheet and its header. If none gives names, take the widest of the first rows."""
    named = [h for part, h in choices.columns.items() if normalise_heading(part) in _NAME_KEYS]
    found = []
    for sheet in sheets:
        for line in sheet.lines[:DEEPEST_HEADER]:
            export = Export(sheet, line, _titles(line), ())
            if any(_split(export, typed)[0] for typed in named) or has_names(recognised(export)):
                found.append((sheet, line))
                break
    found = [pair for pair in found if len(pair[0].lines) > 1 and not pair[0].hidden] or found[:1]
    if found[1:]:
        names = listed(sheet.name for sheet, _ in found)
        message = f"the sheets {names} each list people. Save the one to use as a file of its own."
        raise Refusal(Place(label), message)
    if not found:
        fullest = max(sheets, key=lambda sheet: len(sheet.lines), default=None)
        if not fullest or not fullest.lines:
            raise Refusal(Place(label), "this roster is empty. It needs a column headed Name.")
        widest = max(fullest.lines[:10], key=lambda line: len(line.cells))
        if headless := _without_header(fullest, widest, problems):
            return headless
        found = [(fullest, widest)]
    [(sheet, header)] = found
    below = [x for x in sheet.lines if x.number > header.number and x.cells != header.cells]
    return Export(sheet, header, _titles(header), below)


def _without_header(sheet: Sheet, widest: GridRow, problems: Problems) -> Export | None:
    """Return None if the widest of the first rows is a header after all."""
    filled = sorted(columns_filled(sheet.lines))
    rows = [line for line in sheet.lines if line.number >= widest.number]
    columns = [[cell(line, column) for line in rows] for column in filled]
    is_set_apart = len(rows) > 1 and rows[1].number > widest.number + 1
    if not starts_with_a_person(columns, is_set_apart, sheet.place(widest.number), problems):
        return None
    titles = {column: f"Column {column_letters(column)}" for column in filled}
    return Export(sheet, GridRow(0, {}), titles, sheet.lines)


def has_names(uses: Mapping[str, Sequence[object]]) -> bool:
    return bool(uses.get(NAME) or (uses.get(FIRST) and uses.get(LAST)))


def recognised(export: Export, wanted: Sequence[str] = ()) -> dict[str, list[int]]:
    """Return the columns that give the name and each of `wanted`, going by their headings."""
    if not export.header.cells:
        names = [column for column in export.titles if _holds_names(export, column)]
        return {NAME: names} if len(names) == 1 else {}
    typed = {
        re.sub(r"[\W_]", "", unicodedata.normalize("NFD", normalise(title))): column
        for column, title in export.titles.items()
    }
    uses = {}
    for part in (*NAMES, "Second last name", *wanted):
        spellings = _SPELLINGS.get(part, normalise_heading(part)).split()
        if columns := [typed[name] for name in spellings if name in typed]:
            # Microsoft Forms has a Name column of its own, blank for those who do not sign in.
            uses[part] = [max(columns, key=lambda n: sum(n in x.cells for x in export.lines))]
    if second := uses.pop("Second last name", None):
        uses[LAST] = [*uses.get(LAST, ()), *second]
    return uses


def _holds_names(export: Export, column: int) -> bool:
    """Most cells of a column of names are unlike the others, and have no digit or address."""
    return 2 * sum(map(is_name, export.values(column))) > len(export.lines)


def chosen(export: Export, wanted: Sequence[str], choices: Choices) -> dict[str, list[int]]:
    """Return the recognised columns, overridden by the organiser's choices."""
    parts = {normalise_heading(part): part for part in (*NAMES, *wanted)}
    given = {}
    for name, typed in choices.columns.items():
        columns, unknown = _split(export, typed)
        if unknown is not None:
            raise export.no_such_column(unknown, "--column")
        given[parts.get(normalise_heading(name), _short(name))] = columns
    renamed = any(given.get(part) for part in NAMES)
    taken = {column for columns in given.values() for column in columns}
    uses = {
        part: columns
        for part, columns in recognised(export, wanted).items()
        if part not in given and not (renamed and part in NAMES) and taken.isdisjoint(columns)
    }
    for part, (column, *_) in uses.items():
        if twin := export.column(f"{export.titles[column]} (2)"):
            title = export.titles[column]
            found = f"an earlier column is also headed {title}, so it is not clear which to read. "
            remedy = Remedy(f'For this one, add: --column "{part}={export.titles[twin]}"')
            raise Refusal(export.sheet.place(export.header.number, twin), Message(found, remedy))
    return uses | given


_NAME_KEYS = set(map(normalise_heading, NAMES))


def _split(export: Export, typed: str | Sequence[str]) -> tuple[list[int], str | None]:
    """Return the named columns, or else the first unknown heading. A heading may hold a +."""
    if isinstance(typed, str):
        typed = [typed] if export.column(typed) else [t for t in typed.split("+") if t.strip()]
    columns = [export.column(title) or 0 for title in typed]
    return (columns, None) if all(columns) else ([], typed[columns.index(0)].strip())


def _titles(header: GridRow) -> dict[int, str]:
    titles: dict[int, str] = {}
    seen: Counter[str] = Counter()
    for column in sorted(header.cells):
        title = _short(cell(header, column))
        seen[normalise_heading(title)] += 1
        times = seen[normalise_heading(title)]
        titles[column] = title if times == 1 else f"{title[: LONGEST_HEADING - 6]} ({times})"
    return titles


def _short(heading: str) -> str:
    """Shorten a heading, which in a form's export is the whole question."""
    title = " ".join(heading.split())
    return title if len(title) <= LONGEST_HEADING else f"{title[: LONGEST_HEADING - 3]}..."
