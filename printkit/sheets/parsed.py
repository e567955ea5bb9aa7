"""Spreadsheets that have been parsed, kept for as long as their bytes stay the same."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from printkit.problems import Problems
from printkit.sheets.grid import Sheet
from printkit.sheets.read import read_content, sheets_of


class Parsed(NamedTuple):
    digest: str
    sheets: list[Sheet] | None
    """None when the file cannot be read, which is reported."""


class ParsedFiles:
    """One may serve many openings of an event, which then parse only what has changed."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, bool], tuple[Parsed, Problems]] = {}

    def read(self, path: Path, label: str, problems: Problems, secret: bool = False) -> Parsed:
        content = read_content(path, label, problems)
        if content is None:
            return Parsed("", None)
        digest = hashlib.sha256(content).hexdigest()
        known = self._known.get((label, secret))
        if known is None or known[0].digest != digest:
            found = Problems()
            known = self._known[label, secret] = (
                Parsed(digest, sheets_of(content, label, found, secret)),
                found,
            )
        problems.extend(known[1])
        return known[0]

    def frozen(self) -> "ParsedFiles":
        """The files as they were last read, whatever becomes of them."""
        copy = _Frozen()
        copy._known = dict(self._known)
        return copy


class _Frozen(ParsedFiles):
    def read(self, path: Path, label: str, problems: Problems, secret: bool = False) -> Parsed:
        parsed, found = self._known.get((label, secret), (Parsed("", []), Problems()))
        problems.extend(found)
        return parsed
