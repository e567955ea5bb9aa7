from datetime import date, datetime, time

import pytest
from openpyxl.comments import Comment
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from printkit.problems import Problems
from printkit.sheets.grid import DateTimeCell, ErrorCell
from printkit.sheets.read import read_sheets, sheets_of
from tests.support.mangling import mangled
from tests.support.office import resave
from tests.support.spreadsheets import (
    assert_problems,
    ods_from_xml,
    parts_of,
    save,
    xlsx,
    xlsx_from_xml,
    zipped,
)

ROWS = [
    ["Łukasz  Żółć", 101.0, 0.1 + 0.2, True, "two\nlines", 0.5],
    [date(2026, 1, 2), datetime(2026, 1, 2, 14, 5, 9), time(14, 5)],
    ["=1/0", "=NA()", "=100+1", '=""', "=1-1"],
    ["Oakham", "D1"],
    [None, "D2"],
]


def untidy(workbook):
    sheet = workbook["Data"]
    sheet["F1"].number_format = "0%"
    sheet["B1"].number_format = '0 "days";[Red]0'
    sheet["A1"].comment = Comment("not part of the cell", "")
    sheet.merge_cells("A4:A6")
    sheet.row_dimensions[5].hidden = True
    workbook["Hidden"].sheet_state = "hidden"


@pytest.fixture(scope="module", params=["xlsx", "xls", "ods"])
def resaved(request, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "workbooks"
    made = save(folder / "made.xlsx", xlsx({"Data": ROWS, "Hidden": [["x"]]}, untidy))
    return resave([made], request.param, folder / request.param)[0]


def read(content):
    problems = Problems()
    sheets = sheets_of(content, "a.xlsx", problems)
    assert_problems(problems)
    return sheets[0].lines


def test_every_format_reads_the_same(resaved):
    problems = Problems()
    data, hidden = read_sheets(resaved, resaved.name, problems)
    assert_problems(problems)
    assert (data.name, data.hidden, hidden.hidden) == ("Data", False, True)
    values, moments, formulas, *merged = (line.cells for line in data.lines)
    assert list(values.values()) == ["Łukasz  Żółć", "101", "0.3", "TRUE", "two\nlines", "50%"]
    assert list(moments.values()) == ["2026-01-02", "2026-01-02 14:05:09", "14:05"]
    assert all(isinstance(cell, DateTimeCell) for cell in moments.values())
    assert [isinstance(cell, ErrorCell) for cell in formulas.values()] == [True, True, False, False]
    assert (formulas[3], formulas[5]) == ("101", "0")
    assert merged == [{1: "Oakham", 2: "D1"}, {1: "Oakham", 2: "D2"}]


def test_a_mangled_workbook_gives_sheets_or_a_problem(resaved):
    for content in mangled(resaved.read_bytes(), times=120):
        problems = Problems()
        assert (sheets_of(content, resaved.name, problems) is None) == bool(problems.error_count)


def test_a_formula_with_no_saved_value_is_not_a_blank():
    unsaved = read(xlsx([["=1+1"]]))[0].cells[1]
    placeholder = read(xlsx_from_xml('<row><c r="A1"><f>1+1</f><v>0</v></c></row>'))[0].cells[1]
    in_ods = ods_from_xml(
        '<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>'
    )
    for cell in (unsaved, placeholder, read(in_ods)[0].cells[1]):
        assert "formula with no saved value" in cell.cause


def test_strict_workbook_with_prefixes_and_iso_dates():
    parts = parts_of(xlsx([["x"]]))
    for name, content in parts.items():
        parts[name] = content.replace(
            b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
        )
    parts["xl/worksheets/sheet1.xml"] = (
        '<x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData><x:row>'
        '<x:c><x:v>7</x:v></x:c><x:c t="d"><x:v>2026-01-02T00:00:00Z</x:v></x:c>'
        "</x:row></x:sheetData></x:worksheet>"
    )
    assert read(zipped(parts)) == [(1, {1: "7", 2: "2026-01-02"})]


def test_rich_text_is_joined_without_its_phonetic_guide_and_the_dimension_tag_is_ignored():
    strings = "<si><r><t>山</t></r><r><t>田_x000D_\nA</t></r><rPh><t>ヤマダ</t></rPh></si>"
    content = xlsx_from_xml('<row r="4"><c r="C4" t="s"><v>0</v></c></row>', strings)
    assert read(content) == [(4, {3: "山田\nA"})]


def test_inline_text_is_not_joined_to_a_number_stored_beside_it():
    content = xlsx_from_xml('<row><c t="inlineStr"><v>1.0</v><is><t>1.</t></is></c></row>')
    assert read(content) == [(1, {1: "1."})]


def test_backslashes_in_the_zip_paths():
    parts = parts_of(xlsx([["a", 1]]))
    content = zipped({name.replace("/", "\\"): part for name, part in parts.items()})
    assert read(content) == [(1, {1: "a", 2: "1"})]


def test_dates_counted_from_1904():
    content = xlsx([[date(2026, 1, 2)]], lambda book: setattr(book, "epoch", CALENDAR_MAC_1904))
    assert read(content)[0].cells[1].when == datetime(2026, 1, 2)


def test_a_stray_cell_in_the_far_corner():
    in_xlsx = xlsx_from_xml('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    in_ods = ods_from_xml(
        '<table:table-row table:number-rows-repeated="1048575"/><table:table-row>'
        '<table:table-cell table:number-columns-repeated="16383"/>'
        "<table:table-cell><text:p>1</text:p></table:table-cell></table:table-row>"
    )
    assert read(in_xlsx) == read(in_ods) == [(1_048_576, {16_384: "1"})]


def test_the_content_tells_the_format_not_the_name():
    [sheet] = sheets_of(xlsx([["a"]]), "really-xlsx.csv", Problems())
    [text] = sheets_of(b"a\tb\n1\t2", "really-text.xls", Problems())
    assert (sheet.lines[0].cells, text.lines[1].cells) == ({1: "a"}, {1: "1", 2: "2"})


REFUSED = {
    "password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "protected by a password": zipped({"mimetype": "", "META-INF/manifest.xml": "encryption-data"}),
    "damaged": xlsx([["a"]])[:-200],
    "empty": b"",
    "Numbers": zipped({"Index/Document.iwa": ""}),
    "binary workbook": zipped({"xl/workbook.bin": ""}),
    "Unzip it": zipped({"a.csv": ""}),
    "a document": zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
    "web page": b"<html><table></table></html>",
    "PDF": b"%PDF-1.7",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_for_its_real_cause(cause):
    problems = Problems()
    assert sheets_of(REFUSED[cause], "a.xlsx", problems) is None
    assert_problems(problems, f"a.xlsx: error ... {cause}")


def test_a_missing_file_is_named(tmp_path):
    problems = Problems()
    assert read_sheets(tmp_path / "a.csv", "a.csv", problems) is None
    assert_problems(problems, "a.csv: error: there is no such file")
