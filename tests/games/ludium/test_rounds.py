"""An issued ballot stands, and corrections are published as revisions."""

import shutil

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, score_json, snapshot
from tests.support.ludium import NATIONAL, REGIONAL, column

BALLOT = "output/public/round-{}/ballots-north.pdf"


def test_running_ballots_again_reprints_the_recorded_list(game):
    run("ballots", game)
    first = snapshot(game / "output")
    game.edit("statements", "Plan 1 of Oak", "Changed").add("statements", "14,Oak,Late")
    shutil.rmtree(game / "output")
    assert "printed without statement 14" in run("ballots", game).stderr
    assert snapshot(game / "output") == first


def test_reissue_replaces_the_list_until_a_ballot_is_entered(game):
    run("ballots", game)
    workbook = (game / "ballots/round-1/north.xlsx").read_bytes()
    run("ballots", game.log("1,resubmit,,13,14,,A better plan"), "--reissue")
    assert "A better plan" in pdf.text(game / BALLOT.format(1))
    assert (game / "ballots/round-1/north.xlsx").read_bytes() == workbook
    assert (game / "ballots/round-1/north-reissue-1.xlsx").exists()
    [error] = errors("ballots", game.vote(1, "O1 14 21"), "--reissue")
    assert "its list stands" in error


def test_results_show_the_wording_that_was_voted_on(game):
    run("ballots", game)
    run("score", game.log("1,amend,,11,,,Reworded").play(2))
    assert "Plan 1 of Oak" in pdf.text(game / "output/public/round-1/results-north.pdf")
    assert "Reworded" in pdf.text(game / "output/public/round-2/results-north.pdf")


def test_a_merger_in_mid_vote_waits_a_round(game):
    run("ballots", game)
    game.log("1,merge,,11,22").play(1).vote(2, "O2 11 21")
    results = score_json(game, ["already printed with statement 22, so this line waits a round"])
    assert column(results, 1, "votes")["22"] == 2
    assert list(column(results, 2, "votes")) == ["11", "12", "21"]
    assert results["ip"]["Elm"] == 50 + 50 + 50


def test_lines_that_name_a_waiting_code_wait_too(game):
    run("ballots", game)
    game.log("1,resubmit,,12,14,,New", "1,sponsor,Fir,14").play(1).vote(2, "O1 14 21")
    results = score_json(game, ["printed without statement 14", "14 is not on the ballot yet"])
    assert results["ip"]["Fir"] == 50 + 50


def test_a_waiting_line_that_no_longer_makes_sense_lapses_with_those_that_follow_it(game):
    run("ballots", game)
    game.log("1,resubmit,,13,14,,New", "2,sponsor,Fir,14").play(1)
    results = score_json(game, ["waits a round", "now lapses", "lapses too"])
    assert results["crowns"]["Oak"] == 10


def test_a_wrong_line_is_an_error_even_when_it_would_wait(game):
    run("ballots", game)
    [error] = errors("score", game.log("1,resubmit,,99,14,,New"))
    assert "there is no statement 99" in error


def test_a_correction_changes_ip_but_not_recorded_removals(game):
    run("ballots", game.play(1))
    results = score_json(
        game.edit("ballots/round-1/pile", "E2,12,22", "E2,13,22").vote(2, "O1 12 21")
    )
    assert column(results, 1, "ip")["13"] == 13
    assert list(column(results, 2, "votes")) == ["11", "12", "21", "22"]


def test_a_correction_does_not_change_recorded_platforms(game):
    run("ballots", game.play(2))
    game.vote(2, REGIONAL.replace("O2 11 22", "O2 12 21")).vote(3, NATIONAL)
    results = score_json(game)
    assert column(results, 2, "rank")["22"] == 4
    assert results["platforms"]["North"] == ["11", "21", "22"]


def test_a_printed_statement_survives_the_loss_of_its_row(game):
    run("ballots", game)
    game.edit("statements", "11,Oak,Plan 1 of Oak\n", "").play(1)
    results = score_json(game, ["Oak has 2 opening statements", "was printed, so it stays in play"])
    assert results["ip"]["Oak"] == 51


def test_a_walk_in_does_not_reopen_a_round_that_the_next_ballot_rests_on(game):
    run("ballots", game.play(1))
    assert score_json(game.add("delegates", "O3,Cy Oakley,Oak"))["rounds"][0]["final"]


