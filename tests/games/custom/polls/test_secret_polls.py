"""Nothing printed or stored says whose a secret ballot is."""

import re

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, snapshot, write_files
from tests.support.polls import cast, event, first, results, votes

SECRET = ",,,,yes"


def serials(folder):
    pages = pdf.page_texts(folder / "output/public/P1/ballots.pdf")
    return [found[0] for page in pages if (found := re.search(r"\d{6}", page))]


def test_serials_are_random_in_order_of_size_and_the_same_in_a_reprint(tmp_path):
    one, other = (event(tmp_path / name, SECRET) for name in "ab")
    run("ballots", one)
    run("ballots", other)
    assert len(set(serials(one))) == 5 + 3
    assert serials(one) == sorted(serials(one)) != serials(other)
    assert not re.search(r"Ann|V1|worth", pdf.text(one / "output/public/P1/ballots.pdf"))
    before = snapshot(one)
    run("ballots", one)
    assert snapshot(one) == before
    assert "printed for nobody by name" in errors("ballots", one, "--for", "Ann")[0]


def test_a_serial_counts_once_and_must_have_been_printed(tmp_path):
    run("ballots", event(tmp_path, SECRET))
    one, two, *_ = serials(tmp_path)
    sheet = f"Serial,Vote 1,Vote 2\n{one},A\n{one},A\n{two},A,B\n,B"
    write_files(tmp_path, {"ballots/P1/a.csv": sheet})
    found = first(tmp_path)
    assert (found["valid"], found["void"], found["missing"]) == (2, [two], [])
    write_files(tmp_path, {"ballots/P1/a.csv": "Serial,Vote 1\n12,A"})
    assert 'no poll P1 ballot has the serial "12"' in errors("score", tmp_path)[0]
    cast(tmp_path, "A")
    assert "no entry may say whose it is" in errors("score", tmp_path)[0]


@pytest.mark.parametrize(
    "sheet",
    [
        "Vote 1\nA\nA\nB\nA\nC",
        "Voter,Vote 1\n,A\n,A\n,B\n,A\n,C",
        "Serial,Vote 1\n1,A\n2,A\n3,B\n4,A\n5,C",
        "Which crop?\nA Apples\nA Apples\nB Beans\nA Apples\nC Corn",
        "Option\nA\nA\nB\nA\nC",
        "A,B,C\nx,,\nx,,\n,x,\nx,,\n,,x",
        "Timestamp,Crop\n" + "\n".join(f"2027-01-02 10:00:00,{code}" for code in "AABAC"),
    ],
)
def test_entries_need_no_voter_and_a_copy_counts_once(tmp_path, sheet):
    write_files(event(tmp_path, SECRET), {"ballots/P1/a.csv": sheet, "ballots/P1/b.csv": sheet})
    assert votes(tmp_path) == {"A": 3, "B": 1, "C": 1}
    assert results(tmp_path)["provisional"] == []


def test_more_ballots_than_voters_wait_for_the_chair(tmp_path):
    write_files(event(tmp_path, SECRET), {"ballots/P1/a.csv": "Vote 1" + "\nA" * 6})
    assert "6 ballots and only 5 voters" in run("score", tmp_path).stdout
    assert results(tmp_path)["provisional"] == ["P1"]


def test_a_renamed_file_is_no_loss_and_a_deleted_one_is(tmp_path):
    write_files(event(tmp_path, SECRET), {"ballots/P1/a.csv": "Vote 1" + "\nA" * 5})
    run("score", tmp_path)
    moved = (tmp_path / "ballots/P1/a.csv").rename(tmp_path / "ballots/P1/b.csv")
    assert run("score", tmp_path).stderr == ""
    moved.unlink()
    assert "5 ballots that poll P1 counted" in errors("score", tmp_path)[0]
