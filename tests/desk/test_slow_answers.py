"""What is pressed while the desk's answer is still on its way."""

from playwright.sync_api import expect

from printkit.event import journal
from tests.support.desk import HeldAnswers, settled


def opened(visit, desk, path):
    page = visit(f"{desk.url}/{path}?key={desk.key}")
    settled(page)
    return page


def test_a_link_waits_for_a_form_and_is_not_overruled_by_its_answer(game, running_desk, visit):
    page = opened(visit, running_desk(game), "check-in")
    page.on("dialog", lambda dialog: dialog.accept())
    answers = HeldAnswers(page, "**/check-in/mark")
    page.get_by_role("button", name="Check in Bob Elmley").click()
    page.get_by_role("link", name="History").click()
    answers.release()
    expect(page.get_by_role("heading", level=1)).to_have_text("History")
    expect(page.get_by_role("status")).to_have_text("Bob Elmley (E2) is here.")
    assert [entry.row["Code"] for entry in journal.read(game.folder)] == ["E2"]
