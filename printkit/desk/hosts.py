"""The names by which the desk may be reached."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


@dataclass
class AllowedHosts:
    port: int = 0
    room: bool = False
    given: str = ""
    """From `--address`."""

    @property
    def local(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def is_shared(self) -> bool:
        return self.room or bool(self.given)

    @property
    def addresses(self) -> list[str]:
        """The likeliest first. They are looked up each time, as the laptop may change network."""
        if self.given or not self.room:
            return [self.given or self.local]
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        own = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254"))]
        own.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
        return [f"http://{ip}:{self.port}" for ip in own] or [self.local]

    @property
    def address(self) -> str:
        return self.addresses[0]

    def knows(self, host: str) -> bool:
        """A stranger's name that points here would let that stranger's pages read the desk's."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if name in (*_THIS_COMPUTER, urlsplit(self.given).hostname):
                return True
            own = socket.gethostname().lower().removesuffix(".local")
            return self.room and (name in (own, f"{own}.local") or bool(ipaddress.ip_address(name)))
        return False

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host.lower()}", self.given.lower() or None)
