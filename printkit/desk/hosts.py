"""The names by which the desk may be reached."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from printkit.desk.addresses import own_addresses

THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


@dataclass
class AllowedHosts:
    port: int = 0
    room: bool = False
    given: str = ""
    """This comes from `--address`."""
    tested: str = ""
    """A phone has last reached the desk by this address, with the Chair's `test_code`."""
    test_code: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def local(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def is_shared(self) -> bool:
        return self.room or bool(self.given)

    @property
    def adapters(self) -> dict[str, str]:
        """Name the network adapter of each address that the room may use, the likeliest first."""
        if self.given or not self.room:
            return {self.given: ""} if self.given else {}
        found = {f"http://{one.ip}:{self.port}": one.adapter for one in own_addresses()}
        return dict(sorted(found.items(), key=lambda pair: pair[0] != self.tested))

    @property
    def addresses(self) -> list[str]:
        return list(self.adapters) or [self.local]

    @property
    def address(self) -> str:
        return self.addresses[0]

    def knows(self, host: str) -> bool:
        """A stranger's name that points here would let that stranger's pages read the desk's."""
        name = host_name(host)
        if name and name in (*THIS_COMPUTER, urlsplit(self.given).hostname):
            return True
        with suppress(ValueError):
            return self.room and bool(ipaddress.ip_address(name))
        own = socket.gethostname().lower().removesuffix(".local")
        return self.room and name in (own, f"{own}.local")

    def is_own_origin(self, origin: str, scheme: str, host: str) -> bool:
        return origin.lower() in (f"{scheme}://{host.lower()}", self.given.lower() or None)


def host_name(host: str) -> str:
    """Return the name in a Host header, or nothing if it is malformed."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
