"""The keypad's routes, and the settling of ballots that differ."""

import re
import uuid

import pytest

from printkit.live import entries
from tests.support.cli import errors, score_json
from tests.support.desk import text_of
from tests.support.ludium import REGIONAL, Convention, column


def typed(client, ballot, void="", poll="1", id=None):
    voter, *votes = ballot.split()
    sent = {"id": id or uuid.uuid4().hex, "poll": poll, "voter": voter, "votes": votes}
    return client.post("/keypad/ballot", json={**sent, "void": void})


def outcome(client, ballot, **more):
    return typed(client, ballot, **more).json["outcome"]


def settle(client, keep, page=None):
    page = page or client.get("/keypad/differences")
    seen = re.search(r'name="seen" value="(\w+)"', page.text)[1]
    sent = {"id": uuid.uuid4().hex, "seen": seen, "keep": keep, "poll": "1"}
    return client.post("/keypad/differences", data=sent)


def received(game):
    return {code: votes for code, votes in column(score_json(game), 1, "votes").items() if votes}


def test_a_typed_pile_scores_as_a_spreadsheet_does(game, local_desk, tmp_path):
    client = local_desk(game).scorekeeper
    assert {outcome(client, ballot) for ballot in REGIONAL.split(",")} == {"saved"}
    assert score_json(game) == score_json(Convention(tmp_path / "other").play(1))
    assert "Round 1 is final" in text_of(client.get("/keypad?poll=1"))
    assert "Keypad · Round 2" in text_of(client.get("/keypad"))


def test_a_ballot_sent_again_is_stored_once_whoever_sends_it(game, local_desk):
    desk = local_desk(game.settings(double_entry=True))
    for client in (desk.scorekeeper, desk.scorekeeper, desk.chair):
        assert outcome(client, "O1 11 21", id="same") == "once"
    assert len(desk.live.current.entries) == 1


def test_a_void_ballot_is_saved_with_its_reason(game, local_desk):
    client = local_desk(game).scorekeeper
    assert "own district: 2" in typed(client, "O1 11 12").json["why"]
    assert "Torn" in typed(client, "O2 11", void="Torn").json["why"]
    assert "2 of 8 handed in" in text_of(client.get("/keypad/progress?poll=1"))
    assert received(game) == {}


@pytest.mark.parametrize(
    ("ballot", "message"),
    [("O1 11 31", "31 is not on North's"), ("Z9 11 21", "not in Delegates"), ("O1", "no votes")],
)
def test_a_typists_slip_is_refused(game, local_desk, ballot, message):
    desk = local_desk(game)
    answer = typed(desk.scorekeeper, ballot)
    assert answer.status_code == 422 and message in answer.json["problems"][0]["message"]
    assert desk.live.current.entries == []


def test_undo_opens_again_the_round_that_the_ballot_completed(game, local_desk):
    desk = local_desk(game.vote(1, REGIONAL.removeprefix("O1 11 21, ")))
    typed(desk.scorekeeper, "O1 11 21", id="last")
    assert not desk.live.refresh().polls["1"].is_open
    for _ in range(2):
        sent = {"id": "back", "poll": "1", "ballot": "last"}
        assert desk.scorekeeper.post("/keypad/undo", json=sent).json == {"outcome": "undone"}
    assert desk.live.refresh().polls["1"].is_open and len(desk.live.current.entries) == 2


def test_no_response_gives_the_first_typing_away(tmp_path, local_desk):
    seen = set()
    for at, (ballot, void) in enumerate([("O1 11 21", ""), ("O1 12", ""), ("O1", "Blank")]):
        desk = local_desk(Convention(tmp_path / str(at), double_entry=True))
        assert typed(desk.chair, ballot, void).status_code == 200
        paths = ("keypad", "keypad/progress", "keypad/sheet", "keypad/differences", "problems")
        pages = "".join(desk.scorekeeper.get(f"/{path}").text for path in paths)
        seen.add(pages)
    assert len(seen) == 1


def test_under_double_entry_a_settled_ballot_is_handed_in(game, local_desk):
    desk = local_desk(game.settings(double_entry=True))
    client, other = desk.scorekeeper, desk.chair
    assert [outcome(client, "O2 11 21"), outcome(other, "O2 21 11")] == ["once", "agrees"]
    assert [outcome(client, "O1 11 21"), outcome(other, "O1 11 22")] == ["once", "differs"]
    assert settle(client, 2).location == "/keypad?poll=1"
    assert "2 of 8 handed in 0 typed once" in text_of(client.get("/keypad/progress"))
    assert received(game) == {"11": 2, "21": 1, "22": 1}


