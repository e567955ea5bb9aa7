"""A game's share of the family look."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    accent: str
    emblem: str
