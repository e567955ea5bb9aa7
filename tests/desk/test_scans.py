"""Uploading scans, and settling on screen what the scanner could not."""

import io
import re
import uuid
from dataclasses import replace

import pillow_heif
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from printkit.desk.screens import scans
from printkit.live import entries
from printkit.live.jobs import Job
from tests.support.cli import errors
from tests.support.desk import look, text_of
from tests.support.polling import PEN
from tests.support.scans import photographed
from tests.voting.scan.conftest import _printed, polling  # noqa: F401


@pytest.fixture
def event(request):
    return request.getfixturevalue("polling")


def faint(event, who, crosses, *doubtful):
    sheet = event.sheet(who, crosses)
    for code in doubtful:
        sheet.mark(sheet.boxes[code], replace(PEN, darkness=0.2))
    return event.save(sheet)


def upload(desk, *files):
    """Each is a path, or a name with its bytes."""
    pairs = [file if isinstance(file, tuple) else (file.name, file.read_bytes()) for file in files]
    sent = [(io.BytesIO(data), name) for name, data in pairs]
    answer = desk.scorekeeper.post("/scans", data={"files": sent})
    job = desk.desk.jobs.latest("scan")
    assert job is None or (job.wait(120) and job.ok), job.problems
    return answer


def offered(desk):
    return re.findall(r"/scans/check\?mark=(\w+)", desk.scorekeeper.get("/scans").text)


def settle(desk, mark, **form):
    sent = {"id": uuid.uuid4().hex, "mark": mark}
    sent |= {name.replace("_", "-"): value for name, value in form.items()}
    return desk.scorekeeper.post("/scans/check", data=sent)


def confirm(event, row, voter, *votes):
    """As if they were typed over the row's formulas."""
    book = load_workbook(event.workbook(), data_only=True)
    for column, value in {1: voter, **dict(enumerate(votes, 4))}.items():
        book["Ballots"].cell(row, column, value)
    book.save(event.workbook())


@pytest.mark.slow
def test_a_settled_mark_counts_once_and_is_not_offered_again(event, local_desk):
    desk = local_desk(event.folder)
    files = faint(event, "N1", [101, 102], "104"), faint(event, "N3", [101, 102, 103])
    upload(desk, *files)
    [mark], workbook = offered(desk), event.workbook().read_bytes()
    assert desk.scorekeeper.get("/scans/check").text.count("data:image/jpeg") == 2
    undecided = settle(desk, mark, Votes="101 102")
    assert undecided.status_code == 422 and 'id="mark-0-error"' in undecided.text
    slip = settle(desk, mark, Votes="101 120", mark_0="1")
    assert "120 is not on" in slip.text and 'value="101 120"' in slip.text
    assert settle(desk, mark, Votes="101 102", mark_0="1").location == "/scans"
    settle(desk, mark, Votes="101 102", mark_0="0")
    votes = {101: 2, 102: 2, 103: 1, 104: 1}
    assert event.tallies()[0] == votes and event.workbook().read_bytes() == workbook
    desk.stop()
    desk = local_desk(event.folder)
    upload(desk, *files)
    assert offered(desk) == [] and len(list((event.folder / "scans").iterdir())) == 2
    confirm(event, 2, "N1", 101, 102, 104)
    assert event.tallies()[0] == votes


@pytest.mark.slow
def test_a_phones_heic_photo_is_read_and_pictured(event, local_desk):
    photo = photographed(event.sheet("N1", [101, 102, 103, "changed"]), 2048)
    path = event.path("IMG_1.HEIC")
    pillow_heif.from_pillow(photo).save(path, quality=50, enc_params={"preset": "ultrafast"})
    desk = local_desk(event.folder)
    upload(desk, path)
    page = desk.scorekeeper.get("/scans/check").text
    assert page.count("data:image/jpeg") == 2 and 'value="101 102 103"' in page


@pytest.mark.slow
def test_a_row_confirmed_in_its_workbook_is_not_offered(event, local_desk):
    event.scan(faint(event, "N1", [101, 102], "104"), event.sheet("Spare 1", [107, 108, 109]))
    desk = local_desk(event.folder)
    assert len(offered(desk)) == 2
    confirm(event, 2, "N1", 101, 102, 104)
    confirm(event, 3, "N4", 107, 108, 109)
    assert offered(desk) == []


@pytest.mark.slow
def test_a_spare_gets_its_owner_and_cannot_count_for_two(event, local_desk):
    event.scan(event.sheet("Spare 1", [107, 108, 109]))
    desk = local_desk(event.folder)
    [mark] = offered(desk)
    for owner in ("", "N9"):
        answer = settle(desk, mark, Delegate=owner, Votes="107 108 109")
        assert 'id="f-Delegate-error"' in answer.text
    settle(desk, mark, Delegate="4", Votes="107 108 109")
    confirm(event, 2, "N4", 107, 108, 109)
    assert event.tallies() == ({107: 1, 108: 1, 109: 1}, [], ["N1", "N2", "N3", "S1", "S2"])
    confirm(event, 2, "N3", 107, 108, 109)
    assert "would count twice" in errors("score", event.folder)[0]


