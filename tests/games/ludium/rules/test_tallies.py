"""Counting, voids, typing errors, and when a round is final."""

import shutil

import pytest

from printkit.games.ludium.rules.tally import influence
from tests.support.cli import errors, score_json
from tests.support.ludium import NATIONAL, REGIONAL, column, tally


@pytest.mark.parametrize(
    ("votes", "total", "ip"),
    [(7, 100, 7), (1, 160, 1), (0, 160, 0), (14, 100, 14), (8, 110, 8), (11, 110, 10)],
)
def test_ip_are_the_percentage_rounded_up_in_integers(votes, total, ip):
    assert influence(votes, total) == ip


def test_a_round_worked_by_hand(game):
    results = score_json(game.play(1))
    assert column(results, 1, "votes") == {"11": 3, "12": 1, "13": 0, "21": 2, "22": 2, "23": 0}
    assert column(results, 1, "rank") == {"11": 1, "12": 4, "13": 5, "21": 2, "22": 2, "23": 5}
    assert results["ip"] == {"Oak": 38 + 13, "Elm": 25 + 25, "Ash": 38 + 13, "Fir": 25 + 25}


def test_statements_with_no_votes_are_off_the_next_ballot(game):
    assert list(column(score_json(game.play(2)), 2, "votes")) == ["11", "12", "21", "22"]


@pytest.mark.parametrize("ballot", ["O1 11 21 22", "O1 21", "O1 11 12", "O1 99 99 99 spoilt"])
def test_a_void_ballot_is_handed_in_and_adds_to_nothing(game, ballot):
    results = score_json(game.vote(1, REGIONAL.replace("O1 11 21", ballot)))
    assert results["rounds"][0]["final"]
    assert (tally(results, 1)["valid"], tally(results, 1)["void"]) == (3, ["O1"])
    assert column(results, 1, "ip")["11"] == 34  # 2 of 6


def test_short_ballots_may_count(game):
    game.settings(short_ballots="count").vote(1, "O1 21, O2 11 21")
    assert column(score_json(game), 1, "ip")["21"] == 67


def test_a_sponsored_statement_is_not_a_districts_own(game):
    game.log("1,sponsor,Oak,21").vote(1, "O1 11 21")
    assert tally(score_json(game), 1)["valid"] == 1


@pytest.mark.parametrize(
    ("ballots", "message"),
    [
        ("Z9 11 21", 'A2: error: "Z9" is not in Delegates'),
        ("O1 11 31", "C2: error: statement 31 is not on North's round 1 ballot. Did you mean 13?"),
        ("O1 21 021", "C2: error: statement 021 is typed twice"),
        ("O1 11 21, O1 11 22", "only this one has 22 and only that one has 21"),
        ("O1 11 21, O1 11 21 22 torn", "only this one is marked void"),
        ("R1 11 21", "A2: error: Vera (R1) is a reporter, and has no vote"),
    ],
)
def test_a_typists_slip_is_an_error_with_its_cell(game, ballots, message):
    [error] = errors("score", game.add("delegates", "R1,Vera,,reporter").vote(1, ballots))
    assert error.startswith("ballots/round-1/pile.csv, ")
    assert message in error
    assert not (game / "output").exists()
    assert not (game / "records").exists()


def test_slips_in_several_rounds_and_the_log_come_in_one_run(game):
    game.log("1,sponsor,Oka,21").vote(1, "O1 11 99").vote(2, "O1 11 98, O2 11 13")
    found = errors("score", game)
    assert [error.split(":")[0] for error in found] == [
        "log.csv, C2",
        "ballots/round-1/pile.csv, C2",
        "ballots/round-2/pile.csv, C2",
    ]


def test_a_delegate_may_be_named_if_the_name_is_unique(game):
    game.table("ballots/round-1/a", "Delegate,Vote 1,Vote 2", " ann OAKLEY ,11.0,021")
    assert tally(score_json(game), 1)["missing"] == ["O2", "E1", "E2"]
    [error] = errors("score", game.add("delegates", "E3,Ann Oakley,Elm"))
    assert "Use the code: O1 or E3" in error


def test_a_provisional_round_pays_but_removes_nothing_and_holds_back_the_log(game):
    results = score_json(game.log("2,ip,Fir,,,5,Later").vote(1, "O1 11 21"))
    assert [past["final"] for past in results["rounds"]] == [False]
    assert results["ip"] == {"Oak": 50, "Elm": 50, "Ash": 0, "Fir": 0}


