import csv
import io
import time

import pytest
from openpyxl import load_workbook

from printkit.problems import Problems
from printkit.sheets.grid import ErrorCell
from printkit.sheets.read import sheets_of
from printkit.sheets.table import Column, TableSpec
from printkit.sheets.write import csv_bytes, report_workbook, starter_workbook, with_rows

ACCENT = "#28507A"
AWKWARD = ["=1+1", "+1", "-x", "@SUM(A1)", "'=1", "#REF!", "R&D <b>", "007", "1-2", 'a,"b";c']
AWKWARD += ["_x0041_", "bell\x07.", "two\nlines", "Ελένη 🙂", '="7"', "<r>x</r>"]
NOTES = TableSpec("Notes", "Any notes.", (Column("Text", "What it says.", True, "text"),))
LOG = TableSpec(
    "Log",
    "What happened.",
    (
        Column("Round", "From which round.", True, "number"),
        Column("Action", "What was done.", True, choices=("sponsor", "merge")),
        Column("Note", "Which note.", choices_from=("Notes", "Text")),
        Column("Card", "Which card.", choices=tuple(f"Card number {n}" for n in range(40))),
    ),
)


def rows_of(content):
    sheets = sheets_of(content, "a.csv", Problems())
    return {sheet.name: [list(line.cells.values()) for line in sheet.lines] for sheet in sheets}


WRITERS = {
    "starter": lambda: starter_workbook([(NOTES, [{"Text": text} for text in AWKWARD])], ACCENT),
    "report": lambda: report_workbook({"Notes": [["Text"], *([text] for text in AWKWARD)]}, ACCENT),
    "typed": lambda: with_rows(
        starter_workbook([(NOTES, [])], ACCENT), "Notes", [{"Text": text} for text in AWKWARD]
    ),
    "csv": lambda: csv_bytes([["Text"], *([text] for text in AWKWARD)]),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_text_comes_back_as_typed(writer):
    [rows] = rows_of(WRITERS[writer]()).values()
    assert rows[1:] == [[text] for text in AWKWARD]
    assert not any(isinstance(text, ErrorCell) for [text] in rows)


def test_no_csv_cell_starts_a_formula():
    content = csv_bytes([["=1+1", " =1", "\t+1", "-1+1", "@x", -5]]).decode("utf-8-sig")
    assert next(csv.reader([content])) == ["'=1+1", "' =1", "'\t+1", "'-1+1", "'@x", "-5"]


@pytest.mark.parametrize("writer", WRITERS)
def test_the_same_content_gives_the_same_bytes(writer, monkeypatch):
    first = WRITERS[writer]()
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert WRITERS[writer]() == first


def test_a_starter_has_guidance_but_no_rows_of_it():
    content = starter_workbook([(LOG, []), (NOTES, [{"text": "a", "Town": "Rye"}])], ACCENT)
    assert rows_of(content) == {
        "Log": [["Round", "Action", "Note", "Card"]],
        "Notes": [["Text", "Town"], ["a", "Rye"]],
    }
    log = load_workbook(io.BytesIO(content))["Log"]
    rules = {rule.promptTitle: rule for rule in log.data_validations.dataValidation}
    assert log.freeze_panes == "A2"
    assert rules["Round"].prompt == "From which round."
    assert rules["Action"].formula1 == '"sponsor,merge"'
    assert rules["Note"].formula1.startswith("'Notes'!$A$2")
    assert rules["Card"].formula1 == "'Drop-downs'!$B$2:$B$41"
    assert log.column_dimensions["B"].number_format == "@"


def test_sheet_names_are_made_legal_and_different():
    names = ["A/B", "A:B", "x" * 40, "'"]
    content = report_workbook({name: [["N"], [1], [None]] for name in names}, ACCENT)
    assert list(rows_of(content)) == ["A B", "A B 2", "x" * 31, "Sheet"]


def test_rows_are_typed_under_their_headings():
    content = starter_workbook([(LOG, [{"Round": 1}])], ACCENT)
    appended = with_rows(content, "log", [{"Action": "merge", "Round": 1}])
    filled = with_rows(content, "log", [{"Action": "merge", "Round": 1}], matching="Round")
    assert rows_of(appended)["Log"][1:] == [["1"], ["1", "merge"]]
    assert rows_of(filled)["Log"][1:] == [["1", "merge"]]
