"""Keeping the backup up to date in the background, and saying how it stands."""

import errno
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from printkit.event.folder import Event
from printkit.event.settings import Folders
from printkit.live.backup.mirror import Mirror
from printkit.live.backup.notes import MANIFEST, Link, mark_opened, read_link, write_note
from printkit.live.snapshot import Snapshot
from printkit.problems import JOURNAL, NOWHERE, Refusal
from printkit.sheets.files import is_litter

MOST_SECONDS_BEHIND = 5
_PAUSE = 1
_UNREACHABLE = "Its drive is not connected, or cannot be written to. Plug it in, and it catches up."
_UNWRITABLE = "Nothing can be written there. Check that the drive is connected and not locked."
_FULL = "Its drive is full. Make room on it, or choose another."


class BackupStatus(NamedTuple):
    folder: Path | None = None
    fault: str = ""
    whole_at: float | None = None
    """This is when the backup was last known to have everything."""

    @property
    def age(self) -> float | None:
        return None if self.whole_at is None else time.time() - self.whole_at

    @property
    def is_fresh(self) -> bool:
        return not self.fault and self.age is not None and self.age < MOST_SECONDS_BEHIND


class BackupKeeper:
    """A stick that is slow, full or gone holds up this thread alone."""

    def __init__(self, folder: Path, current: Callable[[], Snapshot]) -> None:
        self._folder, self._current = folder, current
        self._mirror: Mirror | None = None
        self._stopped, self._lock = threading.Event(), threading.Lock()
        self.status = BackupStatus()
        with suppress(OSError):
            if earlier := mark_opened(folder, in_place=True):
                write_note(folder, Link(opened_before=earlier))
        self._thread = threading.Thread(target=self._repeat, daemon=True)
        self._thread.start()

    @property
    def link(self) -> Link:
        return read_link(self._folder)

    def decline(self) -> None:
        write_note(self._folder, self.link._replace(declined=True, opened_before=""))

    @contextmanager
    def starting(self, event: Event, typed: str) -> Iterator[None]:
        """Make the first copy in a folder, or raise `Refusal`. Save its setting inside this."""
        with self._lock:
            link, target = self.link, backup_folder(event, typed)
            is_new = False
            try:
                is_new = not (target / MANIFEST).exists()
                write_note(self._folder, link._replace(folder=""))  # It may be made afresh.
                mirror = Mirror(self._folder, target, lambda: self._current().entries)
                mirror.update(event)
                yield
            except (OSError, Refusal) as error:
                with suppress(OSError):
                    # Half of a first copy would pass for another event's backup at the next try.
                    if is_new and (target / MANIFEST).exists():
                        _empty(target)
                with suppress(OSError):
                    write_note(self._folder, link)
                raise Refusal(NOWHERE, _reason(error) or _UNWRITABLE) from None
            self._mirror = mirror
        self.update()

    def update(self) -> None:
        with self._lock:
            started, snapshot = time.time(), self._current()
            game = snapshot.known_game
            typed = game.event.settings.section("folders", Folders).backup if game else ""
            if not (game and typed):
                self.status = BackupStatus()
                return
            status = self.status
            try:
                target = backup_folder(game.event, typed)
                if target != status.folder:
                    status = BackupStatus(target)
                is_whole = self._copy(target, game.event if snapshot.game else None)
                fault = _left_out(self._mirror.unreadable) if self._mirror else ""
                self.status = BackupStatus(target, fault, started if is_whole else status.whole_at)
            except Exception as error:  # This thread must outlive any fault, and say it.
                self._mirror = None
                fault = _reason(error) or _UNREACHABLE
                self.status = BackupStatus(status.folder or Path(typed), fault, status.whole_at)

    def close(self) -> None:
        """Copy the last entries, unless the drive keeps the desk from stopping."""
        self._stopped.set()
        self._thread.join(MOST_SECONDS_BEHIND)

    def _copy(self, target: Path, event: Event | None) -> bool:
        if self._mirror and self._mirror.target == target:
            with suppress(OSError, Refusal):  # A new look at the folder finds the cause.
                return self._mirror.update(event)
        self._mirror = Mirror(self._folder, target, lambda: self._current().entries)
        return self._mirror.update(event)

    def _repeat(self) -> None:
        while not self._stopped.is_set():
            self.update()
            self._stopped.wait(_PAUSE)
        self.update()


def backup_folder(event: Event, typed: str) -> Path:
    target = Path(typed.replace("\\", "/") if typed.isprintable() else "")
    with suppress(RuntimeError):  # No user has that name.
        target = target.expanduser()
    if not target.is_absolute() and not typed.startswith(".."):
        raise Refusal(NOWHERE, "That is not a whole path on this computer. Choose a drive.")
    target = (event.folder / target).resolve()
    for own in map(Path.resolve, (event.folder, event.ballots, event.outputs["public"])):
        if target.is_relative_to(own) or own.is_relative_to(target):
            message = "A backup holds the secrets, and must lie apart from the event's folders."
            raise Refusal(NOWHERE, message)
    return target


def _empty(folder: Path) -> None:
    for path in [path for path in folder.iterdir() if not is_litter(path)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    (folder / MANIFEST).unlink(missing_ok=True)


def _left_out(unreadable: Sequence[OSError]) -> str:
    if not unreadable:
        return ""
    remedy = "Connect its drive, or move it out of the event. All else is copied."
    return f"{Path(unreadable[0].filename).name} cannot be read on this computer. {remedy}"


def _reason(error: Exception) -> str:
    cause = error.__context__ or error
    if isinstance(error, Refusal) and all(p.place.file != JOURNAL for p in error.problems):
        return " ".join(problem.message for problem in error.problems)
    is_full = isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT)
    if is_full or (isinstance(cause, sqlite3.Error) and cause.sqlite_errorname == "SQLITE_FULL"):
        return _FULL
    return ""
