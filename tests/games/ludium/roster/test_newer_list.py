"""`printkit roster`: a newer registration list, before and during play."""

from collections import Counter

import pytest

from printkit import api
from printkit.event import journal
from tests.support.cli import errors, run, score_json, snapshot, write_files
from tests.support.lists import EVERYONE, agents, newer, opened, seats
from tests.support.ludium import Convention, tally


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event")


def test_it_names_the_changes_and_makes_them_only_when_confirmed(game):
    file = newer(game, ["Bob Elmley", "Ann Oakley"], ["Anne Oakley", "Cy New", "Di Newer"])
    before, seated = snapshot(game), seats(game)
    assert run("roster", game, file).stdout.splitlines()[1:] == [
        "New: 2 people",
        "  Cy New (D101): Elm",
        "  Di Newer (D117): Oak",
        "Gone: 1 person",
        "  Bob Elmley (E2): Elm",
        "Respelt: 1 person",
        "  Ann Oakley → Anne Oakley (O1)",
        "Next: nothing has been changed. To make these changes, add --yes.",
    ]
    assert snapshot(game) == before
    run("roster", game, file, "--yes")
    assert before.items() <= snapshot(game).items()
    del seated["Bob Elmley"]
    seated["Anne Oakley"] = seated.pop("Ann Oakley")
    assert seats(game) == seated | {"Cy New": ("D101", "Elm"), "Di Newer": ("D117", "Oak")}
    before = snapshot(game)
    assert "Nobody is new, gone or respelt" in run("roster", game, file, "--yes").stdout
    assert snapshot(game) == before


def test_newcomers_even_out_districts_and_regions(game):
    run("roster", game, newer(game, new=[f"Pupil {n}" for n in range(6)]), "--yes")
    sizes = Counter(district for _, district in seats(game).values())
    assert sorted(sizes.values()) == [3, 3, 4, 4]
    assert sizes["Oak"] + sizes["Elm"] == sizes["Ash"] + sizes["Fir"]


def test_a_district_that_empties_is_left_out_and_the_host_is_told(game):
    said = run("roster", game, newer(game, ["Ann Elmley", "Bob Elmley"]), "--yes").output
    assert "too few for a valid ballot" in said
    assert "Nobody is left in Elm" in said and "North has 1 district and South has 2" in said
    assert "Elm" not in opened(game).results()["ip"]
    run("roster", game, newer(game, ["Ann Elmley", "Bob Elmley"], ["Cy New"]), "--yes")
    assert "Elm" in opened(game).results()["ip"]


def test_past_rounds_and_koithuos_points_stay_as_they_were(game):
    game.koithuo("E2", "").elect().log("2,advisor,Oak,,Bob Elmley", "2,advisor,Oak,,Ann Elmley")
    game.play(2).vote(3, "O1 11 31, A2 31 41")
    before = score_json(game)
    gone = ["Bob Elmley", "Bob Ashley", "Ann Elmley"]
    run("roster", game, newer(game, gone, ["Anne Elmley", "Cy New"]), "--yes")
    after = score_json(game)
    assert "E2" in tally(before, 3, "national")["missing"]
    tally(before, 3, "national")["missing"].remove("E2")
    assert after == before and after["koithuo_ip"] == 40
    people = {p.name: (p.first_round, p.last_round) for p in opened(game).setup.people}
    assert [people[name] for name in ("Bob Elmley", "Bob Ashley", "Cy New")] == [
        (None, 2), (None, 3), (4, None),
    ]  # fmt: skip
    assert agents(game) == ["E2", "D101"]  # The other at that table is an Advisor.
    run("draw", game, "--replace")
    assert agents(game) == ["E2", "D101"]


@pytest.mark.parametrize("rounds", [0, 1])
def test_nothing_shows_whether_a_leaver_was_an_agent(tmp_path, monkeypatch, rounds):
    seen, drawn = [], []
    for agent in ("E2", "Bob Ashley", "F2"):
        game = Convention(tmp_path / agent / "event").koithuo("", "").play(rounds)
        game.table("secret/agents", "Delegate", agent)
        monkeypatch.chdir(game.folder.parent)
        file = newer(game, ["Bob Elmley", "Bob Ashley"], ["Bobb Ashley"]).name
        said = run("roster", "event", file, "--yes").output
        seen.append((said, len(journal.read(game.folder))))
        drawn.append(agents(game))
    assert seen[0] == seen[1] == seen[2]
    assert drawn == [["E2", "E1"] if rounds else ["E1"], ["A2"], ["F2"]]


