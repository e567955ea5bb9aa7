"""Bytes to text, for files that do not say how they are encoded."""

import codecs
import re

from printkit.problems import Place, Problems, Refusal

_REMEDY = 'Save it again as "CSV UTF-8" or as .xlsx.'
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xd0\xd1][\x80-\x90\x95-\x9f\xa1-\xbf]|\xe2\x80[\x80-\xbf]")
# What other code pages look like when taken for Windows-1252: runs of accents, signs inside words.
_UNLIKE_WESTERN = re.compile(r"[À-ÿ]{4}|[a-z][ŽŠŒŸƒ‡†ˆ‰‹›¡¢£¤¥¦§¨¯±³¹¼¾¿][a-z]|[a-z][ŽŠŒŸ]")


def decode(content: bytes, label: str, problems: Problems) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "")
    encoding = encoding or _unmarked_utf16(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        place = Place(label, row=content.count(b"\n", 0, error.start) + 1)
        if b"\0" in content and not encoding:
            raise _not_text(label) from error
        if encoding or _UTF8_LETTER.search(content):
            cause = "this file mixes two text encodings, or was cut short."
            raise Refusal(place, f"{cause} Check this row's accented letters. {_REMEDY}") from error
        text = _windows_text(content, place, problems)
    if "\0" in text:
        raise _not_text(label)
    return text


def _not_text(label: str) -> Refusal:
    return Refusal(Place(label), f"this file is damaged, or is not a spreadsheet. {_REMEDY}")


def _unmarked_utf16(content: bytes) -> str:
    even, odd = content[0:2000:2].count(0), content[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(content[:2000]) // 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _windows_text(content: bytes, place: Place, problems: Problems) -> str:
    try:
        text = content.decode("cp1252")
    except UnicodeDecodeError as error:
        cause = "this file's text is not UTF-8, UTF-16 or Windows-1252."
        raise Refusal(place, f"{cause} {_REMEDY}") from error
    if odd := _UNLIKE_WESTERN.search(text):
        problems.warning(
            place._replace(row=text.count("\n", 0, odd.start()) + 1),
            "this file was read as Western European text (Windows-1252), and some of its letters "
            f"look wrong that way. {_REMEDY}",
        )
    return text
