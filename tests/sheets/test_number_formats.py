import csv

import pytest

from printkit.problems import Problems
from printkit.sheets.grid import DateTimeCell, as_shown
from printkit.sheets.read import read_sheets, sheets_of
from tests.support import pdf
from tests.support.cli import write_files
from tests.support.decks import printed
from tests.support.office import resave
from tests.support.spreadsheets import save, xlsx

DAY = 46475  # Monday 29 March 2027
SHOWN = [
    (2, "+0;-0", "+2"),
    (-2, "+0;-0", "-2"),
    (0, '+0;-0;"none"', "none"),
    (1200.5, "[$£-809]#,##0.00", "£1,200.50"),
    (-1200.5, '"£"#,##0.00', "-£1,200.50"),
    (-1200.5, "#,##0.00_);[Red](#,##0.00)", "(1,200.50)"),
    (1200.5, "#,##0.00\\ [$€-1]", "1,200.50 €"),
    (7, "000", "007"),
    (10 / 3, "0.0", "3.3"),
    (1.005, "0.00", "1.01"),
    (2.5, "0", "3"),
    (-0.04, "0.0", "0.0"),
    (0.5, "#.##", ".5"),
    (1.5, "0.0##", "1.5"),
    (1234567, '0.0,,"M"', "1.2M"),
    (1234567, "#,##0,", "1,235"),
    (5551234, "000-0000", "555-1234"),
    (0.256, "0%", "26%"),
    (0.125, "0.0%", "12.5%"),
    (12345, "0.00E+00", "1.23E+04"),
    (0.0009996, "0.00E+00", "1.00E-03"),
    (12345, "##0.0E+0", "12.3E+3"),
    (1.5, "# ?/?", "1 1/2"),
    (0.75, "# ?/?", "3/4"),
    (2, "# ?/?", "2"),
    (1.25, "?/8", "10/8"),
    (3, '0 "gold"', "3 gold"),
    (3, 'General" VP"', "3 VP"),
    (1, '[=1]0" day";0" days"', "1 day"),
    (4, '[=1]0" day";0" days"', "4 days"),
    (150, '[>100]"many";[<0]"owed "0;0', "many"),
    (-5, '[>100]"many";[<0]"owed "0;0', "owed 5"),
    ("Watt", '"Dr "@', "Dr Watt"),
    (90 / 86400, "m:ss", "1:30"),
    (90.25 / 86400, "mm:ss.00", "01:30.25"),
    (1.5 / 24, "h:mm", "1:30"),
    (14.5 / 24, "h:mm AM/PM", "2:30 PM"),
    (0, "hh:mm AM/PM", "12:00 AM"),
    (1.5, "[h]:mm", "36:00"),
    (-1.5, "[h]:mm", "-36:00"),
    (1.5 / 24, "[mm]:ss", "90:00"),
    (DAY, "d mmmm yyyy", "29 March 2027"),
    (DAY, "ddd d mmm yy", "Mon 29 Mar 27"),
    (DAY, "dddd", "Monday"),
    (DAY + 0.6, "dd/mm/yyyy hh:mm", "29/03/2027 14:24"),
    (DAY, "[$-407]d\\. mmmm yyyy", "29. März 2027"),
    (DAY, "[$-40C]dddd d mmmm", "lundi 29 mars"),
]


def formatted(cases):
    def edit(book):
        for [cell], (_, code, *_) in zip(book.active.rows, cases, strict=True):
            cell.number_format = code

    return xlsx([[value] for value, *_ in cases], edit)


def column(path):
    [sheet] = read_sheets(path, path.name, Problems())
    return [line.cells[1] for line in sheet.lines]


@pytest.mark.parametrize("suffix", ["", "xlsx", "xls", "ods"])
@pytest.mark.slow
def test_a_cell_is_worded_as_its_sheet_shows_it(tmp_path, suffix):
    path = save(tmp_path / "made.xlsx", formatted(SHOWN))
    cells = column(resave([path], suffix, tmp_path / "saved")[0] if suffix else path)
    assert [as_shown(cell) for cell in cells] == [shown for *_, shown in SHOWN]
    assert cells[:4] == ["2", "-2", "0", "1200.5"]


@pytest.mark.slow
def test_libreoffice_shows_the_same(tmp_path):
    path = save(tmp_path / "made.xlsx", formatted(SHOWN))
    resave([path], "csv:Text - txt - csv (StarCalc):44,34,76", tmp_path / "saved")
    rows = csv.reader((tmp_path / "saved/made.csv").read_text("utf-8").splitlines())
    assert [text.strip() for [text] in rows] == [shown for *_, shown in SHOWN]


def test_a_duration_is_no_date():
    [sheet] = sheets_of(formatted([(10.5, "[h]:mm:ss"), (1.5, "h:mm")]), "a.xlsx", Problems())
    cells = [line.cells[1] for line in sheet.lines]
    assert cells == ["252:00", "36:00"]
    assert all(isinstance(cell, DateTimeCell) for cell in cells)


@pytest.mark.parametrize("code", [";;;", '"', "[", "0/0", "E+", "[$-zz]mmm", "?/", ".", "0.0.0"])
def test_no_format_loses_a_value(code):
    [sheet] = sheets_of(formatted([(5, code), (1e300, code)]), "a.xlsx", Problems())
    assert all(as_shown(line.cells[1]) for line in sheet.lines)


def test_cards_print_what_is_shown_and_count_by_value(tmp_path):
    def edit(book):
        formats = {"A2": "000", "C2": "+0", "D2": "0.00", "F2": "m:ss"}
        for cell, code in formats.items():
            book["Cards"][cell].number_format = code
        book["Towns"]["A2"].number_format = '"£"#,##0.00'
        book["Towns"]["B2"].number_format = "d mmmm yyyy"

    sheets = {
        "Cards": [
            ["Title", "Text", "Corner", "Count", "Each", "Lasts"],
            [7, "{Toll}\n\n{Due}\n\n{Lasts}", 2, 2, "Towns", 90 / 86400],
        ],
        "Towns": [["Toll", "Due", "Title", "Deck", "Each"], [1200.5, DAY, "a", "b", "c"]],
    }
    write_files(tmp_path, {"event.toml": 'game = "deck"', "event.xlsx": xlsx(sheets, edit)})
    text = pdf.text(printed(tmp_path))
    for shown in ("007", "+2", "£1,200.50", "29 March 2027", "1:30"):
        assert text.count(shown) == 2, text
