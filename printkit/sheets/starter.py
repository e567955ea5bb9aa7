"""The workbook that an organiser starts from: a sheet a table, with hints and drop-downs."""

from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.worksheet import Worksheet

from printkit.matching import heading_key
from printkit.problems import column_letters
from printkit.sheets import styling
from printkit.sheets.table import Column, TableSpec

Rows = Sequence[Mapping[str, str | int]]

_LONGEST_INLINE_LIST = 255
_LAST_OFFERED_ROW = 20_001
_LISTS = "Drop-downs"
_WRAPPED = Alignment(vertical="top", wrap_text=True)
_PLAIN = Alignment(vertical="top", horizontal="left")


def build(tables: Sequence[tuple[TableSpec, Rows]], accent: str) -> Workbook:
    workbook = styling.new_workbook()
    sheets = [styling.add_sheet(workbook, spec.name) for spec, _ in tables]
    ranges = {
        (spec.name, column.name): _range(sheet, number, _LAST_OFFERED_ROW)
        for sheet, (spec, _) in zip(sheets, tables, strict=True)
        for number, column in enumerate(spec.columns, 1)
    }
    for sheet, (spec, rows) in zip(sheets, tables, strict=True):
        columns = _with_extras(spec, rows)
        widths = [max(column.width, len(column.name) + 3) for column in columns]
        styling.put_header(sheet, [column.name for column in columns], widths, accent)
        styling.add_prompt(sheet, f"A1:{column_letters(len(columns) or 1)}1", spec.name, spec.hint)
        for number, column in enumerate(columns, 1):
            _fill(sheet, number, column, rows)
            _guide(workbook, sheet, number, column, ranges)
    return workbook


def _range(sheet: Worksheet, column: int, last_row: int) -> str:
    letters = column_letters(column)
    return f"{quote_sheetname(sheet.title)}!${letters}$2:${letters}${last_row}"


def _with_extras(spec: TableSpec, rows: Rows) -> list[Column]:
    columns = {heading_key(column.name): column for column in spec.columns}
    for name in dict.fromkeys(name for row in rows for name in row):
        longest = max(len(str(row.get(name, ""))) for row in rows)
        extra = Column(name, "", kind="text", width=min(max(longest + 2, 14), 60))
        columns.setdefault(heading_key(name), extra)
    return list(columns.values())


def _fill(sheet: Worksheet, number: int, column: Column, rows: Rows) -> None:
    # As Text, a column keeps 1-2 from becoming a date and "- item" from becoming a formula.
    number_format = "General" if column.kind == "number" else styling.TEXT_FORMAT
    alignment = _WRAPPED if column.kind == "text" else _PLAIN
    whole = sheet.column_dimensions[column_letters(number)]
    whole.number_format, whole.alignment = number_format, alignment
    wanted = heading_key(column.name)
    for at, row in enumerate(rows, 2):
        value = next((value for name, value in row.items() if heading_key(name) == wanted), "")
        cell = styling.put(sheet, at, number, value)
        cell.number_format, cell.alignment = number_format, alignment


def _guide(
    workbook: Workbook,
    sheet: Worksheet,
    number: int,
    column: Column,
    ranges: Mapping[tuple[str, str], str],
) -> None:
    offered = ranges.get(column.choices_from) if column.choices_from else None
    if not offered and column.choices:
        offered = _list_of(workbook, column.choices)
    if not offered and not column.hint:
        return
    letters = column_letters(number)
    cells = f"{letters}2:{letters}{styling.LAST_ROW}"
    rule = styling.add_prompt(sheet, cells, column.name, column.hint)
    if offered:
        # Only a warning: printkit also takes other spellings, and a name in place of a code.
        rule.type, rule.formula1 = "list", offered
        rule.showErrorMessage, rule.errorStyle = True, "warning"
        rule.errorTitle, rule.error = "Not in the list", "This is not in the list. Keep it anyway?"


def _list_of(workbook: Workbook, choices: Sequence[str]) -> str:
    inline = ",".join(choices)
    if len(inline) <= _LONGEST_INLINE_LIST and not set(',"') & set("".join(choices)):
        return f'"{inline}"'
    if _LISTS not in workbook.sheetnames:
        styling.add_helper_sheet(workbook, _LISTS, {}).sheet_state = "hidden"
    lists = workbook[_LISTS]
    column = lists.max_column + 1
    for row, choice in enumerate(choices, 2):
        styling.put(lists, row, column, choice)
    return _range(lists, column, len(choices) + 1)
