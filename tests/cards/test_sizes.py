"""Decks of several sizes in one event."""

import pytest
from PIL import Image

from tests.support import pdf
from tests.support.cli import errors, run
from tests.support.decks import black_strokes, deck, printed

ROWS = [
    {"Title": "Omen", "Deck": "Fate", "Size": "Tarot"},
    {"Title": "Writ", "Deck": "Crown"},
    {"Title": "Doom", "Deck": "Fate", "Size": "69.85 x 120.65 mm"},
]


def words(path):
    names = ("Omen", "Doom", "Writ", "Fate", "Crown")
    return [" ".join(name for name in names if name in page) for page in pdf.page_texts(path)]


def test_each_size_has_its_own_sheets_and_cuts(tmp_path):
    path = printed(deck(tmp_path, ROWS, backs="duplex"))
    assert words(path) == ["Omen Doom", "Fate", "Writ", "Crown"]
    for page, width in ((0, 69.85), (2, 63.5)):
        cuts = sorted({left for left, _, right, _ in black_strokes(path, page) if left == right})
        assert cuts[1] - cuts[0] == pytest.approx(width, abs=0.02)


def test_by_hand_all_fronts_still_come_first(tmp_path):
    path = printed(deck(tmp_path, ROWS, backs="manual"))
    assert words(path) == ["Omen Doom", "Writ", "Fate", "Crown"]


def test_for_takes_a_decks_name(tmp_path):
    run("kit", deck(tmp_path, ROWS), "--for", "fate")
    assert words(tmp_path / "output/public/reprints/cards-fate.pdf") == ["Omen Doom"]


def test_exports_follow_each_cards_size(tmp_path):
    for kind in ("single", "png", "tts"):
        run("kit", deck(tmp_path, ROWS), "--export", kind)
    public = tmp_path / "output/public"
    assert [height for _, height in pdf.page_sizes(public / "cards-single.pdf")] == pytest.approx(
        [126.65, 94.9, 126.65], abs=0.1
    )
    pictures = [Image.open(path).size for path in sorted(public.glob("cards-png/*.png"))]
    assert pictures == [(825, 1425), (750, 1050), (825, 1425)]
    backs = [Image.open(path).size for path in sorted(public.glob("cards-tts/*-back.png"))]
    assert [round(height / width, 1) for width, height in backs] == [1.7, 1.4]


@pytest.mark.parametrize(("size", "said"), [("taro", "mean tarot?"), ("300x400mm", "too large")])
def test_a_bad_size_is_an_error_at_its_cell(tmp_path, size, said):
    [error] = errors("kit", deck(tmp_path, [{"Title": "Writ", "Size": size}]))
    assert error.startswith("cards.csv, B2") and said in error
