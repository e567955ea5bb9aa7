from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.games.ludium.create import seating
from printkit.games.ludium.create.roster import read_roster
from printkit.problems import Problems
from printkit.voting.codes import starter_codes
from tests.support.spreadsheets import assert_problems, save


@pytest.fixture
def read(tmp_path):
    def read(text, *expected, districts=None):
        problems = Problems()
        roster = read_roster(save(tmp_path / "people.csv", text), districts, problems)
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
    roster = read("""
        Email,Name,District,Region,Role
        ,Ann,Oak,North,
        ,Bob,oak,,Delegate
        ,Cy,Elm,South,
        ,Di,,South,
        ,Ed,Oak,,Reporter
        ,Flo,,,judge
    """)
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


def test_doubts_are_warned_of_and_nobody_is_dropped(read):
    text = "Name,Role,Distrct\nAda,,Oak\nADA,Teacher,Oak"
    warnings = ['"Distrct" is not read', '"ADA" is also in row 2', '"Teacher" is not delegate']
    assert len(read(text, *warnings).delegates) == 2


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
