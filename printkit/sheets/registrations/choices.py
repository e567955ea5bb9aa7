"""What an organiser says about their registration list."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Choices(NamedTuple):
    columns: Mapping[str, str | Sequence[str]] = {}
    """The headings that give each field, listed or joined by +. A field with none is skipped."""
    where: Sequence[str] = ()
    """Tests that a row must pass, such as `Status=Attending` or `Status!=Refunded`."""
    left_out: Sequence[str] = ()
    """The headings of columns that are not to be kept."""
    spread: str = ""
    """The heading of a column, such as School, whose groups are to be spread out."""
    together: str = ""
    """The heading of a column whose groups are to sit together."""
