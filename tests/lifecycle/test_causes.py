"""The room and the desk hear of people and slips, and of no file, cell or secret."""

import re

import pytest

from printkit.commands.opening import open_game, planning
from printkit.games.base import Publishing
from tests.support import pdf
from tests.support.cli import run, write_files
from tests.support.ludium import Convention
from tests.support.orange_or_lemon import convention, slips
from tests.support.polls import cast, event


def at_desk(folder):
    with planning(folder) as plan:
        said = "\n".join(open_game(plan).score(Publishing(at_desk=True)).corrections)
    assert not re.search(r"\.csv|row \d|a row of|desk entry", said)
    return said


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            "Fir's sponsorship of 11 was taken back.|A ballot in round 1 was corrected (2 in all).|"
            "Elm's award of 7 IP was corrected to “Elm's award of 9 IP”.",
        ),
        ("de", "Unterstützung von Fir für 11: zurückgenommen."),
    ],
)
def test_ludiums_changes_sheet_names_slips_but_no_voter_or_secret(tmp_path, language, expected):
    game = Convention(tmp_path).play(1).koithuo("O1", "")
    settings = game / "event.toml"
    settings.write_text(f'language = "{language}"\n{settings.read_text("utf-8")}', "utf-8")
    run("score", game.log("1,ip,elm,,,7,Style", "1,bribe,Ash", "1,sponsor,Fir,11"))
    game.edit("log", "7,Style", "9,Style").edit("log", "Ash", "Oak")
    game.edit("log", "1,sponsor,Fir,11\n", "").koithuo("O1", "11")
    game.edit("ballots/round-1/pile", "O1,11", "O1,12").edit(
        "ballots/round-1/pile", "F2,32", "F2,33"
    )
    said = at_desk(game)
    assert "Ann Oakley's ballot in round 1 was corrected" in said
    assert "Fir's sponsorship of 11 was taken back" in said
    run("score", game, "--accept-loss")
    sheet = pdf.text(game / "output/public/round-1/changes.pdf")
    assert [line for line in expected.split("|") if line not in sheet] == []
    assert not re.search("csv|Oakley|O1|Firley|[Bb]ribe|Koithuo|Agent", sheet)
    assert "Free the harbour" not in (game / "records/sources.json").read_text("utf-8")


def test_polls_name_a_score_and_a_voter_unless_they_are_secret(tmp_path):
    files = {"scores.csv": "Holder,Amount\nChad,1", "ballots/P2/a.csv": "Serial,Vote 1\n77,A"}
    cast(
        event(tmp_path, "", ",,,,yes", files=files | {"log.csv": "Action,Poll\nclose,P2"}), *"AAABB"
    )
    run("score", tmp_path)
    cast(tmp_path, *"ABABB")
    write_files(tmp_path, {"scores.csv": "Holder,Amount\nChad,2"})
    write_files(tmp_path, {"ballots/P2/a.csv": "Serial,Vote 1\n77,B"})
    said = at_desk(tmp_path)
    assert "Bo's ballot in poll P1 was corrected" in said
    assert "A ballot in poll P2 was corrected" in said and "77" not in said
    assert "Chad's score of 1 was corrected to “Chad's score of 2”" in said


def test_secret_scores_are_not_stored_in_words(tmp_path):
    run("score", event(tmp_path, files={"secret/scores.csv": "Holder,Amount\nChad,1"}))
    assert "Chad" not in (tmp_path / "records/sources.json").read_text("utf-8")


def test_orange_or_lemon_names_the_player(tmp_path):
    run("score", convention(tmp_path, "1,vote,,,,M1", slips("M1", 3)))
    said = at_desk(convention(tmp_path, "1,vote,,,,M1\n1,absent,Atholl", slips("M1", 4)))
    assert "Dundee's slip on M1 was corrected" in said


def test_a_slip_that_still_reads_the_same_is_not_corrected_to_itself(tmp_path):
    game = Convention(tmp_path).play(2)
    run("score", game.log("1,sponsor,Fir,11"))
    game.edit("log", "1,sponsor", "2,sponsor")
    assert "Fir's sponsorship of 11 was corrected." in at_desk(game)
    run("score", game)
    sheet = pdf.text(game / "output/public/round-1/changes.pdf")
    assert "Fir's sponsorship of 11 was corrected." in sheet
