"""Turns a registration export into the Districts and Delegates tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.games.ludium.create import seating
from printkit.games.ludium.rules.setup import Seat
from printkit.games.ludium.tables import MOST_PEOPLE
from printkit.language import counted, listed, quoted
from printkit.matching import key
from printkit.problems import Place, Problems, column_letters
from printkit.sheets.grid import Line, Sheet
from printkit.sheets.headers import DEEPEST_HEADER, read_rows
from printkit.sheets.read import read_sheets
from printkit.sheets.table import Column, Row, TableSpec
from printkit.voting.codes import starter_codes

_SPELLINGS = {
    "name": "name fullname yourname yourfullname whatisyourname whatsyourname attendeename "
    "delegatename name2 vorundnachname nomcomplet nometprenom nom nombrecompleto nombreyapellidos "
    "nombre naam nome",
    "first": "firstname first givenname givennames forename attendeefirstname vorname prenom "
    "prenoms nombres voornaam",
    "last": "lastname last surname familyname attendeelastname nachname familienname nomdefamille "
    "apellidos apellido primerapellido apellidopaterno achternaam cognome sobrenome",
    "second last": "segundoapellido apellidomaterno",
    "district": "district distrito",
    "region": "region",
    "role": "role",
}
_CODE_LETTERS = {"delegate": "D", "reporter": "R", "judge": "J"}


@dataclass(frozen=True)
class Roster:
    districts: list[Mapping[str, str | int]]
    delegates: list[Mapping[str, str | int]]
    report: list[str]
    """Which columns were used and what was dealt, a sentence each."""


class _Person(NamedTuple):
    name: str
    role: str
    seat: Seat
    place: Place


def read_roster(path: Path, districts: int | None, problems: Problems) -> Roster | None:
    """None when the roster cannot be used, which is reported."""
    errors = problems.error_count
    sheets = read_sheets(path, path.name, problems)
    found = None if sheets is None else _find_people(sheets, path.name, problems)
    if found is None:
        return None
    sheet, titles = found
    spec = TableSpec("The roster", "", tuple(_columns(titles)))
    rows = read_rows(sheet, spec, problems)
    if len(rows) > MOST_PEOPLE:
        problems.error(
            sheet.place(),
            f"this roster has {len(rows):,} people, and the limit is {MOST_PEOPLE:,}. "
            "Split it over several events.",
        )
        return None
    people = _with_one_spelling(list(_people(rows, titles, problems)), problems)
    seats = [person.seat for person in people if person.role == "delegate"]
    if problems.error_count == errors:
        _check_count(seats, districts, sheet.place(), problems)
    if problems.error_count > errors:
        return None
    dealt = seating.deal(seats, districts or seating.usual_districts(seats))
    return Roster(
        [{"District": district, "Region": region} for district, region in dealt.regions.items()],
        _delegate_rows(people, dealt),
        [_columns_used(rows[0], titles), *_what_was_dealt(people, seats, dealt)],
    )


def _titles(header: Line, lines: Sequence[Line]) -> dict[str, str]:
    """The heading that gives each part of a person, where the line has one."""
    typed = {
        re.sub(r"[\W_]", "", unicodedata.normalize("NFD", key(text))): column
        for column, text in header.cells.items()
    }
    titles = {}
    for part, spellings in _SPELLINGS.items():
        if columns := [typed[name] for name in spellings.split() if name in typed]:
            # Microsoft Forms has a Name column of its own, blank for those who do not sign in.
            fullest = max(columns, key=lambda column: sum(column in line.cells for line in lines))
            titles[part] = header.cells[fullest]
    return titles


def _find_people(
    sheets: Sequence[Sheet], label: str, problems: Problems
) -> tuple[Sheet, dict[str, str]] | None:
    found = []
    for sheet in sheets:
        for line in sheet.lines[:DEEPEST_HEADER]:
            titles = _titles(line, sheet.lines)
            if "name" in titles or {"first", "last"} <= titles.keys():
                found.append((sheet, titles))
                break
    found = [pair for pair in found if len(pair[0].lines) > 1 and not pair[0].hidden] or found[:1]
    if len(found) == 1:
        return found[0]
    if found:
        names = listed(sheet.name for sheet, _ in found)
        message = f"the sheets {names} each list people. Save the one to use as a file of its own."
    else:
        first = next((sheet.lines[0].cells.values() for sheet in sheets if sheet.lines), ())
        seen = f" Its first row has {listed(map(quoted, first), most=6)}." if first else ""
        message = (
            f"this roster has no column of names.{seen} "
            "Head one column Name, or two columns First name and Last name."
        )
    problems.error(Place(label), message)
    return None


def _columns(titles: Mapping[str, str]) -> Iterator[Column]:
    for part, title in titles.items():
        yield Column(title, "", required=part in ("name", "first", "last"))
    # Declared though absent, so that a heading which nearly matches gets its hint.
    for part in ("district", "region", "role"):
        if part not in titles:
            yield Column(part.capitalize(), "")


def _people(
    rows: Sequence[Row], titles: Mapping[str, str], problems: Problems
) -> Iterator[_Person]:
    seen: dict[str, Place] = {}
    for row in rows:
        cell = {part: row[titles[part]] if part in titles else "" for part in _SPELLINGS}
        place = row.place(titles.get("name") or titles["first"])
        name = _full_name(cell)
        role = key(cell["role"]).removesuffix("s") or "delegate"
        if not any(map(str.isalnum, name)):
            problems.error(place, "this row has no name. Type one, or delete the row.")
            continue
        if (earlier := seen.setdefault(key(name), place)) != place:
            problems.warning(
                place,
                f"{quoted(name)} is also in row {earlier.row}, and each gets a code. "
                "If they are one person, delete one of them from Delegates.",
            )
        if role not in _CODE_LETTERS:
            problems.warning(
                row.place(titles["role"]),
                f"{quoted(cell['role'])} is not {listed(_CODE_LETTERS, 'or')}, so this person is "
                "made a delegate. Change that in Delegates if it is wrong.",
            )
            role = "delegate"
        seat = Seat(cell["district"], cell["region"])
        yield _Person(name, role, seat if role == "delegate" else Seat("", ""), place)


def _full_name(cell: Mapping[str, str]) -> str:
    first, name, last = cell["first"], cell["name"], f"{cell['last']} {cell['second last']}".strip()
    if first and last:
        return f"{first} {last}"
    # Beside Surname or Vorname, Name may be the other half or the whole of it.
    is_whole = f" {key(first or last)} " in f" {key(name)} "
    return name if name and is_whole else f"{first} {name} {last}".strip().replace("  ", " ")


def _with_one_spelling(people: Sequence[_Person], problems: Problems) -> list[_Person]:
    """Districts and regions as first spelt, and a district's region for all who are in it."""
    districts: dict[str, str] = {}
    regions: dict[str, str] = {}
    homes: dict[str, tuple[str, int]] = {}
    seats = []
    for person in people:
        district = districts.setdefault(key(person.seat.district), person.seat.district)
        region = regions.setdefault(key(person.seat.region), person.seat.region)
        seats.append(Seat(district, region))
        if district and region:
            home, row = homes.setdefault(district, (region, person.place.row))
            if home != region:
                problems.error(
                    person.place._replace(column=0),
                    f"{quoted(district)} is in {quoted(region)} here, but in {quoted(home)} in "
                    f"row {row}. A district has one region: correct one of the rows.",
                )
    return [
        person._replace(seat=seat._replace(region=homes.get(seat.district, (seat.region,))[0]))
        for person, seat in zip(people, seats, strict=True)
    ]


