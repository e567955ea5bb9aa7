"""Issuing a poll's ballot. What was printed is recorded, and stands until it is reissued."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

from printkit.event.folder import PRACTICE, Event
from printkit.event.records import Records, digest
from printkit.language import listed
from printkit.matching import normalise, slug
from printkit.problems import NOWHERE, Message, Place, Refusal, Remedy
from printkit.voting.codes import random_serials
from printkit.voting.entry_workbook import entry_workbook
from printkit.voting.poll import Nouns, Option, Poll, fingerprint
from printkit.voting.voters import Voter


@dataclass(frozen=True)
class Issued:
    record: str
    number: int
    """The number is in the ballots' QR codes, so it stays when polls are put in another order."""
    name: str
    lists: Mapping[str, Sequence[Option]]
    fingerprints: Mapping[str, str]
    terms: Mapping[str, Any]
    """The terms are whatever else the ballot prints, such as the number of votes."""
    rests_on: Mapping[str, Any] = field(default_factory=dict)
    """The lists were made from these earlier outcomes, which no correction can now change."""
    voters: Mapping[str, Voter] = field(default_factory=dict)
    """The ballot was printed for these voters, by normalised code."""
    serials: Sequence[str] = ()
    """A secret poll has serials, spares included. Nothing says who got which."""
    printing: int = 1
    is_frozen: bool = False
    """Once it is frozen, `voters` is complete, and nobody who comes later is expected."""

    def save(self, records: Records) -> None:
        voters = [(v.code, v.name, v.group, v.scope, v.weight) for v in self.voters.values()]
        fields = {name: value for name, value in vars(self).items() if name != "record"}
        records.put(self.record, fields | {"voters": voters})

    def as_printed(self, poll: Poll) -> Poll:
        return poll._replace(number=self.number, lists=self.lists, fingerprints=self.fingerprints)


def by_code(voters: Iterable[Voter]) -> dict[str, Voter]:
    return {normalise(voter.code): voter for voter in voters}


def read_issued(records: Records, nouns: Nouns) -> dict[str, Issued]:
    """Return every record by its poll's normalised name."""
    found = {}
    for name in (name for name in records.formats if name.removeprefix(_prefix(nouns)).isdigit()):
        stored = records.get(name)
        lists = {scope: list(map(Option._make, rows)) for scope, rows in stored["lists"].items()}
        voters = by_code(Voter(*voter) for voter in stored["voters"])
        issued = Issued(name, **stored | {"lists": lists, "voters": voters})
        found[normalise(issued.name)] = issued
    return found


def draft(poll: Poll, terms: Mapping[str, Any], voters: Iterable[Voter]) -> Issued:
    """Describe the ballot that today's tables give. A poll may bring its own fingerprints."""
    record = f"{_prefix(poll.nouns)}{poll.number}"
    prints = poll.fingerprints or {normalise(s): fingerprint(o) for s, o in poll.lists.items()}
    return Issued(record, poll.number, poll.name, poll.lists, prints, terms, {}, by_code(voters))


class EntryPile(NamedTuple):
    """The ballots that go into one entry workbook."""

    stem: str
    title: str
    scope: str
    voters: Sequence[Voter]


class Printing(NamedTuple):
    issued: Issued
    late: Sequence[str] = ()
    """The codes of those who have been added since it was first printed."""
    changed: Sequence[str] = ()
    """The scopes whose ballots a reissue has replaced."""

    def workbooks(
        self, event: Event, poll: Poll, piles: Iterable[EntryPile], accent: str
    ) -> dict[Path, bytes]:
        """A workbook is a person's once it is made, so reissues and late arrivals get new ones."""
        typings = {"": "", "-second": ", second typing"} if poll.double_entry else {"": ""}
        reissue = f"-reissue-{self.issued.printing - 1}" if self.issued.printing > 1 else ""
        files = {}
        for stem, title, scope, everyone in piles:
            late = [voter for voter in everyone if voter.code in self.late]
            for suffix, note in typings.items():
                path, rows = event.ballots / poll.folder / f"{stem}{suffix}{reissue}.xlsx", everyone
                if path.exists() and late:
                    path, rows = path.with_stem(f"{path.stem}-late-{slug(late[0].code)}"), late
                if not path.exists():
                    options = poll.lists[scope]
                    files[path] = entry_workbook(poll, title + note, rows, options, accent)
        return files


def issue(
    records: Records, today: Issued, old: Issued | None, reissue: bool, spares: int | None = None
) -> Printing:
    """Record a printing. Without `reissue`, `old` stands and only gains today's new voters.

    A secret poll gives `spares`, the number of serials that it wants beyond its voters.
    """
    if practice := records.get(PRACTICE):  # Its ballots must never count in the real event.
        salted = {
            s: digest(f"{practice['salt']} {f}".encode())[:16]
            for s, f in today.fingerprints.items()
        }
        today = replace(today, fingerprints=salted)
    issued, changed = old or today, []
    if old and reissue:
        changed = _changed_scopes(old, today)
        serials = () if changed else old.serials
        issued = replace(today, printing=old.printing + bool(changed), serials=serials)
    new = {code: voter for code, voter in today.voters.items() if code not in issued.voters}
    late = [voter.code for voter in new.values()] if issued.voters and spares is None else []
    issued = replace(issued, voters={**issued.voters, **new})
    # A serial printed just for a newcomer would be known as theirs, so they take a spare.
    if spares is not None and len(issued.serials) < len(issued.voters):
        serials = random_serials(len(issued.voters) + spares, issued.serials, SystemRandom())
        issued = replace(issued, serials=serials)
    issued.save(records)
    return Printing(issued, late, changed)


def freeze_voters(records: Records, issued: Issued, voters: Iterable[Voter]) -> None:
    """Fix who was expected, so that later changes to the list of people leave the poll alone."""
    kept = {code: issued.voters.get(code, voter) for code, voter in by_code(voters).items()}
    replace(issued, voters=kept, is_frozen=True).save(records)


def voted_on(event: Event, polls: Sequence[Poll], remedy: str) -> Refusal:
    """Refuse to reissue these polls."""
    folder, nouns = event.label(event.ballots), polls[0].nouns
    place, what = folder, "ballot"
    if nouns.is_numbered:
        place, what = f"{folder}/{polls[0].folder}", "list"
    found = f"{nouns.poll} {listed(poll.name for poll in polls)} has been voted on"
    return Refusal(Place(place), f"{found}, so its {what} stands and cannot be reissued. " + remedy)


def nothing_printed() -> Refusal:
    remedy = Remedy("First run: printkit ballots", "Print them first.", "ballots")
    return Refusal(NOWHERE, Message("no ballots have been printed yet. ", remedy))


def _prefix(nouns: Nouns) -> str:
    return "ballots-" if nouns.is_numbered else "poll-"


def _changed_scopes(old: Issued, today: Issued) -> list[str]:
    scopes = {**old.lists, **today.lists}
    if changed := [s for s in scopes if [*old.lists.get(s, ())] != [*today.lists.get(s, ())]]:
        return changed
    # A term that the record lacks was not printed, so it spoils no ballot.
    is_reworded = any(today.terms.get(name) != value for name, value in old.terms.items())
    is_reweighed = any(old.voters.get(c, v).weight != v.weight for c, v in today.voters.items())
    return list(today.lists) if is_reworded or (is_reweighed and not old.serials) else []
