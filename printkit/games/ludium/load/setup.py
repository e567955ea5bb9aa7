"""Reading Districts, Delegates and Statements into a `Setup`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from printkit.event.folder import Event
from printkit.games.ludium import tables
from printkit.games.ludium.load.readiness import report_before_play
from printkit.games.ludium.rules.setup import (
    KOITHUO,
    NATIONAL,
    REPORTERS,
    Delegate,
    District,
    Setup,
    Statement,
)
from printkit.games.ludium.rules.speaker import WORDS
from printkit.games.ludium.schedule import Schedule
from printkit.games.ludium.settings import Prices, Rules
from printkit.language import counted
from printkit.matching import NO_OR_NOTHING, normalise
from printkit.problems import Answer, Message, Place, Problems, Refusal, Remedy, did_you_mean
from printkit.sheets.table import Row, Table
from printkit.voting.people import NAME_CHANGES
from printkit.voting.voters import Directory

IN_ONE_CATEGORY = 3
LONGEST_STATEMENT = 600
_NOT_ABSENT = ("", "present", "here", *NO_OR_NOTHING)


def read_setup(event: Event, took_part: Collection[str] = ()) -> Setup:
    """Raise `Refusal` if the tables cannot be read at all. Otherwise report faults and go on.

    A district that `took_part` stays in play although all its delegates are now Absent.
    """
    problems = event.problems
    rules, prices = event.settings.section("rules", Rules), event.settings.section("prices", Prices)
    errors = problems.error_count
    specs = tables.DISTRICTS, tables.DELEGATES, tables.STATEMENTS
    district_table, delegate_table, statement_table = map(event.tables.table, specs)
    if problems.error_count > errors:
        raise Refusal
    for table in (district_table, delegate_table):
        if not table.rows:
            name = table.spec.name
            edit = f"Fill in the {name} sheet of event.xlsx, or add {name.lower()}.csv."
            message = Message(f"{name} has no rows. ", Remedy(edit, "Add some.", "tables"))
            problems.error(table.place or Place("event.xlsx"), message)
    if problems.error_count > errors:
        raise Refusal
    renamed = [(row["Was"], row["Now"]) for row in event.tables.table(NAME_CHANGES)]
    given = rules, prices, _schedule(event), frozenset(took_part), renamed
    read = district_table, delegate_table, statement_table
    basis = event.files.edition, given, [table.rows for table in read]
    setup = event.files.memoize(
        (Setup, bool(took_part)), basis, partial(_setup, *given, read), problems
    )
    setup.directory.suggest_again()
    if problems.error_count == errors:
        report_before_play(event, setup)
    return setup


def _setup(
    rules: Rules,
    prices: Prices,
    schedule: Schedule,
    took_part: Collection[str],
    renamed: Sequence[tuple[str, str]],
    read: Sequence[Table],
    problems: Problems,
) -> Setup:
    (district_table, delegate_table, statement_table), errors = read, problems.error_count
    rows = _unique(district_table, "District", problems)
    regions = _regions(rows.values(), problems)
    people = _people(delegate_table, rows, regions, problems)
    present, left_out = _districts(rows, regions, people, took_part, problems)
    if not present and problems.error_count == errors:
        message = "every delegate is marked Absent. Mark only those who never came."
        problems.error(delegate_table.rows[0].place("Absent"), message)
    written = [row for row in statement_table if row["Text"]]
    for row in written:
        warn_if_long(row["Text"], row.place("Text"), problems)
    statements = [
        Statement(row["Code"], name, row["Text"], row.place("Code"), row["Category"], row)
        for row in _unique(written, "Code", problems).values()
        if (name := _district_name(row, rows, problems))
    ]
    reserved = [
        Statement(row["Code"], row["District"], "", row.place("Code"))
        for row in statement_table
        if row["Code"] and not row["Text"]
    ]
    setup = Setup(rules, prices, people, present, left_out, statements, reserved, schedule, renamed)
    if problems.error_count == errors:
        _advise_on_statements(setup, problems)
    return setup


def _schedule(event: Event) -> Schedule:
    schedule = event.settings.section("schedule", Schedule)
    if not schedule.start and (schedule.day_two or schedule.round_starts or schedule.ending_start):
        event.problems.ask(
            event.settings.place("", "schedule"),
            "the schedule has times, but no start. None is printed until it has one.",
            "timetable",
            Answer("print", "Print no times", "clear the other times too."),
            about=[schedule],
        )
    return schedule


def warn_if_long(text: str, place: Place, problems: Problems) -> None:
    if len(text) > LONGEST_STATEMENT:
        problems.warning(
            place,
            f"this statement has {len(text):,} characters, and makes every ballot longer."
            f" Shorten it to {LONGEST_STATEMENT} or fewer.",
            "long statement",
        )


def _unique(rows: Iterable[Row], column: str, problems: Problems) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if not row.filled(column, problems):
            continue
        first = found.setdefault(normalise(row[column]), row)
        if first is not row:
            found_at = Message(f"{row.shown(column)} is already used at ", first.place(column))
            problems.error(row.place(column), found_at + ". Change one.")
    return found


def _regions(rows: Iterable[Row], problems: Problems) -> dict[str, str]:
    """Return each region as it is first spelled, by its normalised name."""
    regions: dict[str, str] = {}
    for row in rows:
        regions.setdefault(normalise(row["Region"]), row.filled("Region", problems))
        for column, reserved in (
            ("District", (KOITHUO, REPORTERS, *WORDS)),
            ("Region", (NATIONAL,)),
        ):
            if normalise(row[column]) in map(normalise, reserved):
                message = f"{row.shown(column)} has its own meaning in the game. Use another name."
                problems.error(row.place(column), message)
    return regions


def _district_name(row: Row, districts: Mapping[str, Row], problems: Problems) -> str:
    typed = row.filled("District", problems)
    if found := districts.get(normalise(typed)):
        return found["District"]
    if typed:
        names = (district["District"] for district in districts.values())
        guess = did_you_mean(typed, names) if problems.error_count < 50 else ""
        remedy = guess or " Retype it, or add it there."
        problems.error(
            row.place("District"), f"{row.shown('District')} is not in Districts.{remedy}"
        )
    return ""


def _people(
    table: Table, districts: Mapping[str, Row], regions: Mapping[str, str], problems: Problems
) -> list[Delegate]:
    people = []
    for row in _unique(table, "Code", problems).values():
        role = row.choice("Role", problems) if row["Role"] else "delegate"
        district = _district_name(row, districts, problems) if role == "delegate" else ""
        first, last = row.integer("From", problems, 1), row.integer("Until", problems, 1)
        if first and last and first > last:
            message = f"Until is round {last}, before From, which is round {first}. Mend one."
            problems.error(row.place("Until"), message)
        people.append(
            Delegate(
                row["Code"],
                " ".join(row.filled("Name", problems).split()),
                role or "",
                district,
                regions[normalise(districts[normalise(district)]["Region"])] if district else "",
                normalise(row["Absent"]) not in _NOT_ABSENT,
                first,
                last,
                row.place("Name"),
                row,
            )
        )
    return people


def _districts(
    rows: Mapping[str, Row],
    regions: Mapping[str, str],
    people: Sequence[Delegate],
    took_part: Collection[str],
    problems: Problems,
) -> tuple[list[District], list[District]]:
    """Return the districts in play, and those whose delegates are all no-shows."""
    directory = Directory(people, "Delegates")
    enrolled: dict[str, list[Delegate]] = {}
    for person in people:
        enrolled.setdefault(person.district, []).append(person)
    present: list[District] = []
    left_out: list[District] = []
    for row in rows.values():
        name, place = row["District"], row.place("District")
        members = [person for person in enrolled.get(name, ()) if not person.absent]
        never_came = name in enrolled and not members and name not in took_part
        if name not in enrolled and not problems.error_count:
            answers = (
                Answer("plays", "It plays", "give it a delegate."),
                Answer("leave", "Leave it out", "delete its row."),
            )
            message = f"{name} has no delegates. Does it play?"
            about = [normalise(name)]
            chosen = problems.ask(place, message, "empty district", *answers, about=about)
            never_came = chosen == "leave" and name not in took_part
        nominee = None if never_came else _nominee(row, directory, problems)
        district = District(name, regions[normalise(row["Region"])], members, nominee, place, row)
        (left_out if never_came else present).append(district)
    return present, left_out


def _nominee(row: Row, directory: Directory[Delegate], problems: Problems) -> Delegate | None:
    if not row["Nominee"]:
        return None
    person, place = directory.find(row["Nominee"]), row.place("Nominee")
    if person is None:
        problems.error(place, directory.why_not(row["Nominee"]))
    elif person.district != row["District"] and (person.district or person.role != "delegate"):
        problems.error(place, f"{person} is not a delegate of {row['District']}. Name one who is.")
    elif person.absent:
        message = f"the nominee, {person}, is marked Absent. Name another."
        problems.warning(place, message, "absent nominee")
    return person


def _advise_on_statements(setup: Setup, problems: Problems) -> None:
    written: dict[str, list[Statement]] = {}
    for statement in setup.statements:
        written.setdefault(statement.district, []).append(statement)
    wanted = setup.rules.statements_per_district
    uses_categories = wanted >= IN_ONE_CATEGORY and any(s.category for s in setup.statements)
    if not written:
        return
    for district in setup.districts:
        own = written.get(district.name, [])
        place = own[0].place if own else district.place
        if len(own) != wanted:
            message = f"{district.name} has {counted(len(own), 'opening statement')}, not {wanted}."
            problems.warning(place, message, "statement count")
        categories = Counter(normalise(one.category) for one in own if one.category)
        if own and uses_categories and max(categories.values(), default=0) < IN_ONE_CATEGORY:
            message = (
                f"{district.name} has fewer than {IN_ONE_CATEGORY} statements in one category."
            )
            problems.warning(place, message, "statement count")
