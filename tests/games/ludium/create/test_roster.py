from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.games.ludium.create import seating
from printkit.games.ludium.create.roster import read_roster
from printkit.games.ludium.settings import Rules
from printkit.problems import Problems
from printkit.sheets.registrations.choices import Choices
from printkit.voting.codes import starter_codes
from tests.support.cli import errors, run
from tests.support.spreadsheets import assert_problems, save


@pytest.fixture
def read(tmp_path):
    def read(text, *expected, districts=None, rules=None, **choices):
        problems = Problems()
        path = save(tmp_path / "people.csv", text)
        roster = read_roster(path, districts, problems, Choices(**choices), rules)
        assert_problems(problems, *expected)
        return roster

    return read


def names(count):
    return "Name\n" + "".join(f"Person {number}\n" for number in range(count))


def column(rows, name):
    return [row[name] for row in rows]


def test_64_names_make_16_districts_in_four_regions(read):
    roster = read(names(64))
    assert Counter(column(roster.districts, "Region")) == dict.fromkeys(seating.REGIONS, 4)
    assert set(Counter(column(roster.delegates, "District")).values()) == {4}
    assert column(roster.delegates, "Code") == [f"D{n}" for n in islice(starter_codes(), 64)]
    assert roster == read(names(64))


def test_the_number_of_districts_can_be_chosen(read):
    roster = read(names(23), districts=5)
    assert sorted(Counter(column(roster.delegates, "District")).values()) == [4, 4, 5, 5, 5]
    assert "Dealt 23 delegates, to make 5 districts of 4 to 5." in roster.report


@pytest.mark.parametrize(
    "text",
    [
        "Registrations\nOrder,First Name *,Surname,Email\n1,Ada,Byron,a@b.c",
        "Name;Surname\nAda;Byron",
        "Name,Last name\nAda Byron,Byron",
        "ID,Name,First name,Last name\n1,,Ada,Byron",
        "Full name\nAda  Byron",
    ],
)
def test_ways_to_give_a_name(read, text):
    assert column(read(text).delegates, "Name") == ["Ada Byron"]


def test_districts_regions_and_roles_are_kept(read):
    roster = read(
        """
        Email,Name,District,Region,Role
        ,Ann,Oak,North,
        ,Bob,oak,,Delegate
        ,Cy,Elm,South,
        ,Di,,South,
        ,Ed,Oak,,Reporter
        ,Flo,,,judge
    """,
        rules=Rules(uneven_regions=True),
        districts=2,
    )
    assert [tuple(row.values()) for row in roster.districts] == [("Oak", "North"), ("Elm", "South")]
    assert [tuple(row.values()) for row in roster.delegates] == [
        ("D101", "Ann", "Oak", "delegate"),
        ("D117", "Bob", "Oak", "delegate"),
        ("D125", "Cy", "Elm", "delegate"),
        ("D130", "Di", "Elm", "delegate"),
        ("R149", "Ed", "", "reporter"),
        ("J158", "Flo", "", "judge"),
    ]
    assert roster.report[0].startswith('Used "Name" (column B), "District" (column C)')


@pytest.mark.parametrize(
    ("text", "districts", "problem"),
    [
        ("Who,Email\nAda,a@b.c", None, 'no column of names. Its first row has "Who" and "Email"'),
        ("Name", None, "no delegates"),
        ("Name,District\n,Oak", None, "A2: error: this row has no name"),
        ("Name,District,Region\nA,Oak,North\nB,Oak,South", None, "row 3: error ... in row 2"),
        ("Name\nA\nB", 3, "cannot make 3 districts ... Ask for 1 to 2"),
        ("Name\nA\nB", 0, "cannot make 0 districts"),
        ("Name,District\nA,Oak\nB,Elm", 1, "Ask for 2,"),
    ],
)
def test_a_roster_that_cannot_be_used(read, text, districts, problem):
    assert read(text, problem, districts=districts) is None


def test_more_than_20000_people(read):
    assert read(names(20_001), "20,001 people, and the limit is 20,000") is None


