"""Events that were last written with records of format 2. Never make these examples again."""

import json

import pytest

from printkit.event.records import Records
from printkit.problems import Problems
from tests.support import pdf
from tests.support.cli import errors, run, snapshot
from tests.support.ludium import Convention, example
from tests.support.polls import event, results
from tests.support.questions import asked

LUDIUM, POLLS = "ludium-records-2-reopened", "polls-records-2-unprinted"
ORANGE = "orange-or-lemon-records-2"


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def fingerprints(folder):
    """Read them from the scanner's maps, which hold what the printed ballots carry."""
    records = Records(folder / "records", Problems())
    maps = (records.get(name) for name in records.formats if name.startswith("layout-"))
    return {one["fingerprint"] for one in maps}


@pytest.mark.parametrize("name", [LUDIUM, POLLS, ORANGE])
def test_opening_writes_nothing_and_publishing_again_corrects_nothing(tmp_path, name):
    folder = example(name, tmp_path)
    before = snapshot(folder)
    run("score", folder, "--json")
    assert snapshot(folder) == before
    for _ in range(2):
        said = run("score", folder)
        assert (said.stderr, "Cause" in said.stdout, "→" in said.stdout) == ("", False, False)
    assert json.loads((folder / "records/published.json").read_bytes())["format"] == 3


def test_a_withdrawn_round_still_knows_why(tmp_path):
    folder = example(LUDIUM, tmp_path)
    edit(folder / "log.csv", "1,sponsor,Fir,11", "2,close")
    run("score", folder, "--accept-loss")
    sheet = pdf.text(folder / "output/public/round-2/changes.pdf")
    assert "A ballot in round 2 was taken back" in sheet and "The closing of round 2" in sheet


@pytest.mark.parametrize(
    ("name", "file", "row", "lost"),
    [
        (LUDIUM, "ballots/round-1/pile.csv", "O2,11,22\n", "1 ballot that round 1 counted"),
        (POLLS, "ballots/P1/a.csv", "V2,A\n", "1 ballot that poll P1 counted"),
        (POLLS, "options.csv", "P1,C,Corn\n", "1 row of Options"),
        (ORANGE, "log.csv", "1,move,Dundee,,A1\n", "1 row of Log"),
    ],
)
def test_what_was_published_can_still_be_missed(tmp_path, name, file, row, lost):
    folder = example(name, tmp_path)
    edit(folder / file, row, "")
    assert lost in errors("score", folder)[0]


def test_a_published_poll_keeps_its_voters_and_a_printed_one_its_answer(tmp_path):
    folder = example(POLLS, tmp_path)
    edit(folder / "voters.csv", "V5,Ed,", "V5,Ed,\nV6,Flo,")
    assert asked(folder) == []  # P2 was edited after printing, and the journal has the answer.
    assert [poll["missing"] for poll in results(folder)["polls"][:2]] == [
        [],
        ["V3", "V4", "V5", "V6"],
    ]


def test_a_ballot_has_the_fingerprint_that_earlier_releases_printed(tmp_path):
    run("ballots", old := example(LUDIUM, tmp_path), "--round", 1)
    run("ballots", new := Convention(tmp_path / "new").folder)
    assert fingerprints(old) == fingerprints(new) == {"9bac25bc0eff82e6", "eef247b3e7e689de"}
    run("ballots", old := example(POLLS, tmp_path), "--round", 3)
    run("ballots", new := event(tmp_path / "polls", "", "", ",,,,yes"), "--round", 3)
    assert fingerprints(old) == fingerprints(new) == {"74e660afb72cbbd0"}
