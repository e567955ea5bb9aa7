"""How a cell's value becomes text, and when that text cannot be trusted."""

import re
from datetime import datetime, timedelta
from functools import cache, partial

from printkit.matching import INVISIBLE
from printkit.sheets.grid import DateTimeCell, ErrorCell, Formatted, Sheet, as_shown
from printkit.sheets.number_formats import shown_number, shown_text

DAY_ZERO = datetime(1899, 12, 30)
DAY_ZERO_1904 = datetime(1904, 1, 1)

_WHERE_SPACES_ARE = (*range(0xA1), 0x1680, *range(0x2000, 0x2060), 0x3000)
_BLANK = INVISIBLE + "".join(filter(str.isspace, map(chr, _WHERE_SPACES_ARE)))
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SAVED_DATE = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?"
    r"|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d\.\d\d\.\d{4}"
)
# As Excel and LibreOffice write them into text files, in their commonest languages.
_ERROR_TEXT = (
    r"#[¡¿]?(?:REF|DIV/0|VALUE|NAME|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|NOM|NOMBRE"
    r"|VALOR|VALORE|NOME|RIF|VERW|WAARDE|NAAM)[!?]|#N/[ABD]|#NV|#{4,}|Err:5\d\d"
)
_ROUNDED = re.compile(r"-?\d(?:[.,]\d+)?[Ee]\+\d\d")
_FORMAT_LITERALS = r'(?i)"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general'
_ISO_DAY = "yyyy-mm-dd"
# Formats that a workbook gives by number alone. Some follow the computer that opens it: such a
# date is written year first, which reads only one way, and such an amount has no currency sign.
_BUILT_IN = {
    **dict(enumerate(["0", "0.00", "#,##0", "#,##0.00"], 1)),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", _ISO_DAY, "d-mmm-yy"], 9)),
    **dict(enumerate(["d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"], 16)),
    22: f"{_ISO_DAY} h:mm",
    **dict.fromkeys([*range(27, 37), *range(50, 59)], _ISO_DAY),
    **dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"),
    **dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"),
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0"], 45)),
}
_LONGEST_DURATION_DAYS = 10_000


def broken(text: str, cause: str) -> ErrorCell:
    cell = ErrorCell(text)
    cell.cause = cause
    return cell


def error_value(text: str) -> ErrorCell:
    return broken(text, f"this cell shows {text}, not a value. Mend its formula or type the value.")


def is_error_text(text: str) -> bool:
    return text.startswith(("#", "Err:")) and re.fullmatch(_ERROR_TEXT, text) is not None


UNSAVED_FORMULA = broken(
    "=...",
    "this cell holds a formula with no saved value. Open the file in a spreadsheet program and "
    "save it again, or type the value.",
)


def tidy(text: str) -> str:
    text = text.strip(_BLANK)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def number_text(number: float) -> str:
    """Write a number to 15 digits, as spreadsheets do, so 0.1 + 0.2 is 0.3 and 101.0 is 101."""
    return str(int(number)) if number.is_integer() and abs(number) < 1e18 else f"{number:.15g}"


def moment(when: datetime) -> DateTimeCell:
    clock = f"{when:%H:%M:%S}" if when.second else f"{when:%H:%M}"
    if when.date() in (DAY_ZERO.date(), DAY_ZERO_1904.date()):
        cell = DateTimeCell(clock)
    else:
        cell = DateTimeCell(when.date().isoformat() + ("" if clock == "00:00" else f" {clock}"))
    cell.when, cell.show = when, str
    return cell


def shown_as(value: str, shown: str) -> str:
    """Return a value that prints as `shown`, for files that store both."""
    if isinstance(value, ErrorCell):
        return value
    cell = value if isinstance(value, DateTimeCell) else Formatted(value)
    cell.show = partial(str, shown)
    return cell if shown != value or cell is value else str(value)


def format_code(format_id: int, code: str | None) -> str:
    """Return a style's number format, or nothing for one that changes nothing."""
    code = code or _BUILT_IN.get(format_id, "")
    return "" if code.lower() in ("general", "@") else code


def formatted(number: float, code: str, day_zero: datetime = DAY_ZERO) -> str:
    """Return a number's plain value. What its format shows is worked out only if it is printed."""
    kind = _format_kind(code)
    cell: Formatted
    if kind in ("date", "time"):
        try:
            seconds = round(number * 86400)
            cell = moment(day_zero + timedelta(seconds=seconds))
        except (OverflowError, ValueError):
            return broken(
                "####", "this cell is formatted as a date but holds none. Format it as Text."
            )
        if kind == "time" and abs(number) < _LONGEST_DURATION_DAYS:
            minutes, rest = divmod(abs(seconds), 60)
            span = f"{'-' if seconds < 0 else ''}{minutes // 60:02}:{minutes % 60:02}"
            when, cell = cell.when, DateTimeCell(f"{span}:{rest:02}" if rest else span)
            cell.when = when
    elif code or not number.is_integer():
        cell = Formatted(f"{number_text(number * 100)}%" if kind else number_text(number))
    else:
        return number_text(number)
    cell.show = partial(_shown, number, code or "General", day_zero)
    return cell


def formatted_text(text: str, code: str) -> str:
    if "@" not in code or not text:
        return text
    cell = Formatted(text)
    cell.show = partial(_shown, text, code, DAY_ZERO)
    return cell


def _shown(value: float | str, code: str, day_zero: datetime) -> str:
    try:
        if isinstance(value, str):
            return shown_text(value, code)
        return shown_number(value, code, day_zero)
    except (ArithmeticError, ValueError):
        return ""  # No spreadsheet could show it either.


@cache
def _format_kind(code: str) -> str:
    symbols = re.sub(_FORMAT_LITERALS, "", code).lower()
    if symbols == "boolean":
        return ""
    if re.search("[hs]|m]", symbols) and not re.search("[dy]", symbols):
        return "time"
    return "date" if re.search("[dmy]", symbols) else "percent" if "%" in symbols else ""


def may_be_mistaken(cell: DateTimeCell) -> bool:
    """Return whether the cell looks like a date that a spreadsheet made of `1-2` or `3/4`."""
    return _SAVED_DATE.fullmatch(as_shown(cell)) is not None


def code_fault(text: str, sheet: Sheet) -> str:
    """Return why a cell cannot be taken for a code or a number, or nothing when it can."""
    if isinstance(text, ErrorCell):
        return text.cause
    # Delimited text keeps no types, only the date as the spreadsheet showed it.
    if isinstance(text, DateTimeCell) or (not sheet.name and _SAVED_DATE.fullmatch(text)):
        return (
            "the spreadsheet has turned this cell into a date or time. "
            "Format the column as Text, then type the value again."
        )
    if not sheet.name and _ROUNDED.fullmatch(text):
        return (
            "the spreadsheet has saved this number in scientific form, which may have rounded it. "
            "Format the column as Number, then save the file again."
        )
    return ""