def _check_count(
    seats: Sequence[Seat], districts: int | None, place: Place, problems: Problems
) -> None:
    possible = seating.district_range(seats)
    if not seats:
        problems.error(place, "this roster has no delegates. Add a row for each under the header.")
    elif districts is not None and districts not in possible:
        allowed = f"{possible[0]:,} to {possible[-1]:,}" if len(possible) > 1 else possible[0]
        problems.error(
            place,
            f"{counted(len(seats), 'delegate')} cannot make {counted(districts, 'district')} "
            "while the roster's own districts and regions are kept and none is empty. "
            f"Ask for {allowed}, or leave --districts out.",
        )


def _delegate_rows(
    people: Sequence[_Person], dealt: seating.Seating
) -> list[Mapping[str, str | int]]:
    """District by district, so that a pile of ballots sorted by code is sorted by table too."""
    districts = iter(dealt.districts)
    seated = [(next(districts) if p.role == "delegate" else "", p) for p in people]
    order = {district: index for index, district in enumerate([*dealt.regions, ""])}
    numbers = starter_codes()
    rows: list[Mapping[str, str | int]] = []
    for district, person in sorted(seated, key=lambda pair: order[pair[0]]):
        code = f"{_CODE_LETTERS[person.role]}{next(numbers)}"
        rows.append({"Code": code, "Name": person.name, "District": district, "Role": person.role})
    return rows


def _columns_used(row: Row, titles: Mapping[str, str]) -> str:
    used = sorted((row.place(title).column, title) for title in titles.values())
    names = (f"{quoted(title)} (column {column_letters(column)})" for column, title in used)
    return f"Used {listed(names)} of {row.header.place._replace(row=0)}."


def _what_was_dealt(
    people: Sequence[_Person], seats: Sequence[Seat], dealt: seating.Seating
) -> Iterator[str]:
    roles = Counter(person.role for person in people)
    yield f"Gave codes to {listed(counted(roles[r], r) for r in _CODE_LETTERS if roles[r])}."
    kept = {seat.district for seat in seats if seat.district}
    if kept:
        yield f"Kept the roster's {counted(len(kept), 'district')}."
    if unseated := sum(not seat.district for seat in seats):
        sizes = Counter(dealt.districts).values()
        size = f"{min(sizes)} to {max(sizes)}" if min(sizes) < max(sizes) else min(sizes)
        yield (
            f"Dealt {counted(unseated, 'delegate')}, to make "
            f"{counted(len(dealt.regions), 'district')} of {size}."
        )
    held = Counter(dealt.regions.values())
    regions = (f"{region} ({counted(number, 'district')})" for region, number in held.items())
    yield f"Regions: {listed(regions, most=8)}."
