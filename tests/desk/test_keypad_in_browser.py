"""The keypad in Chromium, with the number pad alone."""

import pytest
from playwright.sync_api import expect

from printkit.event import journal
from printkit.event.records import Records
from printkit.problems import Problems
from tests.support.cli import run, score_json, write_files
from tests.support.desk import look
from tests.support.ludium import column, tally

PAD = {" ": "Enter", "+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide"}
HEAR = """() => {
  window.heard = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (time) {
    heard.push(this.type);
    start.call(this, time);
  };
}"""


def press(page, keys):
    """A space is Enter. Playwright's pad has Num Lock off."""
    for key in keys:
        page.keyboard.press(f"Numpad{PAD.get(key, key)}")


def stored(game):
    return [(e.kind, e.row["Delegate"], e.row.get("Votes")) for e in journal.read(game.folder)]


@pytest.fixture
def numbered(game):
    """O1 is D101, and so on. The digits of A1, F1, A2 and F2 tell nobody apart."""
    for old, new in {"O1": "D101", "O2": "D117", "E1": "D203", "E2": "D219"}.items():
        game.edit("delegates", old, new)
    return game.edit("districts", "O1", "D101").edit("districts", "E1", "D203")


@pytest.fixture
def keypad(running_desk, visit):
    def start(game):
        page = visit(running_desk(game).link.replace("/?", "/keypad?"))
        page.evaluate(HEAR)
        expect(page.locator("#pad-name")).to_have_text("Next ballot")
        return page

    return start


def test_a_pile_is_typed_with_its_slips_voids_and_undos(numbered, keypad):
    page, posts = keypad(numbered), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    echo, pile = page.locator("#pad-echo"), page.locator("#pad-pile")
    look(page, "keypad-empty")
    press(page, "101 11 ")
    expect(echo).to_have_text("11 · Plan 1 of Oak")
    assert "square" not in page.evaluate("heard")
    press(page, "31 ")
    expect(echo).to_contain_text("31 is not on this ballot")
    assert page.evaluate("heard.at(-1)") == "square"
    look(page, "keypad-error")
    press(page, "11 22 -21 ")
    assert posts == []
    press(page, " 117 12  ")
    expect(echo).to_contain_text("only 1 of 2")
    press(page, "+203 *")
    look(page, "keypad-void")
    press(page, "2 1 2 31 41 42  219 12 23  - -22  ")
    expect(pile.get_by_text("Sending")).to_have_count(0)
    expect(page.locator("#pad-count")).to_contain_text("5 of 8")
    look(page, "keypad-full")
    assert stored(numbered) == [
        ("add", "D101", ["11", "21"]),
        ("add", "D117", ["12"]),
        ("add", "D203", None),
        ("add", "F1", ["31", "41", "42"]),
        ("add", "D219", ["12", "23"]),
        ("strike", "D219", None),
        ("add", "D219", ["12", "22"]),
    ]
    assert len(posts) == 7
    assert len(tally(score_json(numbered), 1)["void"]) == 2


def test_the_pad_is_shut_until_its_script_has_come(numbered, keypad):
    page, held = keypad(numbered), []
    page.route("**/keypad.js*", lambda route: held.append(route))
    with page.expect_request("**/keypad.js*"):
        page.reload(wait_until="commit")
    expect(page.locator("#pad-name")).to_contain_text("Do not type yet")
    expect(page.locator("#pad-input")).to_be_disabled()
    held[0].continue_()
    expect(page.locator("#pad-input")).to_be_focused()


def test_a_reason_for_a_void_is_echoed_as_given(numbered, keypad):
    page = keypad(numbered)
    press(page, "101 *2 ")
    expect(page.locator("#pad-echo")).to_contain_text("saved as void: Spoilt.")


def test_ballots_outlast_a_lost_connection_and_a_closed_page(numbered, keypad):
    page = keypad(numbered)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/keypad/ballot", lose_the_answer)
    press(page, "101 11 21  117 11 22  ")
    expect(page.locator("#pad-pile").get_by_text("Sending")).to_have_count(2)
    expect(page.locator("#offline")).to_be_visible()
    address, context = page.url, page.context
    page.close()
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#pad-pile").get_by_text("Saved")).to_have_count(2)
    assert stored(numbered) == [("add", "D101", ["11", "21"]), ("add", "D117", ["11", "22"])]
    assert page.evaluate("localStorage.length") == 0


