"""One slip pays once."""

import pytest

from printkit import api
from tests.support.cli import errors, score_json
from tests.support.ludium import Convention
from tests.support.questions import answer, asked

HEADER = "Slip,Round,Action,District,With,Amount,Text,Time"


@pytest.fixture
def log(tmp_path):
    return lambda *lines: Convention(tmp_path).table("log", HEADER, *lines)


@pytest.mark.parametrize(
    "again", ["125", "d125", "D-125", "D 0125", "#125", "Slip D125", "No. 125"]
)
def test_one_number_is_one_slip_however_it_is_spelt(log, again):
    game = log("D125,1,debate,Oak,Elm", f"{again},1,debate,Oak,Elm,,A fine speech")
    assert score_json(game, ["counts once"])["crowns"]["Oak"] == 20


def test_slips_of_two_kinds_may_share_a_number_and_one_slip_may_have_two_lines(log):
    game = log("D125,1,debate,Oak,Elm", "P125,1,press,Oak", "125,1,bribe,Oak")
    assert score_json(game)["crowns"]["Oak"] == 10 + 10 - 5 - 2
    assert score_json(log("7a,1,bribe,Oak", "7b,1,bribe,Oak"))["crowns"]["Oak"] == 6


def test_one_slip_with_two_winners_is_an_error(log):
    [error] = errors("score", log("D125,1,debate,Oak,Elm", "125,1,debate,Elm,Oak"))
    assert "with another District and With" in error


@pytest.mark.parametrize(
    ("lines", "questions"),
    [
        ([",1,debate,Oak,Elm", ",1,debate,Oak,Elm,,A story"], 1),
        (["D1,1,debate,Oak,Elm", ",1,early,Ash", ",01,Debate,oak,ELM"], 1),
        ([",1,press,Oak,,3,,9:30", ",1,press,Oak,,+3,,09:30:00"], 1),
        ([",1,bribe,Oak"] * 3, 2),
        ([",1,debate,Oak,Elm,,One story", ",1,debate,Oak,Elm,,Another"], 0),
        ([",1,bribe,Oak,,,,9:30", ",1,bribe,Oak,,,,9:45"], 0),
        ([",1,bribe,Oak", ",2,bribe,Oak"], 0),
        ([",1,news,,,,Rain", ",1,news,,,,Rain"], 0),
    ],
)
def test_paying_lines_are_a_question_if_no_cell_that_both_fill_in_differs(log, lines, questions):
    assert len(asked(log(*lines), api.results)) == questions


def test_the_line_that_counts_is_the_one_with_the_story(log):
    game = log(",1,debate,Oak,Elm", ",1,debate,Oak,Elm,,A fine speech")
    answer(game.folder, "once")
    screen = api.score(game).files[game / "output/public/screen.html"]
    assert b"A fine speech" in screen
    assert score_json(game)["crowns"]["Oak"] == 20


@pytest.mark.parametrize(
    ("heading", "first", "second", "questions"),
    [
        ("Slip", "n/a", "n/a", 1),
        ("Slip", "?", "", 1),
        ("Slip", "1-12", "11-2", 0),
        ("No.", "1", "2", 1),
        ("Entered by", "Ann", "Bob", 1),
        ("Text", "Best speech", "Best speech.", 1),
        ("Time", "2:30 pm", "14:30", 1),
        ("Stage", "Main", "Side", 0),
    ],
)
def test_what_tells_two_lines_apart(tmp_path, heading, first, second, questions):
    lines = f"1,bribe,Oak,{first}", f"1,bribe,Oak,{second}"
    game = Convention(tmp_path).table("log", f"Round,Action,District,{heading}", *lines)
    assert len(asked(game, api.results)) == questions
    if questions:
        answer(game.folder, "both", api.results)
    assert score_json(game)["crowns"]["Oak"] == 6
