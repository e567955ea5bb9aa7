"""People change at the desk, and Print says whose papers that outdates."""

import re
import uuid
from html import unescape

import pytest
from playwright.sync_api import expect

from printkit.event.print_marks import PrintMarks
from printkit.games.ludium.tables import DELEGATES, DISTRICTS
from printkit.live.table_editor import table_editor
from tests.support import pdf
from tests.support.cli import run, score_json, snapshot, write_files
from tests.support.desk import look, press, text_of
from tests.support.lists import agents, newer, seats
from tests.support.ludium import Convention


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path / "event")


def post(client, path, **form):
    return client.post(path, data={"id": uuid.uuid4().hex, **form})


def mend(desk, spec, key, **cells):
    tables = table_editor(desk.live.refresh())
    validation = desk.save(*tables.changing(spec, key, cells, tables.rows(spec)[key]))
    assert validation.ok, validation.errors


def as_sent(client, path):
    """A page's markup, without its files' times."""
    return re.sub(r"at=\d+", "", client.get(path, headers={"X-Live": "1"}).text)


def marks(desk):
    now = desk.live.refresh()
    return PrintMarks(now.game.event, now.entries)


def whose(desk):
    return {
        holder.name: " ".join(file.rpartition("/")[2].removesuffix(".pdf") for file in holder.files)
        for holder in marks(desk).holders
    }


@pytest.mark.slow
def test_a_mark_is_on_one_persons_paper_and_stays_until_it_is_ticked(game, local_desk):
    write_files(game.folder, {"handouts/menu.md": '+++\neach = "Delegates"\n+++\n# For {Name}'})
    run("kit", game.koithuo("E2", ""))
    desk = local_desk(game)
    assert whose(desk) == {}
    mend(desk, DELEGATES, "o2", Name="Bøb Oakley")
    run("kit", game)
    first = {"O1": "briefings", "O2": "briefings inserts badges menu", "Oak": "signs"}
    assert whose(desk) == first and marks(desk).whole_files == ["control/check-in.pdf"]

    seen = marks(desk).digest_of("public/badges.pdf")
    mend(desk, DELEGATES, "f2", Name="Bobb Firley")
    mend(desk, DELEGATES, "o2", Name="Böb Oakley")
    run("kit", game)
    post(desk.chair, "/print/tick", file="public/badges.pdf", digest=seen, printed="on")
    assert marks(desk).parts["public/badges.pdf"] == ["O2", "F2"]  # That tick was of older badges.
    now, digest = marks(desk).edition, marks(desk).digest_of("public/badges.pdf")
    post(desk.scorekeeper, "/print/tick", file="public/badges.pdf", digest=digest, printed="on")
    post(desk.chair, "/print/tick/people", file="private/briefings.pdf", who="F1", edition=now)
    assert whose(desk)["O2"] == "briefings inserts menu" and "F1" not in whose(desk)
    post(desk.chair, "/print/tick", file="public/badges.pdf")
    assert "badges" in whose(desk)["O2"]
    assert post(desk.scorekeeper, "/print/tick", file="control/key.pdf").status_code == 404

    run("kit", game, "--outdated")
    text = pdf.text(game / "output/control/reprints/out-of-date.pdf")
    assert "F2 Bobb Firley Briefings, Sealed inserts, Badges" in text and "Elmley" not in text
    run("kit", game, "--printed")
    assert whose(desk) == {} and all(map(marks(desk).is_printed, marks(desk).files))


@pytest.mark.slow
@pytest.mark.parametrize("rounds", [0, 1])
def test_the_same_inserts_are_reprinted_whoever_the_agents_are(
    tmp_path, local_desk, monkeypatch, rounds
):
    seen = []
    for agent in ("E2", "F2"):
        game = Convention(tmp_path / agent / "event").koithuo(agent, "").play(rounds)
        game.table("secret/koithuo", "Text", "Open the border to Koithuo and keep it open for good")
        game.add("delegates", "E3,Cy Elmley,Elm,,,,")
        monkeypatch.chdir(game.folder.parent)
        run("kit", "event")
        desk = local_desk(game)
        run("roster", game, newer(game, ["Bob Elmley"], ["Cy Elmley"]), "--yes")
        said = run("kit", "event", "--outdated").output
        floor = [as_sent(desk.scorekeeper, path) for path in ("/print", "/check-in")]
        seen.append((said, whose(desk), floor, snapshot(game / "output/public")))
    assert seen[0] == seen[1]
    assert [name for name, papers in seen[0][1].items() if "inserts" in papers] == ["E1", "E3"]


