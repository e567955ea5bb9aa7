"""A note of the last entry that was called saved, by which a journal is known to be whole.

It is kept outside records/, so that it outlasts an older copy of that folder too.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from printkit.event.journal import Entry
from printkit.language import counted
from printkit.problems import JOURNAL, Answer, Place, Problems, Refusal

FILE = "secret/desk-saved.json"
FORMAT = 1
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
MISSING_ENTRIES = "missing entries"
GO_ON = Answer(
    "accept", "Go on without", "if they are not to be had, run: printkit score --accept-loss"
)


class JournalPosition(NamedTuple):
    """The last entry of a journal. Number 0 stands for some that nobody noted."""

    number: int
    id: str

    def is_in(self, entries: Sequence[Entry]) -> bool:
        return 0 < self.number <= len(entries) and entries[self.number - 1].id == self.id


class Acknowledged(NamedTuple):
    last: Sequence[JournalPosition] = ()
    """None until something is saved, and then one."""
    lost: Sequence[JournalPosition] = ()
    """Those that a desk has found missing. Later entries must not hide that."""

    def missing(self, entries: Sequence[Entry]) -> list[JournalPosition]:
        marks = dict.fromkeys((*self.lost, *self.last))
        return [mark for mark in marks if not mark.is_in(entries)]

    def updated(self, entries: Sequence[Entry]) -> "Acknowledged":
        last = [JournalPosition(entry.number, entry.id) for entry in entries[-1:]]
        return Acknowledged(last, self.missing(entries))


def read(folder: Path) -> Acknowledged:
    """Read it before the journal, which a running desk writes first."""
    try:
        stored = json.loads((folder / FILE).read_bytes())
        if stored["format"] > FORMAT:
            message = "this file is from a newer printkit. Upgrade printkit."
            raise Refusal(Place(FILE), message)
        marks = (
            [JournalPosition(int(n), str(i)) for n, i in stored[name]]
            for name in Acknowledged._fields
        )
        return Acknowledged(*marks)
    except (OSError, ValueError, KeyError, TypeError):
        # Earlier releases kept none, and a power cut may blank it. An emptied journal still shows.
        with suppress(OSError):
            if not (folder / JOURNAL).stat().st_size:
                return Acknowledged(lost=[JournalPosition(0, "")])
        return Acknowledged()


def write(folder: Path, acknowledged: Acknowledged) -> None:
    """It is not synced, and a failure is let pass: a note that lags behind loses no entry."""
    path = folder / FILE
    staged = path.with_name(f".{path.name}")
    content = json.dumps({"format": FORMAT, **acknowledged._asdict()}).encode()
    with suppress(OSError):
        # Typists wait for this, and each call to the system lets a scoring in ahead of them.
        try:
            file = os.open(staged, _CREATE, 0o666)
        except FileNotFoundError:
            path.parent.mkdir()
            file = os.open(staged, _CREATE, 0o666)
        try:
            os.write(file, content)
        finally:
            os.close(file)
        staged.replace(path)


def ask_about_missing(marks: Sequence[JournalPosition], problems: Problems) -> None:
    for mark in marks:
        saved = counted(mark.number, "entry", "entries") if mark.number else "entries"
        problems.ask(
            Place(JOURNAL),
            f"the desk had saved {saved}, and this journal does not hold them all. It has been"
            " emptied, deleted or replaced by an older copy. Put the right one back if you can.",
            MISSING_ENTRIES,
            GO_ON,
            about=mark,
        )
