from datetime import date

import pytest

from printkit.problems import Problems
from printkit.sheets.catalogue import Catalogue
from printkit.sheets.files import contents_of, is_spreadsheet
from printkit.sheets.parsed import ParsedFiles
from printkit.sheets.table import Column, TableSpec
from tests.support.mangling import mangled
from tests.support.spreadsheets import assert_problems, save, xlsx

CHESTS = TableSpec(
    "War chests",
    "",
    (
        Column("Holder", "", required=True),
        Column("Crowns", "", required=True, kind="number"),
        Column("Remark", "", kind="text"),
    ),
)
HEADER, OAK, ELM = ["Holder", "Crowns"], ["Oak", 3], ["Elm", 4]
CSV = "Holder,Crowns\nOak,3\nElm,4\n"
BOTH = [("Oak", "3"), ("Elm", "4")]


def read_table(path, spec, problems):
    return Catalogue(path.parent, ParsedFiles(), problems).table(spec)


@pytest.fixture
def load(tmp_path):
    def load(files, *expected, spec=CHESTS):
        for name, content in files.items():
            save(tmp_path / name, content)
        problems = Problems()
        table = Catalogue(tmp_path, ParsedFiles(), problems).table(spec)
        assert_problems(problems, *expected)
        return [(row["Holder"], row["Crowns"]) for row in table]

    return load


@pytest.mark.parametrize(
    "files",
    [
        {"war-chests.csv": CSV},
        {"WAR_CHESTS.TXT": CSV, "notes.txt": b"\0\1"},
        {"Secret/WarChests.tsv": CSV.replace(",", "\t")},
        {"any.xlsm": {"Other": [["x"]], "war chests": [HEADER, OAK, ELM]}},
        {"war-chests.xlsx": {"Notes": [["x"]], "Sheet2": [HEADER, OAK, ELM]}},
        {"event.xlsx": {"War chests": [HEADER]}, "war-chests.csv": CSV},
    ],
)
def test_where_a_table_may_be(load, files):
    assert load(files) == BOTH


def test_an_absent_table_has_no_place(tmp_path):
    assert Catalogue(tmp_path, ParsedFiles(), Problems()).table(CHESTS).place is None


def test_two_sources_with_rows(load):
    files = {"event.xlsx": {"War chests": [HEADER, OAK]}, "war-chests.csv": CSV}
    load(files, "war-chests.csv: error ... both here and in event.xlsx, War chests")


def test_a_folder_adds_rows(load):
    files = {"war-chests.csv": "Holder,Crowns\nOak,3", "chests/a.xlsx": [HEADER, ELM]}
    spec = CHESTS._replace(folder="chests")
    assert load(files, spec=spec) == BOTH
    load({"chests/b.docx": "x"}, "chests/b.docx: error ... cannot read", spec=spec)


@pytest.mark.parametrize(
    "rows",
    [
        [["Counted on Sunday"], [], HEADER, OAK, ELM],
        [[], [], [], *([None, None, *row] for row in (HEADER, OAK, ELM))],
        [HEADER, [], OAK, [" "], ELM],
        [HEADER, OAK, ["HOLDER", "crowns"], ELM],
        [HEADER, OAK, HEADER[::-1], ELM[::-1]],
        [["Table", " CROWNS", "holder\u00a0"], ["#REF!", 3.0, " Oak"], ["=1+1", 4, "Elm\u00a0"]],
        [HEADER, OAK, ELM, [], [None] * 30 + ["stray"]],
    ],
)
def test_untidy_sheets(load, rows):
    assert load({"war-chests.xlsx": rows}) == BOTH


def test_whole_numbers_as_other_programs_write_them(tmp_path):
    path = save(tmp_path / "war-chests.csv", "Holder,Crowns\n101.0,−3\n1.10,１２")
    problems = Problems()
    table = read_table(path, CHESTS, problems)
    assert [(row["Holder"], row.integer("Crowns", problems)) for row in table] == [
        ("101", -3),
        ("1.10", 12),
    ]


