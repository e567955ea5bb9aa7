import pytest

from tests.support.ballot_files import piles_of, votes_of
from tests.support.spreadsheets import xlsx

PILE = "Delegate,Vote 1\nD1,101"


def test_no_ballots_folder_yet(tmp_path):
    assert piles_of(tmp_path / "absent", {}) == {}


def test_rounds_by_any_spelling_without_litter(tmp_path):
    (tmp_path / "ballots/round-3").mkdir(parents=True)
    (tmp_path / "ballots/New folder").mkdir()
    files = {
        "round-1/a.csv": PILE,
        "Round 02/a.csv": PILE,
        "round-1/.DS_Store": "x",
        "desktop.ini": "x",
    }
    polls = piles_of(tmp_path, files)
    assert {number: votes_of(pile) for number, pile in polls.items()} == {
        1: [("D1", "101")],
        2: [("D1", "101")],
        3: [],
    }


def test_a_copy_has_the_same_source_and_a_second_typing_does_not(tmp_path):
    files = {"round-1/a.csv": PILE, "round-1/b.csv": PILE, "round-1/c.csv": PILE.lower()}
    first, copy, second = piles_of(tmp_path, files)[1]
    assert first.source == copy.source != second.source


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("a.csv", "ballots/a.csv: error: this file is outside every round's folder"),
        ("thalo/a.csv", "ballots/thalo: error: this is no round's folder"),
        ("round-4/a.csv", "ballots/round-4: error: this event has 3 rounds"),
    ],
)
def test_a_file_outside_the_rounds(tmp_path, name, problem):
    assert piles_of(tmp_path, {name: PILE}, problem) == {}


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("b.pdf", PILE, "round-1/b.pdf: error: printkit cannot read this kind of file"),
        ("b.numbers", PILE, "Export To"),
        (".b.xlsx.icloud", "", "still in iCloud"),
        ("b.xlsx", b"PK\x03\x04", "round-1/b.xlsx: error: this workbook is damaged"),
        ("old/b.csv", PILE, "round-1/old: error: files in a folder within"),
        ("b.csv", "Round,Delegate,Vote 1\n1,D1,7\n2,D1,101", "A3: error: this row is for round 2"),
        (
            "b.xlsx",
            {"A": [["Delegate", "Vote 1"]], "Notes": [["x"]]},
            "b.xlsx, Notes ... no header",
        ),
    ],
)
def test_one_unreadable_file_is_reported_and_the_rest_are_read(tmp_path, name, content, problem):
    files = {"round-1/a.csv": PILE, f"round-1/{name}": content, "round-2/a.csv": PILE}
    polls = piles_of(tmp_path, files, problem)
    assert (votes_of(polls[1]), len(polls[2])) == ([("D1", "101")], 1)


def test_ballots_on_a_hidden_sheet_count(tmp_path):
    sheets = {"Empty": [], "Pile": [["Delegate", "Vote 1"], ["D1", 7]]}
    content = xlsx(sheets, lambda book: setattr(book["Pile"], "sheet_state", "hidden"))
    assert votes_of(piles_of(tmp_path, {"round-1/a.xlsx": content})[1]) == [("D1", "7")]
