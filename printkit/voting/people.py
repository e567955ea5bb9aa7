"""Who has had each code, so that a key, a secret role or a ballot never passes to somebody else.

The register lies in secret/, so it is copied with the keys and the draw that it speaks for.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.journal import BALLOTS
from printkit.language import counted, listed, quoted
from printkit.matching import normalise, normalise_heading
from printkit.problems import Answer, Place, Refusal
from printkit.sheets.table import Column, TableSpec
from printkit.voting import card_keys
from printkit.voting.same_name import is_same_name
from printkit.voting.voters import Voter

FILE = "secret/people.json"
FORMAT = 1
NAME_CHANGES = TableSpec(
    "Name changes",
    "A row for each person whose name has changed by more than its spelling.",
    (
        Column("Was", "Their name as it was.", True, "text", width=28),
        Column("Now", "Their name as it is.", True, "text", width=28),
    ),
)
WHO_IS_WHO = ("new people", "code with another name")
"""The kinds of the questions that are asked here."""
_MOST_ASKED_APART = 3
_NEW_EVENT_EDIT = "delete those that there are of secret/agents.csv and secret/voting-keys.json."
_SAME_EVENT_EDIT = f"delete {FILE}. Each key and role then stays with its code."
_SAME_EDIT = "put both names in a row of name-changes.csv, under the headings Was and Now."


class CodeHolder(NamedTuple):
    name: str
    turn: int = 0
    """This many people had the code before them."""


class SecretRole(NamedTuple):
    """This is the person whom a row of the draw meant when printkit first read it."""

    person: Voter
    turn: int


class Register(NamedTuple):
    holders: dict[str, CodeHolder]
    """This has every code that anybody has had, normalised."""
    listed: list[str]
    """These codes were in the table when the register was saved."""
    roles: dict[str, SecretRole | None]
    """This has each row of the draw, normalised. None marks a row drawn for another event."""
    other_codes: list[str]
    """This has every code that an option has had, normalised."""


class People:
    """The constructor checks a table's people against the register, and asks about any doubt."""

    def __init__(
        self,
        event: Event,
        spec: TableSpec | None = None,
        people: Sequence[Voter] = (),
        drawn: Mapping[str, Voter | None] = {},
        other_codes: Collection[str] = (),
    ) -> None:
        """`drawn` maps each normalised row of the draw to the person whom it now finds."""
        self._event, self._spec, self._path = event, spec, event.folder / FILE
        self._now = {normalise(person.code): person for person in people}
        self._as_read = _stored(self._path) if spec else b""
        self._before = before = _parsed(self._as_read)
        self.is_drawn = any(before.roles.get(row, True) for row in drawn)
        """This is False if there is no draw, or only one that was made for another event."""
        self.rests_on_answer = False
        """This is True if saving the register would make an answer final."""
        self.is_in_doubt = False
        self._holders = dict(before.holders)
        for code, person in self._now.items():
            self._holders[code] = CodeHolder(person.name, self.turn(code))
        is_new_event = self._advance_turns()
        self._roles = {row: before.roles[row] for row in drawn if row in before.roles}
        self._follow_new_codes()
        self._add_roles({row: one for row, one in drawn.items() if row not in self._roles})
        if is_new_event:
            self._roles, self.is_drawn = dict.fromkeys(drawn), False
        self._other_codes = sorted({*before.other_codes, *map(normalise, other_codes)})

    @property
    def turns(self) -> dict[str, int]:
        """Return the turn of each code that has passed to somebody else."""
        return {code: holder.turn for code, holder in self._holders.items() if holder.turn}

    def turn(self, code: str) -> int:
        holder = self._holders.get(normalise(code))
        return holder.turn if holder else 0

    def knows_role(self, row: str) -> bool:
        return normalise(row) in self._roles

    def role(self, row: str) -> tuple[Voter, bool] | None:
        """Return the person whom a row of the draw means, and whether they are still listed."""
        role = self._roles.get(normalise(row))
        return (role.person, self._is_listed(role)) if role else None

    def redraw(self, drawn: Sequence[Voter]) -> None:
        self._roles = {}
        self._add_roles({normalise(person.code): person for person in drawn})

    @property
    def is_relied_on(self) -> bool:
        """Return whether anything has been handed out under a code."""
        return self.is_drawn or self._has_keys or bool(self._event.records.formats)

    @property
    def unsaved(self) -> dict[Path, bytes]:
        """Return the register's file if it has changed, unless another command has saved it."""
        now = Register(self._holders, list(self._now), self._roles, self._other_codes)
        if not self._now or now == self._before or _stored(self._path) != self._as_read:
            return {}
        return {self._path: json.dumps({"format": FORMAT, **now._asdict()}).encode()}

    def _advance_turns(self) -> bool:
        """Give a new turn to each code that has a new holder. Return True for a new event."""
        before = self._before
        if before.holders.items() <= self._holders.items() and self._now.keys() >= {*before.listed}:
            return False
        changed = list(self._changed())
        old = {normalise(before.holders[code].name) for code in before.listed}
        strangers = [
            code
            for code, person in self._now.items()
            if normalise(person.name) not in old and (code in changed or code not in before.holders)
        ]
        stayed = len(self._now) - len(strangers)
        are_strangers = len(strangers) > 1 and 2 * stayed < min(len(old), len(self._now))
        if are_strangers and (self.is_drawn or self._has_keys):
            is_new_event = self._ask_about_event(changed, len(strangers))
            reassigned = list(self._holders) if is_new_event else []
        elif changed and (self.is_drawn or self._has_keys or self._are_ballots_issued):
            groups = [changed] if len(changed) > _MOST_ASKED_APART else [[code] for code in changed]
            is_new_event = False
            reassigned = [
                code for group in groups if self._ask_about_codes(group) for code in group
            ]
        else:
            return False
        for code in reassigned:
            self._holders[code] = self._holders[code]._replace(turn=self.turn(code) + 1)
        return is_new_event

    def _changed(self) -> Iterator[str]:
        """Yield the codes that may have a new holder."""
        pairs = {
            code: (holder.name, self._now[code].name)
            for code, holder in self._before.holders.items()
            if code in self._now and normalise(holder.name) != normalise(self._now[code].name)
        }
        if not pairs or not self._spec:
            return
        said = {
            (normalise(r["Was"]), normalise(r["Now"]))
            for r in self._event.tables.table(NAME_CHANGES)
        }
        # One who was struck out, or is on another row, has not just had their name corrected.
        elsewhere = {normalise(person.name) for person in self._now.values()} | {
            normalise(entry.was.get("Name", ""))
            for entry in self._event.overlay.entries_of(self._spec.name)
            if entry.kind == "strike"
        }
        for code, (old, new) in pairs.items():
            is_corrected = is_same_name(old, new) and not (old and normalise(old) in elsewhere)
            if not is_corrected and (normalise(old), normalise(new)) not in said:
                yield code

    def _ask_about_event(self, changed: Sequence[str], strangers: int) -> bool:
        secrets = {"the secret draw": self.is_drawn, "the voting keys": self._has_keys}
        kept = listed(name for name, is_here in secrets.items() if is_here)
        return self._is_somebody_else(
            changed,
            f"{strangers} of these {len(self._now)} people are new, and this folder still has"
            f" {kept} from before they came.",
            "new people",
            Answer("new", "It is a new event: start those afresh", _NEW_EVENT_EDIT),
            Answer("same", "It is the same event: keep them", _SAME_EVENT_EDIT),
            "Ballots have been issued here, so for a new event delete ballots/, records/ and"
            " secret/.",
        )

    def _ask_about_codes(self, codes: Sequence[str]) -> bool:
        changes = [
            f"{self._now[code].code} was {quoted(self._before.holders[code].name)} and is now"
            f" {quoted(self._now[code].name)}"
            for code in codes
        ]
        start, other, same = "", "It is somebody else", "It is the same person"
        if len(codes) > 1:
            start = f"{counted(len(codes), 'code')} have other names: "
            other, same = "They are other people", "They are the same people"
        return self._is_somebody_else(
            codes,
            f"{start}{listed(changes, most=_MOST_ASKED_APART)}. A voting key, a secret role and"
            " a ballot stay with their person.",
            "code with another name",
            Answer("new", other, "give them a code that nobody has had."),
            Answer("same", same, _SAME_EDIT),
            "Ballots have been issued under the old name, so if this is somebody else, put that"
            " name back and add them with a code of their own.",
        )

    def _is_somebody_else(
        self,
        codes: Sequence[str],
        message: str,
        kind: str,
        new: Answer,
        same: Answer,
        if_issued: str,
    ) -> bool:
        """Return True also while the question is open, so that no old card signs in."""
        old, now = self._before.holders, self._now
        subject = [
            (c, old[c], normalise(now[c].name) if codes else "") for c in sorted(codes or old)
        ]
        place, problems = self._place(codes), self._event.problems
        asked = problems.empty_copy()
        choice = asked.ask(place, message, kind, new, same, about=subject)
        self.rests_on_answer = True
        self.is_in_doubt |= bool(asked.questions)
        # No press can tell a leaver's ballots from a newcomer's, once they share a code.
        if asked.questions and codes and self._are_ballots_issued:
            problems.ask(place, f"{message} {if_issued}", kind, same, about=subject)
        else:
            problems.extend(asked)
        return choice == new.name

    def _place(self, codes: Sequence[str]) -> Place:
        assert self._spec
        table = self._event.tables.table(self._spec)
        own = (row for row in table if [normalise(row[self._spec.identity[0]])] == list(codes))
        return next((row.place("Name") for row in own), table.place or Place(FILE))

    def _add_roles(self, drawn: Mapping[str, Voter | None]) -> None:
        self._roles |= {
            row: SecretRole(one, self.turn(one.code)) for row, one in drawn.items() if one
        }

    def _follow_new_codes(self) -> None:
        """A role goes with a person whose code has changed, and takes their present name."""
        for row, role in self._roles.items():
            if role and self._is_listed(role):
                self._add_roles({row: self._now[normalise(role.person.code)]})
            elif role:
                moved = [
                    person
                    for code, person in self._now.items()
                    if normalise(person.name) == normalise(role.person.name)
                    and self._holders[code] != self._before.holders.get(code)
                ]
                self._add_roles({row: moved[0] if len(moved) == 1 else None})

    def _is_listed(self, role: SecretRole) -> bool:
        return normalise(role.person.code) in self._now and self.turn(role.person.code) == role.turn

    @property
    def _has_keys(self) -> bool:
        return (self._event.folder / card_keys.FILE).exists()

    @property
    def _are_ballots_issued(self) -> bool:
        event = self._event
        issued = (*event.records.folder.glob("ballots-*"), *event.records.folder.glob("poll-*"))
        filed = any(event.ballots.glob("*/[!._]*"))
        return bool(issued or filed or event.overlay.entries_of(BALLOTS))


