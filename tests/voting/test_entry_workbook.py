import io

import pytest
from openpyxl import load_workbook

from printkit.sheets.write import with_rows
from printkit.voting.entry_workbook import entry_workbook
from printkit.voting.poll import Option, Poll
from printkit.voting.voters import Directory, Voter
from tests.support.ballot_files import KNOWN, entries_of, piles_of, votes_of
from tests.support.office import resave
from tests.support.spreadsheets import save

VOTERS = [Voter(f"D{number}", "=Name", "Oakham") for number in range(1, 8)]
STATEMENTS = [Option(code, "Oakham", "=1+1") for code in ("101", "204", "305")]
TYPED = [
    {"Delegate": "D1", "Vote 1": 101, "Vote 2": "204"},
    {"Delegate": "D2", "Vote 2": 101},
    {"Delegate": "D3", "Vote 1": 101, "Vote 2": 101},
    {"Delegate": "D4", "Vote 1": 101, "Vote 2": 999},
    {"Delegate": "D5", "Vote 1": 101, "Vote 2": 204, "Extra vote": 305},
    {"Delegate": "D6", "Void": "torn"},
    {"Delegate": "D99", "Vote 1": 204, "Vote 2": 305},
]
ENTRIES = ["101 204", "101", "101 101", "101 999", "101 204 305", "torn", "204 305"]
WRONG_ROUND = "error: printkit made this workbook for round 1 ... Move it to round-1"


def blank():
    poll = Poll(KNOWN.nouns, 1, "1", {}, {}, Directory([], ""), 2, lambda voter, votes: None)
    return entry_workbook(poll, "Thalo", VOTERS, STATEMENTS, "#28507A")


def typed():
    return with_rows(blank(), "Ballots", TYPED, matching="Delegate")


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("entry")
    return resave([save(folder / "a.xlsx", typed())], "xlsx", folder / "resaved")[0]


def test_it_opens_on_the_delegates_under_a_frozen_header():
    sheet = load_workbook(io.BytesIO(blank())).worksheets[0]
    assert (sheet.title, sheet.freeze_panes) == ("Ballots", "D2")
    assert [cell.value for cell in sheet[1]][:5] == [
        "Delegate",
        "Name",
        "District",
        "Vote 1",
        "Vote 2",
    ]
    assert [(cell.value, cell.data_type) for cell in sheet[2]][:2] == [("D1", "s"), ("=Name", "s")]


def test_an_untouched_workbook_has_no_entries_and_repeatable_bytes(tmp_path):
    assert entries_of(tmp_path, blank()) == []
    assert blank() == blank()


def test_what_is_typed_is_read_back(tmp_path, resaved):
    for content in (typed(), resaved.read_bytes()):
        assert [votes for _, votes in votes_of(entries_of(tmp_path, content))] == ENTRIES


def test_the_live_count_is_of_different_known_codes(resaved):
    sheet = load_workbook(resaved, data_only=True)["Ballots"]
    assert [cell.value for cell in sheet["H"][1:10]] == [2, 1, 1, 1, 3, "void", 0, 2, None]


def test_the_round_is_remembered_through_a_resave(tmp_path, resaved):
    book = load_workbook(resaved)
    book["Ballots"].delete_cols(8)
    without_check = io.BytesIO()
    book.save(without_check)
    for content in (typed(), resaved.read_bytes(), without_check.getvalue()):
        assert piles_of(tmp_path, {"round-2/a.xlsx": content}, WRONG_ROUND) == {2: []}


def test_the_round_is_remembered_in_a_csv_of_the_first_sheet(tmp_path):
    header = ",".join(cell.value for cell in load_workbook(io.BytesIO(blank())).active[1])
    assert piles_of(tmp_path, {"round-2/a.csv": header}, WRONG_ROUND) == {2: []}
