"""Finding the event's people on a newer registration list."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from printkit.games.ludium.create.roster import Entrant
from printkit.games.ludium.rules.setup import Delegate
from printkit.language import quoted
from printkit.matching import normalise, unaccented
from printkit.problems import Answer, Place, Problems, did_you_mean
from printkit.sheets.table import Row
from printkit.voting.same_name import is_same_name

_NEARLY = 0.85
"""Jan Smith and Jon Smith reach this ratio. Ann Smith and Bob Smith do not."""
_MOST_OFFERED = 4


class Matching(NamedTuple):
    pairs: Mapping[Delegate, Entrant]
    unlisted: Sequence[Delegate]
    new: Sequence[Entrant]


def match_people(
    rows: Mapping[Delegate, Row],
    entrants: Sequence[Entrant],
    said: Mapping[Delegate, str],
    problems: Problems,
) -> Matching:
    """Pair people by what the host has `said`, then by name, then by a name that is nearly so."""
    matcher = _Matcher(rows, entrants, problems)
    for person, name in said.items():
        matcher.take_as_said(person, name)
    matcher.pair_equal_names()
    matcher.pair_like_names()
    unlisted = [person for person in rows if person not in matcher.pairs]
    return Matching(matcher.pairs, unlisted, list(matcher.waiting.values()))


class _Matcher:
    def __init__(
        self, rows: Mapping[Delegate, Row], entrants: Sequence[Entrant], problems: Problems
    ) -> None:
        self._problems = problems
        self._addresses = {p: _addresses(list(row.line.cells.values())) for p, row in rows.items()}
        self._sought = dict.fromkeys(rows)
        self.waiting = dict(enumerate(entrants))
        self.pairs: dict[Delegate, Entrant] = {}

    def take_as_said(self, person: Delegate, name: str) -> None:
        found = [at for at, one in self.waiting.items() if normalise(one.name) == normalise(name)]
        if found:
            self._pair(person, found[0])
        elif name:
            guess = did_you_mean(name, (one.name for one in self.waiting.values()))
            message = f"the list has no {quoted(name)} for {person} to be.{guess}"
            self._problems.error(Place("--same"), message)
        else:
            del self._sought[person]

    def pair_equal_names(self) -> None:
        groups: dict[str, tuple[list[Delegate], list[int]]] = {}
        for person in self._sought:
            groups.setdefault(normalise(person.name), ([], []))[0].append(person)
        for at, entrant in self.waiting.items():
            groups.setdefault(normalise(entrant.name), ([], []))[1].append(at)
        for people, listed in groups.values():
            if people[1:] or listed[1:]:
                self._tell_apart(people, listed)
            for person, at in zip(people, listed, strict=False):
                self._pair(person, at)

    def pair_like_names(self) -> None:
        by_key: dict[str, set[Delegate]] = {}
        for person in self._sought:
            for key in (*_beginnings(person.name), *self._addresses[person]):
                by_key.setdefault(key, set()).add(person)
        alike = {}
        for at, entrant in self.waiting.items():
            keys = (*_beginnings(entrant.name), *_addresses(list(entrant.extras.values())))
            near = {person for key in keys for person in by_key.get(key, ())}
            alike[at] = sorted((p for p in near if self._may_be(p, entrant)), key=str)
        for at, people in alike.items():
            entrant, people = self.waiting[at], [p for p in people if p in self._sought]
            if not people:
                continue
            has_rival = any(people[0] in others for to, others in alike.items() if to != at)
            is_plain = is_same_name(people[0].name, entrant.name) and not (people[1:] or has_rival)
            if is_plain and self._agreement(people[0], entrant) >= 0:
                self._pair(people[0], at)
            elif chosen := self._ask_who(entrant, people, may_be_new=True):
                self._pair(chosen, at)

    def _tell_apart(self, people: list[Delegate], listed: list[int]) -> None:
        """Pair off the namesakes who can be told apart, and ask if any of the others has gone."""
        for at in listed[:]:
            entrant = self.waiting[at]
            fits = [p for p in people if self._agreement(p, entrant) > 0] or [
                p for p in people if p.district and _is_in(p, entrant)
            ]
            if len(fits) == 1:
                self._pair(fits[0], at)
                people.remove(fits[0])
                listed.remove(at)
        people.sort(key=lambda person: person.absent or person.last_round is not None)
        staying = [p for p in people if not p.absent and p.last_round is None]
        while 0 < len(listed) < len(staying):
            at = listed.pop()
            person = self._ask_who(self.waiting[at], staying, may_be_new=False) or staying[0]
            self._pair(person, at)
            people.remove(person)
            staying.remove(person)

    def _may_be(self, person: Delegate, entrant: Entrant) -> bool:
        if self._agreement(person, entrant) > 0 or is_same_name(person.name, entrant.name):
            return True
        old, new = unaccented(person.name), unaccented(entrant.name)
        if re.findall(r"\d+", old) != re.findall(r"\d+", new):
            return False
        # Sam Patel may be Samuel Patel, and Ann may be Ann Lee.
        is_short_for = all(
            one.startswith(other) or other.startswith(one)
            for one, other in zip(_words(old), _words(new), strict=False)
        )
        return is_short_for or SequenceMatcher(None, old, new).ratio() >= _NEARLY

    def _agreement(self, person: Delegate, entrant: Entrant) -> int:
        """Return 1 if they share an e-mail address, -1 if theirs differ, and 0 if one has none."""
        old, new = self._addresses[person], _addresses(list(entrant.extras.values()))
        if not (old and new):
            return 0
        return 1 if old & new else -1

    def _ask_who(
        self, entrant: Entrant, people: Sequence[Delegate], may_be_new: bool
    ) -> Delegate | None:
        answers = [
            Answer(
                person.code,
                f"It is {person} of {person.district}" if person.district else f"It is {person}",
                f'add --same "{person.code}={entrant.name}"',
            )
            for person in (people[:_MOST_OFFERED] if may_be_new else people)
        ]
        if may_be_new:
            flags = " ".join(f'--same "{person.code}="' for person in people)
            answers.append(Answer("somebody new", "It is somebody new", f"add {flags}"))
        message = f"who is {quoted(entrant.name)}? A code, a seat and a key stay with their person."
        about = [entrant.name, entrant.place.row, *(person.code for person in people)]
        code = self._problems.ask(
            entrant.place, message, "who is on the list", *answers, about=about
        )
        return next((person for person in people if person.code == code), None)

    def _pair(self, person: Delegate, at: int) -> None:
        self.pairs[person] = self.waiting.pop(at)
        del self._sought[person]


def _is_in(person: Delegate, entrant: Entrant) -> bool:
    return normalise(person.district) == normalise(entrant.seat.district)


def _addresses(cells: Sequence[str]) -> set[str]:
    return {normalise(text) for text in cells if "@" in text}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s,.'\-]+", name)


def _beginnings(name: str) -> Iterator[str]:
    """Only names with a word that begins alike are compared, since comparing them all is slow."""
    return (word[:2] for word in _words(unaccented(name)))
