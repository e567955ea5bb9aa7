"""The real server, beside clients that are slow, silent, many or rude."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from printkit.event import journal
from tests.support.network import ask

pytestmark = pytest.mark.slow
POST = b"POST /vote HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n"
FORM = b"Content-Type: application/x-www-form-urlencoded\r\n\r\nkey="
UNFINISHED = [b"", b"GET / HTTP/1.1\r\nHo", POST % 500 + FORM, POST % 5_000_000 + FORM]


def connect(desk):
    return closing(http.client.HTTPConnection("127.0.0.1", desk.port, timeout=60))


def raw(desk):
    return socket.create_connection(("127.0.0.1", desk.port), 60)


def send_ballot(desk, number):
    row = {"Round": 1, "Delegate": f"D{number}", "Votes": [11, 21]}
    body = json.dumps({"id": str(number), "table": "Ballots", "row": row})
    with connect(desk) as connection:
        connection.request("POST", "/api/entries", body, {"Authorization": f"Bearer {desk.key}"})
        return connection.getresponse().status


@pytest.mark.parametrize("hard_limit", [256, 2048])
def test_no_ballot_is_refused_beside_300_stalled_connections(game, running_desk, hard_limit):
    resource = pytest.importorskip("resource")
    game.settings(phones=True).add("delegates", *(f"D{n},Voter {n},Oak,,,," for n in range(300)))
    desk = running_desk(
        game, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard_limit))
    )
    assert resource.prlimit(desk.process.pid, resource.RLIMIT_NOFILE)[0] == hard_limit
    with ExitStack() as stack, ThreadPoolExecutor(300) as pool:
        for start in UNFINISHED * 75:
            stack.enter_context(raw(desk)).sendall(start)
        assert set(pool.map(lambda n: send_ballot(desk, n), range(300))) == {201}
    assert len(journal.read(game.folder)) == 300


def test_clients_that_never_read_hold_up_nobody(game, running_desk):
    desk = running_desk(game)
    with ExitStack() as stack:
        for _ in range(20):
            request = b"GET /assets/fonts/sans HTTP/1.1\r\nHost: localhost\r\n\r\n"
            stack.enter_context(raw(desk)).sendall(request * 10)
        assert ask(stack.enter_context(connect(desk)), "/pulse").status == 200


def test_endless_headers_are_cut_off_and_a_chunked_body_is_read(game, running_desk):
    desk = running_desk(game)
    with raw(desk) as rude, suppress(ConnectionError):
        rude.sendall(b"GET / HTTP/1.1\r\nX-Long: " + b"x" * 200_000)
        assert b" 400 " in rude.recv(100)
    row = {"id": "1", "table": "Log", "row": {"Round": 1, "Action": "news", "Text": "In parts"}}
    with connect(desk) as connection:
        parts = (letter.encode() for letter in json.dumps(row))
        connection.request("POST", "/api/entries", parts, {"Authorization": f"Bearer {desk.key}"})
        assert connection.getresponse().status == 201


def test_a_computer_that_cannot_be_kept_awake_stops_nothing(game, running_desk, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    desk = running_desk(game)
    with connect(desk) as connection:
        page = ask(connection, "/network", Authorization=f"Bearer {desk.key}")
    assert "could not keep this computer awake" in page.text