@pytest.mark.slow
@pytest.mark.parametrize("is_late", [False, True])
def test_a_late_successor_is_hidden_by_reprinting_every_insert(game, local_desk, is_late):
    run("kit", game.koithuo("E2", "").add("delegates", "E3,Cy Elmley,Elm,,,,"))
    run("kit", game.edit("delegates", "Bob Elmley,Elm,,", "Bob Elmley,Elm,,x"), "--only", "inserts")
    if is_late:
        run("kit", game, "--printed")
    run("draw", game, "--replace")
    run("kit", game, "--only", "inserts")
    left = marks(local_desk(game))
    assert ("private/inserts.pdf" in left.whole_files) == is_late
    assert left.parts == ({} if is_late else {"private/inserts.pdf": ["E1", "E3"]})


def test_an_absent_agent_is_told_to_the_chair_alone_and_replaced(tmp_path, local_desk):
    floor = []
    for agent in ("F2", "E2"):
        game = Convention(tmp_path / agent).koithuo(agent, "")
        desk = local_desk(game)
        post(desk.scorekeeper, "/check-in/mark", code="E2", state="absent")
        floor.append([text_of(desk.scorekeeper.get(path)) for path in ("/check-in", "/print")])
        for path in ("/round", "/setup", "/print"):
            assert ("1 Agent is absent" in desk.chair.get(path).text) == (agent == "E2")
    assert floor[0] == floor[1] and "If that takes an Agent away" in floor[0][0]
    post(desk.chair, "/setup/draw/replace")
    assert agents(game) == ["E1"] and "Agent is absent" not in desk.chair.get("/round").text


def test_a_mended_name_or_code_reaches_every_cell_that_names_it(game, local_desk):
    game.edit("delegates", "Ann Oakley", "Änn Oakley").edit("districts", "O1", "ann oakley")
    game.roll_calls("North,declared,,Änn Oakley", "South,declared,,Ash", "national,declared,,O1")
    game.log("1,advisor,Oak,,Bob Elmley", "1,debate,Oak,,Ash")
    game.table("ballots/round-1/form", "Delegate,Vote 1,Vote 2", "Bob Oakley,11,21")
    desk, before = local_desk(game), score_json(game)
    mend(desk, DELEGATES, "o2", Name="Bobb Oakley")
    mend(desk, DELEGATES, "o1", Name="Anne Oakley")
    mend(desk, DELEGATES, "e2", Name="Bob Elmsley")
    assert score_json(game) == before
    run("export", game, game.folder.parent / "copy")
    mend(desk, DELEGATES, "o1", Code="O9")
    mend(desk, DISTRICTS, "ash", District="Rowan")
    assert score_json(game)["elections"] == {"North": "O9", "South": "A1", "national": "O9"}


def test_a_list_from_the_terminal_reaches_a_running_desk_and_spares_its_edits(game, local_desk):
    desk = local_desk(game)
    post(desk.scorekeeper, "/check-in/late", Name="Lee Late", District="Oak")
    mend(desk, DELEGATES, "o2", Name="Robert Oakley")
    said = run("roster", game, newer(game, new=["Cy New"]), "--yes").stdout
    assert "Robert Oakley keeps that name" in said and "Respelt" not in said and "Gone" not in said
    assert "Lee Late (D101): added at the door" in said
    assert post(desk.scorekeeper, "/check-in/mark", code="D117", state="here").status_code == 303
    assert "Cy New" in desk.chair.get("/history").text


