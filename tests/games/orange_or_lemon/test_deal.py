import re
from random import Random

import pytest

from printkit.games.orange_or_lemon.rules.deal import PlayingCard, draw_deal, parse_card
from tests.support.cli import errors, run, score_json, snapshot
from tests.support.orange_or_lemon import DEAL, convention, slips, vote

RED = ("hearts", "diamonds")


def test_every_drawn_deal_is_ten_pairs_of_ten_from_one_pack_and_evenly_coloured():
    random, colourings, first_cards = Random(1689), set(), set()
    for _ in range(400):
        deal = draw_deal(random)
        assert len(set(deal.values())) == 20
        assert all(1 <= card.spots <= 9 for card in deal.values())
        assert sum(card.spots for card in deal.values() if card.suit in RED) == 50
        for row in range(1, 11):
            assert deal[f"A{row}"].spots + deal[f"B{row}"].spots == 10
        colourings.add((deal["A1"].suit in RED, deal["B1"].suit in RED))
        first_cards.add(deal["A1"])
    assert (len(colourings), len(first_cards)) == (4, 36)


@pytest.mark.parametrize("typed", ["7H", "7h", "7♥", "7 ♥\ufe0f", "seven of hearts", "7 Hearts"])
def test_ways_to_write_a_card(typed):
    assert parse_card(typed) == PlayingCard(7, "hearts")


@pytest.mark.parametrize("typed", ["AS", "1S", "ace of spades", "A♠"])
def test_ways_to_write_an_ace(typed):
    assert parse_card(typed) == PlayingCard(1, "spades")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1,7H,3C", "1,7H,2S", "deal.csv, C2: error: this card and the one beside it do not add"),
        ("4,3D,7C", "4,3D,7H", "deal.csv, C5: error: this is the same card as B2"),
        ("1,7H,3C", "1,7S,3C", "deal.csv: error: the twenty cards must hold 50 red spots"),
        ("1,7H,3C", "1,10H,3C", "deal.csv, B2: error: this cell must hold a card"),
        ("1,7H,3C", "1,7H,", "deal.csv, C2: error: this cell must hold a card"),
        ("1,7H,3C", "8D,7H,3C", "deal.csv, A2: error: Row must be a number from 1 to 10"),
        ("2,AD,9H", "1,AD,9H", "deal.csv, A3: error: this Row is the same as A2"),
        ("3,5H,5D", "", "deal.csv: error: the Deal needs rows 1 to 10. Add the pair for Row 3."),
    ],
)
def test_a_faulty_deal_gives_the_cell_and_no_card(tmp_path, old, new, expected):
    [error] = errors("score", convention(tmp_path, deal=DEAL.replace(old, new)))
    assert expected in error
    assert not re.search(r"\b(\d+|A)[HDCS]\b|hearts|spades", error)


def test_new_deals_and_draw_deals_again_only_when_the_deal_is_gone(tmp_path):
    deal = tmp_path / "secret" / "deal.csv"
    run("new", "orange-or-lemon", tmp_path)
    first = deal.read_bytes()
    assert score_json(tmp_path)["day"] == 1
    assert "already dealt" in run("draw", tmp_path).stdout
    assert deal.read_bytes() == first
    deal.unlink()
    assert "printkit draw" in errors("kit", tmp_path)[0]
    run("draw", tmp_path)
    assert deal.read_bytes() != first
    assert score_json(tmp_path)["king"] is None


@pytest.mark.parametrize("command", ["score", "draw"])
def test_an_unreadable_deal_is_to_be_mended_not_dealt_again(tmp_path, command):
    [error] = errors(command, convention(tmp_path, deal=DEAL.replace("Row,", "Line,")))
    assert "no column headed Row" in error


def test_face_down_cards_change_nothing_public(tmp_path, monkeypatch):
    other = DEAL.replace("1,7H,3C", "1,7H,3D").replace("4,3D,7C", "4,7S,3S")
    other = other.replace("2,AD,9H", "2,8C,2C").replace("8,8C,2C", "8,AD,9H")
    log = "1,castle,Dundee\n1,move,Dundee,,B1\n1,lobby,Dundee\n1,look,Dundee,,A2\n1,reveal,,,A1\n"
    seen = []
    for name, deal in (("one", DEAL), ("other", other)):
        folder = convention(tmp_path / name, log + vote("M1"), slips("M1", 3), deal=deal)
        monkeypatch.chdir(folder)
        commands = ("kit",), ("ballots",), ("score",), ("explain", "B1"), ("explain", "M1")
        terminal = [run(*command).output for command in commands]
        seen.append((terminal, *(snapshot(folder / "output" / to) for to in ("public", "control"))))
    (terminal, public, control), (other_terminal, other_public, other_control) = seen
    assert terminal == other_terminal
    assert {"board.pdf", "grid.pdf", "divisions/day-1.pdf"} <= public.keys()
    assert public == other_public
    assert control["umpires-sheet.pdf"] != other_control["umpires-sheet.pdf"]
