"""What every game's kit gains: cards, handouts and the icon names. None may leak a secret."""

import pytest

from printkit.games import game_class
from printkit.sheets.write import report_workbook
from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.decks import deck, numbered, table

SECRET = next(spec for spec in game_class("ludium").tables if spec.secret)


@pytest.fixture(scope="module")
def ludium(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ludium")
    run("new", "ludium", folder, "--sample")
    return folder


def test_another_game_prints_a_card_for_each_row_of_an_open_table(ludium):
    row = {"Title": "Toast", "Text": "To {Drink}!", "Each": "Drinks"}
    write_files(ludium, {"cards.csv": table([row]), "drinks.csv": "Drink\nMead\nAle\n"})
    run("kit", ludium, "--only", "cards")
    text = pdf.text(ludium / "output/public/cards.pdf")
    assert "To Mead!" in text and "To Ale!" in text


def test_each_cannot_name_a_table_that_the_game_keeps_secret(ludium):
    write_files(ludium, {"cards.csv": table([{"Title": "Spy", "Each": SECRET.name.upper()}])})
    [error] = errors("kit", ludium, "--only", "cards")
    assert error.startswith("cards.csv, B2") and "is secret" in error


def test_each_cannot_reach_a_secret_table_by_the_name_of_its_file(tmp_path):
    run("new", "ludium", tmp_path, "--sample")
    header = [column.name for column in SECRET.columns]
    workbook = report_workbook({SECRET.name: [header]}, "#000000")
    cards = table([{"Title": "Spy", "Each": "Notes"}])
    write_files(tmp_path, {"cards.csv": cards, "notes.xlsx": workbook})
    [error] = errors("kit", tmp_path, "--only", "cards")
    assert "is secret" in error


@pytest.mark.parametrize("folder", ["secret", "Secret"])
def test_each_cannot_name_a_table_in_the_secret_folder(tmp_path, folder):
    files = {f"{folder}/traitors.csv": "Name\nStanley\n"}
    deck(tmp_path, [{"Title": "{Name}", "Each": "Traitors"}], files)
    result = run("kit", tmp_path, status=1)
    assert "is secret" in result.stderr and "Stanley" not in result.output


def test_a_cards_table_in_the_secret_folder_is_printed_for_the_organisers(tmp_path):
    files = {"event.toml": 'game = "deck"', "secret/cards.csv": "Title\nAmbush\n"}
    run("kit", write_files(tmp_path, files))
    assert "Ambush" in pdf.text(tmp_path / "output/control/cards.pdf")
    assert not list(tmp_path.glob("output/public/*"))


def test_the_icon_names_are_printed_only_on_request(tmp_path):
    run("kit", deck(tmp_path, numbered(1)))
    assert not list(tmp_path.rglob("icons.pdf"))
    run("kit", tmp_path, "--only", "icons")
    words = pdf.text(tmp_path / "output/control/icons.pdf").split()
    assert {"anchor", "crown", "yin-yang"} <= set(words)
