"""What has been printed."""

from flask import abort
from werkzeug import Response

from printkit.desk.pages import send_within
from printkit.desk.screen import Screen
from printkit.desk.state import current, who
from printkit.live.roles import KEEP_SCORE

screen = Screen("files")


@screen.get("/files/<audience>/<path:name>", KEEP_SCORE, wait="nothing")
def output(audience: str, name: str) -> Response:
    if audience != "public" and not who().is_chair:
        abort(403)
    game = current().known_game or abort(409)
    return send_within(game.event.outputs.get(audience) or abort(404), name)