def test_the_next_ballot_is_not_printed_while_a_round_is_provisional(game):
    [error] = errors("ballots", game.vote(1, REGIONAL.replace("O2 11 22, ", "")), "--round", 2)
    assert "round 1 is not final, and waits for O2" in error


@pytest.mark.parametrize("rules", [{"votes_per_ballot": 7}, {"votes_per_ballot": 5}])
def test_a_list_that_allows_no_valid_ballot_is_refused(game, rules):
    found = errors("ballots", game.settings(**rules))
    assert "delegates of Oak and Elm could not cast a valid ballot" in found[0]
    assert not (game / "records").exists()


def test_a_revision_rises_only_when_published_figures_change(game, monkeypatch):
    run("score", game.vote(1, "O1 11 21"))
    assert "PROVISIONAL" in pdf.text(game / "output/control/round-1/results-north.pdf")
    assert not (game / "output/public/round-1").exists()
    run("score", game.play(1))
    assert not (game / "output/control/round-1/results-north.pdf").exists()
    published = snapshot(game / "output")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800003600")
    run("score", game.vote(1, ", ".join(reversed(REGIONAL.split(", ")))))
    sheet = "public/round-1/results-north.pdf"
    assert (game / "output" / sheet).read_bytes() == published[sheet]
    assert "Round 1 · Revision 1 · 2027-01-15 08:00 Page 1 of 1" in pdf.text(published[sheet])

    said = run("score", game.edit("ballots/round-1/pile", "E1,11,21", "E1,11,12")).stdout
    assert "Oak 51 → 63 and Elm 50 → 38" in said
    assert "Revision 2 · 2027-01-15 09:00" in pdf.text(game / "output" / sheet)
    assert "Oak 51 63 +12" in pdf.lines(game / "output/public/round-1/changes.pdf")


def test_lines_that_a_waiting_merger_would_undo_wait_behind_it(game):
    run("ballots", game)
    game.log("1,merge,,11,21,,Merged", "1,amend,,11,,,Last word", "1,unsponsor,Elm,11").play(1)
    run("ballots", game)
    assert "Last word" in pdf.text(game / BALLOT.format(2))
    results = score_json(game.vote(2, "O1 11 22"), ["waits a round"] * 3)
    assert results["ip"]["Elm"] == 50 + 50


def test_a_veto_of_a_statement_whose_line_lapsed_is_an_error(game):
    run("ballots", game.play(3).elect())
    game.play().log("4,resubmit,,11,14,,New", "end,veto,,14,99,,Other")
    assert "there is no statement 14" in errors("score", game)[0]


def test_an_empty_list_is_never_issued(game):
    game.table("statements", "Code,District,Text").log("1,close,,,,,,Nobody came")
    assert "no statements to vote on" in errors("ballots", game, "--round", 1)[0]


def test_a_printed_statement_needs_a_district_to_pay(game):
    run("ballots", game)
    game.edit("statements", "11,Oak,Plan 1 of Oak\n", "")
    for table in ("districts", "delegates", "statements"):
        game.edit(table, "Oak,", "Oakham,")
    assert "was printed as Oak's, which is not in Districts" in errors("score", game)[0]


def test_a_reprint_goes_when_its_list_is_replaced(game):
    run("ballots", game)
    run("ballots", game, "--for", "E1")
    [reprint] = game.folder.glob("output/public/reprints/*")
    said = run("ballots", game.log("1,amend,,11,,,Reworded")).stderr
    assert "with the old wording of statement 11" in said
    assert reprint.exists()
    run("ballots", game, "--reissue")
    assert not reprint.exists()


def test_changes_to_the_latest_standings_and_the_platform_are_listed(game):
    game.settings(national_platform=4).play().elect()
    run("score", game.edit("ballots/round-3/pile", "O1,11,31", "O1,11,41"))
    game.edit("ballots/round-3/pile", "O1,11,41", "O1,11,22").log("end,ip,Ash,,,50,Style")
    said = run("score", game).stdout
    assert "Standings, revision 2: Ash 146 → 196." in said
    assert "The national platform has changed: 22: none → 4th and 41: 4th → none." in said
