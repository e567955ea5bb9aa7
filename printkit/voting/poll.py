"""One vote, as a game describes it to the readers, the judging, the workbooks and the scanner."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.event.records import digest
from printkit.language import Phrase
from printkit.voting.voters import Directory, Named, Voter


class Nouns(NamedTuple):
    """A game's own words, in lower case. With a capital, each is also a column's heading."""

    voter: str
    option: str
    group: str
    poll: str
    asides: tuple[str, ...] = ()
    """Further headings that never stand over votes."""


class Option(NamedTuple):
    code: str
    group: str
    text: str


@dataclass(frozen=True)
class Poll:
    nouns: Nouns
    number: int
    name: str
    """Follows its noun, as in round 2."""
    lists: Mapping[str, Sequence[Option]]
    """By scope. Each voter votes on one of them."""
    voters: Mapping[str, Voter]
    """By code."""
    directory: Directory[Named]
    most_votes: int
    void_reason: Callable[[Voter | None, Sequence[str]], Phrase | None]
    """The game's rule of validity, for codes as the lists spell them."""
    is_split: bool = False
    """Whether messages must say whose list they mean."""
    double_entry: bool = False
    fingerprints: Mapping[str, str] = field(default_factory=dict)
    """Of each list as it was printed, by the `key` of its scope."""

    def __str__(self) -> str:
        return f"{self.nouns.poll} {self.name}"

    @property
    def folder(self) -> str:
        return folder_name(self.nouns, self.name)

    def find(self, typed: str) -> Voter | None:
        person = self.directory.find(typed)
        return self.voters[person.code] if person else None

    def expected(self, scope: str) -> list[Voter]:
        return [v for v in self.voters.values() if v.scope == scope and v.expected]


def folder_name(nouns: Nouns, poll: str) -> str:
    """A numbered poll's folder says what the number is."""
    return f"{nouns.poll}-{poll}" if poll.isdigit() else poll


def fingerprint(options: Iterable[Option]) -> str:
    """Printed ballots carry it, so it must never change."""
    return digest(json.dumps(list(options)).encode())[:16]
