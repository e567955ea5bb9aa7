import pytest
from PIL import Image

from tests.support.cli import errors, run
from tests.support.decks import Sheet, deck, encoded, numbered, printed, solid


def test_a_picture_is_embedded_once_under_any_name(tmp_path):
    rows = [*numbered(12, Image="art/a.png"), {"Title": "Copy", "Image": "art\\b.png"}]
    files = dict.fromkeys(("art/a.png", "art/b.png"), solid("#FF00FF"))
    cards = printed(deck(tmp_path, rows, files))
    assert cards.read_bytes().count(b"/Subtype /Image") == 1
    assert Sheet(cards, 1).box("#FF00FF") is not None


@pytest.mark.parametrize(("column", "size"), [("Image", (300, 200)), ("Back", (250, 350))])
def test_a_picture_under_150_dpi_gets_a_warning(tmp_path, column, size):
    rows = [{"Title": "A", column: "a.png"}]
    deck(tmp_path, rows, {"a.png": solid("red", size)}, backs="duplex")
    [warning] = run("kit", tmp_path).stderr.splitlines()
    assert warning.startswith("cards.csv, B2: warning") and "For 150 dpi" in warning
    larger = solid("red", (size[0] * 3 // 2, size[1] * 3 // 2))
    printed(deck(tmp_path, rows, {"a.png": larger}, backs="duplex"))


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("art/castel.png", "is not in the event folder. Did you mean art/castle.png?"),
        ("cut.png", "is damaged"),
        ("cards.csv", "is damaged, or not a picture"),
        ("../outside.png", "is outside the event folder"),
        ("Secret/map.png", "is in secret/"),
    ],
)
def test_a_picture_that_cannot_be_used_is_an_error_with_its_cell(tmp_path, name, complaint):
    good = solid("red")
    (tmp_path / "outside.png").write_bytes(good)
    files = {"art/castle.png": good, "cut.png": good[: len(good) // 2], "Secret/map.png": good}
    [error] = errors("kit", deck(tmp_path / "event", [{"Title": "A", "Image": name}], files))
    assert error.startswith("cards.csv, B2") and complaint in error


def test_a_tall_picture_is_shown_whole_and_unstretched(tmp_path):
    row = {"Title": "A", "Text": "Words.", "Image": "a.png"}
    cards = printed(deck(tmp_path, [row], {"a.png": solid("#FF00FF", (400, 1200))}))
    left, top, right, bottom = Sheet(cards).box("#FF00FF")
    assert (bottom - top) / (right - left) == pytest.approx(3, abs=0.1)


def test_a_photograph_taken_on_its_side_prints_upright(tmp_path):
    photograph, exif = Image.new("RGB", (600, 900), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 300, 900))
    exif[0x0112] = 6
    files = {"a.jpg": encoded(photograph, "JPEG", exif=exif)}
    sheet = Sheet(printed(deck(tmp_path, [{"Title": "A", "Text": "B", "Image": "a.jpg"}], files)))
    assert (sheet.at(60, 38), sheet.at(20, 62)) == ("#000000", "#FFFFFF")


def test_one_row_gives_the_back_of_its_whole_deck_and_no_other(tmp_path):
    rows = [
        {"Title": "A", "Deck": "Crown"},
        {"Title": "B", "Deck": "crown", "Back": "a.png"},
        {"Title": "C", "Deck": "Events"},
    ]
    files = {"a.png": solid("#FF00FF", (750, 1050)), "b.png": solid("red", (750, 1050))}
    back = Sheet(printed(deck(tmp_path, rows, files, backs="duplex")), 1)
    assert [back.at(x, 30) == "#FF00FF" for x in (170, 105, 40)] == [True, True, False]
    rows[0]["Back"] = "b.png"
    [error] = errors("kit", deck(tmp_path, rows))
    assert error.startswith("cards.csv, C3") and 'already has the back "b.png", from C2' in error
