"""From marked paper to the score, through the real commands."""

from dataclasses import replace

import pypdfium2
import pytest
from openpyxl import load_workbook

from tests.support import office, pdf, scans
from tests.support.cli import errors, run, snapshot, write_files
from tests.support.polling import PEN


def test_scanned_ballots_are_scored_like_typed_ones(polling):
    result = polling.scan(
        polling.sheet("S1", [212], page=2),
        polling.sheet("N1", [101, 102, 112]),
        polling.sheet("S1", [201, 202]),
    )
    assert "Round 1, 3 pages: 3 read.\n2 ballots: 2 entered." in result.stdout
    assert result.stderr == ""
    votes = dict.fromkeys((101, 102, 112, 201, 202, 212), 1)
    assert polling.tallies() == (votes, [], ["N2", "N3", "N4", "S2"])
    assert not polling.review().exists()


def scribble(sheet):
    sheet.mark(sheet.boxes["104"], PEN)
    sheet.mark(sheet.boxes["104"], PEN, "scribble")


def faintly(sheet):
    sheet.mark(sheet.boxes["104"], replace(PEN, darkness=0.2))


@pytest.mark.parametrize(
    ("crosses", "spoil", "reason"),
    [
        ([101, 102], scribble, "heavier mark than the others at 104"),
        ([101, 102, 103], faintly, "faint or small mark at 104"),
        ([101, 102], lambda s: s.streak(s.boxes["104"]), "streak or crease"),
        ([101, 102, 103], lambda s: s.thumb(s.boxes["108"]), "hidden or unclear at"),
        ([101, 102, 103], lambda s: s.mark(s.boxes["104"], PEN, "ring"), "at 104"),
        ([101, 102, 103, "changed"], None, "I changed my mind"),
        ([101, 102, 103, 104], None, "void: too many votes: 4"),
        ([101, 103, 105], None, "void: too many for their own district"),
        ([], None, "void: too few votes: 0"),
    ],
)
def test_doubt_goes_to_a_person_and_not_into_the_count(polling, crosses, spoil, reason):
    sheet = polling.sheet("N1", crosses)
    if spoil:
        spoil(sheet)
    polling.scan(sheet)
    [(delegate, votes, why)] = polling.rows()
    assert (delegate, votes) == ("N1", [])
    assert reason in why
    assert reason in pdf.text(polling.review())
    assert polling.tallies() == ({}, [], [])


def test_a_hidden_vote_is_not_offered_as_a_void_ballot_and_a_faint_one_is_offered(polling):
    hidden, faint = polling.sheet("N1", [101, 102, 104]), polling.sheet("N2", [101, 102])
    hidden.thumb(hidden.boxes["104"])
    faintly(faint)
    polling.scan(hidden, faint)
    first, second = pdf.page_texts(polling.review())
    assert "There is no reading to confirm." in first
    assert "Read as 3 votes: 101, 102, 104." in second


def test_the_review_pictures_the_page_and_each_doubtful_place(polling):
    sheet = polling.sheet("N1", [101, 102, 103, "changed"])
    scribble(sheet)
    polling.scan(sheet)
    text = pdf.text(polling.review())
    assert "Row 2 of scanned-1.xlsx" in text
    assert "Read as 3 votes: 101, 102, 103." in text
    assert "104 heavier than the rest, left out" in text
    [page] = pdf.document(polling.review())
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 3


def test_a_row_counts_once_it_is_confirmed_in_a_spreadsheet_program(polling, tmp_path):
    polling.scan(
        polling.sheet("N1", [101, 102, 103, "changed"]),
        polling.sheet("N2", [104, 105, 106, "changed"]),
        polling.sheet("N3", [101, 102, 103, 104, 105]),
        polling.sheet("Spare 1", [107, 108, 109]),
    )
    assert [row[0] for row in polling.rows()] == ["N1", "N2", "N3", None]
    book = load_workbook(polling.workbook())
    typed = {"C2": "yes", "F2": 112, "C4": "Yes", "A5": "N4", "C5": "yes"}
    for cell, value in typed.items():
        book["Ballots"][cell] = value
    book.save(tmp_path / "scanned-1.xlsx")
    [saved] = office.resave([tmp_path / "scanned-1.xlsx"], "xlsx", tmp_path / "saved")
    polling.workbook().write_bytes(saved.read_bytes())
    votes = dict.fromkeys((101, 102, 112, 107, 108, 109), 1)
    assert polling.tallies() == (votes, ["N3"], ["N2", "S1", "S2"])


