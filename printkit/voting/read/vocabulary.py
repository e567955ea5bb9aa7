"""What the ballot readers need to know of an event to tell a sheet's shape."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Known:
    wordings: Mapping[str, Sequence[str]]
    """Every wording of every statement that the event ever had, by the `key` of its code."""
    delegates: Collection[str]
    """The `key` of every delegate's code and name."""
    last_round: int