def used_codes(event: Event, spec: TableSpec, are_people: bool = True) -> set[str]:
    """Return every code that a table has had, normalised, since a paper may still bear it."""
    column, register = spec.identity[0], _parsed(_stored(event.folder / FILE))
    entries = (
        e for e in event.entries if normalise_heading(e.table) == normalise_heading(spec.name)
    )
    return {
        *(register.holders if are_people else register.other_codes),
        *(normalise(row[column]) for row in event.tables.table(spec)),
        *(normalise(entry.was[column]) for entry in entries if column in entry.was),
    }


def code_holders(folder: Path) -> Mapping[str, CodeHolder]:
    """Return the last holder of every code that anybody has had."""
    return _parsed(_stored(folder / FILE)).holders


def _stored(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _parsed(stored: bytes) -> Register:
    if not stored:
        return Register({}, [], {}, [])
    try:
        found = json.loads(stored)
        holders = {
            code: CodeHolder(str(name), int(n)) for code, (name, n) in found["holders"].items()
        }
        roles = {
            row: SecretRole(Voter(*role[0]), int(role[1])) if role else None
            for row, role in found["roles"].items()
        }
        if found["format"] == FORMAT and holders.keys() >= set(found["listed"]):
            return Register(holders, found["listed"], roles, list(map(str, found["other_codes"])))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    remedy = "Restore it from a copy. Failing that delete it, and print the voting cards again."
    raise Refusal(Place(FILE), f"the list of who has had each code cannot be read. {remedy}")