def test_undoing_a_list_brings_back_its_people_and_their_roles(game, local_desk):
    desk, seated = local_desk(game.koithuo("E2 F2", "")), seats(game)
    file = newer(game, ["Bob Elmley", "Bob Firley"], ["Cy New", "Robert Marsh"])
    run("roster", game, file, "--same", "F2=Robert Marsh", "--yes")
    assert "E2" not in agents(game) and "Checked a secret role" in desk.chair.get("/history/1").text
    assert post(desk.chair, "/history/1").status_code == 303
    assert (seats(game), agents(game)) == (seated, ["E2", "F2"])


def test_what_is_confirmed_is_what_was_shown(game, local_desk):
    desk = local_desk(game)
    with newer(game, new=["Cy New"]).open("rb") as file:
        address = desk.chair.post("/setup/list/upload", data={"roster": file}).location
    shown = re.search(r'name="shown" value="(\w+)"', desk.chair.get(address).text)[1]
    game.add("delegates", "O3,Zed Other,Oak,,,,")
    answer = post(desk.chair, address, shown=shown)
    assert "changed since it was shown" in answer.text and not desk.live.current.entries


def test_the_desk_opens_on_the_keypad_only_when_there_is_a_ballot(game, local_desk):
    statements = (game / "statements.csv").read_text("utf-8")
    run("kit", game.table("statements", "Code,District,Text"))
    desk = local_desk(game)
    assert [c.get("/").location for c in (desk.chair, desk.scorekeeper)] == ["/print", "/check-in"]
    assert "nothing to type yet" in desk.scorekeeper.get("/keypad").text
    run("ballots", game.table("statements", statements))
    assert desk.scorekeeper.get("/").location == "/keypad"


@pytest.mark.slow
def test_ballots_that_are_printed_before_publishing_are_shown(game, local_desk):
    desk = local_desk(game.play(1))
    address = post(desk.chair, "/round/print", round=2).location
    assert desk.desk.jobs.latest("ballots").wait(120)
    assert "round-2/ballots-north.pdf" in unescape(desk.chair.get(address).text)
    assert "Round 2’s ballots" in desk.chair.get("/round").text


@pytest.mark.slow
def test_from_a_newer_list_to_the_reprints(game, running_desk, visit):
    run("kit", game.koithuo("E2", ""))
    long = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
    gone = ["Bob Elmley", "Ann Oakley", "Bob Ashley", "Bob Firley"]
    new = ["Anne Oakley", "Bobby Firley", "Robert Marsh", long, "Di Gone,Cancelled"]
    desk = running_desk(game)
    page = visit(f"{desk.url}/setup?key={desk.key}")
    page.get_by_label("A newer registration list").set_input_files(
        newer(game, gone, new, "Name,Status")
    )
    press(page, "Compare the list")
    look(page, "list-question")
    press(page, "It is Bob Firley (F2) of Fir")
    page.get_by_label("What has become of Bob Ashley").select_option("=Robert Marsh")
    expect(page.locator("#list-respelt li")).to_have_count(3)
    expect(page.locator("#list-new li")).to_have_text([re.compile(f"{long} D101 · Elm")])
    look(page, "list")
    press(page, "Make these changes")
    expect(page.locator("#holder-A2")).to_contain_text("Robert Marsh")
    look(page, "print-outdated")
    assert not list((game / "uploads").iterdir()) and agents(game) in (["E1"], ["D101"])
    file = game.folder.parent / "out-of-date.pdf"
    file.write_bytes(page.request.get(f"{desk.url}/print/out-of-date").body())
    assert "Robert Marsh" in pdf.text(file) and "Bob Elmley" not in pdf.text(file)
    press(page, "They are all printed")
    expect(page.locator("#kit-outdated")).to_have_count(0)
    row = page.locator("#kit-list li", has_text="Check-in list")
    expect(row).to_contain_text("Changed: print again")
    row.get_by_role("checkbox").check()
    expect(row).not_to_contain_text("Changed: print again")

    page.goto(f"{desk.url}/setup/row?table=Delegates&row=o2")
    page.get_by_label("Briefings").check()
    expect(page.get_by_alt_text("Briefings, as it would print")).to_be_visible()
    look(page, "briefing-preview")