def test_doubts_are_questions_and_namesakes_with_their_own_addresses_are_not(read):
    text = "Name,Role,Distrct\nAda,,Oak\nADA,Teacher,Oak"
    read(
        text,
        'error ... "Distrct" is not read',
        "error ... also in row 2",
        'error: "Teacher" is not',
    )
    assert len(read("Name,Email\nAda,a@example.org\nAda,b@example.org").delegates) == 2


SEATS = [("", ""), ("", "N"), ("", "W"), ("Oak", "N"), ("Elm", "S"), ("Alderford", "")]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(SEATS), min_size=1, max_size=30), st.data())
def test_a_deal_keeps_what_is_given_and_leaves_no_district_empty(pairs, data):
    seats = [seating.Seat(*pair) for pair in pairs]
    total = data.draw(st.sampled_from(seating.district_range(seats)))
    dealt = seating.deal(seats, total)
    assert len(dealt.regions) == len(set(dealt.districts)) == total
    for seat, district in zip(seats, dealt.districts, strict=True):
        assert seat.district in ("", district)
        assert seat.region in ("", dealt.regions[district])


def test_no_single_slip_turns_one_starter_code_into_another():
    codes = list(islice(starter_codes(), 1200))
    assert "5724" in codes
    assert {len(code) for code in codes[:90]} == {3}
    taken = set(codes)
    for code in codes:
        slips = set()
        for at in range(len(code)):
            slips.update(code[:at] + digit + code[at + 1 :] for digit in ["", *"0123456789"])
            slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
        assert slips & taken == {code}


@pytest.mark.parametrize(
    "text",
    [
        "ID,Start time,Completion time,Email,Name,Your name\n1,9:00,9:01,anonymous,,Eva Ruiz Gil",
        "ID,Email,Name,What is your name?\n1,anonymous,,Eva Ruiz Gil",
        "ID,Name,First name,Last name\n1,,Eva,Ruiz Gil",
        "Name;Vorname\nRuiz Gil;Eva",
        "Name;Vorname\nEva Ruiz Gil;Eva",
        "Nachname;Vorname\nRuiz Gil;Eva",
        "NOM;Prénom\nRuiz Gil;Eva",
        "Prenom;Nom de famille\nEva;Ruiz Gil",
        "Apellidos;Nombre\nRuiz Gil;Eva",
        "Nombre(s);Primer apellido;Segundo apellido\nEva;Ruiz;Gil",
    ],
)
def test_names_as_forms_and_other_languages_head_them(read, text):
    assert column(read(text).delegates, "Name") == ["Eva Ruiz Gil"]


def test_a_row_of_marks_is_not_made_a_delegate(read):
    assert read("Name\nAnn\n---", "A3: error: this row has no name") is None


EVENTBRITE = """
    Order #,Order Date,First Name,Last Name,Email,Ticket Type,Attendee Status,Code,Company
    11,2026-03-01,Ada,Byron,ada@example.org,Staff,Attending,X1,
    12,2026-03-01,Bo,Lin,bo@example.org,Guest,Refunded,X2,
    13,2026-03-02,Cy,Young,,Staff,Checked In,X3,
    14,2026-03-02,Di,Prince,,Staff,Not Attending,X4,
"""


