import re

import pytest

from tests.support import pdf
from tests.support.cli import errors, run, snapshot, write_files
from tests.support.decks import deck

PLAY_NOW = [
    "Gales at Sea", "Storms at Sea", "Plagues", "Raids and Revolts", "Parliament Must be Summoned",
    "War, Peace and Alliances", "Embassies", "Catastrophes", "Treachery", "Cardinals and the Pope",
    "Unexpected Deaths and Births",
]  # fmt: skip
KEEP = [
    "Free Moves", "Parliament May be Summoned", "Writs and Commissions", "Sieges", "Vacillation",
    "Pardons",
]  # fmt: skip


@pytest.fixture(scope="module")
def kingmaker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kingmaker")
    run("new", "kingmaker", folder)
    assert run("kit", folder).stderr == ""
    return folder / "output"


def test_the_deck_list_agrees_with_the_printed_cards_for_all_17_kinds(kingmaker):
    cards, listing = (
        pdf.text(kingmaker / f) for f in ("public/cards.pdf", "control/deck-list.pdf")
    )
    total = 0
    for timing, kinds in (("Play now", PLAY_NOW), ("Keep in hand", KEEP)):
        counts = [int(re.search(rf"{kind} .*?{timing} (\d+)", listing)[1]) for kind in kinds]
        assert [cards.count(kind) for kind in kinds] == counts
        assert cards.count(timing) == sum(counts)
        total += sum(counts)
    assert total == 90 and "invented" in listing
    assert "Storm in the North Sea" in listing


def test_the_reference_sheet_has_every_kind_under_its_timing(kingmaker):
    now, _, keep = pdf.text(kingmaker / "public/reference.pdf").rpartition("Keep in hand")
    assert all(kind in now for kind in PLAY_NOW) and all(kind in keep for kind in KEEP)


def test_all_backs_are_alike_even_those_of_blank_cards(kingmaker):
    pages = [("cards", page) for page in range(1, 20, 2)] + [("blank-cards", 1)]
    backs = {pdf.picture(kingmaker / f"public/{n}.pdf", page, 30).tobytes() for n, page in pages}
    assert len(backs) == 1


def test_the_same_folder_gives_the_same_bytes(tmp_path):
    for name in ("one", "two"):
        run("new", "deck", tmp_path / name, "--sample")
        run("kit", tmp_path / name)
    assert snapshot(tmp_path / "one/output") == snapshot(tmp_path / "two/output")


@pytest.mark.parametrize("size", ["bridge", "tarot", "mini", "square"])
def test_kingmaker_fits_every_named_size(kingmaker, tmp_path, size):
    toml = f'game = "kingmaker"\n[print]\ncard = "{size}"\npaper = "Letter"'
    workbook = (kingmaker.parent / "event.xlsx").read_bytes()
    write_files(tmp_path, {"event.toml": toml, "event.xlsx": workbook})
    assert run("kit", tmp_path, "--only", "cards").stderr == ""
    assert pdf.smallest_type(tmp_path / "output/public/cards.pdf") >= 7


def test_a_card_made_for_a_town_is_reprinted_by_the_town(tmp_path):
    run("new", "kingmaker", tmp_path)
    run("kit", tmp_path, "--for", "york")
    [reprint] = tmp_path.glob("output/*/reprints/*")
    assert re.findall(r"Plague in \w+", pdf.text(reprint)) == ["Plague in York"]


def test_odds_are_within_each_deck_and_halves_round_up(tmp_path):
    rows = [
        {"Title": "Rare", "Deck": "One"},
        {"Title": "Common", "Deck": "One", "Count": 15},
        {"Title": "Only", "Deck": "Two"},
    ]
    run("kit", deck(tmp_path, rows))
    listing = pdf.text(tmp_path / "output/control/deck-list.pdf")
    assert "Rare 1 6.3% 16.0 Common 15 93.8% 1.1" in listing and "Only 1 100.0% 1.0" in listing
    assert "invented" not in listing


def test_a_new_deck_has_a_handout_and_asks_for_cards(tmp_path):
    run("new", "deck", tmp_path)
    assert "there are no cards yet" in run("kit", tmp_path).stderr
    assert (tmp_path / "output/public/handouts/how-to-play.pdf").exists()


def test_the_sample_deck_prints_without_a_warning(tmp_path):
    run("new", "deck", tmp_path, "--sample")
    assert run("kit", tmp_path).stderr == ""
    assert "Worth 3 seats" in pdf.text(tmp_path / "output/public/cards.pdf")


def test_a_deck_with_no_cards_table_is_an_error(tmp_path):
    [error] = errors("kit", write_files(tmp_path, {"event.toml": 'game = "deck"'}))
    assert "no Cards table" in error
