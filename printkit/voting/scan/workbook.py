"""The workbook of scanned ballots: an entry workbook, already filled in.

A doubtful row's votes are formulas that stay empty until its Confirm cell says yes. To the reader
that is simply a ballot that has not been entered yet.
"""

import io
import re
from collections.abc import Sequence
from zipfile import ZipFile

from openpyxl.styles import Alignment, Border, Side
from openpyxl.worksheet.worksheet import Worksheet

from printkit.problems import column_letters
from printkit.sheets import styling
from printkit.voting.ballot_box import ScannedRow
from printkit.voting.entry_workbook import entry_sheets

_CONFIRM = 3
_FIRST_VOTE = 4
_HEAVY = Side("medium", color="000000")
_TO_FILL_IN = Border(_HEAVY, _HEAVY, _HEAVY, _HEAVY)
_UNTIL_CONFIRMED = re.compile(rb"(<c [^>]*)(><f>IF\(LOWER\(TRIM\()")


def scanned_workbook(
    round_number: int,
    rows: Sequence[ScannedRow],
    statements: Sequence[tuple[str, str, str]],
    votes_per_ballot: int,
    accent: str,
) -> bytes:
    """Statements are code, district and wording."""
    voters = [(row.voter.code, row.voter.name, "") if row.voter else ("", "", "") for row in rows]
    workbook = entry_sheets(round_number, "scanned", voters, statements, votes_per_ballot, accent)
    sheet = workbook.worksheets[0]
    note = sheet.max_column + 1
    styling.put(sheet, 1, _CONFIRM, "Confirm").alignment = Alignment("center", "center")
    for column, title, width in ((note, "Why it waits", 90), (note + 1, "Source", 40)):
        styling.copy_style(styling.put(sheet, 1, 1, None), styling.put(sheet, 1, column, title))
        sheet.column_dimensions[column_letters(column)].width = width
    for number, row in enumerate(rows, 2):
        if not row.doubts:
            for column, code in enumerate(row.votes or (), _FIRST_VOTE):
                styling.put(sheet, number, column, _typed(sheet, number, code))
        elif row.votes is not None:
            _offer(sheet, number, row.votes, votes_per_ballot)
        if row.voter is None:
            sheet.cell(number, 1).border = _TO_FILL_IN
        styling.put(sheet, number, note, " ".join(row.doubts)[:2000])
        styling.put(sheet, number, note + 1, f"from {row.source}"[:2000])
    _add_confirm_prompt(sheet, rows)
    return _with_formulas_empty(styling.workbook_bytes(workbook))


def _typed(sheet: Worksheet, row: int, code: str) -> str | int:
    """The entry sheet formats its votes as text unless every code is a plain number."""
    return code if sheet.cell(row, _FIRST_VOTE).number_format == styling.TEXT_FORMAT else int(code)


def _offer(sheet: Worksheet, row: int, votes: Sequence[str], votes_per_ballot: int) -> None:
    confirm = sheet.cell(row, _CONFIRM)
    confirm.border, confirm.alignment = _TO_FILL_IN, Alignment("center")
    # The votes are followed by one Extra vote, and then by Void.
    void = _FIRST_VOTE + votes_per_ballot + 1
    values = dict(enumerate((_typed(sheet, row, code) for code in votes), _FIRST_VOTE))
    if not votes or len(votes) > votes_per_ballot + 1:
        values = {void: f"{len(votes)} crosses"}
    for column, value in values.items():
        literal = value if isinstance(value, int) else '"' + value.replace('"', '""') + '"'
        cell = sheet.cell(row, column)
        cell.value = f'=IF(LOWER(TRIM(${confirm.coordinate}))="yes",{literal},"")'
        # A formula in a cell formatted as text turns into its own wording when it is edited.
        cell.number_format = "General"


def _add_confirm_prompt(sheet: Worksheet, rows: Sequence[ScannedRow]) -> None:
    offered = [n for n, row in enumerate(rows, 2) if row.doubts and row.votes is not None]
    if offered:
        cells = [f"{column_letters(_CONFIRM)}{number}" for number in offered]
        hint = "Check this row in the review PDF, and type yes. Then retype any vote that is wrong."
        rule = styling.add_prompt(sheet, cells[0], "Confirm", hint)
        rule.sqref = " ".join(cells)
        rule.type, rule.formula1, rule.showErrorMessage = "list", '"yes"', True
        rule.error = "Type yes to count this ballot, or leave the cell empty."


def _with_formulas_empty(content: bytes) -> bytes:
    """openpyxl saves no results, and a formula without one is an error to the reader."""
    result = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(result, "w") as target:
        for part in source.infolist():
            target.writestr(part, _UNTIL_CONFIRMED.sub(rb'\1 t="str"\2', source.read(part)))
    return result.getvalue()
