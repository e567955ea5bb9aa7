"""The workbook that a scorekeeper types one pile of ballots into."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from printkit.problems import column_letters
from printkit.sheets import styling
from printkit.voting.read.headings import EXTRA_VOTE, check_heading

WALK_IN_ROWS = 10

_FIRST_VOTE = 4
_FIRST_CODE_ROW = 3
_PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_CENTRED = Alignment(horizontal="center", vertical="center")
_RULE = Side("thin", color="D9D9D9")


class _Layout(NamedTuple):
    votes: int
    last_row: int
    codes: str
    """The range that holds the ballot's codes."""

    def letters(self, after_votes: int) -> str:
        return column_letters(_FIRST_VOTE + self.votes + after_votes)

    @property
    def extra(self) -> str:
        return self.letters(0)

    @property
    def void(self) -> str:
        return self.letters(1)

    @property
    def check(self) -> str:
        return self.letters(2)

    def typed(self, row: int) -> str:
        return f"${column_letters(_FIRST_VOTE)}{row}:${self.extra}{row}"

    def down(self, left: str, right: str = "") -> str:
        return f"{left}2:{right or left}{self.last_row}"


def entry_workbook(
    round_number: int,
    scope: str,
    voters: Sequence[tuple[str, str, str]],
    statements: Sequence[tuple[str, str, str]],
    votes_per_ballot: int,
    accent: str,
) -> bytes:
    """Voters are code, name and district. Statements are code, district and wording."""
    return styling.workbook_bytes(
        entry_sheets(round_number, scope, voters, statements, votes_per_ballot, accent)
    )


def entry_sheets(
    round_number: int,
    scope: str,
    voters: Sequence[tuple[str, str, str]],
    statements: Sequence[tuple[str, str, str]],
    votes_per_ballot: int,
    accent: str,
) -> Workbook:
    """The entry workbook before it is saved, for the scanner to fill in."""
    workbook = styling.new_workbook()
    sheet = styling.add_sheet(workbook, "Ballots")
    # Numbers stay numbers, which no spreadsheet completes from the cells above as one types.
    numeric = all(_PLAIN_NUMBER.fullmatch(code) for code, _, _ in statements)
    codes = _add_codes(workbook, round_number, scope, statements, numeric, accent)
    layout = _Layout(votes_per_ballot, 1 + len(voters) + WALK_IN_ROWS, codes)

    votes = [f"Vote {number}" for number in range(1, votes_per_ballot + 1)]
    styling.put_header(
        sheet,
        ["Delegate", "Name", "District", *votes, EXTRA_VOTE, "Void", check_heading(round_number)],
        [11, 26, 16, *[8.5] * len(votes), 11, 14, 17],
        accent,
    )
    for cell in sheet[1][_FIRST_VOTE - 1 :]:
        cell.alignment = _CENTRED
    sheet.freeze_panes = f"{column_letters(_FIRST_VOTE)}2"
    _add_rows(sheet, layout, [*voters, *[("", "", "")] * WALK_IN_ROWS], numeric)
    _add_colours(sheet, layout)
    _add_prompts(sheet, layout)
    return workbook


def _add_codes(
    workbook: Workbook,
    round_number: int,
    scope: str,
    statements: Sequence[tuple[str, str, str]],
    numeric: bool,
    accent: str,
) -> str:
    sheet = styling.add_helper_sheet(workbook, "Codes", {"round": round_number, "scope": scope})
    headings = ["Code", "District", "Statement"]
    styling.put_header(sheet, headings, [16, 18, 100], accent, row=_FIRST_CODE_ROW - 1)
    top = Alignment(horizontal="left", vertical="top", wrap_text=True)
    for row, (code, district, wording) in enumerate(statements, _FIRST_CODE_ROW):
        for column, value in enumerate((int(code) if numeric else code, district, wording), 1):
            styling.put(sheet, row, column, value).alignment = top
    return f"Codes!$A${_FIRST_CODE_ROW}:$A${_FIRST_CODE_ROW + max(len(statements) - 1, 0)}"


def _add_rows(
    sheet: Worksheet, layout: _Layout, voters: Sequence[tuple[str, str, str]], numeric: bool
) -> None:
    ruled = Border(bottom=_RULE, left=_RULE, right=_RULE)
    vote_format = "General" if numeric else styling.TEXT_FORMAT
    formats = [*[vote_format] * (layout.votes + 1), styling.TEXT_FORMAT, f'0" of {layout.votes}"']
    models = [
        styling.put(sheet, 2, at, None) for at in range(_FIRST_VOTE, _FIRST_VOTE + len(formats))
    ]
    for model, number_format in zip(models, formats, strict=True):
        model.number_format, model.alignment, model.border = number_format, _CENTRED, ruled
    for row, voter in enumerate(voters, 2):
        for column, text in enumerate(voter, 1):
            styling.put(sheet, row, column, text).number_format = styling.TEXT_FORMAT
        for model in models:
            styling.copy_style(model, styling.put(sheet, row, model.column, None))
        # Joining "" compares codes as text, whether they were typed as text or as numbers.
        different = f'SUMPRODUCT(--ISNUMBER(MATCH({layout.codes}&"",{layout.typed(row)}&"",0)))'
        is_unused = f'AND($A{row}="",COUNTA({layout.typed(row)})=0)'
        sheet[f"{layout.check}{row}"] = (
            f'=IF(${layout.void}{row}<>"","void",IF({is_unused},"",{different}))'
        )


def _add_colours(sheet: Worksheet, layout: _Layout) -> None:
    typed, count = layout.typed(2), f"${layout.check}2"
    is_whole = f"AND({count}={layout.votes},COUNTA({typed})={layout.votes})"
    is_repeat = f'AND(A2<>"",COUNTIF({typed},A2)>1)'
    rules = (
        (f'${layout.void}2<>""', "E7E6E6", "595959"),
        (
            f"AND(COLUMN()>={_FIRST_VOTE},COLUMN()<COLUMN(${layout.void}2),{is_repeat})",
            "C00000",
            "FFFFFF",
        ),
        (f'AND({count}<>"",NOT({is_whole}))', "FFC7CE", "9C0006"),
        (is_whole, "E2F0D9", "1E4620"),
    )
    for formula, fill, ink in rules:
        style = DifferentialStyle(font=Font(color=ink), fill=PatternFill("solid", bgColor=fill))
        rule = Rule("expression", formula=[formula], dxf=style, stopIfTrue=True)
        sheet.conditional_formatting.add(layout.down("A", layout.check), rule)


def _add_prompts(sheet: Worksheet, layout: _Layout) -> None:
    # A prompt on the votes themselves would cover the next row while one types.
    votes = styling.add_prompt(
        sheet, layout.down(column_letters(_FIRST_VOTE), layout.letters(-1)), "", ""
    )
    extra = styling.add_prompt(
        sheet,
        layout.down(layout.extra),
        EXTRA_VOTE,
        "Only for a ballot with too many votes, which is then void.",
    )
    for rule in (votes, extra):
        rule.type, rule.formula1 = "list", layout.codes
        # Despite its name, this hides the arrow: a list that drops down slows typing.
        rule.showDropDown = True
        rule.showErrorMessage, rule.errorStyle = True, "warning"
        rule.errorTitle = "Unknown code"
        rule.error = "No statement on this ballot has that code. Keep it anyway?"
    styling.add_prompt(
        sheet,
        layout.down(layout.void),
        "Void",
        "Leave empty unless the ballot is spoilt. Anything here makes it void: type the reason.",
    )
