"""Which event a server has open. Another can be opened at any time, with no restart."""

import threading
from contextlib import ExitStack
from pathlib import Path

from printkit.desk.app import make_app
from printkit.desk.locking import FolderLock
from printkit.desk.server import Server
from printkit.desk.state import Desk
from printkit.live.event_folders import lobby_folder
from printkit.live.practice import discard
from printkit.problems import Place, Refusal


class EventSwitch:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._lock = threading.Lock()
        self._desk: Desk | None = None
        self._opened, self._lobby = ExitStack(), ExitStack()

    def open(self, folder: Path) -> Desk:
        """Serve this folder. If that raises, the event that was open stays open."""
        if folder.exists() and not folder.is_dir():
            message = "this is a file. Name the event's folder, or a new one."
            raise Refusal(Place(str(folder)), message)
        with self._lock, ExitStack() as stack:
            if self._desk and self._desk.folder.resolve() == folder.resolve():
                return self._desk
            lock = FolderLock(folder)
            stack.callback(discard, folder)  # A practice holds names, so none is left behind.
            # The lobby's lock outlasts it, so that a second start finds whichever event is open.
            (self._lobby if folder == lobby_folder() else stack).callback(lock.release)
            desk = Desk(folder.absolute(), self._server, self.open)
            stack.callback(desk.close)
            self._server.serve(make_app(desk))
            lock.note_port(self._server.hosts.port)
            earlier, self._opened, self._desk = self._opened, stack.pop_all(), desk
            earlier.close()
            return desk

    def close(self) -> None:
        """Answer the requests in hand, then close the event."""
        with self._lobby:
            self._server.close()
            with self._lock:
                self._opened.close()