def test_a_broken_number_is_reported_once(tmp_path):
    problems = Problems()
    [row] = read_table(
        save(tmp_path / "war-chests.xlsx", [HEADER, ["Oak", "#REF!"]]), CHESTS, problems
    )
    assert row.integer("Crowns", problems) is None
    assert_problems(problems, "this cell shows #REF!")


def test_merged_hidden_and_filtered_rows_count(load):
    def edit(book):
        book.active.merge_cells("A2:A3")
        book.active.row_dimensions[3].hidden = True
        book.active.auto_filter.ref = "A1:B3"

    content = xlsx([HEADER, OAK, [None, 4]], edit)
    assert load({"war-chests.xlsx": content}) == [("Oak", "3"), ("Oak", "4")]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ([HEADER, ["Oak", "#REF!"]], "Sheet1!B2: error: this cell shows #REF!"),
        ([HEADER, ["Oak", "=1+2"]], "Sheet1!B2: error ... no saved value"),
        ([HEADER, [date(2026, 1, 2), 3]], "Sheet1!A2: error ... into a date"),
        ("Holder,Crowns\n02-Jan,3", "A2: error ... into a date"),
        ([[*HEADER, "Remark"], [*OAK, date(2026, 1, 2)]], "C2: error ... read as 2026-01-02"),
        ([["Holder", "Crwons"], OAK], 'B1: error ... If "Crwons" is that column'),
        ([["Holder", "Gold"], OAK], 'row 1: error ... no column headed Crowns ... "Gold"'),
        ([[*HEADER, "crowns"], OAK], "C1: error: column B is also headed Crowns"),
        ([[*HEADER, "Remarks"], [*OAK, "x"]], 'C1: error ... "Remarks" is not read ... Remark'),
        ([HEADER, [*OAK, "x"]], "C1: error: this column has no heading"),
        ([ELM, HEADER, OAK], "row 1: error: 1 row above the header"),
        (
            "Holder,Crowns,Remark\nOak,3,Feed, then teach",
            "D2: error ... more cells than the header",
        ),
    ],
)
def test_nothing_is_guessed_or_dropped_in_silence(load, content, problem):
    load({"war-chests.csv" if isinstance(content, str) else "war-chests.xlsx": content}, problem)


@pytest.mark.parametrize(
    "files",
    [
        {"war-chest.csv": CSV},
        {"event - War chests.csv": CSV},
        {"war-chests.csv.txt": CSV},
        {"event.xlsx": {"War chsets": [["Who", "What"], OAK]}},
    ],
)
def test_a_near_miss_of_a_name_gets_a_hint(load, files):
    assert load(files, "error ... is not read ... name it War chests") == []


def test_a_sheet_of_something_else_gets_no_hint(load):
    assert load({"event.xlsx": {"Notes": [["a"], ["b"]]}}, spec=CHESTS._replace(name="Votes")) == []


def test_a_copy_beside_the_table_gets_a_hint(load):
    files = {"war-chests.csv": CSV, "war-chests (2).csv": CSV}
    assert load(files, "war-chests (2).csv: error ... are in war-chests.csv already") == BOTH


def test_a_numbers_file_is_not_passed_over(load):
    load({"event.numbers": b"PK"}, "event.numbers: error ... Export To")


@pytest.mark.parametrize(
    "rows",
    [[["Mole", 3]], [["Holders", "Crowns"], ["Mole", 3]], [[*HEADER, "Remark Mole"], [*OAK, 1]]],
)
def test_a_secret_tables_problems_hold_no_values(tmp_path, rows):
    problems = Problems()
    read_table(save(tmp_path / "war-chests.xlsx", rows), CHESTS._replace(secret=True), problems)
    assert list(problems)
    assert not any("Mole" in str(problem) for problem in problems)


