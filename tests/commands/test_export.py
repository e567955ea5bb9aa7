"""`export`: the desk's entries, written into plain spreadsheets."""

import csv
import json

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from printkit import api
from printkit.cards.table import CARDS
from printkit.commands import copies
from printkit.commands.opening import open_game, planning
from printkit.event.print_marks import PrintMarks
from printkit.games.ludium.tables import DELEGATES, KOITHUO, LOG, WAR_CHESTS
from printkit.games.orange_or_lemon import tables as orange
from printkit.live import entries
from tests.support import orange_or_lemon, pdf
from tests.support.cli import errors, run, snapshot, write_files
from tests.support.decks import printed
from tests.support.desk import local_desk  # noqa: F401
from tests.support.ludium import REGIONAL, Convention
from tests.support.office import resave


@pytest.fixture
def desk_of(request):
    return request.getfixturevalue("local_desk")


def revisions(folder):
    records = (
        json.loads(path.read_bytes())["data"]
        for path in sorted(folder.glob("records/*"))
        if path.suffix == ".json"
    )
    return [(r["revision"], r["time"]) for r in records if isinstance(r, dict) and "revision" in r]


def assert_exports(folder, new):
    run("score", folder)
    before = snapshot(folder)
    run("export", folder, new)
    assert snapshot(folder) == before
    assert not [name for name in snapshot(new) if "desk." in name and "ballots/" not in name]
    assert not (new / "secret/desk-keys.json").exists()
    assert run("score", new, "--json").stdout == run("score", folder, "--json").stdout
    run("score", new)
    assert revisions(new) == revisions(folder) != []


def test_every_kind_of_entry_is_written_in(tmp_path, desk_of):
    game = Convention(tmp_path / "event").log("1,early,Oak", "2,early,Elm", "1,news,,,,,Old")
    game.table("log/sam", "Round,Action,District", "1,press,Fir").vote(1, "O1 12 22, O2 11 22")
    desk = desk_of(game)
    reading, poll = desk.live.refresh(), desk.live.current.open_poll.poll
    ballots = [ballot.split() for ballot in REGIONAL.split(",")]
    assert desk.save(
        entries.strike(*next(iter(reading.table(LOG).keyed().items()))),
        entries.add(
            LOG, {"Round": 1, "Action": "ip", "District": "Ash", "Amount": -2, "Text": "=1+1"}
        ),
        entries.change(DELEGATES, "e1", {"Name": "Zoë"}, reading.table(DELEGATES).keyed()["e1"]),
        entries.add(WAR_CHESTS, {"Holder": "Oak", "Crowns": 3}),
        entries.add(KOITHUO, {"Text": "Free the harbour"}),
        entries.strike_ballot(poll, *desk.live.current.ballots_of("1", "O1")),
        *(entries.ballot(poll, voter, votes) for voter, *votes in ballots[:-1]),
        entries.ballot(poll, "F2", [], void="torn"),
    ).ok
    assert_exports(game.folder, new := tmp_path / "plain")
    assert "'=1+1" in (new / "log.csv").read_text("utf-8")
    assert (new / "secret/koithuo.xlsx").exists()
    assert (new / "districts.csv").read_bytes() == (game / "districts.csv").read_bytes()


def test_a_workbook_keeps_its_other_sheets_and_text_stays_text(tmp_path, desk_of):
    run("new", "ludium", folder := tmp_path / "event", "--sample")
    assert desk_of(folder).save(entries.add(LOG, {"Round": 1, "Action": "news", "Text": "=1+1"})).ok
    assert_exports(folder, new := tmp_path / "plain")
    old, book = (load_workbook(place / "event.xlsx") for place in (folder, new))
    assert set(book.sheetnames) >= {sheet.title for sheet in old if sheet.sheet_state == "visible"}
    assert [cell.data_type for cell in book["Log"][2] if cell.value == "=1+1"] == ["s"]


