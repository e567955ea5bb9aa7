"""Each way of handing in the same three ballots, through the command line."""

from datetime import datetime

import pytest

from tests.support.cli import errors, score_json
from tests.support.small_event import PILE, SETTINGS, small_event
from tests.support.spreadsheets import xlsx

VOTES = {"204": 3, "101": 1, "102": 1, "205": 1}
FORM = """
    Timestamp,Delegate,Choose two
    3/4/2026 9:00:00,D1,"101 Open a kitchen, 204 Feed, then teach"
    3/4/2026 9:01:00,ZOË,"102 Join rooms 3, 204 and 5, 204 Feed, then teach"
"""
LAST_ANSWER = '    3/4/2026 9:02:00,D3,"204 Feed, then teach, 205 Plant trees"\n'
LONG = "Delegate,Statement\nD1,101\nD2,102\nD3,205\nD1,204\nD2,204\nD3,204"
TURNED = "Statement,D1,D2,D3\n101,x,,\n102,,x,\n204,x,x,x\n205,,,x"


def event(folder, piles, others=()):
    files = {f"ballots/round-1/{name}": content for name, content in piles.items()}
    return small_event(folder, files | dict(others))


def votes_in(results):
    return {s["code"]: s["votes"] for s in results["rounds"][0]["tallies"][0]["statements"]}


@pytest.mark.parametrize(
    "piles",
    [
        {"list.csv": PILE},
        {"grid.csv": "Delegate;101;102;204;205\nD1;x;;x;\nD2;0;1;1;0\nD3;no;no;yes;✓"},
        {"turned.csv": TURNED},
        {"long.csv": LONG},
        {"form.csv": FORM + LAST_ANSWER},
        {"early export.csv": FORM, "late export.csv": FORM + LAST_ANSWER},
        {"a.csv": PILE, "b.csv": LONG, "c.csv": TURNED},
        {"a.csv": FORM, "b.xlsx": xlsx([["Delegate", "Vote 1", "Vote 2"], ["d3", 205.0, "0204"]])},
    ],
    ids=" + ".join,
)
def test_the_same_ballots_give_the_same_tally(tmp_path, piles):
    results = score_json(event(tmp_path, piles))
    assert results["rounds"][0]["final"]
    assert votes_in(results) == VOTES


def test_a_later_answer_counts_though_it_is_in_another_kind_of_export(tmp_path):
    again = [["Timestamp", "Delegate", "Votes"], [datetime(2026, 4, 3, 9, 30), "D1", "205;204;"]]
    folder = event(tmp_path, {"a.csv": FORM + LAST_ANSWER, "b.xlsx": xlsx(again)})
    results = score_json(folder)
    assert votes_in(results) == VOTES | {"101": 0, "205": 2}


@pytest.mark.parametrize(("second", "final"), [(PILE, False), (LONG, True)])
def test_double_entry_needs_a_second_typing_not_a_copy(tmp_path, second, final):
    settings = {"event.toml": SETTINGS + "    double_entry = true"}
    results = score_json(event(tmp_path, {"a.csv": PILE, "b.csv": second}, settings))
    assert (results["rounds"][0]["final"], votes_in(results)) == (final, VOTES)


def test_typings_that_differ_name_both_cells(tmp_path):
    folder = event(tmp_path, {"a.csv": PILE, "b.csv": LONG.replace("D3,205", "D3,101")})
    [error] = errors("score", folder, "--json")
    assert "b.csv, A4" in error
    assert "a.csv, A4" in error


@pytest.mark.parametrize(
    "pile", [{"a.xlsx": b"PK\x03\x04"}, {"a.csv": PILE.replace("D1,101", "D1,#REF!")}]
)
def test_a_pile_that_cannot_be_read_is_not_blamed_on_the_log(tmp_path, pile):
    log = {"log.csv": "Round,Action,District,Statement\n1,close,,\n2,sponsor,Elm,101"}
    [error] = errors("score", event(tmp_path, pile, log), "--json")
    assert error.startswith("ballots/round-1/a.")
