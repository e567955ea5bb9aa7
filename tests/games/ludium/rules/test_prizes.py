"""The ending. Played plainly, the districts have: Oak 178, Elm 152, Ash 152, Fir 128."""

from tests.support.cli import errors, run, score_json
from tests.support.ludium import ELECTIONS


def prizes(game):
    return score_json(game)["prizes"]


def test_the_stars_holder_is_passed_over_for_the_chalice(game):
    results = score_json(game.play().elect("O1").log("end,ip,Ash,,,1,Style"))
    assert results["ip"] == {"Oak": 178, "Elm": 152, "Ash": 153, "Fir": 128}
    assert results["prizes"] == {"star": "Oak", "chalice": "Ash", "sacks": None}


def test_a_tie_for_the_chalice_waits_for_a_tiebreak(game):
    results = score_json(game.play().elect("O1").log("end,tiebreak,Fir"))
    assert (results["prizes"]["chalice"], results["ties"]) == (None, {"chalice": ["Elm", "Ash"]})
    assert prizes(game.log("end,tiebreak,Ash", "end,tiebreak,Elm"))["chalice"] == "Ash"


def test_the_chalice_waits_for_the_speaker_unless_there_is_no_race(game):
    assert prizes(game.play())["chalice"] is None
    assert prizes(game.settings(speaker_race=False)) == {
        "star": None,
        "chalice": "Oak",
        "sacks": None,
    }


def test_an_agent_as_speaker_gives_koithuo_the_star_and_frees_the_district(game):
    game.play().elect("O1").koithuo("O1", "none")
    assert prizes(game) == {"star": "Koithuo", "chalice": "Oak", "sacks": None}


def test_an_advisor_earns_10_and_30_more_with_the_speaker(game):
    game.play().roll_calls(*ELECTIONS).log("3,advisor,Oak,,F1", "3,advisor,Ash,,E1")
    assert [score_json(game)["ip"][name] for name in ("Fir", "Elm")] == [138, 162]
    assert [score_json(game.elect("O1"))["ip"][name] for name in ("Fir", "Elm")] == [168, 162]


def test_koithuo_earns_each_matched_platform_statement_once_and_its_agents_awards(game):
    game.play().elect("O1").koithuo("F1", "11", "011", "21").log(
        "3,advisor,Oak,,F1", "4,power,Oak,11"
    )
    results = score_json(game)
    assert results["koithuo_ip"] == 4 * 38 + 2 + 40
    assert (results["ip"]["Fir"], results["prizes"]["chalice"]) == (168, "Koithuo")


def test_a_veto_takes_a_statement_from_koithuo_but_not_from_its_district(game):
    game.play().elect("A1").koithuo("F1", "11", "99").log("end,veto,,11,99,,Instead")
    results = score_json(game)
    assert results["platforms"]["national"] == ["99", "31"]
    assert (results["koithuo_ip"], results["ip"]["Oak"]) == (0, 178)


def test_a_veto_is_judged_after_all_tiebreaks(game):
    game.settings(national_platform=4).play().elect().log("end,veto,,42,99,,Instead")
    assert "not settled" in errors("score", game)[0]
    assert score_json(game.log("end,tiebreak,,42"))["platforms"]["national"][-1] == "99"


def test_the_chalice_waits_for_every_match(game):
    assert prizes(game.play().elect("A1").koithuo("F1", "none", ""))["chalice"] is None


def test_with_only_one_secret_table_the_prizes_wait_and_score_says_why(game):
    game.play().elect("A1").koithuo("F1")
    assert prizes(game) == {"star": None, "chalice": None, "sacks": None}
    assert "the secret Koithuo table has no statements" in run("score", game).stdout


def test_sacks_wait_for_every_count_and_equals_share_a_pick(game):
    game.settings(sacks=2).play().elect("A1").koithuo("F1", "none").add(
        "delegates", "R1,Vera,,reporter"
    )
    assert (
        prizes(game.chests(Oak=99, Ash=99, Elm=4, Fir=9, Koithuo=4, Reporters=""))["sacks"] is None
    )
    assert prizes(game.chests(Elm=4, Fir=9, Koithuo=4, Reporters=0))["sacks"] == [
        {"pick": 1, "holder": "Fir", "crowns": 9},
        {"pick": 2, "holder": "Elm", "crowns": 4},
        {"pick": 2, "holder": "Koithuo", "crowns": 4},
    ]


def test_a_holder_is_counted_once(game):
    [error] = errors("score", game.chests(Oak=1).add("war-chests", "oak,2"))
    assert error.startswith("war-chests.csv, A3: error: Oak is counted twice")
