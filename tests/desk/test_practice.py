"""One person plays a throwaway copy to the prizes, and the real event never notices."""

import re

import pytest

from printkit.live.practice import make_practice
from tests.support import pdf
from tests.support.cli import run, score_json, snapshot, write_files
from tests.support.desk import text_of
from tests.support.ludium import Convention
from tests.support.phones import Phone, printed_keys
from tests.support.polling import Polling

pytestmark = pytest.mark.usefixtures("events_home")


def offered(desk):
    return re.findall(r'name="step" value="([\w-]+)"', desk.chair.get("/practice").text)


def act(desk, step):
    assert step in offered(desk)
    said = text_of(desk.chair.post("/practice/act", data={"step": step}, follow_redirects=True))
    assert "could not" not in said
    return said


@pytest.mark.slow
@pytest.mark.parametrize(("people", "hours"), [(9, "1.5"), (28, "4"), (61, "16")])
def test_simulated_delegates_play_any_plan_to_its_end(tmp_path, local_desk, people, hours):
    names = "\n".join(f"Pupil {chr(65 + n % 26)}{chr(97 + n // 26)}son" for n in range(people))
    write_files(tmp_path, {"list.csv": f"Name\n{names}"})
    run("new", "ludium", tmp_path / "real", "--roster", tmp_path / "list.csv", "--hours", hours)
    real = local_desk(tmp_path / "real")
    before = snapshot(tmp_path / "real")
    desk = local_desk(folder := make_practice(real.live.refresh()))
    assert offered(desk) == ["write"]
    act(desk, "write")
    while "vote" in offered(desk):
        act(desk, "deal")
        assert f"{people - 3} delegates have voted" in act(desk, "vote-most")
        assert "3 delegates have voted" in act(desk, "vote")
    while "roll-call" in offered(desk):
        act(desk, "roll-call")
    if "finish" in offered(desk):
        act(desk, "finish")
    assert offered(desk) == []
    rounds = score_json(folder)["rounds"]
    assert {sum(tally["valid"] for tally in one["tallies"]) for one in rounds} == {people}
    assert snapshot(tmp_path / "real") == before


def test_it_begins_afresh_with_no_secret_or_folder_of_the_real_event(tmp_path, local_desk):
    game = Convention(tmp_path / "real", phones=True).koithuo("E2", "").play(1)
    with (game / "event.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[folders]\npublic = "../projector"\n')
    key, real = printed_keys(game.folder)["O1"], local_desk(game)
    desk = local_desk(folder := make_practice(real.live.refresh()))
    assert "projector" not in (folder / "event.toml").read_text("utf-8")
    assert not desk.live.current.table("Agents").rows + desk.live.current.table("Koithuo").rows
    assert not desk.live.current.open_poll.ballots and desk.live.current.open_poll.poll.number == 1
    assert printed_keys(folder)["O1"] != key and Phone(desk, key).page.status_code == 401
    for client, address in ((desk.scorekeeper, "/slips"), (desk.anyone, "/screen")):
        assert "PRACTICE" in client.get(address).text
    assert real.chair.post("/practice/act", data={"step": "vote"}).status_code == 409


@pytest.mark.slow
def test_every_page_is_marked_and_its_ballots_scan_only_in_the_practice(tmp_path, local_desk):
    real = Polling(tmp_path / "real")
    practice = Polling(make_practice(local_desk(real.set_up()).live.refresh()))
    run("kit", practice.folder, "--only", "badges")
    for event in (real, practice):
        run("ballots", event.folder)
    for path in practice.folder.glob("output/**/*.pdf"):
        assert all("PRACTICE" in page for page in pdf.page_texts(path)), path
    assert "PRACTICE" not in pdf.text(real.folder / "output/public/round-1/ballots-north.pdf")
    scan = practice.save(practice.sheet("N1", [101, 102, 103]))
    practice.scan(scan)
    assert practice.rows() == [("N1", [101, 102, 103], "")]
    assert "warning" in real.scan(scan).stderr
    assert real.tallies()[0] == {}


def test_a_handout_of_a_secret_table_does_not_stop_it_or_show_its_rows(game, local_desk):
    handout = '+++\neach = "Clues"\naudience = "private"\n+++\n# {{ Name }}\n{{ Clue }}\n'
    files = {"secret/clues.csv": "Name,Clue\nA,The butler\n", "handouts/clue.md": handout}
    write_files(game.folder, files)
    folder = make_practice(local_desk(game).live.refresh())
    run("check", folder)
    assert local_desk(folder).chair.post("/afterwards/archive").status_code == 404
    assert (folder / "secret/clues.csv").read_text("utf-8-sig").split() == ["Name,Clue"]