def test_ballots_kept_elsewhere_come_along(tmp_path, desk_of):
    game = Convention(tmp_path / "event").play(1)
    (game / "ballots").rename(tmp_path / "drive")
    game.settings('[folders]\nballots = "../drive"')
    desk = desk_of(game)
    assert desk.save(entries.ballot(desk.live.current.open_poll.poll, "O1", ["11", "21"])).ok
    assert_exports(game.folder, new := tmp_path / "far" / "plain")
    assert [path.name for path in sorted(new.glob("ballots/*/*"))] == ["pile.csv", "desk.xlsx"]


def test_a_days_lines_keep_their_order(tmp_path, desk_of):
    orange_or_lemon.convention(folder := tmp_path / "event")
    desk = desk_of(folder)
    for day, action in ((2, "mob"), (1, "castle"), (2, "peace")):
        assert desk.save(
            entries.add(orange.LOG, {"Day": day, "Action": action, "Faction": "James"})
        ).ok
    assert_exports(folder, tmp_path / "plain")


def test_nothing_is_written_over_or_from_an_event_with_errors(tmp_path):
    game = Convention(tmp_path / "event")
    assert "already there" in errors("export", game, game)[0]
    assert "inside the event" in errors("export", game, game / "copy")[0]
    assert "Nowhere" in errors("export", game.log("1,early,Nowhere"), tmp_path / "plain")[0]
    assert not (tmp_path / "plain").exists()


def test_cards_read_through_columns_and_typed_ones_are_the_same_in_the_copy(tmp_path, desk_of):
    settings = 'format = 1\ngame = "deck"\n[columns]\nTitle = "Name"\nCount = "Qty"'
    files = {"cards.csv": "Name,Qty\nClue,2", "cards.tsv": "Title\tCount\nFavour\t3"}
    write_files(event := tmp_path / "event", {"event.toml": settings, **files})
    assert desk_of(event).save(entries.add(CARDS, {"Title": "Bribe"})).ok
    run("export", event, tmp_path / "copy")
    for folder in (event, tmp_path / "copy"):
        text = pdf.text(printed(folder))
        assert [text.count(title) for title in ("Clue", "Favour", "Bribe")] == [2, 3, 1]


def mapped_deck(folder, columns, files):
    settings = f'format = 1\ngame = "deck"\n[columns]\nTitle = "Name"\n{columns}'
    return write_files(folder, {"event.toml": settings, **files})


def test_columns_that_are_not_read_are_in_the_copy(tmp_path, desk_of):
    cards = "Name,Size,Title,Notes\nOgre,Huge,Duke,Redraw"
    event = mapped_deck(tmp_path / "event", 'Size = ""', {"cards.csv": cards})
    assert desk_of(event).save(entries.add(CARDS, {"Title": "Imp"})).ok
    run("export", event, tmp_path / "copy")
    with (tmp_path / "copy/cards.csv").open(encoding="utf-8-sig") as file:
        rows = [{name: text for name, text in row.items() if text} for row in csv.DictReader(file)]
    ogre = {"Name": "Ogre", "Size": "Huge", "Title": "Duke", "Notes": "Redraw"}
    assert rows == [ogre, {"Name": "Imp"}]
    assert pdf.text(printed(tmp_path / "copy")) == pdf.text(printed(event))


@pytest.mark.parametrize(
    ("columns", "lost"),
    [('Size = ""', "Size"), ('Deck = "Name"', "Deck"), ('Count = "Qty"', "Qty")],
)
def test_a_cell_that_the_copy_has_no_column_for_stops_the_export(tmp_path, desk_of, columns, lost):
    files = {"cards.csv": "Name\nOgre", "cards.tsv": f"Title\t{lost}\nFavour\ttarot"}
    event = mapped_deck(tmp_path / "event", columns, files)
    assert desk_of(event).save(entries.add(CARDS, {"Title": "Imp"})).ok
    [error] = errors("export", event, tmp_path / "copy")
    assert error.startswith("cards.tsv, B2") and f"gives {lost} no column of its own" in error
    assert not (tmp_path / "copy").exists()


