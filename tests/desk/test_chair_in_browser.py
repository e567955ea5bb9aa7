"""The Chair's screens when they are empty or have errors, and the projector, in Chromium."""

from playwright.sync_api import expect

from tests.support.cli import run
from tests.support.desk import look
from tests.support.orange_or_lemon import convention, slips, vote


def test_empty_screens_and_errors(game, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link)
    for name in ("round", "results", "publish", "screen"):
        page.goto(f"{desk.url}/{name}")
        look(page, f"{name}-empty")
    page.goto(f"{desk.url}/results/explain?what=Oaks")
    look(page, "results-error")

    game.vote(1, "O1 11 21", "north").vote(1, "A1 31 41, F1 31 42", "south").log("1,close")
    run("score", game)
    page.goto(f"{desk.url}/round")
    (game / "ballots/round-1/south.csv").unlink()
    expect(page.locator("#question-banner")).to_be_visible()
    page.goto(f"{desk.url}/publish?back=/round")
    look(page, "publish-loss")
    page.get_by_role("link", name="Answer it").last.click()
    look(page, "question-loss")
    page.get_by_role("button", name="Go on without").click()
    expect(page.get_by_role("status")).to_contain_text("Your answer is saved")
    page.goto(f"{desk.url}/publish?back=/round")
    page.get_by_role("button", name="Publish now").click()
    expect(page.get_by_role("status")).to_contain_text("Published")
    game.vote(2, "O1 11 99")
    expect(page.locator("#round-errors")).to_contain_text("Statement 99 is not on")
    look(page, "round-error")


def test_the_projector_follows_publish_and_outlasts_the_desk(tmp_path, running_desk, visit):
    log = "1,reveal,,,A1\n1,reveal,,,B8\n" + vote("M1")
    folder = convention(tmp_path, log, slips("M1", 30, 10), "A1,james\nB4,william-strong")
    desk = running_desk(folder)
    room, umpire = visit(desk.url), visit(desk.link.replace("/?", "/publish?"))
    expect(room.get_by_text("Results appear here")).to_be_visible()
    umpire.get_by_role("button", name="Publish now").click()
    slide = room.frame_locator("iframe.shown").locator("section.shown")
    expect(slide).to_contain_text("Motion M1 is carried")
    widths = slide.locator(".bar i").evaluate_all("bars => bars.map(bar => bar.offsetWidth)")
    assert round(32 * widths[1] / widths[0]) == 15
    look(room, "screen-division")
    umpire.close()
    desk.kill()
    expect(room.locator("#offline")).to_be_visible()
    expect(slide).to_contain_text("The board")
    assert slide.locator(".card.up").all_text_contents() == ["A17", "B82"]
    assert slide.locator(".card").count() == 20
    look(room, "screen-board")
