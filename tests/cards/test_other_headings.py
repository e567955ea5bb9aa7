"""A column or row that would change a print run is read, or is a question."""

import pytest

from printkit import api
from tests.support import pdf
from tests.support.cli import errors, run
from tests.support.decks import deck, printed
from tests.support.questions import answer, asked


def copies(folder, title="Writ"):
    return pdf.text(printed(folder)).count(title)


@pytest.mark.parametrize("heading", ["Qty", "QTY.", "Quantity", "Copies", "No. of cards", "Anzahl"])
def test_a_plain_count_is_read(tmp_path, heading):
    rows = [{"Title": "Writ", heading: 3, "Count": ""}, {"Title": "Gale", heading: 0}]
    deck(tmp_path, [*rows, {"Title": "Siege"}, {"Title": "Total", heading: 3}])
    assert [copies(tmp_path, title) for title in ("Writ", "Gale", "Siege", "Total")] == [3, 0, 1, 0]


def test_a_plain_count_that_is_no_number_is_an_error_at_its_cell(tmp_path):
    [error] = errors("kit", deck(tmp_path, [{"Title": "Writ", "Qty": "lots"}]))
    assert error.startswith("cards.csv, B2: error: Qty must be a whole number")


def test_another_spelling_is_read(tmp_path):
    ours = {"Title": "Writ", "Colour": "red", "Flavour": "Alas.", "Text": "Go."}
    theirs = {"Title": "Writ", "Color": "red", "Flavor text": "Alas.", "Card text": "Go."}
    one, other = (printed(deck(tmp_path / n, [row])) for n, row in (("a", ours), ("b", theirs)))
    assert one.read_bytes() == other.read_bytes()


@pytest.mark.parametrize("row", [{"Amount": 3}, {"Count": 1, "Qty": 3}, {"Cuont": 3}])
@pytest.mark.parametrize(("given", "expected"), [("read", 3), ("leave", 1)])
def test_a_doubtful_count_is_a_question(tmp_path, row, given, expected):
    answer(deck(tmp_path, [{"Title": "Writ", **row}]), given, api.kit)
    assert copies(tmp_path) == expected


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        *((name, "Text") for name in ("Description", "Effect", "Txet")),
        ("Cost", "Corner"),
        ("Picture", "Image"),
        ("Back image", "Back"),
    ],
)
def test_the_question_names_the_column_that_was_meant(tmp_path, heading, meant):
    [question] = asked(deck(tmp_path, [{"Title": "Writ", heading: 3}]), api.kit)
    assert str(question).startswith(f'cards.csv, B1: error: the column "{heading}" looks meant')
    assert f'{meant} = "{heading}" under [columns] in event.toml.' in str(question)
    assert asked(deck(tmp_path, [{"Title": "Writ", f"_{heading}": 3}]), api.kit) == []


def test_a_description_is_printed_as_text_once_that_is_said(tmp_path):
    row = {"Title": "Writ", "Description": "Hit for **{Attack}**.", "Attack": 4}
    answer(deck(tmp_path, [row]), "read", api.kit)
    assert "Hit for 4." in pdf.text(printed(tmp_path))


def test_a_statistic_is_not_passed_over(tmp_path):
    [question] = asked(deck(tmp_path, [{"Title": "Writ", "Attack": 2}]), api.kit)
    assert 'To print it, type "{Attack}"' in question.message


def test_fields_notes_and_empty_columns_raise_no_question(tmp_path):
    row = {"Title": "Writ", "Text": "{qty} in {Color}", "Qty": 3, "Color": "red", "Cost": ""}
    row |= {"Art notes": "Ask Sam", "Author": "Sam", "ID": 7}
    assert pdf.text(printed(deck(tmp_path, [row]))).count("3 in red") == 1


@pytest.mark.parametrize(
    ("heading", "given", "expected"), [("Copies", "", 3), ("Qty", "read", 3), ("Qty", "once", 1)]
)
def test_the_table_that_each_names_may_count_its_rows(tmp_path, heading, given, expected):
    files = {"towns.csv": f"Town,{heading},County\nYork,3,Ridings\n"}
    deck(tmp_path, [{"Title": "{Town}", "Each": "Towns"}], files)
    if given:
        answer(tmp_path, given, api.kit)
    assert copies(tmp_path, "York") == expected


@pytest.mark.parametrize(("given", "expected"), [("total", 0), ("card", 5)])
def test_a_total_that_is_not_the_sum_is_a_question(tmp_path, given, expected):
    rows = [{"Title": "Writ", "Count": 2}, {"Title": "Total", "Count": 5}, {"Title": "Gale"}]
    answer(deck(tmp_path, rows), given, api.kit)
    assert copies(tmp_path, "Total") == expected


def test_a_picture_in_text_is_an_error(tmp_path):
    said = run("kit", deck(tmp_path, [{"Title": "Writ", "Text": "![](a.png)"}]), status=1).stderr
    assert said.startswith("cards.csv, B2: error: the picture")
