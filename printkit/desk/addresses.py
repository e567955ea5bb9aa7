"""This computer's addresses, with those first that a phone is likeliest to reach."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|parallels"
    r"|bluetooth|loopback|anyconnect|\btap\b"
    r"|^(docker|br-|veth|virbr|vbox|vmnet|vmenet|vnic|lxc|lxd|cni|podman|u?tun\d|tap\d|wg\d|zt"
    r"|ppp|ipsec|bridge\d)",
    re.IGNORECASE,
)
"""Windows describes an adapter by its maker and model. macOS and Linux give a short name."""
_WIRELESS = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl|^en0$", re.IGNORECASE)


class OwnAddress(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.adapter))


def own_addresses() -> list[OwnAddress]:
    """Look them up afresh, since the laptop may have changed network."""
    found = (
        OwnAddress(address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )
    return ranked(found)


def ranked(addresses: Iterable[OwnAddress]) -> list[OwnAddress]:
    usable = (one for one in addresses if not one.ip.startswith(("127.", "169.254.", "0.")))
    return sorted(usable, key=_doubts)


def _doubts(address: OwnAddress) -> tuple[bool, ...]:
    """An address that ends in .1 is usually of a network that this computer has made itself."""
    return (
        address.is_virtual,
        not _WIRELESS.search(address.adapter),
        address.ip.endswith(".1"),
        not address.ip.startswith(("192.168.", "10.", "172.")),
    )
