"""Any spreadsheet file to sheets. Its first bytes tell the format, since names often lie."""

import io
import stat
from pathlib import Path

from printkit.problems import Place, Problems, Refusal
from printkit.retrying import HELD, retried
from printkit.sheets.files import FOREIGN_SUFFIXES, TEXT_SUFFIXES
from printkit.sheets.formats.archive import Archive, check_size, password_refusal
from printkit.sheets.formats.delimited import read_delimited
from printkit.sheets.formats.ods import read_ods
from printkit.sheets.formats.xls import read_xls
from printkit.sheets.formats.xlsx import read_xlsx
from printkit.sheets.grid import HELPER_MARK, Sheet
from printkit.sheets.limits import MEGABYTE, MOST_BYTES

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IMPOSTORS = {
    b"%pdf": "a PDF",
    b"{\\rtf": "formatted text (RTF)",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<table": "a web page",
    b"<?xml": "XML",
    b"\x89png": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_sheets(path: Path, label: str, problems: Problems) -> list[Sheet] | None:
    """Return every sheet of a file, or None when it cannot be read, which is reported."""
    content = read_content(path, label, problems)
    return None if content is None else sheets_of(content, label, problems)


def read_content(path: Path, label: str, problems: Problems) -> bytes | None:
    kind = ""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            message = "this is not a file. Give a spreadsheet, such as an .xlsx or .csv file."
        elif status.st_size > MOST_BYTES:
            message = (
                f"this file is larger than {MOST_BYTES // MEGABYTE} MB, which is the limit for a "
                "spreadsheet. Copy the rows that matter into a new one."
            )
        else:
            return retried(path.read_bytes)
    except FileNotFoundError:
        message = "there is no such file. Check its name and folder."
    except OSError as error:
        kind = HELD
        message = (
            f"this file cannot be opened ({error.strerror}). "
            "Close it in any other program, and check that you may read it."
        )
    problems.error(Place(label), message, kind)
    return None


def sheets_of(content: bytes, label: str, problems: Problems) -> list[Sheet] | None:
    try:
        if content.startswith((_ZIP, _OLD_OFFICE)):
            return _without_helpers(_read_workbook(content, label))
        _refuse_impostor(content, label)
        return [read_delimited(content, label)]
    except Refusal as refusal:
        problems.extend(refusal.problems)
        return None


def _read_workbook(content: bytes, label: str) -> list[Sheet]:
    try:
        if content.startswith(_ZIP):
            return _read_zip(content, label)
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise password_refusal(Place(label))
        return read_xls(content, label)
    except Refusal:
        raise
    except MemoryError:
        message = "this workbook is too large for this computer's memory. Split it."
        raise Refusal(Place(label), message) from None
    except Exception as error:
        # zipfile, zlib, expat and xlrd each fail in many ways, and all of them mean this.
        raise Refusal(
            Place(label),
            "this workbook is damaged, or is still being saved or copied. Try again in a moment. "
            "If it stays so, open it in a spreadsheet program and save it as a new file.",
        ) from error


def _read_zip(content: bytes, label: str) -> list[Sheet]:
    place = Place(label)
    with Archive(io.BytesIO(content)) as archive:
        check_size(archive, place)
        names = set(archive.namelist())
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise password_refusal(place)
        if "mimetype" in names:
            return read_ods(archive, label)
        if "xl/workbook.bin" in names:
            raise Refusal(place, f"this is a binary workbook. {FOREIGN_SUFFIXES['.xlsb']}")
        if "Index/Document.iwa" in names:
            raise Refusal(place, f"this is a Numbers file. {FOREIGN_SUFFIXES['.numbers']}")
        if "word/document.xml" in names:
            raise Refusal(place, "this is a Word document. Copy its table into a spreadsheet.")
        if not names & {"_rels/.rels", "[Content_Types].xml"}:
            raise Refusal(place, "this is a zip of other files, not a workbook. Unzip it.")
        return read_xlsx(archive, label)


def _refuse_impostor(content: bytes, label: str) -> None:
    opening = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for mark, what in _IMPOSTORS.items():
        if opening.startswith(mark):
            raise Refusal(
                Place(label),
                f"despite its name, this file is {what}. Put its rows in a spreadsheet program "
                "and save them as .xlsx.",
            )
    if not label.lower().endswith(TEXT_SUFFIXES) and len(content) < len(_ZIP):
        raise Refusal(
            Place(label), "this file is empty, or is still being copied. Save or copy it again."
        )


def _without_helpers(sheets: list[Sheet]) -> list[Sheet]:
    """Drop helper sheets, and keep their stamp. It is in cells, which every program preserves."""
    stamp: dict[str, str] = {}
    kept = []
    for sheet in sheets:
        notes = list(sheet.lines[0].cells.values()) if sheet.lines else []
        if notes[:1] == [HELPER_MARK]:
            stamp.update(note.partition("=")[::2] for note in notes if "=" in note)
        else:
            kept.append(sheet)
    return [sheet._replace(stamp=stamp) for sheet in kept]
