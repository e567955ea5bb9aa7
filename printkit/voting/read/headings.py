"""What each heading of a ballot sheet stands for."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache

from printkit.matching import heading_key

EXTRA_VOTE = "Extra vote"

_PUNCTUATION = re.compile(r"[\W_]")
_VOTE = re.compile(r"vote\d+|extravote\d*")
_CHECK = re.compile(r"checkround(\d{1,9})")
_TIMES = ("completiontime", "timestamp", "starttime")
_FORM_COLUMNS = {*_TIMES, "id", "email", "emailaddress", "username", "lastmodifiedtime", "score"}
_TOTALS = {"total", "totals", "sum", "count", "totalvotes", "totalpoints"}
_ABOUT_THE_ROW = {"name", "district", "region", "round", "check", "text", "wording", "category"}


class Role(Enum):
    DELEGATE = auto()
    VOTE = auto()
    VOID = auto()
    ASIDE = auto()
    """A form's own column, or another that is known never to hold votes."""
    OTHER = auto()


@lru_cache(maxsize=1 << 12)
def bare(title: str) -> str:
    """A heading without the colon, star or question mark that a form gives it."""
    return _PUNCTUATION.sub("", heading_key(title))


def role_of(title: str) -> Role:
    name = bare(title)
    if name == "delegate":
        return Role.DELEGATE
    if name == "void":
        return Role.VOID
    if _VOTE.fullmatch(name):
        return Role.VOTE
    if name in _FORM_COLUMNS or name in _TOTALS or name in _ABOUT_THE_ROW or _CHECK.fullmatch(name):
        return Role.ASIDE
    return Role.OTHER


def is_total(text: str) -> bool:
    return bare(text) in _TOTALS


def time_column(titles: Mapping[int, str]) -> int:
    """The column that says when a form was handed in, or 0."""
    columns = {bare(title): column for column, title in titles.items()}
    return next((columns[name] for name in _TIMES if name in columns), 0)


def check_heading(round_number: int) -> str:
    """It names the round, so that an entry workbook saved as CSV still says which it is for."""
    return f"Check (round {round_number})"


def round_named(title: str) -> str:
    match = _CHECK.fullmatch(bare(title))
    return match[1] if match else ""
