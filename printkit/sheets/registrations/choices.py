"""What an organiser says about their registration list."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Choices(NamedTuple):
    columns: Mapping[str, str | Sequence[str]] = {}
    """By what they give, such as Name: headings, listed or joined by +. With none, it is left."""
    where: Sequence[str] = ()
    """Such as `Status=Attending` or `Status!=Refunded`."""
    left_out: Sequence[str] = ()
    """The headings of columns that are not to be kept."""
