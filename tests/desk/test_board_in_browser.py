"""An Orange or Lemon? from an empty folder to the crown, through the pages alone."""

import json

from playwright.sync_api import expect

from tests.support import pdf
from tests.support.cli import run
from tests.support.desk import follow, look, press, settled
from tests.support.orange_or_lemon import convention

PLAYERS = """Player,Votes,Faction
Dundee,6,James
Hamilton,70,William
Atholl,5,
Gordon,2,James
"""
MOTIONS = """Motion,Text,James,William,Day,Kind
M1,That the Castle be held,for,against,1,
M2,That we choose a king,,,2,king
"""
VOTES = """
    M1,Dundee,6,0
    M1,Hamilton,0,3
    M1,Atholl,4,1
    M2,Dundee,6,0
    M2,Hamilton,0,70
    M2,Atholl,0,9
    M2,Gordon,0,0
"""
LOG = """
    1,absent,Gordon
    1,lobby,Dundee
    1,speech,Dundee,,,,3
    1,move,Dundee,,A2
    1,move,Atholl,James,B3
    1,look,Dundee,,A4
    1,vote,,,,M1
    1,reveal,,,A2
    2,fail,,James
    2,move,Hamilton,,B3
    2,move,Hamilton,,A5,,,,Promised yesterday
    2,holds,Atholl,,,,9
    2,vote,,,,M2
"""


def pick(page, card):
    page.locator(f"#card-{card}").click()
    expect(page.locator("#pick-title")).to_contain_text(card)
    settled(page)


def told(page, words):
    expect(page.locator("#board-latest")).to_contain_text(words)
    settled(page)


def set_up(page):
    page.get_by_role("radio", name="Orange or Lemon?").check()
    page.get_by_role("radio", name="Nothing").check()
    press(page, "Continue")
    follow(page, "Board")
    expect(page.get_by_text("There are no players yet.")).to_be_visible()
    look(page, "board-empty")
    follow(page, "Add them in Set-up")
    follow(page, "Add the first row")
    for row in PLAYERS.splitlines()[1:]:
        name, votes, faction = row.split(",")
        expect(page.get_by_label("Player", exact=True)).to_have_value("")
        page.get_by_label("Player", exact=True).fill(name)
        page.get_by_label("Votes", exact=True).fill(votes)
        page.get_by_label("Faction", exact=True).select_option(faction)
        with page.expect_navigation():
            press(page, "Save and add another")
    follow(page, "Board")


def first_day(page):
    press(page, "Gordon Stays away")
    told(page, "Gordon stays away.")
    press(page, "Dundee Lobbies")
    told(page, "Dundee lobbies.")

    page.locator("#hand-james button").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("A speech").check()
    dialog.get_by_label("Moves earned").fill("3")
    dialog.get_by_label("Who").select_option("Gordon")
    press(page, "Save")
    expect(dialog).to_contain_text("An absent player may not make a speech.")
    look(page, "board-error")
    dialog.get_by_label("Who").select_option("Dundee")
    press(page, "Save")
    told(page, "James earns 3 moves for a speech.")

    page.locator("#card-A1").focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pick-title")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    told(page, "Dundee moves A2 to “For James”.")
    expect(page.locator("#card-A2")).to_be_focused()

    pick(page, "B2")
    expect(page.locator("#option-james-move")).to_contain_text("Rule 2")
    pick(page, "A3")
    press(page, "Atholl moves A3 for James")
    told(page, "Atholl moves A3")
    press(page, "Undo")
    told(page, "Dundee moves A2")
    pick(page, "B3")
    look(page, "board-card")
    press(page, "Atholl moves B3 for James")
    told(page, "Atholl moves B3")
    pick(page, "A4")
    press(page, "Dundee looks for James")
    told(page, "Dundee looks at A4.")
    expect(page.locator(".board-face")).to_have_count(0)
    follow(page, "Show me")
    expect(page.locator(".board-face")).to_have_count(1)
    follow(page, "Close")


