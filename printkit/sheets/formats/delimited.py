"""Text with commas, semicolons or tabs between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from printkit.decoding import decode
from printkit.problems import Place, Refusal
from printkit.sheets import cells
from printkit.sheets.grid import Sheet
from printkit.sheets.limits import MOST_CELLS, MOST_COLUMNS, RowCollector, too_many

FORMULA_START = re.compile(r"'*\s*[=+\-@]")
"""Such text is written after an apostrophe, so that no spreadsheet runs it."""

_SEPARATORS = "\t;,"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_UTF8_LETTER = re.compile(
    rb"\A\xef\xbb\xbf|[\xc3-\xc5\xd0\xd1][\x80-\x90\x95-\x9f\xa1-\xbf]|\xe2\x80[\x80-\xbf]"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,]([0-9]+))?[Ee]\+([0-9]{2})")
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 200_000


class _BadQuoting(Exception):
    def __init__(self, row: int) -> None:
        self.row = row


def read_delimited(content: bytes, label: str) -> Sheet:
    _check_one_encoding(content, label)
    # Old programs end a file with Ctrl-Z.
    text = decode(content, label).removesuffix("\x1a")
    if "\0" in text:
        message = 'this file is damaged, or is not a spreadsheet. Save it again as "CSV UTF-8".'
        raise Refusal(Place(label), message)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_CHARACTERS])
    try:
        return _sheet(text, label, separator, quoted=True)
    except _BadQuoting:
        pass
    try:
        if separator == "\t":
            # Google Sheets quotes nothing between tabs, so a quotation mark is only itself.
            return _sheet(text, label, separator, quoted=False)
        unpadded = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|\Z)', '"', text)
        return _sheet(unpadded, label, separator, quoted=True)
    except _BadQuoting as error:
        if '"' not in text:
            message = "a cell here is far longer than any spreadsheet holds. Shorten it."
            raise Refusal(Place(label, row=error.row), message) from error
        raise Refusal(
            Place(label, row=error.row),
            "a quotation mark that opens a cell here does not close it, so the rows after it "
            "cannot be told apart. Remove the mark, or save the file from a spreadsheet program.",
        ) from error


def _check_one_encoding(content: bytes, label: str) -> None:
    """Refuse two exports that were pasted into one file, which has no right encoding."""
    try:
        content.decode()
    except UnicodeDecodeError as error:
        if b"\0" not in content and _UTF8_LETTER.search(content):
            raise Refusal(
                Place(label, row=content.count(b"\n", 0, error.start) + 1),
                "this file mixes two text encodings, or was cut short. Check this row's accented "
                'letters. Save it again as "CSV UTF-8" or as .xlsx.',
            ) from error


def _records(text: str, separator: str, quoted: bool, strict: bool = True) -> Iterator[list[str]]:
    reader = csv.reader(
        # StringIO would hold four bytes for every character.
        io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=separator != " ",
        strict=strict,
    )
    done = 0
    try:
        for record in reader:
            yield record
            done += 1
    except csv.Error as error:
        if strict:
            raise _BadQuoting(done + 1) from error


def _find_separator(sample: str) -> str:
    """Return the separator that splits the most rows, and most evenly."""

    @cache
    def rows(separator: str) -> list[list[str]]:
        records = _records(sample, separator, quoted=True, strict=False)
        return list(islice((row for row in records if "".join(row).strip()), _SAMPLE_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in rows(separator) if len(row) > 1)
        return widths.total() + max(widths.values(), default=0), max(widths, default=0)

    best = max(filter(sample.__contains__, _SEPARATORS), key=fit, default=",")
    splits = [len(row) > 1 for row in rows(best)]
    # One column of prose: a plain heading, and a mark in some sentences with a space after it.
    is_prose = splits != sorted(splits) and not splits[0] and not re.search(f"{best}[^ ]", sample)
    return best if any(splits) and not is_prose else "\x1f"


def _sheet(text: str, label: str, separator: str, quoted: bool) -> Sheet:
    collector, widths, value_of = RowCollector(Place(label)), set(), cache(_value)
    for number, record in enumerate(_records(text, separator, quoted), 1):
        if len(record) > MOST_CELLS:  # As a dict, such a row would fill the memory.
            raise too_many(Place(label), MOST_COLUMNS, "columns")
        if row := {at: value for at, value in enumerate(map(value_of, record), 1) if value}:
            collector.add(number, row)
            widths.add(len(record))
    return Sheet(label, "", collector.lines(), ragged=len(widths) > 1)


def _value(raw: str) -> str:
    text = cells.tidy(raw)
    if text.startswith("'") and (
        FORMULA_START.match(text) or cells.is_error_text(text.lstrip("'"))
    ):
        return cells.tidy(text[1:])
    if cells.is_error_text(text):
        return cells.error_value(text)
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return cells.tidy(text[2:-1])  # Exports write this to keep a leading zero from Excel.
    if (power := _SCIENTIFIC.fullmatch(text)) and int(power[2]) <= len(power[1] or ""):
        # With fewer digits, such as 1E+01 for 12, the spreadsheet may have rounded it.
        return cells.shown_as(cells.number_text(float(text.replace(",", "."))), text)
    return text
