import re
import tomllib

import pytest

from printkit.merge.handouts.stocks import BUILT_IN
from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.decks import black_strokes
from tests.support.handouts import game, printed

A4, LETTER = (210, 297), (215.9, 279.4)
# In mm: the sheet, labels across and down, a label, the first one's corner, and the pitch.
MEASURED = {
    "L7159": (A4, 3, 8, (64, 33.9), (6.5, 13.1), (66.54, 33.86)),
    "L7160": (A4, 3, 7, (63.5, 38.1), (7.2, 15.15), (66.04, 38.1)),
    "L7161": (A4, 3, 6, (63.5, 46.6), (7.2, 8.8), (66.04, 46.56)),
    "L7162": (A4, 2, 8, (99.1, 33.9), (4.7, 13), (101.6, 33.87)),
    "L7163": (A4, 2, 7, (99.1, 38.1), (4.7, 15.15), (101.6, 38.1)),
    "L7165": (A4, 2, 4, (99.1, 67.7), (4.7, 13), (101.6, 67.73)),
    "L7173": (A4, 2, 5, (99.1, 57), (4.7, 6), (101.6, 57)),
    "L7651": (A4, 5, 13, (38.1, 21.2), (4.7, 10.9), (40.64, 21.17)),
    "L7630": (A4, 3, 4, (63.5, 63.5), (5.25, 14.75), (68, 68)),
    "L4785": (A4, 2, 5, (80, 50), (17.5, 13.5), (95, 55)),
    "3474": (A4, 3, 8, (70, 37.1), (0, 0), (70, 37.1)),
    "5160": (LETTER, 3, 10, (66.7, 25.4), (4.8, 12.7), (69.85, 25.4)),
    "5161": (LETTER, 2, 10, (101.6, 25.4), (4, 12.7), (106.36, 25.4)),
    "5162": (LETTER, 2, 7, (101.6, 33.9), (4, 21.2), (106.36, 33.87)),
    "5163": (LETTER, 2, 5, (101.6, 50.8), (4, 12.7), (106.36, 50.8)),
    "5164": (LETTER, 2, 3, (101.6, 84.7), (4, 12.7), (106.36, 84.67)),
    "5167": (LETTER, 4, 20, (44.45, 12.7), (7.1, 12.7), (52.4, 12.7)),
    "5371": (LETTER, 2, 5, (88.9, 50.8), (19.05, 12.7), (88.9, 50.8)),
    "5392": (LETTER, 2, 3, (101.6, 76.2), (6.35, 25.4), (101.6, 76.2)),
    "5395": (LETTER, 2, 4, (85.7, 59.3), (17.5, 14.8), (95.25, 63.5)),
}
OWN = """
    [Ours]
    size = "50x20mm"
    across = 2
    down = 3
    left = "10mm"
    top = "30mm"
    gap_across = "5mm"
    """


def centres(file, letter="H"):
    """An H is as wide and as high on each side of its centre."""
    return [
        (f.page, (f.left + f.right) / 2, (f.top + f.bottom) / 2) for f in pdf.find(file, letter)
    ]


def test_every_stock_is_measured():
    assert list(tomllib.loads(BUILT_IN.read_text("utf-8"))) == list(MEASURED)


@pytest.mark.parametrize("stock", MEASURED)
def test_labels_lie_where_the_sheet_has_them(tmp_path, stock):
    sheet, across, down, (width, height), (left, top), (step, drop) = MEASURED[stock]
    file = printed(game(tmp_path, f'stock = "{stock}"\ncopies = {across * down + 1}', "H"))
    wanted = [
        (0, left + width / 2 + column * step, top + height / 2 + row * drop)
        for row in range(down)
        for column in range(across)
    ]
    assert pdf.page_sizes(file) == [sheet, sheet]
    assert centres(file) == [pytest.approx(at, abs=0.2) for at in (*wanted, (1, *wanted[0][1:]))]
    assert black_strokes(file) == []


def test_an_events_own_stock_part_used(tmp_path):
    folder = game(tmp_path, 'stock = "ours"\nskip = 3\ncopies = 4', "H", {"stocks.toml": OWN})
    wanted = [(0, 90, 60), (0, 35, 80), (0, 90, 80), (1, 35, 40)]
    assert centres(printed(folder)) == [pytest.approx(at, abs=0.2) for at in wanted]


