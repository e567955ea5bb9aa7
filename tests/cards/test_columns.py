"""A sheet from another card tool, read through [columns]."""

from openpyxl import load_workbook

from tests.support import pdf
from tests.support.cli import errors, run, write_files
from tests.support.decks import deck, printed

THEIRS = [{"Name": "Writ", "Description": "Pay {Name} {qty}.", "Qty": 3, "Size": "Huge"}]


def mapped(folder, rows, *lines):
    deck(folder, rows)
    with (folder / "event.toml").open("a", encoding="utf-8") as file:
        file.write("\n".join(["", "[columns]", *lines]))
    return folder


def test_their_headings_are_read_and_still_serve_as_fields(tmp_path):
    lines = 'Title = "name"', 'Text = "Description"', 'Count = "Qty"', 'Size = ""'
    assert pdf.text(printed(mapped(tmp_path, THEIRS, *lines))).count("Pay Writ 3.") == 3


def test_a_mapping_wins_over_a_column_of_the_usual_name(tmp_path):
    rows = [{"Title": "Duke", "Name": "Ada", "Count": "two or so"}]
    text = pdf.text(printed(mapped(tmp_path, rows, 'Title = "Name"', 'Corner = "Count"')))
    assert "Ada" in text and "two or so" in text and "Duke" not in text


def test_a_heading_that_is_not_there_is_an_error_at_its_line(tmp_path):
    folder = mapped(tmp_path, [{"Title": "Writ", "Copy": 2}], 'Count = "Coppy"')
    error = run("kit", folder, status=1).stderr
    assert 'event.toml, line 5: error: Count is "Coppy", but' in error and "mean Copy?" in error


def test_a_sheet_with_no_title_is_given_the_line_to_write(tmp_path):
    error = run("kit", deck(tmp_path, THEIRS), status=1).stderr
    assert 'write Title = "Name" under [columns]' in error


def test_size_and_layout_columns_that_fields_print_are_the_persons_own(tmp_path):
    rows = [{"Title": "Ogre", "Text": "{Size}, {Layout}", "Size": "Huge", "Layout": "Cave"}]
    assert "Huge, Cave" in pdf.text(printed(deck(tmp_path, rows)))


def test_a_deck_with_its_own_size_and_layout_columns_prints_once_that_is_said(tmp_path):
    sizes = {"Ogre": "Huge", "Imp": "Mini", "Elf": "Medium"}
    rows = [{"Title": title, "Size": size, "Layout": "Cave"} for title, size in sizes.items()]
    said = run("kit", deck(tmp_path, rows), status=1).stderr
    assert 'write Size = ""' in said and 'write Layout = ""' in said
    with (tmp_path / "event.toml").open("a", encoding="utf-8") as file:
        file.write('\n[columns]\nSize = ""\nLayout = ""')
    run("kit", tmp_path)
    assert all(title in pdf.page_texts(tmp_path / "output/public/cards.pdf")[0] for title in sizes)


def test_an_export_stands_beside_the_workbooks_own_cards_but_not_beside_its_copy(tmp_path):
    run("new", "deck", tmp_path)
    with (tmp_path / "event.toml").open("a", encoding="utf-8") as file:
        file.write('\n[columns]\nTitle = "Name"\nCount = "Qty"')
    write_files(tmp_path, {"cards.csv": "Name,Qty\nClue,2"})
    assert pdf.text(printed(tmp_path)).count("Clue") == 2
    book = load_workbook(tmp_path / "event.xlsx")
    book["Cards"]["A2"], book["Cards"]["C2"] = "Favour", 3
    book.save(tmp_path / "event.xlsx")
    text = pdf.text(printed(tmp_path))
    assert (text.count("Clue"), text.count("Favour")) == (2, 3)
    write_files(tmp_path, {"cards.tsv": "Name\tQty\nClue\t2"})
    assert "has rows both here and in cards.csv" in errors("kit", tmp_path)[0]
