"""Undoing, settling conflicts, and scorekeepers' links."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from printkit.games.ludium.tables import DELEGATES, LOG
from printkit.live import entries
from tests.support.cli import score_json
from tests.support.desk import look, text_of
from tests.support.questions import press


def line(action, **cells):
    return entries.add(LOG, {"Round": 1, "Action": action, **cells})


def rename(desk, name):
    row = desk.live.refresh().table(DELEGATES).keyed()["o1"]
    assert desk.save(entries.change(DELEGATES, "o1", {"Name": name}, row)).ok


def test_an_undo_shows_its_effect_and_waits_for_what_rests_on_it(game, local_desk):
    desk = local_desk(game)
    desk.save(line("resubmit", Statement="11", With="15", Text="Again"))
    desk.save(line("sponsor", District="Elm", Statement="15"))
    refused = desk.chair.post("/history/1")
    assert refused.status_code == 422
    assert (
        "This would upset the slip “sponsor · Elm · 15” of round 1: there is no statement 15"
        in text_of(refused)
    )
    assert desk.chair.post("/history/2").status_code == 303
    assert "Oak gets 1 crown and has 10." in text_of(desk.chair.get("/history/1"))
    assert [desk.chair.post("/history/1", data={"id": "a"}).status_code for _ in "12"] == [303] * 2
    assert "already been undone" in text_of(desk.chair.post("/history/1"))
    assert [entry.kind for entry in desk.live.current.entries] == ["add", "add", "undo", "undo"]
    assert not desk.live.refresh().table(LOG).rows


def test_entries_saved_together_are_undone_together_or_alone(game, local_desk):
    desk = local_desk(game)
    desk.save(*(line("news", Text=text) for text in "abc"))
    desk.chair.post("/history/2", data={"alone": "yes"})
    assert [row["Text"] for row in desk.live.refresh().table(LOG)] == ["a", "c"]
    desk.chair.post("/history/1")
    assert not desk.live.refresh().table(LOG).rows


@pytest.mark.parametrize(("keep", "name"), [("sheet", "Annie"), ("desk", "Anne")])
def test_a_conflict_is_settled_either_way(game, local_desk, keep, name):
    desk = local_desk(game)
    rename(desk, "Anne")
    game.edit("delegates", "Ann Oakley", "Annie")
    press(desk, keep)
    assert desk.live.refresh().table(DELEGATES).rows[0]["Name"] == name
    score_json(game)


def test_the_history_is_searched_and_paged(game, local_desk):
    desk = local_desk(game)
    for number in range(1, 53):
        desk.save(entries.ballot(desk.live.current.open_poll.poll, "O1", ["11", "21"]))
        assert len(desk.live.current.entries) == number
    desk.save(line("news", Text="Rain"))
    assert "entry=3" in desk.chair.get("/history").text
    assert desk.chair.get("/history?entry=3").text.count("Undo…") == 3
    assert desk.chair.get("/history?find=RAIN").text.count("Undo…") == 1


def test_history_in_a_browser(game, local_desk, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link)
    page.goto(f"{desk.url}/history")
    look(page, "history-empty")
    desk.stop()
    local = local_desk(game)
    local.save(line("press", District="Oak", Amount=3, Text="A long story about the roads " * 9))
    local.save(
        entries.ballot(local.live.current.open_poll.poll, "O1", ["11", "21"], came_by="phone")
    )
    local.save(*(line("early", District=name) for name in ("Oak", "Elm", "Ash", "Fir")))
    rename(local, "Anne")
    local.stop()
    running_desk(game, port=desk.port)
    game.edit("delegates", "Ann Oakley", "Annie")
    page.get_by_role("link", name="Answer it").click()
    page.get_by_role("button", name="The desk is right").click()
    expect(page.get_by_role("status")).to_have_text("Your answer is saved.")
    expect(page.locator("#entries")).to_contain_text("Answered: The desk is right")
    page.locator("#entry-1").get_by_role("link", name="Undo").click()
    expect(page.locator(".effects")).to_contain_text("Oak loses 3 IP and has 0.")
    look(page, "undo")
    page.get_by_role("button", name="Undo it").click()
    expect(page.locator("#entry-1")).to_contain_text("Undone")
    look(page, "history-full")


def test_a_scorekeepers_code_lets_them_in_until_it_is_withdrawn(game, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link)
    page.goto(f"{desk.url}/scorekeepers")
    look(page, "scorekeepers-empty")
    for name in ("Chair", "Zoë"):
        page.get_by_label("New scorekeeper's name").fill(name)
        page.get_by_role("button", name="Make a link").click()
        if name == "Chair":
            expect(page.locator(".error")).to_contain_text("Give another name.")
            look(page, "scorekeepers-error")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".qr").screenshot())))
    look(page, "scorekeepers-full")
    theirs = visit(code.text)
    expect(theirs.locator(".me")).to_contain_text("Zoë")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Withdraw Zoë's link").click()
    expect(page.get_by_role("status")).to_contain_text("no longer works")
    assert theirs.goto(f"{desk.url}/slips").status == 401
    look(theirs, "refused")


def test_a_ballot_is_found_and_told_by_its_voters_name(game, local_desk):
    desk = local_desk(game)
    poll = desk.live.current.open_poll.poll
    for voter in ("O1", "E2"):
        desk.save(entries.ballot(poll, voter, ["11", "21"]))
    found = text_of(desk.chair.get("/history?find=bob+elmley"))
    assert "Bob Elmley's ballot in round 1 Votes 11, 21" in found and "Oakley" not in found
