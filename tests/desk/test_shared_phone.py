"""One phone with several tabs, and one page with several statements."""

import pytest
from playwright.sync_api import expect

from printkit.event import journal
from tests.support.cli import run
from tests.support.desk import look, press
from tests.support.phones import printed_keys


@pytest.fixture
def keys(game):
    return printed_keys(game.settings(phones=True))


def sign_in(page, key):
    page.get_by_label("Type the key").fill(key)
    press(page, "Continue")


def another_tab(page, key):
    tab = page.context.new_page()
    tab.goto(page.url)
    press(tab, "Use another key")
    sign_in(tab, key)
    return tab


def vote(page, *codes):
    for code in codes:
        page.locator(f"[name=vote][value='{code}']").check()
    press(page, "Send my ballot")


def test_a_ballot_page_never_counts_for_whoever_signed_in_since(game, keys, running_desk, visit):
    run("ballots", game)
    ann = visit(f"{running_desk(game).url}/vote", 360)
    sign_in(ann, keys["O1"])
    vote(another_tab(ann, keys["O2"]), "12", "22")
    vote(ann, "11", "21")
    expect(ann.get_by_role("alert")).to_contain_text("Another key has been typed")
    look(ann, "phone-crossed")
    sign_in(ann, keys["O1"])
    vote(ann, "11", "21")
    cast = [(entry.row["Delegate"], entry.row["Votes"]) for entry in journal.read(game.folder)]
    assert cast == [("O2", ["12", "22"]), ("O1", ["11", "21"])]


def test_statements_are_saved_together_and_for_their_own_district(game, keys, running_desk, visit):
    game.edit("statements", "Plan 3 of Oak", "")
    ann = visit(f"{running_desk(game).url}/vote/district", 360)
    sign_in(ann, keys["O1"])
    ann.get_by_role("link", name="Your district").click()
    typed = {"Statement 11": "Free buses", "Statement 12": "Trams", "A new statement": "Boats"}
    for label, text in typed.items():
        ann.get_by_label(label).fill(text)
    look(ann, "phone-statements-edited")
    ann.get_by_role("button", name="Save").last.click()
    expect(ann.get_by_role("status")).to_have_text("Saved.")
    saved = {entry.target: entry.row["Text"] for entry in journal.read(game.folder)}
    assert saved == {"11": "Free buses", "12": "Trams", "13": "Boats"}

    ann.get_by_label("Statement 11").fill("Dear buses")
    ann.get_by_label("Statement 12").fill("More trams")
    bob = visit(ann.url, 360)
    sign_in(bob, keys["O2"])
    bob.get_by_role("link", name="Your district").click()
    bob.get_by_label("Statement 11").fill("No buses")
    bob.get_by_role("button", name="Save").first.click()
    expect(bob.get_by_role("status")).to_have_text("Saved.")
    ann.get_by_role("button", name="Save").first.click()
    expect(ann.get_by_role("alert")).to_contain_text("Dear buses")
    expect(ann.get_by_label("Statement 11")).to_have_value("No buses")
    expect(ann.get_by_label("Statement 12")).to_have_value("More trams")

    another_tab(ann, keys["E1"])
    ann.get_by_role("button", name="Save").first.click()
    expect(ann.get_by_role("alert")).to_contain_text("Another key has been typed")
    assert len(journal.read(game.folder)) == 4