@pytest.mark.parametrize(
    "where",
    [
        ["Attendee Status=Attending", "attendee status = checked in"],
        ["Attendee Status!=Refunded", "Attendee Status!=Not Attending"],
        ["Ticket Type=Staff", "Attendee Status!=Not Attending"],
    ],
)
def test_rows_are_picked_and_other_columns_are_kept(read, where):
    roster = read(EVENTBRITE, where=where)
    assert column(roster.delegates, "Name") == ["Ada Byron", "Cy Young"]
    ada = roster.delegates[0]
    assert (ada["Code"], ada["Registered Code"], ada["Email"]) == ("D101", "X1", "ada@example.org")
    assert 'Left "Company", as empty or not wanted.' in roster.report
    assert any(line.startswith("Left out ") for line in roster.report)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Name,Status\nAda,Attending\nBo,Cancelled", "Status=Attending"),
        ("Name,Status\nAda,\nBo,refunded", "Status="),
        ("Timestamp,Your name,Will you attend?\n1,Ada,Yes\n2,Bo,No", "Will you attend?=Yes"),
        ("Name,Reply\nAda,I will come\nBo,Sorry I can’t make it", "Reply=I will come"),
        ("Name;Anmeldung\nAda;bestätigt\nBo;storniert", "Anmeldung=bestätigt"),
        ("Name,Cancelled?\nAda,no\nBo,yes", "Cancelled?=no"),
    ],
)
def test_a_status_is_asked_about_and_the_answer_given_works(read, text, flag):
    assert read(text, f'error: ... looks like a status ... add: --where "{flag}" ') is None
    assert column(read(text, where=[flag]).delegates, "Name") == ["Ada"]
    assert len(read(text, where=[flag.partition("=")[0] + "=*"]).delegates) == 2


def test_a_status_that_is_only_partly_answered_is_asked_about_again(read):
    asked = '"Not Attending" in 1 row'
    assert read(EVENTBRITE, asked, where=["Attendee Status!=Refunded"]) is None


def test_a_filter_is_not_blamed_for_a_list_with_no_rows(read):
    assert read("Name,Status", "no delegates", where=["Status=Attending"]) is None


def test_other_answers_of_no_are_not_a_status(read):
    assert len(read("Name,Vegetarian?,Email\nAda,No,cancel@example.org\nBo,Yes,").delegates) == 2


def test_columns_can_be_named(read):
    text = "Liste\nZuname,Rufname,Tisch,Role,Name,C++\nByron,Ada,7,Teacher,Acme,yes"
    columns = {"name": "Rufname+Zuname", "District": "Tisch", "Role": "", "Skill": "C++"}
    assert read(text, columns=columns).delegates == [
        {"Code": "D101", "Name": "Ada Byron", "District": "7", "Role": "delegate"}
        | {"Skill": "yes", "Registered Role": "Teacher", "Registered Name": "Acme"}
    ]


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({"columns": {"Name": "First Name+Surname"}}, '--column: ... no column headed "Surname"'),
        ({"where": ["Attendee Status=Atending"]}, "in no row. Did you mean Attending?"),
        ({"where": ["Atendee Status=Attending"]}, "Did you mean Attendee Status?"),
        ({"where": ["Attending"]}, "has no ="),
    ],
)
def test_a_mistyped_choice_is_refused(read, choices, problem):
    assert read(EVENTBRITE, problem, **choices) is None


def test_a_row_with_no_name_or_a_heading_given_twice_is_not_passed_over(read):
    assert len(read("Name,Email\nAda,\n,bo@example.org", "row 3: error ... no name").delegates) == 1
    text = "First name,Last name,First name\nAda,Byron,Bo"
    assert read(text, '--column "First name=First name (2)"') is None


def test_the_command_takes_columns_and_filters(tmp_path):
    path = save(tmp_path / "list.csv", "A;B;Status\nAda;Byron;Attending\nBo;Lin;Cancelled")
    flags = "new", "ludium", tmp_path / "event", "--roster", path, "--column", "Name=A+B"
    [error] = errors(*flags)
    assert '--where "Status=Attending"' in error
    said = run(*flags, "--where", "Status=Attending").stdout
    assert 'Left out 1 row where "Status" is "Cancelled". That is Bo Lin.' in said
    assert "Gave codes to 1 delegate." in said


def schools(*sizes):
    people = [f"S{school}" for school, size in enumerate(sizes) for _ in range(size)]
    return "Name,School\n" + "".join(f"Person {n},{school}\n" for n, school in enumerate(people))


def tables_of(roster, heading):
    found = {}
    for row in roster.delegates:
        found.setdefault(row["District"], []).append(row[heading])
    return list(found.values())


