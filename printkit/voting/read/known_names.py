"""What the ballot readers need to know of an event to tell a sheet's shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from printkit.voting.poll import Nouns


@dataclass(frozen=True)
class Vocabulary:
    nouns: Nouns
    wordings: Mapping[str, Sequence[str]]
    """Every wording of every option that the event ever had, by the `key` of its code."""
    voters: Mapping[str, str]
    """Everyone's code, by the `key` of it and of their name."""
    polls: Sequence[str]
    """Their names, in order."""
    is_ranked: bool = False
    is_secret: bool = False
    weights: Mapping[str, int] = field(default_factory=dict)
    """By a voter's code, where it is not 1."""
    own: Mapping[str, "Vocabulary"] = field(default_factory=dict)
    """By name, for polls that each have their own options and terms."""

    def of(self, poll: str) -> "Vocabulary":
        return self.own.get(poll, self)
