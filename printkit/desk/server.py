"""The desk's ports: who is let in, and whether the desk still runs. It knows no event."""

import secrets
import socket
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from printkit.desk.addresses import own_addresses
from printkit.desk.awake import KeepAwake
from printkit.desk.hosts import AllowedHosts
from printkit.desk.http_server import BACKLOG, HttpServer
from printkit.problems import NOWHERE, Place, Refusal

PORT = 8400
_PORTS_TRIED = 20
_LOOPBACK, _EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_CODE_DIGITS = 16


class RemoteChair(NamedTuple):
    """The encrypted port by which the Chair works from another device."""

    listener: socket.socket
    port: int
    fingerprint: str
    code: str
    """It is the only key that makes a Chair on this port, and no link ever holds it."""


class Server:
    def __init__(self, hosts: AllowedHosts, port: int | None = None) -> None:
        self.hosts, self._wanted_port = hosts, port
        self.awake = KeepAwake()
        self.remote_chair: RemoteChair | None = None
        self.chair_keys: tuple[str, ...] = ()
        """These are of every event that it has served, so that the Chair stays signed in."""
        self._app: WSGIApplication
        self._http: HttpServer | None = None
        self._listener: socket.socket
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def serve(self, app: WSGIApplication) -> None:
        """Send all further requests to `app`. The first call opens the port."""
        self._app = app
        if self._http:
            return
        usual = range(PORT, PORT + _PORTS_TRIED)
        ports = usual if self._wanted_port is None else [self._wanted_port]
        if not (listener := _first_free(_LOOPBACK, ports)):
            remedy = "Choose another, or 0 for any free one."
            raise Refusal(Place("--port"), f"port {ports[-1]} is in use or not allowed. {remedy}")
        self._listener, self.hosts.port = listener, listener.getsockname()[1]
        self._http = HttpServer(self._dispatch)
        self._http.listen(listener)
        self.awake.start()
        if self.hosts.room:
            self._move_to(_EVERY_NETWORK)

    def let_room_in(self) -> None:
        with self._lock:
            if not self.hosts.room:
                self._move_to(_EVERY_NETWORK)
                self.hosts.room = True

    def let_room_out(self) -> None:
        self.end_remote_chair()
        with self._lock:
            if self.hosts.room:
                self.hosts.room = False
                self._move_to(_LOOPBACK)

    def allow_remote_chair(self) -> None:
        # Few desks need cryptography, which is slow to import and cannot be loaded on Wine 8.
        from printkit.desk.certificate import make_certificate

        with self._lock:
            http = self._running()
            if self.remote_chair or not self.hosts.room:
                return
            certificate = make_certificate(address.ip for address in own_addresses())
            ports = range(self.hosts.port + 1, self.hosts.port + _PORTS_TRIED)
            if not (listener := _first_free(_EVERY_NETWORK, [*ports, 0])):
                raise Refusal(NOWHERE, "This computer allows the desk no second port.")
            code = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"
            port = listener.getsockname()[1]
            self.remote_chair = RemoteChair(listener, port, certificate.fingerprint, code)
            http.listen(listener, certificate.context)

    def end_remote_chair(self) -> None:
        with self._lock:
            remote, self.remote_chair = self.remote_chair, None
            if remote:
                self._running().stop_listening(remote.listener)

    def stop(self) -> None:
        """Make `wait` return."""
        self._stopped.set()

    def wait(self) -> None:
        # On Windows, Ctrl+C does not interrupt a wait that has no limit.
        while not self._stopped.wait(0.5):
            pass

    def close(self) -> None:
        self.awake.stop()
        with self._lock:
            http, self._http = self._http, None
        if http:
            http.close()

    def _dispatch(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return self._app(environ, start)

    def _running(self) -> HttpServer:
        if not self._http:
            raise Refusal
        return self._http

    def _move_to(self, host: str) -> None:
        """Listen on the same port of other networks. Open connections are not disturbed."""
        http, port = self._running(), self.hosts.port
        http.stop_listening(self._listener)
        try:
            self._listener = socket.create_server((host, port), backlog=BACKLOG)
        except OSError as error:
            self._listener = socket.create_server((_LOOPBACK, port), backlog=BACKLOG)
            cause = f"port {port} could not be opened to the network ({error.strerror})."
            raise Refusal(NOWHERE, f"{cause} Stop the desk, and start it again.") from None
        finally:
            http.listen(self._listener)


def _first_free(host: str, ports: Iterable[int]) -> socket.socket | None:
    for port in ports:
        with suppress(OSError, OverflowError):
            if port and sys.platform != "linux":
                _check_unused(port)
            return socket.create_server((host, port), backlog=BACKLOG)
    return None


def _check_unused(port: int) -> None:
    """Windows and macOS let one program have a port on loopback, and another on every network."""
    for host in (_LOOPBACK, _EVERY_NETWORK):
        with socket.socket() as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
