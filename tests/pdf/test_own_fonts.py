"""An event's fonts/ and icons/."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from tests.support import pdf
from tests.support.decks import Face, deck, font_names, printed, solid, spectral, svg


def set_in(folder, font, text, files):
    layout = f'[[box]]\nat = [5, 5, 50, 50]\nsize = 30\nfont = "{font}"\ntext = "{text}"'
    return deck(folder, [{"Title": "A", "Layout": "own"}], {"layouts/own.toml": layout, **files})


def blocks_otf():
    """PostScript outlines, in which A and 漢 are squares of half an em."""
    pen = T2CharStringPen(500, None)
    pen.moveTo((0, 0))
    for corner in ((500, 0), (500, 500), (0, 500)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder([".notdef", "block"])
    font.setupCharacterMap({ord("A"): "block", ord("漢"): "block"})
    font.setupCFF("Blocks", {}, dict.fromkeys([".notdef", "block"], pen.getCharString()), {})
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "block"], (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    font.setupOS2(fsType=0)
    font.setupPost()
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["Spectral", "thin", "Thin.ttf", "fonts/Thin.ttf"])
def test_a_font_is_found_by_family_or_file_and_brings_its_bold(tmp_path, name):
    files = {"fonts/Thin.ttf": spectral("Light"), "fonts/Fat.ttf": spectral("ExtraBold")}
    names = font_names(printed(set_in(tmp_path, name, "Hi **there**", files)))
    assert {"Spectral-Light", "Spectral-ExtraBold"} <= names


def test_opentype_is_converted_and_bold_and_italic_are_made(tmp_path):
    def width(text):
        folder = set_in(tmp_path, "Blocks", text, {"fonts/b.otf": blocks_otf()})
        left, _, right, _ = Face(folder).box("#1C1B1F")
        return right - left

    assert width("AAAA") == pytest.approx(4 * 15 / pdf.MM, abs=0.4)
    assert width("**AAAA**") > width("AAAA") + 1 and width("*AAAA*") > width("AAAA") + 0.5


def test_each_font_makes_up_for_what_the_other_lacks(tmp_path):
    folder = set_in(tmp_path / "own", "Blocks", "A b", {"fonts/b.otf": blocks_otf()})
    assert pdf.text(printed(folder)) == "A b"
    folder = deck(tmp_path / "usual", [{"Title": "漢"}], {"fonts/b.otf": blocks_otf()})
    assert "Blocks" in font_names(printed(folder))


def test_own_icons_print_in_text_and_as_an_emblem(tmp_path):
    files = {
        "icons/Gold coin.svg": svg('<rect width="100" height="100" fill="#FF0000"/>'),
        "icons/anchor.png": solid("#0000FF", (64, 64)),
    }
    face = Face(
        deck(tmp_path, [{"Title": "A", "Text": "Pay :gold-coin:", "Icon": "anchor"}], files)
    )
    left, _, right, _ = face.box("#FF0000")
    assert right - left == pytest.approx(10 / pdf.MM, abs=0.4)
    assert face.box("#0000FF") and "coin" not in pdf.text(face.path)
