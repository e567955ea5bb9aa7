"""Boxes, measured on the printed card."""

import shutil
from pathlib import Path

import pytest
import zxingcpp
from pytest import approx

from tests.support import pdf
from tests.support.cli import run
from tests.support.decks import Face, deck, numbered, printed, solid, svg

RED, BLUE, WHITE = "#FF0000", "#0000FF", "#FFFFFF"
EXAMPLE = Path(__file__).parents[3] / "docs/examples/layouts"


def laid_out(folder, layout, rows=None, files=(), **settings):
    cards = [{"Title": "Writ", "Layout": "own", **row} for row in rows or [{}]]
    return deck(folder, cards, {"layouts/own.toml": layout, **dict(files)}, **settings)


def box(at, *lines):
    return "\n".join(["[[box]]", f"at = {at}", *lines, ""])


def near(*edges):
    return approx(list(edges), abs=0.35)


@pytest.mark.parametrize(
    ("keys", "edges"),
    [
        ("", (10, 20, 40, 30)),
        ("rotation = 90", (20, 10, 30, 40)),
        ('shape = "circle"', (20, 20, 30, 30)),
        ('shape = "ellipse"', (10, 20, 40, 30)),
        ('border = "1 blue"', (11, 21, 39, 29)),
        ("two_ended = true", (10, 20, 53.5, 68.9)),
    ],
)
def test_a_box_lies_where_it_is_put(tmp_path, keys, edges):
    layout = box([10, 20, 30, 10], f'fill = "{RED}"', keys)
    assert Face(laid_out(tmp_path, layout)).box(RED) == near(*edges)


def test_the_background_and_a_fill_at_the_cut_cover_the_bleed(tmp_path):
    layout = 'background = "frame.png"\n' + box([0, 0, 63.5, 10], f'fill = "{RED}"')
    face = Face(laid_out(tmp_path, layout, files={"frame.png": solid(BLUE, (750, 1050))}))
    assert face.box(RED) == near(-3, -3, 66.5, 10)
    assert face.box(BLUE) == near(-3, 10, 66.5, 91.9)


@pytest.mark.parametrize(
    ("keys", "edges"),
    [
        ("", (10, 15, 40, 35)),
        ('valign = "top"', (10, 10, 40, 30)),
        ('fit = "cover"', (10, 10, 40, 40)),
        ("padding = 3", (13, 17, 37, 33)),
    ],
)
def test_a_picture_is_whole_or_fills_its_box(tmp_path, keys, edges):
    layout = box([10, 10, 30, 30], 'image = "{Art}"', keys)
    folder = laid_out(tmp_path, layout, [{"Art": "a.png"}], {"a.png": solid(RED)})
    assert Face(folder).box(RED) == near(*edges)


def test_corners_and_opacity(tmp_path):
    layout = box([10, 10, 30, 30], f'fill = "{RED}"', "radius = 8", "opacity = 0.2")
    face = Face(laid_out(tmp_path, layout))
    assert (face.at(11, 11), face.at(25, 11)) == (WHITE, "#FFCCCC")


def test_any_key_may_come_from_a_field_and_a_blank_one_takes_its_default(tmp_path):
    layout = box('[5, 5, "{Health}", 10]', 'fill = "{Side.Ink}"', 'rotation = "{Turn?}"')
    rows = [{"Health": "12,5", "Side": "North", "Turn": ""}]
    folder = laid_out(tmp_path, layout, rows, {"sides.csv": f"Side,Ink\nNorth,{BLUE}"})
    assert Face(folder).box(BLUE) == near(5, 5, 17.5, 15)


@pytest.mark.parametrize(
    ("cost", "edges"), [("", None), (0, None), (1, (45, 5, 55, 15)), (3, (22, 5, 55, 15))]
)
def test_an_icon_repeats_by_a_number_in_the_boxs_colour(tmp_path, cost, edges):
    keys = 'icon = "pip"', 'repeat = "{Cost?}"', 'align = "right"', f'colour = "{RED}"'
    files = {"icons/Pip.svg": svg('<rect width="100" height="100"/>')}
    face = Face(laid_out(tmp_path, box([5, 5, 50, 10], *keys), [{"Cost": cost}], files))
    assert face.box(RED) == (edges and near(*edges))


def test_text_is_aligned_and_shrinks_to_stay_in_its_box(tmp_path):
    keys = 'text = "{Words}"', "size = 20", 'align = "right"', 'valign = "bottom"'
    rows = [{"Words": "END"}, {"Words": "START " + "word " * 40 + "END"}]
    path = Face(laid_out(tmp_path, box([10, 10, 40, 30], *keys), rows)).path
    for end in pdf.find(path, "END"):
        assert 52 < end.right <= 53 and 39 < end.bottom <= 43
    [start] = pdf.find(path, "START")
    assert start.top >= 13 and 7 <= pdf.smallest_type(path) < 11


