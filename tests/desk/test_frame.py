"""The frame, in Chromium."""

from playwright.sync_api import expect

from tests.support.desk import look


def test_the_banner_follows_the_files_and_a_lost_connection_is_shown(game, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link)
    assert "key" not in page.url
    game.log("1,early,Nowhere")
    expect(page.locator("#problem-banner")).to_contain_text("The event has 1 error.")
    look(page, "banner")
    page.get_by_role("link", name="See what to mend").click()
    expect(page.locator("#problems")).to_contain_text('"Nowhere" is not in Districts')
    look(page, "problems")
    game.edit("log", "Nowhere", "Oak")
    expect(page.locator("#problems")).to_contain_text("Nothing is wrong")
    desk.kill()
    expect(page.locator("#offline")).to_be_visible()
