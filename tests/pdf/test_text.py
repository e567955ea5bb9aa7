"""People's text comes out as typed, whatever its script or punctuation."""

import re

import openpyxl
import pytest

from tests.support import pdf
from tests.support.cli import run
from tests.support.ludium import Convention

AWKWARD = ["R&D <b>", "*star*", "a|b", "{{ 7*7 }}", "=1+1", "# [x](y) `z` \\ :crown: &amp;"]
NAMES = ["Łukasz Żółć", "Nguyễn Thị", "Ελένη", "Дмитрий", "محمد", "שרה", "प्रिया"]
RESULTS = "output/public/round-1/results-north.pdf"


@pytest.fixture
def game(tmp_path):
    return Convention(tmp_path).play(1)


def ink(picture):
    grey = picture.convert("L")
    return grey.crop(grey.point(lambda level: 255 * (level < 128)).getbbox())


def test_markup_and_every_script_come_out_as_typed_in_every_kind_of_file(game):
    text = " ".join(AWKWARD)
    game.edit("statements", "Plan 1 of Oak", text).edit("statements", "Plan 1 of Elm", "=1+1")
    game.edit("statements", "Plan 2 of Oak", " and ".join(NAMES)).log(f"1,news,,,,,{text}")
    assert run("score", game).stderr == ""
    run("ballots", game)
    for name in (
        RESULTS,
        "output/public/round-2/ballots-north.pdf",
        "output/public/broadsheet.pdf",
    ):
        assert text in pdf.text(game / name)
    assert [name for name in NAMES if name not in pdf.text(game / RESULTS)] == []
    assert f"11 {text}" in (game / "output/public/round-2/online-form-north.txt").read_text("utf-8")
    assert "R&amp;D &lt;b&gt; *star*" in (game / "output/public/screen.html").read_text("utf-8")
    cells = openpyxl.load_workbook(game / "output/control/results.xlsx")["Results"]["K"]
    assert {(cell.value, cell.data_type) for cell in cells} >= {(text, "s"), ("=1+1", "s")}


def test_every_font_is_embedded(game):
    run("score", game.edit("statements", "Plan 2 of Oak", " ".join(NAMES) + " ♥"))
    data = (game / RESULTS).read_bytes()
    assert len(re.findall(rb"/Type /Font\b", data)) == data.count(b"/FontFile2") > 3


def test_a_character_that_no_font_has_is_an_error_at_its_cell(game):
    game.edit("statements", "Plan 2 of Oak", "Plan \U00013000 two")
    said = run("score", game, status=1).stderr
    assert said.startswith("statements.csv, C3: error: no font has the character U+13000")
    assert not (game / RESULTS).exists()


def test_decomposed_accents_print_as_composed_ones(game):
    run("score", game.edit("statements", "Plan 2 of Oak", "Nguye\u0302\u0303n"))
    assert "Nguyễn" in pdf.text(game / RESULTS)


def test_a_right_to_left_name_has_its_first_word_on_the_right(game):
    run("score", game.edit("statements", "Plan 2 of Oak", "Ask שרה 120 כהן first"))
    [ask], [first], [figure], [second], [last] = (
        pdf.find(game / RESULTS, word) for word in ("Ask", "שרה", "120", "כהן", "first")
    )
    assert ask.left < second.left < figure.left < first.left < last.left


def test_arabic_letters_join(game):
    run("score", game.edit("statements", "Plan 2 of Oak", "Ask محمد first"))
    [before], [after] = pdf.find(game / RESULTS, "Ask"), pdf.find(game / RESULTS, "first")
    edges = before.right + 0.3, before.top - 1, after.left - 0.3, before.bottom + 1
    word = ink(pdf.picture(game / RESULTS, dpi=254).crop([round(10 * edge) for edge in edges]))
    columns = [min(word.crop((x, 0, x + 1, word.height)).tobytes()) for x in range(word.width)]
    assert word.width > 40
    assert max(columns) < 160


def test_the_terminal_is_not_driven_by_peoples_text(game):
    said = run("explain", game.edit("statements", "Plan 2 of Oak", "Red\x1b]0;x\x07 alert"), "12")
    assert "Red" in said.stdout
    assert not re.search("[\x1b\x07]", said.stdout)