def test_values_stay_text_but_a_cards_own_text_is_markdown(tmp_path):
    layout = box([5, 5, 53, 70], 'text = "**{Title}** {Raw} {{x}} {Text} {Flavour}"')
    row = {"Raw": "*a* {Title} {{ 7*7 }}", "Text": "**Pay** {Fee}", "Fee": 3, "Flavour": "{Fee}!"}
    text = pdf.text(printed(laid_out(tmp_path, layout, [row])))
    assert text == "Writ *a* {Title} {{ 7*7 }} {x} Pay 3 3!"


def test_when_and_unless_leave_boxes_out(tmp_path):
    layout = (
        box([5, 5, 50, 10], 'text = "costs {Cost}"', 'when = "{Cost}"')
        + box([5, 15, 50, 10], 'text = "free"', 'unless = "Cost"')
        + box([5, 25, 50, 10], 'text = "magic"', 'when = { Type = ["spell", "trap"] }')
    )
    folder = laid_out(
        tmp_path, layout, [{"Cost": 2, "Type": "Spell"}, {"Cost": "no"}, {"Type": "Beast"}]
    )
    assert pdf.page_texts(Face(folder).path) == ["costs 2 magic", "free", "free"]


def test_a_layout_changes_removes_and_adds_to_the_one_that_it_extends(tmp_path):
    base = box([5, 5, 20, 20], 'name = "band"', f'fill = "{RED}"')
    base += box([5, 30, 50, 10], 'name = "motto"', 'text = "old"')
    own = f'extends = "base"\n[[box]]\nname = "band"\nfill = "{BLUE}"\n'
    own += '[[box]]\nname = "motto"\nwhen = false\n' + box([5, 50, 50, 10], 'text = "new"')
    folder = laid_out(tmp_path, own, [{}, {"Layout": "Base"}], {"layouts/base.toml": base})
    assert Face(folder).box(BLUE) == Face(folder, 1).box(RED) == near(5, 5, 25, 25)
    assert pdf.page_texts(Face(folder).path) == ["new", "old"]


def test_each_copy_has_its_own_serial_and_qr_code(tmp_path):
    layout = f'background = "{BLUE}"\n' + box([5, 5, 30, 30], 'qr = "{Title}-{#:00}"')
    path = Face(laid_out(tmp_path, layout, [{"Count": 2}, {"Title": "Zoë"}])).path
    codes = [zxingcpp.read_barcode(pdf.picture(path, page, 200)).text for page in range(3)]
    assert codes == ["Writ-01", "Writ-02", "Zoë-03"]


def test_a_back_layout_serves_its_deck_with_each_cards_fields(tmp_path):
    rows = [{"Title": "One"}, {"Title": "Two", "Back": "rear"}, {"Title": "Six", "Deck": "Other"}]
    files = {"layouts/rear.toml": box([5, 5, 50, 10], 'text = "behind {Title}"')}
    folder = laid_out(
        tmp_path, box([5, 5, 50, 10], 'text = "{Title}"'), rows, files, backs="duplex"
    )
    pages = pdf.page_texts(Face(folder).path)
    assert pages[:5] == ["One", "behind One", "Two", "behind Two", "Six"] and "Other" in pages[5]


def test_a_shared_picture_is_stored_once(tmp_path):
    layout = 'background = "a.png"\n' + box([5, 5, 40, 40], 'image = "{Art}"')
    files = {"a.png": solid(RED, (750, 1050))}
    path = printed(laid_out(tmp_path, layout, numbered(20, Art="a.png"), files))
    assert path.read_bytes().count(b"/Subtype /Image") == 1


def test_guides_are_drawn_only_when_asked_for(tmp_path):
    folder = laid_out(tmp_path, "\n" + box([10, 10, 30, 20], 'text = "Hi"'))
    plain = printed(folder).read_bytes()
    assert "without --guides" in run("kit", folder, "--guides").stdout
    guided = folder / "output/control/guides/cards.pdf"
    colours = {
        colour for _, colour in pdf.picture(guided, 0, 300).convert("RGB").getcolors(1 << 20)
    }
    assert {(255, 0, 51), (0, 166, 81), (0, 145, 255)} <= colours
    assert printed(folder).read_bytes() == plain


def test_the_examples_print_and_export(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "event")
    fronts, backs, playing, _ = pdf.page_texts(printed(folder))
    assert "Mother of Tides" in fronts and "Ground rent £22" in fronts and "Repay £130" in backs
    assert playing.count("Q") == 4
    assert b"/Subtype /Image" not in printed(folder).read_bytes()
    assert run("kit", folder, "--export", "png").stderr == ""
    assert len(list(folder.glob("output/public/cards-png/*.png"))) == 9
