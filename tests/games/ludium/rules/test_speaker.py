"""Roll calls, in one region of ten districts, T0 to T9."""

import pytest

from tests.support.cli import errors, score_json
from tests.support.questions import answer


@pytest.fixture
def ten(game):
    game.table("districts", "District,Region,Nominee", *(f"T{n},West,N{n}" for n in range(10)))
    game.table("delegates", "Code,Name,District", *(f"N{n},Nominee {n},T{n}" for n in range(10)))
    return game.table("statements", "Code,District,Text")


def call(ballot, votes, election="West"):
    """`votes` has a character for each district: the number of its choice, or - to abstain."""
    answers = ("abstain" if vote == "-" else f"N{vote}" for vote in votes)
    return [f"{election},{ballot},T{n},{answer}" for n, answer in enumerate(answers)]


def winners(game, *rows):
    return score_json(game.roll_calls(*rows))["elections"]


def test_exactly_30_percent_loses_ballot_1_and_wins_ballot_2(ten):
    assert winners(ten, *call(1, "00011-----")) == {}
    assert winners(ten, *call(1, "00011-----"), *call(2, "00011-----")) == {"West": "N0"}
    assert score_json(ten)["crowns"]["T0"] == 30


def test_over_30_percent_wins_at_once_but_only_with_the_lead(ten):
    assert winners(ten, *call(1, "0000111---")) == {"West": "N0"}
    assert winners(ten, *call(1, "00001111--")) == {}


def test_exactly_half_the_nation_is_not_enough(ten):
    regional = "West,declared,,T0"
    assert "national" not in winners(ten, regional, *call(1, "00000-----", "national"))
    assert winners(ten, regional, *call(1, "000000----", "national"))["national"] == "N0"


def test_a_ballot_counts_only_when_every_district_has_answered(ten):
    nine = call(1, "000000000")
    assert winners(ten, *nine) == {}
    assert winners(ten, *nine, "West,1,T9,pass") == {}
    assert winners(ten, *nine, "West,1,T9,withdraws") == {}
    assert winners(ten, *nine, "West,1,T9,pass", "West,1,T9,pass") == {"West": "N0"}
    assert winners(ten, *nine, "West,1,T9,pass", "West,1,T9,Nominee 3") == {"West": "N0"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["West,1,T0,T1", "West,1,T0,T2"], "C3: error: T0 has already answered"),
        (["West,1,T1,withdraws", "West,1,T0,N1"], 'D3: error: "N1" is not standing'),
        (["West,declared,,N0", "national,1,T0,N1"], 'D3: error: "N1" is not standing'),
        (["West,declared,,N0", "national,declared,,N1"], 'D3: error: "N1" is not standing'),
        (["West,declared,,N0", "West,declared,,N1"], "B3: error: a winner is already declared"),
        (["West,declared,T0,"], "D2: error: Vote is blank"),
        (["Wets,1,T0,N1"], "Did you mean West?"),
        (["West,first,T0,N1"], "B2: error: Ballot must be a number from 1, or declared"),
    ],
)
def test_slips_in_a_roll_call(ten, rows, message):
    [error] = errors("score", ten.roll_calls(*rows))
    assert message in error


def test_a_skipped_ballot_number_is_a_question(ten):
    ten.roll_calls(*call(2, "000-------"))
    assert "there is a ballot 2 but no ballot 1" in answer(ten, "stands").message
    assert score_json(ten)["elections"]


def test_a_national_ballot_before_a_region_has_chosen_is_a_question(game):
    rows = "North,declared,,O1", "national,1,Oak,O1"
    assert "Nominee from South" in errors("score", game.roll_calls(*rows))[0]
    assert score_json(game.elect().roll_calls(*rows, "national,declared,,O1"))["elections"] == {
        "North": "O1",
        "national": "O1",
    }