@pytest.mark.parametrize(
    ("answers", "counted"),
    [
        ([" Y ", "X", 1, True, "ok.", "✓"], ["N1", "N2", "N3", "N4", "S1", "S2"]),
        (["no", "?", 0, False, "*", "ye"], []),
    ],
)
def test_confirm_takes_the_usual_ways_of_saying_yes(polling, tmp_path, answers, counted):
    everyone = ["N1", "N2", "N3", "N4", "S1", "S2"]
    sheets = [polling.sheet(who, [101, 102, 103, "changed"]) for who in everyone[:4]]
    for who in everyone[4:]:
        sheets += polling.sheet(who, [201, 202, 203, "changed"]), polling.sheet(who, page=2)
    polling.scan(*sheets)
    book = load_workbook(polling.workbook())
    for row, answer in enumerate(answers, 2):
        book["Ballots"].cell(row, 3).value = answer
    book.save(tmp_path / "scanned-1.xlsx")
    [saved] = office.resave([tmp_path / "scanned-1.xlsx"], "xlsx", tmp_path / "saved")
    polling.workbook().write_bytes(saved.read_bytes())
    assert [who for who, votes, _ in polling.rows() if votes] == counted
    assert sum(polling.tallies()[0].values()) == 3 * len(counted)


def test_compact_and_full_ballots_of_one_round_count_together(polling):
    full = polling.save(polling.sheet("N1", [101, 102, 103]))
    polling.settings('[print]\nballots = "compact"')
    run("ballots", polling.folder)
    doubtful = polling.sheet("N2", [104, 105, 106, "changed"])
    polling.scan(full, polling.sheet("S1", [201, 202, 212]), doubtful)
    assert polling.tallies()[0] == dict.fromkeys((101, 102, 103, 201, 202, 212), 1)
    assert "Voter N2" in pdf.text(polling.review())


def test_scanning_a_pile_twice_changes_nothing(polling):
    sheets = [polling.sheet("N1", [101, 102, 103]), polling.sheet("N2", [104, 105])]
    sheets.append(polling.sheet("S1", [201]))
    files = [polling.save(sheet) for sheet in (*sheets, polling.sheet("Spare 1", [101, 102, 103]))]
    polling.scan(*files)
    before = snapshot(polling.folder)
    assert "4 ballots: 4 already in a workbook." in polling.scan(*files).stdout
    assert snapshot(polling.folder) == before
    # The same paper, through the scanner again.
    assert "3 ballots: 3 already in a workbook." in polling.scan(*sheets).stdout
    assert not polling.workbook(2).exists()


def test_a_deleted_review_or_workbook_is_made_again(polling):
    file = polling.save(polling.sheet("N1", [101, 102]))
    polling.scan(file)
    before = snapshot(polling.folder)
    for made in (polling.review(), polling.workbook()):
        made.unlink()
        polling.scan(file)
        assert snapshot(polling.folder) == before


def test_a_later_scan_leaves_an_edited_workbook_alone(polling):
    first = polling.save(polling.sheet("N1", [101, 102, 103]))
    polling.scan(first)
    book = load_workbook(polling.workbook())
    book["Ballots"]["D2"] = 110
    book.save(polling.workbook())
    edited = polling.workbook().read_bytes()
    polling.scan(first, polling.sheet("N2", [104, 105, 106]))
    assert polling.workbook().read_bytes() == edited
    assert polling.rows(2) == [("N2", [104, 105, 106], "")]
    assert set(polling.tallies()[0]) == {110, 102, 103, 104, 105, 106}


def test_a_ballots_pages_may_come_in_different_runs(polling):
    polling.scan(polling.sheet("S1", [201, 202, 203]))
    [(_, votes, why)] = polling.rows()
    assert (votes, why[:18]) == ([], "Page 2 is missing.")
    polling.scan(polling.sheet("S1", page=2))
    assert polling.rows(2) == [("S1", [201, 202, 203], "")]


def test_a_better_picture_settles_a_hidden_box_but_not_a_doubtful_mark(polling):
    hidden, corrected = polling.sheet("N1", [101, 102, 103]), polling.sheet("N2", [101, 102, 103])
    clear = [polling.save(hidden), polling.save(corrected)]
    hidden.thumb(hidden.boxes["110"])
    corrected.mark(corrected.boxes["changed"], PEN)
    polling.scan(hidden, corrected)
    polling.scan(*clear)
    assert polling.rows(2) == [("N1", [101, 102, 103], "")]