def test_a_column_is_spread_across_the_districts_or_kept_together(read):
    mixed = "Name,School\n" + "".join(f"Person {n},S{n % 9 % 4}\n" for n in range(36))
    assert any(len(set(table)) == 1 for table in tables_of(read(mixed), "School"))
    spread = tables_of(read(mixed, spread="school"), "School")
    assert min(len(set(table)) for table in spread) >= 3
    roster = read(schools(7, 4, 9, 6, 2), together="School")
    tables = tables_of(roster, "School")
    assert {len(table) for table in tables} == {3, 4}
    assert sum(len(set(table)) > 1 for table in tables) == 1
    assert "with 1 mixed district" in roster.report[-1]
    teams = tables_of(read(schools(5, 5, 5, 5, 5, 6), together="School"), "School")
    assert sorted(teams) == [[f"S{n}"] * (6 if n == 5 else 5) for n in range(6)]
    assert read(mixed, '--spread: ... no column headed "Shool"', spread="Shool") is None


@pytest.mark.parametrize(
    ("sizes", "advantage"),
    [
        ((2, 9, 20), "S0 has 2 districts and S1 has 3 ... 50 in S0, and 33 in S1"),
        ((6, 9, 21), "in S2 would cast 7 ballots in a national round, and one in S0 2"),
        ((4, 4, 4), "some of its districts have one person"),
    ],
)
def test_a_lists_own_unfair_regions_are_a_question_that_shows_why(read, sizes, advantage):
    counties = schools(*sizes).replace("School", "Region")
    dealt = read(counties, f"error: the list's own regions ... {advantage}")
    assert set(column(dealt.districts, "Region")) <= set(seating.REGIONS)
    assert read(counties, columns={"Region": ""}).districts == dealt.districts
    kept = read(counties, rules=Rules(uneven_regions=True))
    assert set(column(kept.districts, "Region")) == {"S0", "S1", "S2"}


def test_a_lists_own_fair_regions_are_kept_unasked(read):
    roster = read(schools(12, 14, 13).replace("School", "Region"))
    assert Counter(column(roster.districts, "Region")) == {"S0": 3, "S1": 3, "S2": 3}


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("Photo consent", "Declined"),
        ("Image release", "Declined"),
        ("Attending the dinner?", "No"),
        ("Lunch status", "Cancelled"),
        ("Refunded", "€0,00"),
        ("Refunded", "0.00 GBP"),
        ("Refunded", "-"),
        ("Cancelled on", "N/A"),
    ],
)
def test_only_a_column_about_attendance_leaves_anyone_out(read, heading, value):
    assert len(read(f'Name,{heading}\nAda,\nBo,"{value}"').delegates) == 2


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Ada Byron\nBo Lin\nCy", ["Ada Byron", "Bo Lin", "Cy"]),
        ("Ada,ada@example.org\nBo,bo@example.org", ["Ada", "Bo"]),
        ("Ada Byron\nBo Lin\nTotal: 2", ["Ada Byron", "Bo Lin"]),
        ("Ada Byron,Student\nBo Lin,Student", ["Ada Byron", "Bo Lin"]),
        ("1;Ada Byron;9B\n2;Bo Lin;9B", ["Ada Byron", "Bo Lin"]),
    ],
)
def test_a_list_with_no_header_keeps_its_first_person(read, text, people):
    assert sorted(column(read(text).delegates, "Name")) == people


def test_what_a_list_with_no_header_leaves_in_doubt_is_asked(read):
    read("Ada\nBo\nCy", 'row 1: error: the list starts with "Ada". Is that a person')
    read("Julia Child\nBo Lin", 'starts with "Julia Child"')
    read("Spring Assembly\n\nBo Lin\nCy Young", 'starts with "Spring Assembly"')
    assert read("Pupils\nAda Byron", "no column of names") is None
    halves = "Ada,Byron,a@example.org\nBo,Lin,b@example.org"
    assert read(halves, 'no header ... --column "Name=Column A+Column B"') is None
    roster = read(halves, columns={"Name": "Column A+Column B"})
    assert column(roster.delegates, "Name") == ["Ada Byron", "Bo Lin"]
