"""Network: letting the room in and out, testing a phone, and the Chair on another device."""

import hmac
from urllib.parse import urlsplit

from flask import abort, request, url_for
from werkzeug import Response

from printkit.desk import guard
from printkit.desk.channel import is_loopback, is_own_computer
from printkit.desk.hosts import host_name
from printkit.desk.pages import done, page
from printkit.desk.screen import Screen
from printkit.desk.state import desk, who
from printkit.live.roles import PUBLIC, RUN_EVENT

screen = Screen("network", "Network", "For the room", "wifi", 75)


@screen.get("/network", RUN_EVENT, wait="nothing")
def show() -> Response:
    remote, adapters = desk.server.remote_chair, desk.hosts.adapters
    host = urlsplit(desk.hosts.address).hostname
    return page(
        "network.html",
        adapters=adapters,
        remote=remote,
        remote_address=f"https://{host}:{remote.port}{url_for('network.chair')}" if remote else "",
    )


@screen.post("/network/in", RUN_EVENT, wait="nothing")
def let_in() -> Response:
    desk.server.let_room_in()
    notice = "The room is let in. If this computer asks whether to allow connections, allow them."
    return done(url_for("network.show"), notice)


@screen.post("/network/out", RUN_EVENT, wait="nothing")
def let_out() -> Response:
    if not is_own_computer():
        abort(403, "own-computer")
    desk.server.let_room_out()
    return done(url_for("network.show"), "No other device can reach the desk now.")


@screen.get("/test/<code>", PUBLIC)
def test_phone(code: str) -> Response:
    """Only the Chair's page has the code, so nobody else can move the poster's address."""
    hosts = desk.hosts
    if not hmac.compare_digest(code.encode(errors="replace"), hosts.test_code.encode()):
        abort(404)
    name = host_name(request.host)
    address = next((one for one in hosts.adapters if urlsplit(one).hostname == name), "")
    is_itself = is_loopback() or request.remote_addr == request.environ["SERVER_NAME"]
    if is_itself and not hosts.given:
        address = ""
    if address:
        hosts.tested = address
    return page("network-test.html", address=address)


@screen.post("/network/chair", RUN_EVENT, wait="nothing")
def allow_chair() -> Response:
    desk.server.allow_remote_chair()
    return done(url_for("network.show", _anchor="chair"))


@screen.post("/network/chair/end", RUN_EVENT, wait="nothing")
def end_chair() -> Response:
    if not is_own_computer():
        abort(403, "own-computer")
    desk.server.end_remote_chair()
    return done(url_for("network.show"), "The other device is signed out, and its code is void.")


@screen.get("/chair", PUBLIC)
def chair() -> Response:
    if who().is_chair:
        return done("/")
    return page("network-chair.html", error="") if request.is_secure else abort(403, "in-clear")


@screen.post("/chair", PUBLIC, wait="nothing")
def sign_chair_in() -> Response:
    if not request.is_secure:
        abort(403, "in-clear")
    if guard.sign_in("".join(filter(str.isdigit, request.form.get("code", "")))):
        return done("/")
    error = "That is not the code that the desk's computer shows under Network."
    return page("network-chair.html", 401, error=error)
