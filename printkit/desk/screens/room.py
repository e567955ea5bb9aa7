"""The room's screen. It shows the published screen.html, and nothing that is not published."""

import base64
import hashlib
from functools import lru_cache
from html.parser import HTMLParser

from flask import abort, request
from werkzeug import Response

from printkit.desk.logo import logo_now
from printkit.desk.pages import page
from printkit.desk.screen import Screen
from printkit.desk.state import current, desk, published
from printkit.event.records import digest
from printkit.language import phrase
from printkit.live.roles import PUBLIC

screen = Screen("room", "Screen", "For the room", "tv", 70, urgency=lambda snapshot: 1)

_MOST_LINES = 60


@screen.get("/screen", PUBLIC)
def show() -> Response:
    game = current().known_game or abort(409)
    voice = game.event.voice
    can_join = game.has_phones and desk.hosts.adapters
    topics: dict[str, list[str]] = {}
    # These lines are not translated, and the slides say as much as they do.
    for line in published().announcements[:_MOST_LINES]:
        if voice.is_english:
            topics.setdefault(line.topic, []).append(line.text)
    with voice.speaking():
        return page(
            "room.html",
            phrase=phrase,
            language=voice.language.replace("_", "-"),
            logo=logo_now(),
            timetable=game.timetable(),
            address=f"{desk.hosts.address}/vote" if can_join else "",
            has_results=game.is_scored,
            topics=topics,
        )


@screen.get("/screen/logo", PUBLIC)
def logo() -> Response:
    found = logo_now() or abort(404)
    response = Response(found.data, mimetype=found.kind)
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'"
    response.set_etag(found.edition)
    response.cache_control.no_cache = True
    return response.make_conditional(request)


@screen.get("/screen/published", PUBLIC)
def slides() -> Response:
    """An event's own template may hold any script, so it runs with no cookies and no network."""
    content = published().screen
    if not content:
        return Response(status=204)
    response = Response(content, mimetype="text/html")
    response.headers["Content-Security-Policy"] = _policy(content)
    response.set_etag(digest(content)[:24])
    return response.make_conditional(request)


@lru_cache(maxsize=2)
def _policy(content: bytes) -> str:
    inline = _Inline()
    inline.feed(content.decode(errors="replace").replace("\r\n", "\n"))
    scripts, styles = (" ".join(sorted(inline.hashes[tag])) for tag in ("script", "style"))
    return (
        "sandbox allow-scripts; default-src 'none'; img-src data:; font-src data:; "
        f"frame-src 'self'; base-uri 'none'; form-action 'none'; script-src {scripts}; "
        f"style-src 'unsafe-hashes' {styles}"
    )


class _Inline(HTMLParser):
    """This finds the page's own scripts and styles, which the policy allows by their hashes."""

    def __init__(self) -> None:
        super().__init__()
        self.hashes: dict[str, set[str]] = {"script": set(), "style": set()}
        self._within = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._within = tag
        if style := dict(attrs).get("style"):
            self._allow("style", style)

    def handle_endtag(self, tag: str) -> None:
        self._within = ""

    def handle_data(self, data: str) -> None:
        if self._within in self.hashes:
            self._allow(self._within, data)

    def _allow(self, kind: str, text: str) -> None:
        hashed = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
        self.hashes[kind].add(f"'sha256-{hashed}'")
