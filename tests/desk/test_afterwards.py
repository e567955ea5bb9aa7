"""Afterwards at the desk: the report, an archive, deleting the original, and the next event."""

import shutil

import pytest

from printkit.games.ludium.tables import LOG
from printkit.live import entries
from tests.support.cli import run, score_json, snapshot
from tests.support.desk import follow, look, press, text_of
from tests.support.ludium import Convention
from tests.support.searching import traces


@pytest.mark.slow
def test_from_the_report_to_the_next_event(tmp_path, events_home, running_desk, visit):
    game = Convention(tmp_path / "event").play().elect().chests(Ash=2, Fir=1)
    game.log("1,ip,Elm,,,50,Eloquence", "end,reveal")
    game.settings(f'[folders]\nbackup = "{(tmp_path / "stick").as_posix()}"', topic="Bees?")
    (tmp_path / "beside").mkdir()
    (tmp_path / "beside/mine.md").write_text("Keep me", "utf-8")
    (game / "linked").symlink_to(tmp_path / "beside")
    run("score", game)
    assert (game / "output/public/report.docx").exists()
    ip = score_json(game)["ip"]
    desk = running_desk(game)
    page = visit(desk.link)
    page.goto(f"{desk.url}/ending")
    link = page.get_by_role("link", name="The report, to edit in Word")
    assert page.request.get(desk.url + link.get_attribute("href")).body().startswith(b"PK")
    look(page, "afterwards-ending")
    follow(page, "Afterwards")
    press(page, "Make the archive")
    page.get_by_role("link", name="Delete the original…").wait_for()
    look(page, "afterwards")
    follow(page, "Delete the original…")
    assert str(tmp_path / "stick") in page.inner_text("main")
    look(page, "afterwards-delete")
    page.get_by_label("Type the word delete").fill("yes")
    press(page, "Delete the original")
    assert "Nothing was deleted" in page.inner_text("main") and game.folder.exists()
    page.get_by_label("Type the word delete").fill("Delete")
    press(page, "Delete the original")
    page.get_by_text("The original is deleted").wait_for()
    assert not game.folder.exists() and (tmp_path / "beside/mine.md").exists()
    assert traces(events_home / "event-archive", "Oakley") == []
    assert score_json(events_home / "event-archive")["ip"] == ip

    page.get_by_label("Its title").fill("Next year")
    press(page, "Make it and open it")
    page.get_by_text("This is the new event").wait_for()
    settings = (events_home / "next-year/event.toml").read_text("utf-8")
    assert "Bees?" in settings and "Next year" in settings and "stick" not in settings
    assert not game.folder.exists()


@pytest.mark.slow
def test_the_original_stays_unless_its_archive_is_whole(game, events_home, local_desk):
    desk = local_desk(game.play(1))

    def refusal():
        before = snapshot(game)
        response = desk.chair.post("/afterwards/delete", data={"confirmation": "delete"})
        assert response.status_code == 422 and snapshot(game).keys() >= before.keys()
        return text_of(response)

    def archive():
        desk.chair.post("/afterwards/archive")
        job = desk.desk.jobs.latest("archive")
        assert job.wait(120) and job.ok

    assert "Make the archive first" in refusal()
    archive()
    assert desk.save(entries.add(LOG, {"Round": 2, "Action": "news", "Text": "Late"})).ok
    assert "changed since it was archived" in refusal()
    Convention(game / "old/last-year")
    archive()
    assert "also holds another event" in refusal()
    shutil.rmtree(events_home)
    assert "moved or deleted" in refusal()
