"""Letting the room in, its address, and keeping the Chair's role off the open network."""

import hashlib
import re
import ssl

import pytest

from printkit.desk import guard
from printkit.desk.addresses import OwnAddress, ranked
from tests.support.desk import text_of
from tests.support.network import SECOND_NETWORK, WIFI, ask, devices  # noqa: F401

ELSEWHERE = {"REMOTE_ADDR": "192.168.1.50"}


@pytest.fixture(autouse=True)
def quick_refusals(monkeypatch):
    monkeypatch.setattr(guard, "WRONG_KEY_SECONDS", 0)


@pytest.fixture
def room(game, devices, running_desk):  # noqa: F811
    """Return the desk, the Chair at its own computer, and a phone."""
    laptop, phone = devices
    desk = running_desk(game.settings(phones=True), before=laptop.command)

    def chair(path, form=None):
        return laptop.ask("127.0.0.1", desk.port, path, form, Authorization=f"Bearer {desk.key}")

    return desk, chair, phone


@pytest.mark.slow
def test_the_room_is_let_in_tested_and_shut_out(room):
    desk, chair, phone = room
    with pytest.raises(ConnectionRefusedError):
        phone.connect(WIFI, desk.port)
    assert chair("/phones/poster").headers["Location"] == "/network"
    assert "Let the room in" in chair("/phones").text
    chair("/network/in", {})
    assert "Type the key" in phone.ask(WIFI, desk.port, "/vote").text
    assert f"{WIFI}:{desk.port}/vote" in chair("/phones/poster").text

    test = re.search(r"/test/\w+", chair("/network").text)[0]
    assert "proves nothing" in chair(test).text
    assert phone.ask(SECOND_NETWORK, desk.port, "/test/guessed").status == 404
    assert "No phone has been tested" in chair("/network").text
    assert "It works" in phone.ask(SECOND_NETWORK, desk.port, test).text
    assert f"A phone has reached http://{SECOND_NETWORK}" in chair("/network").text
    assert f"{SECOND_NETWORK}:{desk.port}/vote" in chair("/phones/poster").text

    kept_open = phone.connect(WIFI, desk.port)
    assert ask(kept_open, "/vote").status == 200
    chair("/network/out", {})
    assert ask(kept_open, "/vote", Host="127.0.0.1").status == 403
    with pytest.raises(ConnectionRefusedError):
        phone.connect(WIFI, desk.port)


@pytest.mark.slow
def test_the_chair_on_another_device_needs_tls_and_the_code(room):
    desk, chair, tablet = room
    chair("/network/in", {})
    forged = {"Host": "127.0.0.1", "X_Forwarded_For": "127.0.0.1", "X_Forwarded_Proto": "https"}
    assert tablet.ask(WIFI, desk.port, f"/?key={desk.key}", **forged).status == 403
    chair("/network/chair", {})
    page = chair("/network").text
    port = int(re.search(rf"https://{WIFI}:(\d+)/chair<", page)[1])
    code = re.search(r'id="chair-code">([\d ]+)', page)[1]
    assert desk.key not in page

    tls = ssl.create_default_context()
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    connection = tablet.connect(WIFI, port, tls)
    certificate = connection.sock.getpeercert(binary_form=True)
    assert hashlib.sha256(certificate).digest().hex(" ").upper() in page
    assert ask(connection, f"/?key={desk.key}").status == 403
    assert ask(connection, "/chair", {"code": "1234"}).status == 401
    assert tablet.ask(WIFI, desk.port, "/chair", {"code": code}).status == 403
    signed_in = ask(connection, "/chair", {"code": code}, Origin=f"https://{WIFI}:{port}")
    assert "Secure" in signed_in.headers["Set-Cookie"] and signed_in.headers["Location"] == "/"
    cookie = signed_in.cookie
    assert ask(connection, "/api/results", Cookie=cookie).status == 200
    noticed = ask(connection, "/scorekeepers", {"name": "Sam"}, Cookie=cookie)
    assert "notice" in noticed.cookie and "Secure" in noticed.headers["Set-Cookie"]
    assert tablet.ask(WIFI, desk.port, "/api/results", Cookie=cookie).status == 401

    chair("/network/chair/end", {})
    assert ask(connection, "/api/results", Cookie=cookie).status == 401
    with pytest.raises(ConnectionRefusedError):
        tablet.connect(WIFI, port, tls)


@pytest.mark.parametrize(
    ("given", "environ", "headers", "status"),
    [
        ("", {}, {}, 200),
        ("", ELSEWHERE, {"Host": "192.168.1.5"}, 403),
        ("", ELSEWHERE, {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}, 403),
        ("", {}, {"Host": "192.168.1.5"}, 403),
        ("", {}, {"X-Forwarded-For": "192.168.1.50", "X-Forwarded-Proto": "https"}, 403),
        ("https://desk.example", {}, {"Host": "desk.example"}, 200),
        ("https://desk.example", {}, {"X-Forwarded-Proto": "https"}, 200),
        ("https://desk.example", {}, {"Host": "desk.example", "X-Forwarded-Proto": "http"}, 403),
        ("https://desk.example", {}, {"Host": "desk.example", "Forwarded": "proto=http"}, 403),
        ("https://desk.example", ELSEWHERE, {"Host": "desk.example"}, 403),
        ("http://desk.example", {}, {"Host": "desk.example"}, 403),
    ],
)
def test_where_the_chairs_key_works(game, local_desk, given, environ, headers, status):
    """These are only headers: the test client opens no connection."""
    desk = local_desk(game, room=True, given=given)
    client, key = desk.app.test_client(use_cookies=False), desk.desk.keys.chair

    def get(path, **more):
        return client.get(path, headers=headers | more, environ_overrides=environ)

    assert get("/history", Authorization=f"Bearer {key}").status_code == status
    cookie = f"printkit-key-{desk.desk.id}={key}"
    assert get("/history", Cookie=cookie).status_code == (200 if status == 200 else 401)
    linked = get(f"/?key={key}")
    if status == 200:
        assert ("Secure" in linked.headers["Set-Cookie"]) == bool(given)
    else:
        assert key not in f"{linked.headers}{linked.text}" and "own computer" in linked.text
    scorekeeper = f"Bearer {desk.desk.keys.scorekeepers[0].key}"
    assert get("/keypad", Authorization=scorekeeper).status_code == 200


def test_a_withdrawn_scorekeeper_is_told_why_on_every_later_page(game, local_desk):
    desk = local_desk(game)
    desk.chair.post("/scorekeepers/withdraw", data={"name": "Sam"})
    for _ in range(2):
        assert "has been withdrawn" in text_of(desk.scorekeeper.get("/keypad"))


@pytest.mark.parametrize(
    ("best", "others"),
    [
        (
            ("10.4.0.17", "Intel(R) Wi-Fi 6 AX201 160MHz"),
            [
                ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
                ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
                ("172.22.16.1", "Hyper-V Virtual Ethernet Adapter"),
                ("192.168.7.20", "Realtek PCIe GbE Family Controller"),
            ],
        ),
        (("172.20.10.3", "en0"), [("192.168.64.1", "bridge100"), ("10.8.0.6", "utun4")]),
        (("130.1.2.3", "enp3s0"), [("192.168.122.1", "virbr0"), ("169.254.3.4", "wlp2s0")]),
        (("10.0.0.8", "Ethernet"), [("192.168.99.1", "An adapter of no known maker")]),
    ],
)
def test_the_real_network_comes_first(best, others):
    assert ranked(OwnAddress(*one) for one in [*others, best])[0] == best
