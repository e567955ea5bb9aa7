"""Spreadsheets that have been parsed, kept for as long as their bytes stay the same."""

import hashlib
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from printkit.problems import Problems
from printkit.sheets.grid import Sheet
from printkit.sheets.read import read_content, sheets_of

Made = TypeVar("Made")


class Parsed(NamedTuple):
    digest: str
    sheets: list[Sheet] | None
    """This is None if the file cannot be read, which has been reported."""


class ParsedFiles:
    """A cache that many openings of an event may share, so as to parse only what has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Parsed, Problems]] = {}
        self._made: dict[Hashable, tuple[object, Any, Problems]] = {}
        self.edition = object()
        """This object is replaced whenever any file changes, if only in how a cell is shown."""

    def read(self, path: Path, label: str, problems: Problems) -> Parsed:
        content = read_content(path, label, problems)
        if content is None:
            return Parsed("", None)
        digest = hashlib.sha256(content).hexdigest()
        known = self._known.get(label)
        if known is None or known[0].digest != digest:
            self.edition = object()
            found = Problems()
            known = self._known[label] = (
                Parsed(digest, sheets_of(content, label, found)),
                found,
            )
        problems.extend(known[1])
        return known[0]

    def memoize(
        self, name: Hashable, basis: object, make: Callable[[Problems], Made], problems: Problems
    ) -> Made:
        """Return what `make` gave last time, with its problems, unless `basis` has changed."""
        known = self._made.get(name)  # Read once, since another thread may replace it.
        basis = basis, problems.answers
        if known is None or known[0] != basis:
            found = Problems()
            found.answers = problems.answers
            known = self._made[name] = basis, make(found), found
        _, made, found = known
        if found.error_count:  # An error may silence others, which only `problems` can know.
            return make(problems)
        problems.extend(found)
        return cast(Made, made)

    def frozen(self) -> "ParsedFiles":
        """Return the files as they were last read, whatever becomes of them on the disk."""
        copy = _Frozen()
        copy._known = dict(self._known)
        return copy


class _Frozen(ParsedFiles):
    def read(self, path: Path, label: str, problems: Problems) -> Parsed:
        parsed, found = self._known.get(label, (Parsed("", []), Problems()))
        problems.extend(found)
        return parsed
