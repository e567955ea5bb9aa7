"""How people's words are matched, and made into file names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
NO_BREAK_SPACES = "\u00a0\u2007\u202f"

NO_WORDS = ("no", "n", "false", "0", "nein", "non", "falsch", "faux", "falso", "☐")
"""These normalised cells mean no. An unticked box is saved as FALSE, in the sheet's language."""
NO_OR_NOTHING = (*NO_WORDS, "-", "--", "–", "—", "n/a", "none", "nil")
"""This adds what people type to show that a cell is meant to be empty."""

_WHOLE_NUMBER = re.compile(r"0*([0-9]+?)(?:\.0+)?")
_JOINS = re.compile(r"[ _\-‐–]")
_UNSEEN = dict.fromkeys(map(ord, INVISIBLE))
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(dict(zip("łøđħıðæœþ", [*"lodhid", "ae", "oe", "th"], strict=True)))
_LONGEST_SLUG_BYTES = 80


@lru_cache(maxsize=1 << 16)
def normalise(text: str) -> str:
    """Normalise a code or name, so that `7`, `7.0` and `007` match, as do `Zoë` and `ZOË`."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    if not folded.isascii():
        folded = folded.translate(_UNSEEN).replace("’", "'")
    tidy = " ".join(folded.split())
    number = _WHOLE_NUMBER.fullmatch(tidy)
    return number[1] if number else tidy


@lru_cache(maxsize=1 << 12)
def normalise_heading(text: str) -> str:
    """Normalise a heading or keyword, also dropping spaces, hyphens and underscores."""
    return _JOINS.sub("", normalise(text))


@lru_cache(maxsize=1 << 12)
def one_line(text: str) -> str:
    """Collapse white space to single spaces, but keep no-break spaces."""
    return re.sub(f"[^\\S{NO_BREAK_SPACES}]+", " ", text).strip()


@lru_cache(maxsize=1 << 16)
def unaccented(text: str) -> str:
    """Normalise a text and remove its accents."""
    letters = unicodedata.normalize("NFKD", normalise(text).translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def slug(text: str) -> str:
    """Return a file name that is safe on every system, whatever `text` holds."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in normalise(text))
    name = "-".join("".join(kept).split())
    name = name.encode()[:_LONGEST_SLUG_BYTES].decode(errors="ignore").rstrip("-") or "unnamed"
    return f"{name}-1" if _WINDOWS_DEVICE.fullmatch(name) else name


def slugs(names: Iterable[str]) -> dict[str, str]:
    """Return a different safe file name for each name, even for `A/B` beside `A B`."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for name in dict.fromkeys(names):
        candidate, number = slug(name), 1
        while candidate in taken:
            number += 1
            candidate = f"{slug(name)}-{number}"
        taken.add(candidate)
        found[name] = candidate
    return found
