"""What the published figures rested on, so that a change to them can name its cause."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from printkit.event.folder import Event
from printkit.event.records import Records, digest
from printkit.language import counted, listed, phrase
from printkit.matching import normalise
from printkit.options import options_of
from printkit.problems import JOURNAL, Answer, Place, Problems
from printkit.sheets.table import Row, Table

SETTINGS = "settings"
RECORD = "sources"
LOSS = "loss"
_ACCEPT = Answer(
    "accept", "Go on without", "if it is not to be put back, run: printkit score --accept-loss"
)


class Fact(NamedTuple):
    """One row, ballot or setting. It keeps no value, so a secret stays out of the record."""

    fingerprint: int
    place: Place
    tag: str = ""
    """The game's own note, such as a Log line's round."""


Facts = Mapping[str, Fact]
"""By a key that does not change when rows are sorted."""


class Cause(NamedTuple):
    group: str
    """A table's name, `settings`, or a poll's ballots."""
    key: str
    how: Literal["new", "changed", "gone", "moved"]
    place: Place
    tag: str = ""

    def __str__(self) -> str:
        kind = {SETTINGS: "setting", "ballots": "ballot"}.get(self.group.split()[0], "row")
        what = phrase(f"changes.{kind}", table=self.group, name=self.key)
        return str(phrase(f"changes.{self.how}", what=what, place=self.place))

    @classmethod
    def from_record(cls, stored: Sequence[Any]) -> "Cause":
        return cls(stored[0], stored[1], stored[2], Place(*stored[3]), stored[4])


class Loss(NamedTuple):
    """Something that published figures rested on, and that has gone."""

    place: Place
    message: str


def ask_about_loss(problems: Problems, loss: Loss) -> None:
    """The figures are worked out without it meanwhile, and are published once that is accepted."""
    asked = problems.empty_copy()
    asked.ask(*loss, LOSS, _ACCEPT, about=loss)
    problems.extend(asked)
    if not asked.questions:
        _tell_of(loss, problems)


def accept_losses(problems: Problems) -> None:
    """For `--accept-loss`. It is called before the event is read."""
    problems.answers = {**problems.answers, LOSS: _ACCEPT.name}


def look_past_losses(problems: Problems) -> None:
    """For a command that has its figures, and only shows them to the Chair."""
    for question in problems.questions:
        if question.kind == LOSS:
            _tell_of(Loss(question.place, question.message), problems)
    problems.dismiss([LOSS])


def _tell_of(loss: Loss, problems: Problems) -> None:
    problems.warning(loss.place, f"{loss.message} These figures are without it.", "known loss")


def is_taken_back(fact: Fact, event: Event) -> bool:
    """Of a fact that has gone. While its entry is in the journal, the desk has done that."""
    return fact.place.file == JOURNAL and fact.place.row <= len(event.entries)


def fingerprint_of(*values: object) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode(errors="replace"))


def table_facts(table: Table, tagged_by: Sequence[str] = ()) -> Facts:
    """`tagged_by` are the columns whose cells, with a bar between them, make each tag."""
    return {
        digest(name.encode(errors="replace"))[:12]: Fact(
            fingerprint_of(*(normalise(row[column.name]) for column in table.spec.columns)),
            row.place(),
            "|".join(normalise(row[column]) for column in tagged_by),
        )
        for name, row in replace(table, keys=()).keyed().items()
    }


def setting_facts(event: Event, **sections: object) -> Facts:
    return {
        name: Fact(fingerprint_of(getattr(values, name)), event.settings.place(section, name))
        for section, values in sections.items()
        for name in options_of(type(values))
    }


class Sources:
    """The facts as they were last published, in groups. An unknown group has no changes."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._stored: dict[str, Any] = dict(records.get(RECORD) or {})

    def __contains__(self, group: str) -> bool:
        return group in self._stored

    def before(self, group: str) -> Facts:
        return {
            name: Fact(fingerprint, Place(file, sheet, row), *tag)
            for file, sheet, rows in self._stored.get(group, ())
            for name, (fingerprint, row, *tag) in rows.items()
        }

    def causes(self, group: str, now: Facts) -> list[Cause]:
        return list(_differences(group, self.before(group), now)) if group in self else []

    def lost_rows(self, table: Table, event: Event) -> Iterator[Loss]:
        """The rows that have gone, unless they were edited in place or taken back at the desk."""
        name = table.spec.name
        if name not in self:
            return
        struck = event.overlay.struck_rows.get(name, ())
        whole = replace(table, rows=[*table, *struck])
        before, now = self.before(name), table_facts(whole)
        # A row with no code of its own gets a new key when it is edited, but keeps its place.
        places = {fact.place for at, fact in now.items() if at not in before}
        new = {row.place(): row for row in whole if row.place() in places}
        gone: dict[Place, list[int]] = {}
        for fact in (fact for at, fact in before.items() if at not in now):
            is_edited = fact.place in new and _may_be_edited(fact, new[fact.place])
            if not (is_edited or is_taken_back(fact, event)):
                gone.setdefault(Place(*fact.place[:2]), []).append(fact.place.row)
        for place, rows in gone.items():
            yield _loss(place, name, rows, event)

    def lost_sheets(self, table: Table, event: Event) -> Iterator[Loss]:
        """For a table whose rows may be deleted one at a time: its sheets that have none left."""
        still_read = {row.header.place[:2] for row in table}
        stored = self._stored.get(table.spec.name, ())
        if any((file, sheet) not in still_read for file, sheet, _ in stored):
            yield from (x for x in self.lost_rows(table, event) if x.place[:2] not in still_read)

    def save(self, groups: Mapping[str, Facts]) -> None:
        """Other groups stay as they were."""
        for group, facts in groups.items():
            sheets: dict[tuple[str, str], dict[str, list[object]]] = {}
            for name, (fingerprint, place, tag) in facts.items():
                sheets.setdefault(place[:2], {})[name] = [
                    fingerprint,
                    place.row,
                    *[tag][: bool(tag)],
                ]
            self._stored[group] = [[*where, rows] for where, rows in sheets.items()]
        self._records.put(RECORD, self._stored)


