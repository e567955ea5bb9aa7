import codecs

import pytest

from printkit.problems import Problems
from printkit.sheets.grid import ErrorCell
from printkit.sheets.read import sheets_of
from tests.support.spreadsheets import assert_problems

PEOPLE = [["Code", "Name"], ["D1", "Zoë “Z” Müller"], ["D2", "Renée"]]


def read(content, *expected):
    problems = Problems()
    sheets = sheets_of(content.encode() if isinstance(content, str) else content, "a.csv", problems)
    assert_problems(problems, *expected)
    return sheets and [list(line.cells.values()) for line in sheets[0].lines]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_separator_line_end_and_encoding(separator, line_end):
    text = line_end.join(separator.join(row) for row in PEOPLE)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"):
        assert read(text.encode(encoding)) == PEOPLE, encoding


@pytest.mark.parametrize(
    ("text", "last_row"),
    [
        ("sep=|\nA|B\n1,5|2;3", ["1,5", "2;3"]),
        ("\ufeffsep=;\r\nA;B\r\n1;2", ["1", "2"]),
        ("Delegate,Votes\nD1,101;102;103\nD2,101;102;104", ["D2", "101;102;104"]),
        ("Delegate;Votes\nD1;101, 102, 103\nD2;101, 102, 104", ["D2", "101, 102, 104"]),
        ("Thalo, round 1\nDelegate;Votes\nD1;101, 102", ["D1", "101, 102"]),
        ("Text\nTax land; spare labour\nPlant trees\nFeed; teach", ["Feed; teach"]),
        ('A, B\n1, "x, y" \n', ["1", "x, y"]),
        ('A,B\n1,"two\r\nlines"', ["1", "two\nlines"]),
        ('A\tB\n1\t"Yes" to parks', ["1", '"Yes" to parks']),
        ('A,B\n="007",5" nails\n\x1a', ["007", '5" nails']),
        ("A,B\n\u00a0 1\u200b,\u00a0\n", ["1"]),
    ],
)
def test_cells_are_told_apart(text, last_row):
    assert read(text)[-1] == last_row


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    [sheet] = sheets_of(b'A,B\n\n1,"x\ny"\n,,\n,2', "a.csv", Problems())
    assert sheet.lines == [(1, {1: "A", 2: "B"}), (3, {1: "1", 2: "x\ny"}), (5, {2: "2"})]


def test_error_values_are_known_as_text():
    cells = read("#REF!,#N/A,#BEZUG!,Err:502,#WINNING!,#1")[0]
    assert [isinstance(cell, ErrorCell) for cell in cells] == [True] * 4 + [False] * 2


def test_an_open_quote_does_not_swallow_the_rows_after_it():
    assert read('A,B\n1,"x\n2,y\n', "a.csv, row 2: error ... quotation mark") is None


def test_mixed_encodings_are_refused():
    mixed = "Name\nZoë\n".encode() + "Renée\n".encode("cp1252")
    assert read(mixed, "a.csv, row 3: error ... two text encodings") is None


def test_utf_16_without_its_mark_is_refused():
    read("Name\nAda".encode("utf-16-le"), "a.csv: error ... CSV UTF-8")


@pytest.mark.parametrize(
    "content",
    [b"\0\1\2\3" * 9 + b"\0\0", codecs.BOM_UTF16_LE + b"A\0B", b"Name,District\nAnn\0,Oakham."],
)
def test_what_is_not_text_is_refused(content):
    assert read(content, "a.csv ... error") is None


def test_rows_with_and_without_gaps_answer_alike():
    [sheet] = sheets_of(b"a,b,c\na,,c\n", "a.csv", Problems())
    for line, cells in zip(sheet.lines, ({1: "a", 2: "b", 3: "c"}, {1: "a", 3: "c"}), strict=True):
        assert line.cells == cells
        for column in range(-1, 5):
            assert line.cells.get(column) == cells.get(column)
            assert (column in line.cells) == (column in cells)
