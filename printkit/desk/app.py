"""The Flask application: every screen's routes behind the guard."""

import secrets
from contextlib import suppress
from typing import Any

from flask import Flask, abort, jsonify, request
from flask.json.provider import DefaultJSONProvider
from flask.logging import default_handler
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from printkit.desk import guard
from printkit.desk.frame import GLOBALS
from printkit.desk.pages import done, game_now, page, remember_people
from printkit.desk.screen import MEGABYTE, all_routes
from printkit.desk.state import Desk, desk
from printkit.desk.wording import say, sentence
from printkit.language import TEMPLATES
from printkit.problems import Refusal

_WORDED = (400, 401, 403, 404, 409, 413, 429, 500)
_CAUSES = ("wrong-host", "wrong-origin", "wrong-key", "no-event", "too-deep")


class _Json(DefaultJSONProvider):
    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        try:
            return super().loads(s, **kwargs)
        except RecursionError:
            abort(400, "too-deep")


def make_app(own: Desk) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=TEMPLATES / "desk")
    app.extensions["desk"], app.json = own, _Json(app)
    with app.app_context():
        notices = guard.cookie_name("notice")
        remember_people(own.store.reading(wait=False))
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME=notices,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MEGABYTE,
        MAX_FORM_MEMORY_SIZE=MEGABYTE,
    )
    app.logger.addHandler(default_handler)
    app.jinja_env.globals.update(GLOBALS)
    app.jinja_env.filters["sentence"] = sentence
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for endpoint, route in all_routes().items():
        app.add_url_rule(
            route.rule,
            endpoint,
            route.function,
            methods=[route.method],
            provide_automatic_options=False,
        )
    app.before_request(guard.admit)
    app.before_request(_require_event)
    app.after_request(guard.protect)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(Refusal, _failed)
    app.register_error_handler(OSError, _disk_failed)
    return app


def _require_event() -> Response | None:
    route = all_routes().get(request.endpoint or "")
    if route is None or not route.screen.needs_event:
        return None
    if not game_now():
        has_event = desk.store.reading().has_event
        if not has_event and request.method == "GET" and not _wants_json():
            return done("/")
        if not game_now() and (route.screen.needs or not has_event):
            abort(409, None if has_event else "no-event")
    return None if route.screen.suits(game_now()) else abort(404)


def _refused(error: HTTPException) -> Response:
    status = error.code or 500
    cause = error.description if error.description in _CAUSES else ""
    kind = cause or str(status if status in _WORDED else 400)
    most = (request.max_content_length or 0) // MEGABYTE
    message = str(say(f"frame.refused.{kind}", most=most))
    if cause in ("wrong-host", "wrong-origin"):
        return Response(message, status, mimetype="text/plain")
    return _error_page(status, [message])


def _failed(refusal: Refusal) -> Response:
    """A file could not be read or written, or a view needs what the event's errors withhold."""
    if not refusal.problems:
        return _error_page(409, [str(say("frame.refused.409"))])
    return _error_page(503, [sentence(problem.message) for problem in refusal.problems])


def _disk_failed(error: OSError) -> Response:
    """An upload goes to a temporary file as it is read, before any route can look at it."""
    with suppress(OSError, HTTPException):  # A browser hears no answer until it has sent it all.
        while request.stream.read(MEGABYTE):
            pass
    return _error_page(507, [str(say("frame.refused.507", cause=error.strerror or error))])


def _error_page(status: int, messages: list[str]) -> Response:
    if _wants_json() or "X-Sent-By-Script" in request.headers:
        response = jsonify(problems=[{"message": message} for message in messages])
        response.status_code = status
        return response
    route = all_routes().get(request.endpoint or "")
    if route and route.screen.refused and route.screen.suits(game_now()):
        return route.screen.refused(status)
    return page("refused.html", status, messages=messages, status=status)


def _wants_json() -> bool:
    return request.is_json or request.path.startswith("/api/")