def test_two_different_papers_from_one_delegate_go_to_a_person(polling):
    polling.scan(polling.sheet("N1", [101, 102, 103]), polling.sheet("N1", [104, 105, 106]))
    [(_, votes, why)] = polling.rows()
    assert (votes, why[:42]) == ([], "Two scans of page 1 show different votes. ")


def test_a_second_paper_names_the_row_that_already_counts(polling):
    polling.scan(polling.sheet("N1", [101, 102, 103]))
    result = polling.scan(polling.sheet("N1", [104, 105, 106]))
    assert "scanned-1.xlsx, Ballots, row 2: warning: this ballot of Voter N1" in result.stderr
    assert "An earlier scan counts in row 2 of scanned-1.xlsx" in polling.rows(2)[0][2]


def test_photocopies_of_one_spare_are_different_ballots(polling):
    polling.scan(*(polling.sheet("Spare 1", [101, 102, 103]) for _ in range(2)))
    assert [(who, votes) for who, votes, _ in polling.rows()] == [(None, []), (None, [])]


def test_a_ballot_both_typed_and_scanned_counts_once_or_is_an_error(polling):
    polling.scan(polling.sheet("N1", [101, 102, 103]))
    typed = "Delegate,Vote 1,Vote 2,Vote 3\nN1,103,102,{}\n"
    write_files(polling.folder, {"ballots/round-1/typed.csv": typed.format(101)})
    assert polling.tallies()[0] == {101: 1, 102: 1, 103: 1}
    write_files(polling.folder, {"ballots/round-1/typed.csv": typed.format(104)})
    [error] = errors("score", polling.folder)
    assert "differs from the one at ballots/round-1/scanned-1.xlsx" in error


def test_a_page_of_a_reissued_list_or_another_round_is_named_and_not_counted(polling):
    old, south = polling.sheet("N1", [101, 102, 103]), polling.save(polling.sheet("S1", [201]))
    with (polling.folder / "statements.csv").open("a", encoding="utf-8") as file:
        file.write("\n113,Oak,A late plan")
    run("ballots", polling.folder, "--reissue")
    result = polling.scan(old, polling.sheet("N2", [101, 102, 113]))
    assert "ballot of Voter N1 (N1) from a North list that has since been reissued" in result.stderr
    assert polling.rows() == [("N2", [101, 102, 113], "")]

    write_files(polling.folder, {"log.csv": "Round,Action\n1,close\n"})
    run("ballots", polling.folder)
    result = polling.scan(south)
    assert "page 1 of the ballot of Voter S1 (S1) for round 1, not round 2" in result.stderr
    assert not list(polling.folder.glob("ballots/round-2/scanned-*"))


def test_ballots_on_two_sizes_of_paper_are_read_together(polling):
    a4 = polling.sheet("N1", [101, 102, 103])
    polling.settings('[print]\npaper = "Letter"')
    run("ballots", polling.folder)
    polling.scan(a4, polling.sheet("N2", [110, 111, 112]))
    assert polling.rows() == [("N1", [101, 102, 103], ""), ("N2", [110, 111, 112], "")]


def test_a_list_with_nearly_every_box_filled_in_is_read(polling):
    polling.settings(votes=11, own=6)
    run("ballots", polling.folder, "--reissue")
    polling.scan(polling.sheet("N1", range(101, 112), hand=replace(PEN, style="fill")))
    assert polling.tallies()[0] == dict.fromkeys(range(101, 112), 1)


def test_a_short_ballot_may_count_but_not_from_a_black_and_white_scan(polling):
    polling.settings('short_ballots = "count"')
    run("ballots", polling.folder, "--reissue")
    two_tone = polling.path("two-tone.pdf")
    scans.scanned(polling.sheet("N2", [104]), 200, two_tone=True).save(two_tone, resolution=200)
    result = polling.scan(polling.sheet("N1", [101]), two_tone)
    assert result.stderr == "" and "black-and-white scan" in polling.rows()[0][2]
    assert [row[:2] for row in polling.rows()] == [("N2", []), ("N1", [101])]


def test_a_long_review_comes_in_parts(polling, monkeypatch):
    monkeypatch.setattr("printkit.voting.scan.run.BALLOTS_A_REVIEW", 2)
    polling.scan(*(polling.sheet(code, [101, 102, 103, "changed"]) for code in ("N1", "N2", "N3")))
    parts = polling.review(), polling.review().with_name("scanned-1-review-2.pdf")
    assert [pdf.text(part).count("of scanned-1.xlsx") for part in parts] == [2, 1]
