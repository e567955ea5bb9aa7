"""Other spellings of what the rulings on polls and scores name."""

import pytest

from printkit import api
from tests.support import pdf
from tests.support.cli import errors, run, score_json, write_files
from tests.support.questions import answer, asked

POLL = {
    "polls.csv": "Poll,Question,Method\nP,Where?,{}",
    "options.csv": "Poll,Option,Text\nP,A,Park\nP,B,Pool\nP,C,Zoo",
}


def deck(folder, **files):
    named = {f"{name.replace('__', '/')}.csv": text for name, text in files.items()}
    return write_files(folder, {"event.toml": 'game = "deck"', **named})


def poll(folder, ballots, method=""):
    write_files(folder, {name: text.format(method) for name, text in POLL.items()})
    return deck(folder, ballots__P__pile=ballots)


def winners(folder):
    return score_json(folder)["polls"][0]["winners"]


@pytest.mark.parametrize(
    "name", ["Total (all teams)", "Total to date", "Overall", "All", "Σ", "Insgesamt"]
)
def test_a_total_by_any_name_wins_nothing(tmp_path, name):
    folder = deck(tmp_path, scores=f"Holder,Amount\nReds,5\nAll Stars,7\n{name},12")
    assert score_json(folder)["scores"] == {"All Stars": 7, "Reds": 5}


@pytest.mark.parametrize(
    "pair",
    [
        "Fox/Foxes",
        "Company/Companies",
        "Wolf/Wolves",
        "Red/Red Team",
        "Müller/Mueller",
        "Table 1/Table 01",
    ],
)
def test_one_holder_keeps_the_spelling_that_came_first(tmp_path, pair):
    one, other = pair.split("/")
    lines = [f"{one},1", f"{one},2", f"{other},4", f"{other},8", f"{other},16"]
    answer(deck(tmp_path, scores="\n".join(["Holder,Amount", *lines])), "same", api.results)
    assert score_json(tmp_path)["scores"] == {one: 31}


@pytest.mark.parametrize("word", ["accepted", "Approved", "keep", "nil"])
def test_approval_under_void_counts(tmp_path, word):
    assert winners(poll(tmp_path, f"Voter,Vote 1,Void\nV1,A,\nV2,B,{word}\nV3,B,")) == ["B"]


@pytest.mark.parametrize("note", ["spoiled ballot", "Do not count"])
def test_a_note_that_voids_a_ballot_is_a_question(tmp_path, note):
    assert asked(poll(tmp_path, f"Voter,Vote 1,Notes\nV1,A,\nV2,B,{note}"), api.results)


def test_a_priority_column_gives_the_ranks(tmp_path):
    rows = "Voter,Option,Priority\nV1,A,2\nV1,B,1\nV2,A,2\nV2,B,1\nV3,C,1\nV3,A,2"
    assert winners(poll(tmp_path, rows, "rank")) == ["B"]


def test_many_answers_in_a_forms_own_order_are_a_question(tmp_path):
    rows = [f"V{n},{['C;A', 'C;B', 'A;B'][n % 3]}" for n in range(9)]
    [question] = asked(poll(tmp_path, "\n".join(["Voter,Votes", *rows]), "rank"), api.results)
    assert question.kind == "ticks for ranks"


def test_json_asks_who_is_who_too(tmp_path):
    deck(poll(tmp_path, "Voter,Vote 1"), voters="Voter,Name\nV1,Ada\nV2,Ben")
    run("ballots", tmp_path)
    assert errors("score", deck(tmp_path, voters="Voter,Name\nV1,Ben\nV2,Ada"), "--json")


@pytest.mark.parametrize(("choice", "pages"), [("total", 2), ("copy", 3)])
def test_a_total_row_gets_no_handout_unasked(tmp_path, choice, pages):
    write_files(tmp_path, {"handouts/a.md": '+++\neach = "teams"\n+++\n{Team} has {Gold}'})
    answer(deck(tmp_path, teams="Team,Gold\nReds,5\nBlues,6\nTotal,11"), choice, api.kit)
    run("kit", tmp_path)
    [printed] = tmp_path.glob("output/*/handouts/a.pdf")
    assert pdf.text(printed).count(" has ") == pages
