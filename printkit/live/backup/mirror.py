"""Bringing a backup up to date, so that it is a whole event at every instant.

Entries go in by SQLite's transactions, and each file is synced beside its place before it is
renamed. Entries are copied before files, since a record may rest on entries but never the reverse.
"""

import hashlib
import os
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from printkit.decoding import decode
from printkit.event import acknowledged, journal
from printkit.event.acknowledged import Acknowledged
from printkit.event.contents import event_files, without_folders
from printkit.event.folder import Event
from printkit.event.inputs import stamp_of
from printkit.event.journal import Entry
from printkit.event.settings import FILE
from printkit.live.backup.notes import (
    Link,
    Manifest,
    make_way,
    read_link,
    read_manifest,
    write_note,
)
from printkit.problems import JOURNAL, NOWHERE, Refusal
from printkit.retrying import retried
from printkit.sheets.files import is_litter

_CHUNK = 4 << 20
_MADE_AFRESH = (JOURNAL, f"{JOURNAL}-journal", acknowledged.FILE)
_STAGED = ".printkit-copying"
_ELSEWHERE = "Nothing in it is overwritten. Choose another place for this desk's backup."


class Mirror:
    """One folder that is kept equal to the event. After any failure, make a new `Mirror`."""

    def __init__(self, folder: Path, target: Path, entries: Callable[[], Sequence[Entry]]) -> None:
        self._folder, self.target, self._entries = folder, target, entries
        self._stamps: dict[str, Hashable] = {}
        self.unreadable: list[OSError] = []
        """These files and folders of the event keep the copy that they had."""
        self._manifest = self._claim()
        self._copied = journal.read(target)
        self._journal_stamp = stamp_of(target / JOURNAL)
        ours = [entry.id for entry in entries()[: len(self._copied)]]
        if ours != [entry.id for entry in self._copied]:
            raise _refusal(f"The backup has entries that this desk lacks. {_ELSEWHERE}")

    def update(self, event: Event | None) -> bool:
        """Copy what has changed, with at most one large file. Return whether that was all.

        With no event, the settings cannot say where its files are, so only entries are copied.
        """
        if read_manifest(self.target) != self._manifest:
            raise Refusal
        self._copy_entries()
        if event is None:
            return False
        self.unreadable = []
        files = files_to_copy(event_files(event, self.unreadable.append))
        stamps = {name: stamp_of(path) for name, path in files.items()}
        changed = [
            name
            for name, path in files.items()
            if not self._is_copied(name, stamps[name]) and self._can_read(path)
        ]
        large = [name for name in changed if stamps[name] and stamps[name][-1] > _CHUNK]
        gone = set() if self.unreadable else self._manifest.files.keys() - files.keys()
        small = {name: files[name] for name in changed if name not in large}
        is_whole = self._copy_files(small, gone, stamps)
        if large:
            is_whole &= self._copy_files({large[0]: files[large[0]]}, set(), stamps)
        return is_whole and not (large[1:] or self.unreadable)

    def _is_copied(self, name: str, stamp: Hashable) -> bool:
        """A copy may be deleted by hand, or with its old name on a drive that ignores case."""
        in_backup = stamp_of(self.target / name)
        return bool(in_backup) and self._stamps.get(name) == (stamp, in_backup)

    def _can_read(self, path: Path) -> bool:
        try:
            path.open("rb").close()
        except OSError as error:
            self.unreadable.append(error)
            return False
        return True

    def _claim(self) -> Manifest:
        link, manifest = read_link(self._folder), read_manifest(self.target)
        is_known = link.folder == str(self.target)
        if manifest and manifest.opened:
            opened = f"Another desk opened this backup at {manifest.opened}, and may have gone on"
            raise _refusal(f"{opened}. Only one of the two should. {_ELSEWHERE}")
        if manifest and manifest.token in link.tokens:
            if not is_known:
                write_note(self._folder, Link(str(self.target), link.tokens))
            return manifest
        if manifest:
            raise _refusal(f"This is the backup of another event, or a newer one. {_ELSEWHERE}")
        if self.target.exists() and not all(map(is_litter, self.target.iterdir())):
            raise _refusal(f"This folder holds something else. {_ELSEWHERE}")
        # A drive that has gone may leave its empty folder behind, on the laptop's own disk.
        if (is_known and link.tokens[1:]) or not self.target.parent.is_dir():
            raise FileNotFoundError
        self.target.mkdir(exist_ok=True)
        manifest = Manifest(secrets.token_hex(16))
        write_note(self._folder, Link(str(self.target), [manifest.token]))
        write_note(self.target, manifest)
        return manifest

    def _copy_entries(self) -> None:
        if stamp_of(self.target / JOURNAL) != self._journal_stamp:
            raise Refusal
        if new := self._entries()[len(self._copied) :]:
            journal.append(self.target, new)
            self._copied += new
            self._journal_stamp = stamp_of(self.target / JOURNAL)
            acknowledged.write(self.target, saved_note(self._folder, self._copied))

    def _copy_files(
        self, files: Mapping[str, Path], gone: set[str], stamps: Mapping[str, Hashable]
    ) -> bool:
        """Return False, and change nothing, if a file was being saved while it was read."""
        known = self._manifest.files
        digests = {name: _digest(contents_of(name, path)) for name, path in files.items()}
        found = {name: self._digest_in_backup(name) for name in (*files, *gone)}
        differing = [name for name in files if found[name] != digests[name]]
        for name in (*differing, *gone):
            if found[name] and found[name] not in known.get(name, ()):
                raise _refusal(f"Somebody has changed {name} in the backup. {_ELSEWHERE}")
        staged = {name: self.target / f"{_STAGED}-{at}" for at, name in enumerate(differing)}
        try:
            for name, path in staged.items():
                self._stage(contents_of(name, files[name]), path)
            if any(stamp_of(path) != stamps[name] for name, path in files.items()):
                return False
            self._copy_entries()
            if staged or gone:
                either = {name: [digests[name], found[name]] for name in staged}
                self._save_manifest({**known, **either})
                # The settings come last, so that a new backup is an event only once it is whole.
                for name in sorted(staged, key=lambda name: name == FILE):
                    retried(partial(staged[name].replace, make_way(self.target, name)))
                for name in gone:
                    (self.target / name).unlink(missing_ok=True)
                self._save_manifest(
                    {n: d for n, d in self._manifest.files.items() if n not in gone}
                )
        finally:
            for path in staged.values():
                with suppress(OSError):
                    path.unlink(missing_ok=True)
        self._stamps |= {name: (stamps[name], stamp_of(self.target / name)) for name in files}
        for name in gone:
            self._stamps.pop(name, None)
        return True

    def _stage(self, chunks: Iterator[bytes], path: Path) -> None:
        with path.open("wb") as file:
            for chunk in chunks:
                file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
                if len(chunk) == _CHUNK:  # Ballots must not wait for a large scan.
                    self._copy_entries()

    def _save_manifest(self, files: Mapping[str, Sequence[str]]) -> None:
        manifest = Manifest(secrets.token_hex(16), files)
        if read_manifest(self.target) != self._manifest:
            raise Refusal
        write_note(self._folder, Link(str(self.target), [self._manifest.token, manifest.token]))
        write_note(self.target, manifest)
        self._manifest = manifest

    def _digest_in_backup(self, name: str) -> str:
        path = self.target / name
        return _digest(contents_of("", path)) if path.exists() else ""


def files_to_copy(found: Iterable[tuple[str, Path]]) -> dict[str, Path]:
    files = {name: path for name, path in found if name not in _MADE_AFRESH}
    if FILE not in files:  # A folder that is being deleted must not empty its backup.
        raise FileNotFoundError
    return files


def contents_of(name: str, path: Path) -> Iterator[bytes]:
    if name == FILE:
        yield without_folders(decode(path.read_bytes(), FILE)).encode()
        return
    with path.open("rb") as file:
        yield from iter(partial(file.read, _CHUNK), b"")


def saved_note(folder: Path, entries: Sequence[Entry]) -> Acknowledged:
    """Say that just these entries were saved. Any that the event itself has lost stay missing."""
    return Acknowledged(lost=acknowledged.read(folder).lost).updated(entries)


def _digest(chunks: Iterator[bytes]) -> str:
    found = hashlib.sha256()
    for chunk in chunks:
        found.update(chunk)
    return found.hexdigest()


def _refusal(message: str) -> Refusal:
    return Refusal(NOWHERE, message)
