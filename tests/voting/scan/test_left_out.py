"""What the scanner could not count is never left out of a final count unasked."""

import pytest
from openpyxl import load_workbook

from printkit.live import entries
from tests.desk.test_scans import faint, offered, settle, upload
from tests.support.cli import run, write_files
from tests.support.desk import local_desk  # noqa: F401
from tests.support.questions import answer, asked

pytestmark = pytest.mark.slow
PILE = "Delegate,Vote 1,Vote 2,Vote 3\n"


@pytest.fixture
def desk_on(request):
    return request.getfixturevalue("local_desk")


def close(polling, *rows):
    typed = PILE + "\n".join(["N4,107,108,109", *rows])
    files = {"log.csv": "Round,Action\n1,close", "ballots/round-1/typed.csv": typed}
    return write_files(polling.folder, files)


def type_into(polling, number=1, **cells):
    book = load_workbook(polling.workbook(number), data_only=True)
    for cell, value in cells.items():
        book["Ballots"][cell] = value
    book.save(polling.workbook(number))


@pytest.mark.parametrize("kind", ["streak", "crease", "dash"])
def test_a_line_that_ends_in_a_box_is_no_vote(polling, kind):
    sheets = [polling.sheet(who, [101, 102]) for who in ("N1", "N2", "N3", "N4")]
    for sheet in sheets:
        sheet.broken_streak(sheet.boxes["108"], kind)
    polling.scan(*sheets)
    assert [votes for _, votes, _ in polling.rows()] == [[]] * 4
    assert sum("streak or crease" in why for *_, why in polling.rows()) >= 3


@pytest.mark.parametrize("again", ["the same file", "the same paper", "a clean paper"])
def test_a_scan_that_was_set_aside_can_be_scanned_again(polling, desk_on, again):
    desk, first = desk_on(polling.folder), faint(polling, "N1", [101, 102], "104")
    upload(desk, first)
    settle(desk, *offered(desk), aside="")
    assert offered(desk) == []
    if again == "a clean paper":
        upload(desk, faint(polling, "N1", [101, 102, 104]))
    else:
        upload(desk, first if again == "the same file" else faint(polling, "N1", [101, 102], "104"))
        settle(desk, *offered(desk), aside="")
        assert offered(desk) == []
        assert desk.save(entries.undo(desk.live.current.entries[-1])).ok
        settle(desk, *offered(desk), Votes="101 102", mark_0="1")
    assert offered(desk) == []
    assert polling.tallies()[0] == {101: 1, 102: 1, 104: 1}


@pytest.mark.parametrize("how", ["press", "no", "typed"])
def test_a_round_does_not_end_unasked_without_a_doubtful_scan(polling, how):
    polling.scan(faint(polling, "N1", [101, 102], "104"))
    assert asked(polling.folder) == []
    [question] = asked(close(polling))
    assert "Voter N1" in question.message and question.place.cell == "C2"
    if how == "press":
        answer(polling.folder, "leave")
    elif how == "no":
        type_into(polling, C2="No")
    else:
        close(polling, "N1,101,102,104")
    run("score", polling.folder)
    assert (101 in polling.tallies()[0]) == (how == "typed")


def test_a_second_paper_is_asked_about_although_the_first_counts(polling):
    polling.scan(polling.sheet("N1", [101, 102, 103]))
    polling.scan(polling.sheet("N1", [104, 105, 106]))
    assert "an earlier scan of theirs counts" in answer(close(polling), "leave").message
    assert set(polling.tallies()[0]) == {101, 102, 103, 107, 108, 109}


def test_a_correction_typed_without_confirming_is_asked_about(polling):
    polling.scan(polling.sheet("N1", [101, 102, 103, "changed"]))
    type_into(polling, F2=104)
    assert answer(close(polling), "typed").kind == "unconfirmed scan"
    assert polling.tallies()[1] == ["N1"]


@pytest.mark.parametrize("how", ["press", "delete", "desk"])
def test_a_round_does_not_end_unasked_with_a_file_unread(polling, desk_on, how):
    desk = desk_on(polling.folder)
    upload(desk, ("pile.pdf", b"%PDF-1.7 and no more"))
    assert asked(polling.folder) == []
    [question] = asked(close(polling))
    assert "scans/pile-" in question.message
    if how == "press":
        answer(polling.folder, "none")
    elif how == "delete":
        (polling.folder / question.place.file).unlink()
    else:
        mark = desk.chair.get("/scans").text.partition('id="page-')[2][:12]
        desk.chair.post("/scans/noted", data={"mark": mark})
    assert asked(polling.folder) == []


def test_an_unread_page_raises_no_question_once_its_ballot_is_in(polling):
    torn = polling.sheet("N2", [101, 102, 103])
    torn.pixels[1500:] = 255
    polling.scan(torn)
    assert [question.kind for question in asked(close(polling))] == ["unread scan"]
    assert asked(close(polling, "N2,101,102,103")) == []


def test_a_poll_of_any_game_asks_too(tmp_path, desk_on):
    tables = {
        "event.toml": 'game = "deck"',
        "voters.csv": "Voter,Name\nV1,Ada\nV2,Ben",
        "polls.csv": "Poll,Question\nP1,Which?",
        "options.csv": "Poll,Option,Text\nP1,A,This\nP1,B,That",
    }
    run("ballots", write_files(tmp_path, tables))
    upload(desk_on(tmp_path), ("pile.pdf", b"%PDF-1.7 and no more"))
    ended = {"ballots/P1/typed.csv": "Voter,Vote 1\nV1,A", "log.csv": "Action,Poll\nclose,P1"}
    assert answer(write_files(tmp_path, ended), "none").kind == "unread scan"
    run("score", tmp_path)