@pytest.mark.parametrize("typed", ['"Avery J8163"', '"l7163"', "5163"])
def test_a_stock_by_any_of_its_names(tmp_path, typed):
    [(_, x, _)] = centres(printed(game(tmp_path, f"stock = {typed}", "H")))
    assert x == pytest.approx(54.5, abs=0.5)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("across = 2", "across = 4", r"line 1: error: the labels of \[Ours\] reach 225 x 90 mm"),
        ('top = "30mm"', "", r"line 1: error: \[Ours\] needs top"),
        ('top = "30mm"', "top = 30", "line 6: error: top is 30, but must be a length"),
        ("down", "dwon", "line 4: error: .*Did you mean down"),
    ],
)
def test_a_stock_that_cannot_be(tmp_path, old, new, complaint):
    folder = game(tmp_path, 'stock = "Ours"', "H", {"stocks.toml": OWN.replace(old, new)})
    [error] = errors("kit", folder)
    assert re.match(f"stocks.toml, {complaint}", error)


@pytest.mark.parametrize(
    ("size", "page"),
    [
        ("A5", (148, 210)),
        ("a4 Landscape", (297, 210)),
        ("landscape", (297, 210)),
        ("A1", (594, 841)),
    ],
)
def test_pages(tmp_path, size, page):
    assert pdf.page_sizes(printed(game(tmp_path, f'size = "{size}"', "# Hello"))) == [page]


def test_a_poster_is_also_tiled_on_the_office_paper(tmp_path):
    whole = printed(game(tmp_path, 'size = "A1"', "# H"))
    tiled = whole.with_name("sheet-tiled.pdf")
    assert len(pdf.page_sizes(tiled)) == 3 * 5
    assert {tuple(sorted(size)) for size in pdf.page_sizes(tiled)} == {A4}
    [letter] = pdf.find(whole, "H")
    assert letter.bottom - letter.top > 40


def test_pieces_are_imposed_with_crop_marks_and_a_new_page_is_their_back(tmp_path):
    file = printed(game(tmp_path, 'size = "90x55mm"\ncopies = 10', "H\n::: page\nBack"))
    assert sorted({left for left, _, right, _ in black_strokes(file) if left == right}) == [
        15,
        105,
        195,
    ]
    front, back = pdf.page_texts(file)
    assert (front.count("H"), back.count("Back")) == (10, 10)


def test_a_tent_reads_from_both_sides(tmp_path):
    (_, _, one), (_, _, other) = centres(printed(game(tmp_path, 'size = "tent"', "H")))
    assert abs(one - other) == pytest.approx(62, abs=0.3)


def test_circles_have_room_to_be_punched(tmp_path):
    first, second = centres(printed(game(tmp_path, 'size = "circle 25mm"\ncopies = 2', "H")))
    assert second[1] - first[1] == pytest.approx(27, abs=0.1)


BOX = '[[box]]\nat = [10, 10, 40, 20]\ntext = "H"\nalign = "centre"\nvalign = "middle"\n'


@pytest.mark.parametrize(
    ("settings", "corner"),
    [('size = "A5"', (0, 0)), ('size = "A2"', (0, 0)), ('stock = "5371"', (19.05, 12.7))],
)
def test_a_free_layout_is_measured_from_the_corner_of_its_face(tmp_path, settings, corner):
    folder = game(tmp_path, f'{settings}\nlayout = "face"', "", {"layouts/face.toml": BOX})
    assert centres(printed(folder)) == [pytest.approx((0, corner[0] + 30, corner[1] + 20), abs=0.3)]


def test_free_layouts_have_serials_and_backs(tmp_path):
    files = {
        "layouts/face.toml": BOX.replace('"H"', '"{Team.Bloc} {#}"'),
        "layouts/rear.toml": BOX.replace('"H"', '"{Player}"'),
    }
    settings = (
        'each = "Players"\nsize = "poker"\ncopies = "Tickets"\nlayout = "face"\nback = "rear"'
    )
    front, back = pdf.page_texts(printed(game(tmp_path, settings, "", files)))
    assert front == "North 1 North 2 South 3"
    assert sorted(back.split()) == ["Ann", "Ann", "Cy"]


def test_the_print_list_counts_a_poster_once(tmp_path):
    files = {"event.toml": 'game = "deck"', "handouts/map.md": '+++\nsize = "A1"\n+++\n# Map'}
    write_files(tmp_path, files)
    run("kit", tmp_path)
    listed = pdf.text(tmp_path / "output/control/print-list.pdf")
    assert "on 1 sheet." in listed and "(15)" in listed