@pytest.mark.parametrize("how", ["close", "later ballots", "no-show", "late arrival"])
def test_ways_for_a_round_to_be_final(game, how):
    game.vote(1, REGIONAL.replace("O2 11 22, ", ""))
    assert not score_json(game)["rounds"][0]["final"]
    if how == "close":
        game.log("1,close")
    elif how == "later ballots":
        game.vote(2, "O1 12 21")
    else:
        game.edit(
            "delegates",
            "Bob Oakley,Oak,,,",
            "Bob Oakley,Oak,," + ("x," if how == "no-show" else ",2"),
        )
    assert score_json(game)["rounds"][0]["final"]


def test_a_ballot_from_outside_from_and_until_counts(game):
    game.edit("delegates", "Bob Oakley,Oak,,,", "Bob Oakley,Oak,,,2").play(1)
    assert tally(score_json(game), 1)["valid"] == 4


def test_a_district_of_no_shows_is_left_out_of_everything(game):
    game.edit("delegates", "Firley,Fir,,", "Firley,Fir,,x").vote(1, "O1 11 21")
    results = score_json(game)
    assert list(results["ip"]) == ["Oak", "Elm", "Ash"]
    assert list(column(results, 1, "votes", "South")) == ["31", "32", "33"]
    assert tally(results, 1, "South")["missing"] == ["A1", "A2"]


def test_a_tally_with_no_valid_ballot_pays_nothing_and_removes_nothing(game):
    game.log("1,power,Ash,31", "1,close").vote(1, "O1 11 21").vote(2, "A1 33 43")
    results = score_json(game)
    assert set(column(results, 1, "bonus", "South").values()) == {0}
    assert len(column(results, 2, "votes", "South")) == 6
    [error] = errors("score", game.log("2,close"))
    assert "the North platform rests on round 2, which has no valid ballot" in error


def test_double_entry_waits_for_a_second_typing_and_a_copy_is_not_one(game):
    game.settings(double_entry=True).play(1)
    shutil.copy(game / "ballots/round-1/pile.csv", game / "ballots/round-1/copy.csv")
    once = tally(score_json(game), 1)
    assert (once["valid"], len(once["missing"])) == (4, 4)
    game.vote(1, ", ".join(reversed(REGIONAL.split(", "))), "second")
    results = score_json(game)
    assert results["rounds"][0]["final"]
    assert tally(results, 1)["valid"] == 4


def test_the_latest_answer_to_a_form_counts(game):
    game.table(
        "ballots/round-1/form",
        "Timestamp,Delegate,Votes",
        "2026-05-01 10:09:00,O1,12;22",
        "2026-05-01 10:01:00,O1,11;21",
    )
    votes = column(score_json(game), 1, "votes")
    assert (votes["12"], votes["11"]) == (1, 0)


def test_a_file_that_repeats_an_earlier_round_is_a_question(game):
    game.vote(1, REGIONAL).vote(2, REGIONAL)
    [error] = errors("score", game)
    assert "round-2/pile.csv: error: every ballot in this file repeats one of round 1" in error


def test_all_tied_at_a_regional_cut_go_through(game):
    results = score_json(game.settings(regional_platform=2).play(2))
    assert results["platforms"] == {"North": ["11", "21", "22"], "South": ["31", "41", "42"]}


def test_only_the_platforms_reach_the_national_ballot(game):
    [error] = errors("score", game.play(2).vote(3, "O1 12 31"))
    assert "statement 12 is not on the round 3 ballot" in error


def test_a_tie_at_the_national_cut_waits_for_tiebreaks(game):
    results = score_json(game.settings(national_platform=5).play())
    assert results["platforms"]["national"] == ["11", "31", "21"]
    assert results["ties"] == {"platform": ["22", "41", "42"]}
    results = score_json(game.log("end,tiebreak,,42"))
    assert results["platforms"]["national"] == ["11", "31", "21", "42"]
    assert results["ties"] == {"platform": ["22", "41"]}
    results = score_json(game.log("end,tiebreak,,41"))
    assert (results["platforms"]["national"][3:], results["ties"]) == (["42", "41"], {})


def test_earlier_national_rounds_break_a_tie_before_the_chair_does(game):
    game.settings(national_platform=4).play().vote(3, NATIONAL.replace("F2 31 21", "F2 31 41"))
    results = score_json(game.log("end,tiebreak,,22"))
    assert results["platforms"]["national"] == ["11", "31", "21", "41"]


def test_more_than_20000_people_are_refused_by_name(game):
    [error] = errors("score", game.add("delegates", *(f"X{n},Name,Oak" for n in range(20_000))))
    assert "row 20002: error: Delegates has more than 20,000 rows, which is the limit" in error


def test_a_cell_that_cannot_be_read_gets_one_message(game):
    [error] = errors("score", game.log("#REF!,early,Oak"))
    assert "A2: error: this cell shows #REF!" in error
