"""The journal as a running desk holds it. It never gives up an entry that it has called saved."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from printkit.event import acknowledged, journal
from printkit.event.inputs import stamp_of
from printkit.event.journal import Entry
from printkit.event.settings import FILE
from printkit.problems import JOURNAL, Place, Refusal


class JournalFile:
    """Its owner calls it from one thread at a time. Any thread may read its attributes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entries: list[Entry] = []
        self.by_sender_id: dict[str, list[Entry]] = {}
        self.unwritten: Sequence[Entry] = ()
        """The entries that the file has lost, if it is otherwise the same."""
        self._is_whole = True
        self._stamp: Hashable = None
        self._acknowledged = acknowledged.read(folder)
        self.refresh()

    @property
    def is_current(self) -> bool:
        return self._stamp == stamp_of(self._folder / JOURNAL)

    @property
    def fault(self) -> str:
        """Say why nothing can be saved, if that is so."""
        if not (self._folder / FILE).exists():
            return (
                "The event’s folder has been moved, or its drive is not connected. Nothing "
                "is saved until it is back."
            )
        if self._is_whole:
            return ""
        if self.unwritten:
            lost = "The journal on the disk has lost entries that were saved."
            return f"{lost} Nothing more is saved until the Chair writes them back."
        remedy = "Nothing is saved until the right one is back, or the desk is started again."
        return f"The journal on the disk has been replaced by another. {remedy}"

    def refresh(self) -> bool:
        """Whether the file has changed. It is adopted only if it holds all that is held here."""
        if self.is_current:
            return False
        stamp = stamp_of(self._folder / JOURNAL)
        found = journal.read(self._folder)
        same = [old.id for old in self.entries[: len(found)]] == [
            new.id for new in found[: len(self.entries)]
        ]
        self.unwritten = self.entries[len(found) :] if same else ()
        self._is_whole, self._stamp = same and not self.unwritten, stamp
        if self._is_whole:
            self._take(found[len(self.entries) :])
        if self._is_whole and (found or self._acknowledged.missing(found)):
            self._acknowledge()
        elif not self._is_whole and (self._folder / FILE).exists():
            # The note may have been replaced too, and commands must not go on without it.
            acknowledged.write(self._folder, self._acknowledged)
        return True

    def append(self, entries: Sequence[Entry]) -> None:
        """The entries are on the disk when this returns. `Refusal` means that none was saved."""
        if fault := self.fault:
            raise Refusal(Place(JOURNAL), fault)
        if not self.entries:
            self._acknowledge()  # A first commit that fails leaves an empty file, but no loss.
        self._write(entries)
        self._take(entries)
        self._acknowledge()

    def restore(self) -> None:
        """Write back what the file has lost."""
        self.refresh()
        if self.unwritten and (self._folder / FILE).exists():
            self._write(self.unwritten)
            self.unwritten, self._is_whole = (), True

    def _write(self, entries: Sequence[Entry]) -> None:
        self._stamp = None  # Only the file can say how far a failed commit got.
        journal.append(self._folder, entries)
        self._stamp = stamp_of(self._folder / JOURNAL)

    def _take(self, entries: Sequence[Entry]) -> None:
        by_id: dict[str, list[Entry]] = {}
        for entry in entries:
            by_id.setdefault(entry.id.partition("\t")[0], []).append(entry)
        self.entries += entries
        self.by_sender_id |= by_id

    def _acknowledge(self) -> None:
        self._acknowledged = self._acknowledged.updated(self.entries)
        acknowledged.write(self._folder, self._acknowledged)
