"""The pages in Chromium, without the features that Safari 15.0 lacks."""

import pytest
from playwright.sync_api import expect

from printkit.event import journal
from tests.support.cli import run
from tests.support.desk import press, settled
from tests.support.orange_or_lemon import convention
from tests.support.phones import printed_keys


@pytest.fixture(autouse=True)
def in_safari_15(monkeypatch):
    monkeypatch.setenv("SAFARI_15", "1")


def test_a_button_is_known_and_the_keypad_and_screen_stay_connected(game, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link.replace("/?", "/check-in?"))
    assert page.evaluate("[AbortSignal.timeout, [].findLast]") == [None, None]
    press(page, "Absent Bob Elmley")
    expect(page.locator("#guest-E2 .tag")).to_have_text("Absent")
    page.goto(f"{desk.url}/keypad")
    expect(page.locator("#pad-name")).to_have_text("Next ballot")
    page.keyboard.type("O1\n11\n21\n\n")
    expect(page.locator("#pad-count")).to_contain_text("1 of 7")
    page.keyboard.type("-\n")
    expect(page.locator("#pad-count")).to_contain_text("0 of 7")
    expect(page.locator("#offline")).to_be_hidden()
    page.keyboard.type("---")
    page.goto(f"{desk.url}/screen")
    assert page.locator("h1").bounding_box()["height"] > 60
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 28)")
    run("score", game)
    expect(page.locator("iframe.shown")).to_be_visible()
    page.mouse.move(1200, 80)
    page.get_by_role("button", name="Full screen").click()


def test_a_dialog_opens_closes_and_sends(tmp_path, running_desk, visit):
    convention(tmp_path / "event")
    page = visit(running_desk(tmp_path / "event").link.replace("/?", "/board?"))
    settled(page)
    opener, dialog = page.locator("[data-open=note]"), page.locator("dialog[open]")
    opener.click()
    expect(dialog).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    opener.click()
    page.keyboard.type("The Castle holds")
    dialog.locator("button.primary").click()
    expect(dialog).to_have_count(0)
    settled(page)
    assert len(journal.read(tmp_path / "event")) == 1


def test_a_phone_votes(game, running_desk, visit):
    keys = printed_keys(game.settings(phones=True))
    run("ballots", game)
    page = visit(f"{running_desk(game).url}/vote", 360)
    page.get_by_label("Type the key").fill(keys["O1"])
    press(page, "Continue")
    for code in ("11", "21"):
        page.locator(f"[name=vote][value='{code}']").check()
    press(page, "Send my ballot")
    expect(page.get_by_role("status")).to_contain_text("Your ballot is counted")
