"""Turns a registration export into the Districts and Delegates tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from printkit.games.ludium.create import seating
from printkit.games.ludium.rules.setup import Seat
from printkit.games.ludium.tables import DELEGATES, MOST_PEOPLE, ROSTER_COLUMNS
from printkit.language import counted, listed, quoted
from printkit.matching import normalise
from printkit.problems import Answer, Message, Place, Problems, Refusal, Remedy
from printkit.sheets.registrations.choices import Choices
from printkit.sheets.registrations.people import Registered, read_registrations
from printkit.voting.codes import starter_codes

CODE_LETTERS = {"delegate": "D", "reporter": "R", "judge": "J"}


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
    extras: Mapping[str, str]


def read_roster(
    path: Path, districts: int | None, problems: Problems, choices: Choices | None = None
) -> Roster | None:
    """Return None, after reporting why, if the roster cannot be used."""
    errors = problems.error_count
    try:
        found = read_registrations(path, ROSTER_COLUMNS, DELEGATES, choices or Choices(), problems)
    except Refusal as refusal:
        problems.extend(refusal.problems)
        return None
    if len(found.people) > MOST_PEOPLE:
        problems.error(
            found.place,
            f"this roster has {len(found.people):,} people, and the limit is {MOST_PEOPLE:,}. "
            "Split it over several events.",
        )
        return None
    people = _with_one_spelling(list(_people(found.people, problems)), problems)
    seats = [person.seat for person in people if person.role == "delegate"]
    if problems.error_count == errors:
        _check_count(seats, districts, found.place, problems)
    if problems.error_count > errors:
        return None
    dealt = seating.deal(seats, districts or seating.usual_districts(seats))
    return Roster(
        [{"District": district, "Region": region} for district, region in dealt.regions.items()],
        _delegate_rows(people, dealt),
        [*found.report, *_what_was_dealt(people, seats, dealt)],
    )


def _people(registered: Sequence[Registered], problems: Problems) -> Iterator[_Person]:
    seen: dict[tuple[object, ...], Place] = {}
    for name, cell, extras, places in registered:
        place, role = places["Name"], normalise(cell["Role"]).removesuffix("s") or "delegate"
        if not any(map(str.isalnum, name)):
            problems.error(place, "this row has no name. Type one, or delete the row.")
            continue
        # Two people may share a name, but not an address or a district as well.
        addresses = sorted(normalise(text) for text in extras.values() if "@" in text)
        earlier = seen.setdefault((normalise(name), normalise(cell["District"]), *addresses), place)
        if earlier != place:
            message = f"{quoted(name)} is also in row {earlier.row}. Are they one person?"
            answers = (
                Answer("two", "Two people", "add an initial to one of the names."),
                Answer("one", "One person", "delete one of the rows."),
            )
            chosen = problems.ask(place, message, "person listed twice", *answers, about=[place])
            if chosen == "one":
                continue
        if role not in CODE_LETTERS:
            role = problems.ask(
                places["Role"],
                f"{quoted(cell['Role'])} is not {listed(CODE_LETTERS, 'or')}. Which is meant?",
                "unknown role",
                *(Answer(known, known.capitalize(), f"type {known}.") for known in CODE_LETTERS),
                about=[role],
            )
        seat = Seat(cell["District"], cell["Region"])
        yield _Person(name, role, seat if role == "delegate" else Seat("", ""), place, extras)


def _with_one_spelling(people: Sequence[_Person], problems: Problems) -> list[_Person]:
    """Spell each district and region one way, and give everyone their district's region."""
    districts: dict[str, str] = {}
    regions: dict[str, str] = {}
    homes: dict[str, tuple[str, int]] = {}
    seats = []
    for person in people:
        district = districts.setdefault(normalise(person.seat.district), person.seat.district)
        region = regions.setdefault(normalise(person.seat.region), person.seat.region)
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
        found = (
            f"{counted(len(seats), 'delegate')} cannot make {counted(districts, 'district')} while "
            f"the roster's own districts and regions are kept and none is empty. Ask for {allowed}"
        )
        remedy = Remedy(", or leave --districts out.", ", or leave the number blank.")
        problems.error(place, Message(found, remedy))


def _delegate_rows(
    people: Sequence[_Person], dealt: seating.Seating
) -> list[Mapping[str, str | int]]:
    """Give out codes district by district, so that ballots in order of code are by table."""
    districts = iter(dealt.districts)
    seated = [(next(districts) if p.role == "delegate" else "", p) for p in people]
    order = {district: index for index, district in enumerate([*dealt.regions, ""])}
    numbers = starter_codes()
    rows: list[Mapping[str, str | int]] = []
    for district, person in sorted(seated, key=lambda pair: order[pair[0]]):
        code = f"{CODE_LETTERS[person.role]}{next(numbers)}"
        own = {"Code": code, "Name": person.name, "District": district, "Role": person.role}
        rows.append({**own, **person.extras})
    return rows


def _what_was_dealt(
    people: Sequence[_Person], seats: Sequence[Seat], dealt: seating.Seating
) -> Iterator[str]:
    roles = Counter(person.role for person in people)
    yield f"Gave codes to {listed(counted(roles[r], r) for r in CODE_LETTERS if roles[r])}."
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
