"""What every request passes first: its Host, its Origin, its key and its role."""

import os
import threading
import time
from urllib.parse import quote, urlencode

from flask import abort, after_this_request, g, redirect, request
from werkzeug import Response

from printkit.desk.state import all_screens, desk, find_route, who
from printkit.event.records import digest
from printkit.live.roles import ANYONE, DELEGATE, Person

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)
_COOKIE_SECONDS = 30 * 24 * 3600
_PURPOSES = _STAFF, CARD = "key", "card"
"""A voting card has its own cookie, so that a scorekeeper who tries one stays a scorekeeper."""
WRONG_KEY_SECONDS = 0.5
# Only a few threads ever sleep, so that guessing cannot use up those that serve the room.
_sleepers = threading.Semaphore(3)


def cookie_name(purpose: str = "key") -> str:
    """Browsers share cookies between ports, so each event has its own."""
    return f"printkit-{purpose}-{digest(os.fsencode(desk.folder.absolute()))[:8]}"


def admit() -> Response | None:
    if not desk.hosts.knows(request.headers.get("Host", "")):
        abort(403, "wrong-host")
    _check_origin()
    if request.method == "GET" and "key" in request.args:
        if not sign_in(request.args["key"]):
            abort(401, "wrong-key")
        rest = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
        return redirect(f"/{quote(request.path.lstrip('/'))}{'?' * bool(rest)}{rest}", 303)
    route = find_route()
    purposes = _PURPOSES[::-1] if route and route.screen.is_for_delegates else _PURPOSES
    g.who = _bearer() or next(filter(None, map(_remembered, purposes)), None)
    if request.routing_exception:
        return None
    if route is None or not who().may(route.permission):
        abort(401 if who().role is ANYONE else 403)
    request.max_content_length = route.most_bytes
    if (request.content_length or 0) > route.most_bytes:
        abort(413)
    return None


def sign_in(key: str) -> Person | None:
    """Remember a right key in a cookie. A wrong one is slowed."""
    person = _holder(key)
    if person:
        g.who, name = person, cookie_name(CARD if person.role is DELEGATE else _STAFF)
        secure = desk.hosts.given == f"https://{request.host}"

        @after_this_request
        def remember(response: Response) -> Response:
            response.set_cookie(
                name, key, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
            return response

    return person


def sign_out(purpose: str = _STAFF) -> None:
    g.who, name = None, cookie_name(purpose)

    @after_this_request
    def forget(response: Response) -> Response:
        if not any(c.startswith(f"{name}=") for c in response.headers.getlist("Set-Cookie")):
            response.delete_cookie(name)
        return response


def protect(response: Response) -> Response:
    # A browser's PDF viewer is an object, and needs styles of its own.
    is_pdf = response.mimetype == "application/pdf"
    headers = response.headers
    headers.setdefault("Content-Security-Policy", "frame-ancestors 'self'" if is_pdf else _POLICY)
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    headers["Cross-Origin-Resource-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "no-store")
    return response


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    if origin is not None and not desk.hosts.is_own_origin(origin, request.host):
        abort(403, "wrong-origin")
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if from_elsewhere and request.method not in ("GET", "HEAD"):
        abort(403, "wrong-origin")


def _bearer() -> Person | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return _holder(key.strip()) or abort(401, "wrong-key")


def _remembered(purpose: str) -> Person | None:
    key = request.cookies.get(cookie_name(purpose))
    person = _holder(key) if key else None
    if key and not person:
        sign_out(purpose)
    return person


def _holder(key: str) -> Person | None:
    holders = (screen.key_holder(key) for screen in all_screens())
    if person := desk.keys.holder(key) or next(filter(None, holders), None):
        return person
    slow_down()
    return None


def slow_down() -> None:
    """Delay the answer to a wrong key."""
    if not _sleepers.acquire(blocking=False):
        abort(429)
    try:
        time.sleep(WRONG_KEY_SECONDS)
    finally:
        _sleepers.release()
