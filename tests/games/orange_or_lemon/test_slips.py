import pytest
from openpyxl import load_workbook

from tests.support import pdf
from tests.support.cli import errors, run, score_json, write_files
from tests.support.orange_or_lemon import convention, vote

MOTIONS = "Motion,Text,James,William\nM1,That we sit,against,for\n"


def words(folder):
    return pdf.text(folder / "output/private/voting-slips.pdf")


def rows(workbook):
    return [row[:2] for row in load_workbook(workbook)["Votes"].values][1:]


def fill(workbook, *figures):
    book = load_workbook(workbook)
    for number, (james, william) in enumerate(figures, 2):
        book["Votes"].cell(number, 3, james)
        book["Votes"].cell(number, 4, william)
    book.save(workbook)


@pytest.mark.parametrize(
    ("stances", "expected"),
    [
        ("for,against", "James’s side is for the motion, and William’s against."),
        ("against,for", "William’s side is for the motion, and James’s against."),
        ("against,against", "Both sides are against the motion"),
        (",against", "William’s side is against the motion. The other has yet to declare."),
        (",", "For the motion: James’s side William’s side"),
    ],
)
def test_a_slip_says_which_side_is_for_the_motion(tmp_path, stances, expected):
    run("ballots", convention(tmp_path, motions=MOTIONS.replace("against,for", stances)))
    assert words(tmp_path).count(expected) == 3


def test_slips_are_for_those_present_with_the_votes_that_they_now_hold(tmp_path):
    convention(tmp_path, "1,absent,Dundee\n2,absent,Atholl\n2,holds,Dundee,,,,12", motions=MOTIONS)
    assert "Absent on day 2, so without slips: Atholl." in run("ballots", tmp_path).stdout
    assert "Atholl" not in words(tmp_path)
    assert "You have 12 votes" in words(tmp_path)
    [error] = errors("ballots", tmp_path, "--for", "atholl")
    assert "Atholl is absent on day 2 (log.csv, B3)" in error
    run("ballots", tmp_path, "--round", 3)
    assert "Atholl" in words(tmp_path)


def test_the_entry_workbook_has_a_row_for_each_slip_and_is_scored(tmp_path):
    convention(tmp_path, "1,absent,Atholl", motions=MOTIONS)
    first, second = (tmp_path / f"votes/slips-{number}.xlsx" for number in (1, 2))
    assert "type the slips into votes/slips-1.xlsx" in run("ballots", tmp_path).stdout
    assert rows(first) == [("M1", "Dundee"), ("M1", "Hamilton")]
    fill(first, (9, None), (1, 4))
    typed = first.read_bytes()
    run("ballots", tmp_path)
    assert not second.exists()
    convention(tmp_path, "1,absent,Atholl\n" + vote("M1"), motions=MOTIONS + "M2,That we rise,,\n")
    [count] = score_json(tmp_path)["votes"]
    assert (count["james"], count["william"]) == (10, 4)
    run("ballots", tmp_path)
    assert (first.read_bytes(), rows(second)) == (typed, [("M2", "Dundee"), ("M2", "Hamilton")])


def test_ready_rows_for_a_motion_that_was_withdrawn_do_no_harm(tmp_path):
    run("ballots", convention(tmp_path))
    assert score_json(convention(tmp_path, motions=MOTIONS))["votes"] == []


def test_a_slip_typed_in_two_files_counts_once_if_they_agree(tmp_path):
    convention(tmp_path, vote("M1"), "M1,Dundee,3,0\nM1,Hamilton,0,1\nM1,Atholl,0,0")
    write_files(tmp_path, {"votes/desk.csv": "Motion,Player,James,William\nM1,Dundee,3,\n"})
    assert score_json(tmp_path)["votes"][0]["james"] == 3
    write_files(tmp_path, {"votes/desk.csv": "Motion,Player,James,William\nM1,Dundee,4,\n"})
    [error] = errors("score", tmp_path, "--json")
    assert "votes/desk.csv, B2: error: Dundee already votes on M1 in votes.csv, row 2" in error


def test_a_new_workbook_never_takes_the_name_of_one_that_has_gone(tmp_path):
    run("ballots", convention(tmp_path, motions=MOTIONS))
    fill(tmp_path / "votes/slips-1.xlsx", (9, 0), (0, 4), (0, 0))
    run("score", convention(tmp_path, vote("M1"), motions=MOTIONS + "M2,That we rise,,\n"))
    (tmp_path / "votes/slips-1.xlsx").unlink()
    assert "the file has gone" in run("ballots", tmp_path).stderr
    assert [path.name for path in (tmp_path / "votes").iterdir()] == ["slips-2.xlsx"]
