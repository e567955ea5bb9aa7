"""The forms that are made from the Log's actions."""

import re

import pytest
from playwright.sync_api import expect

from printkit.games.ludium.rules.actions import ACTIONS as LUDIUM
from printkit.games.orange_or_lemon.rules.actions import ACTIONS as ORANGE
from tests.support import orange_or_lemon
from tests.support.cli import run
from tests.support.desk import look, text_of


def offered(response, column):
    [options] = re.findall(rf'<select[^>]* name="{column}".*?</select>', response.text, re.DOTALL)
    return re.findall(r'<option value="([^"]+)"', options)


@pytest.fixture
def orange(tmp_path):
    orange_or_lemon.convention(tmp_path / "orange")
    return tmp_path / "orange"


def test_every_action_of_both_games_has_a_form_with_its_fields(game, orange, local_desk):
    for folder, actions in ((game, LUDIUM), (orange, ORANGE)):
        chair = local_desk(folder).chair
        menu = chair.get("/slips").text
        for action in actions:
            assert f'"/slips/{action.name}"' in menu
            form = chair.get(f"/slips/{action.name}")
            for column in action.fields:
                assert f'name="{column}"' in form.text
                assert str(action.label(column)) in text_of(form)


def test_a_form_offers_only_what_is_possible(game, local_desk):
    chair = local_desk(game.play(1).log("2,replace,,13,14,,New")).chair
    live = "11 12 14 21 22 31 32 41 42"
    assert offered(chair.get("/slips/sponsor"), "Statement") == live.split()
    assert offered(chair.get("/slips/replace"), "Statement") == ["23", "33", "43"]
    assert offered(chair.get("/slips/press"), "Round") == ["1", "2"]


def test_what_is_switched_off_is_not_offered(game, local_desk):
    menu = local_desk(game.settings(sponsorships=False)).chair.get("/slips").text
    assert "/slips/amend" in menu and "/slips/sponsor" not in menu


def test_a_scorekeeper_has_no_override_and_none_of_the_chairs_actions(game, local_desk):
    desk = local_desk(game)
    for name in ("close", "admit", "reveal", "tiebreak", "veto", "CLOSE"):
        assert f"/slips/{name}" not in desk.scorekeeper.get("/slips").text
        for path in (f"/slips/{name}", f"/slips/{name}/effect"):
            assert desk.scorekeeper.post(path, data={"Round": 1}).status_code == 403
    slip = {"Round": 1, "District": "Oak", "Statement": "21"}
    refused = desk.scorekeeper.post("/slips/power", data=slip)
    assert refused.status_code == 422 and 'name="Override"' not in refused.text
    assert desk.scorekeeper.post("/slips/power", data=slip | {"Override": "x"}).status_code == 403
    assert desk.live.current.entries == []


def test_a_slip_that_is_resent_is_saved_once_and_one_typed_again_is_queried(game, local_desk):
    desk = local_desk(game)
    slip = {"Round": 1, "District": "Oak", "Amount": 2}

    def send(**more):
        return desk.scorekeeper.post("/slips/crowns", data=slip | more)

    assert [send(id="a").status_code for _ in range(2)] == [303, 303]
    assert "looks already entered , as the slip “crowns · Oak · 2” of round 1" in text_of(
        send(id="b")
    )
    assert len(desk.live.current.entries) == 1
    assert send(id="b", again="yes").status_code == 303
    assert send(id="a", Amount=3, Slip="7").status_code == 303
    assert "as slip 7" in text_of(send(id="c", Amount=3, Slip="007"))
    assert send(id="d", Amount=3, Slip="8").status_code == 303
    assert [entry.who for entry in desk.live.current.entries if entry.table == "Log"] == ["Sam"] * 4


