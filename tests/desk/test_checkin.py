"""The door: marking people, late arrivals and their papers."""

import re
import uuid
from html import unescape

from playwright.sync_api import expect

from tests.support import orange_or_lemon, pdf
from tests.support.cli import run, score_json
from tests.support.desk import look, text_of
from tests.support.ludium import REGIONAL, Convention, tally


def post(client, path, **form):
    return client.post(f"/check-in/{path}", data={"id": uuid.uuid4().hex, **form})


def cells(desk, code):
    [row] = [row for row in desk.live.refresh().table("Delegates") if row["Code"] == code]
    return row["Absent"], row["From"], row["Until"]


def papers(desk, client, address):
    """By name, once their jobs have ended."""
    assert desk.desk.jobs.latest("preview").wait(120)
    links = re.findall(r'href="(/check-in/paper/[^"]*)">.*?</i>([^<]*)', client.get(address).text)
    return {name: (link, client.get(unescape(link)).data) for link, name in links}


def test_search_goes_by_name_code_and_district_without_accents(game, local_desk):
    client = local_desk(game.edit("delegates", "Ann Elmley", "Zoë Marsh")).scorekeeper
    for find, codes in {"zoe": ["E1"], "f2": ["F2"], "oak bob": ["O2"], "zz": []}.items():
        page = client.get("/check-in", query_string={"find": find}).text
        assert re.findall(r'id="guest-(\w+)"', page) == codes


def test_those_not_ticked_off_are_marked_absent_and_not_waited_for(game, local_desk, tmp_path):
    desk = local_desk(game)
    for code in ("O1", "E1", "A1", "F1", "F2"):
        assert post(desk.scorekeeper, "mark", code=code, state="here").status_code == 303
    assert post(desk.scorekeeper, "rest", count=4).status_code == 422
    assert post(desk.scorekeeper, "rest", count=3).status_code == 303
    assert "5 of 5 checked in" in text_of(desk.scorekeeper.get("/check-in"))
    game.vote(1, "O1 11 21")
    assert tally(score_json(game), 1)["missing"] == ["E1"]
    run("export", game, tmp_path / "copy")
    assert not list((tmp_path / "copy").glob("checked*"))


def test_leaving_and_coming_late_touch_only_the_rounds_to_come(game, local_desk):
    game.edit("delegates", "Bob Firley,Fir,,", "Bob Firley,Fir,,x")
    desk = local_desk(game.vote(1, REGIONAL.removesuffix(", F2 32 42")).vote(2, "O1 11 22"))
    before = score_json(game)["rounds"][0]
    assert "Mark the other" not in desk.scorekeeper.get("/check-in").text
    assert post(desk.scorekeeper, "mark", code="O2", state="absent").status_code == 422
    for code, state in (("O1", "left"), ("O2", "left"), ("F2", "here")):
        assert post(desk.scorekeeper, "mark", code=code, state=state).status_code == 303
    marked = [cells(desk, code) for code in ("O1", "O2", "F2")]
    assert marked == [("", "", "2"), ("", "", "1"), ("", "2", "")]
    results = score_json(game)
    assert results["rounds"][0] == before and tally(results, 2)["missing"] == ["E1", "E2"]
    post(desk.scorekeeper, "mark", code="O2", state="here")
    assert cells(desk, "O2") == ("", "", "")


def test_bad_input_is_answered_at_its_field_and_kept(game, local_desk):
    desk = local_desk(game.play(1))
    answer = post(desk.scorekeeper, "late", Name="ann oakléy", District="", Code="e1", From=1)
    assert answer.status_code == 422 and 'value="ann oakléy"' in answer.text
    fields = re.findall(r'id="f-(\w+)-error"', answer.text)
    assert fields == ["Name", "District", "From", "Code"] and desk.live.current.entries == []


def test_a_late_arrival_gets_the_same_papers_whoever_the_agents_are(tmp_path, local_desk):
    seen = []
    for name, agent in (("a", "E2"), ("b", "A1")):
        game = Convention(tmp_path / name / "event").koithuo(agent, "").play(1)
        run("ballots", game)
        desk = local_desk(game)
        form = {"id": "once", "Name": "Lee Late", "District": "Oak", "From": 2}
        address = desk.scorekeeper.post("/check-in/late", data=form).location
        assert desk.scorekeeper.post("/check-in/late", data=form).status_code == 303
        assert cells(desk, "D101") == ("", "2", "") and len(desk.live.current.entries) == 2
        found = papers(desk, desk.scorekeeper, address)
        theirs = post(desk.scorekeeper, "person", code="E2").location
        found |= papers(desk, desk.scorekeeper, theirs)
        seen.append({name: data for name, (_, data) in found.items()})
    assert seen[0] == seen[1]
    assert set(found) == {"briefings-badges-d101.pdf", "briefings-badges-e2.pdf"}
    pages = pdf.page_texts(game / "output/private/reprints/briefings-badges-d101.pdf")
    assert "Lee Late" in pages[0] and "Lee Late" in pages[4] and "Round 2 ballot" in pages[4]

    address = post(desk.chair, "person", code="E2").location
    link, _ = papers(desk, desk.chair, address)["pack-e2.pdf"]
    assert "read it alone" in pdf.text(game / "output/private/reprints/pack-e2.pdf").lower()
    [(_, data)] = papers(desk, desk.scorekeeper, theirs).values()
    assert data == found["briefings-badges-e2.pdf"][1]
    assert desk.scorekeeper.get(link).status_code == 404
    assert papers(desk, desk.scorekeeper, address) == {}


def test_printing_a_pack_does_not_issue_the_ballot(game, local_desk):
    desk = local_desk(game)
    found = papers(desk, desk.scorekeeper, post(desk.scorekeeper, "person", code="O1").location)
    assert set(found) == {"briefings-badges-o1.pdf"}
    assert not (game / "records/ballots-1.json").exists()


def test_a_scorekeepers_print_job_does_not_give_away_the_voting_keys(game, local_desk):
    desk = local_desk(game.settings(phones=True))
    found = papers(desk, desk.scorekeeper, post(desk.scorekeeper, "person", code="O1").location)
    [(link, _)] = found.values()
    answers = [desk.scorekeeper.get(f"{link.rpartition('/')[0]}/{n}") for n in range(4)]
    assert [answer.mimetype for answer in answers if answer.status_code == 200] == [
        "application/pdf"
    ]


def test_orange_or_lemon_has_none_of_these_screens(tmp_path, local_desk):
    orange_or_lemon.convention(tmp_path / "event")
    chair = local_desk(tmp_path / "event").chair
    assert {chair.get(path).status_code for path in ("/check-in", "/keypad", "/scans")} == {404}


def test_the_door_by_keyboard(game, running_desk, visit):
    long = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
    game.edit("delegates", "Bob Firley,Fir,,", f"{long},Fir,,x")
    page = visit(running_desk(game).link.replace("/?", "/check-in?"))
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("bob elm\n")
    expect(page.get_by_role("button", name="Check in Bob Elmley")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Bob Elmley (E2) is here.")
    look(page, "checkin-full")
    page.keyboard.type("nobody")
    expect(page.get_by_text("Nobody fits")).to_be_visible()
    page.get_by_label("Name", exact=True).focus()
    page.keyboard.type("Lee Late\n")
    expect(page.get_by_label("District", exact=True)).to_be_focused()
    look(page, "checkin-error")
    for key in ("o", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="pack-d101.pdf")).to_be_visible()
    look(page, "checkin-person")
