"""Serving one event, once."""

import os
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cheroot import wsgi
from filelock import FileLock, Timeout

from printkit.desk.app import make_app
from printkit.desk.hosts import AllowedHosts
from printkit.desk.state import Desk
from printkit.event.records import digest
from printkit.problems import Place, Refusal

PORT = 8400
_PORTS_TRIED = 20
_THREADS = 16
_BACKLOG = 512


@contextmanager
def serving(
    folder: Path, room: bool, port: int | None, address: str
) -> Iterator[tuple[Desk, Callable[[], None]]]:
    """The desk, already listening, and the function that serves it until Ctrl+C."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(Place(str(folder)), "this is a file. Name the event's folder, or a new one.")
    with ExitStack() as stack:
        note = stack.enter_context(_only_desk(folder))
        desk = Desk(folder.absolute(), AllowedHosts(0, room, address))
        stack.callback(desk.close)
        server = _listening(desk, "0.0.0.0" if room else "127.0.0.1", port)
        stack.callback(server.stop)
        desk.hosts.port = int(server.bind_addr[1])
        with suppress(OSError):
            note.write_text(desk.hosts.local, encoding="utf-8")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        yield desk, server.serve


@contextmanager
def _only_desk(folder: Path) -> Iterator[Path]:
    """The lock dies with its process. Beside it is a note of the desk's address."""
    name = f"printkit-desk-{digest(os.fsencode(folder.resolve()))[:24]}"
    note = Path(tempfile.gettempdir(), name)
    lock = FileLock(note.with_suffix(".lock"), blocking=False)
    try:
        lock.acquire()
    except (Timeout, PermissionError):
        where = ""
        with suppress(OSError):
            where = f", at {note.read_text(encoding='utf-8')}"
        message = f"a desk is already running for this event{where}. Use that one, or stop it."
        raise Refusal(Place(str(folder)), message) from None
    try:
        yield note
    finally:
        note.unlink(missing_ok=True)
        lock.release()


def _listening(desk: Desk, host: str, port: int | None) -> wsgi.Server:
    app = make_app(desk)
    for candidate in range(PORT, PORT + _PORTS_TRIED) if port is None else [port or _free(host)]:
        server = wsgi.Server(
            (host, candidate), app, _THREADS, "printkit", request_queue_size=_BACKLOG
        )
        server.max_request_header_size = 1 << 16
        server.keep_alive_conn_limit = 100
        server.shutdown_timeout = 1
        with suppress(OSError):
            server.prepare()
            return server
    message = f"port {candidate} is in use or not allowed. Choose another, or 0 for any free one."
    raise Refusal(Place("--port"), message)


def _free(host: str) -> int:
    """Given 0 itself, cheroot leaves the port unusable for a minute after the desk stops."""
    with socket.socket() as probe:
        probe.bind((host, 0))
        return int(probe.getsockname()[1])