def test_an_error_that_stops_the_reading_early_does_not_let_a_bad_slip_in(game, local_desk):
    desk = local_desk(game)
    game.add("delegates", "O1,A second O1,Oak")
    slip = {"Round": 1, "District": "Oak", "Statement": "21"}
    assert "21 is Elm's" in text_of(desk.chair.post("/slips/power", data=slip))
    assert desk.chair.post("/slips/sponsor", data=slip).status_code == 303
    game.edit("delegates", "O1,A second O1,Oak", "")
    assert "gained Oak as a sponsor" in run("explain", game, "21").stdout


def test_slips_in_a_browser(game, running_desk, visit):
    desk = running_desk(game)
    page = visit(desk.link)
    page.goto(f"{desk.url}/slips")
    look(page, "slips-empty")
    page.get_by_role("link", name="Press conference").click()
    look(page, "slip-empty")
    page.get_by_label("District").select_option("Oak")
    page.get_by_label("Subject").press_sequentially("On roads")
    expect(page.locator("#slip-effect")).to_contain_text("Oak pays 5 crowns and has 5.")
    expect(page.get_by_label("Subject")).to_be_focused()
    look(page, "slip-full")

    desk.kill()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.get_by_label("Subject")).to_have_value("On roads")
    running_desk(game, port=desk.port)
    expect(page.get_by_role("status")).to_contain_text("Saved: Press conference.")

    page.get_by_role("link", name="Region's power").click()
    page.get_by_label("District").select_option("Oak")
    page.get_by_label("Statement").select_option("21")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#f-Statement-error")).to_contain_text("21 is Elm's")
    expect(page.get_by_label("Statement")).to_be_focused()
    look(page, "slip-error")
    page.get_by_label("Reason to allow").fill("Agreed on the floor")
    expect(page.locator("#slip-effect")).to_contain_text("Allowed anyway")
    page.get_by_label("Reason to allow").press("Enter")
    expect(page.locator("#recent")).to_contain_text("Overridden")
    look(page, "slips-full")


def test_a_slip_needs_no_scripts(orange, running_desk, visit):
    desk = running_desk(orange)
    page = visit(desk.link, java_script_enabled=False)
    page.goto(f"{desk.url}/slips/castle")
    page.get_by_label("Faction").select_option("James")
    page.get_by_role("button", name="Show what it does").click()
    expect(page.locator("#slip-effect")).to_contain_text("James has 3 earned moves")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#recent")).to_contain_text("The Castle is secured")


def test_a_scorekeeper_undoes_their_own_slip_and_nobody_elses(game, local_desk):
    desk = local_desk(game)
    sam, kim = desk.scorekeeper, desk.client(desk.desk.keys.hand_out("Kim").key)
    for client, district in ((sam, "Oak"), (kim, "Elm"), (desk.chair, "Ash")):
        client.post("/slips/press", data={"Round": 1, "District": district})
    assert re.findall(r"/slips/undo/(\d+)", sam.get("/slips").text) == ["1"]
    for number in (2, 3, 4):
        assert sam.get(f"/slips/undo/{number}").status_code == 404
        assert sam.post(f"/slips/undo/{number}").status_code == 404
    assert "Oak" in text_of(sam.get("/slips/undo/1"))
    for _ in range(2):
        assert sam.post("/slips/undo/1", data={"id": "once"}).status_code == 303
    assert [row["District"] for row in desk.live.refresh().table("Log")] == ["Elm", "Ash"]
    desk.chair.post("/history/4")
    assert sam.post("/slips/undo/1").status_code == 404  # The Chair has put it back.


def test_a_slip_that_a_later_one_rests_on_is_left_to_the_chair(game, local_desk):
    desk = local_desk(game.play(1))
    slip = {"Round": 2, "District": "Oak", "Statement": "21"}
    assert desk.scorekeeper.post("/slips/sponsor", data=slip).status_code == 303
    assert desk.chair.post("/slips/unsponsor", data=slip).status_code == 303
    refused = desk.scorekeeper.post("/slips/undo/1")
    assert refused.status_code == 422 and "Ask the Chair" in text_of(refused)
    assert len(desk.live.current.entries) == 2
