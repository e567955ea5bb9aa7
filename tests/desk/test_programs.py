"""The two routes that programs may rely on."""

import pytest

from tests.support.cli import run

PRESS = {"Round": 1, "Action": "press", "District": "Oak"}
BALLOT = {"Round": 1, "Delegate": "O1", "Votes": ["11", 21]}


def send(desk, table, row, name="1", chair=True):
    key = desk.desk.keys.chair if chair else desk.desk.keys.scorekeepers[0].key
    entry = {"id": name, "table": table, "row": row}
    return desk.anyone.post("/api/entries", json=entry, headers={"Authorization": f"Bearer {key}"})


def test_entries_are_stored_once_and_the_results_are_the_commands(game, local_desk):
    desk = local_desk(game)
    assert [send(desk, "Log", PRESS).status_code for _ in "12"] == [201, 200]
    assert [send(desk, "ballots", BALLOT, "2\t", False).status_code for _ in "12"] == [201, 200]
    assert "says something else" in send(desk, "Log", PRESS | {"District": "Elm"}).text
    assert len(desk.live.current.entries) == 2
    assert desk.chair.get("/api/results").text == run("score", game, "--json").stdout.strip()
    game.log("1,early,Nowhere")
    broken = desk.chair.get("/api/results")
    assert (broken.status_code, broken.json["problems"][0]["place"]) == (422, "log.csv, C2")


@pytest.mark.parametrize(
    ("table", "row", "message"),
    [
        ("Logs", PRESS, 'no table named "Logs"'),
        ("Log", PRESS | {"Distrct": "Oak"}, 'no column named "Distrct"'),
        ("Log", PRESS | {"District": "Oka"}, "Did you mean Oak?"),
        ("Log", PRESS | {"District": "Oka", "Round": 3}, "Did you mean Oak?"),
        ("Log", PRESS | {"Round": 9}, "Round from 1 to 4"),
        ("Log", PRESS | {"Amount": True}, "text or a whole number"),
        ("Log", PRESS | {"Text": "x" * 40_000}, "too long"),
        ("Log", PRESS | {"Text": "\ud800"}, "not text"),
        ("Log", {}, "empty"),
        ("Log", [], "JSON object"),
        ("Delegates", {"Code": "O1", "Name": "Twin", "District": "Oak"}, "O1"),
        ("Ballots", BALLOT | {"Votes": ["11", "31"]}, "31 is not on North's round 1 ballot"),
        ("Ballots", BALLOT | {"Votes": ["11", "11"]}, "typed twice"),
        ("Ballots", BALLOT | {"Votes": "11"}, "list of codes"),
        ("Ballots", BALLOT | {"Votes": []}, "no votes"),
        ("Ballots", BALLOT | {"Delegate": "Z9"}, "is not in Delegates"),
        ("Ballots", BALLOT | {"Round": 9}, "no such round"),
    ],
)
def test_what_is_refused_says_why_and_is_not_stored(game, local_desk, table, row, message):
    desk = local_desk(game)
    refused = send(desk, table, row)
    assert refused.status_code == 422
    assert message in refused.json["problems"][0]["message"]
    assert not (game / "records").exists()


@pytest.mark.parametrize(
    ("table", "row", "status"),
    [
        ("Log", PRESS, 201),
        ("Delegates", {"Code": "O3", "Name": "Late", "District": "Oak"}, 201),
        ("Log", PRESS | {"over ride": "Because"}, 403),
        ("log", {"Round": 1, "action": " Close "}, 403),
        ("Agents", {"Delegate": "O1"}, 403),
        ("Roll calls", {"Election": "North", "Ballot": "declared", "Vote": "O1"}, 403),
        ("War chests", {"Holder": "Oak", "Crowns": 99}, 403),
    ],
)
def test_a_scorekeeper_is_allowed_by_table(game, local_desk, table, row, status):
    assert send(local_desk(game), table, row, chair=False).status_code == status


def test_under_double_entry_one_key_is_never_both_typings(game, local_desk):
    desk = local_desk(game.settings(double_entry=True))
    row = {"Round": 1, "Delegate": "O1", "Votes": ["11", "21"]}
    sent = [(desk.chair, "a"), (desk.chair, "a"), (desk.chair, "b"), (desk.scorekeeper, "c")]
    answers = (
        c.post("/api/entries", json={"id": i, "table": "Ballots", "row": row}) for c, i in sent
    )
    assert [answer.status_code for answer in answers] == [201, 200, 422, 201]