def test_one_typist_is_never_both_typings(game, local_desk):
    desk = local_desk(game.settings(double_entry=True))
    client = desk.scorekeeper
    assert [outcome(client, b) for b in ("O2 11 21", "O2 21 11")] == ["once", "own"]
    assert [outcome(client, b) for b in ("O1 11 21", "O1 11 22")] == ["once", "differs"]
    settle(client, 2)
    assert "0 of 8 handed in 2 typed once" in text_of(client.get("/keypad/progress"))
    assert outcome(desk.chair, "O1 11 22") == "agrees"


@pytest.mark.parametrize(
    ("keep", "said", "left"), [(2, "undone", []), (1, "remains", [["11", "21"]] * 2)]
)
def test_undo_after_a_settled_difference_says_what_counts(game, local_desk, keep, said, left):
    desk = local_desk(game.settings(double_entry=True))
    typed(desk.chair, "O1 11 21")
    typed(desk.scorekeeper, "O1 11 22", id="mine")
    settle(desk.scorekeeper, keep)
    for _ in range(2):
        sent = {"id": "back", "poll": "1", "ballot": "mine"}
        assert desk.scorekeeper.post("/keypad/undo", json=sent).json == {"outcome": said}
    assert [b.votes for b in desk.live.refresh().polls["1"].ballots] == left


def test_a_final_round_takes_a_ballot_only_as_a_correction_that_is_meant(game, local_desk):
    desk = local_desk(game.vote(1, REGIONAL.removeprefix("O1 11 21, ")).log("1,close"))
    before = received(game)
    refused = typed(desk.scorekeeper, "O1 11 21")
    assert refused.status_code == 422 and "Round 1 is final" in refused.text
    assert received(game) == before
    sent = {"id": "meant", "poll": "1", "voter": "O1", "votes": ["11", "21"], "void": ""}
    answer = desk.scorekeeper.post("/keypad/ballot", json={**sent, "correction": True})
    assert answer.json == {"outcome": "corrected"}
    assert received(game)["11"] == before.get("11", 0) + 1


def test_the_ballot_that_ends_a_round_may_be_sent_again(game, local_desk):
    client = local_desk(game.vote(1, REGIONAL.removeprefix("O1 11 21, "))).scorekeeper
    assert [outcome(client, "O1 11 21", id="last") for _ in range(2)] == ["saved", "saved"]


@pytest.mark.parametrize(("keep", "code"), [(1, "21"), (2, "23")])
def test_the_round_waits_for_a_pick_between_a_sheet_and_a_phone(game, local_desk, keep, code):
    first = local_desk(game)
    first.save(
        entries.ballot(first.live.current.open_poll.poll, "O1", ["11", "23"], came_by="phone")
    )
    first.stop()
    game.vote(1, REGIONAL)
    pile = (game / "ballots/round-1/pile.csv").read_bytes()
    assert "differs" in errors("score", game)[0]
    desk = local_desk(game)
    assert list(desk.live.refresh().polls) == ["1"] and not desk.live.refresh().ok
    assert "differs" in desk.chair.get("/api/results").json["problems"][0]["message"]
    assert "/keypad/differences" in desk.scorekeeper.get("/problems").text
    shown = text_of(desk.scorekeeper.get("/keypad/differences"))
    assert "pile.csv" in shown and "Sent by phone" in shown and "Plan 3 of Elm" in shown
    assert settle(desk.scorekeeper, keep).status_code == 303
    assert received(game)[code] == {"21": 2, "23": 1}[code]
    assert sum(received(game).values()) == 8 and not desk.live.refresh().polls["1"].is_open
    assert (game / "ballots/round-1/pile.csv").read_bytes() == pile


def test_two_rows_of_one_sheet_are_settled_and_neither_may_be_right(game, local_desk):
    client = local_desk(game.vote(1, "O1 11 21, O1 11 22, E1 11 21, E1 12 21")).scorekeeper
    assert settle(client, 2).location == "/keypad?poll=1"
    assert "1 more difference waits" in text_of(client.get("/keypad"))
    assert settle(client, 0).location == "/keypad?poll=1"
    assert received(game) == {"11": 1, "22": 1}


def test_striking_out_a_forms_answer_does_not_bring_back_the_one_before(game, local_desk):
    answers = ("2026-03-14 10:00:00,O1,12;21", "2026-03-14 10:05:00,O1,13;21")
    game.table("ballots/round-1/form", "Timestamp,Delegate,Votes", *answers)
    client = local_desk(game).scorekeeper
    assert outcome(client, "O1 11 22") == "differs"
    settle(client, 2)
    assert received(game) == {"11": 1, "22": 1}


def test_a_pick_among_ballots_that_have_since_changed_saves_nothing(game, local_desk):
    desk = local_desk(game.vote(1, "O1 11 21, O1 11 22"))
    page = desk.scorekeeper.get("/keypad/differences")
    typed(desk.chair, "O1 11 23")
    answer = settle(desk.scorekeeper, 1, page)
    assert answer.status_code == 422 and "Ballot 3" in answer.text
    assert not re.search(r'data-key="\d"', answer.text)
    assert len(desk.live.current.entries) == 1
