"""A teacher's whole way in the browser: 28 names and four hours, and a laptop that dies."""

import time
from random import Random

from playwright.sync_api import expect

from printkit import api
from printkit.commands.opening import open_game, planning
from printkit.event import journal
from printkit.games.ludium import simulation
from tests.desk.test_server import post
from tests.support import pdf
from tests.support.cli import score_json
from tests.support.desk import follow, look, press
from tests.support.searching import traces

FIRST = ["Ada", "Benedikt", "Cleo", "Devraj", "Esme", "Femi", "Gustavo"]
NAMES = [f"{a} {b}" for a in FIRST for b in ("Okafor", "Lindqvist", "Moreau", "Tanaka")]
TOPIC = "How could our school be greener?"


def upload(page, label, names):
    content = "\n".join(["Name,Photo consent", *(f"{name},Declined" for name in names)]).encode()
    file = {"name": "7B.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label(label).set_input_files(file)


def chair_at(visit, desk):
    page = visit(desk.link)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def publish(page, link="Publish…"):
    follow(page, link)
    page.get_by_role("button", name="Publish now").or_(page.get_by_text("sheets anyway")).click()
    expect(page.locator("main")).to_contain_text("Published.")


def give_the_prizes(page):
    follow(page, "Ending")
    if page.get_by_role("button", name="Settle the platform").count():
        places = int(page.locator("legend").first.inner_text().split(" tie for ")[1].split()[0])
        for box in page.get_by_role("checkbox").all()[:places]:
            box.check()
        press(page, "Settle the platform")
    if page.get_by_role("link", name="Show who is level").count():
        follow(page, "Show who is level")
        page.get_by_role("radio").first.check()
        press(page, "Break the tie")
    publish(page, "Make them…")
    for part in ("The Shining Star", "The Chalice"):
        press(page, f"Reveal… {part}", exact=False)
        press(page, "Publish now")
    expect(page.locator("#reveals").get_by_text("On the screen")).to_have_count(2)


def game_in(folder):
    with planning(folder) as plan:
        return open_game(plan)


def type_a_round(page, folder, random):
    follow(page, "Round")
    press(page, "Print the ballots")
    expect(page.locator("main")).to_contain_text("No ballot is in yet")
    follow(page, "Keypad")
    expect(page.locator("#pad-name")).to_have_text("Next ballot")
    play = game_in(folder).read().play
    voters = [voter for voter in play.open_round.poll.voters.values() if voter.expected]
    for code, votes in simulation.ballots(play, voters, random):
        page.keyboard.type("\n".join([code.removeprefix("D"), *votes]) + "\n\n")
    expect(page.locator("#pad-pile").get_by_text("Sending")).to_have_count(0)


def test_from_a_list_of_names_to_next_years_event(
    tmp_path, events_home, running_desk, visit, monkeypatch
):
    desk, random = running_desk(None, cwd=tmp_path), Random(1)
    page = chair_at(visit, desk)
    page.get_by_label("Title").fill("7B")
    press(page, "Start it")
    page.get_by_label("What is it about?").fill(TOPIC)
    page.get_by_label("How many hours?").fill("4")
    upload(page, "The list's file", NAMES)
    press(page, "Continue")
    expect(page.locator("main")).to_contain_text("28 delegates in 9 districts")
    look(page, "hosting-plan")
    press(page, "Make the event")
    follow(page, "Print")
    press(page, "Make the kit")
    expect(page.locator("#kit-list")).to_contain_text("Host’s plan")
    real = events_home / "7b"

    follow(page, "Practise")
    look(page, "practice-start")
    press(page, "Start a practice")
    look(page, "practice")
    press(page, "Write statements")
    follow(page, "Round")
    for _ in range(3):
        press(page, "Make deals")
        press(page, "Vote")
        publish(page)
    look(page, "practice-round")
    for _ in ("the regions", "the nation"):
        press(page, "Answer the roll call")
    give_the_prizes(page)
    press(page, "End the practice")
    expect(page.locator(".practice")).to_have_count(0)
    assert journal.read(real) == [] and not any(events_home.parent.parent.glob("data/*/practice/*"))

    follow(page, "Set-up")
    upload(page, "A newer registration list", [*NAMES[1:], "Hana Kowalczyk"])
    press(page, "Compare the list")
    expect(page.locator("#list-new")).to_contain_text("Hana Kowalczyk")
    press(page, "Make these changes")
    expect(page.locator("#kit-outdated")).to_contain_text("Hana Kowalczyk")
    follow(page, "Backup")
    page.get_by_label("new or empty folder").fill(str(stick := tmp_path / "USB 메모리"))
    press(page, "Back up there")
    look(page, "backup")
    slides = visit(f"{desk.url}/screen/opening")
    slides.keyboard.press("ArrowRight")
    expect(slides.locator("section:target")).to_contain_text(TOPIC)
    look(slides, "opening")
    slides.close()

    page.goto(f"{desk.url}/setup/table?table=Statements")
    for number, field in enumerate(page.locator("input[name^=fill-]").all(), 1):
        field.fill(f"Plant {number} trees beside the playing field.")
    press(page, "Save what is typed")
    for district in game_in(real).setup.districts:
        page.goto(f"{desk.url}/setup/row?table=Districts&row={district.name.lower()}")
        page.get_by_label("Nominee").fill(district.members[0].code)
        press(page, "Save")
    type_a_round(page, real, random)
    follow(page, "Round")
    publish(page)
    type_a_round(page, real, random)

    while len(journal.read(stick)) < len(journal.read(real)):
        time.sleep(0.1)
    desk.kill()
    before = score_json(real)
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path / "second"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "second data"))
    page.close()
    page = chair_at(visit, desk := running_desk(None, cwd=tmp_path))
    page.get_by_label("somewhere else").fill(str(stick))
    press(page, "Open the folder")
    [real] = (tmp_path / "second/printkit").iterdir()
    assert score_json(real) == before
    follow(page, "Round")
    expect(page.locator("#backup-banner")).to_contain_text("on this laptop alone")
    publish(page)
    type_a_round(page, real, random)
    follow(page, "Round")
    publish(page)
    for election in ("the regions", "the nation"):
        game = game_in(real)
        [step] = simulation.possible_steps(game.event, game.read())
        for at, edit in enumerate(step.edits(game.event, game.read(), random)):
            assert post(desk, f"{election} {at}", edit.spec.name, edit.cells)[0] == 201
    give_the_prizes(page)
    page.get_by_role("link", name="The report, to edit in Word").wait_for()
    assert TOPIC in pdf.text(real / "output/public/report.pdf").replace("\n", " ")

    follow(page, "Afterwards")
    press(page, "Make the archive")
    page.get_by_role("link", name="Delete the original…").wait_for()
    [archive] = real.parent.glob("*-archive")
    assert traces(archive, "Kowalczyk") == []
    assert score_json(archive)["ip"] == score_json(real)["ip"]
    page.get_by_label("Its title").fill("8B")
    press(page, "Make it and open it")
    upload(page, "The list's file", NAMES)
    press(page, "Read the list")
    press(page, "Add these people")
    expect(page.locator("main")).to_contain_text("The event is made")
    assert api.check(real.parent / "8b").ok
    assert game_in(real.parent / "8b").setup.rules.topic == TOPIC