def test_a_table_with_no_declared_columns_takes_any_header(tmp_path):
    save(tmp_path / "event.xlsx", {"Towns": [["Town", "Sea"], ["Łeba", "#N/A"]], "Log": []})
    save(tmp_path / "offices.csv", "Office")
    problems = Problems()
    catalogue = Catalogue(tmp_path, ParsedFiles(), problems)
    [row] = catalogue.table(TableSpec("towns", ""))
    assert row.extra("town", problems) == "Łeba"
    assert catalogue.names() == ["Towns", "Log", "offices"]
    assert list(map(str, catalogue.cells_with("Ł"))) == ["event.xlsx, Towns!A2"]
    assert_problems(problems)
    row.extra("Sea", problems)
    assert_problems(problems, "Towns!B2: error: this cell shows #N/A")


def test_litter_is_skipped_and_an_open_workbook_is_noted(tmp_path):
    litter = ["~$a.xlsx", ".~lock.b.ods#", "._a.xlsx", ".DS_Store", "Thumbs.db", "~$gone.xlsx"]
    for name in ["b.ods", "a.xlsx", "C.CSV", "d.pdf", "sub/e.csv", *litter]:
        save(tmp_path / name, "")
    problems = Problems()
    found = filter(is_spreadsheet, contents_of(tmp_path, "here", problems))
    assert [path.name for path in found] == ["a.xlsx", "b.ods", "C.CSV"]
    assert_problems(problems, "here/a.xlsx: note ... is open", "here/b.ods: note ... is open")


def test_a_mangled_table_gives_rows_from_its_own_cells_or_a_placed_problem(tmp_path):
    for content in mangled(b'Title\nHolder,Crowns,Remark\nOak,3,"a, b"\nElm,4,\n', times=300):
        problems = Problems()
        table = read_table(save(tmp_path / "war-chests.csv", content), CHESTS, problems)
        assert all(problem.place.file == "war-chests.csv" for problem in problems)
        assert all(row["Holder"] or row["Crowns"] or row["Remark"] for row in table)


def test_a_file_is_parsed_again_only_when_its_bytes_change(tmp_path):
    files, path = ParsedFiles(), save(tmp_path / "a.csv", CSV)
    first = files.read(path, "a.csv", Problems())
    assert files.read(save(path, CSV), "a.csv", Problems()) is first
    assert len(files.read(save(path, CSV + "Ash,5"), "a.csv", Problems()).sheets[0].lines) == 4
    for problems in (Problems(), Problems()):
        files.read(save(path, b"%PDF"), "a.csv", problems)
        assert_problems(problems, "this file is a PDF")


def test_rows_keep_their_keys_when_sorted_and_edited(tmp_path):
    def keyed(text, spec):
        table = read_table(save(tmp_path / "war-chests.csv", text), spec, Problems())
        return {name: row.place().row for name, row in table.keyed().items()}

    named = CHESTS._replace(identity=("Holder",))
    assert keyed(CSV, named) == {"oak": 2, "elm": 3}
    assert keyed("Crowns,Holder\n9,ELM\n3,Oak", named) == {"oak": 3, "elm": 2}
    assert list(keyed(CSV + "Oak,3", CHESTS)) == ["oak|3", "elm|4", "oak|3#2"]


def test_a_number_in_scientific_form_is_read_only_when_it_is_exact(load):
    rows = load(
        {"war chests.csv": "Holder,Crowns\nOak,4E+00\nElm,1.20E+01\nAsh,1E+01"},
        "B4: error ... may have rounded it",
    )
    assert rows[:2] == [("Oak", "4"), ("Elm", "12")]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("second desk.csv", f"Counted by Ann\n{CSV}", "second desk.csv"),
        ("event.xlsx", {"Sheet2": [HEADER, ELM]}, "event.xlsx, Sheet2"),
        ("war chest/desk.csv", CSV, "war chest"),
    ],
)
def test_a_tables_rows_under_another_name_are_not_passed_over(load, name, content, place):
    files = {"war chests.csv": CSV, name: content}
    assert load(files, f"{place}: error ... not read ... in war chests.csv") == BOTH


def test_a_file_that_only_shares_a_heading_or_has_no_rows_is_left_in_peace(load):
    files = {
        "war chests.csv": CSV,
        "lunch.csv": "Holder,Diet\nOak,fish",
        "spare.csv": "Holder,Crowns",
    }
    assert load(files) == BOTH