def division(page, folder):
    press(page, "New motion…")
    page.get_by_label("Its words").fill("That the Castle be held")
    press(page, "Add it")
    follow(page, "Call M1")
    page.get_by_role("group", name="James’s leader").get_by_label("For").check()
    page.get_by_role("group", name="William’s leader").get_by_label("Against").check()
    press(page, "Save the stances")
    press(page, "All of Dundee’s with James")
    press(page, "Print the slips")
    link = page.locator("#division-job a")
    slips = folder / "slips.pdf"
    slips.write_bytes(page.request.get(link.evaluate("a => a.href")).body())
    assert "Hamilton" in pdf.text(slips)
    assert "Gordon" not in pdf.text(slips)
    expect(page.get_by_label("Dundee with James")).to_have_value("6")

    page.get_by_label("Hamilton with William").fill("3")
    page.keyboard.press("Enter")
    for key in ("4", "Tab", "8"):
        page.keyboard.press(key)
    press(page, "Count the votes")
    expect(page.get_by_label("Atholl with William")).to_be_focused()
    expect(page.get_by_text("Atholl casts 12 votes on M1, but has only 5")).to_be_visible()
    look(page, "division-error")
    page.get_by_label("Atholl with William").fill("1")
    # James has 6 + 4 from players and two cards at 2 each.
    expect(page.locator("#division-effect")).to_contain_text("James 14, William 4")
    press(page, "Count the votes")
    told(page, "M1 is carried: James 14, William 4. James earns 1 move.")
    pick(page, "A2")
    press(page, "Reveal to all")
    told(page, "A2 is revealed.")
    look(page, "board-full")


def last_day(page):
    press(page, "Next day…")
    expect(page.get_by_role("dialog")).to_contain_text("James loses 1 unspent move.")
    press(page, "Begin day 2")
    told(page, "Day 2 begins.")
    page.locator("#hand-james button").click()
    page.get_by_role("dialog").get_by_label("An attempt fails").check()
    press(page, "Save")
    told(page, "William gets a failure move.")
    pick(page, "B3")
    press(page, "Hamilton moves B3 for William")
    told(page, "Hamilton moves B3 to “Undecided”.")
    pick(page, "A5")
    page.locator("#option-william-move").get_by_text("Allow it anyway…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Who moves it").select_option("Hamilton")
    dialog.get_by_label("Reason").fill("Promised yesterday")
    press(page, "Move it")
    told(page, "Hamilton moves A5 to “For William”.")
    press(page, "Change of votes…")
    dialog.get_by_label("Whose votes").select_option("Atholl")
    dialog.get_by_label("Votes that they now hold").fill("9")
    press(page, "Save")
    told(page, "Atholl’s votes are now 9.")

    press(page, "New motion…")
    page.get_by_label("Its words").fill("That we choose a king")
    page.get_by_label("This is the King’s vote").check()
    press(page, "Add it")
    follow(page, "Call M2")
    for whose in ("Dundee’s with James", "Hamilton’s with William", "Atholl’s with William"):
        press(page, f"All of {whose}")
    press(page, "Count the votes")
    expect(page.get_by_text("Votes has nothing on M2 from Gordon.")).to_be_visible()
    page.get_by_label("Gordon with James").fill("0")
    press(page, "Count the votes")
    expect(page.get_by_role("heading", name="William is king")).to_be_visible()


def test_from_an_empty_folder_to_the_crown(tmp_path, running_desk, visit):
    (folder := tmp_path / "desk").mkdir()
    desk = running_desk(folder)
    page = visit(desk.link)
    page.on("dialog", lambda dialog: dialog.accept())
    set_up(page)
    first_day(page)
    division(page, tmp_path)
    last_day(page)
    follow(page, "Publish…")
    press(page, "Publish now")
    expect(page.get_by_role("link", name="proclamation.pdf")).to_be_visible()
    look(page, "board-crown")
    assert "William" in pdf.text(folder / "output/public/proclamation.pdf")

    deal = (folder / "secret/deal.csv").read_bytes()
    sheets = convention(tmp_path / "sheets", LOG, VOTES, "", PLAYERS, MOTIONS, deal)
    at_desk, in_sheets = (json.loads(run("score", f, "--json").stdout) for f in (folder, sheets))
    assert at_desk == in_sheets
    assert at_desk["king"] == "william"
