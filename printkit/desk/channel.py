"""The way by which a request has come, which decides whether it may carry the Chair's role."""

from enum import Enum, auto
from urllib.parse import urlsplit

from flask import request

from printkit.desk.hosts import THIS_COMPUTER, host_name
from printkit.desk.state import desk

_PROXY_HEADERS = ("FORWARDED", "X_FORWARDED_FOR", "X_FORWARDED_PROTO", "X_REAL_IP", "VIA")


class Channel(Enum):
    OWN_COMPUTER = auto()
    TLS_PROXY = auto()
    """The request is from a proxy on this computer, which `--address` says uses HTTPS."""
    TLS = auto()
    CLEAR = auto()


def channel() -> Channel:
    """Only the socket can earn trust. Headers, which anyone can forge, can only lose it."""
    environ = request.environ
    if request.is_secure:
        return Channel.TLS
    if not is_loopback():
        return Channel.CLEAR
    name, given = host_name(request.host), urlsplit(desk.hosts.given)
    is_proxied = any(f"HTTP_{header}" in environ for header in _PROXY_HEADERS)
    if name in THIS_COMPUTER and not is_proxied:
        return Channel.OWN_COMPUTER
    is_plain = (
        environ.get("HTTP_X_FORWARDED_PROTO", "https").lower() != "https"
        or "proto=http;" in environ.get("HTTP_FORWARDED", "").lower().replace('"', "") + ";"
    )
    if given.scheme == "https" and name in (given.hostname, *THIS_COMPUTER) and not is_plain:
        return Channel.TLS_PROXY
    return Channel.CLEAR


def is_loopback() -> bool:
    return (request.remote_addr or "").startswith("127.")


def is_own_computer() -> bool:
    return channel() is Channel.OWN_COMPUTER


def is_encrypted() -> bool:
    return channel() in (Channel.TLS, Channel.TLS_PROXY)
