"""A column that looks meant for the cards is read, or gets a warning."""

import pytest

from tests.support import pdf
from tests.support.cli import run
from tests.support.decks import deck, printed


def warnings(folder):
    return run("kit", folder).stderr.splitlines()


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        *((name, "Count") for name in ("Qty", "QTY.", "Quantity", "Copies", "No. of cards")),
        *((name, "Text") for name in ("Description", "Card text", "Effect", "Txet")),
        ("Color", "Colour"),
        ("Flavor text", "Flavour"),
        ("Cost", "Corner"),
        ("Picture", "Image"),
        ("Back image", "Back"),
    ],
)
def test_the_warning_names_the_column_that_was_meant(tmp_path, heading, meant):
    [warning] = warnings(deck(tmp_path, [{"Title": "Writ", heading: 3}]))
    assert warning.startswith(f'cards.csv, B1: warning: the column "{heading}" is not read.')
    assert f"If it is {meant}, give it that heading, or write" in warning
    assert f'{meant} = "{heading}" under [columns] in event.toml.' in warning


def test_a_second_column_of_one_meaning_and_a_statistic_are_not_passed_over(tmp_path):
    rows = [{"Title": "Writ", "Count": 1, "Qty": 3, "Attack": 2}]
    second, statistic = warnings(deck(tmp_path, rows))
    assert "If it is Count, move its cells there" in second
    assert 'To print it, type "{Attack}"' in statistic


def test_fields_notes_and_empty_columns_get_no_warning(tmp_path):
    row = {"Title": "Writ", "Text": "{qty} in {Color}", "Qty": 3, "Color": "red", "Cost": ""}
    row |= {"Art notes": "Ask Sam", "Author": "Sam", "ID": 7}
    assert "3 in red" in pdf.text(printed(deck(tmp_path, [row])))


def test_the_table_that_each_names_is_checked_too(tmp_path):
    files = {"towns.csv": "Town,Qty,Colour,Cost,County\nYork,3,red,2,Yorks\n"}
    rows = [{"Title": "{Town}", "Corner": "{Cost}", "Each": "Towns"}]
    count, colour = warnings(deck(tmp_path, rows, files))
    assert count.startswith("towns.csv, B1: warning") and "Repeat a row" in count
    assert 'type "{Colour}" under Colour' in colour
