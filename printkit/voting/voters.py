"""Who may vote, and finding them by what a typist typed."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from printkit.language import listed, quoted
from printkit.matching import normalise, unaccented
from printkit.problems import did_you_mean
from printkit.voting.codes import has_check_digit

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Voter(NamedTuple):
    code: str
    name: str
    group: str = ""
    scope: str = ""
    """This names the list that they vote on."""
    weight: int = 1
    expected: bool = True
    """An expected voter is listed as missing until their ballot is in."""
    absence: str = ""
    """This says why nobody waits for their ballot. A ballot that comes still counts."""
    bar: str = ""
    """This message says why they have no vote at all, and what to do."""

    def __str__(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code


class Named(Protocol):
    @property
    def code(self) -> str: ...
    @property
    def name(self) -> str: ...


Person = TypeVar("Person", bound=Named, covariant=True)


class Directory(Generic[Person]):
    """A Directory finds a person by code or by a unique name, with or without accents."""

    _MOST_SUGGESTIONS = 20  # Each one compares a name with the whole roster.

    def __init__(
        self, people: Sequence[Person], table: str, name_changes: Sequence[tuple[str, str]] = ()
    ) -> None:
        """`name_changes` has old and new names, oldest first. An old one still finds its person."""
        self._people, self._table = people, table
        self._suggestions = 0
        self._matches: dict[str, list[Person]] = {}
        for person in (person for person in people if person.name):
            self._matches.setdefault(normalise(person.name), []).append(person)
        exact = set(self._matches)
        for person in (person for person in people if not person.name.isascii()):
            spelt_out = normalise(person.name).translate(_UMLAUTS)
            for plain in {unaccented(person.name), unaccented(spelt_out)}:
                if plain not in exact:
                    self._matches.setdefault(plain, []).append(person)
        self._matches.update({normalise(person.code): [person] for person in people})
        for was, now in reversed(name_changes):
            if was and (renamed := self.find(now)):
                self._matches.setdefault(normalise(was), [renamed])
                self._matches.setdefault(unaccented(was), [renamed])

    def suggest_again(self) -> None:
        """Reset the limit on suggestions, when a cached directory is used again."""
        self._suggestions = 0

    def codes(self) -> dict[str, str]:
        """Map each normalised code and name to a code, or to "" if several share the name."""
        return {typed: "" if more else one.code for typed, (one, *more) in self._matches.items()}

    def find(self, typed: str) -> Person | None:
        matches = self._matches.get(normalise(typed)) or self._matches.get(unaccented(typed), [])
        return matches[0] if len(matches) == 1 else None

    def why_not(self, typed: str) -> str:
        """Return a message that says why `find` found nobody, and what to do."""
        if matches := self._matches.get(normalise(typed)):
            codes = listed((person.code for person in matches), "or", most=5)
            return f"{len(matches)} people are named {quoted(typed)}. Use the code: {codes}."
        if has_check_digit(typed):  # No slip, but a spare code that somebody was given.
            return f"{quoted(typed)} is not in {self._table}. If they came late, add them there."
        self._suggestions += 1
        options = [text for person in self._people for text in (person.code, person.name)]
        guess = did_you_mean(typed, options) if self._suggestions <= self._MOST_SUGGESTIONS else ""
        remedy = guess or " Retype it, or add them there."
        return f"{quoted(typed)} is not in {self._table}.{remedy}"
