"""What can never be printed, for the desk to refuse where it is typed."""

import threading
import unicodedata

from printkit.event.folder import Event
from printkit.matching import normalise_heading
from printkit.problems import Problems

_NAMES = "name player team district region holder category prize role poll motion"
_LONGEST = dict.fromkeys(_NAMES.split(), 100) | dict.fromkeys(("code", "voter", "option"), 60)
"""Badges, ballots and signs have room for this many characters, by a column's heading."""
_fonts = threading.Lock()
"""The desk asks from many threads, and pdf/ is not safe in them."""


def typing_fault(event: Event | None, column: str, text: str) -> str:
    """Return why no paper could show this cell, or nothing if one could."""
    if is_long_name(column, text):
        return f"{too_long(text)} Use at most {_LONGEST[normalise_heading(column)]}."
    if character := missing_character(event, text):
        return f"no font has {described(character)}, so it cannot be printed. Leave it out."
    return ""


def is_name(column: str) -> bool:
    return normalise_heading(column) in _LONGEST


def is_long_name(column: str, text: str) -> bool:
    return is_name(column) and len(text) > _LONGEST[normalise_heading(column)]


def too_long(text: str) -> str:
    return f"this has {len(text):,} characters, which is too many to print."


def described(character: str) -> str:
    return f"the character U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def missing_character(event: Event | None, text: str) -> str:
    """Return the first character that no font has. Latin text is passed without opening a font."""
    unusual = [c for c in text if not (c.isspace() or (c < "\u0180" and c.isprintable()))]
    if not unusual:
        return ""
    from printkit.pdf import typefaces  # The desk's process loads ReportLab only here.
    from printkit.pdf.fonts import Fonts
    from printkit.pdf.pictures import Pictures

    with _fonts:
        names = event.print.extra_fonts if event else ()
        paths = [event.folder / name.replace("\\", "/") for name in names] if event else []
        pictures = Pictures(event.folder, Problems()) if event else None
        fonts = Fonts(list(filter(None, map(typefaces.from_file, paths))), pictures)
        return next((c for c in dict.fromkeys(unusual) if fonts.lacks(c)), "")