def _loss(place: Place, table: str, rows: Sequence[int], event: Event) -> Loss:
    what = f"{counted(len(rows), 'row')} of {table}"
    if not (event.folder / place.file).exists():
        return Loss(place, f"this held {what}, and the file has gone.")
    where = f"{'was row' if len(rows) == 1 else 'were rows'} {listed(rows, most=20)}"
    return Loss(place, f"this has lost {what} since the results were published: what {where}.")


def telling(causes: Iterable[Cause]) -> list[Cause]:
    """Rows that have only moved are the cause when nothing else is, as their order can matter."""
    found = list(causes)
    return [cause for cause in found if cause.how != "moved"] or found


def _may_be_edited(old: Fact, row: Row) -> bool:
    """A line with another action, and other cells too, is the next one typed in its row."""
    action, columns = old.tag.rpartition("|")[2], row.header.spec.columns
    if not (action and row["Action"]) or action == normalise(row["Action"]):
        return True
    cells = (
        action if column.name == "Action" else normalise(row[column.name]) for column in columns
    )
    return fingerprint_of(*cells) == old.fingerprint


def _differences(group: str, before: Facts, now: Facts) -> Iterator[Cause]:
    # A row with no code of its own gets a new key when it is edited, but keeps its place.
    gone = {fact.place: (name, fact) for name, fact in before.items() if name not in now}
    for name, fact in now.items():
        old = before.get(name)
        if old is None:
            _, old = gone.pop(fact.place, ("", None))
            yield Cause(group, name, "changed" if old else "new", fact.place, fact.tag)
            if old and old.tag != fact.tag:
                yield Cause(group, name, "changed", fact.place, old.tag)
        elif old.fingerprint != fact.fingerprint:
            yield Cause(group, name, "changed", fact.place, fact.tag)
        elif old.place != fact.place and group != SETTINGS:
            yield Cause(group, name, "moved", fact.place, fact.tag)
    for name, fact in gone.values():
        yield Cause(group, name, "gone", fact.place, fact.tag)
