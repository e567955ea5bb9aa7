"""One desk for each folder, and how a second start finds it."""

import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from printkit.event.records import digest
from printkit.live.keys import Keys
from printkit.problems import Place, Refusal

_STARTING_SECONDS = 30


class AlreadyRunning(Exception):
    def __init__(self, link: str) -> None:
        self.link = link
        """It signs the Chair in at the desk that is running."""


class FolderLock:
    """The lock dies with its process. Beside it is a note of the desk's port."""

    def __init__(self, folder: Path) -> None:
        """Take the lock, or raise `AlreadyRunning`. A desk that is starting is waited for."""
        name = f"printkit-desk-{digest(os.fsencode(folder.resolve()))[:24]}"
        self._note = Path(tempfile.gettempdir(), name)
        self._lock = FileLock(self._note.with_suffix(".lock"), blocking=False, thread_local=False)
        deadline = time.monotonic() + _STARTING_SECONDS
        with suppress(PermissionError):  # The lock is another user's.
            while time.monotonic() < deadline:
                with suppress(Timeout):
                    self._lock.acquire()
                    self._remove_note()
                    return
                time.sleep(0.1)  # A desk that has just taken the lock removes a dead one's note.
                if port := self._noted_port():
                    raise AlreadyRunning(f"http://127.0.0.1:{port}/?key={Keys(folder).chair}")
        message = "a desk is already running for this event. Use that one, or stop it."
        raise Refusal(Place(str(folder)), message)

    def note_port(self, port: int) -> None:
        with suppress(OSError):
            self._note.write_text(f"{port}\n", encoding="utf-8")

    def release(self) -> None:
        self._remove_note()
        self._lock.release()

    def _remove_note(self) -> None:
        with suppress(OSError):
            self._note.unlink()

    def _noted_port(self) -> int | None:
        with suppress(FileNotFoundError, ValueError):
            # Another user's note could send the Chair's key to a port of theirs.
            if sys.platform != "win32" and self._note.stat().st_uid != os.getuid():
                raise PermissionError
            return int(self._note.read_text(encoding="utf-8"))
        return None
