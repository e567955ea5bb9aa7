"""A room's network between two network namespaces, so that no test listens on a real one."""

import ctypes
import http.client
import secrets
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import pytest

WIFI, VIRTUAL, SECOND_NETWORK = "10.20.0.5", "192.168.56.1", "172.20.0.5"
_CLONE_NEWNET = 0x40000000


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def cookie(self):
        return self.headers["Set-Cookie"].partition(";")[0]


def ask(connection, path, form=None, **headers):
    body = None if form is None else urlencode(form)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("GET" if form is None else "POST", path, body, headers)
    response = connection.getresponse()
    return Answer(response.status, response.headers, response.read().decode())


class Device:
    def __init__(self, name):
        self.name = f"printkit-{name}-{secrets.token_hex(3)}"
        self.command = ("ip", "netns", "exec", self.name)

    def ip(self, words):
        subprocess.run(["ip", "-n", self.name, *words.split()], check=True)

    def connect(self, host, port, tls=None):
        """A socket stays in the namespace of the thread that made it."""
        if tls:
            connection = http.client.HTTPSConnection(host, port, timeout=60, context=tls)
        else:
            connection = http.client.HTTPConnection(host, port, timeout=60)

        def enter_and_connect():
            with Path("/run/netns", self.name).open("rb") as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), _CLONE_NEWNET) == 0
            connection.connect()

        with ThreadPoolExecutor(1) as thread:
            thread.submit(enter_and_connect).result()
        connection.auto_open = False
        return connection

    def ask(self, host, port, path, form=None, tls=None, **headers):
        with closing(self.connect(host, port, tls)) as connection:
            return ask(connection, path, form, **headers)


@pytest.fixture
def devices():
    """Return a laptop with Wi-Fi, a cable and a virtual machine's adapter, and a phone."""
    laptop, phone = Device("laptop"), Device("phone")
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", laptop.name]).returncode:
        pytest.skip("network namespaces need iproute2, and root")
    try:
        subprocess.run(["ip", "netns", "add", phone.name], check=True)
        laptop.ip("link set lo up")
        for adapter, address in {
            "vboxnet0": VIRTUAL,
            "eth0": SECOND_NETWORK,
            "wlan0": WIFI,
        }.items():
            laptop.ip(f"link add {adapter} type veth peer name {adapter} netns {phone.name}")
            laptop.ip(f"address add {address}/24 dev {adapter}")
            laptop.ip(f"link set {adapter} up")
            if address != VIRTUAL:
                phone.ip(f"address add {address}0/24 dev {adapter}")
                phone.ip(f"link set {adapter} up")
        yield laptop, phone
    finally:
        for device in (laptop, phone):
            subprocess.run(["ip", "netns", "delete", device.name])