def test_half_a_ballot_outlasts_a_reload_and_a_whole_one_is_not_offered_again(numbered, keypad):
    page = keypad(numbered)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "101 11 ")
    page.reload()
    expect(page.locator("#pad-echo")).to_contain_text("(D101) is still in hand, with 1 of 2")
    look(page, "keypad-restored")
    press(page, "21  ")
    expect(page.locator("#pad-pile")).to_contain_text("Saved")
    page.reload()
    expect(page.locator("#pad-name")).to_have_text("Next ballot")
    assert stored(numbered) == [("add", "D101", ["11", "21"])]


def test_a_second_typing_that_differs_is_settled_from_the_pad(numbered, keypad):
    page = keypad(numbered.settings(double_entry=True).vote(1, "D101 11 21"))
    press(page, "101 ")
    expect(page.locator("#pad-about")).to_contain_text("second typing")
    press(page, "11 22  ")
    expect(page.locator("#pad-echo")).to_contain_text("differs")
    press(page, "/")
    page.wait_for_url("**/differences*")
    look(page, "keypad-differences")
    press(page, "2")
    expect(page.locator("#pad-count")).to_contain_text("1 of 8")
    votes = column(score_json(numbered), 1, "votes")
    assert (votes["21"], votes["22"]) == (0, 1)


def test_someone_who_checks_in_can_be_typed_without_a_reload(numbered, keypad):
    page = keypad(numbered)
    with page.expect_response("**/keypad/sheet*") as fetched:
        numbered.add("delegates", "D555,Lee Late,Oak,,,,")
    fetched.value.finished()
    press(page, "555 ")
    expect(page.locator("#pad-name")).to_have_text("Lee Late")


def test_ranked_secret_and_lettered_polls_are_open_at_once(tmp_path, keypad):
    options = [f"{poll},{code},Plan {code}" for poll in ("P1", "P2", "P3") for code in "ABC"]
    polls = [
        "P1,Which plan?,choose,2,",
        "P2,In what order?,rank,,",
        "P3,And in secret?,choose,,yes",
    ]
    tables = {
        "event.toml": 'game = "deck"',
        "voters.csv": "Voter,Name\nV1,Ada\nV2,Bo\nV3,Cy",
        "polls.csv": "\n".join(["Poll,Question,Method,Marks,Secret", *polls]),
        "options.csv": "\n".join(["Poll,Option,Text", *options]),
        "ballots/P2/pile.csv": "Voter,Vote 1,Vote 2,Vote 3\nV1,A,B,C",
    }
    event = write_files(tmp_path / "event", tables)
    run("ballots", event)
    serial = Records(event / "records", Problems()).get("poll-3")["serials"][0]
    page = keypad(event)
    echo = page.locator("#pad-echo")

    def go_to(poll):
        page.get_by_role("link", name=poll).press("Enter")
        page.wait_for_url(f"**poll={poll}")
        expect(page.locator("#pad-name")).to_have_text("Next ballot")

    press(page, "1 3 ")
    expect(echo).to_have_text("C · Plan C")
    look(page, "keypad-letters")
    press(page, "+")
    expect(echo).to_contain_text("saved")
    go_to("P2")
    press(page, "1 2 1 3  ")
    expect(echo).to_contain_text("differs")
    press(page, "/")
    page.wait_for_url("**/differences*")
    look(page, "keypad-ranks")
    press(page, "2")
    page.wait_for_url("**poll=P2")
    go_to("P3")
    assert "Ada" not in page.content()
    press(page, f"{serial} 1  0 2  0 3  - -2  ")
    expect(page.locator("#pad-pile").get_by_text("Saved")).to_have_count(3)
    expect(page.locator("#pad-count")).to_contain_text("3")
    look(page, "keypad-secret")
    counted = [
        {option["code"]: option["votes"] for option in poll["options"] if option["votes"]}
        for poll in score_json(event)["polls"]
    ]
    assert counted == [{"C": 1}, {"B": 1}, {"A": 1, "B": 2}]


def test_the_pile_is_still_there_after_leaving_the_keypad(numbered, keypad):
    page = keypad(numbered)
    press(page, "101 11 21  ")
    expect(page.locator("#pad-pile")).to_contain_text("Saved")
    page.get_by_role("link", name="Slips").click()
    page.get_by_role("link", name="Keypad").click()
    expect(page.locator("#pad-pile")).to_contain_text("(D101)")
    press(page, "- ")
    expect(page.locator("#pad-count")).to_contain_text("0 of 8")
    assert [kind for kind, *_ in stored(numbered)] == ["add", "strike"]
