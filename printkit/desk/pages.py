"""What routes are written with: pages in the frame, saving, and going on to the next page."""

import json
import secrets
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import abort, flash, make_response, redirect, render_template, request, send_file
from werkzeug import Response

from printkit.desk.keys import save_secret
from printkit.desk.reading import Snapshot
from printkit.desk.screen import Screen, all_screens
from printkit.desk.state import desk, who
from printkit.desk.trial import Validation
from printkit.event.journal import Entry
from printkit.event.records import digest
from printkit.games.base import Game
from printkit.problems import Refusal
from printkit.voting.people import FILE as PEOPLE_FILE

_LONGEST_NOTICE = 600
"""It travels in a cookie."""
_remembering = threading.Lock()


def page(template: str, status: int = 200, /, **values: Any) -> Response:
    """A page that has not changed since it was last polled is not sent again."""
    response = make_response(render_template(template, **values), status)
    if status == 200 and request.method == "GET":
        response.add_etag()
        response.make_conditional(request)
    return response


def done(address: str, notice: object = "") -> Response:
    """After a post: go to a page, which says `notice` once."""
    if text := str(notice):
        flash(text if len(text) <= _LONGEST_NOTICE else f"{text[:_LONGEST_NOTICE]}…")
    if "X-Sent-By-Script" in request.headers:
        return Response(status=204, headers={"Location": address})
    return redirect(address, 303)


def is_live_refresh() -> bool:
    return "X-Live" in request.headers


def reading() -> Snapshot:
    """The event as it is, errors and all. A poll takes the latest, and waits for no scoring."""
    if request.method == "GET" and not is_live_refresh():
        latest = desk.store.recent_reading()
    else:
        latest = desk.store.reading(wait=not is_live_refresh())
    if not is_live_refresh():
        remember_people(latest)
    return latest


def remember_people(latest: Snapshot, with_answers: bool = False) -> None:
    """Note who has each code before anybody can change it. An answer is left open to an undo."""
    people = latest.people
    if not (people and latest.ok and people.is_relied_on) or people.is_in_doubt:
        return
    if with_answers or not people.rests_on_answer:
        with suppress(Refusal), _remembering:  # A page is still shown when the disk is full.
            for content in people.unsaved.values():
                save_secret(desk.folder, PEOPLE_FILE, content)


def good_reading() -> Snapshot:
    """The latest with no errors. If there has been none, the person is shown the problems."""
    return reading().good or abort(409)


def game_now() -> Game | None:
    """For its title, look and views, without waiting."""
    latest = desk.store.reading(wait=False)
    return latest.game or (latest.last_good.game if latest.last_good else None)


def save(entries: Sequence[Entry], tolerated: Collection[str] = ()) -> Validation:
    """Save for the person who sent this request, once however often it is sent."""
    return desk.store.save(entries, request_id(), who().name, tolerated)


def request_id() -> str:
    """A form that is changed and sent again, as after Back, is another request."""
    sent = request.form.to_dict(flat=False)
    if sent.get("id") in (None, [""]):
        return secrets.token_hex(16)
    return digest(json.dumps([request.path, who().name, sent], sort_keys=True).encode())[:32]


def my_screens() -> list[Screen]:
    """Those in this person's navigation."""
    game, has_event = game_now(), desk.store.reading(wait=False).has_event
    return [
        screen
        for screen in all_screens()
        if screen.group
        and who().may(screen.routes[f"{screen.name}.show"].role)
        and screen.suits(game)
        and (has_event or not screen.needs_event)
    ]


def send_within(folder: Path, name: str) -> Response:
    """A file under `folder`, and never one that a link or a `..` leads to."""
    try:
        path = (folder / name).resolve()
        found = path.is_relative_to(folder.resolve()) and path.is_file()
    except (OSError, ValueError):
        found = False
    if not found:
        abort(404)
    response = send_file(path, as_attachment=path.suffix not in (".pdf", ".png", ".jpg"))
    response.headers["Cache-Control"] = "no-store"
    return response
