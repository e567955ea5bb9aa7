"""Playing a small convention through, and collecting every word that it prints."""

import html
import re

import docx
from openpyxl import load_workbook

from tests.support import pdf
from tests.support.cli import run
from tests.support.phones import Phone

PLACES = re.compile(r"[\w/-]+\.(?:csv|xlsx|toml|pdf|html)\b")


def with_top(game, line, more="", **rules):
    """`line` goes above the sections of event.toml."""
    path = game.settings(more, **rules) / "event.toml"
    path.write_text(f"{line}\n{path.read_text('utf-8')}", "utf-8")
    return game


def print_everything(game, *log):
    game.add("delegates", "R1,Rae Quill,,reporter,,,", "J1,Jo Bench,,judge,,,").log(*log)
    said = run("kit", game).output
    run("ballots", game)
    run("score", game.play().log("end,reveal"))
    run("score", game.edit("ballots/round-1/pile", "E2,12,22", "E2,12,21"))
    return said


def text_of(path):
    if path.suffix == ".pdf":
        return pdf.text(path)
    if path.suffix == ".xlsx":
        sheets = load_workbook(path).worksheets
        cells = [str(c) for s in sheets for row in s.values for c in row if c and str(c)[0] != "="]
        rules = [rule for sheet in sheets for rule in sheet.data_validations.dataValidation]
        return " ".join([*cells, *(f"{rule.prompt} {rule.error}" for rule in rules)])
    if path.suffix == ".docx":
        return "\n".join(p.text for p in docx.Document(path).element.body.xpath(".//w:p"))
    return words_on(path.read_text("utf-8"))


def words_on(page):
    """With those that a script shows or a screen reader speaks, and without the desk's buttons."""
    page = re.sub(r'(?s)<(script|style|title).*?</\1>|<div[^>]* lang="en">.*?</div>', "", page)
    spoken = re.findall(r'(?:placeholder|title|data-(?:left|over|full|words))="([^"]*)"', page)
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", page), *spoken]))


def pages_of_a_vote(desk, cards, void, valid):
    """What the holder of the first voting card sees, and the room's screen."""
    phone = Phone(desk, re.search(r"\b[A-Z\d]{4}-[A-Z\d]{4}\b", pdf.text(cards))[0])
    pages = {
        "ballot": phone.page,
        "void": phone.vote(*void),
        "receipt": phone.vote(*valid),
        "district": phone.open("/vote/district"),
        "key": desk.client().get("/vote"),
        "wrong key": Phone(desk, "nothing").page,
        "screen": desk.anyone.get("/screen"),
    }
    assert [pages[name].status_code for name in ("ballot", "void", "receipt")] == [200, 422, 200]
    return {name: page.text for name, page in pages.items()}


def everything_printed(game):
    """By file, without the names of the organiser's own files."""
    paths = [*game.folder.glob("output/**/*.*"), *game.folder.glob("ballots/*/*.xlsx")]
    return {p.relative_to(game.folder).as_posix(): PLACES.sub("", text_of(p)) for p in paths}


def traces(printed, pattern):
    found = (
        (name, re.finditer(f".{{0,25}}(?:{pattern}).{{0,25}}", text))
        for name, text in printed.items()
    )
    return sorted({(name, match[0]) for name, matches in found for match in matches})
