"""SVG stays vectors, reaches nothing outside itself, and is never silently wrong."""

import base64

import pytest
from PIL import Image

from printkit import api
from tests.support import pdf
from tests.support.cli import errors, run
from tests.support.decks import Face, deck, encoded, font_names, printed, solid, svg
from tests.support.questions import answer

SQUARE = '<rect width="100" height="100" fill="#FF0000"/>'
FADE = '<linearGradient id="a"><stop stop-color="red" {}/><stop offset="1" stop-color="blue"/></linearGradient>'  # noqa: E501
LAYOUT = '[[box]]\nat = [0, 0, 50, 50]\nimage = "a.svg"'


def with_art(folder, art, **files):
    rows = [{"Title": "A", "Layout": "own"}]
    return deck(folder, rows, {"a.svg": art, "layouts/own.toml": LAYOUT, **files})


def test_it_is_vectors_on_a_card_a_back_and_a_handout(tmp_path):
    files = {"a.svg": svg(SQUARE), "handouts/map.md": "![](a.svg)"}
    folder = deck(
        tmp_path, [{"Title": "A", "Image": "a.svg", "Back": "a.svg"}], files, backs="duplex"
    )
    assert run("kit", folder).stderr == ""
    for name, page in (("cards", 0), ("cards", 1), ("handouts/map", 0)):
        path = folder / f"output/public/{name}.pdf"
        assert b"/Subtype /Image" not in path.read_bytes()
        colours = pdf.picture(path, page).convert("RGB").getcolors(1 << 20)
        assert max(count for count, colour in colours if colour == (255, 0, 0)) > 5000


def test_gradients_transparency_embedded_pictures_and_the_edge_are_kept(tmp_path):
    clear = base64.b64encode(encoded(Image.new("RGBA", (4, 4)))).decode()
    body = FADE.format("") + '<rect width="100" height="50" fill="url(#a)"/>'
    body += '<rect y="50" width="900" height="50" fill="#00FF00" opacity=".2"/>'
    body += f'<image width="100" height="100" href="data:image/png;base64,{clear}"/>'
    face = Face(with_art(tmp_path, svg(body)))
    assert face.at(1, 10)[1] == face.at(49, 10)[5] == "F" and face.at(49, 10)[1] == "0"
    assert (face.at(25, 40), face.at(55, 40)) == ("#CCFFCC", "#FFFFFF")


def test_text_is_set_in_an_embedded_font(tmp_path):
    path = printed(with_art(tmp_path, svg('<text y="50" font-family="serif">Łódź</text>')))
    assert pdf.text(path) == "Łódź" and font_names(path) == {"Spectral-Regular"}
    assert b"Times" not in path.read_bytes() and b"Helvetica" not in path.read_bytes()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<circle r="9" filter="url(#f)"/>', "filters"),
        ("<style>rect { mask: url(#m) }</style>", "masks"),
        ('<pattern id="p"/>', "pattern fills"),
        (FADE.format('stop-opacity="0"') + '<circle r="9" fill="url(#a)"/>', "fade out"),
        (f'<g opacity=".5">{SQUARE}{SQUARE}</g>', "groups faded"),
        ('<text y="9" font-family="Papyrus">Hi</text>', "has text in Papyrus"),
        ('<use href="#gone"/>', "parts that it does not hold"),
        ('<circle r="9" fill="rouge"/>', "may be drawn wrongly"),
    ],
)
def test_what_cannot_be_drawn_is_one_question(tmp_path, body, words):
    question = answer(with_art(tmp_path, svg(SQUARE + body)), "drawn", api.kit)
    assert str(question.place) == "a.svg" and words in question.message
    assert run("kit", tmp_path).stderr == ""


@pytest.mark.parametrize(
    ("art", "words"),
    [
        (svg('<image width="9" height="9" href="../outside.png"/>'), "never opened"),
        (svg('<use href="../outside.svg#a"/>'), "never opened"),
        (b'<!DOCTYPE svg [<!ENTITY a SYSTEM "../note.txt">]>' + svg("<text>&a;</text>"), "damaged"),
        (svg(SQUARE)[:-9], "damaged"),
        (b"<html/>", "not SVG"),
        (svg(""), "nothing that can be drawn"),
        (svg('<text y="9">漢</text>'), "into outlines"),
    ],
)
def test_what_cannot_be_used_is_one_error(tmp_path, art, words):
    (tmp_path / "outside.png").write_bytes(solid("red"))
    (tmp_path / "note.txt").write_bytes(b"private")
    [error] = errors("kit", with_art(tmp_path / "event", art))
    assert words in error
