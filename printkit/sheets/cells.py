"""How a cell's value becomes text, and when that text cannot be trusted."""

import re
from datetime import datetime, timedelta

from printkit.matching import INVISIBLE
from printkit.sheets.grid import Broken, Moment, Sheet

DAY_ZERO = datetime(1899, 12, 30)
DAY_ZERO_1904 = datetime(1904, 1, 1)

_BLANK = INVISIBLE + "".join(c for c in map(chr, range(0x3001)) if c.isspace())
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SAVED_DATE = re.compile(
    rf"\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d|\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?"
    r"|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d\.\d\d\.\d{4}"
)
# As Excel and LibreOffice write them into text files, in their commonest languages.
_ERROR_TEXT = re.compile(
    r"#[¡¿]?(?:REF|DIV/0|VALUE|NAME|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|NOM|NOMBRE"
    r"|VALOR|VALORE|NOME|RIF|VERW|WAARDE|NAAM)[!?]|#N/[ABD]|#NV|#{4,}|Err:5\d\d"
)
_FORMAT_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_BUILT_IN_PERCENTS = {9, 10}


def broken(text: str, cause: str) -> Broken:
    cell = Broken(text)
    cell.cause = cause
    return cell


def error_value(text: str) -> Broken:
    return broken(text, f"this cell shows {text}, not a value. Mend its formula or type the value.")


def is_error_text(text: str) -> bool:
    return _ERROR_TEXT.fullmatch(text) is not None


UNSAVED_FORMULA = broken(
    "=...",
    "this cell holds a formula with no saved value. Open the file in a spreadsheet program and "
    "save it again, or type the value.",
)


def tidy(text: str) -> str:
    text = text.strip(_BLANK)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def number_text(number: float) -> str:
    """To the 15 digits that spreadsheets show, so that 0.1 + 0.2 is 0.3 and 101.0 is 101."""
    return str(int(number)) if number.is_integer() and abs(number) < 1e18 else f"{number:.15g}"


def moment(when: datetime) -> Moment:
    clock = f"{when:%H:%M:%S}" if when.second else f"{when:%H:%M}"
    if when.date() in (DAY_ZERO.date(), DAY_ZERO_1904.date()):
        cell = Moment(clock)
    else:
        cell = Moment(when.date().isoformat() + ("" if clock == "00:00" else f" {clock}"))
    cell.when = when
    return cell


def format_kind(format_id: int, code: str | None) -> str:
    """What an Excel number format makes of a number: `date`, `percent`, or nothing special."""
    if not code:
        return (
            "date"
            if format_id in _BUILT_IN_DATES
            else "percent" * (format_id in _BUILT_IN_PERCENTS)
        )
    symbols = _FORMAT_LITERALS.sub("", code).lower()
    if symbols == "boolean":
        return ""
    return "date" if re.search("[dmyhs]", symbols) else "percent" * ("%" in symbols)


def formatted(number: float, kind: str, day_zero: datetime = DAY_ZERO) -> str:
    if kind == "percent":
        return f"{number_text(number * 100)}%"
    if kind != "date":
        return number_text(number)
    try:
        return moment(day_zero + timedelta(seconds=round(number * 86400)))
    except (OverflowError, ValueError):
        return broken("####", "this cell is formatted as a date but holds none. Format it as Text.")


def code_fault(text: str, sheet: Sheet) -> str:
    """Why a cell cannot be taken for a code or a number, or nothing when it can."""
    if isinstance(text, Broken):
        return text.cause
    # Delimited text keeps no types, only the date as the spreadsheet showed it.
    if isinstance(text, Moment) or (not sheet.name and _SAVED_DATE.fullmatch(text)):
        return (
            "the spreadsheet has turned this cell into a date or time. "
            "Format the column as Text, then type the value again."
        )
    return ""