def test_a_changed_name_keeps_its_key_and_role_once_the_host_says_who_it_is(game):
    game.settings(phones=True).koithuo("E2", "").edit("districts", "E1", "Bob Elmley")
    run("kit", game, "--only", "voting-cards")
    key = opened(game).card_keys.of("E2")
    file = newer(game, ["Bob Elmley"], ["Robert Marsh"])
    run("roster", game, file, "--same", "bob elmley=Robert Marsh", "--yes")
    now = opened(game)
    assert (now.card_keys.of("E2"), agents(game)) == (key, ["E2"])
    assert now.setup.district("Elm").nominee.name == "Robert Marsh"


def test_a_doubtful_name_is_asked_about(game):
    file = newer(game, ["Bob Elmley"], ["Bobby Elmley"])
    asked = run("roster", game, file, "--yes", status=1).stderr
    assert 'who is "Bobby Elmley"?' in asked and '--same "E2=Bobby Elmley"' in asked
    run("roster", game, file, "--same", "E2=", "--yes")
    assert seats(game)["Bobby Elmley"] == ("D101", "Elm")


def test_namesakes_are_told_apart_by_district_or_asked_about(game):
    game.edit("delegates", "Bob Firley", "Bob Elmley")
    assert "who is" in errors("roster", game, newer(game, ["Bob Firley"]))[0]
    file = newer(game, ["Bob Firley", "Bob Elmley"], ["Bob Elmley,Fir"], "Name,District")
    assert "Gone: 1 person\n  Bob Elmley (E2)" in run("roster", game, file).stdout


def test_a_nominee_who_goes_is_cleared_and_staff_stay(game):
    game.add("delegates", "J1,Jo Bench,,judge,,,")
    said = run("roster", game, newer(game, ["Ann Oakley"]), "--yes").stdout
    assert "Oak needs a new nominee" in said and "Jo Bench (J1): the list has no judges" in said
    assert opened(game).setup.district("Oak").nominee is None


def test_a_list_of_latecomers_removes_nobody_unasked(game):
    file = newer(game, EVERYONE, ["Cy New"])
    assert "lacks 8 of the event's 8 people" in errors("roster", game, file, "--yes")[0]
    run("roster", game, file, "--partial", "--yes")
    assert len(seats(game)) == 9


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Name\n", "nobody to seat"),
        (b"Price,Seat\n1,2\n", "no column of names"),
        (b"Name,District\nCy New,Oka\n", "not in play. Did you mean Oak?"),
        (b"Name,Status\nCy New,Attending\nDi Newer,Cancelled\n", "looks like a status"),
        ("Name\nCy \U00013000\n".encode(), "cannot be taken"),
        (None, "newer.csv"),
    ],
)
def test_a_list_that_cannot_be_used_changes_nothing(game, tmp_path, content, cause):
    before = snapshot(game)
    write_files(tmp_path, {} if content is None else {"newer.csv": content})
    assert cause in " ".join(errors("roster", game, tmp_path / "newer.csv", "--partial", "--yes"))
    assert snapshot(game) == before


def test_a_plan_is_not_written_over_another_change(game):
    plan = api.roster(game, newer(game, new=["Cy New"]))
    run("roster", game, newer(game, new=["Di Newer"]), "--yes")
    assert api.write(plan) == [] and not plan.ok
    assert "Cy New" not in seats(game)


def test_a_blank_event_is_dealt(tmp_path):
    run("new", "ludium", tmp_path / "event")
    write_files(tmp_path, {"list.csv": "\n".join(["Name", *(f"Pupil {n}" for n in range(12))])})
    run("roster", tmp_path / "event", tmp_path / "list.csv", "--yes")
    assert len(seats(tmp_path / "event")) == 12


def test_an_export_keeps_the_changes_and_the_successor(game, tmp_path):
    game.koithuo("E2", "").play(1)
    run("roster", game, newer(game, ["Bob Elmley"], ["Cy New"]), "--yes")
    run("export", game, tmp_path / "copy")
    run("draw", tmp_path / "copy", "--replace")
    assert (seats(tmp_path / "copy"), agents(tmp_path / "copy")) == (seats(game), agents(game))
