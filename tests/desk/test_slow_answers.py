"""What is pressed while the desk's answer is still on its way."""

import pytest
from playwright.sync_api import expect

from printkit.event import journal
from tests.support.cli import run, score_json
from tests.support.desk import HeldAnswers, look, press, settled
from tests.support.ludium import REGIONAL, column


def opened(visit, desk, path):
    page = visit(f"{desk.url}/{path}?key={desk.key}")
    settled(page)
    return page


def checked_in(game):
    return [entry.row["Code"] for entry in journal.read(game.folder)]


def takes_keys_again(page):
    settled(page)
    expect(page.locator("html[data-ignoring-keys]")).to_have_count(0)


def test_a_link_waits_for_a_form_and_is_not_overruled_by_its_answer(game, running_desk, visit):
    page = opened(visit, running_desk(game), "check-in")
    page.on("dialog", lambda dialog: dialog.accept())
    answers = HeldAnswers(page, "**/check-in/mark")
    page.get_by_role("button", name="Check in Bob Elmley").click()
    page.get_by_role("link", name="History").click()
    answers.release()
    expect(page.get_by_role("heading", level=1)).to_have_text("History")
    expect(page.get_by_role("status")).to_have_text("Bob Elmley (E2) is here.")
    assert checked_in(game) == ["E2"]


def test_enter_twice_checks_in_the_one_who_was_typed_for(game, running_desk, visit):
    page = opened(visit, running_desk(game), "check-in")
    page.keyboard.type("ann oak")
    expect(page.locator(".door-list li")).to_have_count(1)
    answers = HeldAnswers(page, "**/check-in?find=*")
    page.get_by_role("searchbox").select_text()
    page.keyboard.type("bob elm\n\nann f")
    answers.release()
    expect(page.get_by_role("status")).to_have_text("Bob Elmley (E2) is here.")
    expect(page.locator("#failure")).to_contain_text("did nothing")
    takes_keys_again(page)
    assert checked_in(game) == ["E2"]


def test_enter_twice_checks_in_nobody_while_several_fit(game, running_desk, visit):
    page = opened(visit, running_desk(game), "check-in")
    page.keyboard.type("ann\n\n")
    expect(page.locator(".door-list")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("bob oak\n")
    expect(page.get_by_role("button", name="Check in Bob Oakley")).to_be_focused()
    page.keyboard.type("bob fir\n\n")
    expect(page.get_by_role("status")).to_have_text("Bob Firley (F2) is here.")
    assert checked_in(game) == ["F2"]


def test_a_search_that_was_made_before_is_drawn_again(game, running_desk, visit):
    page = opened(visit, running_desk(game), "check-in")
    for typed, count in (("bob", 4), ("bob oak", 1), ("bob", 4)):
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator(".door-list li")).to_have_count(count)


def test_a_button_that_changes_its_meaning_loses_the_focus(game, running_desk, visit):
    desk = running_desk(game)
    page, other_door = opened(visit, desk, "check-in"), opened(visit, desk, "check-in")
    page.get_by_role("button", name="Check in Bob Elmley").focus()
    press(other_door, "Check in Bob Elmley")
    expect(page.locator("#guest-E2 .tag")).to_have_text("Here")
    expect(page.locator("button:focus")).to_have_count(0)


@pytest.mark.parametrize("is_slow", [False, True])
def test_the_next_voters_code_settles_no_second_difference(game, running_desk, visit, is_slow):
    game.vote(1, "O1 11 21, O1 11 22, E1 11 21, E1 12 21")
    page = opened(visit, running_desk(game), "keypad/differences")
    answers = HeldAnswers(page, "**/keypad/differences" if is_slow else "**/nothing")
    page.keyboard.type("21" if is_slow else "2")
    answers.release()
    expect(page.get_by_text("1 more difference waits")).to_be_visible()
    takes_keys_again(page)
    page.keyboard.type("1")
    expect(page.locator("#pad-input")).to_have_value("1")
    assert [(e.kind, e.row["Delegate"]) for e in journal.read(game.folder)] == [("strike", "O1")]


def test_the_rest_of_a_run_of_keys_that_began_early_does_nothing(game, running_desk, visit):
    page = opened(visit, running_desk(game.vote(1, "O1 11 21, O1 11 22")), "keypad/differences")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    answers = HeldAnswers(page, "**/keypad/differences")
    page.keyboard.type("2E")
    answers.release()
    expect(page.locator("#pad-name")).to_have_text("Next ballot")
    page.keyboard.type("2\n11\n")
    expect(page.locator("#pad-label")).to_have_text("Delegate’s code")
    page.clock.resume()
    takes_keys_again(page)
    page.keyboard.type("E2\n")
    expect(page.locator("#pad-name")).to_have_text("Bob Elmley")


def test_a_keypad_that_was_left_on_a_final_round_asks_before_it_corrects(game, running_desk, visit):
    game.vote(1, REGIONAL.removeprefix("O1 11 21, "))
    page = opened(visit, running_desk(game), "keypad")
    echo, stale = page.locator("#pad-echo"), HeldAnswers(page, "**/keypad/progress*")
    run("score", game.log("1,close"))
    before = column(score_json(game), 1, "votes")
    page.context.request.get(page.url)  # The desk reads the Log.
    page.keyboard.type("O1\n11\n21\n\n")
    expect(echo).to_contain_text("not saved. Round 1 is final")
    stale.release()
    expect(page.get_by_role("link", name="Go on to round 2")).to_be_visible()
    page.keyboard.type("O1\n")
    expect(echo).to_contain_text("this was not taken")
    look(page, "keypad-final")
    assert column(score_json(game), 1, "votes") == before
    press(page, "Type one as a correction")
    page.keyboard.type("O1\n11\n22\n\n")
    expect(echo).to_contain_text("saved as a correction to round 1")
    assert column(score_json(game), 1, "votes")["22"] == before["22"] + 1


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_second_button_keeps_a_half_filled_form(game, running_desk, visit, is_refused):
    page = opened(visit, running_desk(game), "check-in")
    page.get_by_label("Name", exact=True).fill("Lee La")
    page.get_by_label("District", exact=True).select_option("Elm")
    if is_refused:
        HeldAnswers(page, "**/check-in?*")
        page.locator("#guest-E2 [value=absent]").evaluate("button => button.value = 'left'")
        press(page, "Absent Bob Elmley")
    else:
        press(page, "Check in Bob Elmley")
    expect(page.locator("main .notice")).to_contain_text("Bob Elmley")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Lee La")
    expect(page.get_by_label("District", exact=True)).to_have_value("Elm")
