"""The desk's one way to the event: reading it, trying entries, and saving them.

A ballot for an open poll takes only `_committing`, so no typist waits for a scoring. All other
entries are tried and saved one lot at a time, under `_scoring`.
"""

import threading
from collections.abc import Collection, Hashable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from printkit.desk.journal_file import JournalFile
from printkit.desk.pacing import Pace
from printkit.desk.reading import Snapshot
from printkit.desk.tray import BallotIndex
from printkit.desk.trial import (
    FieldError,
    Validation,
    is_for,
    malformed,
    unprintable,
    validate_entries,
    voter_of,
)
from printkit.desk.wording import say
from printkit.event.inputs import Inputs
from printkit.event.journal import BALLOTS, Entry
from printkit.matching import normalise_heading
from printkit.problems import Refusal
from printkit.sheets.parsed import ParsedFiles
from printkit.voting.ballot import Ballot
from printkit.voting.box import BallotBox
from printkit.voting.judging import DIFFER
from printkit.voting.poll import Poll

_QUICK_SCORING = 0.05


@dataclass(eq=False)
class PendingBatch:
    """Ballots that one request waits to have tried."""

    entries: Sequence[Entry]
    sender_id: str
    who: str
    tolerated: Collection[str]
    trial: Validation | None = None
    is_done: bool = False


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._inputs, self._files = Inputs(folder), ParsedFiles()
        self._scoring, self._committing = threading.RLock(), threading.RLock()
        self.pace = Pace()
        self._journal = JournalFile(folder)
        self._entries = self._journal.entries
        self._trays: dict[str, BallotIndex] = {}
        self._queue: list[PendingBatch] = []
        self._last_tried: tuple[Snapshot, Sequence[Entry], Snapshot] | None = None
        self._reading = self._read(self._entries[:], self._stamp())
        self._adopt(self._reading)
        self.pace.keep_up(self.reading)

    @property
    def entries(self) -> Sequence[Entry]:
        """All that have been saved, in order."""
        return self._entries

    def saved(self, sender_id: str) -> Sequence[Entry]:
        return self._journal.by_sender_id.get(sender_id, ())

    @property
    def fault(self) -> str:
        """Why nothing can be saved, or nothing."""
        return self._journal.fault

    @property
    def can_restore_journal(self) -> bool:
        return bool(self._journal.unwritten) and self._reading.has_event

    def restore_journal(self) -> None:
        with self._committing:
            self._journal.restore()

    def reading(self, wait: bool = True) -> Snapshot:
        """With everything saved before the call. Without `wait`, the latest that there is."""
        if not wait:
            return self._reading
        count, stamp = len(self._entries), self._stamp()
        if not self._is_current(count, stamp):
            with self._scoring:
                if not self._is_current(count, stamp := self._stamp()):
                    self._notice_another_journal()
                    self._adopt(self._read(self._entries[:], stamp))
        return self._reading

    @property
    def is_busy(self) -> bool:
        """Ballots are streaming in to an event that takes a while to score."""
        return self._reading.seconds > _QUICK_SCORING and self.pace.has_ballots_coming

    def recent_reading(self) -> Snapshot:
        """For a page. While the desk is busy, it may lack the last few."""
        latest = self._reading
        since = self._entries[len(latest.entries) :]
        if self.is_busy and all(entry.table == BALLOTS and entry.kind != "undo" for entry in since):
            return latest if latest.stamp == self._stamp() else self.reading()
        return self.reading()

    def box(self, poll: str | None = None) -> BallotBox | None:
        """A poll, by default the open one, with its ballots of this instant. It never waits."""
        with self._committing:
            tray = self._tray(poll)
            return tray.box._replace(ballots=tray.ballots()) if tray else None

    def boxes(self, with_ballots: bool = True) -> list[BallotBox]:
        """Every poll that has begun, likewise."""
        if not with_ballots:
            return [tray.box._replace(ballots=()) for tray in self._trays.values()]
        with self._committing:
            return [tray.box._replace(ballots=tray.ballots()) for tray in self._trays.values()]

    def ballots_of(self, poll: str, voter: str) -> Sequence[Ballot]:
        """It does not wait even for a commit, so a tray is filled before it is put in place."""
        tray = self._tray(poll)
        return tray.ballots_of(voter) if tray else ()

    def any_poll(self) -> Poll | None:
        """For its nouns and voters, also when the event has never been without errors."""
        if tray := self._tray(None) or next(iter(self._trays.values()), None):
            return tray.box.poll
        latest = self.reading()
        with latest.lock, suppress(Refusal):
            boxes = list(latest.boxes.values())
            if latest.game:
                return boxes[0].poll if boxes else latest.game.poll_to_scan()
        return None

    def undisturbed(self) -> AbstractContextManager[bool]:
        """For looking and then saving, with nothing but ballots saved in between."""
        return self._scoring

    def attempt(self, entries: Sequence[Entry], tolerated: Collection[str] = ()) -> Validation:
        """What saving them would do."""
        return self._enter(entries, "", "", tolerated)

    def save(
        self, entries: Sequence[Entry], sender_id: str, who: str, tolerated: Collection[str] = ()
    ) -> Validation:
        """All or none. Errors of the `tolerated` kinds are saved. A failed write is a `Refusal`."""
        assert sender_id
        return self._enter(entries, sender_id, who, tolerated)

    def cast(self, ballot: Entry, sender_id: str, who: str) -> Validation | None:
        """Save a phone's ballot, or give None if its poll is not open at that instant."""
        self.pace.note_phone()
        return self._enter_ballots([ballot], sender_id, who, [DIFFER])

    def close(self) -> None:
        self.pace.stop()

    def _enter(
        self, entries: Sequence[Entry], sender_id: str, who: str, tolerated: Collection[str]
    ) -> Validation:
        entries = [entry for entry in entries if entry.kind != "change" or entry.row]
        game = self._reading.game
        event = game.event if game else None
        if faults := list(malformed(entries)) or list(unprintable(entries, event)):
            return Validation(entries, faults)
        if entries and all(entry.table == BALLOTS for entry in entries):
            trial = self._enter_ballots(entries, sender_id, who, tolerated)
            if trial and not trial.ok and self._reading.stamp != self._stamp():
                self.reading()  # A sheet that was saved just now may have what was lacking.
                trial = self._enter_ballots(entries, sender_id, who, tolerated)
            if trial:
                return trial
        with self._scoring:
            if (earlier := self.saved(sender_id)) or not entries:
                return Validation(earlier, repeated=bool(earlier))
            before = self.reading()
            tried = _numbered(entries, len(before.entries))
            after = self._after(before, tried)
            trial = validate_entries(before, after, tried, tolerated)
            if trial.ok and not after.ok and before.last_good:
                self._try_on_good_files(trial, before, before.last_good, tolerated)
            if trial.ok and sender_id:
                self._commit_tried(trial, before, after, sender_id, who)
            return trial

    def _enter_ballots(
        self, entries: Sequence[Entry], sender_id: str, who: str, tolerated: Collection[str]
    ) -> Validation | None:
        """None unless they are all for one open poll."""
        lot = PendingBatch(entries, sender_id, who, tolerated)
        self._queue.append(lot)
        try:
            while not lot.is_done:
                with self._committing:
                    if not lot.is_done:
                        self._serve_queue()
        finally:
            self._queue.remove(lot)
        return lot.trial

    def _serve_queue(self) -> None:
        """Ballots that came during one commit share the next, unless they could affect another."""
        trays, taken = [tray for tray in self._trays.values() if tray.box.is_open], set[str]()
        served, sound = [], []
        for lot in [lot for lot in self._queue[:] if not lot.is_done]:
            if earlier := self.saved(lot.sender_id):
                lot.trial = Validation(earlier, repeated=True)
            elif tray := next(
                (t for t in trays if all(is_for(e, t.box) for e in lot.entries)), None
            ):
                own = {lot.sender_id, *(voter_of(entry, tray.box) for entry in lot.entries)}
                if own & taken:
                    continue
                lot.trial = tray.attempt(_numbered(lot.entries, len(self._entries)), lot.tolerated)
                if lot.trial.ok and lot.sender_id:
                    taken |= own
                    sound.append((lot.trial, lot.sender_id, lot.who))
            served.append(lot)
        if sound:
            self._commit(sound)
            self.pace.note_ballot()
        for lot in served:
            lot.is_done = True

    def _after(self, before: Snapshot, tried: Sequence[Entry]) -> Snapshot:
        """What is saved has usually just been tried."""
        if self._last_tried is None or self._last_tried[:2] != (before, tried):
            after = self._read([*before.entries, *tried], before.stamp)
            self._last_tried = before, tried, after
        return self._last_tried[2]

    def _try_on_good_files(
        self, trial: Validation, before: Snapshot, good: Snapshot, tolerated: Collection[str]
    ) -> None:
        """An error in a sheet can stop a reading short of a new line, and hide that it is wrong."""
        specs = (before.specs.get(normalise_heading(entry.table)) for entry in trial.entries)
        if all(spec and spec.dated_by for spec in specs):
            old, new = (
                Snapshot(self.folder, good.files, [*before.entries, *more], None)
                for more in ((), trial.entries)
            )
            if old.ok:
                second = validate_entries(old, new, trial.entries, tolerated)
                trial.errors, trial.effects = second.errors, second.effects

    def _commit_tried(
        self, trial: Validation, before: Snapshot, after: Snapshot, sender_id: str, who: str
    ) -> None:
        with self._committing:
            # Typists have gone on meanwhile, and their ballots must still hold.
            since = self._entries[len(before.entries) :]
            later = _numbered(since, len(after.entries))
            for box in after.boxes.values():
                own = [entry for entry in later if is_for(entry, box)]
                if own and not BallotIndex(box).attempt(own, ()).ok:
                    trial.errors.append(FieldError(str(say("frame.overtaken"))))
                    return
            self._commit([(trial, sender_id, who)])
            if since:
                # Its entries' numbers have moved up, so it serves only to judge ballots by.
                self._fill_trays(after, since, renumbered=trial.entries)
            else:
                after.entries = self._entries[:]
                self._adopt(after)

    def _commit(self, lots: Sequence[tuple[Validation, str, str]]) -> None:
        """Each trial, with its id and sender, is left holding its entries as they were saved."""
        self._notice_another_journal()
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        entries: list[Entry] = []
        for trial, sender_id, who in lots:
            trial.entries = [
                entry._replace(id=f"{sender_id}\t{at}" if at else sender_id, who=who, time=now)
                for at, entry in enumerate(
                    _numbered(trial.entries, len(self._entries) + len(entries))
                )
            ]
            entries += trial.entries
        self._journal.append(entries)
        for tray in self._trays.values():
            tray.take(entries)

    def _tray(self, poll: str | None) -> BallotIndex | None:
        if poll is None:
            return next((tray for tray in self._trays.values() if tray.box.is_open), None)
        return self._trays.get(poll)

    def _read(self, entries: Sequence[Entry], stamp: Hashable) -> Snapshot:
        return Snapshot(self.folder, self._files, entries, stamp)

    def _adopt(self, reading: Snapshot) -> None:
        with self._committing:
            if not reading.ok and reading is not self._reading:
                reading.last_good = self._reading.good
            self._reading = reading
            self._fill_trays(reading, self._entries[len(reading.entries) :])

    def _fill_trays(
        self, reading: Snapshot, since: Sequence[Entry], renumbered: Sequence[Entry] = ()
    ) -> None:
        """While the files have errors, ballots go on into the last good reading's trays."""
        if reading.ok or reading.boxes:
            trays = {name: BallotIndex(box) for name, box in reading.boxes.items()}
            for tray in trays.values():
                if renumbered:
                    tray.forget_from(since[0].number)
                tray.take([*since, *renumbered])
            self._trays = trays

    def _is_current(self, count: int, stamp: Hashable) -> bool:
        reading = self._reading
        if reading.stamp != stamp or len(reading.entries) < count:
            return False
        with self._committing:
            return self._journal.is_current

    def _stamp(self) -> Hashable:
        """Of every file that a reading rests on, but the journal."""
        return self._inputs.state(journal=False, records="*.json")

    def _notice_another_journal(self) -> None:
        """Someone may have put a copy in its place."""
        with self._committing:
            if self._journal.refresh():
                self._reading.stamp = None


def _numbered(entries: Sequence[Entry], after: int) -> list[Entry]:
    return [e._replace(number=at, batch=after + 1) for at, e in enumerate(entries, after + 1)]
