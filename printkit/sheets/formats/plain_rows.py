"""A short cut through an xlsx sheet, for rows of plain values as spreadsheet programs write them.

Ballots repeat a few codes in a few columns. Without its row number, such a cell's XML has been
seen before, so it is looked up. Any row that is not exactly of this form is left to the parser.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from printkit.sheets.formats.archive import Attributes
from printkit.sheets.limits import MEGABYTE

_ROW = re.compile(rb'<row r="([0-9]+)"(?: [\w:]+="[^"<&]*")*>')
_LETTERS = re.compile(rb"[A-Z]{1,3}")
_AFTER_LETTERS = re.compile(
    rb'(?: s="([0-9]+)")?(?: t="(\w+)")?'
    rb'(?: ?/>|>(?:<v>([^<&\r]*)</v>|<is><t(?: xml:space="preserve")?>([^<&\r]*)</t></is>)?</c>)'
)
_MOST_REMEMBERED = 200_000


class _NotPlain(Exception):
    pass


class PlainRows(dict[bytes, tuple[int, str]]):
    def __init__(
        self,
        add: Callable[[int, dict[int, str]], None],
        column: Callable[[str], int],
        value: Callable[[str, Attributes], str],
    ) -> None:
        self._add = add
        # In a long list, a code is new to its column far more often than to the sheet.
        self._column_of = cache(partial(_column_of, column))
        self._value_of = lru_cache(_MOST_REMEMBERED)(partial(_value_of, value))
        self.after_row = False
        """Set by the parser at the end of a row: only then is it known to be between rows."""

    def sift(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Adds the plain rows, and yields everything else."""
        rest, between = b"", False
        for chunk in chunks:
            *rows, rest = (rest + chunk).split(b"</row>")
            for row in rows:
                if not (between and self._take(row)):
                    self.after_row = False
                    yield row + b"</row>"
                    between = self.after_row and b"<!" not in row
            if len(rest) > MEGABYTE:
                yield rest
                rest, between = b"", False
        yield rest

    def _take(self, row: bytes) -> bool:
        opening = _ROW.match(row)
        if opening is None:
            return False
        number, body = opening[1], row[opening.end() :]
        bare = body.replace(number + b'"', b'"')
        first, *cells = bare.split(b'<c r="')
        # More may have gone than the cells' row numbers, as with style 12 in row 2.
        if first or len(body) - len(bare) != len(number) * len(cells):
            return False
        try:
            values = dict(map(self.__getitem__, cells))
        except _NotPlain:
            return False
        if not all(values.values()):
            values = {column: value for column, value in values.items() if value}
        self._add(int(number), values)
        return True

    def __missing__(self, cell: bytes) -> tuple[int, str]:
        letters, _, rest = cell.partition(b'"')
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        found = self[cell] = self._column_of(letters), self._value_of(rest)
        return found


def _column_of(column: Callable[[str], int], letters: bytes) -> int:
    if not _LETTERS.fullmatch(letters):
        raise _NotPlain
    return column(letters.decode())


def _value_of(value: Callable[[str, Attributes], str], rest: bytes) -> str:
    parts = _AFTER_LETTERS.fullmatch(rest)
    if parts is None:
        raise _NotPlain
    style, kind, number, text = map(bytes.decode, parts.groups(b""))
    raw = number or text
    return raw and value(raw, {"s": style or "0", "t": kind or "n"})