@pytest.mark.slow
def test_a_ballot_is_offered_until_its_missing_page_comes_or_it_is_set_aside(event, local_desk):
    event.scan(event.sheet("S1", [201, 202]), event.sheet("N1", []))
    desk = local_desk(event.folder)
    assert len(offered(desk)) == 2
    event.scan(event.sheet("S1", [212], page=2))
    [mark] = offered(desk)
    settle(desk, mark, aside="")
    assert offered(desk) == [] and "N1" in event.tallies()[2]
    assert desk.save(entries.undo(desk.live.current.entries[-1])).ok
    assert offered(desk) == [mark]


@pytest.mark.slow
def test_no_picture_is_shown_from_a_file_that_now_holds_another_page(event, local_desk):
    path = faint(event, "N1", [101, 102], "104")
    event.scan(path)
    path.write_bytes(faint(event, "N2", [101, 102, 104]).read_bytes())
    page = local_desk(event.folder).scorekeeper.get("/scans/check").text
    assert "No picture" in page and "data:image" not in page


@pytest.mark.slow
def test_uploads_choose_no_path_and_what_is_no_ballot_is_accounted_for(event, local_desk):
    desk = local_desk(event.folder)
    answer = upload(desk, ("../ballots/round-1/x.PDF", b"junk"), ("event.toml", b"junk"))
    assert answer.status_code == 422 and 'Not taken: "event.toml"' in text_of(answer)
    [kept] = event.folder.parent.rglob("x*")
    assert re.fullmatch(r"scans/x-\w{10}\.pdf", kept.relative_to(event.folder).as_posix())
    desk.stop()
    client = local_desk(event.folder).scorekeeper
    page = client.get("/scans")
    assert "This file is damaged" in page.text and "not been read" not in page.text
    client.post("/scans/noted", data={"mark": re.search(r'id="page-(\w+)"', page.text)[1]})
    assert "This file is damaged" not in client.get("/scans").text


@pytest.mark.slow
def test_uploads_are_capped(event, local_desk, monkeypatch):
    desk = local_desk(event.folder)
    too_long = {"CONTENT_LENGTH": str(201 << 20)}
    assert desk.scorekeeper.post("/scans", environ_overrides=too_long).status_code == 413
    monkeypatch.setattr(scans, "_MOST_MEGABYTES_KEPT", 1)
    assert upload(desk, ("big.jpg", bytes(2 << 20))).status_code == 422
    assert not (event.folder / "scans").exists()


@pytest.mark.slow
def test_scans_are_sent_and_settled_by_keyboard(event, running_desk, visit):
    junk, text = event.path("lunch.jpg"), event.path("notes.txt")
    for path in (junk, text):
        path.write_bytes(b"junk")
    files = [faint(event, "N1", [101, 102], "104", "107"), faint(event, "Spare 1", [107, 108, 109])]
    page = visit(running_desk(event.folder).link.replace("/?", "/scans?"))
    look(page, "scans-empty")
    page.get_by_label("Choose files").set_input_files([*files, junk, text])
    expect(page.get_by_text("2 ballots to check")).to_be_visible()
    expect(page.locator("#scan-error")).to_contain_text("notes.txt")
    look(page, "scans-full")
    page.get_by_role("link", name="Start checking").press("Enter")
    expect(page.locator("fieldset").first).to_be_focused()
    page.keyboard.type("0-1")
    look(page, "scans-marks")
    page.keyboard.type("0\n")
    expect(page.get_by_label("Delegate")).to_be_focused()
    page.keyboard.type("9\n\n")
    expect(page.locator("#f-Delegate-error")).to_be_visible()
    look(page, "scans-error")
    page.keyboard.press("Control+a")
    page.keyboard.type("4\n\n")
    expect(page.get_by_text("No scanned ballot is waiting")).to_be_visible()
    assert event.tallies()[0] == dict.fromkeys((101, 102, 104, 107, 108, 109), 1)


@pytest.mark.slow
def test_a_reading_that_ends_as_the_page_is_drawn_is_not_yet_called_done(
    event, local_desk, monkeypatch
):
    desk, job = local_desk(event.folder), Job("Reading 1 file", "scan")
    monkeypatch.setattr(desk.desk.jobs, "latest", lambda *_: job)
    monkeypatch.setattr(scans, "waiting", lambda _: job._ended.set() or [])
    assert "data-busy>" in desk.scorekeeper.get("/scans").text
    assert "data-busy>" not in desk.scorekeeper.get("/scans").text