def test_a_rewritten_file_never_takes_the_place_of_another(tmp_path, desk_of):
    files = {"cards.tsv": "Name\tText\nOgre\tBig", "cards.csv": "Title,Text"}
    event = mapped_deck(tmp_path / "event", "", files)
    assert desk_of(event).save(entries.add(CARDS, {"Title": "Imp"})).ok
    [error] = errors("export", event, tmp_path / "copy")
    assert error.startswith("cards.tsv: error: this file would be saved as cards.csv")


def test_another_tools_sheet_beside_the_starter_workbook_is_in_the_copy_once(tmp_path, desk_of):
    run("new", "deck", event := tmp_path / "event")
    mapped_deck(event, "", {"cards.csv": "Name,Text\nOgre,Big"})
    assert desk_of(event).save(entries.add(CARDS, {"Title": "Imp"})).ok
    run("export", event, tmp_path / "copy")
    text = pdf.text(printed(tmp_path / "copy"))
    assert (text.count("Ogre"), text.count("Imp")) == (1, 1)


def test_the_copy_is_opened_once(tmp_path, monkeypatch):
    folder, opened = Convention(tmp_path / "event").vote(1, REGIONAL).folder, []
    monkeypatch.setattr(copies, "open_game", lambda plan: opened.append(plan) or open_game(plan))
    assert api.export(folder, tmp_path / "new").ok
    assert len([plan for plan in opened if plan.folder != folder]) == 1


def test_a_workbook_keeps_its_look_and_drop_downs(tmp_path, desk_of):
    run("new", "ludium", folder := tmp_path / "event", "--sample")
    old = load_workbook(folder / "event.xlsx")
    old["Log"].insert_rows(1)
    old["Log"]["A1"], old["Log"]["B2"], old["Log"]["C2"] = "Our log", "District", "Action"
    old["Log"].column_dimensions["G"].width = 77
    old["Districts"]["A2"].comment = Comment("By the window", "Chair")
    old.save(folder / "event.xlsx")
    assert desk_of(folder).save(entries.add(LOG, {"Round": 1, "Action": "news", "Text": "Hi"})).ok
    assert_exports(folder, new := tmp_path / "plain")
    book = load_workbook(new / "event.xlsx")
    log = book["Log"]
    assert [log[at].value for at in ("A1", "C2", "C3", "G3")] == ["Our log", "Action", "news", "Hi"]
    assert log.column_dimensions["G"].width == 77 and log["G3"].alignment.wrap_text
    assert log["A2"].fill.fgColor == old["Log"]["A2"].fill.fgColor
    assert book["Districts"]["A2"].comment.text == "By the window"
    for sheet in old:
        assert book[sheet.title].data_validations == sheet.data_validations


@pytest.mark.slow
def test_a_workbook_that_openpyxl_cannot_edit_is_written_plain(tmp_path, desk_of):
    run("new", "ludium", folder := tmp_path / "event", "--sample")
    resave([folder / "event.xlsx"], "ods", folder)
    (folder / "event.xlsx").unlink()
    assert desk_of(folder).save(entries.add(LOG, {"Round": 1, "Action": "news", "Text": "Hi"})).ok
    assert_exports(folder, tmp_path / "plain")
    run("archive", folder, tmp_path / "archive")
    assert load_workbook(tmp_path / "archive/event.xlsx")["Delegates"]["B2"].value == "Delegate 1"


def test_what_was_ticked_as_printed_is_not_marked_again(tmp_path):
    def marked(folder):
        with planning(folder) as plan:
            event = open_game(plan).event
        return [holder.label for holder in PrintMarks(event, event.entries).holders]

    game, badges = Convention(tmp_path / "event"), ("--only", "badges")
    run("kit", game)
    run("kit", game.add("delegates", "O3,Ada Okafor,Oak"), *badges)
    run("kit", game, "--printed")
    run("kit", game.add("delegates", "E3,Bo Lind,Elm"), *badges)
    run("export", game, tmp_path / "copy")
    assert marked(tmp_path / "copy") == marked(game.folder)
    assert "Bo Lind" in str(marked(game.folder)) and "Okafor" not in str(marked(game.folder))
